#include "failing_new.hpp"

#include <cstdlib>
#include <new>

bool out_of_memory = false;

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    return out_of_memory ? nullptr : std::malloc(bytes == 0 ? 1 : bytes);
}

void* operator new(std::size_t bytes) {
    void* const memory = operator new(bytes, std::nothrow);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}
