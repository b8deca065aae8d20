#include "ops/depth.hpp"

#include "ops/camera.hpp"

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

} // namespace

Result<DepthSort> describe(const DepthSortDesc& desc) {
    const std::uint32_t coordinate = coordinate_bytes(desc);
    if (Status status =
            first_failure({check_enum("metric", desc.metric, DepthMetric::distance),
                           check_enum("order", desc.order, DepthOrder::front_to_back),
                           check_enum("culling", desc.culling, Culling::frustum_zero_to_one),
                           check_enum("forward", desc.forward, Forward::positive_z),
                           check_enum("primitive", desc.primitive, Primitive::triangles),
                           check_enum("index_type", desc.index_type, IndexType::u16),
                           check_enum("position_format", desc.position_format, PositionFormat::unorm16),
                           check_enum("key_steps", desc.key_steps, KeySteps::relative),
                           check_stride("position_stride", desc.position_stride, coordinate, 3 * coordinate),
                           check_stride("transform_index_stride", desc.transform_index_stride, 4, 4),
                           check_stride("radius_stride", desc.radius_stride, 4, 4), check_camera(desc)});
        !status) {
        return status;
    }
    if (is_set(desc.transforms) != is_set(desc.transform_indices))
        return invalid("only one of transforms and transform_indices is set: set both or neither");
    return complete(DepthSort(desc), desc, desc.scratch);
}

DepthSort::DepthSort(const DepthSortDesc& desc) : desc_(desc) {
    drops_ = desc.culling != Culling::none;
    output_.corners = desc.primitive == Primitive::triangles ? 3 : 1;
    output_.index_bits = desc.index_type == IndexType::u16 ? 16 : 32;
    output_.limit = desc.limit;
    output_.keeps_end = desc.limit != no_limit && desc.order == DepthOrder::back_to_front;
    set_key_bits(desc.key_bits);

    const std::uint32_t coordinate = coordinate_bytes(desc);
    positions =
        add_vertex_array(desc.positions, {"positions", desc.position_stride, 3 * coordinate, coordinate});
    indices = operands.add(
        {"indices", desc.indices, Use::output, output_.bytes_of(std::min(desc.count, desc.limit))});
    if (is_set(desc.input_indices))
        input_indices =
            operands.add({"input_indices", desc.input_indices, Use::input, output_.bytes_of(desc.count)});
    if (is_set(desc.visible_count) || drops_)
        visible_count = operands.add({"visible_count", desc.visible_count, Use::output, word_bytes});
    if (is_set(desc.transforms)) {
        transforms = operands.add({"transforms", desc.transforms, Use::open_input});
        transform_indices =
            add_vertex_array(desc.transform_indices, {"transform_indices", desc.transform_index_stride});
    }
    if (is_set(desc.radii) && drops_) radii = add_vertex_array(desc.radii, {"radii", desc.radius_stride});
}

std::uint32_t DepthSort::loader_bindings() const {
    std::uint32_t blocks = 0;
    for (const OperandId id : {positions.id, input_indices, transforms, transform_indices.id, radii.id})
        blocks += operands.has(id) ? 1U : 0U;
    return blocks;
}

VertexArray DepthSort::add_vertex_array(BufferRef ref, VertexArray array) {
    array.id =
        is_set(desc_.input_indices)
            ? operands.add({array.name, ref, Use::open_input})
            : operands.add({array.name, ref, Use::input, array.bytes_of(desc_.count * output_.corners)});
    return array;
}

void DepthSort::set_key_bits(std::uint32_t bits) {
    desc_.key_bits = bits;
    key_ = {bits == 32 ? KeyType::f32 : KeyType::u32,
            desc_.order == DepthOrder::back_to_front ? Order::descending : Order::ascending, 0, bits};
    // Either order's greatest unquantised key is a NaN, and no point with such a depth is visible.
    drops_greatest_key_ = drops_ && bits == 32 && output_.corners == 1;
}

