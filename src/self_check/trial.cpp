#include "self_check/trial.hpp"

namespace glsort::detail {
namespace {

/// Moves the operation from the caller's buffers to the trial's arrays.
void adopt_arrays(Trial& trial) {
    Operands& operands = trial.operation->operands;
    operands[OperandId::scratch] = {};
    for (Operand& operand : operands)
        operand.ref = future_buffer;
    const auto is_absent = [&](const Trial::Array& array) {
        return !operands.has(array.id) || array.before.empty();
    };
    trial.arrays.erase(std::remove_if(trial.arrays.begin(), trial.arrays.end(), is_absent),
                       trial.arrays.end());
    // The check of a caller's buffers would give these their sizes.
    for (const Trial::Array& array : trial.arrays) {
        if (operands[array.id].open_ended()) operands[array.id].bytes = array.before.size() * word_bytes;
    }
}

void add_trials(const Platform& platform, const Check& check, const AnyDesc& description,
                std::vector<Trial>& trials) {
    const Algorithm* algorithm = check.variant.algorithm;
    const std::vector<TrialInput> inputs =
        algorithm != nullptr ? algorithm->trial_inputs(platform.tuning(check.variant.format))
                             : std::vector<TrialInput>{{{0, 0}}};
    for (const TrialInput& input : inputs) {
        Trial trial = std::visit(
            [&](const auto& desc) {
                return trial_of(desc, {platform, check, input});
            },
            description);
        Operation& operation = *trial.operation;
        operation.forced_algorithm = algorithm;
        operation.forces_fallback = input.forces_fallback;
        const std::uint32_t count =
            std::visit([](const auto& desc) { return live_count(desc); }, operation.description);
        trial.arrays.push_back({OperandId::count_buffer, {count}, {}});
        adopt_arrays(trial);
        trials.push_back(std::move(trial));
    }
}

} // namespace

std::vector<Trial> trials_of(const Platform& platform, const Check& check) {
    std::vector<Trial> trials;
    const Variant& variant = check.variant;
    // Keys that another kernel writes may be too regular to reach all of the algorithm, so it also sorts
    // plain keys.
    if (variant.algorithm != nullptr && variant.origin != Origin::key_loader &&
        !std::holds_alternative<SortDesc>(check.description)) {
        SortDesc pairs;
        pairs.keys = pairs.values = future_buffer;
        pairs.key_type = variant.format.key_words == 1 ? KeyType::u32 : KeyType::u64;
        pairs.write_indices = variant.origin == Origin::stored_with_positions;
        add_trials(platform, check, pairs, trials);
    }
    add_trials(platform, check, check.description, trials);
    return trials;
}

} // namespace glsort::detail
