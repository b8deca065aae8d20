// The work of a reduce-then-scan in two dispatches. Each group takes a span of whole tiles, and in the second
// dispatch adds up the sums of the spans before it.
#pragma once

#include "algorithms/elements.hpp"

namespace glsort::detail {

/// So many spans are enough to fill a large GPU, and few enough for each group to add up the sums of all
/// before it.
inline constexpr std::uint64_t usual_spans = 1024;

/// Returns the length of a span. It is at least one tile, and otherwise no longer than the window.
inline std::uint32_t span_for(std::uint64_t count, std::uint64_t tile, std::uint64_t window) {
    constexpr std::uint64_t longest_span = 1 << 16;
    const std::uint64_t wanted = round_up(divide_up(count, usual_spans), tile);
    return narrow(std::max(std::min({wanted, longest_span, round_down(window, tile)}), tile));
}

/// Without elements there is still one span, whose group can write a total.
inline Work spans_of(const Builder& builder, Shape shape) {
    const std::uint64_t window = builder.device().words_at_any_offset();
    const std::uint32_t span = span_for(builder.count(), shape.tile(), window);
    return {std::max<std::uint64_t>(builder.count(), 1), span, std::nullopt, round_down(window, span)};
}

/// For shaders/scan/span.glsl.
inline void declare_spans(const Builder& builder, Step& step, const Work& spans, const Access& sums) {
    builder.declare_direct_count(step);
    declare_threads(step, builder.platform(), 0);
    step.set("span", spans.units_per_group);
    step.bind("sums", sums);
}

} // namespace glsort::detail
