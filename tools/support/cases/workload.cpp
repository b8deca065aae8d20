#include "support/cases/workload.hpp"

#include "support/cases/cameras.hpp"
#include "support/cases/generators.hpp"
#include "support/cases/reference.hpp"

#include <algorithm>
#include <numeric>

namespace glsort::support {
namespace {

Words input_of(const Case& c) {
    if (c.input) {
        Words words = *c.input;
        words.resize(c.capacity() * c.element_words(), unwritten_word);
        return words;
    }
    if (c.kind == Kind::keys) return generate_keys(c.key_type, c.distribution, c.capacity(), c.seed);
    if (c.kind == Kind::depth) return generate_positions(c.distribution, c.capacity(), c.seed);
    return generate_records(c.record_type, c.distribution, c.capacity(), c.seed);
}

void add_read_only(Workload& work, Role role, Words words, std::uint32_t element_words = 1) {
    work.arrays.push_back({role, element_words, std::move(words), std::nullopt});
}

void add_sorted(Workload& work, Role role, Words words, std::uint32_t element_words, const Words& order) {
    Words sorted = apply_order(words, element_words, order);
    work.arrays.push_back({role, element_words, std::move(words), std::move(sorted)});
}

void add_output(Workload& work, Role role, Words written, std::uint64_t size) {
    written.resize(size, unwritten_word);
    work.arrays.push_back({role, 1, Words(size, unwritten_word), std::move(written)});
}

void add_key_arrays(Workload& work) {
    const Case& c = work.spec;
    Words keys = input_of(c);
    Words offsets = generate_segment_offsets(c.segments, c.capacity(), c.seed);
    Words order = key_order(c, keys, offsets);
    add_sorted(work, Role::keys, std::move(keys), c.element_words(), order);
    if (c.write_indices) {
        // Elements in no segment get no index.
        order.resize(std::min<std::size_t>(order.size(), offsets.empty() ? 0 : offsets.back()));
        std::fill_n(order.begin(), std::min<std::size_t>(order.size(), offsets.empty() ? 0 : offsets.front()),
                    unwritten_word);
        add_output(work, Role::values, std::move(order), c.capacity());
    } else if (c.value_size != 0) {
        add_sorted(work, Role::values, generate_values(c.capacity(), c.value_words()), c.value_words(),
                   order);
    }
    if (c.segments.layout != SegmentLayout::none)
        add_read_only(work, Role::segment_offsets, std::move(offsets));
}

void add_record_arrays(Workload& work) {
    const Case& c = work.spec;
    Words records = input_of(c);
    ComparatorData data = generate_comparator_data(c.record_type, c.distribution, c.seed);
    Words order = record_order(c.record_type, records, c.live_count(), data);
    if (c.write_indices) {
        add_output(work, Role::indices, std::move(order), c.capacity());
        add_read_only(work, Role::records, std::move(records), c.element_words());
    } else {
        add_sorted(work, Role::records, std::move(records), c.element_words(), order);
    }
    if (!data.buffers[0].empty()) add_read_only(work, Role::comparator_buffer_0, std::move(data.buffers[0]));
    if (!data.buffers[1].empty()) add_read_only(work, Role::comparator_buffer_1, std::move(data.buffers[1]));
    work.comparator_parameters = std::move(data.parameters);
}

// The array ends with the last z, as a vertex buffer may.
Words interleave(const Words& positions, std::uint64_t stride_words) {
    const std::uint64_t count = positions.size() / 3;
    Words vertices(count == 0 ? 0 : (count - 1) * stride_words + 3, unwritten_word);
    for (std::uint64_t i = 0; i < count; ++i)
        std::copy_n(&positions[3 * i], 3, &vertices[i * stride_words]);
    return vertices;
}

void add_depth_arrays(Workload& work) {
    const Case& c = work.spec;
    const Words positions = input_of(c);
    work.camera = c.depth.given_camera ? *c.depth.given_camera
                                       : place_camera(c.depth.camera, c.depth.culling, positions);
    Words list(c.capacity());
    std::iota(list.begin(), list.end(), 0U);
    if (c.depth.index_list) list = generate_index_list(c.capacity(), c.capacity(), c.seed);

    const Words live(list.begin(), list.begin() + static_cast<std::ptrdiff_t>(c.live_count()));
    Words order = depth_order(c.depth, work.camera, positions, live);
    const auto visible = static_cast<std::uint32_t>(order.size());
    add_output(work, Role::indices, std::move(order), c.capacity());
    add_output(work, Role::visible_count, {visible}, 1);
    add_read_only(work, Role::positions, interleave(positions, c.depth.stride / 4), c.depth.stride / 4);
    if (c.depth.index_list) add_read_only(work, Role::input_indices, std::move(list));
}

} // namespace

const char* to_string(Role role) {
    static constexpr std::array<const char*, role_count> names{
        "keys",          "values",       "records",         "positions",  "indices",    "input_indices",
        "visible_count", "count_buffer", "segment_offsets", "buffers[0]", "buffers[1]", "scratch"};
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
    if (c.cap) add_read_only(work, Role::count_buffer, {static_cast<std::uint32_t>(c.count)});
    return work;
}

std::uint64_t array_bytes(const Case& c) {
    const std::uint64_t vertex = c.depth.stride + (c.depth.index_list ? 4U : 0U);
    const std::uint64_t element = c.kind == Kind::depth ? vertex : std::uint64_t{4} * c.element_words();
    const std::uint64_t offsets = c.segments.length == 0 ? 0 : 4 * (c.capacity() / c.segments.length);
    return c.capacity() * (element + std::uint64_t{4} * c.value_words()) + offsets;
}

std::uint64_t workload_bytes(const Case& c) {
    // Before and after, and the reference's items with their merge space.
    const std::uint64_t item = c.kind == Kind::keys && key_words(c.key_type) == 1 ? 12 : 32;
    return 2 * array_bytes(c) + item * c.capacity();
}

} // namespace glsort::support
