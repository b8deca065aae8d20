#include "mock.hpp"

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace glsort::mock {
namespace {

// clang-format off
constexpr std::array gpus{
    Gpu{"polaris10", amd_vendor,   0x67DF, {130, 0x51,  8, 0, 0x22011003}, {}},
    Gpu{"vega10",    amd_vendor,   0x687F, {141, 0x01,  9, 0, 0x2A114042}, {}},
    Gpu{"navi10",    amd_vendor,   0x731F, {143, 0x01, 10, 1, 0x00100044}, {}},
    Gpu{"navi21",    amd_vendor,   0x73BF, {143, 0x29, 10, 3, 0x00000444}, {}},
    Gpu{"navi31",    amd_vendor,   0x744C, {145, 0x01, 11, 0, 0x00000545}, {}},
    Gpu{"skl",       intel_vendor, 0x1912, {}, {3, 8}},
    Gpu{"tgl",       intel_vendor, 0x9A49, {}, {6, 16}},
};
// clang-format on

} // namespace

const Gpu& chosen_gpu() {
    const char* name = std::getenv("GLSORT_MOCK_GPU");
    for (const Gpu& gpu : gpus) {
        if (name != nullptr && gpu.name == name) return gpu;
    }
    std::fputs("Set GLSORT_MOCK_GPU to one of:", stderr);
    for (const Gpu& gpu : gpus)
        std::fprintf(stderr, " %s", gpu.name.data());
    std::fputs("\n", stderr);
    std::_Exit(2);
}

std::uint32_t new_handle() {
    static std::atomic<std::uint32_t> last{0};
    return ++last;
}

} // namespace glsort::mock
