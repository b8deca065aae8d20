// Finds the first wrong element of an array, for the verdict on a case and for each stage of a trace.
#pragma once

#include "common/cases/workload.hpp"

namespace glsort::support {

struct Mismatch {
    /// The description's field, such as "keys".
    std::string array;
    /// A guard word's index is its distance in words from the start of the range, so it may be negative.
    std::int64_t index = 0;
    bool guard = false;
    std::string expected;
    std::string found;
    /// How many elements of this array are wrong.
    std::uint64_t wrong_count = 1;
};

std::string to_string(const Mismatch& mismatch);

struct ArrayFormat {
    std::string name;
    std::uint32_t element_words = 1;
    /// Keys are printed as numbers of their type. Narrow ones are packed.
    std::optional<KeyType> key_type{};
    /// Counts are printed without their bits.
    bool holds_counts = false;
};

ArrayFormat format_of(const Array& array, KeyType key_type);

/// Compares `found` with the words of `expected` from `start` on, and adds the wrong elements to `mismatch`.
void compare_elements(const ArrayFormat& format, const Words& expected, std::uint64_t start,
                      const Words& found, std::optional<Mismatch>& mismatch);

} // namespace glsort::support