std::uint64_t DepthSort::window(const Device& device) const {
    if (operands.has(input_indices)) return no_window;
    const std::uint64_t room = device.words_at_any_offset() * word_bytes;
    std::uint64_t vertices = UINT64_MAX;
    for (const VertexArray& array : {positions, transform_indices, radii}) {
        if (operands.has(array.id)) vertices = std::min(vertices, array.vertices_in(room));
    }
    return vertices / output_.corners;
}

std::uint64_t DepthSort::binding_limit(const Device& device) const {
    std::uint64_t most = output_limit(device);
    if (window(device) < Compaction::shortest_span) most = std::min(most, window(device));
    if (output_.index_bits == 16 && !operands.has(input_indices))
        most = std::min(most, short_index_count / output_.corners);
    return most;
}

void DepthSort::bind_window(Step& step, std::uint64_t first, std::uint64_t elements) const {
    for (const VertexArray& array : {positions, transform_indices, radii}) {
        if (!step.binds(array.name)) continue;
        step.bind(array.name,
                  reads(operands.whole(array.id).part(first * output_.corners * array.stride,
                                                      array.bytes_of(elements * output_.corners))));
    }
}

/// Declares what shaders/ops/depth/vertices.glsl needs. In place of a vertex or a matrix that is missing, it
/// loads the first.
void DepthSort::declare_vertices(Step& step, bool with_radii) const {
    constexpr Range stand_in{OperandId::self_clearing, 0, sizeof(Matrix)};
    std::uint64_t vertices = UINT32_MAX;
    const auto declare = [&](const VertexArray& array, Name stride, bool is_read) {
        const Range given = operands.whole(array.id);
        if (operands.has(array.id)) vertices = std::min(vertices, array.vertices_in(given.size));
        if (!is_read) return;
        step.bind(array.name, reads(given.size >= array.size ? given : stand_in));
        step.set(stride, array.stride / array.unit);
    };
    declare(positions, "position_stride", true);
    declare(transform_indices, "transform_index_stride", operands.has(transforms));
    declare(radii, "radius_stride", with_radii);
    step.set("vertex_count", vertices);
    if (operands.has(input_indices)) step.bind("input_indices", reads(operands.whole(input_indices)));
    if (operands.has(transforms)) {
        const Range given = operands.whole(transforms);
        step.set("transform_count", given.size / sizeof(Matrix));
        step.bind("transforms", reads(given.size >= sizeof(Matrix) ? given : stand_in));
    }
    step.define("LIST_BITS", operands.has(input_indices) ? output_.index_bits : 0);
    step.define("POSITION_FORMAT", static_cast<std::uint32_t>(desc_.position_format));
    step.define("HAS_TRANSFORMS", operands.has(transforms));
    step.define("HAS_RADII", with_radii);
}

Step DepthSort::key_loader_step(Builder& builder, bool drops) const {
    Step step({}, {}, "depth keys");
    step.kernel.key_loader = "ops/depth/key_loader.glsl";
    step.define("CULLS", drops);
    step.define("CORNERS", output_.corners);
    const bool with_radii = drops && operands.has(radii.id);
    declare_vertices(step, with_radii);
    declare_camera(builder, step, desc_, with_radii);
    return step;
}

Kind DepthSort::kind(const Builder& /*builder*/) const {
    return {static_cast<std::uint32_t>(desc_.position_format),
            static_cast<std::uint32_t>(desc_.key_steps),
            drops_,
            output_.corners,
            output_.index_bits,
            output_.limit != no_limit,
            operands.has(input_indices),
            operands.has(visible_count),
            operands.has(transforms),
            operands.has(radii.id)};
}

void DepthSort::for_each_form(const Visitor& visit) const {
    DepthSort form = *this;
    for (const std::uint32_t bits : typical_bit_counts(key_)) {
        form.set_key_bits(bits);
        visit(form);
    }
}

} // namespace glsort::detail
