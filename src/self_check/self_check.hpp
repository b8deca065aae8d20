// Short runs that find out what a driver really does. They wait for the GPU.
#pragma once

#include "gl/programs.hpp"
#include "ops/planner.hpp"

namespace glsort::detail {

Step probe_step(bool uses_subgroups = true);
Result<std::uint32_t> measure_subgroup_width(const gl::Context& gl, gl::Programs& programs,
                                             const Device& device);

/// The kernels that the check's trials run.
std::vector<Kernel> trial_kernels(const Platform& platform, const Check& check);

/// Runs the check's trials, whose kernels have been built, and compares their results with the CPU's.
Status self_check(const gl::Context& gl, gl::Programs& programs, const Platform& platform,
                  const Check& check);

} // namespace glsort::detail
