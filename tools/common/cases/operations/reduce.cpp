// Sums, minima and maxima, of a whole array or of its segments: ReduceDesc.
#include "common/cases/operations/reduce.hpp"

#include "common/cases/operation.hpp"

namespace glsort::support {
namespace {

/// Random bits would overflow nearly every sum, so their exponents are brought close together. The extremes
/// stay, but for those so small that a sum could be denormal, which drivers may flush.
std::uint32_t summable(std::uint32_t bits, Distribution distribution) {
    constexpr std::uint32_t exponent_bits = 0x7F800000;
    const std::uint32_t exponent = (bits & exponent_bits) >> 23;
    if (distribution == Distribution::extremes) return exponent < 24 ? bits & 0x80000000U : bits;
    return (bits & ~exponent_bits) | (120 + (exponent + 8) % 16) << 23;
}

/// The last element has no padding after it.
Words numbers_to_reduce(const Case& c, std::uint64_t elements) {
    const auto& options = c.own<ReduceOptions>();
    const std::uint64_t words = elements == 0 ? 0 : elements * options.stride_words() - options.padding / 4;
    Words numbers = generate_keys(c.key_type, c.distribution, words, c.seed);
    if (c.key_type == KeyType::f32 && options.op == Reduction::sum) {
        for (std::uint32_t& number : numbers)
            number = summable(number, c.distribution);
    }
    return numbers;
}

class ReduceOperation final : public Operation {
public:
    constexpr ReduceOperation() : Operation("reduce", "Reduce") {}

    [[nodiscard]] OptionRows options() const override {
        using Own = ReduceOptions;
        return {
            rows::key()
                .all_is({"u32", "i32", "f32"})
                .checked(
                    [](Case& c) { return key_bits(c.key_type) != 32 ? "u32, i32 or f32, for --reduce" : ""; })
                .drawn_by(1,
                          [](Dice& dice, const Case&) {
                              return dice.one_of({"u32", "i32", "f32"});
                          }),
            rows::selector(*this, "Reduce the input, or with --segments each segment"),
            rows::choice("--op", &Own::op, {"sum", "min", "max"}),
            rows::number("--components", &Own::components, "N", {1, 4}, "The numbers in each element (1)")
                .costly(),
            rows::number("--padding", &Own::padding, "BYTES", {0, 240, 4}, "Unused bytes after each element")
                .costly(),
            rows::flag("--index-list", &Own::index_list, "Reduce the elements that a list names").costly(),
            rows::segments(),
            rows::gpu_segment_count(),
        };
    }

    [[nodiscard]] std::vector<CatalogueRow> catalogue_rows() const override {
        return {
            {"--reduce", in_compilers},
            {"--reduce --key f32 --gpu-count --offset 4", in_guest},
            {"--reduce --key f32 --op min --components 3 --dist extremes", in_emulation},
            {"--reduce --key f32 --op max --components 3 --padding 4 --exact-buffers", in_compilers},
            {"--reduce --key i32 --op min --components 2 --padding 24 --segments 5000 --own-scratch"},
            {"--reduce --op max --segments mixed --gpu-count"},
            {"--reduce --key f32 --segments mixed", in_guest | in_emulation},
            {"--reduce --key f32 --segments 3 --dist extremes"},
            {"--reduce --key f32 --components 3 --index-list --segments 37 --gpu-segment-count "
             "--gpu-count",
             in_emulation | in_compilers},
        };
    }

    void add_arrays(Workload& work) const override {
        const Case& c = work.spec;
        const auto& options = c.own<ReduceOptions>();
        // A list is random, with a few indices past the end.
        const std::uint64_t elements = options.index_list ? c.capacity() - c.capacity() / 4 : c.capacity();
        work.add_input(roles::input, numbers_to_reduce(c, elements));
        if (options.index_list)
            work.add_input(roles::indices, generate_index_list(c.capacity(), elements, c.seed));
        add_segment_arrays(work);

        const std::uint64_t results = work.has(roles::segment_offsets) ? segment_count_of(work) : 1;
        work.add_output(roles::output, reduce_spans(work, given_segments(work)), results * options.components,
                        options.components);
    }

    [[nodiscard]] Description describe(const Workload& work, const RefOf& ref_of) const override {
        const auto& options = work.spec.own<ReduceOptions>();
        ReduceDesc desc;
        desc.input = ref_of(roles::input);
        desc.type = work.spec.key_type;
        desc.components = options.components;
        if (options.padding != 0) desc.stride = 4 * options.stride_words();
        desc.op = options.op;
        desc.indices = ref_of(roles::indices);
        desc.segment_offsets = ref_of(roles::segment_offsets);
        desc.segment_count = segment_count_of(work);
        desc.segment_count_buffer = ref_of(roles::segment_count_buffer);
        desc.output = ref_of(roles::output);
        return {desc};
    }

    [[nodiscard]] Footprint footprint(const Case& c) const override {
        const auto& options = c.own<ReduceOptions>();
        const std::uint64_t stride = std::uint64_t{4} * options.stride_words();
        // Its scratch holds up to four words for each 15 elements. Each element may be a segment.
        Footprint footprint{c.capacity() * (stride + (options.index_list ? 4 : 0)), 1, 0,
                            Footprint::in_one_binding(stride) - 1};
        if (c.segments.length != 0)
            footprint.array_bytes += (4 + stride) * (c.capacity() / c.segments.length);
        return footprint;
    }
};

constexpr ReduceOperation reduce_operation;

} // namespace

const Operation& operations::reduce = reduce_operation;

} // namespace glsort::support
