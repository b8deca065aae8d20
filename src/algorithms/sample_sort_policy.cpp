#include "algorithms/sample_sort.hpp"

namespace glsort::detail {
namespace {

// Tiers share the kernel that sorts, which takes long to compile.
void tune_nvidia(SampleSortPolicy& policy, ElementFormat format) {
    const bool is_wide = format.key_words == 2;
    SampleSortTier small{1 << 18, 2048, 128, 8};
    small.group = {512, 2};
    small.group_words = 3072;
    small.sort = {1024, is_wide ? 6U : 9U};
    small.sort_words = 11900;
    small.bins = is_wide ? 6144 : 4096;
    SampleSortTier medium = small;
    medium.limit = is_wide ? 1 << 19 : 1 << 20;
    medium.oversampling = is_wide ? 8 : 4;
    medium.group = {1024, 8};
    medium.group_words = 12160;
    SampleSortTier large = medium;
    large.limit = 1 << 22;
    large.bucket_size = is_wide ? 3200 : 4096;
    large.oversampling = is_wide ? 28 : 16;
    SampleSortTier largest = large;
    largest.limit = is_wide ? 0 : 1 << 24;
    largest.group = {1024, 16};
    policy.tiers = {small, medium, large, largest};
    policy.sample = {1024, 2};
    policy.split = {1024, 3};
    policy.copied_limit = is_wide ? 1 << 22 : 1 << 20;
}

// Within the 32 KiB that GL guarantees, and so within 24.
void tune_nvidia_portable(SampleSortPolicy& policy, ElementFormat format) {
    SampleSortTier small{1 << 18, 1024, 128, 8};
    small.group = {512, 2};
    small.group_words = 3072;
    small.sort = {512, 8};
    small.sort_words = 5400;
    small.bins = 2048;
    SampleSortTier large = small;
    large.limit = format.key_words == 1 ? 1 << 22 : 1 << 21;
    large.bucket_size = 2048;
    large.oversampling = 16;
    large.group = {512, 16};
    large.group_words = 5440;
    policy.tiers = {small, large};
    policy.sample = {1024, 2};
    policy.split = {512, 4};
}

} // namespace

SampleSortPolicy::SampleSortPolicy(const PolicyTarget& target) {
    if (target.is(Vendor::nvidia, Path::portable)) {
        tune_nvidia_portable(*this, target.format);
    } else if (target.is(Vendor::nvidia)) {
        tune_nvidia(*this, target.format);
    }
    if (target.is(Vendor::amd)) sample = {512, 4};
    if (target.is(Vendor::amd) || target.is(Vendor::intel)) {
        // With 12 items, the kernel that sorts a bucket spills on iris, and leaves GCN one wave a SIMD.
        for (SampleSortTier& tier : tiers)
            tier.sort = {512, 6};
    }
    // Fewer items compile faster.
    if (target.is(Vendor::software)) tiers[0] = {1 << 17, 512, 8, 8, {256, 8}, 4096, {256, 6}};
}

bool SampleSortPolicy::fits(const Device& device, const BlockPolicy& block) const {
    const auto has_room = [&](Shape shape, std::uint32_t words) {
        return group_fits_with_scan(device, block.min_width, shape, words);
    };
    const auto tier_fits = [&](const SampleSortTier& tier) {
        return tier.limit == 0 || (has_room(tier.group, tier.group_words) &&
                                   has_room(tier.sort, tier.sort_words + tier.sort.tile() / 32));
    };
    return std::all_of(tiers.begin(), tiers.end(), tier_fits) && has_room(sample, 2 * sample.tile()) &&
           has_room(split, 3 * split.tile() + 24);
}

std::uint32_t SampleSortTier::leaves() const {
    return power_of_two_from(std::max(narrow(divide_up(limit, bucket_size)), least_buckets + 1));
}

std::uint32_t SampleSortTier::most_tiles() const {
    return power_of_two_from(narrow(divide_up(limit, group.tile())));
}

} // namespace glsort::detail
