#include "algorithms/moves.hpp"

namespace glsort::detail {
namespace {

/// For shaders/moves/span.glsl.
Work declare_span(const Builder& builder, Step& step, const Range& target, std::uint32_t element_words) {
    Work work = builder.elements(std::max(1024 / element_words, least_group_elements));
    work.units = std::min(work.units, target.size / (element_words * word_bytes));
    // A radix pass moves about two words for each element.
    work.passes = narrow(divide_up(element_words, 2));
    builder.declare_direct_count(step);
    step.set("count", work.units);
    step.set("span", work.units_per_group);
    step.bind("target", writes(target));
    return work;
}

} // namespace

void add_move(Builder& builder, const Move& move, Name stage, int pass) {
    Step step("moves/gather.comp", {builder.device().usual_group_size(), 1}, stage, pass);
    const Work work = declare_span(builder, step, move.target, move.element_words);
    step.set("element_words", move.element_words);
    step.set("source_count", move.source.size / (move.element_words * word_bytes));
    step.set("has_indices", !move.indices.empty());
    step.set("follows_indices", move.follows_indices);
    step.bind("source", reads(move.source));
    step.bind("indices", reads(move.indices));
    builder.add(step, work);
}

void add_copy(Builder& builder, Range source, Range target, Name stage) {
    Step step("moves/copy.comp", {128, 8}, stage);
    step.set("words", source.size / word_bytes);
    step.bind("source", reads(source));
    step.bind("target", writes(target));
    builder.add(step, Work{source.size / word_bytes, step.kernel.shape.tile()});
}

void add_gather_in_place(Builder& builder, Range array, std::uint32_t words, Range indices, Range temporary) {
    add_move(builder, {array, temporary, words, indices, true}, "gather");
    add_move(builder, {temporary, array, words, indices, false}, "copy");
}

void add_fill(Builder& builder, Range indices) {
    Step step("moves/fill.comp", {builder.device().usual_group_size(), 1}, "fill");
    const Work work = declare_span(builder, step, indices, 1);
    builder.add(step, work);
}

} // namespace glsort::detail
