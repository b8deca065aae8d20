// The sort of keys, with or without a payload: SortDesc.
#include "common/cases/key_order.hpp"
#include "common/cases/operation.hpp"

#include <utility>

namespace glsort::support {
namespace {

bool has_segments(const Case& c) {
    return c.segments.layout != SegmentLayout::none;
}

bool takes_limit(const Case& c) {
    return c.outputs != Outputs::none;
}

/// The elements of an output.
std::uint64_t output_room(const Case& c, std::uint64_t segment_count) {
    return has_segments(c) && c.limit != no_limit ? segment_count * c.limit : std::min(c.capacity(), c.limit);
}

CaseOption values_option() {
    CaseOption row =
        rows::number("--values", &Case::value_size, "BYTES", {0, 256, 4}, "A payload of 4 to 256 bytes");
    return row.shown_by([show = row.show](const Case& c) { return c.write_indices ? Shown() : show(c); })
        .reported_by([](const Case& c) {
            return ReportFields{{"value_bytes", std::uint64_t{4} * c.value_words()}};
        })
        .drawn_by(1, [](Dice& dice, const Case&) {
            return std::to_string(dice.one_of({0U, 4U, 8 + 4 * dice.size(5)}));
        });
}

CaseOption outputs_option() {
    return rows::choice("--outputs", &Case::outputs, {"none", "both", "keys", "values"}, "WHICH",
                        "Leave the input as it is, and write these: ")
        .checked([](Case& c) {
            if (c.outputs == Outputs::values && c.value_words() == 0)
                return "both or keys, without --values or --indices";
            return c.outputs == Outputs::keys && c.write_indices ? "both or values, with --indices" : "";
        });
}

/// These, with the segments' elements from `sorted`.
Words with_sorted_segments(Words elements, const Words& sorted, std::uint64_t element_words,
                           const std::vector<Span>& segments) {
    for (const Span& segment : segments) {
        std::copy(sorted.data() + segment.begin * element_words, sorted.data() + segment.end * element_words,
                  elements.data() + segment.begin * element_words);
    }
    return elements;
}

/// Writes the first `limit` elements of each segment to its row.
Words with_segment_heads(Words rows, std::uint64_t limit, const Words& sorted, std::uint64_t element_words,
                         const std::vector<Span>& segments) {
    for (std::size_t row = 0; row < segments.size(); ++row) {
        const auto [begin, end] = segments[row];
        std::copy_n(sorted.data() + begin * element_words,
                    std::min<std::uint64_t>(end - begin, limit) * element_words,
                    rows.data() + row * limit * element_words);
    }
    return rows;
}

class KeysOperation final : public Operation {
public:
    constexpr KeysOperation() : Operation("keys", "Keys") {}

    [[nodiscard]] OptionRows options() const override {
        return {
            rows::key(),
            values_option(),
            rows::descending(),
            rows::bits(),
            rows::segments(),
            rows::flag("--segment-ends", &Case::segment_ends,
                       "Give each segment's end, shuffle them, and leave gaps")
                .needs("--segments", has_segments),
            rows::indices(),
            outputs_option(),
            rows::limit()
                .needs("--outputs", takes_limit)
                .checked([](Case& c) { return takes_limit(c) ? "" : "possible here"; })
                // Each segment's output has room for the limit.
                .drawn_by(2,
                          [](Dice& dice, const Case& c) {
                              return std::to_string(dice.size(has_segments(c) ? 8 : 14));
                          }),
            rows::gpu_segment_count(),
        };
    }

    [[nodiscard]] OptionRows input_options() const override {
        return {
            rows::number(
                "--ties", &Case::ties, "N|all", {1, UINT32_MAX},
                "Let each key come about so many times, shuffled. `all` is 1, 3, 10, 30 and so on to 10000")
                .all_is({"1", "3", "10", "30", "100", "300", "1000", "3000", "10000"})
                .with(CaseOption::Effect::data),
            rows::number("--jitter", &Case::jitter, "BITS", {0, 32},
                         "Make so many low bits of each key random, which turns ties into clusters")
                .with(CaseOption::Effect::data),
            rows::input_file("--keys-file", "Your own keys: .txt, .csv, .npy, or raw little-endian"),
        };
    }

