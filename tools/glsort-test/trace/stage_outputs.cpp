#include "trace/stage_outputs.hpp"

namespace glsort::tool {
namespace {

using namespace detail;

StageOutputs sides(const Plan& plan, std::initializer_list<std::uint32_t> written) {
    StageOutputs outputs;
    for (const std::uint32_t side : written) {
        outputs.elements.push_back(plan.layout.keys[side]);
        if (!plan.layout.values[side].empty()) outputs.values.push_back(plan.layout.values[side]);
    }
    return outputs;
}

} // namespace

StageOutputs outputs_of(const Plan& plan, const Step& step) {
    const std::uint32_t source_side = step.parameters.source_side;
    const auto bound = [&](std::uint32_t binding) { return std::vector{step.bindings[binding].range}; };
    switch (step.stage) {
    case Stage::launch:
    case Stage::histogram:
    case Stage::scan:
    case Stage::classify:
    case Stage::cull:
    case Stage::partition: return {{}, {}, plan.layout.state};
    case Stage::copy:
        if (step.kernel.shader == Shader::move) return {bound(shader::binding_back_keys), {}, {}};
        [[fallthrough]];
    case Stage::top_scatter:
    case Stage::scatter:
    case Stage::merge:
        return gpu_chooses_passes(plan) ? sides(plan, {0, 1}) : sides(plan, {source_side ^ 1U});
    case Stage::tile_sort: return sides(plan, {step.parameters.target_side});
    case Stage::finish: {
        StageOutputs outputs = sides(plan, {0});
        outputs.state = plan.layout.state;
        return outputs;
    }
    case Stage::indices: return {{{Slot::values, 0, std::uint64_t{4} * step.parameters.count}}, {}, {}};
    case Stage::gather: return {bound(shader::binding_back_keys), {}, {}};
    case Stage::depth_keys: return {bound(shader::binding_keys), bound(shader::binding_values), {}};
    default: return sides(plan, {0});
    }
}

bool gpu_chooses_passes(const Plan& plan) {
    return std::any_of(plan.steps.begin(), plan.steps.end(), [](const Step& step) {
        return step.kernel.shader == Shader::onesweep_histogram && step.parameters.every_pass == 0;
    });
}

bool ends_stage(const Plan& plan, std::size_t index) {
    const std::vector<Step>& steps = plan.steps;
    return index + 1 == steps.size() || steps[index].stage != steps[index + 1].stage ||
           steps[index].pass != steps[index + 1].pass;
}

} // namespace glsort::tool
