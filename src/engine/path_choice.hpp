// Which path a sorter is on, and which of that path's variants it trusts.
#pragma once

#include "gl/programs.hpp"
#include "plan/planner.hpp"

namespace glsort::detail {

class PathChoice {
public:
    /// Keeps `planner.path` and `info` up to date.
    PathChoice(const gl::Context& gl, gl::Programs& programs, Planner& planner, Info& info,
               const Options& options, bool self_checks);

    /// Measures the device's subgroups and takes the first path.
    Status start();

    /// The paths that the sorter may still end up on, best first.
    [[nodiscard]] const std::vector<Path>& remaining() const { return remaining_; }
    [[nodiscard]] bool trusts(Variant variant) const;

    /// Builds what is needed, and self-checks the new variants. If one fails under `automatic`, this steps
    /// down and succeeds: the caller sees that the path has changed, and asks again.
    Status provide(const Needs& needs);

private:
    Status find_subgroups();
    Status verify(const std::vector<Variant>& variants);
    Status step_down(const Status& cause);
    PathSupport& support(Path path);

    const gl::Context& gl_;
    gl::Programs& programs_;
    Planner& planner_;
    Info& info_;
    Log log_;
    Path wanted_;
    bool self_checks_;
    std::vector<Path> remaining_;
    std::vector<Variant> trusted_;
    /// Set once a named path has failed.
    Status verdict_;
};

} // namespace glsort::detail
