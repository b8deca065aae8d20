#include "support/cases/descriptions.hpp"

namespace glsort::support {
namespace {

SortDesc key_desc(const Workload& work, const RefOf& ref_of) {
    const Case& c = work.spec;
    SortDesc desc;
    desc.keys = ref_of(Role::keys);
    desc.key_type = c.key_type;
    if (c.value_words() != 0) {
        desc.values = ref_of(Role::values);
        desc.value_size = 4 * c.value_words();
    }
    desc.write_indices = c.write_indices;
    desc.order = c.order;
    desc.begin_bit = c.begin_bit;
    desc.end_bit = c.end_bit;
    if (c.segments.layout != SegmentLayout::none) {
        const Array* offsets = work.find(Role::segment_offsets);
        desc.segment_offsets = ref_of(Role::segment_offsets);
        desc.segment_count = offsets == nullptr || offsets->before.empty() ? 0 : offsets->before.size() - 1;
    }
    return desc;
}

RecordSortDesc record_desc(const Workload& work, Comparator comparator, const RefOf& ref_of) {
    RecordSortDesc desc;
    desc.comparator = comparator;
    desc.records = ref_of(Role::records);
    if (work.spec.write_indices) desc.indices = ref_of(Role::indices);
    if (work.spec.record_type == RecordType::indirect) {
        desc.buffers = {ref_of(Role::comparator_buffer_0), ref_of(Role::comparator_buffer_1)};
        desc.parameters = work.comparator_parameters.data();
        desc.parameters_size = 4 * work.comparator_parameters.size();
    }
    return desc;
}

DepthSortDesc depth_desc(const Workload& work, const RefOf& ref_of) {
    const DepthCase& depth = work.spec.depth;
    DepthSortDesc desc;
    desc.positions = ref_of(Role::positions);
    desc.position_stride = depth.stride;
    if (depth.index_list) desc.input_indices = ref_of(Role::input_indices);
    desc.indices = ref_of(Role::indices);
    desc.visible_count = ref_of(Role::visible_count);
    desc.model_view = work.camera.model_view;
    desc.metric = depth.metric;
    desc.order = depth.order;
    desc.culling = depth.culling;
    desc.projection = work.camera.projection;
    desc.cull_margin = depth.cull_margin;
    desc.key_bits = depth.key_bits;
    desc.min_depth = work.camera.min_depth;
    desc.max_depth = work.camera.max_depth;
    return desc;
}

} // namespace

AnyDesc make_desc(const Workload& work, Comparator comparator, const RefOf& ref_of) {
    const auto with_count = [&](auto desc) -> AnyDesc {
        desc.count = work.spec.capacity();
        if (work.spec.cap) desc.count_buffer = ref_of(Role::count_buffer);
        return desc;
    };
    if (work.spec.kind == Kind::records) return with_count(record_desc(work, comparator, ref_of));
    if (work.spec.kind == Kind::depth) return with_count(depth_desc(work, ref_of));
    return with_count(key_desc(work, ref_of));
}

} // namespace glsort::support
