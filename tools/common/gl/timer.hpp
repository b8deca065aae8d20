#pragma once

#include <glad/gl.h>

#include <array>
#include <cstdint>
#include <functional>

namespace glsort::support {

/// Times the GL commands between its construction and `stop`, with two timestamp queries.
class GpuTimer {
public:
    /// A software renderer stamps a query when it is flushed, which without help is after the work.
    /// `lead_in` may queue work for the idle GPU, which is not timed.
    explicit GpuTimer(bool software_renderer, const std::function<void()>& lead_in = {}) {
        glCreateQueries(GL_TIMESTAMP, 2, queries_.data());
        glFinish();
        if (lead_in) lead_in();
        glQueryCounter(queries_[0], GL_TIMESTAMP);
        if (software_renderer) static_cast<void>(result(0));
    }
    GpuTimer(const GpuTimer&) = delete;
    GpuTimer& operator=(const GpuTimer&) = delete;
    ~GpuTimer() { glDeleteQueries(2, queries_.data()); }

    /// Waits for the GPU and returns nanoseconds.
    std::uint64_t stop() {
        glQueryCounter(queries_[1], GL_TIMESTAMP);
        const std::uint64_t end = result(1);
        const std::uint64_t start = result(0);
        return end > start ? end - start : 0;
    }

private:
    [[nodiscard]] std::uint64_t result(std::size_t query) const {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(queries_[query], GL_QUERY_RESULT, &nanoseconds);
        return nanoseconds;
    }

    std::array<GLuint, 2> queries_{};
};

} // namespace glsort::support
