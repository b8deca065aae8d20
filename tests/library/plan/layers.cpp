// Each folder of src/ includes only those below it, and glsort-test only src/inspect/.
#include "support/catch.hpp"

#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace glsort::test {
namespace {

namespace fs = std::filesystem;
using Folders = std::set<std::string>;

const fs::path root = GLSORT_SOURCE_DIR;

/// The folders of src/ whose headers the files under `folder` include.
Folders included_by(const fs::path& folder) {
    Folders included;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / folder)) {
        if (!entry.is_regular_file()) continue;
        std::ifstream file(entry.path());
        for (std::string line; std::getline(file, line);) {
            const std::string start = "#include ";
            if (line.rfind(start, 0) != 0) continue;
            const fs::path header = line.substr(start.size() + 1, line.size() - start.size() - 2);
            if (fs::is_regular_file(root / "src" / header)) included.insert(header.begin()->string());
        }
    }
    return included;
}

} // namespace

TEST_CASE("the library's folders depend on each other in one direction") {
    const std::map<std::string, Folders> may_include{
        {"base", {}},
        {"device", {"base"}},
        {"plan", {"base", "device"}},
        {"algorithms", {"base", "device", "plan"}},
        {"ops", {"base", "device", "plan", "algorithms"}},
        {"glsl", {"base", "device", "plan"}},
        {"gl", {"base", "device", "plan", "glsl"}},
        {"engine", {"base", "device", "plan", "algorithms", "ops", "glsl", "gl"}},
        {"api", {"base", "engine"}},
        {"inspect", {"base", "device", "plan", "algorithms", "ops", "glsl", "gl", "engine"}},
    };
    for (const fs::directory_entry& entry : fs::directory_iterator(root / "src")) {
        if (!entry.is_directory()) continue;
        const std::string folder = entry.path().filename().string();
        for (const std::string& included : included_by(fs::path("src") / folder)) {
            CAPTURE(folder, included);
            CHECK((included == folder || may_include.at(folder).count(included) == 1));
        }
    }
}

TEST_CASE("the tools reach the library through its public headers and src/inspect alone") {
    CHECK(included_by("tools") == Folders{"inspect"});
}

} // namespace glsort::test
