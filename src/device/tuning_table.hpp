// Each vendor's changes to Tuning's defaults. `glsort-test bench --tune` prints such lines.
#pragma once

#include "device/tuning.hpp"

namespace glsort::detail {

// NVIDIA gives GL 48 KiB of shared memory a core, not a group, so its tiles fill either all of that or half.
inline void tune_nvidia_onesweep(Tuning& tuning, ElementFormat format) {
    tuning.passes.small_tile = {512, 8};
    tuning.passes.small_limit = 1 << 20;
    tuning.passes.tile = {1024, 11};
    tuning.onesweep.histogram = {1024, 8};
    tuning.onesweep.histogram_groups = 264;
    tuning.onesweep.lookback_batch = 6;
    tuning.onesweep.spin_limit = 4096;
    tuning.onesweep.tickets = false;
    tuning.onesweep.persistent_scatters = 1;
    tuning.onesweep.persistent_finishes = 1;
    tuning.onesweep.finish = {1024, 6};
    tuning.scan.is_chained = true;
    tuning.scan.chained_tile = {1024, 16};
    if (format.key_words == 1 && !format.has_values) {
        tuning.passes.small_tile = {1024, 8};
        tuning.onesweep.histogram = {512, 16};
    } else if (format.key_words == 2 && !format.has_values) {
        tuning.passes.tile = {1024, 8};
    } else if (format.key_words == 2) {
        tuning.passes.tile = {512, 14};
        tuning.onesweep.finish = {512, 12};
    }
}

// Tiers share the kernel that sorts, which takes long to compile.
inline void tune_nvidia_buckets(Tuning& tuning, ElementFormat format) {
    const bool is_wide = format.key_words == 2;
    BucketTier small{1 << 18, 2048, 128, 8};
    small.group = {512, 2};
    small.group_words = 3072;
    small.sort = {1024, is_wide ? 6U : 9U};
    small.sort_words = 11900;
    small.bins = is_wide ? 6144 : 4096;
    BucketTier medium = small;
    medium.limit = is_wide ? 1 << 19 : 1 << 20;
    medium.oversampling = is_wide ? 8 : 4;
    medium.group = {1024, 8};
    medium.group_words = 12160;
    BucketTier large = medium;
    large.limit = 1 << 22;
    large.bucket_size = is_wide ? 3200 : 4096;
    large.oversampling = is_wide ? 28 : 16;
    BucketTier largest = large;
    largest.limit = is_wide ? 0 : 1 << 24;
    largest.group = {1024, 16};
    tuning.buckets.tiers = {small, medium, large, largest};
    tuning.buckets.sample = {1024, 2};
    tuning.buckets.split = {1024, 3};
    tuning.buckets.copied_limit = is_wide ? 1 << 22 : 1 << 20;
}

// Within the 32 KiB that GL guarantees, and so within 24.
inline void tune_nvidia_portable_buckets(Tuning& tuning, ElementFormat format) {
    BucketTier small{1 << 18, 1024, 128, 8};
    small.group = {512, 2};
    small.group_words = 3072;
    small.sort = {512, 8};
    small.sort_words = 5400;
    small.bins = 2048;
    BucketTier large = small;
    large.limit = format.key_words == 1 ? 1 << 22 : 1 << 21;
    large.bucket_size = 2048;
    large.oversampling = 16;
    large.group = {512, 16};
    large.group_words = 5440;
    tuning.buckets.tiers = {small, large};
    tuning.buckets.sample = {1024, 2};
    tuning.buckets.split = {512, 4};
}

inline void tune_nvidia(Tuning& tuning, Path path, ElementFormat format) {
    tuning.multiway_merge.limit = 1 << 18;
    tuning.selection.tile = {1024, 16};
    tuning.selection.groups = 264;
    tuning.counting.count = {1024, 16};
    tuning.counting.groups = 132;
    tuning.counting.above = format.has_values ? 1 << 17 : 1 << 15;
    tuning.merge.tile = {256, 11};
    tuning.merge.wide_tile = {256, 5};
    tuning.merge.persistent_merges = 2;
    if (path == Path::portable) return tune_nvidia_portable_buckets(tuning, format);
    tune_nvidia_buckets(tuning, format);
    tuning.counting.slice = 11008;
    tuning.segments.persistent_groups = 2;
    tuning.ranking = Ranking::atomics;
    tuning.tile.shape = {512, 8};
    if (path == Path::subgroup) tuning.passes.tile = {256, 22};
    if (path == Path::onesweep) tune_nvidia_onesweep(tuning, format);
}

// With 12 items, the kernel that sorts a bucket spills on iris, and leaves GCN one wave a SIMD.
inline void spread_bucket_sorts(Tuning& tuning) {
    for (BucketTier& tier : tuning.buckets.tiers)
        tier.sort = {512, 6};
}

// From the simulator's counts, not from times. Ballots cost three times the vector instructions of barriers
// there, and with 16 items so many registers that GCN has room for one wave a SIMD.
inline void tune_amd(Tuning& tuning, Path path) {
    tuning.buckets.sample = {512, 4};
    if (path == Path::onesweep) tuning.ranking = Ranking::barriers;
    if (path == Path::subgroup) tuning.tile.shape = tuning.passes.tile = tuning.segments.tile = {512, 8};
}

inline void tune_software(Tuning& tuning) {
    tuning.tile.shape = {256, 8};
    tuning.passes.small_tile = {256, 8};
    tuning.passes.small_limit = 1 << 24;
    // Fewer items compile faster.
    tuning.buckets.tiers[0] = {1 << 17, 512, 8, 8, {256, 8}, 4096, {256, 6}};
    tuning.selection.above = 1 << 13;
    tuning.counting.above = 1 << 13;
    tuning.scan.is_chained = true;
    tuning.onesweep.histogram = {256, 4};
    tuning.onesweep.histogram_groups = 64;
    tuning.onesweep.lookback_batch = 2;
    // llvmpipe ends an invocation's loops after 65,535 iterations in all, so it must not spin for long.
    tuning.onesweep.spin_limit = 16;
    tuning.merge.tile = {256, 3};
    tuning.merge.wide_tile = {256, 3};
}

inline Tuning vendor_tuning(Vendor vendor, Path path, ElementFormat format) {
    Tuning tuning;
    if (vendor == Vendor::nvidia) tune_nvidia(tuning, path, format);
    if (vendor == Vendor::amd) tune_amd(tuning, path);
    if (vendor == Vendor::amd || vendor == Vendor::intel) spread_bucket_sorts(tuning);
    if (vendor == Vendor::software) tune_software(tuning);
    return tuning;
}

} // namespace glsort::detail
