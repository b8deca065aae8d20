// Substitutes that need a buffer of their own. Each binds it past the library's bindings, in the current
// context, and must outlive the sorts. Keep one of each kind at a time.
#pragma once

#include "common/emulation/edits.hpp"
#include "common/gl/buffer.hpp"

#include <inspect/stages.hpp>

namespace glsort::emulation {

/// Checks every access to a storage buffer against the range that the plan bound for it. A binding starts at
/// an aligned offset, so the lower bound is exact only for ranges that do too.
class BoundsCheck {
public:
    explicit BoundsCheck(Hooks& hooks);

    /// The stray accesses since the last call, in words. Empty if there were none.
    std::string take_report();

private:
    support::Buffer report_;
};

/// Moves a radix tile from shared memory to a buffer, for tiles larger than the driver has room for.
class TileMemoryBuffer {
public:
    explicit TileMemoryBuffer(Hooks& hooks);

    static constexpr std::uint32_t max_groups = 128;

private:
    support::Buffer memory_;
};

} // namespace glsort::emulation
