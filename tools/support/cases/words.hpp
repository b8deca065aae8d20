// Every array is held as 32-bit words, as the GPU sees it.
#pragma once

#include <cstdint>
#include <cstring>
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

} // namespace glsort::support