    [[nodiscard]] std::vector<CatalogueRow> catalogue_rows() const override {
        std::vector<CatalogueRow> list{
            {"--key u32", in_guest | in_compilers},
            {"--values 4", in_guest},
            {"--values 4 --gpu-count", in_guest},
            {"--key u64", in_compilers},
            {"--descending --dist all-equal"},
            {"--values 4 --ties 300 --jitter 2"},
            {"--own-scratch --dist low-16-bits"},
            {"--bits 4:20 --offset 4"},
            {"--key f32 --descending --bits 2:30"},
            {"--key f32 --ties 100"},
            {"--values 4 --bits 0:8 --exact-buffers"},
            {"--values 4 --descending --bits 3:14"},
            {"--key f32 --values 4 --bits 9:32 --offset 260"},
            {"--key f32 --values 4 --dist depth-like"},
            {"--bits 5:5 --indices"},
            {"--bits 0:0 --indices --gpu-count"},
            {"--bits 0:24 --indices", in_compilers},
            {"--key i32x2 --values 4 --bits 20:45"},
            {"--key i64 --bits 3:29 --gpu-count"},
            {"--key u64 --values 4 --dist low-entropy"},
            {"--key f32 --descending --indices --dist depth-like", in_compilers},
            {"--key f64 --indices --offset 4 --dist depth-like", in_compilers},
            {"--values 8 --dist few-distinct", in_compilers},
            {"--key i64 --values 12 --offset 12 --own-scratch", in_compilers},
            {"--key f32 --values 256 --bits 16:32 --exact-buffers"},
            {"--gpu-count", in_compilers},
            {"--key i32 --values 4 --gpu-count --offset 8"},
            {"--key u64 --bits 8:48 --indices --gpu-count"},
            {"--values 64 --descending --gpu-count", in_emulation},
            // These have separate outputs.
            {"--outputs both"},
            {"--key f32 --values 4 --bits 8:32 --outputs both --gpu-count --offset 4"},
            {"--key u64 --indices --outputs values --dist low-16-bits"},
            {"--values 24 --outputs both --exact-buffers"},
            {"--key u8 --values 4 --outputs both --gpu-count"},
            {"--key u16 --indices --outputs both", in_compilers},
            {"--key f32 --descending --outputs both --limit 64", in_guest},
            {"--indices --outputs both --limit 4096 --gpu-count --dist two-values"},
            {"--key u16 --indices --outputs both --limit 4096", in_compilers},
            {"--key i64 --values 12 --bits 5:50 --outputs values --limit 777", in_compilers},
            {"--key f16 --values 4 --outputs both --limit 5001"},
            // These have segments.
            {"--values 4 --segments 3"},
            {"--values 4 --segments 32", in_compilers},
            {"--values 4 --segments 256"},
            {"--values 4 --segments 2048"},
            {"--values 4 --segments 65536", in_guest},
            {"--segments mixed", in_compilers},
            {"--key u64 --segments 600", in_compilers},
            {"--values 4 --descending --segments mixed --dist few-distinct"},
            {"--key f32 --segments mixed --indices --gpu-count --dist extremes"},
            {"--key i64 --values 4 --bits 7:50 --segments mixed --offset 4", in_compilers},
            {"--values 20 --segments mixed --own-scratch --exact-buffers"},
            {"--bits 0:0 --segments mixed --indices"},
            {"--values 4 --segments 32 --segment-ends"},
            {"--values 8 --segments mixed --segment-ends --gpu-count --offset 4"},
            {"--key u64 --values 12 --segments 600 --segment-ends --gpu-count", in_compilers},
            {"--key i16 --segments mixed --segment-ends --outputs both"},
            {"--values 4 --segments mixed --gpu-segment-count"},
            {"--key f32 --descending --indices --segments 1024 --outputs both --limit 32",
             in_emulation | in_compilers},
            {"--key u64 --values 12 --segments 3000 --segment-ends --outputs both --limit 64 "
             "--gpu-segment-count --gpu-count",
             in_compilers},
            {"--key i8 --segments 900 --outputs keys --limit 301 --offset 4"},
            {"--indices --segments 40 --segment-ends --gpu-segment-count --gpu-count"},
            {"--key u8 --values 4 --segments 200 --segment-ends --outputs both --gpu-count",
             in_emulation | in_compilers},
        };
        for (const std::string type : key_type_names)
            list.insert(list.end(),
                        {{"--key " + type}, {"--key " + type + " --values 4 --descending --dist extremes"}});
        for (const std::string distribution : distribution_names)
            list.push_back({"--values 4 --dist " + distribution});
        return list;
    }

