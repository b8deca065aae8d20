// The digest of docs/tool/trace-format.md, which recordings use too.
#pragma once

#include <cstdint>
#include <string_view>

namespace glsort {

/// SplitMix64's output function, a bijection.
inline std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
}

/// A digest is the sum of one such term for each word.
inline std::uint64_t digest_term(std::uint64_t position, std::uint32_t word) {
    return mix((position + 1) << 32 | word);
}

/// Each byte counts as a word.
inline std::uint64_t digest(std::string_view bytes) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        sum += digest_term(i, static_cast<unsigned char>(bytes[i]));
    return sum;
}

} // namespace glsort
