// Under a light load a driver lowers the GPU's clocks, and sorts then take up to five times as long with no
// sign of it in their spread. GL cannot ask for the clocks, so a known kernel stands for them.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

namespace glsort::tool {

/// What is known of the clocks during a measurement.
enum class Clocks { unchecked, full, low };
const char* to_string(Clocks clocks);
/// Gives the remark that follows a time. It is empty at full clocks, and on a device that has none.
const char* mark_of(std::optional<Clocks> clocks);

class ClockMeter {
public:
    virtual ~ClockMeter() = default;
    /// The known kernel's time, in nanoseconds.
    virtual std::uint64_t probe() = 0;
    /// Keeps all of the GPU busy for some milliseconds, and waits for it.
    virtual void load() = 0;
    virtual std::chrono::steady_clock::time_point now() { return std::chrono::steady_clock::now(); }
};

/// The meter works in the current context.
std::unique_ptr<ClockMeter> make_gl_clock_meter();

class ClockKeeper {
public:
    explicit ClockKeeper(std::unique_ptr<ClockMeter> meter) : meter_(std::move(meter)) {}

    /// Whether the known kernel is about as fast as it has ever been.
    bool are_full();
    /// Loads the GPU until `are_full`, or gives up and returns false. `on_progress` follows each load.
    bool raise(const std::function<void()>& on_progress);

private:
    void find_best(const std::function<void()>& on_progress);

    std::unique_ptr<ClockMeter> meter_;
    std::uint64_t best_ = UINT64_MAX;
    std::chrono::steady_clock::time_point next_try_;
};

} // namespace glsort::tool
