// Runs a plan. Nothing else binds, dispatches or places memory barriers.
#pragma once

#include "gl/observer.hpp"
#include "gl/programs.hpp"
#include "plan/user_facts.hpp"

namespace glsort::detail {

struct Execution {
    Buffers buffers;
    /// The uniform buffer with the parameters of a user's GLSL, or 0.
    gl::Uint parameter_buffer = 0;
    /// These are written to it.
    UserParameters parameters;
    bool restore_bindings = true;
    /// The bits of the memory barrier before the first step, or 0.
    gl::Enum barrier_before = gl::storage_barrier;
    bool barrier_after = true;
    /// Null entries are left out.
    std::array<Observer*, 4> observers{};
};

/// Every kernel of the plan must have been built. State that the host could not get back is refused first,
/// and an observer may end the run early.
Status execute(const gl::Functions& gl, const gl::Programs& programs, const Device& device, const Plan& plan,
               const Execution& execution);

} // namespace glsort::detail
