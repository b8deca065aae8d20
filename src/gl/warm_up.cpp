#include "gl/warm_up.hpp"

#include "gl/executor.hpp"

namespace glsort::detail {

Status warm_up(const gl::Context& gl, const gl::Programs& programs, const Device& device,
               const std::vector<Kernel>& kernels) {
    Plan plan;
    for (const Kernel& kernel : kernels) {
        if (kernel.user_code == 0) continue;
        Step& step = plan.steps.emplace_back();
        step.kernel = kernel;
        // GL would drop a direct dispatch of no groups before the driver saw it.
        step.indirect = {OperandId::self_clearing, 0, 3 * word_bytes};
    }
    if (plan.steps.empty()) return {};

    // One buffer of zeros is the command, and stands behind every block.
    static_assert(counter_buffer_bytes >= max_parameter_bytes);
    const Result<gl::Buffer> zeros = gl::create_counter_buffer(gl);
    if (!zeros) return zeros.status();
    Execution execution;
    execution.buffers[OperandId::self_clearing] = {zeros->name()};
    execution.parameter_buffer = zeros->name();
    return execute(gl, programs, device, plan, execution);
}

} // namespace glsort::detail
