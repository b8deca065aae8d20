// Every array is held as 32-bit words, as the GPU sees it.
#pragma once

#include <cstdint>
#include <cstring>
#include <numeric>
#include <vector>

namespace glsort::support {

using Words = std::vector<std::uint32_t>;

template <class To, class From>
To bit_cast(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(&to, &from, sizeof(To));
    return to;
}

/// The bits of key `index`, in an array of keys of one or two words.
inline std::uint64_t load_key(const Words& keys, std::uint64_t index, std::uint32_t key_words) {
    return key_words == 1 ? keys[index] : keys[2 * index] | std::uint64_t{keys[2 * index + 1]} << 32;
}

inline void store_key(Words& keys, std::uint64_t index, std::uint32_t key_words, std::uint64_t bits) {
    keys[index * key_words] = static_cast<std::uint32_t>(bits);
    if (key_words == 2) keys[2 * index + 1] = static_cast<std::uint32_t>(bits >> 32);
}

/// Numbers of 8, 16 or 32 bits, low end first. The spare bytes of the last word are those of `filler`.
inline Words packed(Words numbers, std::uint32_t bits, std::uint32_t filler) {
    if (bits >= 32) return numbers;
    const std::uint32_t mask = (1U << bits) - 1;
    Words words((numbers.size() * bits + 31) / 32, filler);
    for (std::uint64_t i = 0; i < numbers.size(); ++i) {
        std::uint32_t& word = words[i * bits / 32];
        word = (word & ~(mask << i * bits % 32)) | (numbers[i] & mask) << i * bits % 32;
    }
    return words;
}

inline Words unpacked(const Words& words, std::uint32_t bits, std::uint64_t count) {
    Words numbers(count);
    for (std::uint64_t i = 0; i < count; ++i)
        numbers[i] = words[i * bits / 32] >> i * bits % 32 & UINT32_MAX >> (32 - bits);
    return numbers;
}

inline Words first_words(const Words& words, std::uint64_t count) {
    return {words.begin(), words.begin() + static_cast<std::ptrdiff_t>(count)};
}

inline Words positions_up_to(std::uint64_t count) {
    Words positions(count);
    std::iota(positions.begin(), positions.end(), 0U);
    return positions;
}

} // namespace glsort::support
