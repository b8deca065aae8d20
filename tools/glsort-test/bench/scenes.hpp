// What a renderer might have to order, and a camera that circles in it.
#pragma once

#include "common/cases/case.hpp"

namespace glsort::tool {

/// Three floats a point. An empty one is replaced by a generated stand-in.
struct Scans {
    support::Words splats;
    support::Words room;
};

enum class SceneKind {
    splats,     ///< Seen from outside. Thinned out, or as turned copies.
    room,       ///< The same, with the camera inside.
    background, ///< Splats in a shell that is up to 500 times as far away, shuffled.
    ties,       ///< Splats, a third of which lie in one point.
};
inline constexpr std::array scene_kinds{SceneKind::splats, SceneKind::room, SceneKind::background,
                                        SceneKind::ties};

const char* to_string(SceneKind kind);
support::Words scene_positions(SceneKind kind, const Scans& scans, std::uint64_t count);
support::Camera scene_camera(SceneKind kind, double degrees, float field_of_view);

} // namespace glsort::tool
