// An idle GPU lowers its clocks: after the CPU's reference sort, an H100 sorts five times slower.
#pragma once

#include "bench/gpu_words.hpp"

#include <chrono>
#include <optional>

namespace glsort::tool {

class GpuClocks {
public:
    /// Keeps the GPU busy for a moment, unless that was done just now.
    void raise() {
        using std::chrono::milliseconds;
        if (words_ && Clock::now() - raised_ < milliseconds(400)) return;
        if (!words_) words_.emplace();
        for (const Clock::time_point start = Clock::now(); Clock::now() - start < milliseconds(100);) {
            for (int turn = 0; turn < 8; ++turn)
                words_->hold();
            glFinish();
        }
        raised_ = Clock::now();
    }

private:
    using Clock = std::chrono::steady_clock;
    std::optional<GpuWords> words_;
    Clock::time_point raised_;
};

} // namespace glsort::tool
