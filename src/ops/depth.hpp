// Depth order of points or triangles.
#pragma once

#include "ops/element_order.hpp"

namespace glsort::detail {

/// One attribute of the vertices.
struct VertexArray {
    const char* name = "";
    std::uint32_t stride = 4;
    std::uint32_t size = 4;
    /// The bytes of one number, in which the shader counts the stride.
    std::uint32_t unit = 4;
    OperandId id = OperandId::none;

    [[nodiscard]] std::uint64_t bytes_of(std::uint64_t vertices) const {
        return vertices == 0 ? 0 : round_up((vertices - 1) * stride + size, word_bytes);
    }
    [[nodiscard]] std::uint64_t vertices_in(std::uint64_t bytes) const {
        return bytes < size ? 0 : (bytes - size) / stride + 1;
    }
};

class DepthSort final : public ElementOrder {
public:
    explicit DepthSort(const DepthSortDesc& desc);

    [[nodiscard]] std::uint64_t binding_limit(const Device& device) const override;
    [[nodiscard]] Kind kind(const Builder& builder) const override;
    void for_each_form(const Visitor& visit) const override;

    VertexArray positions;
    VertexArray transform_indices;
    VertexArray radii;
    OperandId transforms = OperandId::none;

private:
    VertexArray add_vertex_array(BufferRef ref, VertexArray array);
    void set_key_bits(std::uint32_t bits);
    [[nodiscard]] Step key_loader_step(Builder& builder, bool drops) const override;
    [[nodiscard]] std::uint32_t loader_bindings() const override;
    void declare_vertices(Step& step, bool with_radii) const;
    [[nodiscard]] std::uint64_t window(const Device& device) const override;
    void bind_window(Step& step, std::uint64_t first, std::uint64_t elements) const override;

    DepthSortDesc desc_;
};

Result<DepthSort> describe(const DepthSortDesc& desc);

} // namespace glsort::detail
