// What the checkers find in the log of one dispatch, with one example for each site or pair of sites.
#pragma once

#include "watch/analysis/stretches.hpp"
#include "watch/shader/twin_shader.hpp"

#include <map>
#include <tuple>

namespace glsort::watch {

/// What is bound for one of the shader's blocks or images.
struct BlockRange {
    /// Such as "storage binding 2". Empty if the driver found the block unused, and nothing need be bound.
    std::string binding;
    std::uint32_t bytes = 0;
    /// Blocks on one binding point share a footprint.
    std::uint32_t footprint = 0;
    /// Blocks in one buffer share a region, as do images of the same texels. The range begins at `base` in
    /// it.
    std::uint32_t region = 0;
    std::uint64_t base = 0;
    /// Whether the shader has a way to write any of it.
    bool may_change = false;
    /// Nothing has written these bytes. Their offsets count from the start of the buffer.
    Stretches unfilled{};
    /// Only an image has a width and a height.
    std::uint32_t width = 1;
    std::uint32_t height = 1;
};

/// One invocation's access to one scalar or texel.
struct Touch {
    std::uint32_t site = 0;
    std::uint32_t invocation = 0;
    /// This has the meaning of `Event::offset`.
    std::uint32_t offset = 0;
    std::uint32_t group = 0;
    std::uint32_t block = 0;
};

enum class Cause {
    no_barrier,
    other_group,
    /// A barrier() lies between, but no memory barrier before it.
    no_fence,
    not_coherent,
    // The others are harmless.
    same_value,
    speculative_read,
};

struct Race {
    /// The two accesses ran in this order.
    Touch first;
    Touch second;
    Cause cause = Cause::no_barrier;
    bool within_subgroup = false;
    /// In shared memory, the bits in which the indices of two racing invocations may differ.
    std::uint32_t spread = UINT32_MAX;

    [[nodiscard]] bool is_harmless() const { return cause >= Cause::same_value; }
};

/// A barrier() at which a group's invocations part.
struct Divergence {
    std::uint32_t group = 0;
    std::uint32_t arrivals = 0;
    /// One that is not among them, and the position of the barrier() that it reaches instead, or 0.
    std::uint32_t absent = 0;
    std::uint32_t other_position = 0;
};

struct Evidence {
    /// The key is the two sites and the cause. The example crosses subgroups if any does.
    std::map<std::tuple<std::uint32_t, std::uint32_t, Cause>, Race> races;
    /// The key is the site, and whether the read only copies an unused member.
    std::map<std::pair<std::uint32_t, bool>, Touch> unwritten_reads;
    /// For each site, its access out of bounds that lies nearest, and which subscript was at fault.
    std::map<std::uint32_t, std::pair<Touch, std::uint32_t>> strays;
    /// The key is the barrier's position in the source.
    std::map<std::uint32_t, Divergence> divergences;
    /// The most lanes in one subgroup, or 0 if the driver does not tell.
    std::uint32_t subgroup_width = 0;

    void add(const Race& race) {
        const auto [low, high] = std::minmax(race.first.site, race.second.site);
        Race& known = races.try_emplace({low, high, race.cause}, race).first->second;
        const std::uint32_t spread = known.spread | race.spread;
        if (known.within_subgroup && !race.within_subgroup) known = race;
        known.spread = spread;
    }
};

/// Whether two unordered accesses of these sites are an idiom that works, and which.
inline std::optional<Cause> harmless_cause(const Site& a, const Site& b, bool have_equal_values) {
    if (a.logs_value && b.logs_value && have_equal_values) return Cause::same_value;
    if ((a.prepares_atomic && b.access == Access::atomic) ||
        (b.prepares_atomic && a.access == Access::atomic))
        return Cause::speculative_read;
    return std::nullopt;
}

} // namespace glsort::watch
