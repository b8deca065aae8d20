#include "common/cases/workload.hpp"

#include "common/cases/generators.hpp"

#include <algorithm>
#include <stdexcept>

namespace glsort::support {

void Workload::add_input(Role role, Words words, std::uint32_t element_words) {
    arrays.push_back({role, element_words, std::move(words), std::nullopt});
}

void Workload::add_output(Role role, Words written, std::uint64_t size, std::uint32_t element_words) {
    written.resize(size, unwritten_word);
    arrays.push_back({role, element_words, Words(size, unwritten_word), std::move(written)});
}

const Array* Workload::find(Role role) const {
    const auto found =
        std::find_if(arrays.begin(), arrays.end(), [&](const Array& a) { return a.role == role; });
    return found == arrays.end() ? nullptr : &*found;
}

const Array& Workload::at(Role role) const {
    if (const Array* array = find(role)) return *array;
    throw std::logic_error("the case has no array " + to_string(role));
}

Words input_of(const Case& c) {
    if (!c.input) return generate_keys(c);
    Words words = *c.input;
    words.resize(c.capacity() * c.element_words(),
                 static_cast<std::uint32_t>(unwritten_word & all_ones(c.key_type)));
    return words;
}

void add_segment_arrays(Workload& work) {
    const Case& c = work.spec;
    if (c.segments.layout == SegmentLayout::none) return;
    Words offsets = generate_segment_offsets(c.segments, c.capacity(), c.seed);
    if (c.segment_ends) {
        SegmentList list = scatter_segments(offsets, c.seed);
        work.add_input(roles::segment_offsets, std::move(list.begins));
        work.add_input(roles::segment_ends, std::move(list.ends));
    } else {
        work.add_input(roles::segment_offsets, std::move(offsets));
    }
    const auto cap = static_cast<std::uint32_t>(segment_count_of(work));
    if (c.gpu_segment_count) work.add_input(roles::segment_count_buffer, {cap - cap / 4});
}

std::uint64_t segment_count_of(const Workload& work) {
    const Array* offsets = work.find(roles::segment_offsets);
    if (offsets == nullptr || offsets->before.empty()) return 0;
    return offsets->before.size() - (work.has(roles::segment_ends) ? 0 : 1);
}

std::vector<Span> given_segments(const Workload& work) {
    const auto count = static_cast<std::uint32_t>(work.spec.live_count());
    const Array* offsets = work.find(roles::segment_offsets);
    if (offsets == nullptr) return {{0, count}};
    const Array* ends = work.find(roles::segment_ends);
    const Array* live = work.find(roles::segment_count_buffer);
    std::vector<Span> segments(live != nullptr ? live->before[0] : segment_count_of(work));
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const std::uint32_t begin = std::min(offsets->before[i], count);
        segments[i] = {begin,
                       std::clamp(ends != nullptr ? ends->before[i] : offsets->before[i + 1], begin, count)};
    }
    return segments;
}

std::vector<Span> segments_of(const Workload& work) {
    std::vector<Span> segments = given_segments(work);
    const auto is_empty = [](Span segment) { return segment.begin == segment.end; };
    segments.erase(std::remove_if(segments.begin(), segments.end(), is_empty), segments.end());
    std::sort(segments.begin(), segments.end(), [](Span a, Span b) { return a.begin < b.begin; });
    return segments;
}

Words offsets_of(const std::vector<Span>& segments) {
    Words offsets;
    for (const Span& segment : segments) {
        if (offsets.empty() || offsets.back() != segment.begin) offsets.push_back(segment.begin);
        offsets.push_back(segment.end);
    }
    return offsets;
}

} // namespace glsort::support
