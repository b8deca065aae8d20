// Every step of every plan keeps to the device's limits and to the caller's ranges.
#include "invented.hpp"

#include "ops/depth.hpp"
#include "ops/keys.hpp"
#include "self_check/trial.hpp"

#include <algorithm>

namespace glsort::test {
namespace {

using namespace detail;

/// The first rule that a plan breaks. Plans have thousands of steps, which would swamp Catch2's assertions.
class PlanChecker {
public:
    PlanChecker(const Platform& platform, const Operation& request)
        : device_(platform.device), request_(request), scratch_size_(*scratch_size(platform, request)) {}

    [[nodiscard]] std::string fault_in(const Plan& plan) const {
        for (const Step& step : plan.steps) {
            if (const char* fault = fault_in(plan, step))
                return step.stage.c_str() + std::string(": ") + fault;
        }
        return "";
    }

private:
    [[nodiscard]] const char* fault_in(const Plan& plan, const Step& step) const {
        if (step.groups == 0 || step.groups > device_.max_groups) return "no groups, or too many";
        if (step.kernel.shape.group_size > device_.max_group_size) return "too large a group";
        if (!step.indirect.empty() && !is_inside(step.indirect)) return "a command outside its range";
        const Kernel& kernel = step.kernel;
        const auto is_full = [](const auto& list) { return list.size() == list.capacity; };
        if (is_full(kernel.defines) || is_full(kernel.parameters) || is_full(kernel.arrays))
            return "a list that may have overflowed";
        for (std::size_t array = 0; array < kernel.arrays.size(); ++array) {
            const auto& [range, written] = step.accesses[array];
            const Range& bound = plan.binding_of(step, array);
            if (kernel.binding_of(array) >= binding_count) return "too many bindings";
            if (range.empty()) continue;
            if (range.offset < bound.offset || range.offset + range.size > bound.offset + bound.size)
                return "an array outside the temporary storage";
            if (const char* fault = fault_in({bound, written})) return fault;
        }
        return nullptr;
    }

    [[nodiscard]] const char* fault_in(const Access& binding) const {
        const Range& range = binding.range;
        if (range.offset % 4 != 0 || range.size % 4 != 0) return "a range that is not whole words";
        if (!is_inside(range)) return "a binding outside its range";
        if (range.operand == OperandId::self_clearing) return nullptr;
        const Operand& operand = request_.operands[range.operand];
        if (binding.written && operand.use != Use::output) return "a write to an input";
        // A binding starts at the aligned offset in front of its range.
        const std::uint64_t lead = (operand.ref.offset + range.offset) % device_.binding_alignment;
        return lead + range.size > device_.max_binding_bytes ? "too large a binding" : nullptr;
    }

    [[nodiscard]] bool is_inside(const Range& range) const {
        const std::uint64_t end = range.offset + range.size;
        if (range.operand == OperandId::self_clearing) return end <= counter_buffer_bytes;
        return end <=
               (range.operand == OperandId::scratch ? scratch_size_ : request_.operands[range.operand].bytes);
    }

