#include "gpu/driver.hpp"

#include "gpu/common.hpp"

#include <link.h>

#include <cstring>

namespace glsort::simulator {
namespace {

std::string path_of_library(const char* part) {
    struct Search {
        const char* part;
        std::string path;
    } search{part, ""};
    const auto look = [](dl_phdr_info* library, std::size_t, void* data) {
        Search& state = *static_cast<Search*>(data);
        if (contains(library->dlpi_name, state.part)) state.path = library->dlpi_name;
        return 0;
    };
    dl_iterate_phdr(look, &search);
    return search.path;
}

} // namespace

std::string path_of_llvm() {
    return path_of_library("/libLLVM");
}

bool reads_may_be_atomics() {
    // Since Mesa 24.2 this library's name holds the version.
    static const std::string path = path_of_library("/libgallium-");
    static const bool is_recent =
        !path.empty() && strverscmp(path.substr(path.rfind('/')).c_str(), "/libgallium-25.1") >= 0;
    return is_recent;
}

} // namespace glsort::simulator
