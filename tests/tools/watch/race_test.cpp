// The checker of shared memory keeps three visits for each site and cell. Comparing all pairs must agree.
#include "support/catch.hpp"

#include "watch/analysis/shared_memory.hpp"

#include <random>

namespace glsort::watch {
namespace {

constexpr std::uint32_t group_size = 8;
constexpr std::uint32_t width = 4;
constexpr std::uint32_t cells = 3;

/// For each pair of sites that race, whether all their races lie within a subgroup.
using Races = std::map<std::pair<std::uint32_t, std::uint32_t>, bool>;

TwinShader two_sites_of_each_kind() {
    TwinShader shader;
    shader.group_size = group_size;
    shader.shared_cells = cells;
    for (const Access access : {Access::read, Access::write, Access::atomic})
        shader.sites.insert(shader.sites.end(), 2, {1, access, 0, {{0, 1}}, 1});
    return shader;
}

Event event(std::uint32_t site, std::uint32_t invocation, std::uint32_t offset, std::uint32_t detail) {
    return {site & 0xFFFF, 0, 0, invocation & 0xFFF, 0, offset, detail};
}

/// The lanes, and then accesses, fences, meetings of whole subgroups and barriers.
std::vector<Event> random_log(std::mt19937& random) {
    const auto below = [&](std::uint32_t end) { return static_cast<std::uint32_t>(random() % end); };
    std::vector<Event> log;
    for (std::uint32_t i = 0; i < group_size; ++i)
        log.push_back(event(lane_signal, i, i / width * width, i % width));
    for (std::uint32_t steps = below(24); steps-- > 0;) {
        const std::uint32_t invocation = below(group_size);
        const std::uint32_t choice = below(12);
        for (std::uint32_t i = 0; choice == 0 && i < group_size; ++i)
            log.push_back(event(barrier_signal, i, 1, 0));
        if (choice == 1) {
            for (std::uint32_t lane = 0; lane < width; ++lane)
                log.push_back(
                    event(fence_signal, invocation / width * width + lane, fence_bit(Memory::shared), 0));
        }
        if (choice == 2 || choice == 3)
            log.push_back(event(meeting_signal, invocation, (1U << width) - 1, 0));
        if (choice > 3) log.push_back(event(signal_count + below(6), invocation, below(cells), 0));
    }
    return log;
}

Races compare_all_pairs(const TwinShader& shader, const std::vector<Event>& log) {
    Races races;
    for (auto a = log.begin(); a != log.end(); ++a) {
        if (a->site < signal_count) continue;
        const Access access = shader.sites[a->site].access;
        bool met = false;
        bool visible = access == Access::read;
        for (auto b = a + 1; b != log.end() && b->site != barrier_signal; ++b) {
            const bool same_subgroup = a->invocation / width == b->invocation / width;
            met = met || (same_subgroup && b->site == meeting_signal);
            visible = visible || (same_subgroup && b->site == fence_signal);
            if (b->site < signal_count || a->invocation == b->invocation) continue;
            if (a->offset != b->offset || (same_subgroup && met && visible)) continue;
            if (access == shader.sites[b->site].access && access != Access::write) continue;
            const std::pair<std::uint32_t, std::uint32_t> sites =
                std::minmax<std::uint32_t>({a->site, b->site});
            races.emplace(sites, true).first->second &= same_subgroup;
        }
    }
    return races;
}

TEST_CASE("The races of a random log are those that comparing all pairs finds") {
    const TwinShader shader = two_sites_of_each_kind();
    std::mt19937 random(14);
    int racy = 0;
    for (int round = 0; round < 5000; ++round) {
        const std::vector<Event> log = random_log(random);
        Evidence evidence;
        SharedMemoryChecker(shader, evidence).check_group(0, log);
        Races found;
        for (const auto& [sites, race] : evidence.races)
            found[{std::get<0>(sites), std::get<1>(sites)}] = race.within_subgroup;
        CAPTURE(round);
        REQUIRE(found == compare_all_pairs(shader, log));
        racy += found.empty() ? 0 : 1;
    }
    CHECK((racy > 1000 && racy < 4500));
}

} // namespace
} // namespace glsort::watch
