// What the planner asks of each kind of sort: plan_keys.cpp, plan_records.cpp and plan_depth.cpp answer.
#pragma once

#include "plan/builder.hpp"

namespace glsort::detail {

struct Scratch {
    Range state;
    Range commands;
    std::array<Range, 2> keys;
    std::array<Range, 2> values;
    /// Receives gathered payloads or records. It overlays arrays that the sort has finished with.
    Range spare;
    std::uint64_t total = 0;
};

Scratch lay_out_scratch(const Planner& planner, const Request& request, const KeySort& sort);
Scratch lay_out_scratch(const Planner& planner, const Request& request, const RecordSort& sort);
Scratch lay_out_scratch(const Planner& planner, const Request& request, const DepthSort& sort);

void add_steps(Builder& builder, const Scratch& scratch, const KeySort& sort);
void add_steps(Builder& builder, const Scratch& scratch, const RecordSort& sort);
void add_steps(Builder& builder, const Scratch& scratch, const DepthSort& sort);

Needs needs_of(const Planner& planner, const Request& request, const KeySort& sort);
Needs needs_of(const Planner& planner, const Request& request, const RecordSort& sort);
Needs needs_of(const Planner& planner, const Request& request, const DepthSort& sort);

/// The most elements for which the arrays that cannot be bound in windows fit one binding each.
std::uint64_t binding_limit(const Device& device, const Request& request, const KeySort& sort);
std::uint64_t binding_limit(const Device& device, const Request& request, const RecordSort& sort);
std::uint64_t binding_limit(const Device& device, const Request& request, const DepthSort& sort);

/// The most bytes that one binding can hold from the start of the caller's range.
inline std::uint64_t binding_room(const Device& device, const Request& request, Slot slot) {
    return device.max_binding_bytes - request.operands[slot].ref.offset % device.binding_alignment;
}

} // namespace glsort::detail
