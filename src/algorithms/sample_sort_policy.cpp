#include "algorithms/sample_sort.hpp"

namespace glsort::detail {
namespace {

// NVIDIA gives GL 48 KiB of shared memory a core, which these groups fill. Tiers share a local sort where
// they can, since that kernel takes long to compile.
void tune_nvidia(SampleSortPolicy& policy, const PolicyTarget& target) {
    const bool is_wide = target.format.key_words == 2;
    // Each core gets a bucket, as far as their samples can still be ranked at once.
    const std::uint32_t busy_buckets = std::clamp(target.device.cores, 32U, 255U);
    constexpr std::uint32_t shared_words = 48 * 1024 / 4;
    const std::uint32_t words = shared_words - scan_words(target.device, BlockPolicy(target).min_width, 1024);
    const auto set_local_sort = [words](SampleSortTier& tier, std::uint32_t items) {
        tier.local_sort = {1024, items};
        tier.local_sort_words = words - tier.local_sort.tile() / 32;
    };
    // The next tier takes one more dispatch, so wide keys stay in this one while 255 buckets hold them.
    SampleSortTier small{is_wide ? 255U * 2400 : 1U << 19, is_wide ? 2400U : 2600U, busy_buckets, 8};
    small.partition = {512, 2};
    small.partition_words = 3072;
    set_local_sort(small, is_wide ? 6 : 9);
    small.bins = 6144;
    small.split = {1024, 3};
    SampleSortTier large = small;
    large.limit = 1 << 22;
    large.bucket_size = is_wide ? 3200 : 4550;
    large.oversampling = is_wide ? 28 : 32;
    large.partition = {1024, 8};
    large.partition_words = words;
    policy.tiers = {small, large};
    policy.sample = {1024, 2};
    policy.small_sort = {1024, 4};
    policy.integer_limits = {1 << 23, is_wide ? 1U << 23 : 1U << 22};
    policy.float_limits = {1 << 25, 1 << 24};

    SampleSortTier larger = large;
    if (is_wide) {
        larger.limit = 1 << 23;
        policy.tiers = {small, large, larger};
        return;
    }
    policy.short_depth_limit = 1 << 19;
    larger.limit = 1 << 24;
    larger.bucket_size = 6400;
    larger.partition = {1024, 16};
    set_local_sort(larger, 11);
    // A scan without subgroups leaves no room for so many items.
    if (larger.local_sort_words < larger.local_sort.tile()) return;
    // Beyond this tier a bucket's pieces are so short and so far apart that radix passes are faster.
    SampleSortTier largest = larger;
    largest.limit = 1 << 25;
    largest.split = {1024, 5};
    policy.tiers = {small, large, larger, largest};
}

// These groups keep within 24 KiB of shared memory, so that two fit a core with 48 KiB.
SampleSortTier tier_of_512_threads() {
    SampleSortTier tier{1 << 22, 2048};
    tier.oversampling = 16;
    tier.partition = {512, 16};
    tier.partition_words = 5440;
    tier.local_sort = {512, 8};
    tier.local_sort_words = 5400;
    tier.bins = 2048;
    tier.split = {512, 4};
    return tier;
}

// Larger counts need larger groups, so a GPU gets those tiers that it has room for.
void add_large_tiers(SampleSortPolicy& policy, const PolicyTarget& target) {
    SampleSortTier largest{1 << 24, 4104};
    largest.oversampling = 24;
    largest.partition = {1024, 16};
    largest.local_sort = {1024, 7};
    largest.partition_words = largest.local_sort_words = 7400;
    largest.bins = 6144;
    largest.split = {1024, 3};
    // The largest tier spills registers on iris and on GCN. Of AMD's GPUs, only RDNA has waves of 32.
    const bool has_registers =
        target.is(Vendor::other) || (target.is(Vendor::amd) && target.device.subgroup_width == 32);
    const auto fits = [&](const SampleSortTier& tier) {
        return tier.fits(target.device, BlockPolicy(target), 1);
    };
    if (fits(tier_of_512_threads())) policy.tiers[2] = tier_of_512_threads();
    if (has_registers && fits(largest)) policy.tiers[3] = largest;
}

} // namespace

SampleSortPolicy::SampleSortPolicy(const PolicyTarget& target) : format(target.format) {
    if (target.is(Vendor::nvidia)) tune_nvidia(*this, target);
    if (target.is(Vendor::amd)) sample = small_sort = {512, 4};
    if (target.is(Vendor::amd) || target.is(Vendor::intel)) {
        // With 12 items, the local sort spills on iris, and leaves GCN one wave a SIMD.
        for (SampleSortTier& tier : tiers)
            tier.local_sort = {512, 6};
    }
    if (!target.is(Vendor::nvidia) && !target.is(Vendor::software) && format.key_words == 1)
        add_large_tiers(*this, target);
    if (target.is(Vendor::software)) {
        // Fewer items compile faster.
        tiers[0] = {1 << 17, 512, 8, 8, {256, 8}, 4096, {256, 6}};
        short_depth_limit = 1 << 15;
    }
}

bool SampleSortPolicy::fits(const Device& device, const BlockPolicy& block) const {
    const auto tier_fits = [&](const SampleSortTier& tier) {
        return tier.limit == 0 || tier.fits(device, block, format.key_words);
    };
    const auto keys_fit = [&](Shape shape) { return group_fits(device, shape, 9 * shape.tile()); };
    return std::all_of(tiers.begin(), tiers.end(), tier_fits) && keys_fit(sample) && keys_fit(small_sort);
}

// Depths and a key function's keys seldom have packed positions, so higher limits would only cost scratch.
SampleSortLimits SampleSortPolicy::limits_for(const SortJob& job) const {
    if (!job.has_callers_keys) return {};
    return job.key.traits().is_float ? float_limits : integer_limits;
}

bool SampleSortTier::fits(const Device& device, const BlockPolicy& block, std::uint32_t key_words) const {
    const auto has_room = [&](Shape shape, std::uint32_t words) {
        return group_fits_with_scan(device, block.min_width, shape, words);
    };
    return has_room(partition, partition_words) &&
           has_room(local_sort, local_sort_words + local_sort.tile() / 32) &&
           has_room(split, split_words(key_words));
}

std::uint32_t SampleSortTier::leaves() const {
    return power_of_two_from(std::max(narrow(divide_up(limit, bucket_size)), least_buckets + 1));
}

std::uint32_t SampleSortTier::most_tiles() const {
    return power_of_two_from(narrow(divide_up(limit, partition.tile())));
}

} // namespace glsort::detail
