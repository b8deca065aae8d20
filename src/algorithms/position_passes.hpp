// Onesweep passes that put only the positions of keys of one or two bytes in order. An element is then a
// single word, which halves the traffic. The counting sort and short depths use them.
#pragma once

#include "algorithms/algorithm.hpp"

#include <functional>

namespace glsort::detail {

struct PositionPasses {
    /// A position shares its word with a byte of the key.
    static constexpr std::uint64_t most_elements = 1 << 24;

    /// The passes take the policies of keys alone, whatever the job's format.
    static const Tuning& tuning_of(const Platform& platform);

    /// `declare_source` gives each step its count, and what shaders/narrow/form.glsl needs.
    void add(Builder& builder, const std::function<void(Step&)>& declare_source) const;

    int passes = 1;
    Shape shape;
    std::uint32_t persistent_groups = 0;
    Range keys;
    /// This has a word for each element, and lies between two passes.
    Range words;
    Range positions;
    /// The low bytes' 256 counts, and then the high bytes'.
    Range digit_counts;
    /// `declare_lookback` says how these two must start.
    Range tile_counter;
    Range statuses;
};

} // namespace glsort::detail
