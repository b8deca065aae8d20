#include "support/gpu_test.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <numeric>
#include <sstream>
#include <utility>

namespace glsort::test {
namespace {

support::ContextOptions choose_device() {
    support::ContextOptions options;
    const std::string wanted = environment("GLSORT_EXPECT_RENDERER");
    if (wanted.empty()) return options;
    for (const support::DeviceIdentity& device : support::list_devices().devices) {
        if (!options.device && contains(wanted).match(device.renderer)) options.device = device.address;
    }
    return options;
}

struct Shared {
    support::Context context{choose_device()};
    std::map<std::pair<Path, bool>, Sorter> sorters;
};

Shared& shared() {
    static std::unique_ptr<Shared> instance;
    if (!instance) {
        instance = std::make_unique<Shared>();
        at_end_of_run([] {
            instance->context.make_current();
            instance.reset();
        });
    }
    instance->context.make_current();
    return *instance;
}

std::vector<Path> find_offered_paths() {
    const Sorter sorter = make_sorter();
    std::vector<Path> paths;
    for (const PathSupport& support : sorter.info().paths) {
        if (support.available) paths.push_back(support.path);
    }
    return paths;
}

} // namespace

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

support::Context& shared_context() {
    return shared().context;
}

const std::vector<Path>& offered_paths() {
    static const std::vector<Path> paths = find_offered_paths();
    REQUIRE_FALSE(paths.empty());
    return paths;
}

std::string to_string(const Variant& variant) {
    return std::string(glsort::to_string(variant.path)) + (variant.single_dispatch ? "" : ", in passes");
}

std::vector<Variant> all_variants() {
    std::vector<Variant> variants;
    for (const Path path : offered_paths()) {
        variants.push_back({path, true});
        variants.push_back({path, false});
    }
    return variants;
}

Sorter& shared_sorter(const Variant& variant) {
    auto& sorters = shared().sorters;
    const std::pair key{variant.path, variant.single_dispatch};
    if (sorters.count(key) == 0) {
        detail::Hooks hooks;
        hooks.single_dispatch = variant.single_dispatch;
        sorters.emplace(key, make_sorter(variant.path, hooks));
    }
    return sorters.at(key);
}

Sorter make_sorter(Path path, detail::Hooks hooks) {
    Options options;
    options.path = path;
    return value_of(detail::create_sorter(shared_context().loader(), options, std::move(hooks)));
}

std::string needless_step_down(const Sorter& sorter) {
    const bool has_subgroups = detail::device_of(sorter).subgroup_api != detail::SubgroupApi::none;
    return has_subgroups ? sorter.info().step_down_reason : "";
}

std::string outcome(const Status& status) {
    return status.ok() ? "ok" : glsort::to_string(status.code()) + (": " + status.message());
}

Words rising(std::size_t count, std::uint32_t first) {
    Words words(count);
    std::iota(words.begin(), words.end(), first);
    return words;
}

Words falling(std::size_t count) {
    Words words(count);
    std::iota(words.rbegin(), words.rend(), 0U);
    return words;
}

std::string difference(const Words& found, const Words& expected) {
    if (found == expected) return "";
    std::ostringstream text;
    if (found.size() != expected.size()) {
        text << found.size() << " words, expected " << expected.size();
    } else {
        const auto [wrong, right] = std::mismatch(found.begin(), found.end(), expected.begin());
        text << "word " << wrong - found.begin() << " of " << found.size() << std::hex << " is 0x" << *wrong
             << ", expected 0x" << *right;
    }
    return text.str();
}

std::uint32_t bits_of(float value) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

GpuTest::GpuTest() {
    shared_context();
    errors_.emplace();
}

GpuTest::~GpuTest() {
    shared_context();
    CHECK(take_gl_errors() == std::vector<std::string>{});
}

} // namespace glsort::test
