#include "common/cases/names.hpp"

namespace glsort::support {

const Names<Kind>& names_of(Kind) {
    static const Names<Kind> names{{"keys", Kind::keys},     {"records", Kind::records},
                                   {"depth", Kind::depth},   {"function", Kind::function},
                                   {"ranges", Kind::ranges}, {"gather", Kind::gather},
                                   {"scan", Kind::scan}};
    return names;
}

const Names<KeyType>& names_of(KeyType) {
    static const Names<KeyType> names{
        {"u32", KeyType::u32}, {"i32", KeyType::i32}, {"f32", KeyType::f32},     {"u64", KeyType::u64},
        {"i64", KeyType::i64}, {"f64", KeyType::f64}, {"u32x2", KeyType::u32x2}, {"i32x2", KeyType::i32x2},
        {"u16", KeyType::u16}, {"i16", KeyType::i16}, {"f16", KeyType::f16},     {"u8", KeyType::u8},
        {"i8", KeyType::i8}};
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

const Names<FunctionType>& names_of(FunctionType) {
    static const Names<FunctionType> names{{"stored", FunctionType::stored}, {"depth", FunctionType::depth}};
    return names;
}

const Names<Outputs>& names_of(Outputs) {
    static const Names<Outputs> names{{"none", Outputs::none},
                                      {"both", Outputs::both},
                                      {"keys", Outputs::keys},
                                      {"values", Outputs::values}};
    return names;
}

const Names<Forward>& names_of(Forward) {
    static const Names<Forward> names{{"negative-z", Forward::negative_z},
                                      {"positive-z", Forward::positive_z}};
    return names;
}

const Names<Primitive>& names_of(Primitive) {
    static const Names<Primitive> names{{"points", Primitive::points}, {"triangles", Primitive::triangles}};
    return names;
}

const Names<IndexType>& names_of(IndexType) {
    static const Names<IndexType> names{{"u32", IndexType::u32}, {"u16", IndexType::u16}};
    return names;
}

const Names<PositionFormat>& names_of(PositionFormat) {
    static const Names<PositionFormat> names{
        {"f32", PositionFormat::f32}, {"f16", PositionFormat::f16}, {"unorm16", PositionFormat::unorm16}};
    return names;
}

const Names<KeySteps>& names_of(KeySteps) {
    static const Names<KeySteps> names{{"even", KeySteps::even}, {"relative", KeySteps::relative}};
    return names;
}

} // namespace glsort::support
