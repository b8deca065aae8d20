#include "sweep/watchdog.hpp"

namespace glsort::tool {

Watchdog::Watch::Watch(Watchdog& watchdog, std::string activity) : watchdog_(watchdog) {
    const std::lock_guard<std::mutex> lock(watchdog.mutex_);
    watchdog.activity_ = std::move(activity);
    watchdog.deadline_ = Clock::now() + watchdog.limit_;
    watchdog.changed_.notify_one();
}

Watchdog::Watch::~Watch() {
    const std::lock_guard<std::mutex> lock(watchdog_.mutex_);
    watchdog_.deadline_.reset();
}

Watchdog::Watchdog(std::chrono::seconds limit, Alarm alarm)
    : limit_(limit), alarm_(std::move(alarm)), thread_([this] { keep_watch(); }) {}

Watchdog::~Watchdog() {
    {
        const std::lock_guard<std::mutex> lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void Watchdog::note_progress() {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (deadline_) deadline_ = Clock::now() + limit_;
}

void Watchdog::keep_watch() {
    std::unique_lock<std::mutex> lock(mutex_);
    while (!stopping_) {
        if (!deadline_) {
            changed_.wait(lock);
        } else if (const Clock::time_point deadline = *deadline_; Clock::now() < deadline) {
            changed_.wait_until(lock, deadline);
        } else {
            alarm_("hung: " + activity_ + " gave no answer in " + std::to_string(limit_.count()) +
                   " s (see --timeout)");
            deadline_.reset();
        }
    }
}

} // namespace glsort::tool
