// A subcommand as plain data, so that it can be declared anywhere without the slow parser's header.
#pragma once

#include "console.hpp"
#include "report/report.hpp"
#include "session/case_list.hpp"
#include "session/device_choice.hpp"

#include <functional>

namespace glsort::tool {

/// The whole command line, the program first.
using Arguments = std::vector<std::string>;

struct Option {
    /// Such as "-o,--output". One without a dash stands for the positional arguments.
    std::string name;
    /// Such as "FILE". Empty for a flag.
    std::string form;
    std::string help;
    std::string heading;
    /// Called with each value that is given, and with "" for a flag.
    std::function<void(const std::string&)> take;
    bool required = false;
};

/// Whatever the options write to must live as long as `run`, which should own it.
struct Command {
    std::string name;
    std::string summary;
    std::function<ExitCode(Console&)> run;
    std::vector<Option> options{};
    /// If set, it gets all that follows "--", untouched.
    Arguments* passed_on = nullptr;
};

/// Adds options to a command, under one heading of its help.
struct OptionGroup {
    Command& command;
    std::string heading = "Options";

    Option& add(const std::string& name, const std::string& form, const std::string& help,
                const std::function<void(const std::string&)>& take) const {
        return command.options.emplace_back(Option{name, form, help, heading, take});
    }
    Option& text(const std::string& name, std::string& value, const std::string& form,
                 const std::string& help) const {
        return add(name, form, help, [&value](const std::string& given) { value = given; });
    }
    Option& flag(const std::string& name, bool& value, const std::string& help) const {
        return add(name, "", help, [&value](const std::string&) { value = true; });
    }
};

// The groups that commands share.
void add_case_options(Command& command, CaseOptions& options);
void add_simulate_option(const OptionGroup& group);
void add_device_choice(Command& command, DeviceOptions& options);
/// The choice, and how to sort there.
void add_device_options(Command& command, DeviceOptions& options);
void add_json_option(Command& command, ReportOptions& options, const Arguments& arguments);
/// JSON, JUnit and HTML.
void add_report_options(Command& command, ReportOptions& options, const Arguments& arguments);

} // namespace glsort::tool
