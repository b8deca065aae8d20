// Runs the library's shaders as another GPU would: other subgroups, and other orders of execution.
#pragma once

#include "common/emulation/edits.hpp"

namespace glsort::emulation {

/// glsl/permutation.glsl numbers these alike.
enum class Permutation : std::uint32_t {
    none,
    reversed,
    xor_32,
    odd_first, ///< The odd numbers rising, then the even ones.
};

struct Subgroups {
    /// A power of two up to 128.
    std::uint32_t width = 32;
    /// Which invocation is which lane.
    Permutation lanes = Permutation::none;
    /// The extension whose built-ins the shaders see.
    detail::SubgroupApi api = detail::SubgroupApi::khr;
};

/// Makes the subgroup built-ins from shared memory and barriers. The library's subgroup layer runs on
/// top, and its probe measures the new width. The driver must have subgroups, of any width.
/// The barriers hide races between lanes, so this proves the mask arithmetic and not the synchronisation.
void emulate_subgroups(Hooks& hooks, const Subgroups& subgroups);

/// Changes which invocation of a group has which index, and so the order in which a CPU driver runs them.
void permute_invocations(Hooks& hooks, Permutation permutation);

/// Changes which group of a dispatch takes which tile. The tile counter, which would restore the order, is
/// off.
void permute_groups(Hooks& hooks, Permutation permutation);

/// Onesweep's look-back never sees what the odd tiles publish.
void withhold_statuses(Hooks& hooks);

/// The lanes of a subgroup perform each atomic of the optimistic ranking one after another: `none` in rising
/// order, as NVIDIA's cards do, and anything else in an order that makes the ranks unstable.
void serve_atomics(Hooks& hooks, Permutation lanes);

} // namespace glsort::emulation
