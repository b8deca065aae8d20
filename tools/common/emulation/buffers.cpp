#include "common/emulation/buffers.hpp"

namespace glsort::emulation {
namespace {

constexpr std::uint32_t report_binding = detail::binding_count;

} // namespace

BoundsCheck::BoundsCheck(Hooks& hooks) : report_(std::vector<std::uint32_t>(3)) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, report_binding, report_.id());
    append(hooks, "include/access.glsl",
           define("STRAY_BINDING", report_binding) + substitute("checked_access.glsl"));
}

std::string BoundsCheck::take_report() {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const std::vector<std::uint32_t> words = report_.download();
    if (words[0] == 0) return "";
    report_.fill(0);
    return std::to_string(words[0]) + " stray accesses, the first to element " + std::to_string(words[1]) +
           " of " + std::to_string(words[2]);
}

} // namespace glsort::emulation
