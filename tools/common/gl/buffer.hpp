#pragma once

#include <glad/gl.h>
#include <glsort/descriptions.hpp>

#include <cstdint>
#include <stdexcept>
#include <vector>

namespace glsort::support {

class OutOfMemoryError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// NVIDIA's driver moves a buffer that is read directly to the host's memory. It stays there, and a sort that
/// takes its count from it, or works in it, is then up to a hundred times slower.
enum class Reads { direct, through_a_copy };

/// Whether the current context has glBufferStorage.
bool has_immutable_buffers();

/// Owns a GL buffer of a fixed size. Offsets and sizes are in bytes.
class Buffer {
public:
    Buffer() = default;
    /// Throws OutOfMemoryError. A size of 0 gives a real buffer of no bytes.
    explicit Buffer(std::uint64_t size, const void* data = nullptr, Reads reads = Reads::direct);
    template <class T>
    explicit Buffer(const std::vector<T>& items) : Buffer(items.size() * sizeof(T), items.data()) {}
    Buffer(Buffer&& other) noexcept;
    Buffer& operator=(Buffer&& other) noexcept;
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer();

    [[nodiscard]] GLuint id() const { return id_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] BufferRef ref(std::uint64_t offset = 0, std::uint64_t size = to_the_end) const {
        return {id_, offset, size};
    }

    void write(std::uint64_t offset, const void* data, std::uint64_t size) const;
    void read(std::uint64_t offset, void* data, std::uint64_t size) const;
    void fill(std::uint32_t word, std::uint64_t offset = 0, std::uint64_t size = to_the_end) const;

    template <class T>
    void upload(const std::vector<T>& items, std::uint64_t offset = 0) const {
        write(offset, items.data(), items.size() * sizeof(T));
    }
    /// By default, all the items from `offset` to the end.
    template <class T = std::uint32_t>
    [[nodiscard]] std::vector<T> download(std::uint64_t offset = 0, std::uint64_t count = to_the_end) const {
        std::vector<T> items(count == to_the_end ? (size_ - offset) / sizeof(T) : count);
        read(offset, items.data(), items.size() * sizeof(T));
        return items;
    }

private:
    GLuint id_ = 0;
    std::uint64_t size_ = 0;
    Reads reads_ = Reads::direct;
};

} // namespace glsort::support
