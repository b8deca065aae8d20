// Some drivers make a program's machine code only at its first dispatch. The self-check runs the library's
// own kernels, but none that holds a user's GLSL.
#pragma once

#include "gl/programs.hpp"

namespace glsort::detail {

/// Gives each of these built kernels that holds a user's GLSL a dispatch of no groups, so that GLSL never
/// runs.
Status warm_up(const gl::Context& gl, const gl::Programs& programs, const Device& device,
               const std::vector<Kernel>& kernels);

} // namespace glsort::detail
