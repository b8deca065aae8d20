// What the manual says about keys, on the CPU. `bits` is a key as it lies in memory: see `load_key`.
#pragma once

#include "common/cases/case.hpp"

#include <cmath>

namespace glsort::support {

/// The unsigned number that orders as the key does, which bit ranges and digits refer to.
std::uint64_t to_ordered_form(KeyType type, std::uint64_t bits);
std::uint64_t from_ordered_form(KeyType type, std::uint64_t ordered);

/// IEEE 754 totalOrder, from its definition: it shares no trick with the shaders.
template <class Float, class Bits>
bool total_order_less(Bits a_bits, Bits b_bits) {
    const auto a = bit_cast<Float>(a_bits);
    const auto b = bit_cast<Float>(b_bits);
    if (a < b) return true;
    if (a > b) return false;
    // What is left: equal numbers, which only a zero's sign tells apart, and NaNs, which lie outside the
    // rest.
    const bool negative = std::signbit(a);
    if (negative != std::signbit(b)) return negative;
    if (std::isnan(a) != std::isnan(b)) return std::isnan(a) == negative;
    // Of two NaNs with one sign, the greater payload lies farther out.
    return negative ? a_bits > b_bits : a_bits < b_bits;
}

} // namespace glsort::support
