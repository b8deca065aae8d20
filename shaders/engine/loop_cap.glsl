// Finds out whether the driver has cut a kernel's loops short. It follows a kernel whose `main` is renamed run_kernel.
// Once llvmpipe has counted its greatest number of iterations in a thread, it leaves every loop after one.
// Outputs: reached_loop_cap is set if so, and otherwise left alone.
layout(std430, binding = BINDING_LOOP_CAP) buffer LoopCapBlock { uint reached_loop_cap; };

void main() {
    run_kernel();
    // Plans use the x axis only, so this adds 0, and the compiler cannot unroll the loop.
    uint wanted_turns = 8u + gl_WorkGroupID.y;
    uint turns_taken = 0u;
    while (turns_taken < wanted_turns) ++turns_taken;
    if (turns_taken != wanted_turns) atomicOr(reached_loop_cap, 1u);
}
