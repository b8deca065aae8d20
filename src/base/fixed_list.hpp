#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>

namespace glsort::detail {

/// A short list that never allocates, since a prepared sort must not.
template <class T, std::size_t Capacity>
class FixedList {
public:
    static constexpr std::size_t capacity = Capacity;

    void push_back(const T& item) {
        assert(size_ < Capacity);
        if (size_ < Capacity) items_[size_++] = item;
    }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool contains(const T& item) const { return std::find(begin(), end(), item) != end(); }
    [[nodiscard]] const T& operator[](std::size_t index) const { return items_[index]; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return items_.data() + size_; }

private:
    std::array<T, Capacity> items_{};
    std::size_t size_ = 0;
};

} // namespace glsort::detail
