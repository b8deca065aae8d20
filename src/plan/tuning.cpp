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
    Path path;
    /// Key words plus value words. 0 matches any.
    std::uint32_t words;
    Tuning tuning;
};

// The first row that matches and fits the device's limits applies. Without one, Tuning's defaults do.
// clang-format off
constexpr std::array table{
    //                                     ranking           single     merged   small tile up to   tile       segments   histogram  groups batch patience tickets merge   wide merge
    Row{Vendor::nvidia, Path::onesweep, 1, {Ranking::atomics, {512, 8}, 1 << 16, {512, 8}, 1 << 20, {1024, 11}, {256, 16}, {512, 8}, 512, 4, 4096, false, {256, 11}, {256, 5}, 1, 2, 1, {1024, 8}}},
    Row{Vendor::nvidia, Path::onesweep, 0, {Ranking::atomics, {512, 8}, 1 << 16, {512, 8}, 1 << 20, {512, 20}, {256, 16}, {512, 8}, 512, 4, 4096, false, {256, 11}, {256, 5}, 1, 2, 1, {1024, 8}}},
    Row{Vendor::nvidia, Path::subgroup, 0, {Ranking::atomics, {512, 8}, 1 << 16, {256, 8}, 0, {256, 16}, {256, 16}, {512, 8}, 512, 4, 4096, false, {256, 11}, {256, 5}, 1, 2, 1, {1024, 8}}},
    // llvmpipe ends an invocation's loops after 65,535 iterations in all, so it must not spin for long.
    Row{Vendor::software, Path::automatic, 0, {Ranking::ballots, {256, 8}, 1 << 14, {256, 8}, 1 << 24, {256, 16}, {256, 16}, {256, 4}, 64, 2, 16, true, {256, 3}, {256, 3}}},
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
    if (device.cores == 0 || !device.subgroup_arithmetic || path != Path::onesweep) tuning.resident_finishes = 0;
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

bool fits(const Tuning& tuning, const Device& device) {
    const std::array shapes{tuning.single, tuning.small_tile, tuning.tile, tuning.segment_tile,
                            tuning.histogram};
    return std::all_of(shapes.begin(), shapes.end(), [&](Shape shape) {
        return shape.group_size <= device.max_group_size &&
               tile_shared_bytes(tuning, shape) <= device.max_shared_bytes;
    });
}

} // namespace

Tuning tuning_for(const Device& device, Path path, ElementFormat format) {
    const std::uint32_t words = format.key_words + (format.has_values ? 1 : 0);
    for (const Row& row : table) {
        const bool matches = row.vendor == device.vendor &&
                             (row.path == path || row.path == Path::automatic) &&
                             (row.words == words || row.words == 0);
        if (!matches) continue;
        if (const Tuning tuning = adapt(row.tuning, device, path); fits(tuning, device)) return tuning;
    }
    return adapt({}, device, path);
}

std::uint32_t tile_shared_bytes(const Tuning& tuning, Shape shape) {
    const std::uint32_t counter_rows =
        shape.group_size / (tuning.ranking == Ranking::barriers ? 16 : 2 * tuning.min_width);
    constexpr std::uint32_t scan_and_placement_words = 2 * radix + 32;
    return 4 * (std::max(shape.tile(), counter_rows * radix) + scan_and_placement_words);
}

} // namespace glsort::detail
