// The host runs out of memory, at one place in the library after another.
#include "host.hpp"

#include "support/failing_new.hpp"

namespace glsort::test {
namespace {

std::size_t allocations_left = 0;

/// The driver's allocations never fail, since it would not survive that.
template <class Call>
auto with_allocations(std::size_t allowed, Call call) {
    allocations_left = allowed;
    allocation_fails = [] {
        if (RecordingLoader::is_in_call()) return false;
        if (allocations_left == 0) return true;
        --allocations_left;
        return false;
    };
    auto result = call();
    allocation_fails = nullptr;
    return result;
}

/// Repeats a call with more and more memory until it succeeds.
template <class Call, class Check>
auto starve(Call call, Check after_failure) {
    for (std::size_t allowed = 0;; allowed += 1 + allowed / 8) {
        CAPTURE(allowed);
        auto result = with_allocations(allowed, call);
        if (result.ok()) {
            CHECK(allowed > 0);
            return result;
        }
        REQUIRE(result.code() == StatusCode::out_of_memory);
        after_failure();
    }
}

} // namespace

TEST_CASE_METHOD(RecordedTest, "a host out of memory gets a status, and loses no data, object or path") {
    long live = 0;
    count_live_objects(live);
    Options options;
    options.record_timings = true;
    options.log = [](LogLevel, const char*, void*) {};
    {
        Sorter sorter =
            value_of(starve([&] { return Sorter::create(gl.loader(), options); }, [&] { CHECK(live == 0); }));
        CHECK(*starve([&] { return sorter.create_comparator(number_comparator); }, [] {}));
        for (const Kind& kind : all_kinds()) {
            CAPTURE(kind);
            Workload workload(sorter, kind);
            const auto check_untouched = [&] {
                CHECK(workload.untouched());
                CHECK(get_integer(GL_CURRENT_PROGRAM) == 0);
            };
            sorter.release_scratch();
            CHECK_OK(starve([&] { return workload.sort_as_it_is(); }, check_untouched));
            CHECK(workload.mistake() == std::string());
        }
        CHECK_OK(starve([&] { return sorter.save_programs(); }, [] {}).status());
        CHECK(needless_step_down(sorter) == std::string());
    }
    CHECK(live == 0);
}

TEST_CASE_METHOD(RecordedTest, "a prepared sort needs none of the host's memory") {
    Options options;
    options.debug_groups = true;
    options.record_timings = true;
    Sorter sorter = recorded_sorter(options);
    for (const Kind& kind : all_kinds()) {
        Workload workload(sorter, kind);
        REQUIRE_OK(workload.prepare());
        for (const std::uint32_t count : {0U, 100U, several_tiles}) {
            CAPTURE(kind, count);
            workload.reset(count);
            const Status status = with_allocations(0, [&] { return workload.sort_as_it_is(); });
            CHECK_OK(status);
            CHECK(workload.mistake() == std::string());
        }
    }
}

TEST_CASE_METHOD(RecordedTest, "nor does a sort of more bits than were prepared") {
    Sorter sorter = recorded_sorter();
    const Buffer keys(falling(needs_passes));
    SortDesc desc = keys_in(keys);
    desc.end_bit = 8;
    REQUIRE_OK(sorter.prepare(desc));
    desc.end_bit = 32;
    const Status status = with_allocations(0, [&] { return sorter.sort(desc); });
    CHECK_OK(status);
    CHECK_SAME(keys.download(), rising(needs_passes));
}

} // namespace glsort::test
