// Large sparse arrays, with a bound on the memory that they take together.
#pragma once

#include "watch/shader/unchecked.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace glsort::watch {

class MemoryBudget {
public:
    explicit MemoryBudget(std::uint64_t bytes) : left_(bytes) {}

    /// Throws Unchecked.
    void take(std::uint64_t bytes) {
        if (bytes > left_)
            throw Unchecked("it touches more than can be followed: raise --memory, or use a smaller input");
        left_ -= bytes;
    }

private:
    std::uint64_t left_;
};

/// Its items never move.
template <class Item>
class Paged {
public:
    static constexpr std::size_t page_size = 1024;

    Item& at(std::uint64_t index, MemoryBudget& budget) {
        const std::size_t number = index / page_size;
        if (number >= pages_.size()) {
            budget.take((number + 1 - pages_.size()) * sizeof(void*));
            pages_.resize(number + 1);
        }
        if (!pages_[number]) {
            budget.take(sizeof(Page));
            pages_[number] = std::make_unique<Page>();
        }
        return (*pages_[number])[index % page_size];
    }

    /// Null if nothing on its page has been asked for. The rest of the page follows it.
    [[nodiscard]] const Item* find(std::uint64_t index) const {
        const std::size_t number = index / page_size;
        return number < pages_.size() && pages_[number] ? &(*pages_[number])[index % page_size] : nullptr;
    }

    [[nodiscard]] std::uint64_t size() const { return pages_.size() * page_size; }

private:
    using Page = std::array<Item, page_size>;
    std::vector<std::unique_ptr<Page>> pages_;
};

} // namespace glsort::watch
