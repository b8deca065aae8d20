// Damages a stage's output on the GPU, between two dispatches of a running sort.
#pragma once

#include "common/gl/program.hpp"
#include "inject/injection.hpp"

namespace glsort::tool {

/// It lives and dies with its context current.
class Injector : public detail::Observer {
public:
    explicit Injector(const Injection& injection);

    /// Whether any sort has had the faulty stage.
    [[nodiscard]] bool reached() const { return reached_; }

    void after_stage(const detail::Run& run, const detail::Step& step) override;

private:
    enum class Change : std::uint32_t { flip_bit, add_one, move_first_run };

    void damage_digit_counts(const detail::Run& run, const detail::Step& step) const;
    void damage_element(const detail::Run& run, const detail::Step& step) const;
    void change(const detail::Run& run, const detail::Range& range, Change how, std::uint32_t bit = 0) const;

    Injection injection_;
    support::ComputeProgram program_;
    bool reached_ = false;
};

} // namespace glsort::tool
