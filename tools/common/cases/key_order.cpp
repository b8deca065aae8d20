#include "common/cases/key_order.hpp"

namespace glsort::support {
namespace {

std::uint64_t swap_words(std::uint64_t bits) {
    return bits << 32 | bits >> 32;
}

} // namespace

std::uint64_t to_ordered_form(KeyType type, std::uint64_t bits) {
    const std::uint64_t sign = sign_of(type);
    if (is_float(type)) return bits < sign ? sign + bits : all_ones(type) - bits;
    if (type == KeyType::u32x2) return swap_words(bits);
    if (type == KeyType::i32x2) return swap_words(bits) ^ sign ^ sign_of(KeyType::i32);
    return is_signed(type) ? bits ^ sign : bits;
}

std::uint64_t from_ordered_form(KeyType type, std::uint64_t ordered) {
    if (is_float(type)) return ordered >= sign_of(type) ? ordered - sign_of(type) : all_ones(type) - ordered;
    return to_ordered_form(type, ordered); // The other forms are their own inverses.
}

} // namespace glsort::support
