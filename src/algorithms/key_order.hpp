// What it means to sort keys of each type.
#pragma once

#include "algorithms/policy.hpp"
#include "plan/step.hpp"

namespace glsort::detail {

struct KeyTraits {
    std::uint32_t bits;
    /// These say whether the most significant word is signed, and whether a pair's second member is.
    bool is_signed;
    bool low_is_signed;
    bool is_float;
    /// The most significant word comes first in memory.
    bool is_pair;
    /// The GLSL type in which a key function returns such a key, or null if it cannot.
    const char* glsl_type;

    [[nodiscard]] bool is_narrow() const { return bits < 32; }
    /// Narrow keys are packed into whole words.
    [[nodiscard]] Operand operand(const char* name, BufferRef ref, Use use, std::uint64_t count) const {
        return Operand::packed(name, ref, use, count * (bits / 8), bits / 8);
    }
    [[nodiscard]] std::uint64_t bytes_of(std::uint64_t count) const {
        return packed_words(count, bits) * word_bytes;
    }
};

/// In the order of KeyType.
inline constexpr std::array<KeyTraits, 13> key_traits{{
    {32, false, false, false, false, "uint"},  // u32
    {32, true, false, false, false, "int"},    // i32
    {32, true, false, true, false, "float"},   // f32
    {64, false, false, false, false, "uvec2"}, // u64
    {64, true, false, false, false, "uvec2"},  // i64
    {64, true, false, true, false, "uvec2"},   // f64
    {64, false, false, false, true, "uvec2"},  // u32x2
    {64, true, true, false, true, "ivec2"},    // i32x2
    {16, false, false, false, false, nullptr}, // u16
    {16, true, false, false, false, nullptr},  // i16
    {16, true, false, true, false, nullptr},   // f16
    {8, false, false, false, false, nullptr},  // u8
    {8, true, false, false, false, nullptr},   // i8
}};
inline constexpr auto last_key_type = static_cast<KeyType>(key_traits.size() - 1);

inline const KeyTraits& traits_of(KeyType type) {
    return key_traits[static_cast<std::size_t>(type)];
}

/// Returns the bits from `begin_bit` up to `end_bit`, which may be `all_bits`.
inline std::uint64_t bit_mask(std::uint32_t begin_bit, std::uint32_t end_bit) {
    const std::uint32_t bits = std::min(end_bit, 64U) - begin_bit;
    return bits == 0 ? 0 : UINT64_MAX >> (64 - bits) << begin_bit;
}

/// Algorithms see narrow keys widened: one to a word, in the unsigned form that has their order.
struct KeyOrder {
    KeyType type = KeyType::u32;
    Order order = Order::ascending;
    std::uint32_t begin_bit = 0;
    std::uint32_t end_bit = 32;

    [[nodiscard]] const KeyTraits& traits() const { return traits_of(type); }
    [[nodiscard]] std::uint32_t words() const { return traits().bits > 32 ? 2 : 1; }
    [[nodiscard]] std::uint32_t bits() const { return end_bit - begin_bit; }
    [[nodiscard]] bool is_whole() const { return bits() == traits().bits; }
    /// An empty range takes one pass, in which every digit is 0.
    [[nodiscard]] int passes() const { return static_cast<int>(divide_up(std::max(bits(), 1U), digit_bits)); }
};

/// For shaders/include/key.glsl.
inline void declare_key(Step& step, const KeyOrder& key) {
    constexpr std::uint32_t sign_bit = 0x80000000U;
    const KeyTraits& traits = traits_of(key.traits().is_narrow() ? KeyType::u32 : key.type);
    const std::uint32_t reverse = key.order == Order::descending ? UINT32_MAX : 0;
    step.define("KEY_WORDS", key.words());
    step.set("flip_high", (traits.is_signed ? sign_bit : 0) ^ reverse);
    step.set("flip_low", (traits.low_is_signed ? sign_bit : 0) ^ reverse);
    step.set("float_mask", traits.is_float ? UINT32_MAX : 0);
    step.set("high_word_first", traits.is_pair);
    step.set("begin_bit", key.begin_bit);
    step.set("end_bit", key.end_bit);
    const std::uint64_t compared = bit_mask(key.begin_bit, key.end_bit);
    step.set("compared_low", compared & UINT32_MAX);
    step.set("compared_high", compared >> 32);
}

} // namespace glsort::detail
