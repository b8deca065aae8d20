// NVIDIA's tunings, at their own tile shapes. They rank by atomics, which is stable only if lanes are served
// in order, so each tile is checked and ranked again by ballot on a miss.
#include "emulation_test.hpp"

namespace glsort::test {
namespace {

class NvidiaTest : public GpuTest {
protected:
    [[nodiscard]] Hooks nvidia(Permutation served) const {
        Hooks hooks = with_tile_memory_;
        emulation::pose_as(hooks, detail::Vendor::nvidia, 49'152);
        emulation::emulate_subgroups(hooks, {32, SubgroupApi::khr});
        emulation::serve_atomics(hooks, served);
        return hooks;
    }

    /// Large inputs' tiles, at sizes that the emulation can afford.
    static Hooks with_large_tiles(Hooks hooks) {
        emulation::edit_tuning(hooks, [](detail::Tuning& tuning) { tuning.small_limit = 0; });
        return hooks;
    }

    static Hooks without_check(Hooks hooks) {
        emulation::replace(hooks, "radix/rank_atomics.glsl", "order_missed = true", "order_missed = false");
        return hooks;
    }

    static Hooks without_redo(Hooks hooks) {
        emulation::append(hooks, "radix/rank.glsl",
                          "#define rank_safely(digit) FOR_EACH_ITEM(i) slots[i] = 0u");
        return hooks;
    }

    /// One input for the single dispatch and one of several tiles.
    static std::vector<Case> both_methods(const EmulatedSorter& sorter, ElementFormat format) {
        REQUIRE(sorter.tuning(format).ranking == detail::Ranking::atomics);
        const std::uint32_t tile = sorter.tuning(format).single.tile();
        return {case_of(format, tile - 5), case_of(format, tile + 5)};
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

} // namespace

TEST_CASE_METHOD(NvidiaTest, "atomics served out of order are caught and redone by ballot") {
    EmulatedSorter sorter(Path::onesweep, nvidia(Permutation::reversed));
    sorter.check(both_methods(sorter, pairs_32)[1]);
}

TEST_CASE_METHOD(NvidiaTest, "without the check they give a wrong result", "[matrix][nvidia]") {
    EmulatedSorter sorter(Path::onesweep, without_check(nvidia(Permutation::reversed)));
    for (const Case& c : both_methods(sorter, pairs_32)) {
        sorter.check_wrong(c);
        sorter.check_wrong(one_collision(static_cast<std::uint32_t>(c.count), 0));
    }
    for (const Case& c : both_methods(sorter, keys_32))
        sorter.check_wrong(c);
}

TEST_CASE_METHOD(NvidiaTest, "the check finds a single swapped pair anywhere in a tile", "[matrix][nvidia]") {
    EmulatedSorter sorter(Path::onesweep, nvidia(Permutation::reversed));
    const detail::Tuning tuning = sorter.tuning(pairs_32);
    for (const std::uint32_t tile : {tuning.single.tile(), tuning.small_tile.tile()}) {
        const std::uint32_t count = tile == tuning.single.tile() ? tile : tuning.single.tile() + tile;
        // The first and the last slots of the sorted tile, then a run of neighbouring slots.
        sorter.check(one_collision(count, 0));
        sorter.check(one_collision(count, tile - 1));
        for (std::uint32_t round = 0; round < std::min(tile / 256, 24U); ++round)
            sorter.check(one_collision(count, 256 * round + 100));
    }
}

TEST_CASE_METHOD(NvidiaTest, "atomics served in order need no redo", "[matrix][nvidia]") {
    EmulatedSorter sorter(Path::onesweep, with_large_tiles(without_redo(nvidia(Permutation::none))));
    for (const Case& c : both_methods(sorter, GENERATE(keys_32, pairs_32)))
        sorter.check(c);
}

TEST_CASE_METHOD(NvidiaTest, "every method redoes its misses for keys alone", "[matrix][nvidia]") {
    const Hooks hooks = nvidia(Permutation::reversed);
    EmulatedSorter onesweep(Path::onesweep, with_large_tiles(hooks));
    onesweep.check_single_tile(keys_32);
    onesweep.check_tiles(keys_32);
    onesweep.check_segments(keys_32);
}

TEST_CASE_METHOD(NvidiaTest, "every method redoes its misses for 64-bit pairs", "[matrix][nvidia]") {
    const Hooks hooks = nvidia(Permutation::odd_first);
    EmulatedSorter onesweep(Path::onesweep, with_large_tiles(hooks));
    onesweep.check_single_tile(pairs_64);
    onesweep.check_tiles(pairs_64);
    EmulatedSorter(Path::subgroup, hooks).check_tiles(pairs_64);
}

TEST_CASE_METHOD(NvidiaTest, "the merge sort works at NVIDIA's tile shape", "[matrix][nvidia]") {
    EmulatedSorter(Path::portable, nvidia(Permutation::none)).check_records(support::RecordType::ivec2);
}

} // namespace glsort::test
