// The last group to finish completes a reduction, and only the GPU sees offsets, indices and counts.
#include "emulation_test.hpp"

#include "engine/engine.hpp"

namespace glsort::test {

TEST_CASE_METHOD(GpuTest, "runs and reductions are right in any order of groups, and across dispatches",
                 "[simulated][reduce]") {
    Hooks hooks;
    emulation::permute_invocations(hooks, Permutation::reversed);
    emulation::permute_groups(hooks, GENERATE(Permutation::reversed, Permutation::odd_first));
    emulation::edit_device(hooks, [](detail::Device& device) { device.max_groups = 7; });
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::portable, hooks, &bounds);
    for (const char* options :
         {"--reduce --key f32", "--reduce --key f32 --segments mixed", "--runs --run-keys --run-length 8"}) {
        for (const std::uint32_t count : {0U, 4'096U, 70'001U}) {
            Case c = support::case_from(options, count);
            sorter.check(c);
            c.offset = 4;
            c.cap = 80'000;
            sorter.check(c);
        }
    }
}

TEST_CASE_METHOD(GpuTest, "wild offsets, indices and counts lead no reduction astray",
                 "[simulated][reduce]") {
    Hooks hooks;
    emulation::limit_to_minimum(hooks);
    emulation::BoundsCheck bounds(hooks);
    Sorter sorter = make_sorter(Path::portable, hooks);
    constexpr std::uint32_t count = 10'000;
    Words wild{count, 0, UINT32_MAX, 5, 300, 200, count + 1, 0x80000000, UINT32_MAX, 0, count - 1};
    for (std::uint32_t i = 0; wild.size() < count; ++i)
        wild.push_back(i % 2 == 0 ? i : count - 7 * i);
    const Buffer input(rising(3 * std::size_t{count}));
    const Buffer wild_words(wild);
    const Buffer too_many(Words{UINT32_MAX});
    ReduceDesc desc;
    desc.input = input.ref();
    desc.components = 3;
    desc.count = count;
    desc.count_buffer = desc.segment_count_buffer = too_many.ref();
    desc.segment_offsets = wild_words.ref(0, 4 * 301);
    desc.segment_count = 300;
    const Buffer output(Words(3 * desc.segment_count));
    desc.output = output.ref();
    CHECK_OK(sorter.reduce(desc));
    // The second segment is cut to the whole input.
    CHECK(output.download()[3] == 3 * (count * (count - 1) / 2));
    desc.indices = wild_words.ref();
    CHECK_OK(sorter.reduce(desc));
    desc.input.size = 8;
    CHECK_OK(sorter.reduce(desc));
    CHECK_SAME(output.download(), Words(3 * desc.segment_count));
    CHECK(bounds.take_report() == std::string());
}

TEST_CASE_METHOD(GpuTest, "a reduction of over 2^24 elements has two levels of roots", "[matrix][reduce]") {
    Hooks hooks;
    emulation::permute_groups(hooks, Permutation::odd_first);
    if (GENERATE(false, true)) emulation::replace(hooks, "reduce/chained.comp", "void main", "refused main");
    // Unlike `make_sorter`, this keeps the stand-ins.
    Sorter sorter = value_of(detail::Engine::create(shared_context().loader(), {}, hooks));
    const Case c = support::case_from("--reduce --key f32 --segments 16777300", (1 << 24) + 9'000);
    const support::Outcome result = support::CaseRunner(sorter).run(c);
    INFO(result.message);
    CHECK(result.passed());
}

} // namespace glsort::test
