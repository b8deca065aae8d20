// The sample sort's fallbacks, which its random samples almost never take on their own.
#include "emulation_test.hpp"

namespace glsort::test {
namespace {

constexpr std::uint32_t count = 30'011;

/// One tier for every count, whose samples take two rounds.
Hooks with_buckets(std::uint32_t bucket_size, std::uint32_t least_buckets) {
    Hooks hooks;
    emulation::permute_invocations(hooks, Permutation::reversed);
    emulation::edit_tuning(hooks, [=](detail::Tuning& tuning) {
        tuning.sample_sort.above = 0;
        tuning.sample_sort.tiers = {{{1 << 20, bucket_size, least_buckets, 32}}};
    });
    return hooks;
}

/// Groups of equal keys, far apart, so that no linear mapping spreads them.
Case ties_of(std::uint32_t size) {
    Case c = case_of(pairs_32, count);
    c.ties = size;
    return c;
}

void check_kinds_of_input(EmulatedSorter& sorter) {
    for (const std::uint32_t size : {3U, 100U, 700U, count})
        sorter.check(ties_of(size), Shortcuts::on);
    for (const Distribution distribution : {Distribution::decreasing, Distribution::extremes})
        sorter.check(case_of(pairs_32, count, distribution), Shortcuts::on);
}

void take_out_slices(Hooks& hooks) {
    emulation::replace(hooks, "sample_sort/slices.glsl", "MEMORY(head) = index - head;",
                       "MEMORY(head) = index / 2u - head;");
}

} // namespace

TEST_CASE_METHOD(GpuTest, "buckets too large to hold are sorted in slices, within bounds") {
    Hooks hooks = with_buckets(10'000, 1);
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::portable, hooks, &bounds);
    check_kinds_of_input(sorter);
}

TEST_CASE_METHOD(GpuTest, "it is the slices that sort such buckets", "[matrix]") {
    Hooks hooks = with_buckets(10'000, 1);
    take_out_slices(hooks);
    EmulatedSorter(Path::portable, hooks).check_wrong(ties_of(1), Shortcuts::on);
}

TEST_CASE_METHOD(GpuTest, "the self-check finds wrong slices", "[matrix]") {
    Hooks hooks;
    take_out_slices(hooks);
    Sorter sorter = make_sorter(Path::subgroup, hooks);
    SortDesc desc;
    desc.keys = future_buffer;
    desc.count = count;
    CHECK(sorter.prepare(desc).code() == StatusCode::self_check_failed);
}

TEST_CASE_METHOD(GpuTest, "the self-check finds wrong ties and a wrong search by a bit range", "[matrix]") {
    using Fault = std::array<const char*, 3>;
    const auto [file, right, wrong] = GENERATE(
        Fault{"sample_sort/ties.glsl", "counted[i] |= mix(SETTLED, 0u, is_mixed);",
              "counted[i] = counted[i] & 0xFFFF0000u | SETTLED;"},
        Fault{"sample_sort/search.glsl", "rotate_up(keys[i], p_end_bit)", "keys[i]"},
        Fault{"sample_sort/tiles.glsl", "(bits & low_bits(p_tile_bits))", "(~bits & low_bits(p_tile_bits))"});
    CAPTURE(file);
    Hooks hooks;
    emulation::replace(hooks, file, right, wrong);
    SortDesc desc;
    desc.keys = future_buffer;
    desc.count = count;
    CHECK(make_sorter(Path::subgroup, hooks).prepare(desc).code() == StatusCode::self_check_failed);
}

TEST_CASE_METHOD(GpuTest, "slices of keys alone and of wide keys keep every element", "[matrix]") {
    EmulatedSorter sorter(Path::portable, with_buckets(10'000, 1));
    for (const ElementFormat format : {keys_32, pairs_64}) {
        for (const Distribution distribution :
             {Distribution::uniform, Distribution::two_values, Distribution::extremes})
            sorter.check(case_of(format, count, distribution), Shortcuts::on);
    }
}

TEST_CASE_METHOD(GpuTest, "bins of identical keys are left unranked, and no others", "[matrix]") {
    Hooks hooks = with_buckets(1'024, 1);
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::portable, hooks, &bounds);
    Case c = case_of(keys_32, count);
    for (const std::uint32_t size : {30U, 100U, 700U}) {
        c.ties = size;
        for (const std::uint32_t jitter : {0U, 2U}) {
            c.jitter = jitter;
            sorter.check(c, Shortcuts::on);
        }
    }

    emulation::replace(hooks, "sample_sort/ties.glsl", "if (differing != 0u)", "if (false)");
    EmulatedSorter(Path::portable, hooks, &bounds).check_wrong(c, Shortcuts::on);
}

TEST_CASE_METHOD(GpuTest, "bins that overflow between pivots halve their slice", "[matrix]") {
    Hooks hooks = with_buckets(4'096, 1);
    // Without pivots or a slope, a bin overflows wherever it can.
    emulation::replace(hooks, "sample_sort/pivots.glsl", "min(size / 32u + 1u, MOST_PARTS)", "1u");
    emulation::replace(hooks, "sample_sort/bin_mapping.glsl", "min(bin, bins - 1u)", "0u");
    // With many more elements, llvmpipe would end the loops early.
    EmulatedSorter(Path::portable, hooks).check(case_of(pairs_32, 2'201), Shortcuts::on);
}

TEST_CASE_METHOD(GpuTest, "samples that are ranked in two rounds give right buckets", "[matrix]") {
    Hooks hooks = with_buckets(1'024, 200);
    emulation::permute_groups(hooks, Permutation::odd_first);
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::portable, hooks, &bounds);
    check_kinds_of_input(sorter);
    sorter.check_catalogue(&support::operations::depth);

    // An interval with more samples than a group holds gives equal splitters.
    emulation::edit_tuning(hooks, [](detail::Tuning& tuning) { tuning.sample_sort.split_intervals = 4; });
    EmulatedSorter(Path::portable, hooks, &bounds).check(ties_of(1), Shortcuts::on);
}

TEST_CASE_METHOD(GpuTest, "a count far below its cap needs no second round of samples", "[matrix]") {
    Hooks hooks = with_buckets(1'024, 200);
    emulation::permute_groups(hooks, Permutation::odd_first);
    // Had the second round run, it would have left splitters that do not rise.
    emulation::replace(hooks, "sample_sort/split.comp", "slot, element.key,", "slot, ~element.key,");
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::portable, hooks, &bounds);
    for (const char* options : {"--indices --dist few-distinct", "--values 4",
                                "--depth --camera 1 --cull frustum", "--function depth"}) {
        Case c = support::case_from(options);
        c.cap = 300'007;
        for (const std::uint64_t live : {0U, 1U, 2'049U, 50'000U}) {
            c.count = live;
            sorter.check(c, Shortcuts::on);
        }
    }
}

// Otherwise only sorts of more than 2^24 elements get this far.
TEST_CASE_METHOD(GpuTest, "the largest tiers' ways to save bits and memory give right buckets", "[matrix]") {
    Hooks hooks = with_buckets(2'048, 1);
    emulation::replace(hooks, "sample_sort/bins.glsl", "(1u << BACK_BITS) - 1u", "7u");
    emulation::replace(hooks, "sample_sort/bins.glsl", "#if BACK_BITS == 8", "#if 0");
    emulation::replace(hooks, "sample_sort/partition.comp",
                       "COUNTERS_REPLACE_TREE = ", "COUNTERS_REPLACE_TREE = true || ");
    emulation::edit_tuning(hooks, [](detail::Tuning& tuning) { tuning.sample_sort.tiers[0].bins = 2'560; });
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::portable, hooks, &bounds);
    check_kinds_of_input(sorter);
}

TEST_CASE_METHOD(GpuTest, "splitters that a tile has no room to list leave the order right", "[matrix]") {
    Hooks hooks = with_buckets(1'024, 200);
    emulation::replace(hooks, "sample_sort/search.glsl", "min(inner_splitters, uint(GROUP_SIZE))",
                       "min(inner_splitters, 9u)");
    EmulatedSorter sorter(Path::portable, hooks);
    check_kinds_of_input(sorter);
}

} // namespace glsort::test
