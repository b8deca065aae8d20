// Built-in record types, each with one ordering written twice: in GLSL and in C++.
#pragma once

#include "common/cases/case.hpp"

#include <array>

namespace glsort::support {

/// What a comparator reads besides its two records.
struct ComparatorData {
    std::array<Words, 2> buffers;
    Words parameters;
};

struct RecordKind {
    std::uint32_t size;
    const char* glsl;
    bool (*less)(const std::uint32_t* a, const std::uint32_t* b, const ComparatorData& data);
};

const RecordKind& record_kind(RecordType type);

Words generate_records(RecordType type, Distribution distribution, std::uint64_t count, std::uint64_t seed);
/// Empty for all but `RecordType::indirect`.
ComparatorData generate_comparator_data(RecordType type, Distribution distribution, std::uint64_t seed);

} // namespace glsort::support
