#include "common/cases/runner.hpp"

#include "common/cases/descriptions.hpp"
#include "common/cases/functions.hpp"
#include "common/gl/error_collector.hpp"
#include "common/gl/timer.hpp"

#include <inspect/hooks.hpp>

#include <algorithm>

namespace glsort::support {
namespace {

constexpr std::uint32_t scratch_poison = 0xFFFFFFFF;

template <class Desc>
BufferRef* scratch_of(Desc& desc) {
    if constexpr (std::is_same_v<Desc, RangesDesc> || std::is_same_v<Desc, GatherDesc>) {
        return nullptr;
    } else {
        return &desc.scratch;
    }
}

void fail(Outcome& outcome, const std::string& message) {
    outcome.verdict = Verdict::failed;
    outcome.message += (outcome.message.empty() ? "" : "; ") + message;
}

void note_refusal(Outcome& outcome, const Status& status) {
    if (status.code() == StatusCode::out_of_memory) {
        outcome = skipped(status.message());
    } else {
        fail(outcome, std::string(to_string(status.code())) + ": " + status.message());
    }
    outcome.status = status.code();
}

// A failed allocation excuses its own errors, and no others.
void note_gl_errors(Outcome& outcome, const std::vector<std::string>& errors) {
    const bool no_memory = std::find(errors.begin(), errors.end(), "GL_OUT_OF_MEMORY") != errors.end();
    if (errors.empty() || (no_memory && outcome.verdict == Verdict::skipped)) return;
    for (const std::string& error : errors)
        fail(outcome, error);
}

} // namespace

CaseRunner::CaseRunner(Sorter& sorter, std::shared_ptr<BufferPool> pool)
    : sorter_(sorter), pool_(std::move(pool)) {}

CaseRunner::~CaseRunner() {
    for (const auto& entry : comparators_)
        static_cast<void>(sorter_.destroy_comparator(entry.second));
    for (const auto& entry : functions_)
        static_cast<void>(sorter_.destroy_key_function(entry.second));
}

Outcome CaseRunner::run(const Workload& work, std::uint32_t repeats) {
    ErrorCollector errors;
    Outcome outcome;
    try {
        const Result<std::uint64_t> limit = max_count(work.spec);
        if (limit && work.spec.capacity() > *limit) return skipped(too_many_message(*limit));
        if (const Status status = load(work); !status) note_refusal(outcome, status);
        for (std::uint32_t i = 0; i < repeats && outcome.passed(); ++i) {
            run_once(outcome);
            note_gl_errors(outcome, errors.take());
            if (!outcome.passed() && repeats > 1) outcome.message += " (run " + std::to_string(i + 1) + ")";
        }
    } catch (const OutOfMemoryError& error) {
        errors.take();
        pool_->clear();
        outcome = skipped(error.what());
    }
    note_gl_errors(outcome, errors.take());
    outcome.path = sorter_.info().path;
    return outcome;
}

void CaseRunner::run_once(Outcome& outcome) {
    if (before_sort) before_sort();
    upload();
    GpuTimer timer(sorter_.info().software_renderer);
    const Status status = sort();
    const std::uint64_t nanoseconds = timer.stop();
    if (!status) return note_refusal(outcome, status);
    outcome.nanoseconds.push_back(nanoseconds);
    if (after_sort) after_sort();
    outcome.mismatch = check();
    if (outcome.mismatch) fail(outcome, to_string(*outcome.mismatch));
}

Status CaseRunner::load(const Workload& work) {
    work_ = &work;
    placements_ = {};
    if (Status status = compile(work.spec, parts_); !status) return status;
    for (const Array& array : work.arrays) {
        placements_[static_cast<std::size_t>(array.role)] =
            pool_->place(array.role, 4 * array.before.size(), work.spec);
    }
    desc_ = make_desc(work, parts_, [&](Role role) { return placement(role).ref(); });
    if (!work.spec.own_scratch) {
        if (Status status = place_scratch(); !status) return status;
    }
    return std::visit([&](const auto& desc) { return sorter_.prepare(desc); }, desc_);
}

Status CaseRunner::place_scratch() {
    BufferRef* const ref = std::visit([](auto& desc) { return scratch_of(desc); }, desc_);
    if (ref == nullptr) return {};
    const auto size = std::visit([&](const auto& desc) { return sorter_.scratch_size(desc); }, desc_);
    if (!size) return size.status();
    Placement& scratch = placements_[static_cast<std::size_t>(Role::scratch)];
    scratch = pool_->place(Role::scratch, (*size + 3) / 4 * 4, work_->spec);
    *ref = scratch.ref();
    return {};
}

void CaseRunner::upload() const {
    for (const Array& array : work_->arrays) {
        const Placement& place = placement(array.role);
        place.buffer->upload(array.before, place.offset);
        place.write_guards();
    }
    if (const Placement& scratch = placement(Role::scratch); scratch.buffer != nullptr) {
        scratch.buffer->fill(scratch_poison, scratch.offset, scratch.size);
        scratch.write_guards();
    }
}

Status CaseRunner::sort() {
    return std::visit([&](const auto& desc) { return queue(sorter_, desc); }, desc_);
}

std::optional<Mismatch> CaseRunner::check() const {
    for (const Array& array : work_->arrays) {
        const Placement& place = placement(array.role);
        if (auto mismatch = place.check_contents(array, work_->spec.key_type)) return mismatch;
        if (auto mismatch = place.check_guards(array.role)) return mismatch;
    }
    const Placement& scratch = placement(Role::scratch);
    return scratch.buffer == nullptr ? std::nullopt : scratch.check_guards(Role::scratch);
}

const Placement& CaseRunner::placement(Role role) const {
    return placements_[static_cast<std::size_t>(role)];
}

Status CaseRunner::compile(const Case& c, DescParts& parts) {
    const auto once = [](auto& known, auto& handle, auto create) {
        if (!known) {
            const auto created = create();
            if (!created) return created.status();
            known = *created;
        }
        handle = known;
        return Status();
    };
    if (c.kind == Kind::records) {
        const RecordKind& kind = record_kind(c.record_type);
        return once(comparators_[c.record_type], parts.comparator, [&] {
            return sorter_.create_comparator({kind.glsl, kind.size});
        });
    }
    if (c.kind != Kind::function) return {};
    return once(functions_[{c.function, c.key_type}], parts.function, [&] {
        return sorter_.create_key_function({function_source(c.function, c.key_type), c.key_type});
    });
}

Result<AnyDesc> CaseRunner::describe_kind(const Case& c, DescParts& parts) {
    if (Status status = compile(c, parts); !status) return status;
    Workload without_arrays;
    without_arrays.spec = c;
    return make_desc(without_arrays, parts, [](Role) { return future_buffer; });
}

Result<std::uint64_t> CaseRunner::max_count(const Case& c) {
    DescParts parts;
    const Result<AnyDesc> kind = describe_kind(c, parts);
    if (!kind) return kind.status();
    return std::visit([&](const auto& desc) { return sorter_.max_count(desc); }, *kind);
}

std::vector<std::uint64_t> CaseRunner::size_boundaries(const Case& c) {
    DescParts parts;
    const Result<AnyDesc> kind = describe_kind(c, parts);
    return kind ? detail::size_boundaries(sorter_, *kind) : std::vector<std::uint64_t>{};
}

} // namespace glsort::support
