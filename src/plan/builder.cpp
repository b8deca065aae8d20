#include "plan/builder.hpp"

namespace glsort::detail {
namespace {

constexpr std::uint64_t command_bytes = command_words * word_bytes;

} // namespace

Builder::Builder(const Platform& platform, const Device& device, const Operands& operands,
                 std::uint64_t count, Plan& plan)
    : platform_(platform), device_(device), operands_(operands), count_(count), plan_(plan),
      scratch_(device, operands) {
    plan.count = count;
    plan.steps.clear();
    plan.rows.clear();
    plan.carried_counters.clear();
    plan.variant = {};
}

Range Builder::counter(Counter first, std::uint32_t words) const {
    return scratch_.temp_storage().part(static_cast<std::uint32_t>(first) * word_bytes, words * word_bytes);
}

void Builder::take_count_on_gpu(Range report) {
    open_launch(true, report);
    count_on_gpu_ = true;
}

void Builder::launch_from_counters(Range report) {
    open_launch(false, report);
}

void Builder::declare_count(Step& step) const {
    step.set("count", count_);
    step.set("count_on_gpu", count_on_gpu_);
    step.bind_temp("count", reads(counter(Counter::count)));
}

void Builder::declare_direct_count(Step& step) const {
    const Range word = count_is_reduced_ ? counter(Counter::count) : operands_.whole(OperandId::count_buffer);
    step.set("count", count_);
    step.set("count_on_gpu", !word.empty());
    step.bind("count", reads(word));
}

Work Builder::elements(std::uint32_t per_group) const {
    return {count_, per_group, count_on_gpu_ ? std::optional(Counter::count) : std::nullopt};
}

Work Builder::make_persistent(Step& step, Work tiles, std::uint32_t groups_per_core) const {
    const bool fits_one_dispatch =
        tiles.window == no_window && tiles.units * tiles.passes <= device_.dispatch_budget();
    const std::uint64_t stride =
        fits_one_dispatch ? std::min(groups_per_core * device_.cores, device_.max_groups) : 0;
    step.define("PREFETCH", groups_per_core != 0);
    step.set("tile_stride", stride);
    if (stride != 0) tiles.units = std::min(tiles.units, stride * tiles.units_per_group);
    return tiles;
}

void Builder::add(const Step& step, std::uint32_t groups) {
    push(step);
    plan_.steps.back().groups = groups;
}

void Builder::add_sharing(Step step, std::uint64_t groups) {
    const std::uint64_t all_groups = groups * divide_up(count_, device_.dispatch_budget());
    step.set("groups", all_groups);
    add(step, Work{all_groups, 1, std::nullopt, groups});
}

void Builder::attach_rows(Step& step, const Row* rows, std::uint32_t row_count) {
    step.first_row = narrow(plan_.rows.size());
    step.kernel.rows = step.row_count = row_count;
    plan_.rows.insert(plan_.rows.end(), rows, rows + row_count);
}

std::uint64_t Builder::most_groups(const Step& step, const Work& work) const {
    const std::uint64_t group_cost =
        std::uint64_t{work.passes} * std::max(work.units_per_group, step.kernel.shape.tile());
    return std::clamp<std::uint64_t>(device_.dispatch_budget() / group_cost, 1, device_.max_groups);
}

void Builder::note_carried_counters(const Step& step) {
    for (const auto& [range, written] : step.accesses) {
        if (written && range.operand == OperandId::self_clearing) plan_.carried_counters.push_back(range);
    }
}

Range Builder::command_for(const Row& launch) {
    const auto first = plan_.rows.begin() + static_cast<std::ptrdiff_t>(launch_->first_row);
    const auto row = static_cast<std::size_t>(std::find(first, plan_.rows.end(), launch) - first);
    if (launch_->first_row + row == plan_.rows.size()) plan_.rows.push_back(launch);
    return scratch_.commands().part((commands_used_ + row) * command_bytes, command_bytes);
}

void Builder::open_launch(bool takes_count, Range report) {
    if (launch_) insert_launch();
    launch_ = {takes_count, report, plan_.steps.size(), plan_.rows.size()};
}

void Builder::insert_launch() {
    Step step("plan/launch.comp", {64, 1}, "launch");
    step.constant("COUNTER_WORDS", counter_words);
    step.constant("COUNT_WORD", static_cast<std::uint32_t>(Counter::count));
    step.constant("COMMAND_WORDS", command_words);
    step.kernel.rows = max_rows;
    step.groups = 1;
    step.set("count", count_);
    step.set("takes_count", launch_->takes_count);
    step.set("has_count_buffer", operands_.has(OperandId::count_buffer));
    step.set("reports_count", !launch_->report.empty());
    step.bind("count_buffer", reads(operands_.whole(OperandId::count_buffer)));
    step.bind("report", writes(launch_->report));
    step.bind_temp("counters", {counter(Counter::count, counter_words), launch_->takes_count});

    std::size_t row = launch_->first_row;
    do {
        step.first_row = narrow(row);
        step.row_count = narrow(std::min<std::size_t>(plan_.rows.size() - row, max_rows));
        step.set("command_count", step.row_count);
        step.bind("commands", writes(scratch_.commands().part(commands_used_ * command_bytes,
                                                              step.row_count * command_bytes)));
        plan_.steps.insert(plan_.steps.begin() + static_cast<std::ptrdiff_t>(launch_->position++), step);
        row += step.row_count;
        commands_used_ += step.row_count;
    } while (row < plan_.rows.size());
}

void Builder::finish() {
    if (launch_) insert_launch();
    plan_.temp_storage = scratch_.temp_storage();
}

} // namespace glsort::detail
