// Turns operations into plans. Pure: no GL call.
#pragma once

#include "ops/operation.hpp"

namespace glsort::detail {

/// Onesweep's status words hold 30 bits of count.
inline constexpr std::uint64_t absolute_max_count = (std::uint64_t{1} << 30) - 1;

/// What some plans need before they can run. It is gathered from the plans themselves.
struct Needs {
    std::vector<Variant> variants;
    std::vector<Kernel> kernels;

    void add(const Plan& plan);
};

/// The operation's count is ignored.
std::uint64_t max_count(const Platform& platform, const Operation& operation);

/// Rising counts at which it fills a tile, a level of its work or a binding, or changes algorithm.
Counts size_boundaries(const Platform& platform, const Operation& operation);

/// The same at every offset and bit range, and never falling as a count rises. It refuses counts that the
/// device cannot take, and the functions below need it to have passed.
Result<std::uint64_t> scratch_size(const Platform& platform, const Operation& operation);

/// The refusal of a count above the limit.
Status too_many(std::uint64_t count, std::uint64_t limit);

/// Reuses the plan's memory.
void make_plan(const Platform& platform, const Operation& operation, Plan& plan);

/// Adds all that the sorts of this kind need, at any counts up to the operation's. Afterwards `plan` has the
/// memory for any of them.
void add_needs(const Platform& platform, const Operation& operation, Needs& needs, Plan& plan);

} // namespace glsort::detail
