// llvmpipe silently ends a thread's loops after 65,535 iterations in all, which only a user's own loops
// reach. There, kernels with such GLSL report it, and the sort stops before a wrong result can replace any
// input.
#pragma once

#include "gl/objects.hpp"
#include "gl/observer.hpp"

namespace glsort::detail {

class LoopCap final : public Observer {
public:
    explicit LoopCap(const gl::Context& gl) : gl_(gl) {}

    /// Allocates the word that the kernels set, unless there is one that is still clear.
    Status prepare();
    /// Binds that word for as long as the guard lasts. Call it after `prepare`.
    Status bind(gl::StateGuard& guard) const;

    /// A software renderer has finished a dispatch when it returns, so reading the word costs no wait.
    void after_stage(const Run& run, const Step& step) override;
    [[nodiscard]] Status verdict() const override;

private:
    const gl::Context& gl_;
    gl::Buffer word_;
    std::uint32_t is_reached_ = 0;
};

} // namespace glsort::detail
