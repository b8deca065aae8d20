#include "watch/analysis/log_checker.hpp"

#include "watch/analysis/divergence.hpp"

#include <cstdlib>

namespace glsort::watch {

LogChecker::LogChecker(const TwinShader& shader, const std::vector<BlockRange>& ranges,
                       std::size_t footprint_count, std::uint64_t memory_bytes)
    : footprints(footprint_count), shader_(shader), ranges_(ranges), budget_(memory_bytes),
      shared_(shader, evidence), device_(shader, ranges, evidence, budget_) {}

void LogChecker::add_stray(const Event& event, std::uint32_t group) {
    // As signed numbers, so that index -1 counts as near.
    const auto distance = [](std::uint32_t offset) {
        return std::abs(std::int64_t{static_cast<std::int32_t>(offset)});
    };
    const std::pair stray(Touch{event.site, event.invocation, event.offset, group, event.block},
                          std::uint32_t{event.bad_subscript});
    auto& nearest = evidence.strays.emplace(stray.first.site, stray).first->second;
    if (distance(event.offset) < distance(nearest.first.offset)) nearest = stray;
}

void LogChecker::add_event(const Event& event, std::uint32_t group) {
    if (event.site >= shader_.sites.size() || event.invocation >= shader_.group_size)
        throw Unchecked("the driver wrote a damaged log");
    const Site& site = shader_.sites[event.site];
    const Memory memory =
        event.site < signal_count ? Memory::shared : shader_.variables[site.variable].memory;
    if (memory == Memory::shared || memory == Memory::local) {
        if (event.bad_subscript != 0) return add_stray(event, group);
        if (event.site < signal_count) device_.add(event, group);
        if (event.group >= by_group_.size()) by_group_.resize(event.group + 1U);
        return by_group_[event.group].push_back(event);
    }
    const BlockRange& range = ranges_.at(event.block);
    if (range.binding.empty()) return;
    if (memory == Memory::image) {
        if (event.bad_subscript != 0 && event.bad_subscript != outside_image) return add_stray(event, group);
        image_sites.insert({std::uint32_t{event.site}, std::uint32_t{event.block}});
        if (event.bad_subscript == 0) device_.add(event, group);
    } else if (event.bad_subscript != 0 || std::uint64_t{event.offset} + site.extent > range.bytes) {
        add_stray(event, group);
    } else {
        for (const Span& span : site.spans)
            footprints[range.footprint].add(site.access, {event.offset + span.offset, span.size},
                                            site.position, budget_);
        device_.add(event, group);
    }
}

void LogChecker::add_events(std::uint32_t first_group, const std::vector<Event>& events) {
    for (const Event& event : events) {
        if (event.site != nothing_signal) add_event(event, first_group + event.group);
    }
}

void LogChecker::end_batch(std::uint32_t first_group, std::uint32_t count) {
    for (std::uint32_t i = 0; i < by_group_.size(); ++i) {
        const std::vector<Event>& events = by_group_[i];
        if (!events.empty() && check_convergence(first_group + i, shader_.group_size, events, evidence) &&
            shader_.shared_cells != 0)
            shared_.check_group(first_group + i, events);
        by_group_[i].clear();
    }
    device_.end_batch(first_group, count);
}

} // namespace glsort::watch
