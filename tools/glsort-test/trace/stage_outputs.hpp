// Where each stage of a plan leaves its work. Tracing copies these ranges, and `--inject` damages them.
#pragma once

#include <plan/plan.hpp>

#include <vector>

namespace glsort::tool {

struct StageOutputs {
    /// Keys, records, indices or payloads. There are two where only the GPU knows which side it wrote.
    std::vector<detail::Range> elements;
    /// The values that moved with those keys.
    std::vector<detail::Range> values;
    /// Empty unless the stage's work lies in the state.
    detail::Range state;
};

/// `step` is the stage's last.
StageOutputs outputs_of(const detail::Plan& plan, const detail::Step& step);

/// Whether the GPU decides which passes sort, which copy and which do nothing.
bool gpu_chooses_passes(const detail::Plan& plan);

/// Whether step `index` is the last of its stage.
bool ends_stage(const detail::Plan& plan, std::size_t index);

} // namespace glsort::tool
