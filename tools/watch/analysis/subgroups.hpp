// What the subgroup operations of one group have ordered so far.
#pragma once

#include "watch/shader/twin_shader.hpp"

namespace glsort::watch {

/// A time is an event's position in its group's log, from 1.
class Subgroups {
public:
    /// Until its lane is known, each invocation is a subgroup of its own.
    void reset(std::uint32_t group_size);
    void take_signal(const Event& event, std::uint32_t time);

    /// The first invocation of the subgroup.
    [[nodiscard]] std::uint32_t of(std::uint32_t invocation) const { return lanes_[invocation].subgroup; }
    /// The most lanes in one subgroup, or 0 if the driver does not tell.
    [[nodiscard]] std::uint32_t width() const { return width_; }

    /// Whether both invocations have taken part in one subgroup operation since `time`.
    [[nodiscard]] bool met_since(std::uint32_t a, std::uint32_t b, std::uint32_t time) const;
    [[nodiscard]] bool fenced_since(std::uint32_t a, std::uint32_t b, std::uint32_t time) const {
        return lanes_[a].fence > time || lanes_[b].fence > time;
    }

private:
    struct Meeting {
        std::uint64_t lanes;
        std::uint32_t time;
    };
    struct Lane {
        std::uint32_t subgroup = 0;
        std::uint32_t index = 0;
        std::uint32_t fence = 0;
        /// Of the subgroup that begins here, oldest first. None has only lanes that a later one has too.
        std::vector<Meeting> meetings;
    };

    std::vector<Lane> lanes_;
    std::uint32_t width_ = 0;
};

} // namespace glsort::watch
