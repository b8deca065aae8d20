#include "common/cases/runner.hpp"

#include "common/gl/error_collector.hpp"
#include "common/gl/timer.hpp"

#include <inspect/hooks.hpp>

#include <algorithm>

namespace glsort::support {
namespace {

constexpr std::uint32_t scratch_poison = 0xFFFFFFFF;

template <class Handle, class Create>
Status create_once(Handle& known, Handle& handle, Create create) {
    if (!known) {
        const Result<Handle> created = create();
        if (!created) return created.status();
        known = *created;
    }
    handle = known;
    return {};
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

Status CaseRunner::place(const Workload& work) {
    work_ = &work;
    placements_.clear();
    for (const Array& array : work.arrays)
        placements_[array.role] = pool_->place(array.role, 4 * array.before.size(), work.spec);
    const auto describe_with = [&](BufferRef scratch) {
        const Result<Description> made = describe(
            work, [&](Role role) { return placement(role).ref(); }, scratch);
        if (made) description_ = *made;
        return made.status();
    };
    if (Status status = describe_with({}); !status || work.spec.own_scratch) return status;
    const auto size = std::visit([&](const auto& each) { return sorter_.scratch_size(each); }, desc());
    if (!size) return size.status();
    placements_[roles::scratch] = pool_->place(roles::scratch, (*size + 3) / 4 * 4, work.spec);
    return describe_with(placement(roles::scratch).ref());
}

Status CaseRunner::prepare() {
    return std::visit([&](const auto& each) { return sorter_.prepare(each); }, desc());
}

void CaseRunner::upload() const {
    if (!work_->texels.empty()) texture_ = std::make_unique<Texture>(texture_unit, work_->texels);
    for (const Array& array : work_->arrays)
        placement(array.role).buffer->upload(array.before, placement(array.role).offset);
    for (const auto& [role, where] : placements_) {
        if (role == roles::scratch) where.buffer->fill(scratch_poison, where.offset, where.size);
        where.write_guards();
    }
}

Status CaseRunner::sort() {
    return std::visit([&](const auto& each) { return detail::queue(sorter_, each); }, desc());
}

std::optional<Mismatch> CaseRunner::check() const {
    for (const Array& array : work_->arrays) {
        if (auto mismatch = placement(array.role).check_contents(array, work_->spec.key_type))
            return mismatch;
    }
    for (const auto& [role, where] : placements_) {
        if (auto mismatch = where.check_guards(role)) return mismatch;
    }
    return std::nullopt;
}

Result<Description> CaseRunner::describe(const Workload& work, const RefOf& ref_of, BufferRef scratch) {
    const Case& c = work.spec;
    Description description = make_description(work, ref_of, scratch);
    Status status;
    if (auto* records = std::get_if<RecordSortDesc>(&description.desc)) {
        status = create_once(comparators_[work.glsl], records->comparator, [&] {
            return sorter_.create_comparator({work.glsl, 4 * c.element_words()});
        });
    }
    if (auto* computed = std::get_if<ComputedSortDesc>(&description.desc)) {
        status = create_once(functions_[{work.glsl, c.key_type}], computed->function, [&] {
            return sorter_.create_key_function({work.glsl, c.key_type});
        });
    }
    if (!status) return status;
    return description;
}

Result<std::uint64_t> CaseRunner::max_count(const Case& c) {
    const Workload work = make_empty_workload(c);
    const Result<Description> kind = describe(work, [](Role) { return future_buffer; });
    if (!kind) return kind.status();
    return std::visit([&](const auto& each) { return sorter_.max_count(each); }, kind->desc);
}

std::vector<std::uint64_t> CaseRunner::size_boundaries(const Case& c) {
    const Workload work = make_empty_workload(c);
    const Result<Description> kind = describe(work, [](Role) { return future_buffer; });
    return kind ? detail::size_boundaries(sorter_, kind->desc) : std::vector<std::uint64_t>{};
}

} // namespace glsort::support
