// What the timed CUDA code shares.
#pragma once

#include "cub_sorts.hpp"

#include <stdexcept>

namespace glsort::cub_bench {

inline void check(cudaError_t error) {
    if (error != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(error));
}

class DeviceWords {
public:
    explicit DeviceWords(std::size_t size) : size_(size) { check(cudaMalloc(&words_, 4 * size + 4)); }
    explicit DeviceWords(const Words& words) : DeviceWords(words.size()) {
        check(cudaMemcpy(words_, words.data(), 4 * size_, cudaMemcpyHostToDevice));
    }
    DeviceWords(const DeviceWords&) = delete;
    DeviceWords& operator=(const DeviceWords&) = delete;
    ~DeviceWords() { cudaFree(words_); }

    template <class T = std::uint32_t>
    T* data() const {
        return static_cast<T*>(words_);
    }
    std::size_t size() const { return size_; }

private:
    void* words_ = nullptr;
    std::size_t size_;
};

/// One input, ready on the GPU.
class Run {
public:
    virtual ~Run() = default;
    virtual void restore() const = 0;
    /// With no scratch, it only sets `bytes`.
    virtual cudaError_t sort(void* scratch, std::size_t& bytes) = 0;
    /// Sets the word if the result differs from the CPU's.
    virtual void compare(std::uint32_t* differs) const = 0;
};

} // namespace glsort::cub_bench
