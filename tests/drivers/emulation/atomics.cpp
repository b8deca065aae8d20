// NVIDIA's tunings, at their own tile shapes. They rank by atomics, which is stable only if lanes are served
// in order, so each tile is checked and ranked again by ballot on a miss.
#include "emulation_test.hpp"

#include "common/cases/generators.hpp"

namespace glsort::test {
namespace {

class NvidiaTest : public GpuTest {
protected:
    [[nodiscard]] Hooks nvidia(Permutation served, Permutation lanes = Permutation::none) const {
        Hooks hooks = with_tile_memory_;
        emulation::pose_as(hooks, detail::Vendor::nvidia, 49'152);
        emulation::emulate_subgroups(hooks, {32, lanes});
        emulation::serve_atomics(hooks, served);
        return hooks;
    }

    /// Large inputs' tiles, at sizes that the emulation can afford.
    static Hooks with_large_tiles(Hooks hooks) {
        emulation::edit_tuning(hooks, [](detail::Tuning& tuning) { tuning.passes.small_limit = 0; });
        return hooks;
    }

    static Hooks without_check(Hooks hooks) {
        emulation::replace(hooks, "block/rank_atomics.glsl", "atomicOr(order_missed, 1u)",
                           "atomicOr(order_missed, 0u)");
        return hooks;
    }

    static Hooks without_redo(Hooks hooks) {
        emulation::append(
            hooks, "block/rank.glsl",
            "#define rank_safely(thread, tile, keys, digit, ranks) FOR_EACH_ITEM(i) ranks[i] = 0u");
        return hooks;
    }

    /// Only a finish that succeeds then gives the right result.
    static Hooks without_ordinary_passes(Hooks hooks) {
        emulation::replace(hooks, "onesweep/scatter.comp", "is_sorted && !is_top_pass", "!is_top_pass");
        return hooks;
    }

    /// The elements of one tile: the single dispatch's with shortcuts, and otherwise a pass's.
    static std::uint32_t tile_of(const EmulatedSorter& sorter, ElementFormat format, Shortcuts shortcuts) {
        const detail::Tuning tuning = sorter.tuning(format);
        REQUIRE(tuning.ranking == detail::Ranking::atomics);
        if (shortcuts == Shortcuts::on) return tuning.single_tile.shape.tile();
        return (tuning.passes.small_limit != 0 ? tuning.passes.small_tile : tuning.passes.tile).tile();
    }

private:
    Hooks with_tile_memory_;
    emulation::TileMemoryBuffer tile_memory_{with_tile_memory_};
};

/// No two keys of a round share a digit, except the one at `at` and its neighbour, so only they can swap.
Case one_collision(std::uint32_t count, std::uint32_t at) {
    Words keys = rising(count);
    keys[at ^ 1] = keys[at];
    Case c = case_of(pairs_32, keys);
    c.end_bit = 8;
    return c;
}

/// Each digit looks evenly spread, but ties overfill a bin in the finish's first tile, in one in the middle,
/// and in its last, where they equal the fillers.
Case with_full_bins(ElementFormat format) {
    Words keys = support::generate_keys(case_of(format, 30'001));
    constexpr std::array tied_words{0U, 0x80402010U, UINT32_MAX};
    for (std::size_t i = 0; i < 180; ++i)
        std::fill_n(&keys[i * 160 * format.key_words], format.key_words, tied_words.at(i % 3));
    return case_of(format, keys);
}

/// Each digit looks evenly enough spread, but one run of equal top digits is longer than a tile.
Case with_long_run(ElementFormat format) {
    Words keys = support::generate_keys(case_of(format, 50'001));
    for (std::size_t top = format.key_words - 1; top < keys.size(); top += std::size_t{8} * format.key_words)
        keys[top] = 0x80400000 | (keys[top] & 0xFFFF);
    return case_of(format, keys);
}

} // namespace

TEST_CASE_METHOD(NvidiaTest, "atomics served out of order are caught and redone by ballot") {
    EmulatedSorter sorter(Path::onesweep, nvidia(Permutation::reversed));
    sorter.check(case_of(pairs_32, 2 * tile_of(sorter, pairs_32, Shortcuts::off) + 5));
}

TEST_CASE_METHOD(NvidiaTest, "without the check they give a wrong result", "[matrix][nvidia]") {
    EmulatedSorter sorter(Path::onesweep, without_check(nvidia(Permutation::reversed)));
    for (const Shortcuts shortcuts : {Shortcuts::off, Shortcuts::on}) {
        for (const ElementFormat format : {keys_32, pairs_32})
            sorter.check_wrong(case_of(format, tile_of(sorter, format, shortcuts)), shortcuts);
        sorter.check_wrong(one_collision(tile_of(sorter, pairs_32, shortcuts), 0), shortcuts);
    }
}

TEST_CASE_METHOD(NvidiaTest, "the check finds a single swapped pair anywhere in a tile", "[matrix][nvidia]") {
    EmulatedSorter sorter(Path::onesweep, nvidia(Permutation::reversed));
    for (const Shortcuts shortcuts : {Shortcuts::off, Shortcuts::on}) {
        const std::uint32_t tile = tile_of(sorter, pairs_32, shortcuts);
        // The first and the last slots of the sorted tile, then a run of neighbouring slots.
        sorter.check(one_collision(tile, 0), shortcuts);
        sorter.check(one_collision(tile, tile - 1), shortcuts);
        for (std::uint32_t at = 100; at < tile; at += 256)
            sorter.check(one_collision(tile, at), shortcuts);
    }
}

TEST_CASE_METHOD(NvidiaTest, "atomics served in order need no redo", "[matrix][nvidia]") {
    const ElementFormat format = GENERATE(keys_32, pairs_32);
    EmulatedSorter sorter(Path::onesweep, with_large_tiles(without_redo(nvidia(Permutation::none))));
    sorter.check(case_of(format, tile_of(sorter, format, Shortcuts::on) - 5), Shortcuts::on);
    sorter.check(case_of(format, 2 * tile_of(sorter, format, Shortcuts::off) - 5));
}

TEST_CASE_METHOD(NvidiaTest, "every algorithm redoes its misses for keys alone", "[matrix][nvidia]") {
    const Hooks hooks = nvidia(Permutation::reversed);
    EmulatedSorter onesweep(Path::onesweep, with_large_tiles(hooks));
    onesweep.check_single_tile(keys_32);
    onesweep.check_multiway_merge(keys_32);
    onesweep.check_tiles(keys_32);
    onesweep.check_segments(keys_32);
}

TEST_CASE_METHOD(NvidiaTest, "every algorithm redoes its misses for 64-bit pairs", "[matrix][nvidia]") {
    const Hooks hooks = nvidia(Permutation::odd_first);
    EmulatedSorter onesweep(Path::onesweep, with_large_tiles(hooks));
    onesweep.check_single_tile(pairs_64);
    onesweep.check_tiles(pairs_64);
    EmulatedSorter(Path::subgroup, hooks).check_tiles(pairs_64);
}

TEST_CASE_METHOD(NvidiaTest, "the check also covers keys that crowd on one digit value", "[matrix][nvidia]") {
    // The atomics beside the crowd's vote take no turns. Reversed lanes put them out of order.
    const Hooks hooks = nvidia(Permutation::none, Permutation::reversed);
    Case c = case_of(pairs_32, 10'000, Distribution::low_entropy);
    c.end_bit = 8;
    EmulatedSorter(Path::onesweep, hooks).check(c);
    EmulatedSorter(Path::onesweep, without_check(hooks)).check_wrong(c);
}

TEST_CASE_METHOD(NvidiaTest, "two passes and the finish sort evenly spread keys, within bounds",
                 "[matrix][nvidia]") {
    const ElementFormat format = GENERATE(keys_32, pairs_64);
    Hooks hooks = with_large_tiles(nvidia(Permutation::reversed, Permutation::xor_32));
    emulation::permute_groups(hooks, Permutation::reversed);
    emulation::withhold_statuses(hooks);
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter sorter(Path::onesweep, without_ordinary_passes(hooks), &bounds);
    REQUIRE(sorter.tuning(format).onesweep.persistent_local_sorts != 0);
    for (const std::uint32_t count : {70'001U, 4 * sorter.tuning(format).onesweep.local_sort.tile()})
        sorter.check(case_of(format, count));
}

TEST_CASE_METHOD(NvidiaTest, "the finish of wide keys sorts ties that overfill its bins",
                 "[matrix][nvidia]") {
    const ElementFormat format = GENERATE(keys_64, pairs_64);
    Hooks hooks = without_ordinary_passes(with_large_tiles(nvidia(Permutation::reversed)));
    emulation::permute_groups(hooks, Permutation::reversed);
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter(Path::onesweep, hooks, &bounds).check(with_full_bins(format));
}

TEST_CASE_METHOD(NvidiaTest, "the self-check reaches the passes within the finish", "[matrix][nvidia]") {
    const bool is_broken = GENERATE(false, true);
    Hooks hooks = with_large_tiles(nvidia(Permutation::none));
    hooks.single_dispatch = false;
    if (is_broken)
        emulation::replace(hooks, "onesweep/local_sort_wide.glsl", "store_own_keys(tile, first, own, keys);",
                           "");
    SortDesc desc;
    desc.keys = future_buffer;
    desc.key_type = KeyType::u64;
    desc.count = 30'000;
    CHECK(make_sorter(Path::onesweep, hooks).prepare(desc).code() ==
          (is_broken ? StatusCode::self_check_failed : StatusCode::ok));
}

TEST_CASE_METHOD(NvidiaTest, "the ordinary passes take over from a finish that gives up",
                 "[matrix][nvidia]") {
    const Case c = GENERATE(with_full_bins(keys_32), with_long_run(keys_32), with_long_run(keys_64));
    Hooks hooks = with_large_tiles(nvidia(Permutation::reversed));
    EmulatedSorter(Path::onesweep, hooks).check(c);

    // A finish that is tried but cannot say that it gave up leaves these keys unsorted.
    emulation::replace(hooks, "onesweep/local_sort.comp", "IS_SORTED(0u) = 0u", "IS_SORTED(0u) = 1u");
    EmulatedSorter(Path::onesweep, hooks).check_wrong(c);
}

TEST_CASE_METHOD(NvidiaTest, "the merge sort works at NVIDIA's tile shape", "[matrix][nvidia]") {
    EmulatedSorter(Path::portable, nvidia(Permutation::none)).check_records("ivec2");
}

TEST_CASE_METHOD(GpuTest, "no key is lost if atomics are served in another order for each window") {
    Hooks hooks;
    emulation::edit_device(hooks, [](detail::Device& device) { device.max_binding_bytes = 64 << 10; });
    emulation::edit_tuning(hooks, [](detail::Tuning& tuning) { tuning.ranking = detail::Ranking::atomics; });
    emulation::replace(
        hooks, "block/rank_atomics.glsl", "FOR_EACH_ROUND(i, tile) ranks[i] =",
        "FOR_EACH_ROUND(i, tile) for (uint turn = 0u; turn < thread.width; ++turn)"
        " if (thread.lane == (p_target_first != 0u ? thread.width - 1u - turn : turn)) ranks[i] =");
    EmulatedSorter sorter(Path::subgroup, hooks);
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        // Few values of the first digit, so that a window's edge cuts through keys that were ranked together.
        Words keys = support::generate_keys(KeyType::u32, Distribution::uniform, 60'000, seed);
        for (std::uint32_t& key : keys)
            key &= 0xFFFFFF03U;
        sorter.check(case_of(keys_32, keys));
    }
}

} // namespace glsort::test
