// When a driver refuses or miscompiles one kernel, another algorithm stands in, and all else goes on as it
// was.
#include "sort_test.hpp"

#include "engine/engine.hpp"

#include <set>

namespace glsort::test {
namespace {

class StandInTest : public GpuTest {
protected:
    /// The sorter notes each kernel that it compiles. `broken` does not compile, or else does nothing.
    Sorter create(Path path, const std::string& broken, bool compiles = false) {
        const Options options = options_for(path, warnings);
        detail::Hooks hooks;
        hooks.edit_shader = [=](std::string_view name, std::string& text) {
            if (name.find(".comp") != std::string_view::npos) kernels.emplace(name);
            if (name != broken) return;
            text = compiles ? "#define main unused_main\n" + text + "\n#undef main\nvoid main() {}\n"
                            : "#error refused\n";
        };
        Sorter sorter = value_of(detail::Engine::create(shared_context().loader(), options, hooks));
        kernels.clear();
        return sorter;
    }

    std::set<std::string> kernels;
    std::string warnings;
};

/// The caller's scratch has exactly the size that was promised before any kernel failed.
template <class Desc>
void sort_in_own_scratch(Sorter& sorter, Desc desc) {
    const Buffer scratch(Words(value_of(sorter.scratch_size(desc)) / 4));
    desc.scratch = scratch.ref();
    REQUIRE_OK(sorter.sort(desc));
}

template <std::uint32_t count, std::uint64_t limit = no_limit>
void check_indices(Sorter& sorter) {
    Words expected = falling(count);
    const Buffer keys(expected);
    expected.resize(std::min<std::uint64_t>(count, limit));
    const Buffer indices(Words(expected.size()));
    SortDesc desc;
    desc.keys = keys.ref();
    desc.values_out = indices.ref();
    desc.write_indices = true;
    desc.count = count;
    desc.limit = limit;
    sort_in_own_scratch(sorter, desc);
    CHECK_SAME(indices.download(), expected);
}

void check_bytes(Sorter& sorter) {
    constexpr std::size_t words = 40'000;
    const Buffer keys(Words(words, 0x01000100));
    SortDesc desc;
    desc.keys = keys.ref();
    desc.key_type = KeyType::u8;
    desc.count = 4 * words;
    sort_in_own_scratch(sorter, desc);
    Words expected(words / 2);
    expected.resize(words, 0x01010101);
    CHECK_SAME(keys.download(), expected);
}

void check_depths(Sorter& sorter) {
    constexpr std::uint32_t count = 20'000;
    Words coordinates;
    for (const std::uint32_t distance : rising(count, 1))
        coordinates.insert(coordinates.end(), {0, 0, bits_of(-static_cast<float>(distance))});
    const Buffer positions(coordinates);
    const Buffer indices(Words(count, 0));
    DepthSortDesc desc;
    desc.positions = positions.ref();
    desc.indices = indices.ref();
    desc.count = count;
    sort_in_own_scratch(sorter, desc);
    CHECK_SAME(indices.download(), falling(count));
}

} // namespace

TEST_CASE_METHOD(StandInTest, "each kernel in turn is refused, and another algorithm stands in",
                 "[fast-paths]") {
    using Check = void (*)(Sorter&);
    for (const Check check :
         std::initializer_list<Check>{check_indices<1'000>, check_indices<10'000>, check_indices<100'000>,
                                      check_indices<200'000, 10>, check_bytes, check_depths}) {
        Sorter sound = create(offered_paths().back(), "");
        check(sound);
        REQUIRE_FALSE(kernels.empty());
        for (const std::string& kernel : std::set(kernels)) {
            CAPTURE(kernel);
            warnings.clear();
            Sorter sorter = create(offered_paths().back(), kernel);
            check(sorter);
            CHECK_THAT(sorter.info().step_down_reason, contains(kernel) && contains("refused"));
            CHECK_THAT(warnings, contains(kernel));
        }
    }
}

TEST_CASE_METHOD(StandInTest, "after a failed self-check, prepared sorts compile nothing more",
                 "[fast-paths]") {
    Sorter sorter = create(Path::automatic, "single_tile/sort.comp", true);
    SortDesc desc;
    desc.keys = desc.values_out = future_buffer;
    desc.write_indices = true;
    desc.count = 100'000;
    REQUIRE_OK(sorter.prepare(desc));
    CHECK_THAT(sorter.info().step_down_reason, contains("single tile") && contains("self-check"));
    CHECK(sorter.info().path == offered_paths().back());

    kernels.clear();
    check_indices<1'000>(sorter);
    check_indices<10'000>(sorter);
    check_indices<100'000>(sorter);
    CHECK(kernels.empty());
}

TEST_CASE_METHOD(StandInTest, "a top-k is prepared for its stand-ins at every count, and for their scratch",
                 "[fast-paths]") {
    Sorter sorter = create(Path::automatic, "radix_select/collect.comp");
    SortDesc desc;
    desc.keys = desc.values_out = desc.scratch = future_buffer;
    desc.write_indices = true;
    desc.count = 2'000'000;
    desc.limit = 10;
    REQUIRE_OK(sorter.prepare(desc));
    const std::uint64_t scratch_bytes = sorter.info().scratch_bytes;

    kernels.clear();
    check_indices<20'000, 10>(sorter);
    check_indices<200'000, 10>(sorter);
    CHECK(kernels.empty());
    CHECK(sorter.info().scratch_bytes == scratch_bytes);
}

TEST_CASE_METHOD(StandInTest, "a reduction takes more dispatches if its single one fails",
                 "[fast-paths][reduce]") {
    const bool compiles = GENERATE(false, true);
    Sorter sorter = create(Path::portable, "reduce/chained.comp", compiles);
    CaseRunner runner(sorter);
    Case c = case_from(compiles ? "--reduce --key f32" : "--reduce --key f32 --segments mixed");
    c.cap = 90'000;
    for (const std::uint64_t count : {0U, 1U, 4'096U, 4'097U, 90'000U}) {
        c.count = count;
        check_case(runner, c);
    }
    CHECK(kernels.count("reduce/levels.comp") == 1);
    CHECK_THAT(warnings, contains(compiles ? "self-check" : "reduce/chained.comp"));
}

TEST_CASE_METHOD(StandInTest, "a kind with no algorithm left fails alone", "[fast-paths]") {
    Sorter sorter = create(Path::automatic, "segments/classify.comp");
    check_indices<1'000>(sorter);
    const Buffer keys(falling(100));
    const Buffer offsets(Words{0, 100});
    SortDesc desc;
    desc.keys = keys.ref();
    desc.segment_offsets = offsets.ref();
    desc.segment_count = 1;
    desc.count = 100;
    const Status status = sorter.sort(desc);
    CHECK(status.code() == StatusCode::compile_failed);
    CHECK_THAT(status.message(), contains("classify.comp") && contains("No algorithm is left"));
    CHECK_SAME(keys.download(), falling(100));

    kernels.clear();
    check_indices<1'000>(sorter);
    CHECK(kernels.empty());
    check_indices<100'000>(sorter);
    CHECK(sorter.info().path == offered_paths().back());
}

} // namespace glsort::test
