#include "common/cases/descriptions.hpp"

namespace glsort::support {
namespace {

SortDesc key_desc(const Workload& work, const RefOf& ref_of) {
    const Case& c = work.spec;
    SortDesc desc;
    desc.keys = ref_of(Role::keys);
    desc.key_type = c.key_type;
    if (c.value_words() != 0) {
        if (c.outputs == Outputs::none || !c.write_indices) desc.values = ref_of(Role::values);
        if (c.outputs == Outputs::both || c.outputs == Outputs::values)
            desc.values_out = ref_of(Role::values_out);
        desc.value_size = 4 * c.value_words();
    }
    if (c.outputs == Outputs::both || c.outputs == Outputs::keys) desc.keys_out = ref_of(Role::keys_out);
    desc.limit = c.limit;
    desc.write_indices = c.write_indices;
    desc.order = c.order;
    desc.begin_bit = c.begin_bit;
    desc.end_bit = c.end_bit;
    if (c.segments.layout != SegmentLayout::none) {
        const Array* offsets = work.find(Role::segment_offsets);
        desc.segment_offsets = ref_of(Role::segment_offsets);
        desc.segment_count = offsets == nullptr || offsets->before.empty()
                                 ? 0
                                 : offsets->before.size() - (c.segment_ends ? 0 : 1);
        if (c.segment_ends) desc.segment_ends = ref_of(Role::segment_ends);
    }
    return desc;
}

RecordSortDesc record_desc(const Workload& work, Comparator comparator, const RefOf& ref_of) {
    RecordSortDesc desc;
    desc.comparator = comparator;
    desc.records = ref_of(Role::records);
    if (work.spec.write_indices) desc.indices = ref_of(Role::indices);
    if (work.spec.record_type == RecordType::indirect) {
        desc.buffers = {ref_of(Role::buffer_0), ref_of(Role::buffer_1)};
        desc.parameters = work.parameters.data();
        desc.parameters_size = 4 * work.parameters.size();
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
    desc.forward = depth.forward;
    if (depth.objects != 0) {
        desc.transforms = ref_of(Role::transforms);
        desc.transform_indices = ref_of(Role::transform_indices);
    }
    if (depth.radii) desc.radii = ref_of(Role::radii);
    desc.transform_index_stride = desc.radius_stride = depth.word_stride();
    desc.primitive = depth.primitive;
    desc.index_type = depth.index_type;
    desc.position_format = depth.position_format;
    desc.limit = work.spec.limit;
    desc.key_steps = depth.key_steps;
    return desc;
}

ComputedSortDesc function_desc(const Workload& work, KeyFunction function, const RefOf& ref_of) {
    const Case& c = work.spec;
    ComputedSortDesc desc;
    desc.function = function;
    for (std::size_t i = 0; i < (c.function == FunctionType::depth ? 1 : desc.buffers.size()); ++i)
        desc.buffers[i] = ref_of(nth(Role::buffer_0, i));
    desc.parameters = work.parameters.data();
    desc.parameters_size = 4 * work.parameters.size();
    desc.order = c.order;
    desc.limit = c.limit;
    desc.indices = ref_of(Role::indices);
    if (c.keys_out) desc.keys_out = ref_of(Role::keys_out);
    desc.visible_count = ref_of(Role::visible_count);
    return desc;
}

RangesDesc ranges_desc(const Case& c, const RefOf& ref_of) {
    RangesDesc desc;
    desc.keys = ref_of(Role::keys);
    desc.key_type = c.key_type;
    desc.begin_bit = c.begin_bit;
    desc.end_bit = c.end_bit;
    desc.offsets = ref_of(Role::offsets);
    desc.range_count = c.range_count;
    return desc;
}

GatherDesc gather_desc(DescParts& parts, const RefOf& ref_of) {
    for (std::size_t i = 0; i < parts.arrays.size(); ++i)
        parts.arrays[i] = {ref_of(nth(Role::source_0, i)), ref_of(nth(Role::target_0, i)), gathered_bytes[i]};
    GatherDesc desc;
    desc.indices = ref_of(Role::indices);
    desc.arrays = parts.arrays.data();
    desc.array_count = parts.arrays.size();
    return desc;
}

ScanDesc scan_desc(const Case& c, const RefOf& ref_of) {
    ScanDesc desc;
    desc.input = ref_of(Role::input);
    if (!c.in_place) desc.output = ref_of(Role::output);
    desc.total = ref_of(Role::total);
    return desc;
}

} // namespace

AnyDesc make_desc(const Workload& work, DescParts& parts, const RefOf& ref_of) {
    const auto with_count = [&](auto desc) -> AnyDesc {
        desc.count = work.spec.capacity();
        if (work.spec.cap) desc.count_buffer = ref_of(Role::count_buffer);
        return desc;
    };
    switch (work.spec.kind) {
    case Kind::keys: break;
    case Kind::records: return with_count(record_desc(work, parts.comparator, ref_of));
    case Kind::depth: return with_count(depth_desc(work, ref_of));
    case Kind::function: return with_count(function_desc(work, parts.function, ref_of));
    case Kind::ranges: return with_count(ranges_desc(work.spec, ref_of));
    case Kind::gather: return with_count(gather_desc(parts, ref_of));
    case Kind::scan: return with_count(scan_desc(work.spec, ref_of));
    }
    return with_count(key_desc(work, ref_of));
}

} // namespace glsort::support
