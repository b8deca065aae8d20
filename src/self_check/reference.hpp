// The trials' inputs, and their results as the CPU works them out.
#pragma once

#include <cstdint>
#include <vector>

namespace glsort::detail {

using Words = std::vector<std::uint32_t>;

/// The words are the same in every run.
Words random_words(std::size_t count, std::uint32_t random_bits);
Words positions_below(std::size_t count);
/// The positions of unsigned keys in their stable order, within each segment.
Words stable_order(const Words& keys, std::size_t key_words, const Words& offsets,
                   std::uint64_t compared_bits = UINT64_MAX);
Words in_order(const Words& elements, std::size_t element_words, const Words& order);
/// Packs numbers of so many bits, low end first. The rest of the last word is 0.
Words packed(const Words& numbers, std::uint32_t bits);

} // namespace glsort::detail
