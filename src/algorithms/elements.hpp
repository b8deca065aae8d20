// Functions that give a step what one of the shaders' block primitives needs.
#pragma once

#include "algorithms/tuning.hpp"

namespace glsort::detail {

/// Elements [first, first + count) of the arrays.
inline Arrays window_of(const Arrays& arrays, const SortJob& job, std::uint64_t first, std::uint64_t count) {
    const std::uint64_t key_bytes = job.key.words() * word_bytes;
    return {arrays.keys.part(first * key_bytes, count * key_bytes),
            job.has_values ? arrays.values.part(first * word_bytes, count * word_bytes) : Range{}};
}

inline void bind_source(Step& step, const SortJob& job, const Arrays& source, bool written = false) {
    step.bind("source_keys", {source.keys, written});
    if (job.has_values) step.bind("source_values", {source.values, written});
}

inline void bind_target(Step& step, const SortJob& job, const Arrays& target) {
    step.bind("target_keys", writes(target.keys));
    if (job.has_values) step.bind("target_values", writes(target.values));
}

/// For shaders/include/double_buffer.glsl.
inline void declare_elements(Step& step, const SortJob& job, const Arrays& source, const Arrays& target) {
    declare_key(step, job.key);
    step.define("HAS_VALUES", job.has_values);
    bind_source(step, job, source);
    bind_target(step, job, target);
}

/// Returns a step whose shader follows shaders/include/stored_keys.glsl.
inline Step step_over_keys(Range keys, Name file, Shape shape, Name stage) {
    Step step(file, shape, stage);
    step.kernel.key_loader = "include/stored_keys.glsl";
    step.bind("source_keys", reads(keys));
    return step;
}

/// Returns a step whose shader follows the job's key loader, or else the one for its stored keys.
inline Step loading_step(const SortJob& job, Name file, Shape shape, Name stage) {
    if (!job.key_loader) return step_over_keys(job.source.keys, file, shape, stage);
    Step step = *job.key_loader->step;
    step.kernel.file = file;
    step.kernel.shape = shape;
    step.stage = stage;
    return step;
}

/// How groups share a list that the GPU has written.
struct Persistence {
    /// The number of persistent workgroups. With 0, each entry gets a group from an indirect dispatch.
    std::uint32_t groups = 0;

    [[nodiscard]] Work work(std::uint64_t capacity, Counter length) const {
        return groups != 0 ? Work{std::min<std::uint64_t>(groups, capacity)} : Work{capacity, 1, length};
    }
};

/// For shaders/block/listed.glsl.
inline void declare_listed(Step& step, Persistence persistence) {
    step.define("IS_PERSISTENT", persistence.groups != 0);
    step.set("persistent_groups", persistence.groups);
}

/// For shaders/include/thread.glsl. A width of 0 uses no subgroup operation.
inline void declare_threads(Step& step, const Platform& platform, std::uint32_t min_width) {
    step.kernel.uses_subgroups = min_width != 0;
    step.define("MIN_WIDTH", min_width);
    step.define("FIXED_WIDTH", min_width != 0 && quirks_of(platform.device).has_fixed_width);
}

/// For shaders/block/rank.glsl.
inline void declare_ranking(Step& step, const Platform& platform, const SortJob& job, Ranking ranking) {
    declare_threads(step, platform,
                    ranking == Ranking::barriers ? 0 : platform.tuning(job.format()).min_width);
    step.define("RANKS_BY_ATOMICS", ranking == Ranking::atomics);
    step.set("ties_are_identical", job.key.is_whole() && !job.has_values && !platform.every_pass);
}

} // namespace glsort::detail
