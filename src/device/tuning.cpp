// Fits a vendor's tuning to one device.
#include "device/tuning_table.hpp"

#include "base/arithmetic.hpp"

#include <algorithm>

namespace glsort::detail {
namespace {

constexpr std::uint32_t min_segment_tile = 4096;
/// Two rows share 1 KiB of counters, so this many fill half of the least shared memory that GL guarantees.
constexpr std::uint32_t most_rows = 32;

void shrink_for_narrow_subgroups(Tuning& tuning) {
    const std::uint32_t max_group_size = most_rows * tuning.min_width;
    for (Shape* shape :
         {&tuning.tile.shape, &tuning.passes.small_tile, &tuning.passes.tile, &tuning.segments.tile}) {
        if (shape->group_size > max_group_size) {
            *shape = {max_group_size, std::min(shape->tile(), min_segment_tile) / max_group_size};
        }
    }
}

/// Whether so many words of shared memory leave room for a scan over the whole group.
bool fits_with_scan(const Device& device, std::uint32_t min_width, Shape shape, std::uint32_t words) {
    const bool scans_by_subgroups = min_width != 0 && device.subgroup_arithmetic;
    const std::uint32_t scan_words =
        scans_by_subgroups ? shape.group_size / min_width : shape.group_size / 16 * 18;
    constexpr std::uint32_t single_words = 16;
    return shape.group_size <= device.max_group_size &&
           4 * (words + scan_words + single_words) <= device.max_shared_bytes;
}

/// Of `tile_memory` in shaders/block/exchange.glsl.
std::uint32_t tile_words(const Tuning& tuning, Shape shape) {
    const std::uint32_t counter_rows =
        shape.group_size / (tuning.ranking == Ranking::barriers ? 16 : 2 * tuning.min_width);
    return std::max(shape.tile(), counter_rows * radix);
}

bool finish_fits(const Tuning& tuning, const Device& device) {
    const Shape shape = tuning.onesweep.finish;
    const std::uint32_t bin_words = shape.group_size * ((shape.items - 1) | 1U);
    const std::uint32_t min_width = tuning.ranking == Ranking::barriers ? 0 : tuning.min_width;
    return fits_with_scan(device, min_width, shape, tile_words(tuning, shape) + bin_words);
}

/// See the shared memory of shaders/sample_sort/.
bool buckets_fit(const Tuning& tuning, const Device& device) {
    const auto has_room = [&](Shape shape, std::uint32_t words) {
        return fits_with_scan(device, tuning.min_width, shape, words);
    };
    const auto& buckets = tuning.buckets;
    const auto tier_fits = [&](const BucketTier& tier) {
        return tier.limit == 0 || (has_room(tier.group, tier.group_words) &&
                                   has_room(tier.sort, tier.sort_words + tier.sort.tile() / 32));
    };
    return std::all_of(buckets.tiers.begin(), buckets.tiers.end(), tier_fits) &&
           has_room(buckets.sample, 2 * buckets.sample.tile()) &&
           has_room(buckets.split, 3 * buckets.split.tile() + 24);
}

Tuning adapt(Tuning tuning, const Device& device, Path path) {
    if (device.cores == 0) tuning.onesweep.persistent_scatters = tuning.merge.persistent_merges = 0;
    if (device.cores == 0 || !device.subgroup_arithmetic) tuning.onesweep.persistent_finishes = 0;
    if (path != Path::onesweep || !device.subgroup_arithmetic) tuning.scan.is_chained = false;
    if (path == Path::portable) {
        tuning.ranking = Ranking::barriers;
    } else {
        tuning.min_width = std::min(device.subgroup_width, quirks_of(device).narrowest_width);
        shrink_for_narrow_subgroups(tuning);
    }
    return tuning;
}

} // namespace

std::uint32_t BucketTier::leaves() const {
    return power_of_two_from(std::max(narrow(divide_up(limit, bucket_size)), least_buckets + 1));
}

std::uint32_t BucketTier::most_tiles() const {
    return power_of_two_from(narrow(divide_up(limit, group.tile())));
}

Tuning tuning_for(const Device& device, Path path, ElementFormat format) {
    const Tuning tuning = adapt(vendor_tuning(device.vendor, path, format), device, path);
    return fits(tuning, device) ? tuning : adapt({}, device, path);
}

bool fits(const Tuning& tuning, const Device& device) {
    const auto has_room = [&device](Shape shape, std::uint32_t shared_bytes) {
        return shape.group_size <= device.max_group_size && shared_bytes <= device.max_shared_bytes;
    };
    const auto tile_fits = [&](Shape shape) {
        const bool has_few_rows = tuning.min_width == 0 || shape.group_size <= most_rows * tuning.min_width;
        // Only onesweep's scatters of wide keys pad their rows, but a tuning does not know its format.
        const bool may_pad = tuning.min_width != 0 && quirks_of(device).has_fixed_width;
        const std::uint32_t padding = may_pad ? 4 * shape.tile() / tuning.min_width : 0;
        return has_few_rows && has_room(shape, tile_shared_bytes(tuning, shape) + padding);
    };
    // Items, a split for each invocation, and a flag.
    const auto merge_fits = [&](Shape shape, std::uint32_t item_bytes) {
        return has_room(shape, shape.tile() * item_bytes + 4 * shape.group_size + 16);
    };
    return buckets_fit(tuning, device) && tile_fits(tuning.tile.shape) &&
           tile_fits(tuning.passes.small_tile) && tile_fits(tuning.passes.tile) &&
           tile_fits(tuning.segments.tile) && has_room(tuning.onesweep.histogram, 0) &&
           has_room(tuning.counting.count, 4 * tuning.counting.slice + 4) &&
           has_room(tuning.scan.chained_tile, 0) && has_room(tuning.selection.tile, 0) &&
           merge_fits(tuning.merge.tile, 8) && merge_fits(tuning.merge.wide_tile, 16) &&
           (tuning.onesweep.persistent_finishes == 0 || finish_fits(tuning, device));
}

std::uint32_t tile_shared_bytes(const Tuning& tuning, Shape shape) {
    constexpr std::uint32_t scan_and_placement_words = 2 * radix + 32;
    return 4 * (tile_words(tuning, shape) + scan_and_placement_words);
}

} // namespace glsort::detail
