#pragma once

#include "gl/executor.hpp"

namespace glsort::detail {

/// Shows each sort and its stages as nested groups in a GPU debugger.
class DebugGroups final : public Observer {
public:
    explicit DebugGroups(const gl::Functions& gl) : gl_(gl) {}

    void before_plan(const Run& /*run*/) override {
        // Pushing onto a full stack would raise a GL error.
        has_room_ = gl_.integer(gl::debug_group_depth) + 2 < gl_.integer(gl::max_debug_group_depth);
        push("glsort", 0);
    }
    void before_stage(const Run& /*run*/, const Step& step) override {
        push(step.stage.c_str(), static_cast<gl::Uint>(std::max(step.pass, 0)));
    }
    void after_stage(const Run& /*run*/, const Step& /*step*/) override { pop(); }
    void after_plan(const Run& /*run*/) override { pop(); }

private:
    void push(const char* name, gl::Uint id) const {
        if (has_room_) gl_.PushDebugGroup(gl::debug_source_third_party, id, -1, name);
    }
    void pop() const {
        if (has_room_) gl_.PopDebugGroup();
    }

    const gl::Functions& gl_;
    bool has_room_ = false;
};

} // namespace glsort::detail
