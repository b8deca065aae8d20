// Tile shapes and the limits of each algorithm, by device. No tuning changes a result.
#pragma once

#include "device/device.hpp"

#include <glsort/glsort.hpp>

namespace glsort::detail {

inline constexpr std::uint32_t radix = 256;
inline constexpr std::uint32_t digit_bits = 8;

struct Shape {
    std::uint32_t group_size = 256;
    /// Elements that each invocation holds at once.
    std::uint32_t items = 1;

    [[nodiscard]] constexpr std::uint32_t tile() const { return group_size * items; }
};

/// How a tile finds each key's place among the keys of the same digit.
enum class Ranking {
    barriers, ///< No subgroup operation.
    ballots,
    atomics, ///< Checked, and redone by ballots on a miss.
};

/// The bucket algorithm's shapes for one range of counts.
struct BucketTier {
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

    /// Of the tree of splitters. There is one more than the most buckets.
    [[nodiscard]] std::uint32_t leaves() const;
    [[nodiscard]] std::uint32_t most_tiles() const;
};
inline constexpr std::size_t bucket_tiers = 4;

/// "Resident" counts are groups for each core. Such groups take tile after tile, and load the next while they
/// work on one. 0 gives each tile a group of its own.
struct Tuning {
    Ranking ranking = Ranking::ballots;
    /// The narrowest subgroup that shared memory has room for. It follows from the device.
    std::uint32_t min_width = 0;

    struct {
        /// A power of two.
        Shape shape{256, 16};
    } tile;

    struct {
        std::uint32_t limit = 1 << 14;
        /// In its place for sorts that buckets can take.
        std::uint32_t limit_before_buckets = 1 << 14;
    } multiway_merge;

    struct {
        std::array<BucketTier, bucket_tiers> tiers{{{1 << 18}, {1 << 20}}};
        /// Its tile is the most samples that it ranks. Of more, it ranks a coarse choice, which gives each
        /// group of `split` an interval.
        Shape sample{256, 8};
        std::uint32_t group_samples = 16;
        std::uint32_t coarse_samples = 1024;
        Shape split{256, 4};
        std::uint32_t split_intervals = 128;
        /// Lower limits: for keys alone, for values that must be copied, and for depths of two digits.
        std::uint32_t keys_alone_limit = 1 << 22;
        std::uint32_t copied_limit = 1 << 19;
        std::uint32_t short_key_limit = 1 << 22;
    } buckets;

    struct {
        /// Up to so many elements, a limit takes the start of a whole sort.
        std::uint32_t above = 1 << 17;
        /// An invocation's items are a block, of which later passes see only the least key.
        Shape tile{256, 8};
        /// The most groups of a pass. Each has counts of its own to add up.
        std::uint32_t groups = 256;
    } selection;

    /// Of whole 8- and 16-bit keys.
    struct {
        /// Up to so many, they are widened for another algorithm.
        std::uint32_t above = 1 << 15;
        /// Its items are words of keys.
        Shape count{256, 8};
        /// The values that one group has counters for, and the number of groups to aim for.
        std::uint32_t slice = 7424;
        std::uint32_t groups = 256;
    } counting;

    struct {
        /// On path onesweep, one dispatch in which each tile adds up the sums of those before it.
        bool is_chained = false;
        Shape chained_tile{256, 16};
    } scan;

    /// Of table passes and onesweep.
    struct {
        /// Up to `small_limit` elements, smaller tiles keep more of the GPU busy.
        Shape small_tile{256, 16};
        std::uint32_t small_limit = 0;
        /// At least 4096 elements, or the table of tiles for 2^28 keys outgrows the least binding.
        Shape tile{256, 16};
    } passes;

    struct {
        /// The histogram's shape, and the number of groups that it aims for.
        Shape histogram{256, 8};
        std::uint32_t histogram_groups = 256;
        std::uint32_t lookback_batch = 4;
        /// Fruitless looks at an earlier tile before a group counts that tile itself.
        std::uint32_t spin_limit = 256;
        /// Draw tile numbers from a counter, on devices that may not start groups in order.
        bool tickets = true;
        std::uint32_t persistent_scatters = 0;
        /// 0 turns the finish off.
        std::uint32_t persistent_finishes = 0;
        Shape finish{256, 8};
    } onesweep;

    struct {
        /// At least 4096 elements, because each long segment may end in a tile that is almost empty.
        Shape tile{256, 16};
        /// For the lists of longer segments, where most are short. They cost less than indirect dispatches.
        std::uint32_t persistent_groups = 0;
    } segments;

    struct {
        /// For items of up to 8 and up to 16 bytes.
        Shape tile{256, 7};
        Shape wide_tile{256, 7};
        std::uint32_t persistent_merges = 0;
    } merge;
};

/// What a sort moves for each element.
struct ElementFormat {
    std::uint32_t key_words = 1;
    bool has_values = false;
};

/// The format whose tuning the merge sort takes.
inline constexpr ElementFormat merge_format{2, false};

Tuning tuning_for(const Device& device, Path path, ElementFormat format);

/// Whether every shape is within the device's limits.
bool fits(const Tuning& tuning, const Device& device);

/// Shared memory that a radix tile of this shape needs, at most.
std::uint32_t tile_shared_bytes(const Tuning& tuning, Shape shape);

} // namespace glsort::detail
