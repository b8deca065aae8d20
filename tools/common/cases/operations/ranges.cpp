// Where each range of sorted keys begins: RangesDesc.
#include "common/cases/key_order.hpp"
#include "common/cases/operation.hpp"

namespace glsort::support {
namespace {

struct RangesOptions {
    std::uint32_t range_count = 0;
};

class RangesOperation final : public Operation {
public:
    constexpr RangesOperation() : Operation("ranges", "Ranges") {}

    [[nodiscard]] OptionRows options() const override {
        return {
            rows::key().checked(
                [](Case& c) { return is_signed(c.key_type) ? "an unsigned type, for --ranges" : ""; }),
            rows::bits(),
            rows::number("--ranges", &RangesOptions::range_count, "COUNT", {0, 1 << 24},
                         "Find so many ranges among rising keys")
                .always_shown()
                .drawn_by(1, [](Dice& dice, const Case&) { return std::to_string(dice.size(15)); }),
        };
    }

    [[nodiscard]] std::vector<CatalogueRow> catalogue_rows() const override {
        return {
            {"--bits 8:24 --ranges 4096", in_guest | in_emulation},
            {"--key u64 --bits 32:45 --ranges 8160 --gpu-count --offset 4", in_emulation | in_compilers},
            {"--key u8 --ranges 256 --exact-buffers --dist few-distinct"},
        };
    }

    // The keys' compared bits rise, and reach a little past the last range.
    void add_arrays(Workload& work) const override {
        const Case& c = work.spec;
        const std::uint32_t range_count = c.own<RangesOptions>().range_count;
        const std::uint32_t words = c.element_words();
        Words keys = input_of(c);
        // How many live keys have each value, one place up.
        Words offsets(range_count + std::size_t{1});
        for (std::uint64_t i = 0; i < c.live_count(); ++i) {
            const std::uint64_t key = load_key(keys, i, words);
            const std::uint64_t bits = compared_bits(c, key);
            const std::uint64_t value = bits % (range_count + std::uint64_t{3});
            const std::uint64_t ordered =
                to_ordered_form(c.key_type, key) - ((bits - value) << c.begin_bit % 64);
            store_key(keys, i, words, from_ordered_form(c.key_type, ordered));
            if (value < range_count) ++offsets[value + 1];
        }
        std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
        keys = apply_order(keys, words, key_order(c, keys, {0, static_cast<std::uint32_t>(c.live_count())}));
        work.add_output(roles::offsets, offsets, offsets.size());
        work.add_input(roles::keys, packed(std::move(keys), key_bits(c.key_type), unwritten_word), words);
    }

    [[nodiscard]] Description describe(const Workload& work, const RefOf& ref_of) const override {
        const Case& c = work.spec;
        RangesDesc desc;
        desc.keys = ref_of(roles::keys);
        desc.key_type = c.key_type;
        desc.begin_bit = c.begin_bit;
        desc.end_bit = c.end_bit;
        desc.offsets = ref_of(roles::offsets);
        desc.range_count = c.own<RangesOptions>().range_count;
        return {desc};
    }

    [[nodiscard]] Footprint footprint(const Case& c) const override {
        const std::uint64_t key = std::uint64_t{4} * c.element_words();
        return {c.capacity() * key + std::uint64_t{4} * c.own<RangesOptions>().range_count, 0, 0,
                Footprint::in_one_binding(key)};
    }
};

constexpr RangesOperation ranges_operation;

} // namespace

const Operation& operations::ranges = ranges_operation;

} // namespace glsort::support
