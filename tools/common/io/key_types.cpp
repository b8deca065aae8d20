#include "common/io/key_types.hpp"

#include <fmt/format.h>
#include <glm/gtc/packing.hpp>

namespace glsort::support {

std::vector<KeyType> all_key_types() {
    std::vector<KeyType> types;
    while (types.size() < key_type_names.size())
        types.push_back(static_cast<KeyType>(types.size()));
    return types;
}

bool is_float(KeyType type) {
    return type == KeyType::f16 || type == KeyType::f32 || type == KeyType::f64;
}

bool is_signed(KeyType type) {
    return is_float(type) || type == KeyType::i8 || type == KeyType::i16 || type == KeyType::i32 ||
           type == KeyType::i64 || type == KeyType::i32x2;
}

std::uint32_t widen_key(KeyType type, std::uint64_t bits) {
    if (type == KeyType::f16)
        return bit_cast<std::uint32_t>(glm::unpackHalf1x16(static_cast<std::uint16_t>(bits)));
    return static_cast<std::uint32_t>(is_signed(type) && bits >= sign_of(type) ? bits | ~all_ones(type)
                                                                               : bits);
}

std::uint32_t narrow_key(KeyType type, std::uint32_t wide) {
    if (type == KeyType::f16) return glm::packHalf1x16(bit_cast<float>(wide));
    return static_cast<std::uint32_t>(wide & all_ones(type));
}

KeyType wide_type(KeyType type) {
    if (key_bits(type) >= 32) return type;
    if (type == KeyType::f16) return KeyType::f32;
    return is_signed(type) ? KeyType::i32 : KeyType::u32;
}

std::string format_key(KeyType type, std::uint64_t bits) {
    const auto low = key_bits(type) < 32 ? widen_key(type, bits) : static_cast<std::uint32_t>(bits);
    const auto high = static_cast<std::uint32_t>(bits >> 32);
    const auto with_bits = [&](const auto& value) {
        return fmt::format("{} (0x{:0{}x})", value, bits, key_bits(type) / 4);
    };
    switch (wide_type(type)) {
    case KeyType::i32: return with_bits(bit_cast<std::int32_t>(low));
    case KeyType::i64: return with_bits(bit_cast<std::int64_t>(bits));
    case KeyType::f32: return with_bits(fmt::format("{:.9g}", bit_cast<float>(low)));
    case KeyType::f64: return with_bits(fmt::format("{:.17g}", bit_cast<double>(bits)));
    case KeyType::u32x2: return with_bits(fmt::format("{},{}", low, high));
    case KeyType::i32x2:
        return with_bits(fmt::format("{},{}", bit_cast<std::int32_t>(low), bit_cast<std::int32_t>(high)));
    default: return with_bits(bits);
    }
}

} // namespace glsort::support
