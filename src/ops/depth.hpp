// Depth order of points, triangles or quads.
#pragma once

#include "ops/element_order.hpp"

namespace glsort::detail {

constexpr std::uint32_t corners_of(Primitive primitive) {
    if (primitive == Primitive::points) return 1;
    return primitive == Primitive::triangles ? 3 : 6;
}

/// One attribute of the vertices.
struct VertexArray {
    const char* name = "";
    std::uint32_t stride = 4;
    std::uint32_t size = 4;
    /// The bytes of one number, in which the shader counts the stride.
    std::uint32_t unit = 4;
    OperandId id = OperandId::none;
    /// Unless this range is empty, the shader reads it in place of the operand. It holds each corner's
    /// attribute.
    Range gathered{};

    [[nodiscard]] std::uint64_t bytes_of(std::uint64_t vertices) const {
        return vertices == 0 ? 0 : (vertices - 1) * stride + size;
    }
    [[nodiscard]] std::uint64_t vertices_in(std::uint64_t bytes) const {
        return bytes < size ? 0 : (bytes - size) / stride + 1;
    }
    /// The same attribute, with each vertex in words of its own and no gaps.
    [[nodiscard]] VertexArray dense() const {
        return {name, narrow(round_up(size, word_bytes)), size, unit, id, gathered};
    }
    /// The words of some vertices, of which the first must begin a word.
    [[nodiscard]] Range part(const Range& whole, std::uint64_t first, std::uint64_t vertices) const {
        return whole.part(first * stride, round_up(bytes_of(vertices), word_bytes));
    }
};

class DepthSort final : public ElementOrder {
public:
    explicit DepthSort(const DepthSortDesc& desc);

    [[nodiscard]] std::uint64_t binding_limit(const Device& device) const override;
    [[nodiscard]] Status check_limits(const Device& device) const override;
    void measure_scratch(const Platform& platform, std::uint64_t elements,
                         ScratchArena& arena) const override;
    void add_steps(Builder& builder) const override;
    [[nodiscard]] Kind kind(const Builder& builder) const override;
    void for_each_form(const Visitor& visit) const override;
    /// Gathers the vertices if sorts of that kind do, however few they are. This is for the self-check.
    void gather_as(const Kind& kind) { always_gathers_ = kind.front() != 0; }

    VertexArray positions;
    VertexArray transform_indices;
    VertexArray radii;
    OperandId transforms = OperandId::none;
    /// With instances, this is the count buffer, since its count is not that of the sort's elements.
    OperandId live_points = OperandId::none;

private:
    VertexArray add_vertex_array(BufferRef ref, VertexArray array);
    void add_index_operands();
    void set_key_bits(std::uint32_t bits);
    void for_each_key_width(const Visitor& visit) const;
    [[nodiscard]] bool has_instances() const { return desc_.instance_count != unset_count; }
    [[nodiscard]] bool keeps_behind_eye_last() const {
        return desc_.limit != no_limit && desc_.culling == Culling::none;
    }
    /// If a list's vertices exceed a binding, each corner's attributes are first gathered in scratch.
    [[nodiscard]] bool gathers(const Device& device) const {
        return always_gathers_ || operands.has_oversized_input(device);
    }
    [[nodiscard]] DepthSort with_gathered_vertices(std::uint64_t elements, ScratchArena& arena) const;
    void add_gather(Builder& builder, const VertexArray& array, int pass) const;
    [[nodiscard]] std::uint64_t vertex_count() const;
    [[nodiscard]] Step key_loader_step(Builder& builder, bool drops) const override;
    [[nodiscard]] std::uint32_t loader_bindings() const override;
    void declare_vertices(Step& step, bool with_radii) const;
    [[nodiscard]] std::uint64_t vertex_window(const Device& device) const;
    [[nodiscard]] std::uint64_t window(const Device& device) const override;
    void bind_window(Step& step, std::uint64_t first, std::uint64_t elements) const override;

    DepthSortDesc desc_;
    bool always_gathers_ = false;
};

Result<DepthSort> describe(const DepthSortDesc& desc);

} // namespace glsort::detail
