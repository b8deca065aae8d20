#include "session/session.hpp"

#include "common/cases/memory.hpp"
#include "simulation.hpp"

#include <algorithm>

namespace glsort::tool {
namespace {

support::ContextOptions context_options(const ChosenDevice& device) {
    support::ContextOptions options;
    options.device = device.identity.address;
    options.debug = true;
    options.reset_notification = true;
    return options;
}

// A path is available until any sorter finds otherwise.
void merge(std::vector<PathSupport>& paths, const PathSupport& news) {
    const auto known =
        std::find_if(paths.begin(), paths.end(), [&](const auto& p) { return p.path == news.path; });
    if (known == paths.end()) {
        paths.push_back(news);
    } else if (known->available) {
        *known = news;
    }
}

} // namespace

Session::Session(const ChosenDevice& device, const std::vector<Path>& paths, const DeviceOptions& options,
                 DeviceReport& report)
    : context_(context_options(device)), options_(options), hooks_(options.hooks), report_(report) {
    report_.number = device.number;
    report_.identity = context_.identity();
    if (hooks_.observer != nullptr) observers_.add(*hooks_.observer);
    hooks_.observer = &observers_;
    if (const std::optional<Injection> injection = parse_injection(options.inject)) {
        edit_hooks(*injection, hooks_);
        observers_.add(injector_.emplace(*injection));
    }
    for (const Path path : paths) {
        const Status status = add_runner(runners_, path, hooks_);
        if (status) continue;
        const bool lacking = status.code() == StatusCode::unsupported;
        report_.unusable_paths.push_back(
            {path, lacking ? support::Verdict::skipped : support::Verdict::failed, status.message()});
    }
    if (!runners_.empty()) {
        report_.limits = detail::device_of(runners_.front().sorter);
        const Result<std::uint64_t> max_count = runners_.front().runner.max_count({});
        report_.max_count = max_count ? *max_count : 0;
    }
    update_report();
}

Status Session::add_runner(std::list<PathRunner>& runners, Path path, detail::Hooks hooks) {
    Options sorter_options;
    sorter_options.path = path;
    Result<Sorter> sorter = detail::create_sorter(context_.loader(), sorter_options, std::move(hooks));
    if (!sorter) return sorter.status();
    PathRunner& on_path = runners.emplace_back(path, std::move(*sorter), pool_);
    if (options_.configure_runner) options_.configure_runner(on_path.runner);
    return {};
}

Result<Session::PathRunner*> Session::every_pass_runner(Path path) {
    for (PathRunner& on_path : every_pass_runners_) {
        if (on_path.path == path) return &on_path;
    }
    detail::Hooks hooks = hooks_;
    hooks.every_pass = true;
    hooks.single_dispatch = false;
    if (Status status = add_runner(every_pass_runners_, path, std::move(hooks)); !status) return status;
    return &every_pass_runners_.back();
}

void Session::update_report() {
    for (const PathRunner& on_path : runners_) {
        const Info& info = on_path.sorter.info();
        if (on_path.path == Path::automatic) report_.step_down_reason = info.step_down_reason;
        for (const PathSupport& path : info.paths) {
            // A sorter with a named path has not looked at the others.
            if (on_path.path == Path::automatic || on_path.path == path.path) merge(report_.paths, path);
        }
    }
    for (const UnusablePath& path : report_.unusable_paths) {
        if (path.path != Path::automatic) merge(report_.paths, {path.path, false, path.reason});
    }
}

std::optional<std::string> Session::reason_to_skip(const support::Case& c) {
    std::uint64_t most = 0;
    for (PathRunner& on_path : runners_) {
        // A refusal is no reason to skip: the run reports it as a failure.
        const Result<std::uint64_t> limit = on_path.runner.max_count(c);
        most = std::max<std::uint64_t>(most, limit ? *limit : UINT32_MAX);
    }
    if (c.capacity() > most) return support::too_many_message(most);
    if (support::workload_bytes(c) < 1 << 25) return std::nullopt;
    return support::memory_shortage(c, support::query_free_memory(), pool_->bytes(),
                                    report_.identity.software);
}

std::string Session::command_for(const std::string& program, const support::Case& c, Path path) const {
    std::string command = shell_quote(program) + " sweep ";
    command += c.input_file.empty() ? support::describe(c) : support::to_options(c);
    command += std::string(" --path ") + to_string(path) + " --device " + std::to_string(report_.number);
    command += simulate_arguments();
    if (const std::string_view api = report_.identity.address.api.name; api != support::apis.front().name)
        command.append(" --api ").append(api);
    for (const std::string& name : options_.emulated)
        command += " --emulate " + name;
    if (!options_.inject.empty()) command += " --inject " + options_.inject;
    return options_.hooks.single_dispatch ? command : command + " --no-single-dispatch";
}

} // namespace glsort::tool
