// Two ways to check a sort: against the CPU reference, and against values written in the test.
// Tests tagged [core] are small enough for the slowest driver, and run on every driver and subgroup width.
#pragma once

#include "support/gpu_test.hpp"

#include "common/cases/generators.hpp"
#include "common/cases/runner.hpp"

namespace glsort::test {

using support::Case;
using support::case_from;
using support::CaseRunner;
using support::Dice;
using support::Distribution;

/// What outputs hold before a test writes to them.
inline constexpr std::uint32_t untouched = support::unwritten_word;

/// A sorter with these options appends each of its warnings to `warnings`.
Options options_for(Path path, std::string& warnings);

/// The runner of `shared_sorter(variant)`.
CaseRunner& shared_runner(const Variant& variant);

/// Compares every byte, guard words included, with the result of std::stable_sort. A skip is a failure.
void check_case(CaseRunner& runner, const Case& c);
/// Checks it on every path, with and without the single tile, the multiway merge and the sample sort.
void check_case(const Case& c);

/// u32 keys with a payload of 4 bytes.
Case pairs_case(std::uint64_t count, Distribution distribution = Distribution::uniform);

struct Pairs {
    Words keys;
    Words values;
};

/// Sorts in buffers of the exact size, with the input positions as payload. It fills in `desc`'s keys and
/// values, and its count if that is unset.
Pairs sort_pairs(Sorter& sorter, const Words& keys, SortDesc desc = {});

/// On every variant, the payload must come out as `order`, and each key must have followed it.
void check_order(const Words& keys, const Words& order, const SortDesc& desc = {});

SortDesc desc_for(KeyType type, Order order = Order::ascending);

/// `pattern`, `times` times over.
Words repeated(const Words& pattern, std::size_t times);

/// Counts that fill a tile or a scan level or change the algorithm, up to `limit`, each with its two
/// neighbours.
std::vector<std::uint64_t> counts_around_boundaries(CaseRunner& runner, const Case& c, std::uint64_t limit);

/// Whether a compiler's log names this line, as "0:3", "0(3)" or "line 3".
bool names_line(const std::string& log, int line);

} // namespace glsort::test
