#include "engine/path_choice.hpp"

#include "self_check/self_check.hpp"

namespace glsort::detail {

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
    if (subgroups.code() == StatusCode::out_of_memory) return subgroups;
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
        remaining_.push_back({platform, {}});
    }
    info_.path = paths.front();
    return {};
}

bool PathChoice::trusts(const Variant& variant) const {
    return std::find(trusted_.begin(), trusted_.end(), variant) != trusted_.end();
}

bool PathChoice::is_built(const Plan& plan) const {
    return (plan.steps.empty() || trusts(plan.variant)) &&
           std::all_of(plan.steps.begin(), plan.steps.end(),
                       [this](const Step& step) { return programs_.find(step.kernel) != 0; });
}

Status PathChoice::plan_and_build(const Operation& operation, Plan& plan) {
    // Each turn but the last has lost a path.
    for (std::size_t paths = 0; paths != remaining_.size();) {
        paths = remaining_.size();
        make_plan(platform(), operation, plan);
        if (is_built(plan)) break;
        Needs needs;
        needs.add(operation, plan);
        if (Status status = provide(needs); !status) return status;
    }
    return {};
}

Status PathChoice::prepare(const Operation& operation, Plan& plan) {
    std::vector<Candidate> extended = remaining_;
    for (Candidate& candidate : extended)
        add_needs(candidate.platform, operation, candidate.prepared, plan);
    // A kind that cannot be built is not remembered, or it would fail every later one.
    for (const Candidate& candidate : extended) {
        if (candidate.platform.path != platform().path) continue;
        if (Status status = provide(candidate.prepared); !status) return status;
    }
    remaining_.assign(extended.end() - static_cast<std::ptrdiff_t>(remaining_.size()), extended.end());
    return {};
}

void PathChoice::forget_user_code(std::uint64_t id) {
    for (Candidate& candidate : remaining_) {
        std::vector<Kernel>& kernels = candidate.prepared.kernels;
        const auto uses_it = [id](const Kernel& kernel) { return kernel.user_code == id; };
        kernels.erase(std::remove_if(kernels.begin(), kernels.end(), uses_it), kernels.end());
    }
}

// After a step down it provides what was prepared instead, and the caller asks again.
Status PathChoice::provide(Needs needs) {
    while (verdict_) {
        std::vector<Check> of_path;
        std::copy_if(needs.checks.begin(), needs.checks.end(), std::back_inserter(of_path),
                     [](const Check& check) { return check.variant.depends_on_path(); });
        Status status = verify(of_path);
        if (status) {
            // No other path would help with the rest. A mistake in a user's GLSL shows first.
            const Status built = programs_.build(needs.kernels);
            return built ? verify(needs.checks) : built;
        }
        if (status.code() != StatusCode::compile_failed && status.code() != StatusCode::self_check_failed)
            return status;
        step_down(status);
        needs = remaining_.front().prepared;
    }
    return verdict_;
}

Status PathChoice::verify(const std::vector<Check>& checks) {
    // A driver may compile kernels side by side if it gets them all at once.
    std::vector<Kernel> kernels;
    for (const Check& check : checks) {
        if (trusts(check.variant) || !(hooks_.self_check || check.variant.depends_on_path())) continue;
        const std::vector<Kernel> own = trial_kernels(platform(), check);
        kernels.insert(kernels.end(), own.begin(), own.end());
    }
    if (Status status = programs_.build(kernels); !status) return status;

    for (const Check& check : checks) {
        if (trusts(check.variant)) continue;
        if (hooks_.self_check) {
            Status status = self_check(gl_, programs_, platform(), check);
            // A reset in the middle says nothing about the path.
            if (!status && gl_.was_reset()) {
                return failure(StatusCode::context_lost,
                               "the context was lost during a self-check: call abandon()");
            }
            if (!status) return status;
        }
        trusted_.push_back(check.variant);
    }
    return {};
}

void PathChoice::step_down(const Status& cause) {
    const Path failed = platform().path;
    support(failed) = {failed, false, cause.message()};
    trusted_.clear();
    const std::string reason = concat("path ", to_string(failed), ": ", cause.message());
    if (remaining_.size() == 1) {
        verdict_ = failure(cause.code(), reason,
                           failed == Path::portable ? "\nNo path is left: try another version of the driver"
                                                    : "\nUse Path::automatic");
        return;
    }
    remaining_.erase(remaining_.begin());
    info_.path = platform().path;
    info_.step_down_reason += concat(info_.step_down_reason.empty() ? "" : "\n", reason);
    log_(LogLevel::warning, "stepping down to path ", to_string(info_.path), ". ", reason);
}

} // namespace glsort::detail
