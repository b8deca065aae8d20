#include "self_check/reference.hpp"

#include "base/arithmetic.hpp"

#include <algorithm>
#include <numeric>

namespace glsort::detail {

Words random_words(std::size_t count, std::uint32_t random_bits) {
    Words words(count);
    std::uint64_t state = 1;
    for (std::uint32_t& word : words) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        word = static_cast<std::uint32_t>(state >> 32) & random_bits;
    }
    return words;
}

Words positions_below(std::size_t count) {
    Words positions(count);
    std::iota(positions.begin(), positions.end(), 0U);
    return positions;
}

Words stable_order(const Words& keys, std::size_t key_words, const Words& offsets,
                   std::uint64_t compared_bits) {
    const auto key_of = [&](std::size_t element) {
        const std::uint32_t* words = &keys[element * key_words];
        return (key_words == 1 ? words[0] : std::uint64_t{words[1]} << 32 | words[0]) & compared_bits;
    };
    Words order = positions_below(offsets.back());
    for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
        std::stable_sort(order.data() + offsets[i], order.data() + offsets[i + 1],
                         [&](std::uint32_t a, std::uint32_t b) { return key_of(a) < key_of(b); });
    }
    return order;
}

Words in_order(const Words& elements, std::size_t element_words, const Words& order) {
    Words sorted(order.size() * element_words);
    for (std::size_t i = 0; i < sorted.size(); ++i)
        sorted[i] = elements[order[i / element_words] * element_words + i % element_words];
    return sorted;
}

Words packed(const Words& numbers, std::uint32_t bits) {
    Words words(narrow(packed_words(numbers.size(), bits)));
    for (std::size_t i = 0; i < numbers.size(); ++i)
        words[i * bits / 32] |= (numbers[i] & UINT32_MAX >> (32 - bits)) << (i * bits % 32);
    return words;
}

} // namespace glsort::detail
