#include "watch/command/launch.hpp"

#include "common/io/files.hpp"
#include "common/io/text.hpp"
#include "watch/command/run_file.hpp"

#ifdef __linux__
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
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
    const auto put_first = [&](const char* name, const std::string& value) {
        environment[name] = value + (environment[name].empty() ? "" : ":" + environment[name]);
    };
    // Through a link, since LD_PRELOAD would split the layer's own path at a space.
    fs::create_symlink(find_layer(), folder / layer_name);
    put_first("LD_PRELOAD", (folder / layer_name).string());
    // A program with AddressSanitizer would refuse to start behind another library.
    put_first("ASAN_OPTIONS", "verify_asan_link_order=0");
    environment[watch::folder_variable] = folder.string();
    environment[watch::digests_variable] = options.digests ? "1" : "";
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

/// While it lives, a request to stop ends the program alone, so that its findings are still reported.
class SignalsPassedOn {
public:
    explicit SignalsPassedOn(pid_t child) {
        running_child = child;
        struct sigaction action {};
        action.sa_flags = SA_SIGINFO;
        action.sa_sigaction = [](int number, siginfo_t* info, void*) {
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

/// Returns how it failed, if it did.
std::string run_to_end(std::vector<std::string> command, const Environment& environment) {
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
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return std::string("could not be waited for: ") + std::strerror(errno);
    }
    if (WIFSIGNALED(status))
        return "was ended by signal " + std::to_string(WTERMSIG(status)) + " (" +
               strsignal(WTERMSIG(status)) + ")";
    return WEXITSTATUS(status) == 0 ? "" : "exited with " + std::to_string(WEXITSTATUS(status));
}

} // namespace

WatchedRun launch(const LaunchOptions& options) {
    const TemporaryFolder folder;
    const std::string journal = (folder.path / watch::journal_file).string();
    const std::string counters = (folder.path / watch::counters_file).string();
    write_file(journal, "");
    write_file(counters, std::string(sizeof(watch::Counters), '\0'));

    WatchedRun run;
    run.command = options.command;
    run.failure = run_to_end(options.command, environment_for(options, folder.path));

    watch::Counters counts{};
    read_file(counters).copy(reinterpret_cast<char*>(&counts), sizeof counts);
    if (counts.lost_lines != 0) throw InputError(journal + ": could not be written, so findings may be lost");
    run.dispatch_count = counts.dispatches;
    std::ifstream lines(journal);
    read_journal(lines, run);
    return run;
}

#else

WatchedRun launch(const LaunchOptions& /*options*/) {
    throw InputError("watch needs Linux. Its recordings can be compared anywhere.");
}

#endif

} // namespace glsort::tool
