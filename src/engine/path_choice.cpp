#include "engine/path_choice.hpp"

#include "gl/warm_up.hpp"
#include "self_check/self_check.hpp"

namespace glsort::detail {
namespace {

bool trusts(const PathChoice::Candidate& path, const Variant& variant) {
    return std::find(path.trusted.begin(), path.trusted.end(), variant) != path.trusted.end();
}

const PathChoice::Failure* failure_of(const PathChoice::Candidate& path, const Variant& variant) {
    const auto found = std::find_if(path.failed.begin(), path.failed.end(),
                                    [&](const auto& failure) { return failure.variant == variant; });
    return found != path.failed.end() ? &*found : nullptr;
}

} // namespace

PathChoice::PathChoice(const gl::Context& gl, gl::Programs& programs, Info& info, const Options& options,
                       const Hooks& hooks)
    : gl_(gl), programs_(programs), info_(info), hooks_(hooks), log_(options), wanted_(options.path) {}

PathSupport& PathChoice::support(Path path) {
    return info_.paths[static_cast<std::size_t>(path) - 1];
}

Status PathChoice::find_subgroups(Device& device) {
    if (device.subgroup_api == SubgroupApi::none) {
        return failure(StatusCode::unsupported,
                       "the driver offers neither KHR_shader_subgroup with ballots in ",
                       "compute shaders, nor ARB_shader_ballot");
    }
    if (device.is_small()) {
        return failure(StatusCode::unsupported, "a compute shader gets only ", device.max_group_size,
                       " invocations and ", device.max_shared_bytes, " bytes of shared memory");
    }
    if (wanted_ == Path::portable) return {};
    if (device.subgroup_width == 0) {
        const Result<std::uint32_t> width = measure_subgroup_width(gl_, programs_, device);
        if (!width) return width.status();
        device.subgroup_width = *width;
    }
    const std::uint32_t width = info_.subgroup_width = device.subgroup_width;
    if (width >= 4 && width <= 64 && (width & (width - 1)) == 0) return {};
    return failure(StatusCode::unsupported, "subgroups are ", width,
                   " wide, not a power of two from 4 to 64");
}

Status PathChoice::start(Device& device) {
    Status subgroups = find_subgroups(device);
    if (subgroups.code() == StatusCode::out_of_memory || subgroups.code() == StatusCode::invalid_gl_state)
        return subgroups;
    info_.paths = {{{Path::portable, true, ""},
                    {Path::subgroup, subgroups.ok(), subgroups.message()},
                    {Path::onesweep, subgroups.ok(), subgroups.message()}}};

    std::vector<Path> paths{Path::onesweep, Path::subgroup, Path::portable};
    if (wanted_ != Path::automatic) {
        if (!support(wanted_).available) {
            return failure(subgroups.code(), "path ", to_string(wanted_),
                           " cannot run here: ", subgroups.message(),
                           ". Use Path::automatic or Path::portable");
        }
        paths = {wanted_};
    } else if (!subgroups) {
        paths = {Path::portable};
        info_.step_down_reason = subgroups.message();
        log_(LogLevel::warning, "using path portable: ", subgroups.message());
    }
    for (const Path path : paths) {
        Platform platform(device, path, hooks_.edit_tuning);
        platform.shortcuts = hooks_.single_dispatch;
        platform.every_pass = hooks_.every_pass;
        candidates_.push_back({platform});
    }
    info_.path = paths.front();
    return {};
}

template <class Attempt>
Result<const Platform*> PathChoice::find_working(Operation& operation, Attempt attempt) {
    const Failure* latest = nullptr;
    for (Candidate& path : candidates_) {
        operation.excluded = {};
        // A plan comes back to an excluded algorithm only when no other is left.
        do {
            const Result<const Failure*> outcome = attempt(path);
            if (!outcome) return outcome.status();
            if (*outcome == nullptr) {
                step_down_towards(path);
                return &path.platform;
            }
            latest = *outcome;
            if (!hooks_.uses_stand_ins) return latest->status;
        } while (operation.excluded.add(latest->variant));
        if (!is_given_up(path)) path.dead_end = latest;
    }
    const bool is_last = candidates_.back().platform.path == Path::portable;
    return failure(latest->status.code(), latest->status.message(),
                   "\nNo algorithm is left for this kind of sort: ",
                   is_last ? "try another version of the driver" : "use Path::automatic");
}

bool PathChoice::is_ready(const Candidate& path, const Plan& plan) const {
    const auto is_built = [this](const Step& step) { return programs_.find(step.kernel) != 0; };
    return plan.steps.empty() ||
           (trusts(path, plan.variant) && std::all_of(plan.steps.begin(), plan.steps.end(), is_built));
}

Result<const Platform*> PathChoice::plan_and_build(Operation& operation, Plan& plan) {
    return find_working(operation, [&](Candidate& path) -> Result<const Failure*> {
        make_plan(path.platform, operation, plan);
        // What was prepared on a path keeps running there after a step down.
        if (is_ready(path, plan)) return nullptr;
        if (const Failure* known = failure_of(path, plan.variant)) return known;
        if (is_given_up(path)) return path.dead_end;
        Needs needs;
        needs.add(operation, plan);
        return provide(path, needs);
    });
}

Result<const Platform*> PathChoice::prepare(Operation& operation, Plan& plan) {
    return find_working(operation, [&](Candidate& path) -> Result<const Failure*> {
        if (is_given_up(path)) return path.dead_end;
        Needs needs;
        add_needs(path.platform, operation, needs, plan);
        Result<const Failure*> outcome = provide(path, needs);
        if (!outcome || *outcome != nullptr) return outcome;
        if (Status status = warm_up(gl_, programs_, path.platform.device, needs.kernels); !status)
            return status;
        return nullptr;
    });
}

Result<const PathChoice::Failure*> PathChoice::provide(Candidate& path, const Needs& needs) {
    std::vector<std::pair<const Check*, std::vector<Kernel>>> unchecked;
    std::vector<Kernel> all_kernels;
    for (const Check& check : needs.checks) {
        if (const Failure* known = failure_of(path, check.variant)) return known;
        if (trusts(path, check.variant)) continue;
        const auto& [_, kernels] = unchecked.emplace_back(
            &check, hooks_.self_check ? trial_kernels(path.platform, check) : std::vector<Kernel>{});
        all_kernels.insert(all_kernels.end(), kernels.begin(), kernels.end());
    }
    // A driver may compile kernels side by side if it gets them all at once. The loop finds whose kernel
    // failed.
    const Status built = programs_.build(all_kernels);
    if (!built && built.code() != StatusCode::compile_failed) return built;

    for (const auto& [check, kernels] : unchecked) {
        Status status = programs_.build(kernels);
        if (status && hooks_.self_check) status = self_check(gl_, programs_, path.platform, *check);
        if (status.code() == StatusCode::compile_failed || status.code() == StatusCode::self_check_failed)
            return &drop(path, check->variant, status);
        if (!status) return status;
        path.trusted.push_back(check->variant);
    }
    // Only the kernels with a user's GLSL are left to build.
    if (Status status = programs_.build(needs.kernels); !status) return status;
    return nullptr;
}

const PathChoice::Failure& PathChoice::drop(Candidate& path, const Variant& variant, const Status& cause) {
    const std::string reason = concat(
        "path ", to_string(path.platform.path),
        variant.algorithm != nullptr ? concat(", ", variant.algorithm->name()) : "", ": ", cause.message());
    path.failed.push_back({variant, {cause.code(), reason}});
    info_.step_down_reason += concat(info_.step_down_reason.empty() ? "" : "\n", reason);
    log_(LogLevel::warning, "dropping what failed on ", reason);
    return path.failed.back();
}

// A path on which every sorting algorithm failed, while a later one works, is not worth compiling more for.
void PathChoice::step_down_towards(const Candidate& working) {
    while (&candidates_[best_] < &working && candidates_[best_].dead_end->variant.algorithm != nullptr) {
        const Candidate& failed = candidates_[best_++];
        support(failed.platform.path) = {failed.platform.path, false, failed.dead_end->status.message()};
        info_.path = platform().path;
        log_(LogLevel::warning, "stepping down to path ", to_string(info_.path));
    }
}

} // namespace glsort::detail
