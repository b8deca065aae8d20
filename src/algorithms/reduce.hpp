// Reductions. One dispatch combines neighbours into a tree of partial results, whose root is the result for
// the whole input. For segments a second dispatch follows, in which a thread combines the few nodes that
// cover one segment. The tree is the same on every device, and so is the order of a sum.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

/// Each node of the tree has so many children.
inline constexpr std::uint32_t reduce_fan_in = 16;
/// A group reduces three levels.
inline constexpr std::uint32_t reduce_tile = reduce_fan_in * reduce_fan_in * reduce_fan_in;

struct ReduceJob {
    Reduction op = Reduction::sum;
    KeyType type = KeyType::u32;
    std::uint32_t components = 1;
    std::uint32_t stride_words = 1;

    Range source;
    /// With these, element i is number `indices[i]` of the source.
    std::optional<Range> indices;
    /// With these, each segment has a result.
    std::optional<Range> segment_offsets;
    /// The number of segments, or its cap if the next range is not empty.
    std::uint64_t segment_count = 0;
    Range segment_count_word;
    Range output;
    /// This is off once the single dispatch has failed on the driver.
    bool may_chain = true;

    /// The elements that lie wholly within so many words.
    [[nodiscard]] std::uint64_t elements_in(std::uint64_t words) const {
        return words < components ? 0 : (words - components) / stride_words + 1;
    }
    /// Whether the elements are read in quads, together with any words between them.
    [[nodiscard]] bool is_packed() const { return !indices && stride_words <= 4; }
    /// The words that are reduced of each element. Only the first `components` are written.
    [[nodiscard]] std::uint32_t width() const { return is_packed() ? stride_words : components; }
};

std::uint64_t reduce_storage_bytes(const ReduceJob& job, std::uint64_t count);
/// `nodes` is `reduce_storage_bytes` of scratch.
void add_reduce(Builder& builder, const ReduceJob& job, const Range& nodes);

} // namespace glsort::detail
