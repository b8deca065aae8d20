#include "plan/tuning.hpp"

#include <algorithm>
#include <array>

namespace glsort::detail {
namespace {

constexpr std::uint32_t min_segment_tile = 4096;
/// Two rows share 1 KiB of counters, so this many fill half of the least shared memory that GL guarantees.
constexpr std::uint32_t max_rows = 32;

struct Row {
    Vendor vendor;
    /// `automatic` matches any.
    Path path;
    /// No key words matches any.
    ElementFormat format;
    Tuning tuning;
};

// The first row that matches and fits the device's limits applies. Without one, Tuning's defaults do.
// `glsort-test bench --tune` prints a row. Each has three lines:
//     ranking, single, merge_limit, small_tile, small_limit, tile, segment_tile
//     histogram, its groups, lookback_batch, patience, tickets, resident scatters and finishes, finish
//     merge, wide_merge, resident_merges
// NVIDIA gives GL 48 KiB of shared memory a core, not a group, so its tiles fill either all of that or half.
// clang-format off
constexpr std::array table{
    Row{Vendor::nvidia, Path::onesweep, {1, false}, {
        Ranking::atomics, {512, 8}, 1 << 18, {1024, 8}, 1 << 20, {1024, 11}, {256, 16},
        {512, 16}, 264, 6, 4096, false, 1, 1, {1024, 6},
        {256, 11}, {256, 5}, 2}},
    Row{Vendor::nvidia, Path::onesweep, {1, true}, {
        Ranking::atomics, {512, 8}, 1 << 18, {512, 8}, 1 << 20, {1024, 11}, {256, 16},
        {1024, 8}, 264, 6, 4096, false, 1, 1, {1024, 6},
        {256, 11}, {256, 5}, 2}},
    Row{Vendor::nvidia, Path::onesweep, {2, false}, {
        Ranking::atomics, {512, 8}, 1 << 18, {512, 8}, 1 << 20, {1024, 8}, {256, 16},
        {1024, 8}, 264, 6, 4096, false, 1, 1, {1024, 6},
        {256, 11}, {256, 5}, 2}},
    Row{Vendor::nvidia, Path::onesweep, {2, true}, {
        Ranking::atomics, {512, 8}, 1 << 18, {512, 8}, 1 << 20, {512, 14}, {256, 16},
        {1024, 8}, 264, 6, 4096, false, 1, 1, {512, 12},
        {256, 11}, {256, 5}, 2}},
    Row{Vendor::nvidia, Path::subgroup, {0, false}, {
        Ranking::atomics, {512, 8}, 1 << 18, {256, 16}, 0, {256, 22}, {256, 16},
        {256, 8}, 256, 4, 4096, false, 0, 0, {256, 8},
        {256, 11}, {256, 5}, 2}},
    Row{Vendor::nvidia, Path::portable, {0, false}, {
        Ranking::barriers, {256, 16}, 1 << 18, {256, 16}, 0, {256, 16}, {256, 16},
        {256, 8}, 256, 4, 4096, false, 0, 0, {256, 8},
        {256, 11}, {256, 5}, 2}},
    // llvmpipe ends an invocation's loops after 65,535 iterations in all, so it must not spin for long.
    Row{Vendor::software, Path::automatic, {0, false}, {
        Ranking::ballots, {256, 8}, 1 << 14, {256, 8}, 1 << 24, {256, 16}, {256, 16},
        {256, 4}, 64, 2, 16, true, 0, 0, {256, 8},
        {256, 3}, {256, 3}, 0}},
};
// clang-format on

/// A driver may compile each shader at another width than the probe's.
std::uint32_t narrowest_width(const Device& device) {
    switch (device.vendor) {
    case Vendor::amd: return std::min(device.subgroup_width, 32U);
    case Vendor::intel: return std::min(device.subgroup_width, 8U);
    default: return device.subgroup_width;
    }
}

void shrink_for_narrow_subgroups(Tuning& tuning) {
    const std::uint32_t max_group_size = max_rows * tuning.min_width;
    for (Shape* shape : {&tuning.single, &tuning.small_tile, &tuning.tile, &tuning.segment_tile}) {
        if (shape->group_size > max_group_size) {
            *shape = {max_group_size, std::min(shape->tile(), min_segment_tile) / max_group_size};
        }
    }
}

Tuning adapt(Tuning tuning, const Device& device, Path path) {
    if (device.cores == 0) tuning.resident_scatters = tuning.resident_merges = 0;
    if (device.cores == 0 || !device.subgroup_arithmetic || path != Path::onesweep)
        tuning.resident_finishes = 0;
    if (path == Path::portable) {
        tuning.ranking = Ranking::barriers;
    } else {
        tuning.min_width = narrowest_width(device);
        tuning.fixed_width = device.vendor == Vendor::nvidia;
        shrink_for_narrow_subgroups(tuning);
        // Intel's compiler spills when the unrolled ballots stand in a loop over the passes.
        tuning.tile_sort_by_barriers = device.vendor == Vendor::intel;
    }
    return tuning;
}

bool matches(const Row& row, const Device& device, Path path, ElementFormat format) {
    const bool same_format =
        row.format.key_words == format.key_words && row.format.has_values == format.has_values;
    return row.vendor == device.vendor && (row.path == path || row.path == Path::automatic) &&
           (same_format || row.format.key_words == 0);
}

} // namespace

Tuning tuning_for(const Device& device, Path path, ElementFormat format) {
    for (const Row& row : table) {
        if (!matches(row, device, path, format)) continue;
        if (const Tuning tuning = adapt(row.tuning, device, path); fits(tuning, device)) return tuning;
    }
    return adapt({}, device, path);
}

bool fits(const Tuning& tuning, const Device& device) {
    const auto has_room = [&device](Shape shape, std::uint32_t shared_bytes) {
        return shape.group_size <= device.max_group_size && shared_bytes <= device.max_shared_bytes;
    };
    const auto tile_fits = [&](Shape shape) {
        const bool has_few_rows = tuning.min_width == 0 || shape.group_size <= max_rows * tuning.min_width;
        return has_few_rows && has_room(shape, tile_shared_bytes(tuning, shape));
    };
    // Items, a split for each invocation, and a flag.
    const auto merge_fits = [&](Shape shape, std::uint32_t item_bytes) {
        return has_room(shape, shape.tile() * item_bytes + 4 * shape.group_size + 16);
    };
    // Tags, bins, and a sum for each row.
    const Shape finish = tuning.finish;
    const std::uint32_t finish_bytes = 4 * finish.group_size * (finish.items + ((finish.items - 1) | 1U) + 1);
    return tile_fits(tuning.single) && tile_fits(tuning.small_tile) && tile_fits(tuning.tile) &&
           tile_fits(tuning.segment_tile) && has_room(tuning.histogram, 0) && merge_fits(tuning.merge, 8) &&
           merge_fits(tuning.wide_merge, 16) &&
           (tuning.resident_finishes == 0 || has_room(finish, finish_bytes));
}

std::uint32_t tile_shared_bytes(const Tuning& tuning, Shape shape) {
    const std::uint32_t counter_rows =
        shape.group_size / (tuning.ranking == Ranking::barriers ? 16 : 2 * tuning.min_width);
    constexpr std::uint32_t scan_and_placement_words = 2 * radix + 32;
    return 4 * (std::max(shape.tile(), counter_rows * radix) + scan_and_placement_words);
}

} // namespace glsort::detail
