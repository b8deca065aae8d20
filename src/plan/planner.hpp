// Turns requests into plans for one device and one path. Pure: no GL call.
#pragma once

#include "plan/plan.hpp"

namespace glsort::detail {

/// Status words hold 30 bits of count.
inline constexpr std::uint64_t absolute_max_count = (std::uint64_t{1} << 30) - 1;

/// All that the sorts of one kind can need, at any bit range and any counts up to the request's.
struct Needs {
    std::vector<Variant> variants;
    /// Kernels that are the same on every path.
    std::vector<Kernel> kernels;
};

struct Planner {
    Device device;
    /// Never `automatic`.
    Path path = Path::portable;
    /// Off: small inputs take the passes of large ones.
    bool single_dispatch = true;
    /// On: no pass is left out, and each one's output is the stable one even where ties are identical.
    bool every_pass = false;
    /// Set only by the self-check, which runs a method on fewer elements than would select it.
    Method forced_method = Method::none;
    const TuningEditor* edit_tuning = nullptr;

    [[nodiscard]] Tuning tuning(ElementFormat format) const;
    [[nodiscard]] Shape merge_shape(const RecordSort& sort) const;

    /// The request's count is ignored.
    [[nodiscard]] std::uint64_t max_count(const Request& request) const;
    /// Refuses counts that this device cannot take. The functions below need that to have passed.
    [[nodiscard]] Status check_counts(const Request& request) const;

    /// The same at every offset and bit range, and never falling as a count rises.
    [[nodiscard]] std::uint64_t scratch_size(const Request& request) const;
    /// Reuses the plan's memory.
    void plan(const Request& request, Plan& plan) const;

    [[nodiscard]] Needs needs(const Request& request) const;
    [[nodiscard]] std::vector<Kernel> kernels_of(Variant variant) const;

    /// Rising counts at which the request fills a tile, a scan level or a binding, or changes method.
    [[nodiscard]] std::vector<std::uint64_t> size_boundaries(const Request& request) const;
};

} // namespace glsort::detail
