#include "plan/moves.hpp"

namespace glsort::detail {
namespace {

Step move_step(const Builder& builder, Stage stage, std::uint32_t mode, std::uint32_t words) {
    Step step = builder.new_step(move_kernel, stage);
    step.parameters.mode = mode;
    step.parameters.words = words;
    step.parameters.span = std::max(1024 / words, shader::short_segment);
    return step;
}

} // namespace

void add_positions(Builder& builder, Range target) {
    const Step step = move_step(builder, Stage::indices, shader::move_positions, 1);
    Work work = builder.elements(step.parameters.span);
    work.window = round_down(builder.binding_room(target) / word_bytes, step.parameters.span);
    builder.split(step, work, [&](Step part, std::uint64_t first, std::uint64_t elements) {
        part.parameters.source_first = narrow(first);
        part.bindings[shader::binding_back_keys] =
            writes(target.part(first * word_bytes, elements * word_bytes));
        builder.push(part);
    });
}

void add_gather(Builder& builder, Range array, std::uint32_t words, Range indices, Range spare) {
    Step gather = move_step(builder, Stage::gather, shader::move_gather, words);
    gather.bindings[shader::binding_keys] = reads(array);
    gather.bindings[shader::binding_back_keys] = writes(spare);
    gather.bindings[shader::binding_values] = reads(indices);
    builder.add(gather, builder.elements(gather.parameters.span));

    Step copy = move_step(builder, Stage::copy, shader::move_copy, words);
    copy.bindings[shader::binding_keys] = reads(spare);
    copy.bindings[shader::binding_back_keys] = writes(array);
    builder.add(copy, builder.elements(copy.parameters.span));
}

} // namespace glsort::detail
