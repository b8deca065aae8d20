#pragma once

#include "gl/state_guard.hpp"
#include "plan/plan.hpp"

namespace glsort::detail {

/// Where each operand's bytes begin.
using Buffers = ByOperand<BufferRef>;

/// A plan while it runs.
struct Run {
    const Plan& plan;
    const Device& device;
    const Buffers& buffers;
    /// Whatever is bound through this is put back for the host.
    gl::StateGuard& state;

    [[nodiscard]] BufferRef resolve(const Range& range) const {
        return {buffers[range.operand].buffer, buffers[range.operand].offset + range.offset, range.size};
    }
    /// Binds from the aligned offset below the range, and returns the words between the two.
    std::uint32_t bind(std::uint32_t binding, const Range& range) const;
};

/// Hears of a plan as it runs. It may issue GL commands, with barriers of its own, if it changes the bindings
/// and the program only through the run.
class Observer {
public:
    virtual ~Observer() = default;
    virtual void before_plan(const Run& /*run*/) {}
    /// The first of these gets the stage's first step, and the second its last.
    virtual void before_stage(const Run& /*run*/, const Step& /*step*/) {}
    virtual void after_stage(const Run& /*run*/, const Step& /*step*/) {}
    virtual void after_plan(const Run& /*run*/) {}
    /// This is asked after each stage, and an error ends the run there.
    [[nodiscard]] virtual Status verdict() const { return {}; }
};

} // namespace glsort::detail
