// Which accesses to buffers and images GL's memory model orders within one dispatch.
//
// Within a group, a write needs a memory barrier and then barrier(). Between groups, it needs a memory
// barrier and then a signal that the other group acquires. Signals carry a Lamport clock and no vector clock:
// to acquire one is to learn of all that any group had released by then. So this errs only towards finding no
// race.
#pragma once

#include "watch/analysis/paged.hpp"
#include "watch/shader/twin_shader.hpp"

namespace glsort::watch {

/// An event's position in the dispatch's log, from 1.
using Time = std::uint32_t;

/// An access as a word's history remembers it.
struct Visit {
    /// 0 for none.
    Time time = 0;
    std::uint32_t group = 0;
    std::uint16_t invocation = 0;
    std::uint16_t site = 0;
};

class Ordering {
public:
    enum class Order { none, unfenced, ordered };

    Ordering(const TwinShader& shader, MemoryBudget& budget) : shader_(shader), budget_(budget) {}

    void take_signal(const Event& event, std::uint32_t group, Time time);
    /// An access that acquires or releases. `stamp` is the word's clock, and must not move.
    void synchronise(const Visit& visit, Time& stamp);
    /// These groups have ended.
    void retire(std::uint32_t first_group, std::uint32_t count);

    /// `later` is the access that has just happened, in another invocation.
    Order between(const Visit& earlier, const Visit& later);
    /// Whether the visit's group has acquired this word, or a clock as late as the word's.
    bool has_acquired(const Visit& visit, const Time& stamp);
    /// Returns the time of the group's latest compare-and-swap, or 0.
    Time last_swap(std::uint32_t group) { return groups_.at(group, budget_).last_swap; }

private:
    /// The first time is for buffers, and the second for images.
    using Times = std::array<Time, 2>;

    /// How far a group had got. A fence in any of its invocations counts for all.
    struct Progress {
        Time barrier = 0;
        /// For each Scope, these hold the latest fence at least that wide, and the latest before the barrier.
        std::array<Times, 3> fenced{};
        std::array<Times, 3> visible{};
    };
    struct Release {
        Time time;
        std::uint32_t agent;
        Progress progress;
    };
    /// A subgroup if the shader has subgroup operations, and otherwise an invocation.
    struct Agent {
        Time meeting = 0;
        Time known = 0;
        /// An access is logged before it happens, so the clock that it acquires is read as late as possible.
        const Time* stamp = nullptr;

        [[nodiscard]] Time clock() const { return std::max(known, stamp == nullptr ? 0 : *stamp); }
    };
    struct Group {
        Progress progress;
        std::uint32_t arrivals = 0;
        /// What all its invocations have acquired.
        Time known = 0;
        Time last_swap = 0;
        const Time* last_stamp = nullptr;
        std::vector<Agent> agents;
        std::vector<Release> releases;
    };

    [[nodiscard]] std::uint32_t agent_number(std::uint32_t invocation) const { return invocation / width_; }
    Agent& agent_of(Group& group, std::uint32_t invocation) const;
    [[nodiscard]] Time clock_of(const Group& group, std::uint32_t invocation) const;
    void add_release(Group& group, const Visit& visit);

    const TwinShader& shader_;
    MemoryBudget& budget_;
    Paged<Group> groups_;
    std::uint32_t width_ = 1;
};

} // namespace glsort::watch
