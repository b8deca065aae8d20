// Depth order: cull, write keys, and sort them with the vertex numbers as values.
#include "plan/kinds.hpp"
#include "plan/radix.hpp"

#include <cstring>

namespace glsort::detail {
namespace {

constexpr ElementFormat depth_format{1, true};
constexpr Shape depth_shape{256, 8};
constexpr Kernel cull_kernel = plain_kernel(Shader::cull, depth_shape);
constexpr Kernel cull_scan_kernel = plain_kernel(Shader::cull_scan);
constexpr Kernel keys_kernel = plain_kernel(Shader::depth_keys, depth_shape);
constexpr std::uint64_t position_words = 3;

std::uint64_t depth_tiles(const Request& request) {
    return divide_up(request.count, depth_shape.tile());
}

bool culls(const DepthSort& sort) {
    return sort.culling != Culling::none;
}

bool needs_launch(const Request& request) {
    return request.has(Slot::count) || request.has(Slot::visible_count);
}

/// See shaders/depth/vertices.glsl.
void attach_camera(Builder& builder, Step& step, const DepthSort& sort) {
    const std::array<float, 4> scalars{sort.reach, sort.depth_of_key_0, sort.keys_per_depth, 0};
    std::array<TableRow, 9> rows{};
    std::memcpy(rows.data(), sort.model_view.data(), sizeof(Matrix));
    std::memcpy(&rows[4], sort.projection.data(), sizeof(Matrix));
    std::memcpy(&rows[8], scalars.data(), sizeof scalars);
    builder.attach_table(step, rows.data(), narrow(rows.size()));
}

/// What the cull and the keys have in common.
Step vertex_step(Builder& builder, const DepthSort& sort) {
    const Request& request = builder.request();
    Step step = builder.new_step(keys_kernel, Stage::depth_keys);
    attach_camera(builder, step, sort);

    Parameters& parameters = step.parameters;
    parameters.mode = (request.has(Slot::input_indices) ? shader::depth_has_list : 0) |
                      (sort.metric == DepthMetric::distance ? shader::depth_by_distance : 0) |
                      (culls(sort) ? shader::depth_culled : 0) |
                      (sort.culling >= Culling::frustum ? shader::depth_culls_near_far : 0) |
                      (sort.culling == Culling::frustum_zero_to_one ? shader::depth_zero_to_one : 0);
    const std::uint64_t words = request.operands[Slot::keys].bytes / word_bytes;
    parameters.vertex_count =
        words < position_words ? 0 : narrow((words - position_words) / sort.stride_words + 1);
    parameters.words = sort.stride_words;
    parameters.end_bit = sort.key.end_bit;
    parameters.tile_size = depth_shape.tile();
    // The cull's tables lie where the sort's will.
    parameters.tile_list = shader::state_table;
    parameters.mask_table = narrow(shader::state_table + depth_tiles(request));
    step.bindings[shader::binding_extra] = reads(builder.operand(Slot::keys));
    step.bindings[shader::binding_second_extra] = reads(builder.operand(Slot::input_indices));
    return step;
}

void add_cull(Builder& builder, Step step) {
    step.kernel = cull_kernel;
    step.stage = Stage::cull;
    step.bindings[shader::binding_state].written = true;
    builder.add(step, builder.elements(depth_shape.tile()));

    Step scan = builder.new_step(cull_scan_kernel, Stage::cull);
    scan.parameters = step.parameters;
    scan.bindings[shader::binding_state].written = true;
    builder.add_one_group(scan);
}

} // namespace

Scratch lay_out_scratch(const Planner& planner, const Request& request, const DepthSort& /*sort*/) {
    const std::uint64_t cull_words =
        shader::state_table + depth_tiles(request) * (1 + depth_shape.tile() / 32);
    const std::uint64_t sort_words = radix_state(planner.tuning(depth_format), request.count).words;

    ScratchArena arena(planner.device, request);
    Scratch scratch;
    scratch.state = arena.take(std::max(cull_words, sort_words) * word_bytes);
    scratch.commands = arena.take_commands(planner.device, request.count);
    scratch.keys[0] = arena.take(request.count * word_bytes);
    scratch.keys[1] = arena.take(request.count * word_bytes);
    scratch.values[1] = arena.take(request.count * word_bytes);
    scratch.total = arena.total();
    return scratch;
}

void add_steps(Builder& builder, const Scratch& scratch, const DepthSort& sort) {
    const Request& request = builder.request();
    const Range visible_count = builder.operand(Slot::visible_count);
    const bool cull = culls(sort) && request.count != 0;

    Step keys = vertex_step(builder, sort);
    if (needs_launch(request)) builder.take_count_on_gpu(cull ? Range{} : visible_count);
    if (request.count == 0) return;
    keys.parameters.count_on_gpu = builder.count_on_gpu();
    if (cull) add_cull(builder, keys);

    RadixJob job;
    job.key = sort.key;
    job.keys = scratch.keys;
    job.values = {builder.operand(Slot::values), scratch.values[1]};
    job.generate_indices = !cull && !request.has(Slot::input_indices);
    // Starting on the right side saves the copy after an odd number of passes.
    const Planner& planner = builder.planner();
    const Method method = method_for(planner, planner.tuning(depth_format), request.count);
    const bool has_passes = method != Method::single_tile && method != Method::merged_tiles;
    job.source_side = has_passes ? job.key.passes() % 2 : 0;

    keys.parameters.generate_indices = job.generate_indices;
    keys.bindings[shader::binding_keys] = writes(job.keys[job.source_side]);
    keys.bindings[shader::binding_values] = writes(job.values[job.source_side]);
    builder.add(keys, builder.elements(depth_shape.tile()));

    if (cull) builder.read_counters(visible_count);
    add_radix_sort(builder, job);
}

Needs needs_of(const Planner& planner, const Request& request, const DepthSort& sort) {
    Needs needs;
    add_variants_up_to(planner, depth_format, request.count, needs);
    needs.kernels.push_back(keys_kernel);
    if (needs_launch(request)) needs.kernels.push_back(launch_kernel);
    if (culls(sort)) needs.kernels.insert(needs.kernels.end(), {cull_kernel, cull_scan_kernel});
    return needs;
}

std::uint64_t binding_limit(const Device& device, const Request& request, const DepthSort& sort) {
    const std::uint64_t indices = binding_room(device, request, Slot::values) / word_bytes;
    if (request.has(Slot::input_indices)) {
        return std::min(indices, binding_room(device, request, Slot::input_indices) / word_bytes);
    }
    const std::uint64_t words = binding_room(device, request, Slot::keys) / word_bytes;
    return std::min(indices, (words - position_words) / sort.stride_words + 1);
}

} // namespace glsort::detail
