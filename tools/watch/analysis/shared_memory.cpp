#include "watch/analysis/shared_memory.hpp"

#include <algorithm>

namespace glsort::watch {

void SharedMemoryChecker::check_group(std::uint32_t group, const std::vector<Event>& events) {
    subgroups_.reset(shader_.group_size);
    end_interval();
    std::uint32_t arrivals = 0;
    std::uint32_t time = 0;
    for (const Event& event : events) {
        ++time;
        if (event.site >= signal_count)
            access(event, group, time);
        else if (event.site != barrier_signal)
            subgroups_.take_signal(event, time);
        else if (++arrivals % shader_.group_size == 0)
            end_interval();
    }
    end_interval();
    evidence_.subgroup_width = subgroups_.width();
}

void SharedMemoryChecker::access(const Event& event, std::uint32_t group, std::uint32_t time) {
    const Site& site = shader_.sites[event.site];
    const auto is_written = [group](const Cell& cell) { return cell.writer == group + 1; };
    for (const Span& span : site.spans) {
        for (std::uint32_t at = span.offset; at < span.offset + span.size; ++at) {
            const Touch cell{event.site, event.invocation, event.offset + at, group};
            if (site.reads() && !is_written(cells_.at(cell.offset))) {
                const auto first = cells_.begin() + event.offset;
                suspect_reads_.emplace_back(cell, site.is_idle(at) &&
                                                      std::any_of(first, first + site.extent, is_written));
            }
            touch(cell, {event.invocation, time, event.detail});
        }
    }
}

// A read that came before the write that it races with is one fault, and the race names it better.
void SharedMemoryChecker::end_interval() {
    for (const auto& [read, is_idle] : suspect_reads_) {
        if (!cells_[read.offset].raced) evidence_.unwritten_reads.try_emplace({read.site, is_idle}, read);
    }
    suspect_reads_.clear();
    histories_.resize(1);
    ++interval_;
}

void SharedMemoryChecker::touch(const Touch& touch, const Visit& visit) {
    const Site& site = shader_.sites[touch.site];
    Cell& cell = cells_.at(touch.offset);
    if (cell.interval != interval_) cell = {interval_, 0, false, cell.writer};

    if (site.access != Access::read) cell.writer = touch.group + 1;

    std::uint32_t own = 0;
    for (std::uint32_t i = cell.histories; i != 0; i = histories_[i].next) {
        const Access earlier = shader_.sites[histories_[i].site].access;
        const bool conflicts = earlier != site.access || earlier == Access::write;
        if (conflicts && find_races(histories_[i], touch, visit.value)) cell.raced = true;
        if (histories_[i].site == touch.site) own = i;
    }
    if (own != 0) return add_visit(histories_[own], visit);
    histories_.push_back({touch.site, cell.histories, 0, visit, {}, {}});
    cell.histories = static_cast<std::uint32_t>(histories_.size() - 1);
}

void SharedMemoryChecker::add_visit(History& history, const Visit& visit) const {
    const Visit latest = history.latest;
    if (latest.invocation != visit.invocation) history.other_invocation = latest;
    if (subgroups_.of(latest.invocation) != subgroups_.of(visit.invocation)) history.other_subgroup = latest;
    history.spread |= latest.invocation ^ visit.invocation;
    history.latest = visit;
}

bool SharedMemoryChecker::find_races(const History& history, const Touch& touch, std::uint32_t value) {
    // A read is over once its lane has met the other. A write must also have been made visible.
    const bool needs_fence = shader_.sites[history.site].access != Access::read;
    bool found = false;
    for (const Visit& visit : {history.latest, history.other_invocation, history.other_subgroup}) {
        if (visit.time == 0 || visit.invocation == touch.invocation) continue;
        if (subgroups_.met_since(visit.invocation, touch.invocation, visit.time) &&
            (!needs_fence || subgroups_.fenced_since(visit.invocation, touch.invocation, visit.time))) {
            continue;
        }
        const auto harmless =
            harmless_cause(shader_.sites[history.site], shader_.sites[touch.site], visit.value == value);
        found = found || !harmless;
        evidence_.add({{history.site, visit.invocation, touch.offset, touch.group},
                       touch,
                       harmless.value_or(Cause::no_barrier),
                       subgroups_.of(visit.invocation) == subgroups_.of(touch.invocation),
                       history.spread | (history.latest.invocation ^ touch.invocation)});
    }
    return found;
}

} // namespace glsort::watch
