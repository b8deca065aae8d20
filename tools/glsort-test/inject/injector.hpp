// Damages a stage's output on the GPU, between two dispatches of a running sort.
#pragma once

#include "inject/injection.hpp"

#include <engine/executor.hpp>

namespace glsort::tool {

/// It lives and dies with its context current.
class Injector : public detail::Observer {
public:
    explicit Injector(const Injection& injection);
    Injector(const Injector&) = delete;
    Injector& operator=(const Injector&) = delete;
    ~Injector() override;

    /// Whether any sort has had the faulty stage.
    [[nodiscard]] bool reached() const { return reached_; }

    void before_plan(const detail::Plan&, const detail::Buffers&) override {}
    void before_stage(const detail::Plan&, const detail::Buffers&, const detail::Step&) override {}
    void after_stage(const detail::Plan& plan, const detail::Buffers& buffers,
                     const detail::Step& step) override;
    void after_plan(const detail::Plan&, const detail::Buffers&) override {}

private:
    enum class Change : std::uint32_t { flip_bit, add_one, move_first_run };

    void damage_state(const detail::Plan& plan, const detail::Buffers& buffers,
                      const detail::Step& step) const;
    void damage_element(const detail::Plan& plan, const detail::Buffers& buffers,
                        const detail::Step& step) const;
    void change(const detail::Buffers& buffers, const detail::Range& range, Change how,
                std::uint32_t bit = 0) const;

    Injection injection_;
    std::uint32_t program_ = 0;
    bool reached_ = false;
};

} // namespace glsort::tool
