// The bounds check binds a buffer of its own past the library's bindings, in the current context. It must
// outlive the sorts, and only one can be in use at a time.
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

} // namespace glsort::emulation
