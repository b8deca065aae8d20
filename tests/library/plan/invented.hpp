// Devices and requests for plans that no GPU runs.
#pragma once

#include "support/catch.hpp"

#include "ops/planner.hpp"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace glsort::test {

struct NamedPlatform {
    std::string name;
    detail::Platform platform;
};

/// Each path of devices at the minimum limits of OpenGL and of ES, at real cards' limits, and far below the
/// minimum.
std::vector<NamedPlatform> invented_platforms();

/// The paths that a device with subgroups can run.
inline constexpr std::array explicit_paths{Path::portable, Path::subgroup, Path::onesweep};

struct SortKind {
    std::string name;
    /// Every range of the request starts at `offset`.
    std::function<std::shared_ptr<detail::Operation>(std::uint64_t count, std::uint64_t offset)> request;
    /// Key and payload bytes of one element, and the bytes for indices that stand in for it.
    std::uint64_t element_bytes = 0;
    std::uint64_t stand_in_bytes = 0;
    std::uint64_t segment_count = 0;
    /// Its arrays may be larger than a binding.
    bool windowed = false;
};

/// One for each row of the catalogue.
const std::vector<SortKind>& sort_kinds();

/// Rising counts: small ones, powers of two and the planner's boundaries with their neighbours, and the most
/// that the kind takes at this offset, or `limit` if that is less.
std::vector<std::uint64_t> counts_to_try(const detail::Platform& platform, const SortKind& kind,
                                         std::uint64_t offset, std::uint64_t limit);

} // namespace glsort::test
