// What the tests of `watch` share. They hold on any driver.
#pragma once

#include "tools/glsort-test/tool_test.hpp"

namespace glsort::test {

using Command = std::vector<std::string>;

/// A program that was built beside the tests.
inline std::string built(const std::string& name) {
    return (std::filesystem::read_symlink("/proc/self/exe").parent_path() / name).string();
}

inline Command faulty_sort(const std::string& count, const std::string& fault = "") {
    Command command{built("glsort-faulty-sort"), count};
    if (!fault.empty()) command.push_back(fault);
    return command;
}

/// hosts/scenes.cpp lists the scenes, and what they bind.
inline Command scene(const std::string& name, Command arguments) {
    arguments.insert(arguments.begin(), {built("glsort_watch_host"), name});
    return arguments;
}

/// Groups have 64 invocations. The body's first line is line 1.
inline std::string shader(const std::string& body, const std::string& extensions = "") {
    return "#version 450\n" + extensions +
           "layout(local_size_x = 64) in;\n"
           "layout(std430, binding = 0) buffer Words { uint words[]; };\n"
           "#define own gl_LocalInvocationIndex\n"
           "#define group (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)\n"
           "#define result words[group * 64u + own]\n"
           "#line 1\n" +
           body;
}

inline ToolRun watch(const Command& command, Command options = {}) {
    options.emplace_back("--");
    options.insert(options.end(), command.begin(), command.end());
    return run_tool("watch", options);
}

inline ToolRun watch_shader(const std::string& body, const std::string& extensions = "") {
    return watch(scene("shader", {shader(body, extensions)}));
}

inline void check_clean(const ToolRun& run) {
    CHECK_THAT(run.out + run.err, contains("CLEAN: 0 findings"));
    CHECK(run.exit_code == 0);
}

/// The report has this many findings, and each of the parts.
inline void check_faulty(const ToolRun& run, int findings, const std::vector<std::string>& parts) {
    CHECK_THAT(run.out + run.err, contains("FAULTY: " + std::to_string(findings) + " finding"));
    CHECK_THAT(run.out, !contains("Unchecked"));
    // The example may sort wrongly, but a scene fails only if it notices the layer.
    if (run.out.find("scene") != std::string::npos) CHECK_THAT(run.out, !contains("The program exited"));
    for (const std::string& part : parts)
        CHECK_THAT(run.out, contains(part));
    CHECK(run.exit_code == 1);
}

} // namespace glsort::test
