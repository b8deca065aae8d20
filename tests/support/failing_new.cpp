#include "support/failing_new.hpp"

#include <cstdlib>
#include <new>

thread_local bool (*glsort::test::allocation_fails)() = nullptr;

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    const auto fails = glsort::test::allocation_fails;
    return fails != nullptr && fails() ? nullptr : std::malloc(bytes == 0 ? 1 : bytes);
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
