#include "common/gl/buffer.hpp"

#include "common/gl/context.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace glsort::support {

bool has_immutable_buffers() {
    return has_extension("GL_ARB_buffer_storage") || has_extension("GL_EXT_buffer_storage");
}

Buffer::Buffer(std::uint64_t size, const void* data, Reads reads) : size_(size), reads_(reads) {
    glCreateBuffers(1, &id_);
    // A driver may move a mutable buffer to the host, whole, to serve a small read. Small ones stay mutable,
    // so that tests can map and resize them.
    if (size >= std::uint64_t{1} << 22 && has_immutable_buffers()) {
        glNamedBufferStorage(id_, static_cast<GLsizeiptr>(size), data, GL_DYNAMIC_STORAGE_BIT);
    } else {
        glNamedBufferData(id_, static_cast<GLsizeiptr>(size), data, GL_DYNAMIC_COPY);
    }
    // Some drivers report the size that was asked for even when they have no memory, but all raise the error.
    // Small buffers leave glGetError alone, so that making one hides no earlier error from a test.
    constexpr std::uint64_t large = std::uint64_t{1} << 26;
    GLint64 allocated = 0;
    glGetNamedBufferParameteri64v(id_, GL_BUFFER_SIZE, &allocated);
    const bool wrong_size = static_cast<std::uint64_t>(allocated) != size;
    if (((wrong_size || size >= large) && glGetError() == GL_OUT_OF_MEMORY) || wrong_size) {
        glDeleteBuffers(1, &id_);
        throw OutOfMemoryError("the driver cannot allocate a buffer of " + std::to_string(size) + " bytes");
    }
}

Buffer::Buffer(Buffer&& other) noexcept
    : id_(std::exchange(other.id_, 0)), size_(std::exchange(other.size_, 0)), reads_(other.reads_) {}

Buffer& Buffer::operator=(Buffer&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(size_, other.size_);
    std::swap(reads_, other.reads_);
    return *this;
}

Buffer::~Buffer() {
    if (id_ != 0) glDeleteBuffers(1, &id_);
}

void Buffer::write(std::uint64_t offset, const void* data, std::uint64_t size) const {
    if (size != 0)
        glNamedBufferSubData(id_, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(size), data);
}

void Buffer::read(std::uint64_t offset, void* data, std::uint64_t size) const {
    if (size == 0) return;
    if (reads_ == Reads::direct)
        return glGetNamedBufferSubData(id_, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(size),
                                       data);
    const std::uint64_t piece = std::min<std::uint64_t>(size, 1 << 24);
    GLuint copy = 0;
    glCreateBuffers(1, &copy);
    glNamedBufferData(copy, static_cast<GLsizeiptr>(piece), nullptr, GL_STREAM_READ);
    for (std::uint64_t done = 0; done < size; done += piece) {
        const auto bytes = static_cast<GLsizeiptr>(std::min(piece, size - done));
        glCopyNamedBufferSubData(id_, copy, static_cast<GLintptr>(offset + done), 0, bytes);
        glGetNamedBufferSubData(copy, 0, bytes, static_cast<char*>(data) + done);
    }
    glDeleteBuffers(1, &copy);
}

void Buffer::fill(std::uint32_t word, std::uint64_t offset, std::uint64_t size) const {
    size = std::min(size, size_ - offset);
    if (size == 0) return;
    glClearNamedBufferSubData(id_, GL_R32UI, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(size),
                              GL_RED_INTEGER, GL_UNSIGNED_INT, &word);
}

} // namespace glsort::support
