#include "gl/sparse_buffer.hpp"

#include "base/arithmetic.hpp"

#include <algorithm>
#include <vector>

namespace glsort::detail::gl {
namespace {

/// Pages are committed in parts, since one commitment of 2 GB reset an NVIDIA context.
constexpr std::uint64_t part_bytes = 32 << 20;
constexpr std::uint32_t marker = 0x5CA77E12;

} // namespace

// A failed commitment shows only in glGetError, and its pages would then lose all writes. So the marker is
// copied to the last word of each part, and from there to `probes_`.
SparseBuffer::SparseBuffer(const Context& gl, const char* label, std::uint64_t bytes)
    : gl_(gl), parts_(narrow(divide_up(bytes, part_bytes))) {
    std::vector<std::uint32_t> words(parts_);
    words.push_back(marker);
    Result<Buffer> probes = create_buffer(gl, label, words.size() * word_bytes, words.data());
    if (!probes || !check_can_copy(gl)) return;
    Result<Buffer> buffer = create_buffer(gl, label, bytes, nullptr, Storage::sparse);
    if (!buffer) return;
    probes_ = std::move(*probes);
    buffer_ = std::move(*buffer);
    for (std::size_t part = 0; part < parts_; ++part) {
        const std::uint64_t begin = part * part_bytes;
        const std::uint64_t end = std::min(begin + part_bytes, bytes);
        commit_pages(gl, buffer_, begin, end - begin);
        const BufferRef last_word{buffer_.name(), end - word_bytes};
        copy_buffer(gl, {probes_.name(), parts_ * word_bytes}, last_word, word_bytes);
        copy_buffer(gl, last_word, {probes_.name(), part * word_bytes}, word_bytes);
        gl.Flush();
    }
}

std::optional<Buffer> SparseBuffer::finish() {
    if (buffer_.name() == 0) return std::nullopt;
    std::vector<std::uint32_t> words(parts_);
    read_buffer(gl_, probes_, parts_ * word_bytes, words.data());
    Buffer buffer = std::move(buffer_);
    if (words != std::vector<std::uint32_t>(parts_, marker)) return std::nullopt;
    return buffer;
}

} // namespace glsort::detail::gl
