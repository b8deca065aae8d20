// NVIDIA's tuning ranks keys by shared atomics, which is stable only if a subgroup's lanes are served in
// order. So each tile checks its ranks, and ranks again by ballots if they are wrong. These tiles need 48 KiB
// of shared memory, which a simulated GPU has and llvmpipe has not.
#include "emulation_test.hpp"

#include "common/cases/generators.hpp"

namespace glsort::test {
namespace {

class NvidiaTest : public GpuTest {
protected:
    static Hooks nvidia(Permutation served, Permutation lanes = Permutation::none) {
        Hooks hooks;
        emulation::pose_as(hooks, detail::Vendor::nvidia, 49'152);
        emulation::emulate_subgroups(hooks, {32, lanes});
        emulation::serve_atomics(hooks, served);
        return hooks;
    }

    /// Small inputs get the tiles of large ones, which the emulation could not afford.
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

    /// The result is then right only if the local sort succeeds.
    static Hooks without_ordinary_passes(Hooks hooks) {
        emulation::replace(hooks, "onesweep/scatter.comp", "is_sorted && !is_top_pass", "!is_top_pass");
        return hooks;
    }

    /// Returns the tile size of the single-tile sort with shortcuts, and otherwise that of a radix pass.
    static std::uint32_t tile_of(const EmulatedSorter& sorter, ElementFormat format, Shortcuts shortcuts) {
        const detail::Tuning tuning = sorter.tuning(format);
        REQUIRE(tuning.ranking == detail::Ranking::atomics);
        if (shortcuts == Shortcuts::on) return tuning.single_tile.shape.tile();
        return (tuning.passes.small_limit != 0 ? tuning.passes.small_tile : tuning.passes.tile).tile();
    }
};

/// No two keys of a round share a digit, except the one at `at` and its neighbour, so only they can swap.
Case one_collision(std::uint32_t count, std::uint32_t at) {
    Words keys = rising(count);
    keys[at ^ 1] = keys[at];
    Case c = case_of(pairs_32, keys);
    c.end_bit = 8;
    return c;
}

/// Each digit looks evenly spread, but ties overfill a bin in the local sort's first tile, in a middle one,
/// and in its last, where they equal the padding keys.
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

TEST_CASE_METHOD(NvidiaTest, "atomics served out of order are caught and redone by ballot", "[simulated]") {
    EmulatedSorter sorter(Path::onesweep, nvidia(Permutation::reversed));
    sorter.check(case_of(pairs_32, 2 * tile_of(sorter, pairs_32, Shortcuts::off) + 5));
}

TEST_CASE_METHOD(NvidiaTest, "without the check they give a wrong result", "[simulated]") {
    EmulatedSorter sorter(Path::onesweep, without_check(nvidia(Permutation::reversed)));
    for (const Shortcuts shortcuts : {Shortcuts::off, Shortcuts::on}) {
        for (const ElementFormat format : {keys_32, pairs_32})
            sorter.check_wrong(case_of(format, tile_of(sorter, format, shortcuts)), shortcuts);
        sorter.check_wrong(one_collision(tile_of(sorter, pairs_32, shortcuts), 0), shortcuts);
    }
}

TEST_CASE_METHOD(NvidiaTest, "the check finds a single swapped pair anywhere in a tile", "[simulated]") {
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

TEST_CASE_METHOD(NvidiaTest, "atomics served in order need no redo", "[simulated]") {
    const ElementFormat format = GENERATE(keys_32, pairs_32);
    EmulatedSorter sorter(Path::onesweep, with_large_tiles(without_redo(nvidia(Permutation::none))));
    sorter.check(case_of(format, tile_of(sorter, format, Shortcuts::on) - 5), Shortcuts::on);
    sorter.check(case_of(format, 2 * tile_of(sorter, format, Shortcuts::off) - 5));
}

TEST_CASE_METHOD(NvidiaTest, "every algorithm redoes its misses for keys alone", "[simulated]") {
    const Hooks hooks = nvidia(Permutation::reversed);
    EmulatedSorter onesweep(Path::onesweep, with_large_tiles(hooks));
    onesweep.check_single_tile(keys_32);
    onesweep.check_multiway_merge(keys_32);
    onesweep.check_radix_passes(keys_32);
    onesweep.check_segments(keys_32);
}

TEST_CASE_METHOD(NvidiaTest, "every algorithm redoes its misses for 64-bit pairs", "[simulated]") {
    const Hooks hooks = nvidia(Permutation::odd_first);
    EmulatedSorter onesweep(Path::onesweep, with_large_tiles(hooks));
    onesweep.check_single_tile(pairs_64);
    onesweep.check_radix_passes(pairs_64);
    EmulatedSorter(Path::subgroup, hooks).check_radix_passes(pairs_64);
}

TEST_CASE_METHOD(NvidiaTest, "the check also covers keys with a dominant digit", "[simulated]") {
    // serve_atomics does not reach the atomics of such a tile, so reversed lanes put them out of order.
    const Hooks hooks = nvidia(Permutation::none, Permutation::reversed);
    Case c = case_of(pairs_32, 10'000, Distribution::low_entropy);
    c.end_bit = 8;
    EmulatedSorter(Path::onesweep, hooks).check(c);
    EmulatedSorter(Path::onesweep, without_check(hooks)).check_wrong(c);
}

TEST_CASE_METHOD(NvidiaTest, "two passes and the local sort order evenly spread keys, within bounds",
                 "[simulated]") {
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

TEST_CASE_METHOD(NvidiaTest, "the local sort of wide keys orders ties that overfill its bins",
                 "[simulated]") {
    const ElementFormat format = GENERATE(keys_64, pairs_64);
    Hooks hooks = without_ordinary_passes(with_large_tiles(nvidia(Permutation::reversed)));
    emulation::permute_groups(hooks, Permutation::reversed);
    emulation::BoundsCheck bounds(hooks);
    EmulatedSorter(Path::onesweep, hooks, &bounds).check(with_full_bins(format));
}

TEST_CASE_METHOD(NvidiaTest, "the self-check reaches the passes within the local sort", "[simulated]") {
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

TEST_CASE_METHOD(NvidiaTest, "the ordinary passes take over from a local sort that gives up", "[simulated]") {
    const Case c = GENERATE(with_full_bins(keys_32), with_long_run(keys_32), with_long_run(keys_64));
    Hooks hooks = with_large_tiles(nvidia(Permutation::reversed));
    EmulatedSorter(Path::onesweep, hooks).check(c);

    // These keys stay unsorted if the local sort cannot report that it gave up, which shows that it did.
    emulation::replace(hooks, "onesweep/local_sort.comp", "IS_SORTED(0u) = 0u", "IS_SORTED(0u) = 1u");
    EmulatedSorter(Path::onesweep, hooks).check_wrong(c);
}

TEST_CASE_METHOD(NvidiaTest, "the merge sort works at NVIDIA's tile shape", "[simulated]") {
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
        // The first digit has few values, so that a window's edge cuts through keys that were ranked
        // together.
        Words keys = support::generate_keys(KeyType::u32, Distribution::uniform, 60'000, seed);
        for (std::uint32_t& key : keys)
            key &= 0xFFFFFF03U;
        sorter.check(case_of(keys_32, keys));
    }
}

} // namespace glsort::test
