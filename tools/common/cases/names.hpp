// The names of choices, as options and reports spell them.
#pragma once

#include "common/cases/case.hpp"

#include <string>
#include <utility>
#include <vector>

namespace glsort::support {

template <class Enum>
using Names = std::vector<std::pair<std::string, Enum>>;

/// Every value with its name. The argument only selects the type: `names_of(KeyType{})`.
const Names<Kind>& names_of(Kind);
const Names<KeyType>& names_of(KeyType);
const Names<Order>& names_of(Order);
const Names<Distribution>& names_of(Distribution);
const Names<RecordType>& names_of(RecordType);
const Names<DepthMetric>& names_of(DepthMetric);
const Names<DepthOrder>& names_of(DepthOrder);
const Names<Culling>& names_of(Culling);
const Names<FunctionType>& names_of(FunctionType);
const Names<Outputs>& names_of(Outputs);
const Names<Forward>& names_of(Forward);
const Names<Primitive>& names_of(Primitive);
const Names<IndexType>& names_of(IndexType);
const Names<PositionFormat>& names_of(PositionFormat);
const Names<KeySteps>& names_of(KeySteps);

template <class Enum>
std::string name_of(Enum value) {
    for (const auto& [name, named] : names_of(value)) {
        if (named == value) return name;
    }
    return "unknown";
}

template <class Enum>
std::optional<Enum> value_named(const std::string& text) {
    for (const auto& [name, value] : names_of(Enum{})) {
        if (name == text) return value;
    }
    return std::nullopt;
}

} // namespace glsort::support
