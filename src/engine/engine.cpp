#include "engine/engine.hpp"

#include "base/clock.hpp"
#include "gl/limits.hpp"
#include "gl/sparse_buffer.hpp"

namespace glsort::detail {
namespace {

constexpr const char* scratch_label = "glsort scratch";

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
    if (functions.was_reset()) return lost_context();

    auto engine = std::make_unique<Engine>(functions, options, std::move(hooks));
    if (Status status = engine->start(); !status) return status;
    engine->publish_objects();
    return Sorter(std::move(engine));
}

Engine::Engine(const gl::Functions& functions, const Options& options, Hooks hooks)
    : gl_{functions}, mark_(gl_), options_(options), hooks_(std::move(hooks)), log_(options),
      info_(identify(gl_)),
      programs_(gl_, options, info_,
                [this](const Kernel& kernel) {
                    const std::optional<UserSource> user = user_code_.source_of(kernel.user_code);
                    return kernel_source(kernel, device_, user ? &*user : nullptr, hooks_.edit_shader);
                }),
      paths_(gl_, programs_, info_, options, hooks_), debug_groups_(gl_) {}

// In another context, this sorter's names would be somebody else's objects.
Engine::~Engine() {
    if (!gl_.abandoned && !mark_.is_current()) abandon();
}

Status Engine::start() {
    device_ = gl::query_device(gl_);
    info_.software_renderer = device_.is_software();
    if (hooks_.edit_device) hooks_.edit_device(device_);
    if (Status status = check_large_enough(device_); !status) return status;

    Result<gl::Buffer> zeros = gl::create_counter_buffer(gl_);
    if (!zeros) return zeros.status();
    self_clearing_ = std::move(*zeros);
    if (options_.record_timings && gl_.has.timers) timer_.emplace(gl_);
    if (options_.record_timings && !timer_)
        log_(LogLevel::warning, "there will be no timings: the context lacks EXT_disjoint_timer_query");
    return paths_.start(device_);
}

Status Engine::check_context() {
    // GL reports a reset only until it is over.
    context_lost_ = context_lost_ || gl_.was_reset();
    if (context_lost_) return lost_context();
    if (mark_.is_current()) return {};
    return failure(StatusCode::no_context,
                   "the sorter's context is not current on this thread: make it current, or call abandon()");
}

const UserFacts* Engine::find_facts(const Handle& handle) const {
    const UserCode::Entry* entry = handle.owner_ == this ? user_code_.find(handle.id_) : nullptr;
    return entry != nullptr ? &entry->facts : nullptr;
}

Result<UserFacts> Engine::facts_of(Comparator comparator) const {
    if (const UserFacts* facts = find_facts(comparator); facts != nullptr && !facts->key_type) return *facts;
    return invalid(
        "comparator is unset, destroyed or another sorter's: get one from this sorter's create_comparator");
}

Result<UserFacts> Engine::facts_of(KeyFunction function) const {
    if (const UserFacts* facts = find_facts(function); facts != nullptr && facts->key_type) return *facts;
    return invalid(
        "function is unset, destroyed or another sorter's: get one from this sorter's create_key_function");
}

Result<ComputedSort> Engine::operation_of(const ComputedSortDesc& desc) const {
    const Result<UserFacts> facts = facts_of(desc.function);
    if (!facts) return facts.status();
    return describe(desc, *facts);
}

Result<RecordSort> Engine::operation_of(const RecordSortDesc& desc) const {
    const Result<UserFacts> facts = facts_of(desc.comparator);
    if (!facts) return facts.status();
    return describe(desc, *facts);
}

// Both answers hold on every path, so that a step down cannot break a caller who relied on them.
Result<std::uint64_t> Engine::scratch_size(const Operation& operation) const {
    std::uint64_t most = 0;
    for (const PathChoice::Candidate& path : paths_.candidates()) {
        Result<std::uint64_t> bytes = detail::scratch_size(path.platform, operation);
        if (!bytes) {
            const std::uint64_t limit = *max_count(operation);
            return operation.count > limit ? too_many(operation.count, limit) : bytes.status();
        }
        most = std::max(most, *bytes);
    }
    return most;
}

Result<std::uint64_t> Engine::max_count(const Operation& operation) const {
    std::uint64_t count = UINT64_MAX;
    for (const PathChoice::Candidate& path : paths_.candidates())
        count = std::min(count, detail::max_count(path.platform, operation));
    return count;
}

Status Engine::run(Operation& operation) {
    if (Status status = check_context(); !status) return status;
    const Result<std::uint64_t> scratch_bytes = scratch_size(operation);
    if (!scratch_bytes) return scratch_bytes.status();
    if (operation.operands.has(OperandId::scratch))
        operation.operands[OperandId::scratch].bytes = *scratch_bytes;
    if (Status status = check_ranges(operation); !status) return status;
    // No input can be built against samples that follow from the clock.
    operation.seed = hooks_.seed.value_or(static_cast<std::uint32_t>(clock_ticks()));
    const Result<const Platform*> platform = paths_.plan_and_build(operation, plan_);
    if (!platform) return platform.status();
    if (Status status = reserve_scratch(**platform, operation, *scratch_bytes); !status) return status;
    return execute_plan(operation);
}

Status Engine::check_ranges(Operation& operation) const {
    const Result<ByOperand<BufferFacts>> facts = gl::inspect_buffers(gl_, operation.operands);
    if (!facts) return facts.status();
    if (Status status = check_buffers(operation.operands, operation.count, *facts, device_); !status)
        return status;
    const std::uint32_t needed = operation.user_code.parameter_bytes;
    if (operation.user_parameters.size >= needed) return {};
    return invalid("parameters is unset, but your GLSL reads a block of ", needed,
                   " bytes: set parameters and parameters_size");
}

Status Engine::prepare(Operation& operation) {
    if (Status status = check_context(); !status) return status;
    const Result<std::uint64_t> scratch_bytes = scratch_size(operation);
    if (!scratch_bytes) return scratch_bytes.status();
    const Result<ByOperand<BufferFacts>> facts = gl::inspect_buffers(gl_, operation.operands);
    if (!facts) return facts.status();
    foresee_ranges(operation.operands, *facts);
    const auto objects = [this] {
        return std::pair(info_.programs_compiled + info_.programs_from_cache, info_.scratch_bytes);
    };
    const auto objects_before = objects();
    // Only `prepare` may wait for the pages, and they are committed while the kernels compile.
    std::optional<gl::SparseBuffer> sparse;
    if (wants_sparse_scratch(operation, *scratch_bytes)) sparse.emplace(gl_, scratch_label, *scratch_bytes);
    const Result<const Platform*> platform = paths_.prepare(operation, plan_);
    if (!platform) return platform.status();
    if (std::optional<gl::Buffer> buffer = sparse ? sparse->finish() : std::nullopt)
        replace_scratch(std::move(*buffer), *scratch_bytes);
    if (timer_) timer_->prepare();
    if (operation.user_code.may_reach_loop_cap) {
        if (Status status = loop_cap_.prepare(); !status) return status;
    }
    // At some smaller count, a stand-in may need more than the caller's scratch.
    if (!operation.excluded.empty()) operation.operands[OperandId::scratch] = {};
    Status status = reserve_scratch(**platform, operation, *scratch_bytes);
    if (objects() != objects_before) publish_objects();
    return status;
}

Status Engine::reserve_scratch(const Platform& platform, Operation& operation, std::uint64_t bytes) {
    if (Status status = staging_.reserve(operation.operands, device_); !status) return status;
    // A stand-in or an oversized input may need more than `scratch_size` promised, and then takes the
    // sorter's own scratch.
    if (!operation.excluded.empty() || operation.operands.has_oversized_input(device_)) {
        const Result<std::uint64_t> needed = detail::scratch_size(platform, operation);
        if (!needed) return needed.status();
        if (*needed > bytes) {
            bytes = *needed;
            operation.operands[OperandId::scratch] = {};
            make_plan(platform, operation, plan_);
        }
    }
    if (!needs_larger_scratch(operation, bytes)) return {};
    // The old scratch stays until the new one exists, so that prepared kinds survive a failure.
    Result<gl::Buffer> larger = gl::create_buffer(gl_, scratch_label, bytes, nullptr);
    if (larger) replace_scratch(std::move(*larger), bytes);
    return larger.status();
}

bool Engine::needs_larger_scratch(const Operation& operation, std::uint64_t bytes) const {
    return !operation.operands.has(OperandId::scratch) && bytes > info_.scratch_bytes;
}

// Scratch of less than a word an element, such as a scan's, is too small to gain from a sparse buffer.
bool Engine::wants_sparse_scratch(const Operation& operation, std::uint64_t bytes) const {
    const std::uint64_t elements = operation.count * operation.instances;
    return elements > device_.sparse_scratch_above && bytes >= elements * word_bytes &&
           bytes <= gl::SparseBuffer::most_bytes && needs_larger_scratch(operation, bytes);
}

void Engine::replace_scratch(gl::Buffer larger, std::uint64_t bytes) {
    scratch_ = std::move(larger);
    info_.scratch_bytes = bytes;
    log_(LogLevel::info, "allocated ", bytes, " bytes of scratch");
}

Status Engine::execute_plan(const Operation& operation) {
    const bool owns_scratch = !operation.operands.has(OperandId::scratch);
    Execution execution;
    std::transform(operation.operands.begin(), operation.operands.end(), execution.buffers.begin(),
                   [](const Operand& operand) { return operand.ref; });
    if (owns_scratch) execution.buffers[OperandId::scratch] = {scratch_.name()};
    execution.buffers[OperandId::self_clearing] = {self_clearing_.name()};

    if (operation.user_code.parameter_bytes != 0) {
        execution.parameter_buffer = parameters_.name();
        execution.parameters = operation.user_parameters;
    }
    execution.restore_bindings = options_.restore_bindings;
    // The host cannot know that two sorts of unrelated buffers meet in the sorter's own scratch.
    const bool scratch_may_be_in_use = !options_.barrier_after && owns_scratch;
    if (!options_.barrier_before && !scratch_may_be_in_use) execution.barrier_before = 0;
    if (options_.barrier_before && operation.user_code.has_samplers)
        execution.barrier_before |= gl::texture_fetch_barrier;
    execution.barrier_after = options_.barrier_after;
    execution.observers = {options_.debug_groups && gl_.has.debug ? &debug_groups_ : nullptr,
                           timer_ ? &*timer_ : nullptr, hooks_.observer};
    std::optional<gl::StateGuard> loop_cap_guard;
    if (operation.user_code.may_reach_loop_cap) {
        if (Status status = loop_cap_.prepare(); !status) return status;
        if (Status status = loop_cap_.bind(loop_cap_guard.emplace(gl_, true)); !status) return status;
        execution.observers.back() = &loop_cap_;
    }
    if (timer_) timer_->set_sort_number(sorts_ + 1);
    staging_.copy_in(operation.operands, device_, execution.buffers);
    if (Status status = execute(gl_, programs_, device_, plan_, execution); !status) return status;
    staging_.copy_back(operation.operands, execution.buffers);
    ++sorts_;
    return {};
}

Status Engine::create_parameter_buffer() {
    if (Status status = check_context(); !status) return status;
    if (parameters_.name() != 0) return {};
    Result<gl::Buffer> buffer = gl::create_buffer(gl_, "glsort parameters", max_parameter_bytes, nullptr,
                                                  gl::Storage::written_by_cpu);
    if (buffer) parameters_ = std::move(*buffer);
    return buffer.status();
}

Status Engine::destroy_user_code(const Result<UserFacts>& facts) {
    if (Status status = check_context(); !status) return status;
    if (!facts) return facts.status();
    user_code_.remove(programs_, facts->id);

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
    staging_.release();
    info_.scratch_bytes = 0;
    return {};
}

} // namespace glsort::detail
