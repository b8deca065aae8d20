// Hands the log of one dispatch's twin to the checkers, and takes its footprints.
#pragma once

#include "watch/analysis/device_memory.hpp"
#include "watch/analysis/footprint.hpp"
#include "watch/analysis/shared_memory.hpp"

#include <set>

namespace glsort::watch {

class LogChecker {
public:
    /// There is a range for each of the shader's blocks.
    LogChecker(const TwinShader& shader, const std::vector<BlockRange>& ranges, std::size_t footprint_count,
               std::uint64_t memory_bytes);
    LogChecker(const LogChecker&) = delete;
    LogChecker& operator=(const LogChecker&) = delete;

    /// Takes the next events of a batch, whose groups count from `first_group`. Throws Unchecked.
    void add_events(std::uint32_t first_group, const std::vector<Event>& events);
    void end_batch(std::uint32_t first_group, std::uint32_t count);

    Evidence evidence;
    std::vector<Footprint> footprints;
    /// Each site that touched an image, with that image's block.
    std::set<std::pair<std::uint32_t, std::uint32_t>> image_sites;

private:
    void add_event(const Event& event, std::uint32_t group);
    void add_stray(const Event& event, std::uint32_t group);

    const TwinShader& shader_;
    const std::vector<BlockRange>& ranges_;
    MemoryBudget budget_;
    SharedMemoryChecker shared_;
    DeviceMemoryChecker device_;
    /// The batch's signals and accesses to shared memory.
    std::vector<std::vector<Event>> by_group_;
};

} // namespace glsort::watch
