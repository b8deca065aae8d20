// A plan is a list of dispatches, each with the ranges that it reads and writes. It holds no GL name.
#pragma once

#include "plan/step.hpp"

#include <vector>

namespace glsort::detail {

class Algorithm;
class Platform;
struct Trial;
struct Variant;

/// Where a sort's elements come from.
enum class Origin : std::uint8_t { stored, stored_with_positions, key_loader };

/// What an operation says of itself for the self-check: see `self_check_of`.
struct SelfCheck {
    /// Null for a plan without steps.
    std::vector<Trial> (*trials)(const Platform&, const Variant&) = nullptr;
    std::array<std::uint8_t, 16> kind{};
};

/// The kernels of one kind of operation, with one algorithm and format. They are compiled and self-checked
/// together.
struct Variant {
    /// Null if the plan has none.
    const Algorithm* algorithm = nullptr;
    ElementFormat format;
    Origin origin = Origin::stored;
    SelfCheck check{};
    /// For a plan without an algorithm.
    bool needs_subgroups = false;

    /// Then a failed self-check steps down.
    [[nodiscard]] bool depends_on_path() const { return algorithm != nullptr || needs_subgroups; }

    bool operator==(const Variant& other) const {
        return check.trials == other.check.trials && check.kind == other.check.kind &&
               algorithm == other.algorithm && origin == other.origin &&
               format.key_words == other.format.key_words && format.has_values == other.format.has_values;
    }
};

using Row = std::array<std::uint32_t, 4>;

struct Plan {
    std::vector<Step> steps;
    std::vector<Row> rows;
    /// The part of scratch through which one dispatch informs the next. It holds the steps' tables.
    Range state;
    Variant variant;

    /// What must be bound for one of a step's arrays.
    [[nodiscard]] const Range& binding_of(const Step& step, std::size_t array) const {
        return step.kernel.arrays[array].kind == ArrayName::Kind::table ? state : step.accesses[array].range;
    }

    /// A stage is a run of steps with the same `stage` and `pass`.
    [[nodiscard]] bool ends_stage(std::size_t index) const {
        return index + 1 == steps.size() || steps[index].pass != steps[index + 1].pass ||
               steps[index].stage != steps[index + 1].stage;
    }
};

} // namespace glsort::detail
