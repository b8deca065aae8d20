// All that the layer knows of one share group.
#pragma once

#include "watch/layer/programs.hpp"

namespace glsort::watch {

class Watcher {
public:
    explicit Watcher(Journal& own_journal) : journal(own_journal) {}

    /// Reports each use that lacks its barrier.
    void check(const Party& party, const std::vector<Use>& uses);
    /// Notes what these uses may write.
    void fill(const std::vector<Use>& uses);

    Journal& journal;
    Programs programs;
    BarrierChecker barriers;
    UnfilledBytes unfilled;
    /// The buffers that a faulty dispatch has written, or one that read such a buffer.
    std::set<GLuint> spoilt_buffers;
    TextureTargets texture_targets;
    bool has_dispatched = false;
};

/// Runs `action` on the current context's watcher, one thread at a time. It returns false, and does nothing,
/// in a process that is not being watched.
bool with_watcher(const std::function<void(Watcher&)>& action);

/// Checks a GL call other than a dispatch. `uses` is called only while a barrier may be missing, or a buffer
/// is unfilled.
void check_call(const char* function, const std::function<std::vector<Use>()>& uses);

/// The program has shown a frame. After the last one that was asked for, it is told to end.
void end_frame();

} // namespace glsort::watch
