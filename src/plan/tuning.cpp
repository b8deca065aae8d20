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
    //                                     ranking           single     small tile up to   tile       segments   histogram  groups batch patience tickets
    Row{Vendor::nvidia, Path::onesweep, 1, {Ranking::atomics, {512, 16}, {256, 8}, 1 << 19, {512, 20}, {256, 16}, {512, 8}, 512, 4, 4096, false}},
    Row{Vendor::nvidia, Path::onesweep, 0, {Ranking::atomics, {512, 16}, {256, 8}, 1 << 19, {512, 12}, {256, 16}, {512, 8}, 512, 4, 4096, false}},
    Row{Vendor::nvidia, Path::subgroup, 0, {Ranking::atomics, {512, 16}, {256, 8}, 0, {256, 16}}},
    // llvmpipe ends an invocation's loops after 65,535 iterations in all, so it must not spin for long.
    Row{Vendor::software, Path::automatic, 0, {Ranking::ballots, {256, 8}, {256, 8}, 0, {256, 8}, {256, 16}, {256, 4}, 64, 2, 16}},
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
    if (path == Path::portable) {
        tuning.ranking = Ranking::barriers;
    } else {
        tuning.min_width = narrowest_width(device);
        shrink_for_narrow_subgroups(tuning);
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

Shape merge_shape(const Device& device, std::uint32_t item_words, bool by_index) {
    // Each item more inlines the caller's comparator several times more.
    if (by_index || device.vendor == Vendor::software) return {256, 3};
    if (device.vendor == Vendor::nvidia && item_words <= 2) return {256, 15};
    return {256, 7};
}

std::uint32_t tile_shared_bytes(const Tuning& tuning, Shape shape) {
    const std::uint32_t counter_rows =
        shape.group_size / (tuning.ranking == Ranking::barriers ? 16 : 2 * tuning.min_width);
    constexpr std::uint32_t scan_and_placement_words = 2 * radix + 32;
    return 4 * (std::max(shape.tile(), counter_rows * radix) + scan_and_placement_words);
}

} // namespace glsort::detail
