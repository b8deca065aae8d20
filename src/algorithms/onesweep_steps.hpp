// The dispatches of onesweep. onesweep.cpp says which form takes which job.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

enum class OnesweepForm {
    plain,
    hybrid,    ///< It tries two passes over the top digits and a local sort first.
    loading,   ///< Its histogram also writes the keys, which a key loader may make.
    positions, ///< It loads short keys too, and then moves only their positions.
};

/// Whether the form's histogram also writes the keys.
inline bool loads(OnesweepForm form) {
    return form == OnesweepForm::loading || form == OnesweepForm::positions;
}

void take_onesweep_storage(TempArena& temp, std::uint64_t tiles);
void add_onesweep_steps(Builder& builder, const SortJob& job, OnesweepForm form, Shape shape,
                        bool has_persistent_groups);

/// Declares what shaders/onesweep/scatter.glsl needs. The tile counter must start as 0, and the statuses with
/// bit 31 set.
void declare_lookback(Step& step, const Tuning& tuning, std::uint32_t persistent_groups, Range tile_counter,
                      Range statuses);

} // namespace glsort::detail
