// What a trace holds. docs/tool/trace-format.md describes the same fields as a file.
#pragma once

#include "common/cases/outcome.hpp"
#include "common/io/words.hpp"

namespace glsort::tool {

/// One output of a stage, as the device wrote it.
struct ArrayTrace {
    std::string name;
    std::uint64_t elements = 0;
    /// The elements that one digest covers, or 0 if `values` holds the elements themselves.
    std::uint64_t chunk = 0;
    std::vector<std::uint64_t> values;
};

/// Equal stages have equal outputs on every device that is right.
struct StageId {
    std::string name;
    /// -1 for a stage outside the passes.
    int pass = -1;
    /// The digit of a radix pass. Both are 0 elsewhere.
    std::uint32_t begin_bit = 0;
    std::uint32_t end_bit = 0;
    /// 0 unless the output depends on it, as a merge pass's does.
    std::uint32_t tile_size = 0;
};

bool operator==(const StageId& a, const StageId& b);
/// Such as "pass 3 (bits 24-31), scatter".
std::string to_string(const StageId& stage);

/// The last stage of every run: the caller's arrays after the sort.
inline const StageId result_stage{"result"};

struct StageTrace {
    StageId id;
    std::vector<ArrayTrace> arrays;
    /// How it departs from the model, or empty.
    std::string fault;
};

using Stages = std::vector<StageTrace>;

/// Null if every stage matches the model.
const StageTrace* first_fault(const Stages& stages);
/// The passes that end before `stage`, such as "passes 0-2 agree", or empty if there are none.
std::string passes_before(const StageId& stage, const char* singular_verb, const char* plural_verb);

/// One case on one path.
struct RunTrace {
    std::string requested_path;
    /// The path that ran.
    std::string path;
    /// Why no stage, or only the result, was traced. Otherwise empty.
    std::string skipped;
    std::uint64_t gpu_nanoseconds = 0;
    Stages stages;
    /// The name of that time's `Clocks`, or empty.
    std::string clocks{};
};

struct CaseTrace {
    std::uint64_t count = 0;
    /// The options that decide the input and the result, without the size and the file.
    std::string options;
    std::string input_file;
    /// 0 if the input was never made.
    std::uint64_t input_digest = 0;
    std::vector<RunTrace> runs;
};

/// A path that was asked for and did not run, or that `automatic` left.
struct PathProblem {
    std::string path;
    /// The path failed. Without this, the device only lacks it.
    bool broken = false;
    std::string reason;
};

struct DeviceTrace {
    std::string vendor;
    std::string renderer;
    std::string gl_version;
    bool software = false;
    std::uint32_t subgroup_width = 0;
    /// The tool's version, build type, compiler and system.
    std::string build;
    /// The value of `--inject`, or empty.
    std::string injected;
    std::vector<PathProblem> path_problems;
    std::vector<CaseTrace> cases;
    /// The file that it was read from, or empty for this run's own. It is not stored.
    std::string source;
};

using Traces = std::vector<DeviceTrace>;

} // namespace glsort::tool
