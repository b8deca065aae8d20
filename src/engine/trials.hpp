// Short runs that find out what a driver really does. They wait for the GPU.
#pragma once

#include "gl/programs.hpp"
#include "plan/planner.hpp"

namespace glsort::detail {

Result<std::uint32_t> measure_subgroup_width(const gl::Context& gl, gl::Programs& programs,
                                             const Device& device);

/// Sorts a few tiles with the variant's kernels, which have been built, and compares with a sort on the CPU.
Status self_check(const gl::Context& gl, const gl::Programs& programs, Planner planner, Variant variant);

} // namespace glsort::detail
