// The command line as plain data. Commands share these groups.
#pragma once

#include "support/cases/runner.hpp"
#include "support/gl/context.hpp"

#include <hooks.hpp>

#include <string>
#include <vector>

namespace glsort::tool {

/// What to sort. Text fields are as they were typed, and empty if they were not: `make_cases` checks them.
struct CaseOptions {
    std::string sizes;
    std::string key;
    std::string values;
    bool indices = false;
    bool descending = false;
    std::string bits;
    std::string segments;
    std::string keys_file;

    std::string records;

    bool depth = false;
    std::string camera;
    std::string metric;
    bool front_to_back = false;
    std::string cull;
    std::string cull_margin;
    std::string key_bits;
    std::string stride;
    bool index_list = false;
    std::string positions_file;

    std::string distribution;
    std::string seed;
    bool gpu_count = false;
    std::string offset;
    bool own_scratch = false;
    bool exact_buffers = false;
};

/// Where to sort.
struct DeviceOptions {
    std::string device;
    std::string path = "automatic";
    bool require_hardware = false;
    std::string require_vendor;
    std::string inject;
    detail::Hooks hooks;
    std::function<support::DeviceList()> list_devices = support::list_devices;
    /// Optional: sees each path's runner before its first case.
    std::function<void(support::CaseRunner&)> configure_runner;
};

struct ReportOptions {
    std::string json_file;
    std::string junit_file;
    std::string html_file;
    /// The whole command line, the program first.
    std::vector<std::string> arguments{"glsort-test"};
};

struct SweepOptions {
    CaseOptions cases;
    DeviceOptions device;
    ReportOptions report;
    bool features = false;
    std::string shard;
    std::string repeat;
    std::string timeout;
    bool fail_on_skip = false;
    bool check_stages = false;
    std::string against;
    std::string dump;
    /// Set for `record`.
    std::string trace_file;
};

} // namespace glsort::tool
