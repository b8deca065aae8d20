// Exclusive sums: ScanDesc.
#include "common/cases/operation.hpp"

namespace glsort::support {
namespace {

struct ScanOptions {
    bool in_place = false;
};

class ScanOperation final : public Operation {
public:
    constexpr ScanOperation() : Operation("scan", "Scan") {}

    [[nodiscard]] OptionRows options() const override {
        return {
            rows::selector(*this, "Write exclusive sums"),
            rows::flag("--in-place", &ScanOptions::in_place, "Let the sums replace the input"),
        };
    }

    [[nodiscard]] std::vector<CatalogueRow> catalogue_rows() const override {
        return {
            {"--scan", in_guest | in_emulation | in_compilers},
            {"--scan --in-place --gpu-count --offset 4 --own-scratch", in_emulation},
        };
    }

    void add_arrays(Workload& work) const override {
        const Case& c = work.spec;
        const bool in_place = c.own<ScanOptions>().in_place;
        Words input = input_of(c);
        Words sums = in_place ? input : Words(input.size(), unwritten_word);
        std::uint32_t total = 0;
        for (std::uint64_t i = 0; i < c.live_count(); ++i) {
            sums[i] = total;
            total += input[i];
        }
        work.add_output(roles::total, {total}, 1);
        if (in_place) return work.arrays.push_back({roles::input, 1, std::move(input), std::move(sums)});
        work.add_output(roles::output, std::move(sums), input.size());
        work.add_input(roles::input, std::move(input));
    }

    [[nodiscard]] Description describe(const Workload& /*work*/, const RefOf& ref_of) const override {
        ScanDesc desc;
        desc.input = ref_of(roles::input);
        desc.output = ref_of(roles::output);
        desc.total = ref_of(roles::total);
        return {desc};
    }

    [[nodiscard]] Footprint footprint(const Case& c) const override {
        // Its scratch holds a sum for each tile, which is far less than a byte an element.
        return {8 * c.capacity(), 1};
    }
};

constexpr ScanOperation scan_operation;

} // namespace

const Operation& operations::scan = scan_operation;

} // namespace glsort::support
