// Each folder of the library and of the tools includes only those below it.
#include "support/catch.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace glsort::test {
namespace {

namespace fs = std::filesystem;
using Folders = std::set<std::string>;
using Layers = std::map<std::string, Folders>;

const fs::path root = GLSORT_SOURCE_DIR;

/// The folder of `base` that holds this file, or "" for one that lies in `base` itself.
std::string top_folder(const fs::path& relative) {
    return relative.has_parent_path() ? relative.begin()->string() : "";
}

/// For each folder of `includers`, the folders of `base` whose headers it includes as `prefix` + their path.
Layers includes_of(const fs::path& includers, const fs::path& base, const std::string& prefix = "") {
    const std::string start = "#include \"" + prefix;
    Layers found;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / includers)) {
        if (!entry.is_regular_file()) continue;
        Folders& included = found[top_folder(entry.path().lexically_relative(root / includers))];
        std::ifstream file(entry.path());
        for (std::string line; std::getline(file, line);) {
            std::replace(line.begin(), line.end(), '<', '"');
            if (line.rfind(start, 0) != 0) continue;
            const fs::path header = line.substr(start.size(), line.size() - start.size() - 1);
            if (fs::is_regular_file(root / base / header)) included.insert(top_folder(header));
        }
    }
    return found;
}

/// A folder that the table lacks may include no other.
void check_layers(const Layers& found, Layers may_include) {
    REQUIRE_FALSE(found.empty());
    for (const auto& [folder, includes] : found) {
        for (const std::string& included : includes) {
            CAPTURE(folder, included);
            CHECK((included == folder || may_include[folder].count(included) == 1));
        }
    }
}

} // namespace

TEST_CASE("the library's folders depend on each other in one direction") {
    const Layers may_include{
        {"base", {}},
        {"device", {"base"}},
        {"plan", {"base", "device"}},
        {"algorithms", {"base", "device", "plan"}},
        {"ops", {"base", "device", "plan", "algorithms"}},
        {"glsl", {"base", "device", "plan"}},
        {"gl", {"base", "device", "plan", "glsl"}},
        {"self_check", {"base", "device", "plan", "algorithms", "ops", "glsl", "gl"}},
        {"engine", {"base", "device", "plan", "algorithms", "ops", "glsl", "gl", "self_check"}},
        {"api", {"base", "engine"}},
        {"inspect", {"api", "base", "device", "plan", "algorithms", "ops", "glsl", "gl", "engine"}},
    };
    check_layers(includes_of("src", "src"), may_include);
}

TEST_CASE("so do those of glsort-test, above the console and the simulation in its root") {
    const Layers may_include{
        {"timing", {}},
        {"trace", {}},
        {"inject", {}},
        {"report", {"", "timing", "trace"}},
        {"session", {"", "timing", "inject", "report"}},
        {"sweep", {"", "timing", "trace", "inject", "report", "session"}},
        {"bench", {"", "timing", "report", "session"}},
        {"qualify", {"", "trace", "report", "session", "sweep"}},
        {"commands", {"", "trace", "inject", "report", "session", "sweep", "bench", "qualify"}},
    };
    check_layers(includes_of("tools/glsort-test", "tools/glsort-test"), may_include);
}

TEST_CASE("so do those that the tools share, and io stands alone") {
    check_layers(includes_of("tools/common", "tools/common", "common/"),
                 {{"cases", {"io", "gl"}}, {"gl", {"io"}}, {"emulation", {"io", "gl"}}});
    CHECK(includes_of("tools/common", "src").at("io").empty());
    check_layers(includes_of("tools/common", "tools/glsort-test"), {});
}

TEST_CASE("the tools reach the library through its public headers and src/inspect alone") {
    for (auto [tool, included] : includes_of("tools", "src")) {
        included.erase("inspect");
        CAPTURE(tool);
        CHECK(included == Folders{});
    }
}

} // namespace glsort::test
