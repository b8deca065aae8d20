// Several sorters, contexts and threads, and sorters that have been moved or abandoned.
#include "host.hpp"

#include <memory>
#include <thread>

namespace glsort::test {
namespace {

void check_refuses_everything(Sorter& sorter) {
    const Buffer keys(Words{2, 1});
    SortDesc desc = keys_in(keys);
    for (const Status& status :
         {sorter.sort(desc), sorter.sort(RecordSortDesc{}), sorter.sort(DepthSortDesc{}),
          sorter.prepare(desc), sorter.prepare(RecordSortDesc{}), sorter.prepare(DepthSortDesc{}),
          sorter.max_count(desc).status(), sorter.max_count(RecordSortDesc{}).status(),
          sorter.max_count(DepthSortDesc{}).status(), sorter.scratch_size(desc).status(),
          sorter.scratch_size(RecordSortDesc{}).status(), sorter.scratch_size(DepthSortDesc{}).status(),
          sorter.create_comparator(number_comparator).status(), sorter.destroy_comparator({}),
          sorter.save_programs().status()}) {
        CHECK(status.code() == StatusCode::invalid_sorter);
        CHECK_THAT(status.message(), contains("moved") && contains("abandoned"));
    }
    Timings timings;
    CHECK_FALSE(sorter.poll_timings(timings));
    CHECK(sorter.info().renderer.empty());
    sorter.release_scratch();
    sorter.abandon();
    CHECK(keys.download() == Words{2, 1});
}

/// Returns what went wrong, because Catch2's assertions are not for other threads.
std::string sort_on_this_thread(support::Context& context, std::uint32_t count) {
    context.make_current();
    std::string mistakes;
    {
        support::ErrorCollector errors;
        Result<Sorter> sorter = Sorter::create(context.loader());
        mistakes += sorter.message();
        for (int round = 0; sorter && round < 5; ++round) {
            Workload workload(*sorter, kinds::pairs, count);
            mistakes += workload.sort().message();
            mistakes += workload.mistake();
        }
        for (const std::string& error : errors.take()) {
            mistakes += error;
        }
    }
    context.release();
    return mistakes;
}

} // namespace

TEST_CASE_METHOD(GpuTest, "sorters in one context take turns, and outlive each other") {
    std::optional<Sorter> first = make_sorter();
    Sorter second = make_sorter(Path::portable);
    Workload a(*first, kinds::pairs, 30'000);
    Workload b(second, kinds::pairs, 21'000);
    Workload c(*first, kinds::pairs, 17);
    CHECK_OK(a.sort());
    CHECK_OK(b.sort());
    CHECK_OK(c.sort());
    first.reset();
    CHECK(a.mistake() + b.mistake() + c.mistake() == std::string());
    check_sorts(second, kinds::pairs);
}

TEST_CASE("contexts on several threads sort at the same time") {
    constexpr std::uint32_t thread_count = 3;
    std::array<std::unique_ptr<support::Context>, thread_count> contexts;
    for (auto& context : contexts) {
        context = std::make_unique<support::Context>();
        context->release();
    }
    std::array<std::string, thread_count> mistakes;
    std::vector<std::thread> threads;
    for (std::uint32_t i = 0; i < thread_count; ++i) {
        threads.emplace_back([&, i] { mistakes[i] = sort_on_this_thread(*contexts[i], several_tiles + i); });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    CHECK(mistakes == std::array<std::string, thread_count>{});
}

TEST_CASE_METHOD(GpuTest, "a moved sorter works on, and the moved-from one refuses") {
    Sorter original = make_sorter();
    RecordSortDesc desc;
    desc.comparator = value_of(original.create_comparator(number_comparator));
    Sorter moved = std::move(original);
    check_refuses_everything(original); // NOLINT(bugprone-use-after-move): that use is under test.
    desc.records = future_buffer;
    CHECK_OK(moved.max_count(desc).status());

    original = std::move(moved);
    check_sorts(original, kinds::pairs, 100);
}

TEST_CASE_METHOD(RecordedTest, "assigning over a sorter frees what it held") {
    long live = 0;
    count_live_objects(live);
    Sorter sorter = recorded_sorter();
    check_sorts(sorter, kinds::pairs);
    CHECK(live > 0);
    sorter = make_sorter();
    CHECK(live == 0);
}

TEST_CASE_METHOD(RecordedTest, "a sorter whose context is gone is abandoned with no GL call") {
    Options options;
    options.record_timings = true;
    std::optional<Sorter> sorter;
    {
        const support::Context doomed;
        sorter = recorded_sorter(options);
        check_sorts(*sorter, kinds::records);
    }
    gl.clear();
    sorter->abandon();
    shared_context();
    check_refuses_everything(*sorter);
    sorter.reset();
    CHECK(gl.calls().empty());
}

TEST_CASE("in an unshared context with objects of the same names, a sorter refuses and deletes nothing") {
    support::Context home;
    std::optional<Sorter> stray = value_of(Sorter::create(home.loader()));
    check_sorts(*stray, kinds::keys, 100);

    const support::Context other;
    support::ErrorCollector errors;
    const Buffer keys(Words{3, 1, 2});
    Sorter native = value_of(Sorter::create(other.loader()));
    check_sorts(native, kinds::keys, 100);
    SortDesc desc = keys_in(keys);
    CHECK(stray->sort(desc).code() == StatusCode::no_context);
    stray.reset();
    CHECK(keys.download() == Words{3, 1, 2});
    CHECK_OK(native.sort(desc));
    CHECK(keys.download() == Words{1, 2, 3});
    CHECK(errors.take().empty());
}

TEST_CASE_METHOD(GpuTest, "a destroyed sorter's comparator is refused by the sorters after it") {
    RecordSortDesc desc;
    desc.records = future_buffer;
    for (int round = 0; round < 10; ++round) {
        Sorter sorter = make_sorter(Path::portable);
        const Comparator own = value_of(sorter.create_comparator(number_comparator));
        CHECK(sorter.max_count(desc).code() == StatusCode::invalid_argument);
        desc.comparator = own;
        CHECK_OK(sorter.max_count(desc).status());
    }
}

TEST_CASE_METHOD(GpuTest, "create takes a loader of any usual shape, and keeps no hold on it") {
    const auto like_glfw = +[](const char* name) { return shared_context().get_proc(name); };
    const auto like_sdl =
        +[](const char* name) { return reinterpret_cast<void*>(shared_context().get_proc(name)); };
    CHECK_OK(Sorter::create(like_glfw).status());
    CHECK_OK(Sorter::create(like_sdl).status());

    int lookups = 0;
    Sorter sorter = value_of(Sorter::create([&](const char* name) {
        ++lookups;
        return like_glfw(name);
    }));
    CHECK(lookups > 0);
    lookups = 0;
    check_sorts(sorter, kinds::pairs);
    CHECK(lookups == 0);
}

} // namespace glsort::test
