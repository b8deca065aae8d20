#include "ops/depth.hpp"

#include "ops/camera.hpp"
#include "ops/planner.hpp"

namespace glsort::detail {
namespace {

constexpr std::uint64_t short_index_count = 1 << 16;

std::uint32_t coordinate_bytes(const DepthSortDesc& desc) {
    return desc.position_format == PositionFormat::f32 ? 4 : 2;
}

Status check_stride(const char* name, std::uint32_t stride, std::uint32_t unit, std::uint32_t least) {
    if (stride >= least && stride % unit == 0) return {};
    return invalid(name, " is ", stride, ": use a multiple of ", unit, " from ", least, " up");
}

Status check_objects(const DepthSortDesc& desc) {
    if (desc.instance_count == unset_count) {
        if (is_set(desc.transforms) == is_set(desc.transform_indices)) return {};
        return invalid("only one of transforms and transform_indices is set: set both or neither, or "
                       "transforms with instance_count");
    }
    if (!is_set(desc.transforms) || is_set(desc.transform_indices))
        return invalid("instance_count is ", desc.instance_count,
                       ": set transforms, and leave transform_indices absent");
    if (desc.primitive != Primitive::points || is_set(desc.input_indices))
        return invalid("instance_count is ", desc.instance_count,
                       ", which takes only points without input_indices");
    return {};
}

bool shares_range(const DepthSortDesc& desc) {
    return is_set(desc.indices) && desc.indices.buffer == desc.input_indices.buffer &&
           desc.indices.offset == desc.input_indices.offset;
}

bool is_in_place(const DepthSortDesc& desc) {
    return shares_range(desc) && desc.culling == Culling::none && desc.limit == no_limit;
}

Status check_in_place(const DepthSortDesc& desc) {
    if (is_in_place(desc) || !shares_range(desc) || desc.indices.buffer == future_buffer.buffer) return {};
    return failure(StatusCode::overlapping_ranges, "indices is input_indices, and culling or a limit would "
                                                   "lose indices: give indices a range of its own");
}

} // namespace

Result<DepthSort> describe(const DepthSortDesc& desc) {
    const std::uint32_t coordinate = coordinate_bytes(desc);
    if (Status status =
            first_failure({check_enum("metric", desc.metric, DepthMetric::distance),
                           check_enum("order", desc.order, DepthOrder::front_to_back),
                           check_enum("culling", desc.culling, Culling::frustum_zero_to_one),
                           check_enum("forward", desc.forward, Forward::positive_z),
                           check_enum("primitive", desc.primitive, Primitive::quads),
                           check_enum("index_type", desc.index_type, IndexType::u16),
                           check_enum("position_format", desc.position_format, PositionFormat::unorm16),
                           check_enum("key_steps", desc.key_steps, KeySteps::relative),
                           check_stride("position_stride", desc.position_stride, coordinate, 3 * coordinate),
                           check_stride("transform_index_stride", desc.transform_index_stride, 4, 4),
                           check_stride("radius_stride", desc.radius_stride, 4, 4), check_camera(desc),
                           check_objects(desc), check_in_place(desc)});
        !status) {
        return status;
    }
    Result<DepthSort> sort = complete(DepthSort(desc), desc, desc.scratch);
    if (sort && sort->operands.has(sort->live_points)) sort->operands[OperandId::count_buffer] = {};
    return sort;
}

DepthSort::DepthSort(const DepthSortDesc& desc) : desc_(desc) {
    const bool culls = desc.culling != Culling::none;
    output_.corners = corners_of(desc.primitive);
    output_.index_bits = desc.index_type == IndexType::u16 ? 16 : 32;
    output_.limit = desc.limit;
    output_.keeps_end = desc.limit != no_limit && desc.order == DepthOrder::back_to_front;
    if (has_instances()) instances = desc.instance_count;
    set_key_bits(desc.key_bits);

    const std::uint32_t coordinate = coordinate_bytes(desc);
    positions =
        add_vertex_array(desc.positions, {"positions", desc.position_stride, 3 * coordinate, coordinate});
    add_index_operands();
    if (is_set(desc.visible_count) || culls)
        visible_count = operands.add({"visible_count", desc.visible_count, Use::output, word_bytes});
    if (has_instances()) {
        transforms = operands.add({"transforms", desc.transforms, Use::input, instances * sizeof(Matrix)});
        if (is_set(desc.count_buffer))
            live_points = operands.add({"count_buffer", desc.count_buffer, Use::input, word_bytes});
    } else if (is_set(desc.transforms)) {
        transforms = operands.add({"transforms", desc.transforms, Use::open_input});
        transform_indices =
            add_vertex_array(desc.transform_indices, {"transform_indices", desc.transform_index_stride});
    }
    if (is_set(desc.radii) && culls) radii = add_vertex_array(desc.radii, {"radii", desc.radius_stride});
    drops_ = culls || operands.has(live_points);
}

void DepthSort::add_index_operands() {
    const auto add = [this](const char* name, BufferRef ref, Use use, std::uint64_t elements) {
        const std::uint32_t unit = output_.index_bits / 8;
        return operands.add(Operand::packed(name, ref, use, elements * output_.corners * unit, unit));
    };
    BufferRef output = desc_.indices;
    if (is_in_place(desc_)) output.size = std::min(output.size, desc_.input_indices.size);
    indices = add("indices", output, Use::output, std::min(desc_.count * instances, desc_.limit));
    if (!is_set(desc_.input_indices)) return;
    input_indices =
        is_in_place(desc_) ? indices : add("input_indices", desc_.input_indices, Use::input, desc_.count);
}

std::uint32_t DepthSort::loader_bindings() const {
    std::uint32_t blocks = 0;
    for (const OperandId id :
         {positions.id, input_indices, transforms, transform_indices.id, radii.id, live_points})
        blocks += operands.has(id) ? 1U : 0U;
    return blocks;
}

VertexArray DepthSort::add_vertex_array(BufferRef ref, VertexArray array) {
    const bool is_listed = is_set(desc_.input_indices);
    array.id = operands.add(Operand::packed(array.name, ref, is_listed ? Use::large_input : Use::input,
                                            is_listed ? 0 : array.bytes_of(desc_.count * output_.corners),
                                            array.unit));
    return array;
}

void DepthSort::set_key_bits(std::uint32_t bits) {
    desc_.key_bits = bits;
    const bool is_quantised = bits != 32;
    // A depth's sign tells which side of the eye it is on. Steps have none, so they get a bit more.
    const bool has_sides = keeps_behind_eye_last() && desc_.metric == DepthMetric::view_depth;
    output_.side_bit = has_sides ? 1U << std::min(bits, 31U) : 0;
    output_.behind_key = is_quantised ? 0 : output_.side_bit;
    key_ = {is_quantised ? KeyType::u32 : KeyType::f32,
            desc_.order == DepthOrder::back_to_front ? Order::descending : Order::ascending, 0,
            is_quantised && has_sides ? bits + 1 : bits};
    // Either order's greatest unquantised key is a NaN, and no point with such a depth is visible.
    drops_greatest_key_ = desc_.culling != Culling::none && !is_quantised && output_.corners == 1;
}

/// The most vertices, or gathered corners, that can be bound at once.
std::uint64_t DepthSort::vertex_window(const Device& device) const {
    const std::uint64_t room = device.words_at_any_offset() * word_bytes;
    std::uint64_t vertices = UINT64_MAX;
    for (const VertexArray& array : {positions, transform_indices, radii}) {
        if (operands.has(array.id))
            vertices =
                std::min(vertices, (operands.has(input_indices) ? array.dense() : array).vertices_in(room));
    }
    return vertices;
}

std::uint64_t DepthSort::window(const Device& device) const {
    if (has_instances() || (operands.has(input_indices) && !gathers(device))) return no_window;
    return vertex_window(device) / output_.corners;
}

std::uint64_t DepthSort::binding_limit(const Device& device) const {
    std::uint64_t most = output_limit(device);
    if (window(device) < Compaction::shortest_span) most = std::min(most, window(device));
    if (has_instances() && instances != 0)
        most = std::min(most, std::min(vertex_window(device), absolute_max_count) *
                                  std::min(instances, absolute_max_count));
    if (output_.index_bits == 16 && !operands.has(input_indices))
        most = std::min(most, short_index_count / output_.corners);
    return most;
}

Status DepthSort::check_limits(const Device& device) const {
    const std::uint64_t most = room_for(device, transforms, sizeof(Matrix) / word_bytes);
    if (!has_instances() || instances <= most) return {};
    return failure(StatusCode::too_large, "instance_count is ", instances, ", but one binding holds ", most,
                   " transforms on this device: sort fewer instances in one call");
}

void DepthSort::bind_window(Step& step, std::uint64_t first, std::uint64_t elements) const {
    if (operands.has(input_indices)) step.set("first_corner", first * output_.corners);
    for (const VertexArray& array : {positions, transform_indices, radii}) {
        if (!step.binds(array.name)) continue;
        const std::uint64_t corner = first * output_.corners;
        const std::uint64_t corners = elements * output_.corners;
        step.bind(array.name,
                  reads(array.gathered.empty() ? array.part(operands.whole(array.id), corner, corners)
                                               : array.dense().part(array.gathered, corner, corners)));
    }
}

DepthSort DepthSort::with_gathered_vertices(std::uint64_t elements, ScratchArena& arena) const {
    DepthSort sort = *this;
    for (VertexArray* array : {&sort.positions, &sort.transform_indices, &sort.radii}) {
        if (operands.has(array->id))
            array->gathered = arena.take(elements * output_.corners * array->dense().stride);
    }
    return sort;
}

/// Each window of the vertices is read once for each window of the corners.
void DepthSort::add_gather(Builder& builder, const VertexArray& array, int pass) const {
    const VertexArray dense = array.dense();
    const std::uint64_t room = builder.device().words_at_any_offset() * word_bytes;
    // A window may begin in the middle of a word.
    const std::uint64_t source_window = array.vertices_in(room - word_bytes);
    Step step("ops/depth/gather.comp", {128, 1}, "gather vertices", pass);
    Work corners{builder.count() * output_.corners, step.kernel.shape.group_size};
    corners.window = round_down(dense.vertices_in(room), corners.units_per_group);
    step.define("LIST_BITS", output_.index_bits);
    step.set("corner_count", corners.units);
    step.set("stride", array.stride / 2);
    step.set("words", dense.stride / word_bytes);
    step.bind("input_indices", reads(operands.whole(input_indices)));
    // There is a step even for no vertices, so that `prepare` finds the kernel.
    const std::uint64_t vertices = vertex_count();
    for (std::uint64_t first = 0; first == 0 || first < vertices; first += source_window) {
        const std::uint64_t bound = std::min(source_window, vertices - first);
        const std::uint64_t lead = first * array.stride % word_bytes;
        step.set("first_vertex", first);
        step.set("bound_vertices", bound);
        step.set("lead", lead / 2);
        step.bind("source",
                  reads(operands.whole(array.id).part(first * array.stride - lead,
                                                      round_up(lead + array.bytes_of(bound), word_bytes))));
        builder.split(step, corners, [&](Step& part, std::uint64_t corner, std::uint64_t length) {
            part.set("first_corner", corner);
            part.bind("target", writes(dense.part(array.gathered, corner, length)));
            builder.push(part);
        });
    }
}

void DepthSort::measure_scratch(const Platform& platform, std::uint64_t elements, ScratchArena& arena) const {
    if (gathers(platform.device)) static_cast<void>(with_gathered_vertices(elements, arena));
    ElementOrder::measure_scratch(platform, elements, arena);
}

void DepthSort::add_steps(Builder& builder) const {
    if (!gathers(builder.device()) || builder.count() == 0 || output_.limit == 0)
        return ElementOrder::add_steps(builder);
    const DepthSort sort = with_gathered_vertices(builder.count(), builder.scratch());
    int pass = 0;
    for (const VertexArray& array : {sort.positions, sort.transform_indices, sort.radii}) {
        if (operands.has(array.id)) add_gather(builder, array, pass);
        ++pass;
    }
    sort.ElementOrder::add_steps(builder);
}

std::uint64_t DepthSort::vertex_count() const {
    std::uint64_t vertices = UINT32_MAX;
    for (const VertexArray& array : {positions, transform_indices, radii}) {
        if (operands.has(array.id))
            vertices = std::min(vertices, array.vertices_in(operands[array.id].exact_bytes()));
    }
    return vertices;
}

/// Declares what shaders/ops/depth/vertices.glsl needs. In place of a vertex or a matrix that is missing, it
/// loads the first.
void DepthSort::declare_vertices(Step& step, bool with_radii) const {
    constexpr Range stand_in{OperandId::self_clearing, self_clearing_bytes, sizeof(Matrix)};
    const auto declare = [&](const VertexArray& array, Name stride) {
        const bool is_gathered = !array.gathered.empty();
        const Range given = is_gathered ? array.gathered : operands.whole(array.id);
        step.bind(array.name, reads(given.size >= array.size ? given : stand_in));
        step.set(stride, (is_gathered ? array.dense() : array).stride / array.unit);
    };
    declare(positions, "position_stride");
    if (operands.has(transform_indices.id)) declare(transform_indices, "transform_index_stride");
    if (with_radii) declare(radii, "radius_stride");
    step.set("vertex_count", has_instances() ? desc_.count : vertex_count());
    if (operands.has(input_indices)) {
        step.bind("input_indices", reads(operands.whole(input_indices)));
        step.set("is_gathered", !positions.gathered.empty());
        step.set("first_corner", 0);
    }
    if (operands.has(transforms)) {
        const Range given = operands.whole(transforms);
        step.set("transform_count", given.size / sizeof(Matrix));
        step.bind("transforms", reads(given.size >= sizeof(Matrix) ? given : stand_in));
    }
    step.define("LIST_BITS", operands.has(input_indices) ? output_.index_bits : 0);
    step.define("POSITION_FORMAT", static_cast<std::uint32_t>(desc_.position_format));
    step.define("HAS_TRANSFORMS", operands.has(transforms));
    step.define("HAS_INSTANCES", has_instances());
    step.define("HAS_RADII", with_radii);
}

Step DepthSort::key_loader_step(Builder& builder, bool drops) const {
    Step step({}, {}, "depth keys");
    step.kernel.key_loader = "ops/depth/key_loader.glsl";
    step.define("CULLS", drops && desc_.culling != Culling::none);
    step.define("CORNERS", output_.corners);
    const bool has_live_points = drops && operands.has(live_points);
    step.define("HAS_LIVE_POINTS", has_live_points);
    if (has_live_points) step.bind("live_points", reads(operands.whole(live_points)));
    step.define("MARKS_FRONT", keeps_behind_eye_last());
    if (keeps_behind_eye_last()) step.set("front_bit", output_.side_bit ^ output_.behind_key);
    const bool with_radii = drops && operands.has(radii.id);
    declare_vertices(step, with_radii);
    declare_camera(builder, step, desc_, with_radii);
    return step;
}

Kind DepthSort::kind(const Builder& builder) const {
    return {gathers(builder.device()),
            static_cast<std::uint32_t>(desc_.position_format),
            static_cast<std::uint32_t>(desc_.key_steps),
            desc_.culling != Culling::none,
            output_.corners,
            output_.index_bits,
            output_.limit != no_limit,
            operands.has(input_indices),
            input_indices == indices,
            operands.has(visible_count),
            operands.has(transforms),
            has_instances(),
            operands.has(live_points),
            operands.has(radii.id)};
}

void DepthSort::for_each_form(const Visitor& visit) const {
    for_each_key_width(visit);
    // Two future buffers may turn out to be one, or two.
    if (input_indices == indices && desc_.indices.buffer == future_buffer.buffer) {
        DepthSort separate = *this;
        separate.input_indices =
            separate.operands.add({"input_indices", future_buffer, Use::input, operands[indices].bytes});
        separate.desc_.input_indices.offset += word_bytes;
        separate.description = separate.desc_;
        separate.for_each_key_width(visit);
    }
}

// If `key_bits` is at most 16, this visits only such widths, and otherwise only greater ones. Short keys take
// radix passes, and compiling those kernels too would triple the time to prepare for long keys.
void DepthSort::for_each_key_width(const Visitor& visit) const {
    const auto is_short = [](std::uint32_t key_bits) { return key_bits <= 2 * digit_bits; };
    DepthSort form = *this;
    const auto visit_width = [&](std::uint32_t key_bits) {
        form.set_key_bits(key_bits);
        if (is_short(key_bits) == is_short(desc_.key_bits)) visit(form);
    };
    for (const std::uint32_t bits : typical_bit_counts(key_)) {
        visit_width(bits);
        // A key that also tells the side of the eye has this many bits when `key_bits` is one less.
        if (output_.side_bit != 0) visit_width(bits - 1);
    }
}

} // namespace glsort::detail
