// Built-in record types, each with one ordering written twice: in GLSL and in C++.
#pragma once

#include "common/cases/workload.hpp"

#include <functional>

namespace glsort::support {

enum class RecordType {
    uint,     ///< 4 bytes, by their top 24 bits.
    ivec2,    ///< 8 bytes, by x and then y.
    triple,   ///< 12 bytes, by the sum of two fields.
    particle, ///< 32 bytes, by material and then far to near.
    wide,     ///< 256 bytes, by the last word and then the first.
    indirect, ///< 4-byte indices, by two of the caller's buffers and a parameter.
    uvec4,    ///< 16 bytes, the most that move in every pass, by w and then x.
};

struct RecordOptions {
    RecordType type = RecordType::ivec2;
};

/// The order of two of the workload's records, by their input positions.
std::function<bool(std::uint64_t, std::uint64_t)> record_less(const Workload& work);

} // namespace glsort::support
