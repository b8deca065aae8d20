// What the manual says about keys, on the CPU. `bits` is a key as it lies in memory: see `load_key`.
#pragma once

#include "common/cases/case.hpp"

#include <cmath>

namespace glsort::support {

/// The unsigned number that orders as the key does, which bit ranges and digits refer to.
std::uint64_t to_ordered_form(KeyType type, std::uint64_t bits);
std::uint64_t from_ordered_form(KeyType type, std::uint64_t ordered);

/// Floats are too.
bool is_signed(KeyType type);

/// The 32-bit type that holds every value of a narrow one. Any other type is its own.
KeyType wide_type(KeyType type);
/// Between a narrow key and the same number in its wide type. The way back rounds a float, and cuts an
/// integer.
std::uint32_t widen_key(KeyType type, std::uint64_t bits);
std::uint32_t narrow_key(KeyType type, std::uint32_t wide);

/// Such as "-1.5 (0xbfc00000)".
std::string format_key(KeyType type, std::uint64_t bits);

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
