// The runs of equal keys: RunsDesc.
#include "common/cases/operations/runs.hpp"

#include "common/cases/key_order.hpp"
#include "common/cases/operation.hpp"

namespace glsort::support {
namespace {

struct RunsOptions {
    bool writes_keys = false;
    std::uint32_t run_length = 1;
};

/// Most keys take the compared bits of the key before them, and keep their own other bits.
Words keys_in_runs(const Case& c) {
    const std::uint32_t length = c.own<RunsOptions>().run_length;
    const std::uint32_t words = c.element_words();
    Words keys = input_of(c);
    Dice dice(c.seed);
    for (std::uint64_t i = 1; length != 1 && i < c.capacity(); ++i) {
        if (dice.one_in(length)) continue;
        const std::uint64_t key = load_key(keys, i, words);
        const std::uint64_t change = compared_bits(c, key) ^ compared_bits(c, load_key(keys, i - 1, words));
        store_key(
            keys, i, words,
            from_ordered_form(c.key_type, to_ordered_form(c.key_type, key) ^ change << c.begin_bit % 64));
    }
    return keys;
}

class RunsOperation final : public Operation {
public:
    constexpr RunsOperation() : Operation("runs", "Runs") {}

    [[nodiscard]] OptionRows options() const override {
        return {
            rows::key(),
            rows::selector(*this, "Find the runs of equal keys"),
            rows::bits(),
            rows::flag("--run-keys", &RunsOptions::writes_keys, "Also write each run's first key"),
        };
    }

    [[nodiscard]] OptionRows input_options() const override {
        return {rows::number("--run-length", &RunsOptions::run_length, "N", {1, UINT32_MAX},
                             "Repeat each key so many times on average (1)")
                    .with(CaseOption::Effect::data)};
    }

    [[nodiscard]] std::vector<CatalogueRow> catalogue_rows() const override {
        return {
            {"--runs --run-keys --run-length 8", in_guest | in_emulation | in_compilers},
            {"--runs --bits 3:17 --gpu-count --offset 4 --run-length 5000"},
            {"--runs --key f32 --run-keys --exact-buffers"},
            {"--runs --key i64 --bits 20:45 --run-keys --gpu-count --run-length 3",
             in_emulation | in_compilers},
            {"--runs --key f16 --bits 0:9 --run-keys --exact-buffers --run-length 2", in_compilers},
            {"--runs --key u8 --run-keys --own-scratch --dist two-values"},
        };
    }

    void add_arrays(Workload& work) const override {
        const Case& c = work.spec;
        const std::uint32_t words = c.element_words();
        const std::uint32_t bits = key_bits(c.key_type);
        Words keys = keys_in_runs(c);
        Words offsets;
        std::uint64_t previous = 0;
        for (std::uint32_t i = 0; i < c.live_count(); ++i) {
            const std::uint64_t compared = compared_bits(c, load_key(keys, i, words));
            if (i == 0 || compared != previous) offsets.push_back(i);
            previous = compared;
        }
        if (c.own<RunsOptions>().writes_keys) {
            work.add_output(roles::keys_out, packed(pick(keys, words, offsets), bits, unwritten_word),
                            (c.capacity() * bits + 31) / 32, words);
        }
        work.add_output(roles::run_count, {static_cast<std::uint32_t>(offsets.size())}, 1);
        offsets.push_back(static_cast<std::uint32_t>(c.live_count()));
        work.add_output(roles::offsets, std::move(offsets), c.capacity() + 1);
        work.add_input(roles::keys, packed(std::move(keys), bits, unwritten_word), words);
    }

    [[nodiscard]] Description describe(const Workload& work, const RefOf& ref_of) const override {
        const Case& c = work.spec;
        RunsDesc desc;
        desc.keys = ref_of(roles::keys);
        desc.key_type = c.key_type;
        desc.begin_bit = c.begin_bit;
        desc.end_bit = c.end_bit;
        desc.offsets = ref_of(roles::offsets);
        desc.keys_out = ref_of(roles::keys_out);
        desc.run_count = ref_of(roles::run_count);
        return {desc};
    }

    [[nodiscard]] Footprint footprint(const Case& c) const override {
        const std::uint64_t key = std::uint64_t{4} * c.element_words();
        // Its scratch holds a word for each 16 keys. The offsets have one word more than there are keys.
        return {c.capacity() * (2 * key + 4), 1, 0, Footprint::in_one_binding(key) - 1};
    }
};

constexpr RunsOperation runs_operation;

} // namespace

const Operation& operations::runs = runs_operation;

} // namespace glsort::support
