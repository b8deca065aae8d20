// What the tests of `watch` share. They hold on any driver.
#pragma once

#include "tools/glsort-test/tool_test.hpp"

#include "common/gl/api.hpp"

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

/// How `watch_case` runs its shader.
struct Setup {
    /// One of hosts/setups.cpp.
    std::string name = "plain";
    std::string extensions{};
    Command options{};
};

/// Four groups of 64 run `main` with this body, which is all on line 1. `L` is the local index, `W` the
/// group's and `G` the global one. `b` and `o` are storage arrays of 1,024 zeros, and `c` is a coherent one.
/// It follows GLSORT_API, so the tests with the tag [any-api] also run as ES.
inline ToolRun watch_case(const std::string& declarations, const std::string& body, const Setup& setup = {}) {
    const std::string source =
        (support::default_api().is_es ? "#version 310 es\n" : "#version 430\n") + setup.extensions +
        "layout(local_size_x = 64) in;\n"
        "layout(std430, binding = 0) buffer B { uint b[]; };\n"
        "layout(std430, binding = 1) buffer O { uint o[]; };\n"
        "layout(std430, binding = 2) coherent buffer C { uint c[]; };\n"
        "#define L gl_LocalInvocationIndex\n#define W gl_WorkGroupID.x\n#define G gl_GlobalInvocationID.x\n" +
        declarations + "\nvoid main() {\n#line 1\n" + body + "\n}\n";
    return watch(scene(setup.name, {source}), setup.options);
}

/// It also has no warning.
inline void check_clean(const ToolRun& run) {
    CHECK_THAT(run.out + run.err, contains("\nCLEAN: 0 findings") && !contains("Warning"));
    CHECK(run.exit_code == 0);
}

inline void check_warning(const ToolRun& run, const std::string& part) {
    CHECK_THAT(run.out + run.err, contains("CLEAN: 0 findings, 1 warning,") && contains(part));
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
