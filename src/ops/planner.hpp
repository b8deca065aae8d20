// Turns operations into plans. It makes no GL call.
#pragma once

#include "ops/operation.hpp"

namespace glsort::detail {

/// Onesweep's status words hold 30 bits of count.
inline constexpr std::uint64_t absolute_max_count = (std::uint64_t{1} << 30) - 1;

/// All that the self-check needs to know of a plan. The description's buffers and pointers are never used.
struct Check {
    Check(const Operation& operation, const Plan& plan);

    Variant variant;
    AnyDesc description;
    UserFacts user_code;

    bool operator==(const Check& other) const { return variant == other.variant; }
};

/// What some plans need before they can run. It is gathered from the plans themselves.
struct Needs {
    std::vector<Check> checks;
    std::vector<Kernel> kernels;

    void add(const Operation& operation, const Plan& plan);
};

/// The operation's count is ignored.
std::uint64_t max_count(const Platform& platform, const Operation& operation);

/// Rising counts at which it fills a tile, a level of its work or a binding, or changes algorithm.
Counts size_boundaries(const Platform& platform, const Operation& operation);

/// The size is the same at every offset and bit range, and never falls as a count rises. This function
/// refuses counts that the device cannot take, and those below need it to have passed.
Result<std::uint64_t> scratch_size(const Platform& platform, const Operation& operation);

/// The refusal of a count above the limit.
Status too_many(std::uint64_t count, std::uint64_t limit);

/// Reuses the plan's memory.
void make_plan(const Platform& platform, const Operation& operation, Plan& plan);

/// Adds all that the sorts of this kind need, at any counts up to the operation's. Afterwards `plan` has the
/// memory for any of them.
void add_needs(const Platform& platform, const Operation& operation, Needs& needs, Plan& plan);

} // namespace glsort::detail
