// What every kind of plan is made with: scratch layout, and dispatches within the device's limits.
#pragma once

#include "plan/arithmetic.hpp"
#include "plan/planner.hpp"

namespace glsort::detail {

/// Hands out parts of scratch that start on a binding boundary, so that each may fill a whole binding.
class ScratchArena {
public:
    ScratchArena(const Device& device, const Request& request);

    Range take(std::uint64_t bytes);
    /// Room for the indirect commands of a sort of `count` elements.
    Range take_commands(const Device& device, std::uint64_t count);
    /// What is taken after `rewind` overlays what was taken after `position`.
    [[nodiscard]] std::uint64_t position() const { return used_; }
    void rewind(std::uint64_t position) { used_ = position; }
    /// With room to align a caller's range, whatever its offset.
    [[nodiscard]] std::uint64_t total() const { return peak_ + alignment_; }

private:
    std::uint64_t alignment_;
    std::uint64_t lead_;
    std::uint64_t used_ = 0;
    std::uint64_t peak_ = 0;
};

/// The units of work that a step spreads over groups.
struct Work {
    /// The number of units, or its cap if the GPU counts them.
    std::uint64_t units = 0;
    std::uint32_t units_per_group = 1;
    /// Fewer units go into one dispatch where an array is bound in windows. A multiple of `units_per_group`.
    std::uint64_t window = UINT64_MAX;
    /// The state word that counts the units, if the GPU does.
    std::uint32_t counter = shader::state_count;
    bool counted_on_gpu = false;
};

class Builder {
public:
    Builder(const Planner& planner, const Request& request, Plan& plan);

    [[nodiscard]] const Planner& planner() const { return planner_; }
    [[nodiscard]] const Request& request() const { return request_; }
    [[nodiscard]] Plan& plan() { return plan_; }

    /// All that the request uses of one of the caller's ranges.
    [[nodiscard]] Range operand(Slot slot) const { return {slot, 0, request_.operands[slot].bytes}; }
    /// The most bytes that one binding can hold from the start of this range.
    [[nodiscard]] std::uint64_t binding_room(const Range& range) const;

    void set_state(Range state, Range commands);
    /// From here on the count is the state's. This takes it from the caller, and reports it if asked to.
    void take_count_on_gpu(Range report = {});
    /// Later steps may be sized by counters that the steps so far have written.
    void read_counters(Range report = {});
    [[nodiscard]] bool count_on_gpu() const { return count_on_gpu_; }

    /// A step with the count and the state filled in.
    [[nodiscard]] Step new_step(const Kernel& kernel, Stage stage, int pass = -1) const;
    [[nodiscard]] Work elements(std::uint32_t per_group) const;
    /// Lets the step's groups stride through the tiles, if its kernel can, and returns the work to dispatch.
    [[nodiscard]] Work strided(Step& step, Work tiles, std::uint32_t groups_per_core) const;
    /// Work that a word of the state counts.
    static Work counted(std::uint32_t counter, std::uint64_t cap, std::uint32_t per_group);

    void add_one_group(Step step);
    void add(const Step& step, const Work& work) {
        split(step, work, [this](const Step& part, std::uint64_t, std::uint64_t) { push(part); });
    }

    /// Calls `use(step, first_unit, units)` for each dispatch that the work needs.
    template <class Use>
    void split(Step step, const Work& work, Use use) {
        const std::uint64_t most =
            std::min(work.window, std::uint64_t{planner_.device.max_groups} * work.units_per_group);
        for (std::uint64_t first = 0; first < work.units; first += most) {
            const std::uint64_t units = std::min(most, work.units - first);
            step.parameters.first_group = narrow(first / work.units_per_group);
            step.groups = narrow(divide_up(units, work.units_per_group));
            if (work.counted_on_gpu) {
                step.indirect = command_for({work.counter, narrow(first), work.units_per_group, step.groups});
            }
            use(step, first, units);
        }
    }
    void push(const Step& step) { plan_.steps.push_back(step); }

    /// Gives the step these rows as its second uniform array. Call it before the first launch is opened.
    void attach_table(Step& step, const TableRow* rows, std::uint32_t row_count);
    /// Inserts the open launch. Call it last.
    void finish();

private:
    Range command_for(const TableRow& launch);
    void open_launch(std::uint32_t mode, Range report);

    const Planner& planner_;
    const Request& request_;
    Plan& plan_;
    Range commands_;
    bool count_on_gpu_ = false;

    /// A launch runs before the steps that it sizes, but is known only after them.
    struct OpenLaunch {
        bool open = false;
        std::uint32_t mode = 0;
        Range report;
        std::size_t position = 0;
        std::size_t first_row = 0;
    } launch_;
    std::size_t commands_used_ = 0;
};

inline constexpr Kernel launch_kernel = plain_kernel(Shader::launch, {64, 1});

} // namespace glsort::detail
