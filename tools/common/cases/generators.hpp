// Inputs from a seed. They use integer arithmetic and exactly rounded operations only, so they are the same
// on every platform. Traces name their inputs by seed: a change here is a change of their format.
#pragma once

#include "common/cases/case.hpp"
#include "common/io/digest.hpp"

namespace glsort::support {

/// Value `index` of the SplitMix64 sequence that starts from a hash of `seed`.
std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index);

/// Seeded choices that are the same on every platform, which the standard distributions are not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : seed_(seed) {}

    std::uint32_t below(std::uint64_t bound) {
        return static_cast<std::uint32_t>(random_bits(seed_, throws_++) % bound);
    }
    bool one_in(std::uint32_t n) { return below(n) == 0; }
    /// Up to 2^max_bits, with small numbers as likely as large ones.
    std::uint32_t size(std::uint32_t max_bits) { return below((std::uint64_t{2} << below(max_bits)) + 1); }
    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

private:
    std::uint64_t seed_;
    std::uint64_t throws_ = 0;
};

Words generate_keys(KeyType type, Distribution distribution, std::uint64_t count, std::uint64_t seed);
/// These keys have the case's ties and jitter, and fill its capacity.
Words generate_keys(const Case& c);

Words random_below(std::uint32_t bound, std::uint64_t count, std::uint64_t seed);

/// The first word of each value is its position. The others depend on it.
Words generate_values(std::uint64_t count, std::uint32_t value_words);

/// Three floats a position, from -10 to 10.
Words generate_positions(Distribution distribution, std::uint64_t count, std::uint64_t seed);

/// Random numbers below `vertex_count`, and about one in a thousand past it.
Words generate_index_list(std::uint64_t count, std::uint64_t vertex_count, std::uint64_t seed);

/// The offsets for an array of `count` elements: one more than there are segments.
Words generate_segment_offsets(const Segments& segments, std::uint64_t count, std::uint64_t seed);

struct SegmentList {
    Words begins;
    Words ends;
};
/// Shuffles those segments, and leaves every fifth out.
SegmentList scatter_segments(const Words& offsets, std::uint64_t seed);

} // namespace glsort::support
