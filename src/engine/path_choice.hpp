// Which path a sorter is on, and which of that path's variants it trusts.
#pragma once

#include "engine/hooks.hpp"
#include "gl/programs.hpp"
#include "ops/planner.hpp"

namespace glsort::detail {

class PathChoice {
public:
    /// A path that the sorter may still end up on, and what its prepared sorts need there.
    struct Candidate {
        Platform platform;
        Needs prepared;
    };

    /// Keeps `info` up to date.
    PathChoice(const gl::Context& gl, gl::Programs& programs, Info& info, const Options& options,
               const Hooks& hooks);

    /// Measures the device's subgroups and takes the first path.
    Status start(Device& device);

    /// The best comes first.
    [[nodiscard]] const std::vector<Candidate>& remaining() const { return remaining_; }
    [[nodiscard]] const Platform& platform() const { return remaining_.front().platform; }

    /// Plans the operation, and builds and self-checks what that plan lacks. Under `automatic`, a failure
    /// makes it step down and plan again.
    Status plan_and_build(const Operation& operation, Plan& plan);
    /// Does the same for every sort of this kind. A later step down builds them for the next path too.
    Status prepare(const Operation& operation, Plan& plan);
    void forget_user_code(std::uint64_t id);

private:
    Status find_subgroups(Device& device);
    [[nodiscard]] bool trusts(const Variant& variant) const;
    [[nodiscard]] bool is_built(const Plan& plan) const;
    Status provide(Needs needs);
    Status verify(const std::vector<Check>& checks);
    void step_down(const Status& cause);
    PathSupport& support(Path path);

    const gl::Context& gl_;
    gl::Programs& programs_;
    Info& info_;
    const Hooks& hooks_;
    Log log_;
    Path wanted_;
    std::vector<Candidate> remaining_;
    std::vector<Variant> trusted_;
    /// This failure is set once the last path has failed.
    Status verdict_;
};

} // namespace glsort::detail
