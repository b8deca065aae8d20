#include "watch/analysis/divergence.hpp"

namespace glsort::watch {
namespace {

/// For each invocation, the position of the barrier that it reaches after `passed` others, or 0.
std::vector<std::uint32_t> barriers_after(std::uint32_t passed, std::uint32_t group_size,
                                          const std::vector<Event>& events) {
    std::vector<std::uint32_t> counts(group_size);
    std::vector<std::uint32_t> positions(group_size);
    for (const Event& event : events) {
        if (event.site == barrier_signal && counts[event.invocation]++ == passed)
            positions[event.invocation] = event.offset;
    }
    return positions;
}

} // namespace

bool check_convergence(std::uint32_t group, std::uint32_t group_size, const std::vector<Event>& events,
                       Evidence& evidence) {
    struct Round {
        std::uint32_t position;
        std::uint32_t arrivals;
    };
    std::vector<Round> rounds;
    std::vector<std::uint32_t> counts(group_size);
    for (const Event& event : events) {
        if (event.site != barrier_signal) continue;
        const std::uint32_t round = counts[event.invocation]++;
        if (round == rounds.size()) rounds.push_back({event.offset, 0});
        if (rounds[round].position == event.offset) ++rounds[round].arrivals;
    }
    const auto parting = std::find_if(rounds.begin(), rounds.end(),
                                      [&](const Round& round) { return round.arrivals != group_size; });
    if (parting == rounds.end()) return true;

    const std::vector<std::uint32_t> positions =
        barriers_after(static_cast<std::uint32_t>(parting - rounds.begin()), group_size, events);
    // The earliest in the source is most likely the one under a condition. Position 0 wraps round to the end.
    const std::uint32_t position = *std::min_element(
        positions.begin(), positions.end(), [](std::uint32_t a, std::uint32_t b) { return a - 1 < b - 1; });
    const auto absent = std::find_if(positions.begin(), positions.end(),
                                     [&](std::uint32_t each) { return each != position; });
    evidence.divergences.emplace(
        position,
        Divergence{group,
                   static_cast<std::uint32_t>(std::count(positions.begin(), positions.end(), position)),
                   static_cast<std::uint32_t>(absent - positions.begin()), *absent});
    return false;
}

} // namespace glsort::watch
