#include "support/cases/names.hpp"

namespace glsort::support {

const Names<Kind>& names_of(Kind) {
    static const Names<Kind> names{{"keys", Kind::keys}, {"records", Kind::records}, {"depth", Kind::depth}};
    return names;
}

const Names<KeyType>& names_of(KeyType) {
    static const Names<KeyType> names{
        {"u32", KeyType::u32}, {"i32", KeyType::i32}, {"f32", KeyType::f32},     {"u64", KeyType::u64},
        {"i64", KeyType::i64}, {"f64", KeyType::f64}, {"u32x2", KeyType::u32x2}, {"i32x2", KeyType::i32x2}};
    return names;
}

const Names<Order>& names_of(Order) {
    static const Names<Order> names{{"ascending", Order::ascending}, {"descending", Order::descending}};
    return names;
}

const Names<Distribution>& names_of(Distribution) {
    static const Names<Distribution> names{
        {"uniform", Distribution::uniform},         {"increasing", Distribution::increasing},
        {"decreasing", Distribution::decreasing},   {"all-equal", Distribution::all_equal},
        {"two-values", Distribution::two_values},   {"few-distinct", Distribution::few_distinct},
        {"low-entropy", Distribution::low_entropy}, {"low-16-bits", Distribution::low_16_bits},
        {"depth-like", Distribution::depth_like},   {"extremes", Distribution::extremes}};
    return names;
}

const Names<RecordType>& names_of(RecordType) {
    static const Names<RecordType> names{{"uint", RecordType::uint},     {"ivec2", RecordType::ivec2},
                                         {"triple", RecordType::triple}, {"particle", RecordType::particle},
                                         {"wide", RecordType::wide},     {"indirect", RecordType::indirect}};
    return names;
}

const Names<DepthMetric>& names_of(DepthMetric) {
    static const Names<DepthMetric> names{{"view-depth", DepthMetric::view_depth},
                                          {"distance", DepthMetric::distance}};
    return names;
}

const Names<DepthOrder>& names_of(DepthOrder) {
    static const Names<DepthOrder> names{{"back-to-front", DepthOrder::back_to_front},
                                         {"front-to-back", DepthOrder::front_to_back}};
    return names;
}

const Names<Culling>& names_of(Culling) {
    static const Names<Culling> names{{"none", Culling::none},
                                      {"sides", Culling::sides},
                                      {"frustum", Culling::frustum},
                                      {"frustum-zero-to-one", Culling::frustum_zero_to_one}};
    return names;
}

} // namespace glsort::support
