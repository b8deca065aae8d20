#include "ops/planner.hpp"

namespace glsort::detail {
namespace {

/// Returns nothing if the count is too large.
std::optional<std::uint64_t> scratch_for(const Platform& platform, const Operation& operation,
                                         std::uint64_t count) {
    const std::uint64_t most = std::min(absolute_max_count, operation.binding_limit(platform.device));
    if (count > most / std::max<std::uint64_t>(operation.instances, 1)) return std::nullopt;
    ScratchArena arena(platform.device, operation.operands);
    operation.measure_scratch(platform, count * operation.instances, arena);
    // The temporary storage is never bound in windows.
    if (arena.temp_storage().size > platform.device.max_binding_bytes) return std::nullopt;
    return arena.total();
}

void plan_for(const Platform& platform, const Operation& operation, std::uint64_t count, Plan& plan) {
    Builder builder(platform, platform.device, operation.operands, count, plan);
    operation.add_steps(builder);
    builder.finish();
    plan.variant.operation = operation.description.index();
    plan.variant.has_gpu_count = operation.operands.has(OperandId::count_buffer);
    plan.variant.kind = operation.kind(builder);
}

/// The boundaries, in units of so many elements.
Counts sorted_boundaries(const Platform& platform, const Operation& operation, std::uint64_t unit) {
    Counts counts;
    operation.add_boundaries(platform, counts);
    for (std::uint64_t& count : counts)
        count /= unit;
    std::sort(counts.begin(), counts.end());
    counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
    return counts;
}

template <class T>
void add_once(std::vector<T>& list, const T& item) {
    if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
}

} // namespace

Check::Check(const Operation& operation, const Plan& plan)
    : variant(plan.variant), description(operation.description), user_code(operation.user_code) {
    std::visit([&plan](auto& desc) { desc.count = plan.count; }, description);
}

void Needs::add(const Operation& operation, const Plan& plan) {
    if (!plan.steps.empty()) add_once(checks, Check(operation, plan));
    for (const Step& step : plan.steps)
        add_once(kernels, step.kernel);
}

std::uint64_t max_count(const Platform& platform, const Operation& operation) {
    std::uint64_t fits = 0;
    for (std::uint64_t high = absolute_max_count; fits < high;) {
        const std::uint64_t trial = high - (high - fits) / 2;
        if (scratch_for(platform, operation, trial)) {
            fits = trial;
        } else {
            high = trial - 1;
        }
    }
    return fits;
}

Counts size_boundaries(const Platform& platform, const Operation& operation) {
    Counts counts = sorted_boundaries(platform, operation, std::max<std::uint64_t>(operation.instances, 1));
    counts.erase(std::lower_bound(counts.begin(), counts.end(), max_count(platform, operation)),
                 counts.end());
    return counts;
}

Result<std::uint64_t> scratch_size(const Platform& platform, const Operation& operation) {
    if (Status status = operation.check_limits(platform.device); !status) return status;
    if (const std::optional<std::uint64_t> bytes = scratch_for(platform, operation, operation.count))
        return *bytes;
    return too_many(operation.count, max_count(platform, operation));
}

Status too_many(std::uint64_t count, std::uint64_t limit) {
    return failure(StatusCode::too_large, "count is ", count, ", but max_count for this kind of sort is ",
                   limit, " on this device: sort fewer elements in one call");
}

void make_plan(const Platform& platform, const Operation& operation, Plan& plan) {
    plan_for(platform, operation, operation.count * operation.instances, plan);
}

// Between two boundaries, the plan for the greatest count has every kernel and the most steps.
void add_needs(const Platform& platform, const Operation& operation, Needs& needs, Plan& plan) {
    operation.for_each_form([&](const Operation& form) {
        const std::uint64_t most = form.count * form.instances;
        Counts counts = sorted_boundaries(platform, form, 1);
        counts.erase(std::lower_bound(counts.begin(), counts.end(), most), counts.end());
        counts.insert(counts.end(), {0, most});
        for (const std::uint64_t count : counts) {
            plan_for(platform, form, count, plan);
            needs.add(form, plan);
        }
    });
}

} // namespace glsort::detail
