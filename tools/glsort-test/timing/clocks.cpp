#include "timing/clocks.hpp"

#include <algorithm>

namespace glsort::tool {
namespace {

using namespace std::chrono_literals;

// An H100 answers a full load within 0.4 s.
constexpr auto settling_time = 700ms;
constexpr auto spin_limit = 2s;
// A GPU that is hot or shared may never come back, and must not cost that spin_limit at every run.
constexpr auto rest_after_giving_up = 20s;

bool within_percent(std::uint64_t time, std::uint64_t best, std::uint64_t percent) {
    return time <= best || time - best <= best * percent / 100;
}

} // namespace

const char* to_string(Clocks clocks) {
    if (clocks == Clocks::unchecked) return "unchecked";
    return clocks == Clocks::full ? "full" : "low";
}

const char* mark_of(std::optional<Clocks> clocks) {
    if (clocks == Clocks::unchecked) return "  (GPU clocks not checked)";
    return clocks == Clocks::low ? "  (timed at low GPU clocks)" : "";
}

bool ClockKeeper::are_full() {
    const std::uint64_t time = meter_->probe();
    best_ = std::min(best_, time);
    return within_percent(time, best_, 10);
}

void ClockKeeper::find_best(const std::function<void()>& on_progress) {
    std::uint64_t level = best_ = meter_->probe();
    for (auto reached = meter_->now(); meter_->now() - reached < settling_time;) {
        meter_->load();
        on_progress();
        best_ = std::min(best_, meter_->probe());
        if (within_percent(level, best_, 3)) continue;
        level = best_;
        reached = meter_->now();
    }
}

bool ClockKeeper::raise(const std::function<void()>& on_progress) {
    if (best_ == UINT64_MAX) find_best(on_progress);
    const auto start = meter_->now();
    while (!are_full()) {
        if (start < next_try_) return false;
        if (meter_->now() - start >= spin_limit) {
            next_try_ = meter_->now() + rest_after_giving_up;
            return false;
        }
        meter_->load();
        on_progress();
    }
    return true;
}

} // namespace glsort::tool
