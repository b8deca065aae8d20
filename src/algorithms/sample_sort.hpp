// A sample sort, for medium and large counts.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

/// See shaders/sample_sort/grouped.glsl.
enum class PositionsKept : std::uint32_t { nowhere, beside_keys, packed };

/// The sample sort's shapes for one range of counts.
struct SampleSortTier {
    /// The most elements, up to 2^24. 0 leaves the tier out.
    std::uint32_t limit = 0;
    /// The mean size of a bucket, and the fewest buckets that keep the GPU busy.
    std::uint32_t bucket_size = 1024;
    std::uint32_t least_buckets = 32;
    /// Samples for each bucket, a multiple of 4. The fewer they are, the further a bucket may exceed the
    /// mean: `sort` should hold about 4.5 times the mean with 4, 3 times with 8, and 2.25 times with 16.
    std::uint32_t oversampling = 8;
    /// Its tile is a power of two. Its shared memory has a word for each leaf and for each word of a leaf's
    /// key, and one more for each leaf or invocation. With more, fewer turns take the tile through it.
    Shape group{256, 16};
    std::uint32_t group_words = 4096;
    /// Its shared memory has a word for each element that it holds, and half a word for each bin.
    Shape sort{256, 12};
    std::uint32_t sort_words = 4096;
    std::uint32_t bins = 1024;

    /// The leaves of the tree of splitters, of which there is one more than the most buckets.
    [[nodiscard]] std::uint32_t leaves() const;
    [[nodiscard]] std::uint32_t most_tiles() const;
};
inline constexpr std::size_t sample_sort_tiers = 4;

struct SampleSortPolicy {
    explicit SampleSortPolicy(const PolicyTarget& target);
    [[nodiscard]] bool fits(const Device& device, const BlockPolicy& block) const;

    /// Up to so many stored keys, the multiway merge is faster.
    std::uint32_t above = 1 << 14;
    std::array<SampleSortTier, sample_sort_tiers> tiers{{{1 << 18}, {1 << 20}}};
    /// Its tile is the most samples that it ranks. Of more, it ranks a coarse choice, which gives each
    /// group of `split` an interval.
    Shape sample{256, 8};
    std::uint32_t group_samples = 16;
    std::uint32_t coarse_samples = 1024;
    Shape split{256, 4};
    std::uint32_t split_intervals = 128;
    /// These are lower limits for keys alone, for values that must be copied, and for depths of two digits.
    std::uint32_t keys_alone_limit = 1 << 22;
    std::uint32_t copied_limit = 1 << 19;
    std::uint32_t short_key_limit = 1 << 22;
};

/// Each tier of the policy is an algorithm, with a self-check of its own.
const Algorithm& sample_sort_algorithm(std::size_t tier);

} // namespace glsort::detail
