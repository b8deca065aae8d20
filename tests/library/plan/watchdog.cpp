// No dispatch gets more work than a slow GPU finishes before the system's watchdog resets it.
#include "invented.hpp"

#include "ops/keys.hpp"

#include <map>
#include <set>

namespace glsort::test {
namespace {

using namespace detail;

/// These kernels look at few of the elements, however many there are.
bool visits_few(const Step& step, const SortKind& kind) {
    static const std::set<std::string> after_limit{"moves/gather.comp", "narrow/pack.comp",
                                                   "ops/order/indices.comp", "segments/heads.comp"};
    static const std::set<std::string> by_segment{"segments/sort_scattered.comp", "single_tile/sort.comp",
                                                  "segments/select.comp", "reduce/segments.comp"};
    static const std::set<std::string> always{
        "plan/launch.comp",       "sample_sort/sample.comp",        "sample_sort/split.comp",
        "radix_select/rank.comp", "counting_sort/scan_counts.comp", "reduce_then_scan/scan.comp",
        "segments/classify.comp", "sample_sort/draw.comp",          "ops/ranges/find.comp"};
    const std::string file = step.kernel.file.c_str();
    if (after_limit.count(file) != 0) return kind.name.find("--limit") != std::string::npos;
    // A group of these takes only so much of a segment.
    if (by_segment.count(file) != 0) return kind.segment_count != 0;
    return always.count(file) != 0;
}

/// Returns a kernel that has too few dispatches for its elements, or nothing.
std::string overworked_kernel(const Device& device, const SortKind& kind, const Plan& plan) {
    std::map<std::pair<std::string, int>, std::uint64_t> dispatches;
    for (const Step& step : plan.steps) {
        if (!visits_few(step, kind)) ++dispatches[{step.kernel.file.c_str(), step.pass}];
    }
    for (const auto& [kernel, number] : dispatches) {
        if (number * device.dispatch_budget() < plan.count) return kernel.first;
    }
    return "";
}

std::size_t dispatches_of(const char* stage, std::uint32_t cores, const SortDesc& desc) {
    const Device device{Vendor::nvidia, INT32_MAX,        16,   INT32_MAX, 1024, 49152,
                        cores,          SubgroupApi::khr, true, 32};
    Plan plan;
    make_plan({device, Path::onesweep}, *describe(desc), plan);
    return static_cast<std::size_t>(std::count_if(plan.steps.begin(), plan.steps.end(),
                                                  [&](const Step& step) { return step.stage == stage; }));
}

} // namespace

TEST_CASE("every kernel that visits all elements has a dispatch for each budget of them") {
    Plan plan;
    for (const auto& [name, platform] : invented_platforms()) {
        const Device& device = platform.device;
        if (device.max_groups < Device{}.max_groups || device.max_binding_bytes < Device{}.max_binding_bytes)
            continue;
        for (const SortKind& kind : sort_kinds()) {
            const std::uint64_t most = max_count(platform, *kind.request(0, 0));
            for (const std::uint64_t budgets : {1U, 7U}) {
                const std::uint64_t count = std::min(most, budgets * device.dispatch_budget() + 1);
                make_plan(platform, *kind.request(count, 0), plan);
                INFO(name << ", " << kind.name << ", " << count);
                CHECK(overworked_kernel(device, kind, plan) == std::string());
            }
        }
    }
}

TEST_CASE("of the unknown GPUs, only those that may be mobile get shorter dispatches than one core") {
    const auto budget_of = [](const char* names, Dialect dialect) {
        Device device;
        device.vendor = identify_vendor(names);
        device.may_be_mobile = may_be_mobile(names, dialect);
        return device.dispatch_budget();
    };
    Device one_core;
    one_core.cores = 1;
    const std::uint64_t usual = one_core.dispatch_budget();
    CHECK(budget_of("Mesa NV134", Dialect::gl_430) == usual);
    CHECK(budget_of("Mesa Apple M1 (G13G B1)", Dialect::gl_450) == usual);
    CHECK(budget_of("A new vendor", Dialect::es_310) < usual);
    CHECK(budget_of("A new vendor", Dialect::es_320) < usual);
    CHECK(budget_of("freedreno FD618", Dialect::gl_450) < usual);
    CHECK(budget_of("Mesa zink (Mali-G610)", Dialect::gl_430) < usual);
    CHECK(budget_of("Microsoft Corporation D3D12 (Qualcomm(R) Adreno(TM) 680 GPU)", Dialect::gl_450) < usual);
}

TEST_CASE("long segments get all their passes in one dispatch only where the cores suffice") {
    SortDesc desc;
    desc.keys = desc.values = desc.segment_offsets = future_buffer;
    desc.count = 1 << 25;
    desc.segment_count = 1 << 18;
    CHECK(dispatches_of("long segments", 132, desc) == 1);
    CHECK(dispatches_of("long segments", 1, desc) == 0);
    desc.count = 1 << 22;
    CHECK(dispatches_of("long segments", 1, desc) == 1);
}

TEST_CASE("segments that fit a tile take several dispatches on one core") {
    SortDesc desc;
    desc.keys = desc.segment_offsets = desc.segment_ends = future_buffer;
    desc.count = 1 << 25;
    desc.segment_count = 1 << 18;
    for (const char* stage : {"short segments", "medium segments"}) {
        CAPTURE(stage);
        CHECK(dispatches_of(stage, 132, desc) == 1);
        CHECK(dispatches_of(stage, 1, desc) >= 8);
    }
}

TEST_CASE("a large GPU sorts 2^28 keys with one dispatch a pass") {
    SortDesc desc;
    desc.keys = future_buffer;
    desc.key_type = KeyType::f32;
    desc.count = 1 << 28;
    CHECK(dispatches_of("scatter", 132, desc) == 4);
    CHECK(dispatches_of("scatter", 1, desc) > 4 * 15);
}

} // namespace glsort::test
