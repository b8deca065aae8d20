// The work of a reduce-then-scan in two dispatches. Each group takes a span of whole tiles, and in the second
// dispatch adds up the sums of the spans before it.
#pragma once

#include "algorithms/elements.hpp"

namespace glsort::detail {

/// So many spans are enough to fill a large GPU, and few enough for each group to add up the sums of all
/// before it.
inline constexpr std::uint64_t usual_spans = 1024;

/// Without elements there is still one span, whose group can write a total.
inline Work spans_of(const Builder& builder, Shape shape) {
    constexpr std::uint64_t longest_span = 1 << 16;
    const std::uint64_t count = std::max<std::uint64_t>(builder.count(), 1);
    const std::uint64_t window = builder.device().words_at_any_offset();
    const std::uint64_t longest = std::min(longest_span, round_down(window, shape.tile()));
    const std::uint64_t span = std::min(round_up(divide_up(count, usual_spans), shape.tile()), longest);
    return {count, narrow(span), std::nullopt, round_down(window, span)};
}

/// For shaders/scan/span.glsl.
inline void declare_spans(const Builder& builder, Step& step, const Work& spans, const Access& sums) {
    builder.declare_direct_count(step);
    declare_threads(step, builder.platform(), 0);
    step.set("span", spans.units_per_group);
    step.set("window_first", 0);
    step.bind("sums", sums);
}

} // namespace glsort::detail
