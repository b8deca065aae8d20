#include "trace/models/sort_input.hpp"

#include "common/cases/functions.hpp"
#include "common/cases/key_order.hpp"

namespace glsort::tool {
namespace {

using support::Case;
using support::Outputs;
using support::Role;
using support::Words;

SortInput key_input(const support::Workload& work) {
    const Case& c = work.spec;
    const std::uint32_t bits = support::key_bits(c.key_type);
    const bool has_segments = c.segments.layout != support::SegmentLayout::none;
    RadixInput input;
    input.rule = c;
    input.is_kept = c.outputs != Outputs::none;
    if (has_segments) input.segments = support::segments_of(work);
    input.keys = support::unpacked(work.find(Role::keys)->before, std::min(bits, 32U),
                                   c.live_count() * c.element_words());
    if (bits < 32) {
        for (std::uint32_t& key : input.keys)
            key = static_cast<std::uint32_t>(support::to_ordered_form(c.key_type, key));
        input.rule.key_type = KeyType::u32;
        input.rule.end_bit = std::min(c.end_bit, bits);
    }

    const std::uint32_t value_words = c.outputs == Outputs::keys ? 0 : c.value_words();
    const bool packs_segments = bits < 32 && has_segments && work.find(Role::keys_out) != nullptr;
    input.generates_values = c.write_indices || value_words > (c.limit != no_limit ? 0 : 1) || packs_segments;
    Words positions = support::positions_up_to(c.live_count());
    if (input.generates_values) {
        input.values = positions;
    } else if (value_words == 1) {
        input.values = support::first_words(work.find(Role::values)->before, c.live_count());
    }
    return {std::move(input), std::move(positions)};
}

SortInput depth_input(const support::Workload& work) {
    const Case& c = work.spec;
    const support::Mesh mesh = support::make_mesh(c);
    support::KeptElements kept = support::cull_and_make_keys(c, work.camera, mesh);
    const bool sorts_list =
        c.depth.index_list && c.depth.corners() == 1 && c.depth.index_bits() == 32 && c.limit == no_limit;

    RadixInput input;
    input.rule.count = c.live_count();
    input.rule.key_type = c.depth.key_bits == 32 ? KeyType::f32 : KeyType::u32;
    input.rule.order = c.depth.order == DepthOrder::back_to_front ? Order::descending : Order::ascending;
    input.rule.end_bit = c.depth.key_bits;
    input.keys = std::move(kept.keys);
    input.values = sorts_list ? support::pick(mesh.corners, 1, kept.elements) : kept.elements;
    input.generates_values = !sorts_list && c.depth.culling == Culling::none;
    return {std::move(input), std::move(kept.elements)};
}

SortInput function_input(const support::Workload& work) {
    support::KeptElements kept = support::run_function(work);
    RadixInput input;
    input.rule = work.spec;
    input.keys = std::move(kept.keys);
    input.values = kept.elements;
    return {std::move(input), std::move(kept.elements)};
}

} // namespace

SortInput sort_input_of(const support::Workload& work) {
    if (work.spec.kind == support::Kind::depth) return depth_input(work);
    return work.spec.kind == support::Kind::function ? function_input(work) : key_input(work);
}

} // namespace glsort::tool
