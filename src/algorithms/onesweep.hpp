// Onesweep: one histogram of all digits, then one scatter for each digit, whose tiles find their offsets by a
// decoupled look-back. Adinets and Merrill, "Onesweep: a faster least significant digit radix sort for GPUs"
// (2022).
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

/// Persistent workgroups are counted for each core. They take tile after tile, and load the next while they
/// work on one. A count of 0 gives each tile a group of its own.
struct OnesweepPolicy {
    explicit OnesweepPolicy(const PolicyTarget& target);
    [[nodiscard]] bool fits(const Device& device, const BlockPolicy& block) const;

    /// The histogram's shape, and the number of groups that it aims for.
    Shape histogram{256, 8};
    std::uint32_t histogram_groups = 256;
    /// The histogram that also writes the keys has so many items. Each is a copy of the key loader.
    std::uint32_t loading_items = 4;
    /// A scatter may turn culled elements into padding, which lets onesweep run a key loader.
    bool drops_keys = true;
    /// The look-back loads the statuses of so many tiles at once.
    std::uint32_t lookback_batch = 4;
    /// After so many fruitless looks at an earlier tile's status, a group counts that tile's keys itself.
    std::uint32_t spin_limit = 256;
    /// Groups draw their tiles' numbers from an atomic counter, since a device may start them in any order.
    bool has_tile_counter = true;
    std::uint32_t persistent_scatters = 0;
    /// The hybrid radix sort's local sort always has persistent workgroups, so 0 turns that algorithm off.
    std::uint32_t persistent_local_sorts = 0;
    Shape local_sort{256, 8};
};

extern const Algorithm& small_onesweep_algorithm;
/// If the top digits are evenly spread, it sorts by the top two only, and then sorts the short runs that they
/// leave in shared memory. The GPU decides, and otherwise takes the ordinary passes.
extern const Algorithm& hybrid_onesweep_algorithm;
extern const Algorithm& onesweep_algorithm;
/// The histogram of these two also writes the keys. So they run a key loader for depths, and need no copy
/// after an odd number of passes over stored keys.
extern const Algorithm& small_loading_onesweep_algorithm;
extern const Algorithm& loading_onesweep_algorithm;
/// These two also load depths, of up to 16 bits, and then take the passes of position_passes.hpp.
extern const Algorithm& small_position_onesweep_algorithm;
extern const Algorithm& position_onesweep_algorithm;

/// Whether onesweep can run the job's key loader.
bool onesweep_runs_key_loader(const Platform& platform, const SortJob& job);

} // namespace glsort::detail
