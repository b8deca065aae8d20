// Finds races and reads of unwritten cells in the log of each group. Two accesses between the same two
// barriers race in whichever order they ran, so lockstep and luck hide nothing.
#pragma once

#include "watch/analysis/evidence.hpp"
#include "watch/analysis/subgroups.hpp"

namespace glsort::watch {

class SharedMemoryChecker {
public:
    SharedMemoryChecker(const TwinShader& shader, Evidence& evidence)
        : shader_(shader), evidence_(evidence), cells_(shader.shared_cells) {}

    /// Takes a group's signals and its accesses to shared memory that lie in bounds. All its invocations
    /// must reach the same barriers.
    void check_group(std::uint32_t group, const std::vector<Event>& events);

private:
    struct Visit {
        std::uint32_t invocation = 0;
        /// 0 for none.
        std::uint32_t time = 0;
        std::uint32_t value = 0;
    };
    /// What one site did to one cell since the last barrier. If none of the three races with an access, no
    /// older visit does.
    struct History {
        std::uint32_t site;
        /// The cell's next history, or 0.
        std::uint32_t next;
        std::uint32_t spread;
        Visit latest;
        Visit other_invocation;
        Visit other_subgroup;
    };
    struct Cell {
        /// The fields below hold for this interval between barriers only.
        std::uint64_t interval = 0;
        std::uint32_t histories = 0;
        bool raced = false;
        /// The last group that wrote it, from 1.
        std::uint32_t writer = 0;
    };

    void access(const Event& event, std::uint32_t group, std::uint32_t time);
    void touch(const Touch& touch, const Visit& visit);
    bool find_races(const History& history, const Touch& touch, std::uint32_t value);
    void add_visit(History& history, const Visit& visit) const;
    void end_interval();

    const TwinShader& shader_;
    Evidence& evidence_;
    Subgroups subgroups_;
    std::vector<Cell> cells_;
    std::vector<History> histories_;
    /// Reads of unwritten cells since the last barrier, and whether each only copies an unused member.
    std::vector<std::pair<Touch, bool>> suspect_reads_;
    std::uint64_t interval_ = 0;
};

} // namespace glsort::watch
