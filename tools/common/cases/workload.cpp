#include "common/cases/workload.hpp"

#include "common/cases/cameras.hpp"
#include "common/cases/functions.hpp"
#include "common/cases/generators.hpp"
#include "common/cases/round_the_sort.hpp"

#include <algorithm>
#include <utility>

namespace glsort::support {
namespace {

void add_sorted(Workload& work, Role role, Words words, std::uint32_t element_words, const Words& order) {
    Words sorted = apply_order(words, element_words, order);
    work.arrays.push_back({role, element_words, std::move(words), std::move(sorted)});
}

void add_segment_arrays(Workload& work) {
    const Case& c = work.spec;
    if (c.segments.layout == SegmentLayout::none) return;
    Words offsets = generate_segment_offsets(c.segments, c.capacity(), c.seed);
    if (!c.segment_ends) return work.add_input(Role::segment_offsets, std::move(offsets));
    SegmentList list = scatter_segments(offsets, c.seed);
    work.add_input(Role::segment_offsets, std::move(list.begins));
    work.add_input(Role::segment_ends, std::move(list.ends));
}

/// The first `count` of these, with the segments' elements from `sorted`.
Words with_sorted_segments(Words elements, std::uint64_t count, const Words& sorted,
                           std::uint64_t element_words, const std::vector<Span>& segments) {
    for (const Span& segment : segments) {
        std::copy(sorted.data() + segment.begin * element_words, sorted.data() + segment.end * element_words,
                  elements.data() + segment.begin * element_words);
    }
    elements.resize(count * element_words);
    return elements;
}

void add_key_arrays(Workload& work) {
    const Case& c = work.spec;
    add_segment_arrays(work);
    const std::vector<Span> segments = segments_of(work);
    std::vector<Array> segment_arrays = std::exchange(work.arrays, {});
    Words keys = input_of(c);
    const Words order = key_order(c, keys, offsets_of(segments));

    // Each is sorted in place, or only read, or absent from a sort that writes positions to an output.
    const auto add = [&](Role role, Role output, bool has_output, Words input, std::uint32_t words,
                         std::uint32_t bits) {
        const bool holds_positions = role == Role::values && c.write_indices;
        const Words sorted = holds_positions ? order : apply_order(input, words, order);
        const auto add_written = [&](Role written, Words before, std::uint64_t count) {
            Words after = with_sorted_segments(before, count, sorted, words, segments);
            before.resize(after.size());
            work.arrays.push_back({written, words, packed(std::move(before), bits, unwritten_word),
                                   packed(std::move(after), bits, unwritten_word)});
        };
        if (c.outputs == Outputs::none) return add_written(role, std::move(input), c.capacity());
        if (has_output)
            add_written(output, Words(input.size(), unwritten_word), std::min(c.capacity(), c.limit));
        if (!holds_positions) work.add_input(role, packed(std::move(input), bits, unwritten_word), words);
    };
    add(Role::keys, Role::keys_out, c.outputs != Outputs::values, std::move(keys), c.element_words(),
        key_bits(c.key_type));
    if (c.value_words() != 0) {
        add(Role::values, Role::values_out, c.outputs != Outputs::keys,
            c.write_indices ? Words(c.capacity(), unwritten_word)
                            : generate_values(c.capacity(), c.value_words()),
            c.value_words(), 32);
    }
    std::move(segment_arrays.begin(), segment_arrays.end(), std::back_inserter(work.arrays));
}

void add_record_arrays(Workload& work) {
    const Case& c = work.spec;
    Words records = input_of(c);
    ComparatorData data = generate_comparator_data(c.record_type, c.distribution, c.seed);
    Words order = record_order(c.record_type, records, c.live_count(), data);
    if (c.write_indices) {
        work.add_output(Role::indices, std::move(order), c.capacity());
        work.add_input(Role::records, std::move(records), c.element_words());
    } else {
        add_sorted(work, Role::records, std::move(records), c.element_words(), order);
    }
    if (!data.buffers[0].empty()) work.add_input(Role::buffer_0, std::move(data.buffers[0]));
    if (!data.buffers[1].empty()) work.add_input(Role::buffer_1, std::move(data.buffers[1]));
    work.parameters = std::move(data.parameters);
}

// The array ends with the last vertex's numbers, as a vertex buffer may.
void add_vertex_array(Workload& work, Role role, const Words& numbers, std::uint64_t each, std::uint32_t bits,
                      std::uint32_t stride) {
    const std::uint64_t count = numbers.size() / each;
    const std::uint64_t spacing = 8 * stride / bits;
    Words vertices(count == 0 ? 0 : (count - 1) * spacing + each, unwritten_word);
    for (std::uint64_t i = 0; i < count; ++i)
        std::copy_n(&numbers[each * i], each, &vertices[i * spacing]);
    work.add_input(role, packed(std::move(vertices), bits, unwritten_word), stride % 4 == 0 ? stride / 4 : 1);
}

void add_depth_arrays(Workload& work) {
    const Case& c = work.spec;
    const DepthCase& depth = c.depth;
    const Mesh mesh = make_mesh(c);
    work.camera = place_camera(depth, mesh.positions);
    const Words indices = pick(mesh.corners, depth.corners(), depth_order(c, work.camera, mesh));
    const std::uint64_t room = std::min(c.capacity(), c.limit) * depth.corners();
    work.add_output(Role::indices, packed(indices, depth.index_bits(), unwritten_word),
                    (room * depth.index_bits() + 31) / 32);
    work.add_output(Role::visible_count, {static_cast<std::uint32_t>(indices.size())}, 1);

    const bool is_wide = depth.position_format == PositionFormat::f32;
    add_vertex_array(work, Role::positions, is_wide ? mesh.positions : mesh.stored_positions, 3,
                     is_wide ? 32 : 16, depth.stride);
    if (depth.index_list)
        work.add_input(Role::input_indices, packed(mesh.corners, depth.index_bits(), unwritten_word));
    if (depth.radii) add_vertex_array(work, Role::radii, mesh.radii, 1, 32, depth.word_stride());
    if (depth.objects == 0) return;
    add_vertex_array(work, Role::transform_indices, mesh.transform_indices, 1, 32, depth.word_stride());
    Words matrices(16 * mesh.transforms.size());
    std::memcpy(matrices.data(), mesh.transforms.data(), 4 * matrices.size());
    work.add_input(Role::transforms, std::move(matrices), 16);
}

void add_function_arrays(Workload& work) {
    const Case& c = work.spec;
    add_function_inputs(work);
    const KeptElements kept = run_function(work);
    Case rule = c;
    rule.count = kept.elements.size();
    rule.cap.reset();
    Words order = key_order(rule, kept.keys, {0, static_cast<std::uint32_t>(rule.count)});
    order.resize(std::min(rule.count, c.limit));
    const std::uint64_t room = std::min(c.capacity(), c.limit);
    const std::uint32_t words = key_words(c.key_type);
    work.add_output(Role::indices, pick(kept.elements, 1, order), room);
    work.add_output(Role::visible_count, {static_cast<std::uint32_t>(order.size())}, 1);
    if (c.keys_out) work.add_output(Role::keys_out, pick(kept.keys, words, order), room * words, words);
}

} // namespace

Words input_of(const Case& c) {
    if (c.input) {
        Words words = *c.input;
        words.resize(c.capacity() * c.element_words(),
                     static_cast<std::uint32_t>(unwritten_word & all_ones(c.key_type)));
        return words;
    }
    if (c.kind == Kind::records) return generate_records(c.record_type, c.distribution, c.capacity(), c.seed);
    return generate_keys(c);
}

std::vector<Span> segments_of(const Workload& work) {
    const auto count = static_cast<std::uint32_t>(work.spec.live_count());
    const Array* offsets = work.find(Role::segment_offsets);
    const Array* ends = work.find(Role::segment_ends);
    const Words begins = offsets != nullptr ? offsets->before : Words{0, count};
    std::vector<Span> segments;
    for (std::size_t i = 0; i + (ends != nullptr ? 0 : 1) < begins.size(); ++i) {
        const Span segment{begins[i], std::min(ends != nullptr ? ends->before[i] : begins[i + 1], count)};
        if (segment.begin < segment.end) segments.push_back(segment);
    }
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

void Workload::add_input(Role role, Words words, std::uint32_t element_words) {
    arrays.push_back({role, element_words, std::move(words), std::nullopt});
}

void Workload::add_output(Role role, Words written, std::uint64_t size, std::uint32_t element_words) {
    written.resize(size, unwritten_word);
    arrays.push_back({role, element_words, Words(size, unwritten_word), std::move(written)});
}

const char* to_string(Role role) {
    static constexpr std::array<const char*, role_count> names{"keys",
                                                               "values",
                                                               "records",
                                                               "positions",
                                                               "indices",
                                                               "input_indices",
                                                               "visible_count",
                                                               "count_buffer",
                                                               "segment_offsets",
                                                               "buffers[0]",
                                                               "buffers[1]",
                                                               "buffers[2]",
                                                               "buffers[3]",
                                                               "keys_out",
                                                               "values_out",
                                                               "segment_ends",
                                                               "transforms",
                                                               "transform_indices",
                                                               "radii",
                                                               "offsets",
                                                               "arrays[0].source",
                                                               "arrays[1].source",
                                                               "arrays[2].source",
                                                               "arrays[0].target",
                                                               "arrays[1].target",
                                                               "arrays[2].target",
                                                               "input",
                                                               "output",
                                                               "total",
                                                               "scratch"};
    return names[static_cast<std::size_t>(role)];
}

const Array* Workload::find(Role role) const {
    const auto found =
        std::find_if(arrays.begin(), arrays.end(), [&](const Array& a) { return a.role == role; });
    return found == arrays.end() ? nullptr : &*found;
}

Workload make_workload(const Case& c) {
    Workload work;
    work.spec = c;
    if (c.kind == Kind::keys) add_key_arrays(work);
    if (c.kind == Kind::records) add_record_arrays(work);
    if (c.kind == Kind::depth) add_depth_arrays(work);
    if (c.kind == Kind::function) add_function_arrays(work);
    if (c.kind == Kind::ranges) add_ranges_arrays(work);
    if (c.kind == Kind::gather) add_gather_arrays(work);
    if (c.kind == Kind::scan) add_scan_arrays(work);
    if (c.cap) work.add_input(Role::count_buffer, {static_cast<std::uint32_t>(c.count)});
    return work;
}

std::uint64_t array_bytes(const Case& c) {
    const DepthCase& depth = c.depth;
    std::uint64_t element = std::uint64_t{4} * (c.element_words() + c.value_words());
    if (c.kind == Kind::depth) {
        const std::uint64_t words = (depth.radii ? 1U : 0U) + (depth.objects != 0 ? 1U : 0U);
        element = depth.corners() * (depth.stride + words * depth.word_stride() + (depth.index_list ? 8 : 4));
    }
    if (c.kind == Kind::gather)
        element += std::uint64_t{2} * std::accumulate(gathered_bytes.begin(), gathered_bytes.end(), 0U);
    if (c.outputs != Outputs::none || c.kind == Kind::function || c.kind == Kind::scan) element *= 2;
    const std::uint64_t offsets = c.segments.length == 0 ? 0 : 8 * (c.capacity() / c.segments.length);
    return c.capacity() * element + offsets + std::uint64_t{4} * c.range_count;
}

std::uint64_t workload_bytes(const Case& c) {
    // Before and after, and the reference's items with their merge space.
    const std::uint64_t item = c.kind == Kind::keys && key_words(c.key_type) == 1 ? 12 : 32;
    return 2 * array_bytes(c) + item * c.capacity();
}

} // namespace glsort::support
