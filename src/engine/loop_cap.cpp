#include "engine/loop_cap.hpp"

#include "base/message.hpp"

namespace glsort::detail {

Status LoopCap::prepare() {
    if (word_.name() != 0 && is_reached_ == 0) return {};
    constexpr std::uint32_t clear = 0;
    Result<gl::Buffer> word = gl::create_buffer(gl_, "glsort loop cap", word_bytes, &clear);
    if (!word) return word.status();
    word_ = std::move(*word);
    is_reached_ = clear;
    return {};
}

Status LoopCap::bind(gl::StateGuard& guard) const {
    Status status = guard.save({1U << loop_cap_binding});
    if (status) guard.bind_storage(loop_cap_binding, {word_.name()});
    return status;
}

void LoopCap::after_stage(const Run& /*run*/, const Step& step) {
    if (step.kernel.user_code == 0) return;
    gl_.MemoryBarrier(gl::buffer_update_barrier);
    gl::read_buffer(gl_, word_, word_bytes, &is_reached_);
}

Status LoopCap::verdict() const {
    if (is_reached_ == 0) return {};
    return failure(
        StatusCode::unsupported,
        "your GLSL reached llvmpipe's cap on loops, 65,535 iterations in all of a thread's calls, so "
        "the sort stopped with its inputs unchanged: shorten the loops, or compute their results first");
}

} // namespace glsort::detail
