#include "plan/builder.hpp"

namespace glsort::detail {
namespace {

constexpr std::uint64_t command_bytes = shader::command_words * word_bytes;

} // namespace

ScratchArena::ScratchArena(const Device& device, const Request& request)
    // 16 bytes let 64-bit keys be read whole.
    : alignment_(round_up(16, device.binding_alignment)),
      lead_((alignment_ - request.operands[Slot::scratch].ref.offset % alignment_) % alignment_) {}

Range ScratchArena::take(std::uint64_t bytes) {
    const Range range{Slot::scratch, lead_ + used_, bytes};
    used_ += round_up(bytes, alignment_);
    peak_ = std::max(peak_, used_);
    return range;
}

Range ScratchArena::take_commands(const Device& device, std::uint64_t count) {
    // No plan has more ways to divide its work, or a way with smaller groups or windows than these.
    constexpr std::uint64_t divisions = 8;
    const std::uint64_t least_per_dispatch =
        std::min(std::uint64_t{device.max_groups} * shader::short_segment, device.max_binding_bytes / 32);
    return take(divisions * (count / least_per_dispatch + 2) * command_bytes);
}

Builder::Builder(const Planner& planner, const Request& request, Plan& plan)
    : planner_(planner), request_(request), plan_(plan) {
    plan.steps.clear();
    plan.table.clear();
    plan.variant = {};
    plan.layout = {};
}

std::uint64_t Builder::binding_room(const Range& range) const {
    const std::uint64_t start = request_.operands[range.slot].ref.offset + range.offset;
    return planner_.device.max_binding_bytes - start % planner_.device.binding_alignment;
}

void Builder::set_state(Range state, Range commands) {
    plan_.layout.state = state;
    commands_ = commands;
}

void Builder::take_count_on_gpu(Range report) {
    open_launch(shader::launch_takes_count |
                    (request_.has(Slot::count) ? shader::launch_reads_count_buffer : 0),
                report);
    count_on_gpu_ = true;
}

void Builder::read_counters(Range report) {
    open_launch(0, report);
}

Step Builder::new_step(const Kernel& kernel, Stage stage, int pass) const {
    Step step;
    step.kernel = kernel;
    step.stage = stage;
    step.pass = pass;
    step.parameters.pass = narrow(static_cast<std::uint64_t>(std::max(pass, 0)));
    step.parameters.count = narrow(request_.count);
    step.parameters.count_on_gpu = count_on_gpu_ ? 1 : 0;
    step.bindings[shader::binding_state] = reads(plan_.layout.state);
    return step;
}

Work Builder::elements(std::uint32_t per_group) const {
    return {request_.count, per_group, UINT64_MAX, shader::state_count, count_on_gpu_};
}

Work Builder::strided(Step& step, Work tiles, std::uint32_t groups_per_core) const {
    if (!step.kernel.prefetch || tiles.window != UINT64_MAX) return tiles;
    const Device& device = planner_.device;
    step.parameters.tile_stride = std::min(groups_per_core * device.cores, device.max_groups);
    tiles.units = std::min(tiles.units, std::uint64_t{step.parameters.tile_stride} * tiles.units_per_group);
    return tiles;
}

Work Builder::counted(std::uint32_t counter, std::uint64_t cap, std::uint32_t per_group) {
    return {cap, per_group, UINT64_MAX, counter, true};
}

void Builder::add_one_group(Step step) {
    step.groups = 1;
    push(step);
}

void Builder::attach_table(Step& step, const TableRow* rows, std::uint32_t row_count) {
    step.table_first = narrow(plan_.table.size());
    step.table_rows = row_count;
    plan_.table.insert(plan_.table.end(), rows, rows + row_count);
}

Range Builder::command_for(const TableRow& launch) {
    const auto first = plan_.table.begin() + static_cast<std::ptrdiff_t>(launch_.first_row);
    const auto row = static_cast<std::size_t>(std::find(first, plan_.table.end(), launch) - first);
    if (launch_.first_row + row == plan_.table.size()) plan_.table.push_back(launch);
    return commands_.part((commands_used_ + row) * command_bytes, command_bytes);
}

void Builder::open_launch(std::uint32_t mode, Range report) {
    finish();
    launch_ = {true, mode | (report.empty() ? 0 : shader::launch_reports_count), report, plan_.steps.size(),
               plan_.table.size()};
}

void Builder::finish() {
    if (!launch_.open) return;
    launch_.open = false;

    Step step = new_step(launch_kernel, Stage::launch);
    step.groups = 1;
    step.parameters.mode = launch_.mode;
    step.bindings[shader::binding_keys] = reads(operand(Slot::count));
    step.bindings[shader::binding_values] = writes(launch_.report);
    step.bindings[shader::binding_state].written = (launch_.mode & shader::launch_takes_count) != 0;

    std::size_t row = launch_.first_row;
    do {
        step.table_first = narrow(row);
        step.table_rows = narrow(std::min<std::size_t>(plan_.table.size() - row, shader::table_rows));
        step.parameters.span = step.table_rows;
        step.bindings[shader::binding_extra] =
            writes(commands_.part(commands_used_ * command_bytes, step.table_rows * command_bytes));
        plan_.steps.insert(plan_.steps.begin() + static_cast<std::ptrdiff_t>(launch_.position++), step);
        row += step.table_rows;
        commands_used_ += step.table_rows;
    } while (row < plan_.table.size());
}

} // namespace glsort::detail
