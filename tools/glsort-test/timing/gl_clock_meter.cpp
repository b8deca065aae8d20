#include "timing/clocks.hpp"

#include "common/gl/buffer.hpp"
#include "common/gl/program.hpp"
#include "common/gl/timer.hpp"

#include <algorithm>
#include <array>

namespace glsort::tool {
namespace {

// A chain of arithmetic takes a fixed number of cycles, and leaves the caches alone. With one invocation a
// group, many groups keep every core busy without drawing the power that would lower the clocks again.
constexpr const char* chain_kernel = R"(
layout(local_size_x = 1) in;
layout(std430, binding = 0) writeonly buffer Sink { uint sink; };

void main() {
    uint word = gl_WorkGroupID.x;
    for (uint turn = 0u; turn < 8000u; ++turn) word = (word ^ (word >> 15)) * 0x2C1B3C6Du + turn;
    if (word == 1u) sink = word;
})";

class GlClockMeter final : public ClockMeter {
public:
    // The median, since another program may interrupt one.
    std::uint64_t probe() override {
        std::array<std::uint64_t, 3> times{};
        for (std::uint64_t& time : times) {
            support::GpuTimer timer(false, [this] { dispatch(1); });
            dispatch(1);
            time = timer.stop();
        }
        std::sort(times.begin(), times.end());
        return times[1];
    }

    // It grows to fit the GPU: what fills a large one would time out on a small one.
    void load() override {
        constexpr GLuint most_groups = 32768;
        const auto start = now();
        dispatch(groups_);
        glFinish();
        if (now() - start < std::chrono::milliseconds(8) && groups_ < most_groups) groups_ *= 2;
    }

private:
    void dispatch(GLuint groups) const {
        glUseProgram(program_.id());
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, sink_.id());
        glDispatchCompute(groups, 1, 1);
        glUseProgram(0);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    }

    support::Buffer sink_{4};
    support::ComputeProgram program_{chain_kernel};
    GLuint groups_ = 64;
};

} // namespace

std::unique_ptr<ClockMeter> make_gl_clock_meter() {
    return std::make_unique<GlClockMeter>();
}

} // namespace glsort::tool
