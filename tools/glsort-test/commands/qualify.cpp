#include "commands/commands.hpp"

#include "qualify/qualify.hpp"

namespace glsort::tool {

Command qualify_command() {
    const auto options = std::make_shared<QualifyOptions>();
    Command command{"qualify", "Tell whether this GPU runs glsort rightly and how fast, on one page",
                    [options](Console& console) { return run_qualify(*options, console); }};
    const OptionGroup group{command};
    group.text("--sizes", options->sizes, "LIST", "The counts for every part, such as 1000,2^20");
    group.flag("--thorough", options->thorough, "Trace up to 2^26 keys, and the features on every path");
    group.text("--shard", options->shard, "K/N", "Run only part K of N of the features, from 1");
    group.text("--timeout", options->timeout, "SECONDS",
               "Report a hang after one sort takes this long (120)");
    group.flag("--fail-on-skip", options->fail_on_skip,
               "Exit with 1 on a skipped case or path, or a step down");
    group.text("--inject", options->device.inject, "STAGE:PASS", "Plant a fault, as `sweep` does");
    add_device_choice(command, options->device);

    // The reports repeat the options above. They leave out the folder, which is declared after them.
    for (Option& option : command.options) {
        option.take = [options, name = option.name, take = option.take](const std::string& value) {
            options->arguments.push_back(name);
            if (!value.empty()) options->arguments.push_back(value);
            take(value);
        };
    }
    group.text("-o,--output", options->folder, "DIR", "Where the page and its files go (glsort-report)");
    return command;
}

} // namespace glsort::tool
