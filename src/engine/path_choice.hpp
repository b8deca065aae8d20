// Finds the best path and algorithm that work on this driver for an operation. What fails to compile or fails
// its self-check is dropped alone, and the next candidate stands in for it.
#pragma once

#include "engine/hooks.hpp"
#include "gl/programs.hpp"
#include "ops/planner.hpp"

#include <list>

namespace glsort::detail {

class PathChoice {
public:
    struct Failure {
        Variant variant;
        Status status;
    };

    /// A path that the sorter may use, and what the self-checks have shown of it.
    struct Candidate {
        Platform platform;
        std::vector<Variant> trusted{};
        std::list<Failure> failed{};
        /// This failure left the latest operation no algorithm here.
        const Failure* dead_end = nullptr;
    };

    /// It keeps `info` up to date.
    PathChoice(const gl::Context& gl, gl::Programs& programs, Info& info, const Options& options,
               const Hooks& hooks);

    /// Measures the device's subgroups and lists the paths.
    Status start(Device& device);

    /// The best comes first.
    [[nodiscard]] const std::vector<Candidate>& candidates() const { return candidates_; }
    /// The platform of the best path that is still available.
    [[nodiscard]] const Platform& platform() const { return candidates_[best_].platform; }

    /// Plans the operation, builds and self-checks what that plan lacks, and returns the plan's platform. The
    /// operation is left with the exclusions that it needs there.
    Result<const Platform*> plan_and_build(Operation& operation, Plan& plan);
    /// Does the same for every sort of this kind.
    Result<const Platform*> prepare(Operation& operation, Plan& plan);

private:
    Status find_subgroups(Device& device);
    /// `attempt(candidate)` returns what `provide` does.
    template <class Attempt>
    Result<const Platform*> find_working(Operation& operation, Attempt attempt);
    [[nodiscard]] bool is_ready(const Candidate& path, const Plan& plan) const;
    [[nodiscard]] bool is_given_up(const Candidate& path) const { return &path < &candidates_[best_]; }
    /// Returns a variant's failure, or null if all needs are met. An error is one that no other algorithm
    /// would avoid.
    Result<const Failure*> provide(Candidate& path, const Needs& needs);
    const Failure& drop(Candidate& path, const Variant& variant, const Status& cause);
    void step_down_towards(const Candidate& working);
    PathSupport& support(Path path);

    const gl::Context& gl_;
    gl::Programs& programs_;
    Info& info_;
    const Hooks& hooks_;
    Log log_;
    Path wanted_;
    std::vector<Candidate> candidates_;
    std::size_t best_ = 0;
};

} // namespace glsort::detail
