#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace glsort::support {

unsigned core_count();

/// Calls `work(begin, end)` on pieces of [0, count), each of `piece` items, from every core.
void parallel_for(std::uint64_t count, std::uint64_t piece,
                  const std::function<void(std::uint64_t, std::uint64_t)>& work);

/// A piece for work that costs little an item. Less is not worth a thread.
inline constexpr std::uint64_t cheap_piece = 1 << 16;

/// std::stable_sort on a piece for each core, then std::inplace_merge, which is stable too.
template <class Item, class Less>
void parallel_stable_sort(Item* items, std::uint64_t count, const Less& less) {
    const std::uint64_t piece = std::max(cheap_piece, count / core_count() + 1);
    parallel_for(count, piece, [&](std::uint64_t begin, std::uint64_t end) {
        std::stable_sort(items + begin, items + end, less);
    });
    for (std::uint64_t run = piece; run < count; run *= 2) {
        parallel_for(count, 2 * run, [&](std::uint64_t begin, std::uint64_t end) {
            std::inplace_merge(items + begin, items + std::min(begin + run, end), items + end, less);
        });
    }
}

} // namespace glsort::support
