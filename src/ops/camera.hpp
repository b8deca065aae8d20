// What the shaders of depth order need to know of the camera: its matrices, its planes and its key steps.
#pragma once

#include "plan/builder.hpp"

#include <glsort/status.hpp>

namespace glsort::detail {

Status check_camera(const DepthSortDesc& desc);

/// For shaders/ops/depth/vertices.glsl, culling.glsl and key_loader.glsl.
void declare_camera(Builder& builder, Step& step, const DepthSortDesc& desc, bool has_radii);

} // namespace glsort::detail
