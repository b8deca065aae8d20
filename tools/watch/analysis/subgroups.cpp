#include "watch/analysis/subgroups.hpp"

#include <algorithm>

namespace glsort::watch {

void Subgroups::reset(std::uint32_t group_size) {
    lanes_.resize(group_size);
    for (std::uint32_t i = 0; i < group_size; ++i) {
        lanes_[i].subgroup = i;
        lanes_[i].fence = 0;
        lanes_[i].meetings.clear();
    }
}

void Subgroups::take_signal(const Event& event, std::uint32_t time) {
    Lane& lane = lanes_[event.invocation];
    if (event.site == lane_signal && event.offset < lanes_.size()) {
        lane.subgroup = event.offset;
        lane.index = event.detail % 64;
        width_ = std::max(width_, event.detail + 1);
    } else if (event.site == fence_signal && (event.offset & fence_bit(Memory::shared)) != 0) {
        lane.fence = time;
    } else if (event.site == meeting_signal) {
        const std::uint64_t lanes = std::uint64_t{event.detail} << 32 | event.offset;
        std::vector<Meeting>& meetings = lanes_[lane.subgroup].meetings;
        const auto is_outdated = [lanes](const Meeting& old) { return (old.lanes & ~lanes) == 0; };
        meetings.erase(std::remove_if(meetings.begin(), meetings.end(), is_outdated), meetings.end());
        meetings.push_back({lanes, time});
    }
}

bool Subgroups::met_since(std::uint32_t a, std::uint32_t b, std::uint32_t time) const {
    if (of(a) != of(b)) return false;
    const std::uint64_t both = std::uint64_t{1} << lanes_[a].index | std::uint64_t{1} << lanes_[b].index;
    const std::vector<Meeting>& meetings = lanes_[of(a)].meetings;
    for (auto meeting = meetings.rbegin(); meeting != meetings.rend() && meeting->time > time; ++meeting) {
        if ((meeting->lanes & both) == both) return true;
    }
    return false;
}

} // namespace glsort::watch
