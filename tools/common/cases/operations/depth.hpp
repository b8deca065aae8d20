// The options and the scene of a depth sort. depth_scene.cpp generates it, and depth_reference.cpp orders it.
#pragma once

#include "common/cases/reference.hpp"

namespace glsort::support {

inline constexpr std::uint32_t camera_count = 4;

struct DepthOptions {
    /// Cameras 0 to 3 look from the front, from the centre, from a corner, and along the top.
    std::uint32_t camera = 0;
    DepthMetric metric = DepthMetric::view_depth;
    DepthOrder order = DepthOrder::back_to_front;
    Culling culling = Culling::none;
    float cull_margin = 0;
    std::uint32_t key_bits = 32;
    std::uint32_t stride = 12;
    /// Sorts a random list of vertex numbers, with repeats and a few past the end.
    bool index_list = false;
    Forward forward = Forward::negative_z;
    /// The vertices fall into so many runs, each with a transform. Generated ones include a few strays.
    std::uint32_t objects = 0;
    bool radii = false;
    Primitive primitive = Primitive::points;
    IndexType index_type = IndexType::u32;
    PositionFormat position_format = PositionFormat::f32;
    KeySteps key_steps = KeySteps::even;
    /// The list is also the output.
    bool in_place = false;
    /// Unless this is 0, all points come once under each of so many transforms.
    std::uint32_t instances = 0;

    [[nodiscard]] std::uint32_t corners() const {
        return std::array{1U, 3U, 6U}[static_cast<std::size_t>(primitive)];
    }
    [[nodiscard]] std::uint64_t copies() const { return instances != 0 ? instances : 1; }
    [[nodiscard]] std::uint32_t index_bits() const { return index_type == IndexType::u16 ? 16 : 32; }
    /// The stride of the transform numbers and the radii, which spread out as the positions do.
    [[nodiscard]] std::uint32_t word_stride() const { return stride <= 12 ? 4 : stride / 4 * 4; }
};

struct Mesh {
    /// Three floats a vertex.
    Words positions;
    /// For a format of 16 bits, the numbers that stand for those, one to a word.
    Words stored_positions;
    /// Each is empty, or has a word for each vertex.
    Words transform_indices;
    Words radii;
    std::vector<Matrix> transforms;
    /// The vertex at each corner of each element.
    Words corners;
};

Mesh make_mesh(const Case& c);
/// Places the case's camera by the bounds of the finite positions. Some of them lie outside its frustum.
Camera place_camera(const Case& c, const Words& positions);
/// The bits of its model-view matrix, and then of its projection.
Words matrix_words(const Camera& camera);

/// Whether the limit tells the sides of the eye apart.
bool keeps_behind_eye_last(const Case& c);
/// The elements that culling and the limit keep, in drawing order.
Words depth_order(const Case& c, const Camera& camera, const Mesh& mesh);
KeptElements cull_and_make_keys(const Case& c, const Camera& camera, const Mesh& mesh);

} // namespace glsort::support
