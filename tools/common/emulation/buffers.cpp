#include "common/emulation/buffers.hpp"

namespace glsort::emulation {
namespace {

constexpr std::uint32_t report_binding = detail::binding_count;
constexpr std::uint32_t tile_binding = detail::binding_count + 1;
constexpr std::uint32_t max_tile_words = 16384;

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

TileMemoryBuffer::TileMemoryBuffer(Hooks& hooks) : memory_(std::uint64_t{4} * max_groups * max_tile_words) {
    // Like shared memory, it starts with no useful content.
    memory_.fill(0xA5A5A5A5);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, tile_binding, memory_.id());
    edit_device(hooks, [](detail::Device& device) { device.max_groups = max_groups; });
    // What is left of the old declaration becomes an array that nothing uses.
    replace(hooks, "block/exchange.glsl", "shared uint tile_memory[",
            define("TILE_BINDING", tile_binding) + define("TILE_WORDS", max_tile_words) +
                substitute("tile_in_buffer.glsl") + "#define tile_memory OWN_SLICE\nuint unused_tile[");
}

} // namespace glsort::emulation
