#include "watch/analysis/device_memory.hpp"

namespace glsort::watch {

DeviceMemoryChecker::DeviceMemoryChecker(const TwinShader& shader, const std::vector<BlockRange>& ranges,
                                         Evidence& evidence, MemoryBudget& budget)
    : shader_(shader), ranges_(ranges), evidence_(evidence), budget_(budget), ordering_(shader, budget),
      regions_(ranges.size()) {}

void DeviceMemoryChecker::Visits::add(const Visit& visit) {
    const bool other_is_nearer = other.time == 0 || other.group == visit.group;
    if (latest.group != visit.group || (latest.invocation != visit.invocation && other_is_nearer))
        other = latest;
    latest = visit;
}

bool DeviceMemoryChecker::Region::is_written(std::uint64_t word) const {
    const Write* write = writes.find(word);
    const Atomics* updates = atomics.find(word);
    return (write != nullptr && write->visit.time != 0) ||
           (updates != nullptr && updates->visits.latest.time != 0);
}

Visit DeviceMemoryChecker::visit_of(const Touch& touch) const {
    return {time_, touch.group, static_cast<std::uint16_t>(touch.invocation),
            static_cast<std::uint16_t>(touch.site)};
}

void DeviceMemoryChecker::add(const Event& event, std::uint32_t group) {
    if (++time_ == 0) throw Unchecked("it makes 2^32 accesses or more");
    if (event.site < signal_count) return ordering_.take_signal(event, group, time_);
    const Site& site = shader_.sites[event.site];
    const BlockRange& range = ranges_[event.block];
    Touch touch{event.site, event.invocation, event.offset, group, event.block};
    if (shader_.variables[site.variable].memory == Memory::image) {
        if (range.may_change) visit_word(touch, event.offset, event.detail);
        return;
    }
    const bool may_be_unfilled = !range.unfilled.empty() && site.reads();
    if (!range.may_change && !may_be_unfilled) return;
    for (const Span& span : site.spans) {
        for (std::uint32_t at = 0; at < span.size; at += 4) {
            touch.offset = event.offset + span.offset + at;
            if (may_be_unfilled) check_filled(touch, event.offset);
            if (range.may_change) visit_word(touch, (range.base + touch.offset) / 4, event.detail);
        }
    }
}

void DeviceMemoryChecker::check_filled(const Touch& touch, std::uint32_t event_offset) {
    const BlockRange& range = ranges_[touch.block];
    const auto is_filled = [&](std::uint32_t offset) {
        return !contains(range.unfilled, range.base + offset) ||
               regions_[range.region].is_written((range.base + offset) / 4);
    };
    if (is_filled(touch.offset)) return;
    const Site& site = shader_.sites[touch.site];
    bool is_idle = false;
    for (std::uint32_t at = 0; at < site.extent && site.is_idle(touch.offset - event_offset); at += 4)
        is_idle = is_idle || is_filled(event_offset + at);
    evidence_.unwritten_reads.try_emplace({touch.site, is_idle}, touch);
}

void DeviceMemoryChecker::visit_word(const Touch& touch, std::uint64_t word, std::uint32_t value) {
    const Site& site = shader_.sites[touch.site];
    Region& region = regions_[ranges_[touch.block].region];
    const Visit visit = visit_of(touch);

    if (const Write* write = region.writes.find(word)) compare(write->visit, touch, write->value == value);
    if (const Visits* reads = site.access == Access::read ? nullptr : region.reads.find(word)) {
        compare(reads->latest, touch);
        compare(reads->other, touch);
    }
    if (const Atomics* atomics = site.access == Access::atomic ? nullptr : region.atomics.find(word)) {
        // The group that has drawn a counter's last number may reset it: the other draws are over.
        const bool resets = site.access == Access::write && ordering_.has_acquired(visit, atomics->stamp);
        for (const Visit& earlier : {atomics->visits.latest, atomics->visits.other}) {
            if (!resets) compare(earlier, touch);
        }
    }

    if (site.access == Access::write)
        region.writes.at(word, budget_) = {visit, value};
    else if (site.access == Access::atomic)
        region.atomics.at(word, budget_).visits.add(visit);
    else if (!site.acquires)
        region.reads.at(word, budget_).add(visit);
    if (site.acquires || (site.releases && shader_.depends_on_order))
        ordering_.synchronise(visit, region.atomics.at(word, budget_).stamp);
}

void DeviceMemoryChecker::compare(const Visit& earlier, const Touch& touch, bool have_equal_values) {
    if (earlier.time == 0 || (earlier.group == touch.group && earlier.invocation == touch.invocation)) return;
    const Site& a = shader_.sites[earlier.site];
    const Site& b = shader_.sites[touch.site];
    // Signals are meant to meet. Only two plain stores lose one of their values.
    if (a.releases && (b.acquires || b.releases) && (a.access != Access::write || b.access != Access::write))
        return;

    // The earlier access may have gone through another block, so the later one spells the word.
    Race race{{earlier.site, earlier.invocation, touch.offset, earlier.group, touch.block}, touch};
    const Ordering::Order order = ordering_.between(earlier, visit_of(touch));
    if (order == Ordering::Order::ordered) {
        const auto is_coherent = [](const Site& site) {
            return site.is_coherent || site.access == Access::atomic;
        };
        if (a.access == Access::read || !b.reads() || (is_coherent(a) && is_coherent(b))) return;
        race.cause = Cause::not_coherent;
    } else if (order == Ordering::Order::unfenced) {
        race.cause = Cause::no_fence;
    } else if (earlier.group != touch.group) {
        race.cause = Cause::other_group;
    }
    race.cause = harmless_cause(a, b, have_equal_values).value_or(race.cause);

    // The writer has claimed the data with a compare-and-swap. If the reader tries one too, it learns of
    // that.
    const bool first_reads = a.access == Access::read;
    const Touch& reader = first_reads ? race.first : race.second;
    const Touch& writer = first_reads ? race.second : race.first;
    if (race.cause != Cause::other_group || shader_.sites[reader.site].access != Access::read ||
        ordering_.last_swap(writer.group) == 0)
        return evidence_.add(race);
    Time& latest =
        speculations_.try_emplace({reader.group, reader.site, writer.site}, race, 0).first->second.second;
    latest = std::max(latest, first_reads ? earlier.time : time_);
}

void DeviceMemoryChecker::end_batch(std::uint32_t first_group, std::uint32_t count) {
    for (auto& [key, speculation] : speculations_) {
        auto& [race, time] = speculation;
        if (ordering_.last_swap(key.front()) > time) race.cause = Cause::speculative_read;
        evidence_.add(race);
    }
    speculations_.clear();
    ordering_.retire(first_group, count);
}

} // namespace glsort::watch
