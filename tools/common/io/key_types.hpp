// The types of keys: their names and sizes, and their values as numbers. `bits` is a key as `load_key` gives
// it.
#pragma once

#include "common/io/words.hpp"

#include <glsort/descriptions.hpp>

#include <string>

namespace glsort::support {

/// In the order of KeyType.
inline constexpr std::array key_type_names{"u32",   "i32", "f32", "u64", "i64", "f64", "u32x2",
                                           "i32x2", "u16", "i16", "f16", "u8",  "i8"};

inline std::string name_of(KeyType type) {
    return key_type_names.at(static_cast<std::size_t>(type));
}

std::vector<KeyType> all_key_types();

inline std::uint32_t key_bits(KeyType type) {
    if (type == KeyType::u8 || type == KeyType::i8) return 8;
    if (type == KeyType::u16 || type == KeyType::i16 || type == KeyType::f16) return 16;
    return type == KeyType::u32 || type == KeyType::i32 || type == KeyType::f32 ? 32 : 64;
}

/// Until they are packed for the GPU, narrow keys have a word each.
inline std::uint32_t key_words(KeyType type) {
    return key_bits(type) == 64 ? 2 : 1;
}

/// The key with all bits set.
inline std::uint64_t all_ones(KeyType type) {
    return UINT64_MAX >> (64 - key_bits(type));
}

inline std::uint64_t sign_of(KeyType type) {
    return all_ones(type) / 2 + 1;
}

bool is_float(KeyType type);
/// Floats count as signed.
bool is_signed(KeyType type);

/// The 32-bit type that holds every value of a narrow one. Any other type is its own.
KeyType wide_type(KeyType type);
/// These convert between a narrow key and the same number in its wide type. The way back rounds a float, and
/// cuts an integer.
std::uint32_t widen_key(KeyType type, std::uint64_t bits);
std::uint32_t narrow_key(KeyType type, std::uint32_t wide);

/// Such as "-1.5 (0xbfc00000)".
std::string format_key(KeyType type, std::uint64_t bits);

} // namespace glsort::support
