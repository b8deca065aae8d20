#include "watch/layer/callers.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

#include <filesystem>

namespace glsort::watch {
namespace {

/// Programs often wrap their dispatches in a function or two, and the caller of those tells more.
constexpr std::size_t most_callers = 3;

const link_map* module_of(const void* address) {
    Dl_info info{};
    void* module = nullptr;
    return dladdr1(address, &info, &module, RTLD_DL_LINKMAP) != 0 ? static_cast<link_map*>(module) : nullptr;
}

} // namespace

std::vector<Caller> current_callers() {
    std::array<void*, 64> frames{};
    const auto count = static_cast<std::size_t>(backtrace(frames.data(), frames.size()));
    const link_map* const layer = module_of(reinterpret_cast<const void*>(&current_callers));
    std::vector<Caller> callers;
    bool is_past_layer = false;
    for (std::size_t i = 0; i < count && callers.size() < most_callers; ++i) {
        // A sanitizer's own backtrace() lies before the layer.
        const link_map* module = module_of(frames[i]);
        is_past_layer = is_past_layer || module == layer;
        if (!is_past_layer || module == nullptr || module == layer) continue;
        std::error_code ignored;
        const std::filesystem::path file =
            std::filesystem::canonical(*module->l_name == '\0' ? "/proc/self/exe" : module->l_name, ignored);
        if (file.filename().string().rfind("libc.so", 0) == 0) break;
        // The call lies just before the address to which it returns.
        callers.push_back({file.string(), reinterpret_cast<std::uintptr_t>(frames[i]) - 1 - module->l_addr});
    }
    return callers;
}

} // namespace glsort::watch