    const Device& device_;
    const Operation& request_;
    std::uint64_t scratch_size_;
};

/// Devices far below the minimum limits would need millions of steps for the largest counts, and slow ones
/// thousands.
std::uint64_t affordable_count(const Device& device) {
    return device.max_groups < Device{}.max_groups || device.max_binding_bytes < Device{}.max_binding_bytes
               ? 100'000
               : 32 * device.dispatch_budget();
}

template <class T>
bool holds(const std::vector<T>& list, const T& item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

std::vector<Step> trial_steps(const Platform& platform, const Check& check) {
    std::vector<Step> steps;
    Plan small;
    for (const Trial& trial : trials_of(platform, check)) {
        make_plan(platform, *trial.operation, small);
        steps.insert(steps.end(), small.steps.begin(), small.steps.end());
    }
    return steps;
}

bool stores_keys(const std::vector<Step>& steps) {
    return std::any_of(steps.begin(), steps.end(),
                       [](const Step& step) { return step.kernel.file == "ops/compaction/keys.comp"; });
}

std::string unchecked_part(const std::vector<Step>& tried, const Plan& plan) {
    const auto is_indirect = [](const Step& step) { return !step.indirect.empty(); };
    const bool lacks_indirect = std::any_of(plan.steps.begin(), plan.steps.end(), is_indirect) &&
                                std::none_of(tried.begin(), tried.end(), is_indirect);
    std::vector<Kernel> checked;
    for (const Step& step : tried)
        checked.emplace_back(step.kernel).user_code = 0;
    for (Step step : plan.steps) {
        step.kernel.user_code = 0;
        if (!holds(checked, step.kernel)) return step.kernel.file.c_str();
    }
    return lacks_indirect ? "an indirect dispatch" : "";
}

} // namespace

TEST_CASE("plans keep to the device's limits and the caller's ranges") {
    const std::uint64_t offset = GENERATE(0U, 252U);
    Plan plan;
    for (const auto& entry : invented_platforms()) {
        const Platform& platform = entry.platform;
        for (const SortKind& kind : sort_kinds()) {
            for (const std::uint64_t count :
                 counts_to_try(platform, kind, offset, affordable_count(platform.device))) {
                CAPTURE(entry.name, kind.name, count, offset);
                const auto request = kind.request(count, offset);
                REQUIRE(scratch_size(platform, *request).ok());
                make_plan(platform, *request, plan);
                REQUIRE((count == 0 || !plan.steps.empty()));
                REQUIRE(PlanChecker(platform, *request).fault_in(plan) == std::string());
            }
        }
    }
}

TEST_CASE("the scratch of whole keys serves every bit range") {
    SortDesc desc;
    desc.keys = desc.scratch = future_buffer;
    desc.key_type = GENERATE(KeyType::u32, KeyType::f32, KeyType::u64);
    if (GENERATE(false, true)) desc.values = future_buffer;
    desc.write_indices = is_set(desc.values) && GENERATE(false, true);
    desc.count = GENERATE(20'000U, 300'000U, 1'000'000U, 8'000'000U);
    Plan plan;
    for (const auto& entry : invented_platforms()) {
        if (desc.count > affordable_count(entry.platform.device)) continue;
        desc.end_bit = all_bits;
        const KeySort whole = *describe(desc);
        for (desc.end_bit = 0; desc.end_bit < traits_of(desc.key_type).bits; desc.end_bit += 5) {
            CAPTURE(entry.name, desc.key_type, desc.values.buffer, desc.write_indices, desc.count,
                    desc.end_bit);
            make_plan(entry.platform, *describe(desc), plan);
            REQUIRE(PlanChecker(entry.platform, whole).fault_in(plan) == std::string());
        }
    }
}

TEST_CASE("what is prepared for a count covers every smaller count") {
    const std::uint64_t prepared = GENERATE(100U, 9'000U, 3'000'000U);
    Plan plan;
    for (const auto& entry : invented_platforms()) {
        const Platform& platform = entry.platform;
        for (const SortKind& kind : sort_kinds()) {
            const auto counts =
                counts_to_try(platform, kind, 0, std::min(prepared, affordable_count(platform.device)));
            Needs needs;
            Plan grown;
            add_needs(platform, *kind.request(counts.back(), 0), needs, grown);
            for (const std::uint64_t count : counts) {
                CAPTURE(entry.name, kind.name, prepared, count);
                make_plan(platform, *kind.request(count, 0), plan);
                REQUIRE(std::all_of(plan.steps.begin(), plan.steps.end(),
                                    [&](const Step& step) { return holds(needs.kernels, step.kernel); }));
                REQUIRE((plan.steps.empty() || holds(needs.checks, Check(*kind.request(count, 0), plan))));
                REQUIRE(plan.steps.size() <= grown.steps.capacity());
            }
        }
    }
}

TEST_CASE("a plan's self-check runs each of its kernels, and dispatches indirectly if it does") {
    Plan plan;
    for (const auto& entry : invented_platforms()) {
        // As in a sorter, the first plan of a variant decides the trials for all later ones.
        std::vector<std::pair<Check, std::vector<Step>>> tried;
        for (const SortKind& kind : sort_kinds()) {
            for (const std::uint64_t count :
                 counts_to_try(entry.platform, kind, 0,
                               std::min<std::uint64_t>(1 << 25, affordable_count(entry.platform.device)))) {
                CAPTURE(entry.name, kind.name, count);
                make_plan(entry.platform, *kind.request(count, 0), plan);
                if (plan.steps.empty()) continue;
                const Check check(*kind.request(count, 0), plan);
                auto known = std::find_if(tried.begin(), tried.end(),
                                          [&](const auto& each) { return each.first == check; });
                if (known == tried.end())
                    known = tried.emplace(known, check, trial_steps(entry.platform, check));
                // A trial's vertices can exceed a binding that is smaller than GL allows, and then it stores
                // its keys, which leaves out a kernel that loads them.
                if (entry.platform.device.max_binding_bytes < Device{}.max_binding_bytes &&
                    !stores_keys(plan.steps) && stores_keys(known->second))
                    continue;
                REQUIRE(unchecked_part(known->second, plan) == std::string());
            }
        }
    }
}

TEST_CASE("the corners of a trial's quad coincide, also where 16-bit indices wrap round") {
    const Device device{Vendor::nvidia,   INT32_MAX, 16, INT32_MAX, 1024, 49152, 132,
                        SubgroupApi::khr, true,      32};
    const Platform platform{device, Path::onesweep};
    DepthSortDesc desc;
    desc.positions = desc.indices = desc.input_indices = future_buffer;
    desc.primitive = Primitive::quads;
    desc.index_type = IndexType::u16;
    desc.count = 1 << 22;
    const DepthSort sort = *describe(desc);
    Plan plan;
    make_plan(platform, sort, plan);
    const Trial trial = trials_of(platform, Check(sort, plan)).front();
    const auto is_list = [&](const Trial::Array& array) { return array.id == sort.indices; };
    const Words& list = std::find_if(trial.arrays.begin(), trial.arrays.end(), is_list)->before;
    REQUIRE(2 * list.size() > 1 << 16);
    for (std::size_t word = 0; word < list.size(); word += 3)
        REQUIRE((list[word] & UINT16_MAX) / 6 == (list[word + 2] >> 16) / 6);
}

TEST_CASE("max_count is exact, and at least 2^28 for what is bound in windows") {
    for (const auto& entry : invented_platforms()) {
        const Platform& platform = entry.platform;
        for (const SortKind& kind : sort_kinds()) {
            CAPTURE(entry.name, kind.name);
            const std::uint64_t most = max_count(platform, *kind.request(0, 252));
            CHECK(scratch_size(platform, *kind.request(most, 252)).ok());
            CHECK(scratch_size(platform, *kind.request(most + 1, 252)).code() == StatusCode::too_large);
            if (platform.device.max_binding_bytes < Device{}.max_binding_bytes) continue;
            // The others fill a binding of 2^27 bytes, with elements of up to 256.
            CHECK(most >= (kind.windowed ? 1U << (platform.device.is_small() ? 27 : 28) : (1U << 19) - 1));
        }
    }
}

} // namespace glsort::test
