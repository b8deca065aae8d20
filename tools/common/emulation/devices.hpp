// What other GPUs tell the planner.
#pragma once

#include "common/emulation/edits.hpp"

namespace glsort::emulation {

/// The device gets this vendor's tunings. The driver must have room for `shared_bytes`.
void pose_as(Hooks& hooks, detail::Vendor vendor, std::uint32_t shared_bytes);

/// The device keeps its limits but gets this vendor's tunings, so that they can be timed on it.
void take_tuning_of(Hooks& hooks, detail::Vendor vendor);

/// The limits are the least that OpenGL 4.5 allows, and the tuning is that of an unknown vendor.
void limit_to_minimum(Hooks& hooks);

/// A compute shader gets the 128 invocations and 16 KiB of shared memory that OpenGL ES 3.1 guarantees. A
/// kernel that needs more does not compile, because each also declares all the other shared memory that the
/// driver has.
void limit_to_small_device(Hooks& hooks);

/// The planner believes this width, whatever the kernels run at.
void misreport_width(Hooks& hooks, std::uint32_t width);

} // namespace glsort::emulation
