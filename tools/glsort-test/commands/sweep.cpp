#include "commands/commands.hpp"

#include "inject/injection.hpp"
#include "sweep/sweep.hpp"

namespace glsort::tool {
namespace {

Command make_command(const char* name, const char* summary, const Arguments& arguments,
                     const std::shared_ptr<SweepOptions>& options) {
    Command command{name, summary, [options](Console& console) { return run_sweep(*options, console); }};
    const OptionGroup group{command};
    group.flag("--features", options->features, "Try a broad list of feature combinations");
    group.text("--shard", options->shard, "K/N", "Run only part K of N of the combinations, from 1");
    group.text("--repeat", options->repeat, "N", "Sort and check each case N times, and report the median");
    group.text("--timeout", options->timeout, "SECONDS",
               "Report a hang after one sort takes this long (120)");
    group.flag("--fail-on-skip", options->fail_on_skip,
               "Exit with 1 on a skipped case or path, or a step down");
    const OptionGroup tracing{command, "Tracing"};
    tracing.flag("--check-stages", options->check_stages,
                 "Trace every sort as it runs, not only failing ones");
    tracing.text("--against", options->against, "FILE",
                 "Run a trace's cases, and compare with it pass by pass");
    tracing.text("--dump", options->dump, "DIR", "Write the input and each pass's expected and found arrays");
    tracing.text("--inject", options->device.inject, "STAGE:PASS", "Plant a fault: " + list_injections());
    add_case_options(command, options->cases);
    add_device_options(command, options->device);
    add_report_options(command, options->report, arguments);
    return command;
}

} // namespace

Command sweep_command(const Arguments& arguments) {
    return make_command("sweep", "Sort, check and time a range of sizes (the default)", arguments,
                        std::make_shared<SweepOptions>());
}

Command record_command(const Arguments& arguments) {
    const auto options = std::make_shared<SweepOptions>();
    Command command =
        make_command("record", "Sweep, and write this device's pass-by-pass trace", arguments, options);
    OptionGroup{command}.text("-o,--output", options->trace_file, "FILE", "The trace to write").required =
        true;
    return command;
}

} // namespace glsort::tool
