#include "engine/engine.hpp"

#include "gl/limits.hpp"
#include "gl/state_guard.hpp"
#include "plan/radix.hpp"

namespace glsort::detail {
namespace {

Info identify(const gl::Functions& gl) {
    Info info;
    info.vendor = gl.string(gl::vendor);
    info.renderer = gl.string(gl::renderer);
    info.gl_version = gl.string(gl::version);
    return info;
}

Status lost_context() {
    return failure(
        StatusCode::context_lost,
        "the context was lost in a GPU reset: call abandon(), and create a sorter in a new context");
}

} // namespace

Result<Sorter> Engine::create(Loader loader, const Options& options, Hooks hooks) {
    if (static_cast<unsigned>(options.path) > static_cast<unsigned>(Path::onesweep)) {
        return failure(StatusCode::invalid_argument, "path is ", static_cast<int>(options.path),
                       ", which is no value of its enum: use 0 to 3");
    }
    if (options.program_cache == nullptr && options.program_cache_size != 0) {
        return failure(StatusCode::invalid_argument, "program_cache is null, but program_cache_size is ",
                       options.program_cache_size, ": set both or neither");
    }
    gl::Functions functions;
    if (Status status = gl::load(loader, functions); !status) return status;
    if (functions.GetGraphicsResetStatus() != 0) return lost_context();

    auto engine = std::make_unique<Engine>(functions, options, std::move(hooks));
    if (Status status = engine->start(); !status) return status;
    return Sorter(std::move(engine));
}

Engine::Engine(const gl::Functions& functions, const Options& options, Hooks hooks)
    : gl_{functions}, options_(options), hooks_(std::move(hooks)), log_(options), info_(identify(gl_)),
      programs_(gl_, options, info_,
                [this](const Kernel& kernel) {
                    const Comparators::Entry* comparator = comparators_.find(kernel.comparator);
                    return kernel_source(kernel, planner_.device,
                                         comparator != nullptr ? &comparator->source : nullptr,
                                         hooks_.edit_shader);
                }),
      paths_(gl_, programs_, planner_, info_, options, hooks_.self_check), debug_groups_(gl_) {}

// In another context, this sorter's names would be somebody else's objects.
Engine::~Engine() {
    if (!gl_.abandoned && gl_.IsBuffer(totals_.name()) == 0) abandon();
}

Status Engine::start() {
    planner_.device = gl::query_device(gl_);
    info_.software_renderer = planner_.device.vendor == Vendor::software;
    if (hooks_.edit_device) hooks_.edit_device(planner_.device);
    planner_.single_dispatch = hooks_.single_dispatch;
    planner_.every_pass = hooks_.every_pass;
    planner_.edit_tuning = &hooks_.edit_tuning;

    const std::vector<char> zeros(totals_bytes);
    Result<gl::Buffer> totals = gl::create_buffer(gl_, "glsort totals", totals_bytes, zeros.data());
    if (!totals) return totals.status();
    totals_ = std::move(*totals);
    if (options_.record_timings) timer_.emplace(gl_);
    if (Status status = gl::check_host_state(gl_, true); !status) return status;
    return paths_.start();
}

Status Engine::check_context() {
    // GL reports a reset only until it is over.
    context_lost_ = context_lost_ || gl_.GetGraphicsResetStatus() != 0;
    if (context_lost_) return lost_context();
    if (gl_.IsBuffer(totals_.name()) != 0) return {};
    return failure(StatusCode::no_context,
                   "the sorter's context is not current on this thread: make it current, or call abandon()");
}

Result<ComparatorFacts> Engine::facts_of(Comparator comparator) const {
    const Comparators::Entry* entry = comparator.owner_ == this ? comparators_.find(comparator.id_) : nullptr;
    if (entry != nullptr) return entry->facts;
    return failure(
        StatusCode::invalid_argument,
        "comparator is unset, destroyed or another sorter's: get one from this sorter's create_comparator");
}

Result<Request> Engine::describe(const RecordSortDesc& desc) const {
    const Result<ComparatorFacts> facts = facts_of(desc.comparator);
    if (!facts) return facts.status();
    return make_request(desc, *facts);
}

// Both answers hold on every path that is left, so that a step down cannot break a caller who relied on them.
Result<std::uint64_t> Engine::scratch_size(const Request& request) const {
    Planner planner = planner_;
    std::uint64_t bytes = 0;
    for (const Path path : paths_.remaining()) {
        planner.path = path;
        if (Status status = planner.check_counts(request); !status) return status;
        bytes = std::max(bytes, planner.scratch_size(request));
    }
    return bytes;
}

Result<std::uint64_t> Engine::max_count(const Request& request) const {
    Planner planner = planner_;
    std::uint64_t count = UINT64_MAX;
    for (const Path path : paths_.remaining()) {
        planner.path = path;
        count = std::min(count, planner.max_count(request));
    }
    return count;
}

Status Engine::sort(Request request) {
    if (Status status = check_context(); !status) return status;
    const Result<std::uint64_t> scratch_bytes = scratch_size(request);
    if (!scratch_bytes) return scratch_bytes.status();
    if (request.has(Slot::scratch)) request.operands[Slot::scratch].bytes = *scratch_bytes;
    if (Status status = check_ranges(request); !status) return status;
    if (Status status = gl::check_host_state(gl_, options_.restore_bindings); !status) return status;
    if (Status status = plan_and_build(request); !status) return status;
    if (Status status = reserve_scratch(request, *scratch_bytes); !status) return status;
    run(request);
    return {};
}

Status Engine::check_ranges(Request& request) const {
    BySlot<BufferFacts> facts;
    for (std::size_t index = 0; index < slot_count; ++index) {
        const auto slot = static_cast<Slot>(index);
        facts[slot] = gl::inspect_buffer(gl_, request.operands[slot].ref.buffer);
    }
    return check_buffers(request, facts, planner_.device);
}

bool Engine::plan_is_built() const {
    return paths_.trusts(plan_.variant) &&
           std::all_of(plan_.steps.begin(), plan_.steps.end(),
                       [this](const Step& step) { return programs_.find(step.kernel) != 0; });
}

Status Engine::plan_and_build(const Request& request) {
    for (planner_.plan(request, plan_); !plan_is_built(); planner_.plan(request, plan_)) {
        Needs needs = planner_.needs(request);
        needs.variants = {plan_.variant};
        // A step with no pass to run can use a variant's kernel without the variant.
        if (plan_.variant.method == Method::none) {
            needs.variants.clear();
            for (const Step& step : plan_.steps)
                needs.kernels.push_back(step.kernel);
        }
        if (Status status = provide(needs); !status) return status;
    }
    return {};
}

Status Engine::prepare(const Request& request) {
    if (Status status = check_context(); !status) return status;
    const Result<std::uint64_t> scratch_bytes = scratch_size(request);
    if (!scratch_bytes) return scratch_bytes.status();
    if (Status status = gl::check_host_state(gl_, options_.restore_bindings); !status) return status;
    const Needs needs = planner_.needs(request);
    remember_prepared(needs, request.count);
    if (Status status = provide(needs); !status) return status;
    // Also grows the plan's memory, so that sorts do not.
    planner_.plan(request, plan_);
    return reserve_scratch(request, *scratch_bytes);
}

Status Engine::provide(const Needs& needs) {
    Path path = planner_.path;
    if (Status status = paths_.provide(needs); !status) return status;
    // A step down leaves nothing trusted, and another may follow on the way.
    while (planner_.path != path) {
        path = planner_.path;
        for (const auto& [variant, count] : prepared_) {
            Needs again;
            add_variants_up_to(planner_, variant.format, count, again);
            if (variant.method == Method::segments) again.variants = {variant};
            if (Status status = paths_.provide(again); !status) return status;
        }
    }
    return {};
}

void Engine::remember_prepared(const Needs& needs, std::uint64_t count) {
    for (const Variant variant : needs.variants) {
        const auto known = std::find_if(prepared_.begin(), prepared_.end(),
                                        [variant](const auto& each) { return each.first == variant; });
        if (known == prepared_.end()) {
            prepared_.emplace_back(variant, count);
        } else {
            known->second = std::max(known->second, count);
        }
    }
}

Status Engine::reserve_scratch(const Request& request, std::uint64_t bytes) {
    if (request.has(Slot::scratch) || bytes <= info_.scratch_bytes) return {};
    // The old scratch stays until the new one exists, so that prepared kinds survive a failure.
    Result<gl::Buffer> larger = gl::create_buffer(gl_, "glsort scratch", bytes, nullptr);
    if (!larger) return larger.status();
    scratch_ = std::move(*larger);
    info_.scratch_bytes = bytes;
    log_(LogLevel::info, "allocated ", bytes, " bytes of scratch");
    return {};
}

void Engine::run(const Request& request) {
    Execution execution;
    std::transform(request.operands.begin(), request.operands.end(), execution.buffers.begin(),
                   [](const Operand& operand) { return operand.ref; });
    if (!request.has(Slot::scratch)) execution.buffers[Slot::scratch] = {scratch_.name()};
    execution.buffers[Slot::totals] = {totals_.name()};

    const auto* records = std::get_if<RecordSort>(&request.work);
    if (records != nullptr && records->comparator.parameter_bytes != 0) {
        execution.parameters = parameters_.name();
        gl_.NamedBufferSubData(parameters_.name(), 0, static_cast<gl::Size>(records->parameters_size),
                               records->parameters);
    }
    execution.restore_bindings = options_.restore_bindings;
    // The host cannot know that two sorts of unrelated buffers meet in the sorter's own scratch.
    const bool scratch_may_be_in_use = !options_.barrier_after && !request.has(Slot::scratch);
    execution.barrier_before = options_.barrier_before || scratch_may_be_in_use;
    execution.barrier_after = options_.barrier_after;
    execution.observers = {options_.debug_groups ? &debug_groups_ : nullptr, timer_ ? &*timer_ : nullptr,
                           hooks_.observer};
    ++sorts_;
    if (timer_) timer_->set_sort_number(sorts_);
    execute(gl_, programs_, planner_.device, plan_, execution);
}

Result<Comparator> Engine::create_comparator(const ComparatorDesc& desc) {
    if (Status status = check_context(); !status) return status;
    if (parameters_.name() == 0) {
        Result<gl::Buffer> buffer = gl::create_buffer(gl_, "glsort parameters", max_parameter_bytes, nullptr,
                                                      gl::dynamic_storage_bit);
        if (!buffer) return buffer.status();
        parameters_ = std::move(*buffer);
    }
    const Result<std::uint64_t> id = comparators_.add(gl_, programs_, desc);
    if (!id) return id.status();
    Comparator comparator;
    comparator.owner_ = this;
    comparator.id_ = *id;
    return comparator;
}

Status Engine::destroy_comparator(Comparator comparator) {
    if (Status status = check_context(); !status) return status;
    const Result<ComparatorFacts> facts = facts_of(comparator);
    if (!facts) return facts.status();
    comparators_.remove(programs_, facts->id);
    return {};
}

bool Engine::poll_timings(Timings& timings) {
    return timer_ && check_context() && timer_->poll(timings);
}

Result<std::vector<std::uint8_t>> Engine::save_programs() {
    if (Status status = check_context(); !status) return status;
    return programs_.save();
}

Status Engine::release_scratch() {
    if (Status status = check_context(); !status) return status;
    scratch_ = {};
    info_.scratch_bytes = 0;
    return {};
}

} // namespace glsort::detail
