// A plan is a list of dispatches, each with the ranges that it reads and writes. It holds no GL name.
#pragma once

#include "plan/step.hpp"

#include <vector>

namespace glsort::detail {

class Algorithm;

/// Where a sort's elements come from.
enum class Origin : std::uint8_t { stored, stored_with_positions, key_loader };

/// The choices in a description that change its steps, each as a number.
using Kind = std::array<std::uint32_t, 16>;

/// One kind of operation with one algorithm. Its kernels are compiled and self-checked together.
struct Variant {
    /// This is null in a plan that sorts no keys.
    const Algorithm* algorithm = nullptr;
    ElementFormat format;
    Origin origin = Origin::stored;
    /// A scan or a reduction in one dispatch has no `algorithm`, but is a variant of its own.
    bool is_chained = false;
    /// The index of the description's type.
    std::size_t operation = 0;
    bool has_gpu_count = false;
    Kind kind{};

    bool operator==(const Variant& other) const {
        return algorithm == other.algorithm && operation == other.operation && kind == other.kind &&
               has_gpu_count == other.has_gpu_count && origin == other.origin &&
               is_chained == other.is_chained && format.key_words == other.format.key_words &&
               format.has_values == other.format.has_values;
    }
};

using Row = std::array<std::uint32_t, 4>;

struct Plan {
    /// The number of elements that it was made for, or their cap.
    std::uint64_t count = 0;
    std::vector<Step> steps;
    std::vector<Row> rows;
    /// The part of scratch through which one dispatch informs the next.
    Range temp_storage;
    /// These of the sorter's counters pass from one dispatch of a split step to the next.
    std::vector<Range> carried_counters;
    Variant variant;

    /// What must be bound for one of a step's arrays.
    [[nodiscard]] const Range& binding_of(const Step& step, std::size_t array) const {
        return step.kernel.arrays[array].kind == ArrayName::Kind::temp ? temp_storage
                                                                       : step.accesses[array].range;
    }

    /// A stage is a run of steps with the same `stage` and `pass`.
    [[nodiscard]] bool ends_stage(std::size_t index) const {
        return index + 1 == steps.size() || steps[index].pass != steps[index + 1].pass ||
               steps[index].stage != steps[index + 1].stage;
    }
};

} // namespace glsort::detail
