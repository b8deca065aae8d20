#include "watch/analysis/ordering.hpp"

namespace glsort::watch {

Ordering::Agent& Ordering::agent_of(Group& group, std::uint32_t invocation) const {
    if (group.agents.empty()) group.agents.resize(agent_number(shader_.group_size - 1) + 1);
    return group.agents[agent_number(invocation)];
}

Time Ordering::clock_of(const Group& group, std::uint32_t invocation) const {
    return std::max(group.known, group.agents.empty() ? 0 : group.agents[agent_number(invocation)].clock());
}

void Ordering::take_signal(const Event& event, std::uint32_t group_number, Time time) {
    Group& group = groups_.at(group_number, budget_);
    Progress& progress = group.progress;
    if (event.site == lane_signal && shader_.uses_subgroups) {
        width_ = std::max(width_, event.detail % 128 + 1);
    } else if (event.site == meeting_signal) {
        agent_of(group, event.invocation).meeting = time;
    } else if (event.site == fence_signal) {
        for (std::uint32_t scope = 0; scope <= std::min<std::uint32_t>(event.detail, device_scope); ++scope) {
            if ((event.offset & fence_bit(Memory::storage)) != 0) progress.fenced[scope][0] = time;
            if ((event.offset & fence_bit(Memory::image)) != 0) progress.fenced[scope][1] = time;
        }
    } else if (event.site == barrier_signal && ++group.arrivals == shader_.group_size) {
        group.arrivals = 0;
        progress.barrier = time;
        progress.visible = progress.fenced;
        for (Agent& agent : group.agents) {
            group.known = std::max(group.known, agent.clock());
            agent.stamp = nullptr;
        }
    }
}

void Ordering::add_release(Group& group, const Visit& visit) {
    const Progress& now = group.progress;
    const std::uint32_t agent = agent_number(visit.invocation);
    if (!group.releases.empty()) {
        // Without a fence since the barrier, each invocation releases the same accesses.
        const Release& last = group.releases.back();
        if (last.progress.barrier == now.barrier && last.progress.fenced == now.fenced &&
            (last.agent == agent || now.fenced == now.visible))
            return;
    }
    budget_.take(2 * sizeof(Release));
    group.releases.push_back({visit.time, agent, now});
}

void Ordering::synchronise(const Visit& visit, Time& stamp) {
    const Site& site = shader_.sites[visit.site];
    Group& group = groups_.at(visit.group, budget_);
    if (site.is_compare_and_swap) group.last_swap = visit.time;
    if (site.releases) {
        // Before any barrier or fence a group has nothing of its own to release, but it hands on what it
        // knows.
        const bool has_own = group.progress.barrier != 0 || group.progress.fenced[device_scope] != Times{};
        stamp = std::max(stamp, has_own ? visit.time : clock_of(group, visit.invocation));
        if (has_own) add_release(group, visit);
    }
    if (site.acquires) {
        Agent& agent = agent_of(group, visit.invocation);
        agent.known = agent.clock();
        agent.stamp = group.last_stamp = &stamp;
    }
}

void Ordering::retire(std::uint32_t first_group, std::uint32_t count) {
    for (std::uint32_t group = first_group; group < first_group + count; ++group) {
        if (groups_.find(group) != nullptr) groups_.at(group, budget_).agents = std::vector<Agent>();
    }
}

bool Ordering::has_acquired(const Visit& visit, const Time& stamp) {
    const Group& group = groups_.at(visit.group, budget_);
    return group.last_stamp == &stamp || (stamp != 0 && clock_of(group, visit.invocation) >= stamp);
}

Ordering::Order Ordering::between(const Visit& earlier, const Visit& later) {
    const Site& site = shader_.sites[earlier.site];
    const std::size_t memory = shader_.variables[site.variable].memory == Memory::image ? 1 : 0;
    // A load is over at a barrier(), and so is an atomic operation whose result has arrived.
    const bool needs_fence = site.access != Access::read && !site.acquires;
    const std::uint32_t agent = agent_number(earlier.invocation);
    const Group& source = groups_.at(earlier.group, budget_);
    const Time time = earlier.time;

    Order order = Order::none;
    if (earlier.group == later.group) {
        const Progress& now = source.progress;
        const bool have_met = agent == agent_number(later.invocation) && !source.agents.empty() &&
                              source.agents[agent].meeting > time;
        if (have_met && (!needs_fence || now.fenced[subgroup_scope][memory] > time)) return Order::ordered;
        if (now.barrier > time && (!needs_fence || now.visible[group_scope][memory] > time))
            return Order::ordered;
        if (now.barrier > time) order = Order::unfenced;
    }
    const Time clock = clock_of(groups_.at(later.group, budget_), later.invocation);
    auto release = std::partition_point(source.releases.begin(), source.releases.end(),
                                        [time](const Release& each) { return each.time <= time; });
    for (; release != source.releases.end() && release->time <= clock; ++release) {
        const Progress& then = release->progress;
        if (release->agent == agent && then.fenced[device_scope][memory] > time) return Order::ordered;
        if ((needs_fence ? then.visible[device_scope][memory] : then.barrier) > time) return Order::ordered;
    }
    return order;
}

} // namespace glsort::watch
