#include "algorithms/policy.hpp"

#include <algorithm>

namespace glsort::detail {
namespace {

/// Two subgroups share 1 KiB of counters, so this many fill half of the shared memory that GL guarantees.
constexpr std::uint32_t most_subgroups = 32;

} // namespace

BlockPolicy::BlockPolicy(const PolicyTarget& target) {
    if (target.is(Vendor::nvidia)) ranking = Ranking::atomics;
    // On simulated AMD GPUs, ballots cost three times the vector instructions of barriers.
    if (target.path == Path::portable || target.is(Vendor::amd, Path::onesweep)) ranking = Ranking::barriers;
    if (target.path != Path::portable)
        min_width = std::min(target.device.subgroup_width, quirks_of(target.device).narrowest_width);
}

Shape BlockPolicy::fitted(const Device& device, Shape shape) const {
    if (device.is_small()) return {device.usual_group_size(), shape.items};
    const std::uint32_t largest_group = most_subgroups * min_width;
    if (min_width == 0 || shape.group_size <= largest_group) return shape;
    // Neither segments nor passes may have smaller tiles.
    constexpr std::uint32_t least_tile = 4096;
    return {largest_group, std::min(shape.tile(), least_tile) / largest_group};
}

std::uint32_t BlockPolicy::tile_words(Shape shape) const {
    const std::uint32_t threads_per_histogram = ranking == Ranking::barriers ? 16 : 2 * min_width;
    return std::max(shape.tile(), shape.group_size / threads_per_histogram * radix);
}

std::uint32_t BlockPolicy::tile_shared_bytes(Shape shape) const {
    constexpr std::uint32_t scan_and_offset_words = 2 * radix + 32;
    return 4 * (tile_words(shape) + scan_and_offset_words);
}

bool BlockPolicy::tile_fits(const Device& device, Shape shape) const {
    if (min_width != 0 && shape.group_size > most_subgroups * min_width) return false;
    // Only onesweep pads the exchange buffer, and only for wide keys. Every tile leaves room for that.
    const bool may_pad = min_width != 0 && quirks_of(device).has_fixed_width;
    return group_fits(device, shape, tile_shared_bytes(shape) + (may_pad ? 4 * shape.tile() / min_width : 0));
}

bool group_fits(const Device& device, Shape shape, std::uint32_t shared_bytes) {
    return shape.group_size <= device.max_group_size && shared_bytes <= device.max_shared_bytes;
}

std::uint32_t scan_words(const Device& device, std::uint32_t min_width, std::uint32_t group_size) {
    const bool scans_by_subgroups = min_width != 0 && device.subgroup_arithmetic;
    constexpr std::uint32_t single_words = 16;
    return (scans_by_subgroups ? group_size / min_width : group_size / 16 * 18) + single_words;
}

bool group_fits_with_scan(const Device& device, std::uint32_t min_width, Shape shape, std::uint32_t words) {
    return group_fits(device, shape, 4 * (words + scan_words(device, min_width, shape.group_size)));
}

} // namespace glsort::detail
