#include "engine/stage_timer.hpp"

#include "base/clock.hpp"

#include <cstdio>

namespace glsort::detail {

StageTimer::StageTimer(const gl::Context& gl) : gl_(gl) {
    // A sort that was prepared on a loader thread then allocates nothing on the render thread.
    contexts_.reserve(2);
}

StageTimer::~StageTimer() {
    const Queries* queries = gl_.abandoned ? nullptr : find_queries();
    if (queries == nullptr) return;
    for (const Record& record : queries->records)
        gl_.DeleteQueries(max_stages + 1, record.stamps.data());
}

StageTimer::Queries* StageTimer::find_queries() {
    for (Queries& queries : contexts_) {
        const gl::Uint first = queries.records[0].stamps[0];
        if (gl_.IsQuery(first) == 0) continue;
        // Only ES 3.1 can lack labels.
        if (!gl_.has.debug) return &queries;
        decltype(queries.label) label{};
        gl_.GetObjectLabel(gl::query_object, first, static_cast<gl::Int>(label.size()), nullptr,
                           label.data());
        if (std::strcmp(label.data(), queries.label.data()) == 0) return &queries;
    }
    return nullptr;
}

StageTimer::Queries& StageTimer::own_queries() {
    if (Queries* found = find_queries()) return *found;
    Queries& queries = contexts_.emplace_back();
    for (Record& record : queries.records)
        gl_.GenQueries(max_stages + 1, record.stamps.data());
    // A name becomes a query, and can take a label, only once it is used.
    const gl::Uint first = queries.records[0].stamps[0];
    gl_.QueryCounter(first, gl::timestamp);
    std::snprintf(queries.label.data(), queries.label.size(), "glsort timer %p %llu",
                  static_cast<void*>(&queries), static_cast<unsigned long long>(clock_ticks()));
    if (gl_.has.debug) gl_.ObjectLabel(gl::query_object, first, -1, queries.label.data());
    return queries;
}

std::uint64_t StageTimer::query(gl::Uint stamp, gl::Enum what) const {
    // With a query buffer bound, GL would take the pointer for an offset into it.
    const gl::Uint host_buffer = gl_.has.query_buffers ? gl_.unsigned_integer(gl::query_buffer_binding) : 0;
    if (host_buffer != 0) gl_.BindBuffer(gl::query_buffer, 0);
    std::uint64_t value = 0;
    gl_.GetQueryObjectui64v(stamp, what, &value);
    if (host_buffer != 0) gl_.BindBuffer(gl::query_buffer, host_buffer);
    return value;
}

bool StageTimer::is_finished(const Record& record) const {
    return query(record.stamps[record.stage_count], gl::query_result_available) != 0;
}

void StageTimer::before_plan(const Run& /*run*/) {
    Queries& queries = own_queries();
    Record& record = queries.records[queries.next];
    recording_ = record.sort_number == 0 || is_finished(record) ? &record : nullptr;
    if (recording_ == nullptr) return;
    queries.next = (queries.next + 1) % queries.records.size();
    record.sort_number = sort_number_;
    record.stage_count = 0;
    gl_.QueryCounter(record.stamps[0], gl::timestamp);
}

void StageTimer::after_stage(const Run& /*run*/, const Step& step) {
    if (recording_ == nullptr || recording_->stage_count == max_stages) return;
    recording_->stages[recording_->stage_count++] = {step.stage.c_str(), step.pass, 0};
    gl_.QueryCounter(recording_->stamps[recording_->stage_count], gl::timestamp);
}

bool StageTimer::poll(Timings& timings) {
    Queries* queries = find_queries();
    if (queries == nullptr) return false;
    const Record* newest = nullptr;
    for (const Record& record : queries->records) {
        if (record.sort_number > (newest != nullptr ? newest->sort_number : 0) && is_finished(record))
            newest = &record;
    }
    if (newest == nullptr) return false;

    timings.sort_number = newest->sort_number;
    timings.steps.assign(newest->stages.data(), newest->stages.data() + newest->stage_count);
    const std::uint64_t start = query(newest->stamps[0], gl::query_result);
    std::uint64_t previous = start;
    for (std::size_t i = 0; i < newest->stage_count; ++i) {
        const std::uint64_t now = std::max(query(newest->stamps[i + 1], gl::query_result), previous);
        timings.steps[i].nanoseconds = now - previous;
        previous = now;
    }
    timings.nanoseconds = previous - start;
    for (Record& record : queries->records) {
        if (record.sort_number <= timings.sort_number) record.sort_number = 0;
    }
    return true;
}

} // namespace glsort::detail
