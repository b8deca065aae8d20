// Small traces with invented digests, for the tests that need no device.
#pragma once

#include "trace/trace.hpp"

namespace glsort::test {

/// Two passes and a result of 1,000 elements. The scatter of pass `p` is stage `3 * p + 2`.
inline tool::DeviceTrace invented_trace(const std::string& renderer,
                                        const std::vector<std::uint64_t>& counts = {1000}) {
    tool::RunTrace run{"automatic", "onesweep", "", 5000, {}};
    const tool::ArrayTrace keys{"keys", 1000, 256, {11, 12, 13, 14}};
    for (std::uint32_t pass = 0; pass < 2; ++pass) {
        const auto stage = [&](const char* name) {
            return tool::StageId{name, static_cast<int>(pass), 8 * pass, 8 * pass + 8};
        };
        run.stages.push_back({stage("histogram"), {{"counts", 2, 0, {400, 600}}}, ""});
        run.stages.push_back({stage("scan"), {{"offsets", 2, 0, {0, 400}}}, ""});
        run.stages.push_back({stage("scatter"), {keys}, ""});
    }
    run.stages.push_back({tool::result_stage, {keys}, ""});

    tool::DeviceTrace device;
    device.renderer = renderer;
    for (const std::uint64_t count : counts)
        device.cases.push_back({count, "--bits 0:16", "", 77, {run}});
    return device;
}

inline tool::Stages& stages_of(tool::DeviceTrace& device) {
    return device.cases.front().runs.front().stages;
}

} // namespace glsort::test
