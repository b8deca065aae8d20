// A sample sort, for medium and large counts.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

/// See shaders/sample_sort/tiles.glsl.
enum class PositionsKept : std::uint32_t { nowhere, as_values, packed };

/// The sample sort's shapes for one range of counts.
struct SampleSortTier {
    /// The most elements, up to 2^25. 0 leaves the tier out.
    std::uint32_t limit = 0;
    /// The greatest mean size of a bucket, and the fewest buckets that keep the GPU busy. Their number is a
    /// multiple of that where the tree has room, so that the last wave of groups is full.
    std::uint32_t bucket_size = 1024;
    std::uint32_t least_buckets = 32;
    /// Samples for each bucket, a multiple of 4. The fewer they are, the further a bucket may exceed the
    /// mean: `local_sort` should hold about 4.5 times the mean with 4, 3 times with 8, and 2.25 times
    /// with 16.
    std::uint32_t oversampling = 8;
    /// partition.comp's tile is a power of two. Its shared memory needs a word for each thread, and a key for
    /// each leaf. With more memory, the tile passes through it in fewer parts.
    Shape partition{256, 16};
    std::uint32_t partition_words = 4096;
    /// local_sort.comp's shared memory needs a word for each item, and room for the bins' 16-bit counters.
    Shape local_sort{256, 12};
    std::uint32_t local_sort_words = 4096;
    std::uint32_t bins = 1024;
    /// split.comp's tile should hold over four times the mean number of samples in an interval.
    Shape split{256, 4};

    /// The tree of splitters has so many leaves: a power of two, with at least one for each bucket.
    [[nodiscard]] std::uint32_t leaves() const;
    [[nodiscard]] std::uint32_t most_tiles() const;
    [[nodiscard]] std::uint32_t split_words(std::uint32_t key_words) const {
        return (split.tile() + 16) * (key_words + 1);
    }
    [[nodiscard]] bool fits(const Device& device, const BlockPolicy& block, std::uint32_t key_words) const;
};
inline constexpr std::size_t sample_sort_tiers = 4;

/// Above these counts, radix passes are faster.
struct SampleSortLimits {
    std::uint32_t keys_alone = 1 << 22;
    /// This limit holds for stored values and for a bit range of keys alone, whose positions are packed.
    std::uint32_t packed = 1 << 19;
};

struct SampleSortPolicy {
    explicit SampleSortPolicy(const PolicyTarget& target);
    [[nodiscard]] bool fits(const Device& device, const BlockPolicy& block) const;
    [[nodiscard]] SampleSortLimits limits_for(const SortJob& job) const;

    ElementFormat format;

    /// Up to so many stored keys, the multiway merge is faster.
    std::uint32_t above = 1 << 14;
    std::array<SampleSortTier, sample_sort_tiers> tiers{{{1 << 18}, {1 << 20}}};
    /// sample.comp ranks up to `sample.tile()` samples, `group_samples` in each group. In a tier that can
    /// have more, it ranks at most `coarse_samples`. Those cut the samples into at most `split_intervals`
    /// intervals, and one group of split.comp sorts each.
    Shape sample{256, 8};
    std::uint32_t group_samples = 16;
    std::uint32_t coarse_samples = 1024;
    std::uint32_t split_intervals = 128;
    /// small_sort.comp sorts one tile of a key loader's elements. Its tile is `sample`'s, or twice that.
    Shape small_sort{256, 8};
    /// Radix passes are slower for floats, which the hybrid radix sort does not take.
    SampleSortLimits integer_limits;
    SampleSortLimits float_limits;
    /// These are the limits for a key loader's keys of two digits. The second holds where onesweep can run
    /// the loader.
    std::uint32_t short_key_limit = 1 << 22;
    std::uint32_t short_depth_limit = 1 << 22;
};

/// Each tier is an algorithm with its own self-check. The first two have a second one, for a bit range of
/// keys alone.
inline constexpr std::size_t sample_sort_instances = sample_sort_tiers + 2;
const Algorithm& sample_sort_algorithm(std::size_t instance);

} // namespace glsort::detail
