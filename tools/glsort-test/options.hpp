// The command line as plain data. Commands share these groups.
#pragma once

#include "bench/clocks.hpp"
#include "common/cases/runner.hpp"
#include "common/gl/context.hpp"

#include <inspect/hooks.hpp>

#include <map>
#include <string>
#include <vector>

namespace glsort::tool {

/// What to sort, as it was typed. `make_cases` checks it.
struct CaseOptions {
    std::string sizes;
    /// By the names in support::case_options, such as {"--key", "f32"}. A flag's text is empty.
    std::map<std::string, std::string> given;

    [[nodiscard]] bool has(const std::string& name) const { return given.count(name) != 0; }
    [[nodiscard]] std::string text(const std::string& name) const { return has(name) ? given.at(name) : ""; }
    /// Empty if the input is generated.
    [[nodiscard]] std::string input_file() const {
        return text(has("--keys-file") ? "--keys-file" : "--positions-file");
    }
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
    /// May stand in for the device's own clocks.
    std::function<std::unique_ptr<ClockMeter>()> make_clock_meter = [] { return nullptr; };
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
