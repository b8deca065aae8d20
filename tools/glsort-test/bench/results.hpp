// What `bench` measured, and its two views.
#pragma once

#include "common/gl/context.hpp"
#include "console.hpp"
#include "timing/stopwatch.hpp"

namespace glsort::tool {

struct BenchRow {
    std::uint64_t count = 0;
    /// Why it was not measured, if it was not.
    std::string skipped;
    Path path = Path::portable;
    SortTimes sort;
    Spread copy;
    /// Zero without a peer, or if the peer has no such sort.
    Spread peer;
};

/// One kind of sort on one path of one device.
struct BenchTable {
    support::DeviceIdentity device;
    std::string options;
    Path requested_path = Path::automatic;
    std::string peer;
    std::uint32_t runs = 0;
    /// Creating a sorter and preparing it for the largest count: from source, then from saved programs.
    std::uint64_t cold_start = 0;
    std::uint64_t cached_start = 0;
    /// By rising count.
    std::vector<BenchRow> rows;
};

/// The peer's time over ours, and the geometric mean of that. 0 if there is none.
double speed_ratio(const BenchRow& row);
double mean_speed_ratio(const BenchTable& table);

void print_table(Console& console, const BenchTable& table);
std::string to_json(const std::vector<BenchTable>& tables, const std::vector<std::string>& arguments);

} // namespace glsort::tool
