// The merge sort of records: sort each tile, then merge runs of doubling length.
#include "plan/kinds.hpp"
#include "plan/moves.hpp"

namespace glsort::detail {
namespace {

std::uint32_t resident_merges(const Planner& planner, const RecordSort& sort) {
    return sort.by_index() ? 0 : planner.tuning({2, false}).resident_merges;
}

Kernel merge_kernel(Shader shader, const Planner& planner, const RecordSort& sort) {
    Kernel kernel = plain_kernel(shader, planner.merge_shape(sort));
    // Each probe more inlines the comparator once more.
    if (shader == Shader::merge_partition)
        kernel.shape = {partition_group_size, kernel.shape.items > 7 ? 3U : 1U};
    if (shader == Shader::merge) kernel.prefetch = resident_merges(planner, sort) != 0;
    kernel.words = sort.item_words();
    kernel.by_index = sort.by_index();
    kernel.comparator = sort.comparator.id;
    return kernel;
}

bool gathers(const RecordSort& sort) {
    return sort.by_index() && !sort.writes_indices;
}

Step merge_step(const Builder& builder, const RecordSort& sort, Shader shader, Stage stage, int pass = -1) {
    Step step = builder.new_step(merge_kernel(shader, builder.planner(), sort), stage, pass);
    step.parameters.words = sort.comparator.record_words;
    step.parameters.tile_size = builder.planner().merge_shape(sort).tile();
    if (sort.by_index()) step.bindings[shader::binding_values] = reads(builder.operand(Slot::keys));
    step.bindings[shader::binding_extra] = reads(builder.operand(Slot::user_0));
    step.bindings[shader::binding_second_extra] = reads(builder.operand(Slot::user_1));
    return step;
}

void add_merge_pass(Builder& builder, const RecordSort& sort, int pass, std::uint32_t source_side) {
    const Layout& layout = builder.plan().layout;
    const auto step_for = [&](Shader shader, Stage stage) {
        Step step = merge_step(builder, sort, shader, stage, pass);
        step.parameters.source_side = source_side;
        step.parameters.span = 1U << pass;
        step.bindings[shader::binding_keys] = reads(layout.keys[source_side]);
        return step;
    };

    Step partition = step_for(Shader::merge_partition, Stage::partition);
    partition.bindings[shader::binding_state].written = true;
    builder.add(partition, builder.elements((partition.kernel.shape.group_size - 1) * layout.tile_size));

    Step merge = step_for(Shader::merge, Stage::merge);
    merge.bindings[shader::binding_back_keys] = writes(layout.keys[source_side ^ 1U]);
    const Work work =
        builder.strided(merge, builder.elements(layout.tile_size), resident_merges(builder.planner(), sort));
    builder.add(merge, work);
}

} // namespace

Scratch lay_out_scratch(const Planner& planner, const Request& request, const RecordSort& sort) {
    const std::uint64_t count = request.count;
    const std::uint64_t tiles = divide_up(count, planner.merge_shape(sort).tile());

    ScratchArena arena(planner.device, request);
    Scratch scratch;
    scratch.state = arena.take((shader::state_table + 2 * tiles) * word_bytes);
    scratch.commands = arena.take_commands(planner.device, count);
    if (gathers(sort)) {
        scratch.keys[0] = arena.take(count * word_bytes);
        const std::uint64_t overlay = arena.position();
        scratch.spare = arena.take(count * sort.comparator.record_words * word_bytes);
        arena.rewind(overlay);
    }
    scratch.keys[1] = arena.take(count * sort.item_words() * word_bytes);
    scratch.total = arena.total();
    return scratch;
}

void add_steps(Builder& builder, const Scratch& scratch, const RecordSort& sort) {
    const std::uint64_t count = builder.request().count;
    if (count == 0) return;
    if (builder.request().has(Slot::count)) builder.take_count_on_gpu();

    const Range records = builder.operand(Slot::keys);
    Layout& layout = builder.plan().layout;
    layout.keys = {records, scratch.keys[1]};
    if (sort.by_index()) layout.keys[0] = gathers(sort) ? scratch.keys[0] : builder.operand(Slot::values);
    layout.tile_size = builder.planner().merge_shape(sort).tile();

    int passes = 0;
    while (std::uint64_t{layout.tile_size} << passes < count)
        ++passes;
    // The tiles are written to the side from which the last pass ends on side 0.
    std::uint32_t side = passes % 2 != 0 ? 1 : 0;

    Step tiles = merge_step(builder, sort, Shader::merge_tiles, Stage::tile_sort);
    tiles.parameters.target_side = side;
    tiles.bindings[shader::binding_state].written = true;
    tiles.bindings[shader::binding_keys] = reads(layout.keys[0]);
    tiles.bindings[shader::binding_back_keys] = writes(layout.keys[side]);
    builder.add(tiles, builder.elements(layout.tile_size));

    for (int pass = 0; pass < passes; ++pass, side ^= 1U)
        add_merge_pass(builder, sort, pass, side);
    if (gathers(sort))
        add_gather(builder, records, sort.comparator.record_words, layout.keys[0], scratch.spare);
}

Needs needs_of(const Planner& planner, const Request& request, const RecordSort& sort) {
    Needs needs;
    needs.kernels.push_back(merge_kernel(Shader::merge_tiles, planner, sort));
    if (request.count > planner.merge_shape(sort).tile()) {
        needs.kernels.push_back(merge_kernel(Shader::merge_partition, planner, sort));
        needs.kernels.push_back(merge_kernel(Shader::merge, planner, sort));
    }
    if (request.has(Slot::count)) needs.kernels.push_back(launch_kernel);
    if (gathers(sort)) needs.kernels.push_back(move_kernel);
    return needs;
}

std::uint64_t binding_limit(const Device& device, const Request& request, const RecordSort& sort) {
    return std::min(binding_room(device, request, Slot::keys) / (sort.comparator.record_words * word_bytes),
                    binding_room(device, request, Slot::values) / word_bytes);
}

} // namespace glsort::detail
