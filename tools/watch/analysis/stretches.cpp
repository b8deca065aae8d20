#include "watch/analysis/stretches.hpp"

#include <algorithm>

namespace glsort::watch {

std::optional<std::pair<Stretch, Stretch>> first_overlap(const Stretches& left, const Stretches& right) {
    for (auto a = left.begin(), b = right.begin(); a != left.end() && b != right.end();) {
        const std::uint64_t begin = std::max(a->begin, b->begin);
        const std::uint64_t end = std::min(a->end, b->end);
        if (begin < end) return {{{begin, end, a->position}, {begin, end, b->position}}};
        ++(a->end <= b->end ? a : b);
    }
    return std::nullopt;
}

Stretches without(const Stretches& stretches, const Stretches& holes) {
    Stretches rest;
    auto first = holes.begin();
    for (Stretch stretch : stretches) {
        while (first != holes.end() && first->end <= stretch.begin)
            ++first;
        for (auto hole = first; hole != holes.end() && hole->begin < stretch.end; ++hole) {
            if (stretch.begin < hole->begin) rest.push_back({stretch.begin, hole->begin, stretch.position});
            stretch.begin = hole->end;
        }
        if (stretch.begin < stretch.end) rest.push_back(stretch);
    }
    return rest;
}

bool contains(const Stretches& stretches, std::uint64_t byte) {
    const auto next = std::partition_point(stretches.begin(), stretches.end(),
                                           [byte](const Stretch& each) { return each.end <= byte; });
    return next != stretches.end() && next->begin <= byte;
}

} // namespace glsort::watch
