#include "common/cases/mismatch.hpp"

#include <algorithm>

namespace glsort::support {
namespace {

Mismatch among_packed_keys(const ArrayFormat& format, KeyType type, std::uint64_t word,
                           std::uint32_t expected, std::uint32_t found) {
    const std::uint32_t bits = key_bits(type);
    std::uint32_t shift = 0;
    while (((expected ^ found) >> shift & all_ones(type)) == 0)
        shift += bits;
    return {format.name, static_cast<std::int64_t>((32 * word + shift) / bits), false,
            format_key(type, expected >> shift & all_ones(type)),
            format_key(type, found >> shift & all_ones(type))};
}

std::string format_element(const ArrayFormat& format, const std::uint32_t* element, std::ptrdiff_t word) {
    const std::uint32_t words = format.element_words;
    if (format.key_type) return format_key(*format.key_type, load_key({element, element + words}, 0, words));
    const std::string value =
        format.holds_counts ? std::to_string(element[word]) : format_key(KeyType::u32, element[word]);
    return words == 1 ? value : value + " in word " + std::to_string(word);
}

} // namespace

std::string to_string(const Mismatch& mismatch) {
    const std::string index = std::to_string(mismatch.index);
    const std::string values = ": expected " + mismatch.expected + ", found " + mismatch.found;
    if (mismatch.guard) return mismatch.array + ": written outside the range, at word " + index + values;
    return mismatch.array + ": first wrong index " + index + values + " (" +
           std::to_string(mismatch.wrong_count) + " wrong in all)";
}

ArrayFormat format_of(const Array& array, KeyType key_type) {
    const bool holds_keys = array.role == roles::keys || array.role == roles::keys_out;
    return {to_string(array.role), array.element_words, holds_keys ? std::optional(key_type) : std::nullopt};
}

void compare_elements(const ArrayFormat& format, const Words& expected, std::uint64_t start,
                      const Words& found, std::optional<Mismatch>& mismatch) {
    if (std::equal(found.begin(), found.end(), expected.data() + start)) return;
    for (std::uint64_t i = 0; i < found.size(); i += format.element_words) {
        const std::uint32_t* right = &expected[start + i];
        const std::uint32_t* got = &found[i];
        const std::uint32_t* end = got + std::min<std::uint64_t>(format.element_words, found.size() - i);
        const std::uint32_t* wrong = std::mismatch(got, end, right).first;
        if (wrong == end) continue;
        if (mismatch) {
            ++mismatch->wrong_count;
        } else if (format.key_type && key_bits(*format.key_type) < 32) {
            mismatch = among_packed_keys(format, *format.key_type, start + i, *right, *got);
        } else {
            mismatch = Mismatch{format.name, static_cast<std::int64_t>((start + i) / format.element_words),
                                false, format_element(format, right, wrong - got),
                                format_element(format, got, wrong - got)};
        }
    }
}

} // namespace glsort::support
