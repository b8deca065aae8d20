// Three arrays, gathered by one list of indices: GatherDesc.
#include "common/cases/operation.hpp"

namespace glsort::support {
namespace {

struct GatherOptions {
    std::uint32_t widest = 32;
};

constexpr std::array<Role, 3> source_roles{
    {{"arrays[0].source"}, {"arrays[1].source"}, {"arrays[2].source"}}};

std::array<std::uint32_t, 3> element_sizes(const Case& c) {
    return {4, 12, c.own<GatherOptions>().widest};
}

class GatherOperation final : public Operation {
public:
    constexpr GatherOperation() : Operation("gather", "Gather") {}

    [[nodiscard]] OptionRows options() const override {
        return {
            rows::selector(*this, "Gather arrays of 4, 12 and 32 bytes an element"),
            rows::number("--widest", &GatherOptions::widest, "BYTES", {12, 256, 4}, "In place of those 32"),
        };
    }

    [[nodiscard]] std::vector<CatalogueRow> catalogue_rows() const override {
        return {
            {"--gather", in_guest | in_compilers},
            {"--gather --gpu-count --offset 4", in_emulation},
            {"--gather --widest 256 --gpu-count"},
        };
    }

    // The indices are random, with a few past the end.
    void add_arrays(Workload& work) const override {
        const Case& c = work.spec;
        Words indices = generate_index_list(c.capacity(), c.capacity(), c.seed);
        for (std::size_t array = 0; array < source_roles.size(); ++array) {
            const std::uint32_t words = element_sizes(c)[array] / 4;
            // The sources differ in length.
            const std::uint64_t elements = c.capacity() - array * (c.capacity() / 8);
            Words source = generate_keys(KeyType::u32, c.distribution, elements * words, c.seed + array);
            Words target(c.capacity() * words, unwritten_word);
            for (std::uint64_t i = 0; i < c.live_count(); ++i) {
                if (indices[i] < elements)
                    std::copy_n(&source[std::uint64_t{indices[i]} * words], words, &target[i * words]);
            }
            work.add_output(roles::targets[array], std::move(target), c.capacity() * words, words);
            work.add_input(source_roles[array], std::move(source), words);
        }
        work.add_input(roles::indices, std::move(indices));
    }

    [[nodiscard]] Description describe(const Workload& work, const RefOf& ref_of) const override {
        const auto arrays = std::make_shared<std::vector<GatherArray>>();
        for (std::size_t i = 0; i < source_roles.size(); ++i)
            arrays->push_back(
                {ref_of(source_roles[i]), ref_of(roles::targets[i]), element_sizes(work.spec)[i]});
        GatherDesc desc;
        desc.indices = ref_of(roles::indices);
        desc.arrays = arrays->data();
        desc.array_count = arrays->size();
        return {desc, arrays};
    }

    [[nodiscard]] Footprint footprint(const Case& c) const override {
        const auto [first, second, widest] = element_sizes(c);
        return {c.capacity() * (4 + 2 * (first + second + widest)), 0, 0, Footprint::in_one_binding(widest)};
    }
};

constexpr GatherOperation gather_operation;

} // namespace

const Operation& operations::gather = gather_operation;

} // namespace glsort::support
