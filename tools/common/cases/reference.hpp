// The right answers, from std::stable_sort. Nothing here shares code with the library.
#pragma once

#include "common/cases/case.hpp"

namespace glsort::support {

/// An order lists, for each place of the output, the input position of the element that belongs there.

/// Sorts the case's live keys within each segment of `offsets`. Other elements keep their place.
Words key_order(const Case& c, const Words& keys, const Words& offsets);

/// The case's bit range of a key's order-preserving form, moved down to bit 0.
std::uint64_t compared_bits(const Case& c, std::uint64_t key);

/// The numbers of the live elements that culling or a key function keeps, and the keys that the GPU sorts.
struct KeptElements {
    Words elements;
    Words keys;
};

/// The elements at these positions.
Words pick(const Words& elements, std::uint32_t element_words, const Words& order);

/// `elements` with the first `order.size()` of them rearranged.
Words apply_order(const Words& elements, std::uint32_t element_words, const Words& order);

} // namespace glsort::support
