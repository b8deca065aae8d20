#include "watch/command/launch.hpp"

#include "common/io/files.hpp"
#include "common/io/text.hpp"

#ifdef __linux__
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <thread>
#endif

namespace glsort::tool {

#ifdef __linux__
namespace {

namespace fs = std::filesystem;

using Environment = std::map<std::string, std::string>;

constexpr const char* layer_name = "libglsort_watch.so";

/// Beside the program in a build, and under the prefix's libraries once installed.
fs::path find_layer() {
    const fs::path programs = fs::read_symlink("/proc/self/exe").parent_path();
    for (const fs::path& folder : {programs, programs / GLSORT_WATCH_FROM_PROGRAMS}) {
        if (fs::exists(folder / layer_name)) return folder / layer_name;
    }
    throw InputError(std::string("watch needs ") + layer_name +
                     ", which is built where shaderc and SPIRV-Cross are installed (Debian's libshaderc-dev, "
                     "glslang-dev, spirv-tools and libspirv-cross-c-shared-dev)");
}

class TemporaryFolder {
public:
    TemporaryFolder() {
        std::error_code error;
        std::string name =
            (fs::absolute(fs::temp_directory_path(error), error) / "glsort-watch-XXXXXX").string();
        if (error || mkdtemp(name.data()) == nullptr)
            throw InputError("watch cannot make a temporary folder: " +
                             (error ? error.message() : std::strerror(errno)));
        path = name;
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    fs::path path;
};

Environment environment_for(const LaunchOptions& options, const fs::path& folder) {
    Environment environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (const char* equals = std::strchr(*entry, '='))
            environment.emplace(std::string_view(*entry, static_cast<std::size_t>(equals - *entry)),
                                equals + 1);
    }
    // Through a link, since LD_PRELOAD would split the layer's own path at a space. It comes last, since its
    // hooks call the driver, and would leave out a wrapper after them.
    fs::create_symlink(find_layer(), folder / layer_name);
    environment["LD_PRELOAD"] = join({environment["LD_PRELOAD"], (folder / layer_name).string()}, ":");
    // A program with AddressSanitizer would refuse to start behind another library.
    environment["ASAN_OPTIONS"] = join({"verify_asan_link_order=0", environment["ASAN_OPTIONS"]}, ":");
    environment[watch::folder_variable] = folder.string();
    environment[watch::skip_variable].clear();
    for (const std::string& shader : options.skipped_shaders)
        environment[watch::skip_variable] += shader + "\n";
    environment[watch::dump_variable] =
        options.dump_folder.empty() ? "" : fs::absolute(options.dump_folder).string();
    return environment;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    for (std::string& string : strings)
        pointers.push_back(string.data());
    pointers.push_back(nullptr);
    return pointers;
}

volatile std::sig_atomic_t running_child = 0;
volatile std::sig_atomic_t stop_signal = 0;

/// While it lives, a request to stop ends the program alone, so that its findings are still reported.
class SignalsPassedOn {
public:
    explicit SignalsPassedOn(pid_t child) {
        running_child = child;
        stop_signal = 0;
        struct sigaction action {};
        action.sa_flags = SA_SIGINFO;
        action.sa_sigaction = [](int number, siginfo_t* info, void*) {
            stop_signal = number;
            // What the terminal sends, the program has got already.
            if (info->si_code != SI_KERNEL) kill(running_child, number);
        };
        for (auto& [number, previous] : previous_)
            sigaction(number, &action, &previous);
    }
    SignalsPassedOn(const SignalsPassedOn&) = delete;
    SignalsPassedOn& operator=(const SignalsPassedOn&) = delete;
    ~SignalsPassedOn() {
        for (const auto& [number, previous] : previous_)
            sigaction(number, &previous, nullptr);
    }

private:
    std::map<int, struct sigaction> previous_{{SIGINT, {}}, {SIGTERM, {}}};
};

/// Calls `poll` now and then, and returns the status of waitpid.
int run_to_end(std::vector<std::string> command, const Environment& environment,
               const std::function<void()>& poll) {
    std::vector<std::string> entries;
    for (const auto& [name, value] : environment)
        entries.push_back(name + "=" + value);
    pid_t child = 0;
    if (const int error = posix_spawnp(&child, command[0].c_str(), nullptr, nullptr,
                                       pointers_to(command).data(), pointers_to(entries).data())) {
        throw InputError(command[0] + ": cannot be started: " + std::strerror(error));
    }
    const SignalsPassedOn signals(child);
    int status = 0;
    std::exception_ptr failure;
    for (pid_t ended = 0; (ended = waitpid(child, &status, WNOHANG)) != child;) {
        if (ended < 0) throw InputError(command[0] + ": cannot be waited for: " + std::strerror(errno));
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        // The program needs its folder until it ends.
        try {
            if (!failure) poll();
        } catch (const InputError&) {
            failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
    return status;
}

/// A program that was told to end may exit as it likes, but it may not crash.
std::string failure_in(int status, bool was_stopped) {
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status) == 0 || was_stopped ? ""
                                                       : "exited with " + std::to_string(WEXITSTATUS(status));
    const int number = WTERMSIG(status);
    if (was_stopped && (number == SIGINT || number == SIGTERM)) return "";
    return "was ended by signal " + std::to_string(number) + " (" + strsignal(number) + ")";
}

} // namespace

WatchedRun launch(const LaunchOptions& options, const FindingsHandler& on_findings) {
    const TemporaryFolder folder;
    const std::string journal = (folder.path / watch::journal_file).string();
    const std::string control_file = (folder.path / watch::control_file).string();
    watch::Control control{options.settings};
    write_file(journal, "");
    write_file(control_file, {reinterpret_cast<const char*>(&control), sizeof control});

    WatchedRun run;
    run.command = options.command;
    JournalReader reader(run, on_findings);
    std::ifstream lines(journal);
    const int status =
        run_to_end(options.command, environment_for(options, folder.path), [&] { reader.read(lines); });
    reader.read(lines);
    reader.finish();

    read_file(control_file).copy(reinterpret_cast<char*>(&control), sizeof control);
    if (control.lost_lines != 0)
        throw InputError(journal + ": could not be written, so findings may be lost");
    if (stop_signal != 0) run.stop = stop_signal == SIGINT ? "by Ctrl-C" : "by SIGTERM";
    if (control.frames >= control.settings.frames)
        run.stop = "after frame " + std::to_string(control.settings.frames);
    run.failure = failure_in(status, !run.stop.empty());
    // A dispatch that the user has cut short does not count.
    if (stop_signal == 0) run.dispatch_count = std::max(run.dispatch_count, control.dispatches);
    return run;
}

#else

WatchedRun launch(const LaunchOptions& /*options*/, const FindingsHandler& /*on_findings*/) {
    throw InputError("watch needs Linux. Its recordings can be compared anywhere.");
}

#endif

} // namespace glsort::tool
