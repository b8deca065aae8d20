// Notices a GL call that never returns. No thread can be called back from one, so the process must end.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace glsort::tool {

class Watchdog {
public:
    /// Runs on the watchdog's thread, while the watched one cannot leave its `Watch`. It gets a sentence.
    using Alarm = std::function<void(const std::string& message)>;

    /// The time runs for as long as one lives.
    class Watch {
    public:
        /// `activity` is such as "the sort".
        Watch(Watchdog& watchdog, std::string activity);
        Watch(const Watch&) = delete;
        Watch& operator=(const Watch&) = delete;
        ~Watch();

    private:
        Watchdog& watchdog_;
    };

    Watchdog(std::chrono::seconds limit, Alarm alarm);
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    /// Starts the time again.
    void note_progress();

private:
    using Clock = std::chrono::steady_clock;

    void keep_watch();

    std::chrono::seconds limit_;
    Alarm alarm_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<Clock::time_point> deadline_;
    std::string activity_;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace glsort::tool
