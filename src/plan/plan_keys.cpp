// Keys, with or without a payload or segments.
#include "plan/kinds.hpp"
#include "plan/moves.hpp"
#include "plan/radix.hpp"

namespace glsort::detail {

Scratch lay_out_scratch(const Planner& planner, const Request& request, const KeySort& sort) {
    const std::uint64_t count = request.count;
    const Tuning tuning = planner.tuning(sort.format());
    const RadixState state =
        sort.segmented ? segmented_state(tuning, count, sort.segment_count) : radix_state(tuning, count);

    ScratchArena arena(planner.device, request);
    Scratch scratch;
    scratch.state = arena.take(state.words * word_bytes);
    scratch.commands = arena.take_commands(planner.device, count);
    if (sort.has_wide_payload()) {
        scratch.values[0] = arena.take(count * word_bytes);
        const std::uint64_t overlay = arena.position();
        scratch.spare = arena.take(count * sort.value_words * word_bytes);
        arena.rewind(overlay);
    }
    scratch.keys[1] = arena.take(count * sort.key.words() * word_bytes);
    if (sort.value_words != 0) scratch.values[1] = arena.take(count * word_bytes);
    scratch.total = arena.total();
    return scratch;
}

void add_steps(Builder& builder, const Scratch& scratch, const KeySort& sort) {
    const bool has_passes = sort.key.passes() != 0;
    const bool has_elements = builder.request().count != 0 && !(sort.segmented && sort.segment_count == 0);
    if (!has_elements || !(has_passes || sort.write_indices)) return;
    if (sort.segmented || builder.request().has(Slot::count)) builder.take_count_on_gpu();

    const Range payload = builder.operand(Slot::values);
    RadixJob job;
    job.key = sort.key;
    job.keys = {builder.operand(Slot::keys), scratch.keys[1]};
    job.values = {sort.has_wide_payload() ? scratch.values[0] : payload, scratch.values[1]};
    job.generate_indices = sort.write_indices || sort.has_wide_payload();
    job.segmented = sort.segmented;
    job.segment_count = sort.segment_count;

    if (!has_passes) {
        if (sort.segmented) add_segment_range(builder, job);
        add_positions(builder, payload);
        return;
    }
    add_radix_sort(builder, job);
    if (sort.has_wide_payload()) add_gather(builder, payload, sort.value_words, job.values[0], scratch.spare);
}

Needs needs_of(const Planner& planner, const Request& request, const KeySort& sort) {
    Needs needs;
    if (sort.segmented) {
        needs.variants.push_back({Method::segments, sort.format()});
    } else {
        add_variants_up_to(planner, sort.format(), request.count, needs);
    }
    if (sort.segmented || request.has(Slot::count)) needs.kernels.push_back(launch_kernel);
    if (sort.write_indices || sort.has_wide_payload()) needs.kernels.push_back(move_kernel);
    return needs;
}

std::uint64_t binding_limit(const Device& device, const Request& request, const KeySort& sort) {
    if (!sort.segmented && !sort.has_wide_payload()) return UINT64_MAX;
    const std::uint64_t keys = binding_room(device, request, Slot::keys) / (sort.key.words() * word_bytes);
    if (sort.value_words == 0) return keys;
    return std::min(keys, binding_room(device, request, Slot::values) / (sort.value_words * word_bytes));
}

} // namespace glsort::detail
