#include "watch/layer/watcher.hpp"

#include "watch/layer/loader.hpp"

#include <unistd.h>

#include <csignal>
#include <mutex>

namespace glsort::watch {

void Watcher::check(const Party& party, const std::vector<Use>& uses) {
    for (const Use& use : uses) {
        if (const auto finding = barriers.check(party, use, describe_resource)) journal.add({*finding});
    }
}

void Watcher::fill(const std::vector<Use>& uses) {
    for (const Use& use : uses) {
        if (!use.resource.is_texture && (use.may_fill || use.access != Access::read))
            unfilled.fill(use.resource.name, use.stretches);
    }
}

bool with_watcher(const std::function<void(Watcher&)>& action) {
    struct Process {
        // The driver may call the program's debug callback, and that may call GL.
        std::recursive_mutex mutex;
        Journal journal;
        std::map<std::uint64_t, Watcher> watchers;
    };
    // Never destroyed, since the program may call GL as it exits.
    static auto* const process = new Process;
    if (!process->journal.is_open()) return false;
    const std::lock_guard lock(process->mutex);
    action(process->watchers.try_emplace(current_share_group(), process->journal).first->second);
    return true;
}

void check_call(const char* function, const std::function<std::vector<Use>()>& uses) {
    with_watcher([&](Watcher& watcher) {
        if ((!watcher.barriers.has_pending() && watcher.unfilled.empty()) || !context_api().has_compute)
            return;
        const std::vector<Use> all = uses();
        watcher.check({function}, all);
        watcher.fill(all);
        for (const Use& use : all) {
            if (use.access == Access::write) watcher.barriers.replace(use.resource, use.stretches);
        }
    });
}

void end_frame() {
    bool was_last = false;
    with_watcher([&](Watcher& watcher) {
        was_last = watcher.journal.next_frame() == watcher.journal.settings().frames;
    });
    if (was_last) kill(getpid(), SIGTERM);
}

} // namespace glsort::watch
