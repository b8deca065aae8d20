// Every step of every plan keeps to the device's limits and to the caller's ranges.
#include "invented.hpp"

#include <algorithm>

namespace glsort::test {
namespace {

using namespace detail;

/// The first rule that a plan breaks. Plans have thousands of steps, which would swamp Catch2's assertions.
class PlanChecker {
public:
    PlanChecker(const Planner& planner, const Request& request)
        : device_(planner.device), request_(request), scratch_size_(planner.scratch_size(request)) {}

    [[nodiscard]] std::string fault_in(const Plan& plan) const {
        for (const Step& step : plan.steps) {
            if (const char* fault = fault_in(step)) return to_string(step.stage) + std::string(": ") + fault;
        }
        return "";
    }

private:
    [[nodiscard]] const char* fault_in(const Step& step) const {
        if (step.groups == 0 || step.groups > device_.max_groups) return "no groups, or too many";
        if (step.kernel.shape.group_size > device_.max_group_size) return "too large a group";
        if (!step.indirect.empty() && !is_inside(step.indirect)) return "a command outside its range";
        for (const Binding& binding : step.bindings) {
            if (binding.range.empty()) continue;
            if (const char* fault = fault_in(binding)) return fault;
        }
        return nullptr;
    }

    [[nodiscard]] const char* fault_in(const Binding& binding) const {
        const Range& range = binding.range;
        if (range.offset % 4 != 0 || range.size % 4 != 0) return "a range that is not whole words";
        if (!is_inside(range)) return "a binding outside its range";
        if (range.slot == Slot::totals) return nullptr;
        const Operand& operand = request_.operands[range.slot];
        if (binding.written && !operand.written) return "a write to an input";
        // A binding starts at the aligned offset in front of its range.
        const std::uint64_t lead = (operand.ref.offset + range.offset) % device_.binding_alignment;
        return lead + range.size > device_.max_binding_bytes ? "too large a binding" : nullptr;
    }

    [[nodiscard]] bool is_inside(const Range& range) const {
        const std::uint64_t end = range.offset + range.size;
        if (range.slot == Slot::totals) return end <= totals_bytes;
        return end <= (range.slot == Slot::scratch ? scratch_size_ : request_.operands[range.slot].bytes);
    }

    const Device& device_;
    const Request& request_;
    std::uint64_t scratch_size_;
};

/// Devices far below the minimum limits would need millions of steps for the largest counts.
std::uint64_t affordable_count(const Device& device) {
    return device.max_groups < Device{}.max_groups || device.max_binding_bytes < Device{}.max_binding_bytes
               ? 100'000
               : UINT64_MAX;
}

std::vector<Kernel> prepared_kernels(const Planner& planner, const Request& request) {
    const Needs needs = planner.needs(request);
    std::vector<Kernel> kernels = needs.kernels;
    for (const Variant& variant : needs.variants) {
        const std::vector<Kernel> more = planner.kernels_of(variant);
        kernels.insert(kernels.end(), more.begin(), more.end());
    }
    return kernels;
}

} // namespace

TEST_CASE("plans keep to the device's limits and the caller's ranges") {
    const std::uint64_t offset = GENERATE(0U, 252U);
    Plan plan;
    for (const auto& entry : invented_planners()) {
        const Planner& planner = entry.planner;
        for (const SortKind& kind : sort_kinds()) {
            for (const std::uint64_t count :
                 counts_to_try(planner, kind, offset, affordable_count(planner.device))) {
                CAPTURE(entry.name, kind.name, count, offset);
                const Request request = kind.request(count, offset);
                REQUIRE(planner.check_counts(request).ok());
                planner.plan(request, plan);
                REQUIRE((count == 0 || !plan.steps.empty()));
                REQUIRE(PlanChecker(planner, request).fault_in(plan) == std::string());
            }
        }
    }
}

TEST_CASE("what is prepared for a count covers every smaller count") {
    const std::uint64_t prepared = GENERATE(100U, 9'000U, 3'000'000U);
    Plan plan;
    for (const auto& entry : invented_planners()) {
        const Planner& planner = entry.planner;
        for (const SortKind& kind : sort_kinds()) {
            const auto counts =
                counts_to_try(planner, kind, 0, std::min(prepared, affordable_count(planner.device)));
            const std::vector<Kernel> kernels = prepared_kernels(planner, kind.request(counts.back(), 0));
            for (const std::uint64_t count : counts) {
                CAPTURE(entry.name, kind.name, prepared, count);
                planner.plan(kind.request(count, 0), plan);
                REQUIRE(std::all_of(plan.steps.begin(), plan.steps.end(), [&](const Step& step) {
                    return std::find(kernels.begin(), kernels.end(), step.kernel) != kernels.end();
                }));
            }
        }
    }
}

TEST_CASE("max_count is exact, and at least 2^28 for what is bound in windows") {
    for (const auto& entry : invented_planners()) {
        const Planner& planner = entry.planner;
        for (const SortKind& kind : sort_kinds()) {
            CAPTURE(entry.name, kind.name);
            const std::uint64_t most = planner.max_count(kind.request(0, 252));
            CHECK(planner.check_counts(kind.request(most, 252)).ok());
            CHECK(planner.check_counts(kind.request(most + 1, 252)).code() == StatusCode::too_large);
            if (planner.device.max_binding_bytes < Device{}.max_binding_bytes) continue;
            // The others fill a binding of 2^27 bytes, with elements of up to 256.
            CHECK(most >= (kind.windowed ? 1U << 28 : (1U << 19) - 1));
        }
    }
}

} // namespace glsort::test
