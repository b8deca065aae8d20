#include "engine/path_choice.hpp"

#include "engine/trials.hpp"

namespace glsort::detail {

PathChoice::PathChoice(const gl::Context& gl, gl::Programs& programs, Planner& planner, Info& info,
                       const Options& options, bool self_checks)
    : gl_(gl), programs_(programs), planner_(planner), info_(info), log_(options), wanted_(options.path),
      self_checks_(self_checks) {}

PathSupport& PathChoice::support(Path path) {
    return info_.paths[static_cast<std::size_t>(path) - 1];
}

Status PathChoice::find_subgroups() {
    Device& device = planner_.device;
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

Status PathChoice::start() {
    Status subgroups = find_subgroups();
    if (subgroups.code() == StatusCode::out_of_memory) return subgroups;
    info_.paths = {{{Path::portable, true, ""},
                    {Path::subgroup, subgroups.ok(), subgroups.message()},
                    {Path::onesweep, subgroups.ok(), subgroups.message()}}};

    if (wanted_ != Path::automatic) {
        if (!support(wanted_).available) {
            return failure(subgroups.code(), "path ", to_string(wanted_),
                           " cannot run here: ", subgroups.message(),
                           ". Use Path::automatic or Path::portable");
        }
        remaining_ = {wanted_};
    } else if (subgroups) {
        remaining_ = {Path::onesweep, Path::subgroup, Path::portable};
    } else {
        remaining_ = {Path::portable};
        info_.step_down_reason = subgroups.message();
        log_(LogLevel::warning, "using path portable: ", subgroups.message());
    }
    info_.path = planner_.path = remaining_.front();
    return {};
}

bool PathChoice::trusts(Variant variant) const {
    return variant.method == Method::none ||
           std::find(trusted_.begin(), trusted_.end(), variant) != trusted_.end();
}

Status PathChoice::provide(const Needs& needs) {
    if (!verdict_) return verdict_;
    // No other path would help with a failure here.
    if (Status status = programs_.build(needs.kernels); !status) return status;
    const Status status = verify(needs.variants);
    const bool path_is_at_fault =
        status.code() == StatusCode::compile_failed || status.code() == StatusCode::self_check_failed;
    return path_is_at_fault ? step_down(status) : status;
}

Status PathChoice::verify(const std::vector<Variant>& variants) {
    std::vector<Kernel> kernels;
    for (const Variant variant : variants) {
        const std::vector<Kernel> own = planner_.kernels_of(variant);
        kernels.insert(kernels.end(), own.begin(), own.end());
    }
    if (Status status = programs_.build(kernels); !status) return status;

    for (const Variant variant : variants) {
        if (trusts(variant)) continue;
        if (self_checks_ && planner_.path != Path::portable) {
            Status status = self_check(gl_, programs_, planner_, variant);
            // A reset in the middle says nothing about the path.
            if (!status && gl_.GetGraphicsResetStatus() != 0) {
                return failure(StatusCode::context_lost,
                               "the context was lost during a self-check: call abandon()");
            }
            if (!status) return status;
        }
        trusted_.push_back(variant);
    }
    return {};
}

Status PathChoice::step_down(const Status& cause) {
    const Path failed = planner_.path;
    support(failed) = {failed, false, cause.message()};
    trusted_.clear();
    const std::string reason = concat("path ", to_string(failed), ": ", cause.message());
    if (remaining_.size() == 1) {
        verdict_ = failure(cause.code(), reason, failed == Path::portable ? "" : "\nUse Path::automatic");
        return verdict_;
    }
    remaining_.erase(remaining_.begin());
    info_.path = planner_.path = remaining_.front();
    info_.step_down_reason += concat(info_.step_down_reason.empty() ? "" : "\n", reason);
    log_(LogLevel::warning, "stepping down to path ", to_string(planner_.path), ". ", reason);
    return {};
}

} // namespace glsort::detail