    void add_arrays(Workload& work) const override {
        const Case& c = work.spec;
        add_segment_arrays(work);
        const std::vector<Span> segments = segments_of(work);
        const std::vector<Span> rows = given_segments(work);
        const std::uint64_t room = output_room(c, segment_count_of(work));
        std::vector<Array> segment_arrays = std::exchange(work.arrays, {});
        Words keys = input_of(c);
        const Words order = key_order(c, keys, offsets_of(segments));

        // Each is sorted in place, or only read, or absent from a sort that writes positions to an output.
        const auto add = [&](Role role, Role output, bool has_output, Words input, std::uint32_t words,
                             std::uint32_t bits) {
            const bool holds_positions = role == roles::values && c.write_indices;
            const Words sorted = holds_positions ? order : apply_order(input, words, order);
            const auto add_written = [&](Role written, Words before) {
                Words after = c.limit != no_limit ? with_segment_heads(before, c.limit, sorted, words, rows)
                                                  : with_sorted_segments(before, sorted, words, segments);
                work.arrays.push_back({written, words, packed(std::move(before), bits, unwritten_word),
                                       packed(std::move(after), bits, unwritten_word)});
            };
            if (c.outputs == Outputs::none) return add_written(role, std::move(input));
            if (has_output) add_written(output, Words(room * words, unwritten_word));
            if (!holds_positions) work.add_input(role, packed(std::move(input), bits, unwritten_word), words);
        };
        add(roles::keys, roles::keys_out, c.outputs != Outputs::values, std::move(keys), c.element_words(),
            key_bits(c.key_type));
        if (c.value_words() != 0) {
            add(roles::values, roles::values_out, c.outputs != Outputs::keys,
                c.write_indices ? Words(c.capacity(), unwritten_word)
                                : generate_values(c.capacity(), c.value_words()),
                c.value_words(), 32);
        }
        std::move(segment_arrays.begin(), segment_arrays.end(), std::back_inserter(work.arrays));
    }

    [[nodiscard]] Description describe(const Workload& work, const RefOf& ref_of) const override {
        const Case& c = work.spec;
        SortDesc desc;
        desc.keys = ref_of(roles::keys);
        desc.key_type = c.key_type;
        desc.values = ref_of(roles::values);
        if (c.value_words() != 0) desc.value_size = 4 * c.value_words();
        desc.write_indices = c.write_indices;
        desc.order = c.order;
        desc.begin_bit = c.begin_bit;
        desc.end_bit = c.end_bit;
        desc.segment_offsets = ref_of(roles::segment_offsets);
        desc.segment_ends = ref_of(roles::segment_ends);
        desc.segment_count = segment_count_of(work);
        desc.segment_count_buffer = ref_of(roles::segment_count_buffer);
        desc.keys_out = ref_of(roles::keys_out);
        desc.values_out = ref_of(roles::values_out);
        desc.limit = c.limit;
        return {desc};
    }

    [[nodiscard]] Footprint footprint(const Case& c) const override {
        const std::uint64_t key = std::uint64_t{4} * c.element_words();
        const std::uint64_t value = std::uint64_t{4} * c.value_words();
        const bool is_narrow = key_bits(c.key_type) < 32;
        const bool has_outputs = c.outputs != Outputs::none;
        Footprint footprint{c.capacity() * (key + value) * (has_outputs ? 2 : 1), key + value};
        const std::uint64_t row = c.limit != no_limit ? c.limit * (key + value) : 0;
        if (c.segments.length != 0) footprint.array_bytes += (8 + row) * (c.capacity() / c.segments.length);
        if (value > 4) footprint.stand_in_bytes += 8;
        // These bytes stop growing at 2^24 elements, and a larger sort has room for them in its usual share.
        if (!is_narrow && value <= 4 && !c.write_indices && c.capacity() < 1 << 26)
            footprint.stand_in_bytes += 2;
        if (is_narrow || c.limit != no_limit || c.outputs == Outputs::values)
            footprint.stand_in_bytes += key + 4;
        if (is_narrow && has_segments(c) && has_outputs) footprint.stand_in_bytes += 4;
        if (value > 4 || c.limit != no_limit || has_segments(c))
            footprint.safe_count = Footprint::in_one_binding(std::max(key, value));
        return footprint;
    }

    [[nodiscard]] std::optional<SortInput> sort_input(const Workload& work) const override {
        const Case& c = work.spec;
        const std::uint32_t bits = key_bits(c.key_type);
        SortInput input;
        input.rule = c;
        input.keeps_source = c.outputs != Outputs::none;
        if (has_segments(c)) input.segments = segments_of(work);
        input.keys =
            unpacked(work.at(roles::keys).before, std::min(bits, 32U), c.live_count() * c.element_words());
        if (bits < 32) {
            for (std::uint32_t& key : input.keys)
                key = static_cast<std::uint32_t>(to_ordered_form(c.key_type, key));
            input.rule.key_type = KeyType::u32;
            input.rule.end_bit = std::min(c.end_bit, bits);
        }

        const std::uint32_t value_words = c.outputs == Outputs::keys ? 0 : c.value_words();
        const bool packs_segments = bits < 32 && has_segments(c) && work.has(roles::keys_out);
        input.generates_values =
            c.write_indices || value_words > (c.limit != no_limit ? 0 : 1) || packs_segments;
        input.positions = positions_up_to(c.live_count());
        if (input.generates_values) {
            input.values = input.positions;
        } else if (value_words == 1) {
            input.values = first_words(work.at(roles::values).before, c.live_count());
        }
        return input;
    }

    [[nodiscard]] std::uint32_t value_words(const Case& c) const override { return c.value_size / 4; }
};

constexpr KeysOperation keys_operation;

} // namespace

const Operation& operations::keys = keys_operation;

} // namespace glsort::support
