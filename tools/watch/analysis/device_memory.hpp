// Finds races on buffers and images, and reads of words that nothing has filled, in the log of one dispatch.
#pragma once

#include "watch/analysis/evidence.hpp"
#include "watch/analysis/ordering.hpp"

namespace glsort::watch {

class DeviceMemoryChecker {
public:
    DeviceMemoryChecker(const TwinShader& shader, const std::vector<BlockRange>& ranges, Evidence& evidence,
                        MemoryBudget& budget);

    /// Takes the signals and the accesses that lie in bounds, in the log's order.
    void add(const Event& event, std::uint32_t group);
    void end_batch(std::uint32_t first_group, std::uint32_t count);

private:
    /// The latest visit, and one from as far away as any: another group, or else another invocation.
    struct Visits {
        Visit latest;
        Visit other;

        void add(const Visit& visit);
    };
    struct Write {
        Visit visit;
        std::uint32_t value = 0;
    };
    struct Atomics {
        Visits visits;
        Time stamp = 0;
    };
    /// The history of each word or texel.
    struct Region {
        Paged<Write> writes;
        Paged<Visits> reads;
        Paged<Atomics> atomics;

        [[nodiscard]] bool is_written(std::uint64_t word) const;
    };

    void check_filled(const Touch& touch, std::uint32_t event_offset);
    void visit_word(const Touch& touch, std::uint64_t word, std::uint32_t value);
    void compare(const Visit& earlier, const Touch& touch, bool have_equal_values = false);
    [[nodiscard]] Visit visit_of(const Touch& touch) const;

    const TwinShader& shader_;
    const std::vector<BlockRange>& ranges_;
    Evidence& evidence_;
    MemoryBudget& budget_;
    Ordering ordering_;
    std::vector<Region> regions_;
    /// Races whose read may yet be followed by a compare-and-swap, with its time. By its group and the sites.
    std::map<std::array<std::uint32_t, 3>, std::pair<Race, Time>> speculations_;
    Time time_ = 0;
};

} // namespace glsort::watch
