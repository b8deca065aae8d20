// What every plan is made with: it spreads work over dispatches within the device's limits.
#pragma once

#include "plan/arena.hpp"
#include "plan/plan.hpp"

#include <functional>
#include <optional>

namespace glsort::detail {

class Platform;

inline constexpr std::uint64_t no_window = UINT64_MAX;

/// Binds a step's arrays for some elements, which the step then counts from 0.
using BindWindow = std::function<void(Step& step, std::uint64_t first, std::uint64_t elements)>;

/// The units of work that a step spreads over groups.
struct Work {
    /// The number of units, or its cap if the GPU counts them.
    std::uint64_t units = 0;
    std::uint32_t units_per_group = 1;
    /// This is set if the GPU counts them.
    std::optional<Counter> counter{};
    /// Fewer units go into one dispatch where an array is bound in windows. This is a multiple of
    /// `units_per_group`.
    std::uint64_t window = no_window;
    /// The cost of each element of a group, in radix passes. A group has `units_per_group` elements, or its
    /// kernel's tile if that is more.
    std::uint32_t passes = 1;
};

class Builder {
public:
    /// Reuses the plan's memory.
    Builder(const Platform& platform, const Device& device, const Operands& operands, std::uint64_t count,
            Plan& plan);

    /// The builder only carries the platform for the algorithms.
    [[nodiscard]] const Platform& platform() const { return platform_; }
    [[nodiscard]] const Device& device() const { return device_; }
    [[nodiscard]] const Operands& operands() const { return operands_; }
    /// The number of elements, or its cap.
    [[nodiscard]] std::uint64_t count() const { return count_; }
    [[nodiscard]] ScratchArena& scratch() { return scratch_; }
    [[nodiscard]] TempArena temp_arena() const { return TempArena(scratch_.temp_storage()); }
    [[nodiscard]] Range counter(Counter first, std::uint32_t words = 1) const;
    void set_variant(Variant variant) { plan_.variant = variant; }

    /// From here on the count is a word of the temporary storage. This step takes it from the caller, and
    /// reports it if asked to.
    void take_count_on_gpu(Range report = {});
    /// Makes the whole plan one step, which writes a count of 0.
    void report_no_elements(Range report) {
        count_ = 0;
        take_count_on_gpu(report);
    }
    /// Inserts a launch step, which sizes later indirect dispatches from the counters as they are now.
    void launch_from_counters(Range report = {});
    /// From here on, `declare_direct_count` binds the lower count that the steps so far have left, and not
    /// the caller's.
    void use_reduced_count() { count_is_reduced_ = true; }
    [[nodiscard]] bool count_on_gpu() const { return count_on_gpu_; }
    /// For shaders/include/count.glsl.
    void declare_count(Step& step) const;
    /// The same for a step whose surplus groups leave at once. Where it can, it reads the caller's
    /// count buffer, and so needs no launch before it.
    void declare_direct_count(Step& step) const;

    [[nodiscard]] Work elements(std::uint32_t per_group) const;
    /// Caps the dispatch at so many persistent workgroups for each core, unless that is 0 or the work
    /// needs several dispatches. It declares PREFETCH and p_tile_stride.
    [[nodiscard]] Work make_persistent(Step& step, Work tiles, std::uint32_t groups_per_core) const;

    void add(const Step& step, std::uint32_t groups);
    void add(const Step& step, const Work& work) {
        split(step, work, [this](const Step& part, std::uint64_t, std::uint64_t) { push(part); });
    }

    /// Adds a step whose p_groups groups share all the elements out among themselves. Where those are too
    /// many for one dispatch, it gets several of `groups` each.
    void add_sharing(Step step, std::uint64_t groups);

    /// Calls `use(step, first_unit, units)` for each dispatch that the work needs.
    template <class Use>
    void split(Step step, const Work& work, Use use) {
        const std::uint64_t most = std::min(work.window, most_groups(step, work) * work.units_per_group);
        if (work.units > most) note_carried_counters(step);
        for (std::uint64_t first = 0; first < work.units; first += most) {
            const std::uint64_t units = std::min(most, work.units - first);
            step.set("first_group", first / work.units_per_group);
            step.groups = narrow(divide_up(units, work.units_per_group));
            if (work.counter) {
                step.indirect = command_for({static_cast<std::uint32_t>(*work.counter), narrow(first),
                                             work.units_per_group, step.groups});
            }
            use(step, first, units);
        }
    }
    void push(const Step& step) { plan_.steps.push_back(step); }

    /// Gives the step these rows. Call it before the count is taken on the GPU, since an open launch takes
    /// every later row for a command.
    void attach_rows(Step& step, const Row* rows, std::uint32_t row_count);
    /// Call it last.
    void finish();

private:
    /// The most groups of one dispatch, by the device's limit and by its budget.
    [[nodiscard]] std::uint64_t most_groups(const Step& step, const Work& work) const;
    void note_carried_counters(const Step& step);
    Range command_for(const Row& launch);
    void open_launch(bool takes_count, Range report);
    void insert_launch();

    const Platform& platform_;
    const Device& device_;
    const Operands& operands_;
    std::uint64_t count_;
    Plan& plan_;
    ScratchArena scratch_;
    bool count_on_gpu_ = false;
    bool count_is_reduced_ = false;

    /// The launch step writes the commands of indirect dispatches. It runs before them, but is known only
    /// after them.
    struct OpenLaunch {
        bool takes_count = false;
        Range report;
        std::size_t position = 0;
        std::size_t first_row = 0;
    };
    std::optional<OpenLaunch> launch_;
    std::size_t commands_used_ = 0;
};

} // namespace glsort::detail
