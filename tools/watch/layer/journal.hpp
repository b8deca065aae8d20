// The layer's way to glsort-test. Each line is written at once, so that a crash loses nothing.
#pragma once

#include "watch/recording.hpp"

namespace glsort::watch {

class Journal {
public:
    /// It is closed if the environment names no folder.
    Journal();

    /// It also closes after the last frame that was asked for.
    [[nodiscard]] bool is_open() const { return control_ != nullptr && control_->frames < settings().frames; }
    [[nodiscard]] const Settings& settings() const { return control_->settings; }
    [[nodiscard]] bool wants_digests() const;
    [[nodiscard]] bool is_skipped(const Dispatch& dispatch) const;
    std::uint64_t next_dispatch() { return __atomic_add_fetch(&control_->dispatches, 1, __ATOMIC_RELAXED); }
    std::uint64_t next_frame() { return __atomic_add_fetch(&control_->frames, 1, __ATOMIC_RELAXED); }

    void add(const Device& device);
    void add(const Dispatch& dispatch);
    /// A place is written once, and again whenever its race turns out to reach further.
    void add(std::vector<Finding> findings);
    /// Lets glsort-test tell a crash in a twin from one in the program.
    void mark_twin(const Dispatch& dispatch, bool is_running);
    void dump(const std::string& name, const std::string& text) const;

private:
    void write(const std::string& line) const;

    std::string file_;
    std::string dump_folder_;
    std::string skipped_;
    Control* control_ = nullptr;
    /// How far each place's finding reached when it was last written.
    std::map<std::string, std::uint32_t> reaches_;
};

} // namespace glsort::watch
