// The sort of records with a comparator: RecordSortDesc.
#include "common/cases/operations/records.hpp"

#include "common/cases/operation.hpp"
#include "common/cases/parallel.hpp"

namespace glsort::support {
namespace {

using Record = const std::uint32_t*;
constexpr std::uint32_t table_size = 4096;

/// What a comparator reads besides its two records.
struct ComparatorData {
    std::array<const Array*, 2> buffers;
    const Words& parameters;
};

struct RecordKind {
    const char* name;
    std::uint32_t words;
    const char* glsl;
    bool (*less)(Record a, Record b, const ComparatorData& data);
};

constexpr RecordKind uint_kind{
    "uint", 1, R"(
struct Record { uint bits; };
bool less(Record a, Record b) { return (a.bits >> 8) < (b.bits >> 8); }
)",
    [](Record a, Record b, const ComparatorData&) { return a[0] >> 8 < b[0] >> 8; }};

constexpr RecordKind ivec2_kind{"ivec2", 2, R"(
struct Record { ivec2 v; };
bool less(Record a, Record b) { return a.v.x != b.v.x ? a.v.x < b.v.x : a.v.y < b.v.y; }
)",
                                [](Record a, Record b, const ComparatorData&) {
                                    const int field = a[0] != b[0] ? 0 : 1;
                                    return bit_cast<std::int32_t>(a[field]) <
                                           bit_cast<std::int32_t>(b[field]);
                                }};

constexpr RecordKind triple_kind{
    "triple", 3, R"(
struct Record { uint id; uint first; uint second; };
bool less(Record a, Record b) { return a.first + a.second < b.first + b.second; }
)",
    [](Record a, Record b, const ComparatorData&) { return a[1] + a[2] < b[1] + b[2]; }};

constexpr RecordKind particle_kind{"particle", 8, R"(
struct Record { uvec3 position; float depth; uvec2 color; uint material; uint flags; };
bool less(Record a, Record b) { return a.material != b.material ? a.material < b.material : a.depth > b.depth; }
)",
                                   [](Record a, Record b, const ComparatorData&) {
                                       return a[6] != b[6] ? a[6] < b[6]
                                                           : bit_cast<float>(a[3]) > bit_cast<float>(b[3]);
                                   }};

constexpr RecordKind wide_kind{
    "wide", 64, R"(
struct Record { uint minor; uint body[62]; uint major; };
bool less(Record a, Record b) { return a.major != b.major ? a.major < b.major : a.minor < b.minor; }
)",
    [](Record a, Record b, const ComparatorData&) { return a[63] != b[63] ? a[63] < b[63] : a[0] < b[0]; }};

constexpr RecordKind indirect_kind{"indirect", 1, R"(
struct Record { uint item; };
layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Groups { uint group_of[]; };
layout(std430, binding = GLSORT_BUFFER_1) readonly buffer Ranks { uint rank_of[]; };
layout(std140, binding = GLSORT_PARAMETERS) uniform Parameters { uint table_mask; uint flip; };
uint rank(Record r) { return rank_of[group_of[r.item & table_mask]] ^ flip; }
bool less(Record a, Record b) { return rank(a) < rank(b); }
)",
                                   [](Record a, Record b, const ComparatorData& data) {
                                       const auto rank = [&](Record r) {
                                           const std::uint32_t group =
                                               data.buffers[0]->before[r[0] & data.parameters[0]];
                                           return data.buffers[1]->before[group] ^ data.parameters[1];
                                       };
                                       return rank(a) < rank(b);
                                   }};

constexpr RecordKind uvec4_kind{
    "uvec4", 4, R"(
struct Record { uvec4 v; };
bool less(Record a, Record b) { return a.v.w != b.v.w ? a.v.w < b.v.w : a.v.x < b.v.x; }
)",
    [](Record a, Record b, const ComparatorData&) { return a[3] != b[3] ? a[3] < b[3] : a[0] < b[0]; }};

/// In the order of RecordType.
constexpr std::array record_kinds{uint_kind, ivec2_kind,    triple_kind, particle_kind,
                                  wide_kind, indirect_kind, uvec4_kind};

const RecordKind& record_kind_of(const Case& c) {
    return record_kinds.at(static_cast<std::size_t>(c.own<RecordOptions>().type));
}

// The fields that order a record follow the distribution. The others tell equal records apart.
void set_ordering_fields(RecordType type, std::uint32_t* record, std::uint32_t key) {
    if (type == RecordType::triple) {
        record[1] = key - record[2];
    } else if (type == RecordType::particle) {
        record[6] = key >> 28;
        record[3] = bit_cast<std::uint32_t>(static_cast<float>(key & 0xFFFF) / 64 - 100);
    } else if (type == RecordType::wide || type == RecordType::uvec4) {
        record[type == RecordType::wide ? 63 : 3] = key >> 24;
        record[0] = key & 0xFFF;
    } else if (type == RecordType::uint) {
        record[0] = (key & ~0xFFU) | (record[0] & 0xFFU);
    }
}

Words generate_records(const Case& c) {
    const RecordType type = c.own<RecordOptions>().type;
    if (type == RecordType::ivec2) return generate_keys(KeyType::i32x2, c.distribution, c.capacity(), c.seed);
    Words records = generate_values(c.capacity(), c.element_words());
    const Words keys = generate_keys(KeyType::u32, c.distribution, c.capacity(), c.seed);
    for (std::uint64_t i = 0; i < keys.size(); ++i)
        set_ordering_fields(type, &records[i * c.element_words()], keys[i]);
    return records;
}

void add_comparator_data(Workload& work) {
    const Case& c = work.spec;
    work.add_input(roles::buffers[0], random_below(table_size, table_size, c.seed + 1));
    work.add_input(roles::buffers[1], generate_keys(KeyType::u32, c.distribution, table_size, c.seed));
    work.parameters = {table_size - 1, static_cast<std::uint32_t>(random_bits(c.seed + 2, 0)), 0, 0};
}

class RecordsOperation final : public Operation {
public:
    constexpr RecordsOperation() : Operation("records", "Records") {}

    [[nodiscard]] OptionRows options() const override {
        Names names;
        for (const RecordKind& kind : record_kinds)
            names.emplace_back(kind.name);
        return {rows::choice("--records", &RecordOptions::type, names, "TYPE", "Sort with a comparator: ")
                    .always_shown()
                    .reported_as("record"),
                rows::indices()};
    }

    [[nodiscard]] std::vector<CatalogueRow> catalogue_rows() const override {
        return {
            {"--records uint", in_compilers},
            {"--records ivec2", in_compilers},
            {"--records triple", in_compilers},
            {"--records uvec4", in_compilers},
            {"--records particle", in_emulation | in_compilers},
            {"--records wide"},
            {"--records indirect", in_guest},
            {"--records ivec2 --offset 4 --own-scratch --dist decreasing"},
            {"--records ivec2 --indices --dist few-distinct"},
            {"--records uint --gpu-count --exact-buffers --dist low-entropy"},
            {"--records particle --indices --gpu-count --offset 20"},
            {"--records wide --gpu-count --dist two-values"},
        };
    }

    void add_arrays(Workload& work) const override {
        const Case& c = work.spec;
        work.glsl = record_kind_of(c).glsl;
        if (c.write_indices) work.add_output(roles::indices, {}, c.capacity());
        work.add_input(roles::records, c.input ? input_of(c) : generate_records(c), c.element_words());
        if (c.own<RecordOptions>().type == RecordType::indirect) add_comparator_data(work);

        Words order = positions_up_to(c.live_count());
        parallel_stable_sort(order.data(), order.size(), record_less(work));
        Array& written = work.arrays.front();
        if (c.write_indices) {
            std::copy(order.begin(), order.end(), written.after->begin());
        } else {
            written.after = apply_order(written.before, c.element_words(), order);
        }
    }

    [[nodiscard]] Description describe(const Workload& work, const RefOf& ref_of) const override {
        RecordSortDesc desc;
        desc.records = ref_of(roles::records);
        desc.indices = ref_of(roles::indices);
        desc.buffers = {ref_of(roles::buffers[0]), ref_of(roles::buffers[1])};
        desc.parameters = work.parameters.data();
        desc.parameters_size = 4 * work.parameters.size();
        return {desc};
    }

    [[nodiscard]] Footprint footprint(const Case& c) const override {
        const std::uint64_t record = std::uint64_t{4} * c.element_words();
        return {c.capacity() * (record + (c.write_indices ? 4 : 0)), record,
                c.write_indices || record > 16 ? 8U : 0U, Footprint::in_one_binding(record)};
    }

    [[nodiscard]] std::uint32_t element_words(const Case& c) const override {
        return record_kind_of(c).words;
    }
};

constexpr RecordsOperation records_operation;

} // namespace

const Operation& operations::records = records_operation;

std::function<bool(std::uint64_t, std::uint64_t)> record_less(const Workload& work) {
    const ComparatorData data{{work.find(roles::buffers[0]), work.find(roles::buffers[1])}, work.parameters};
    return [data, kind = record_kind_of(work.spec),
            records = work.at(roles::records).before.data()](std::uint64_t a, std::uint64_t b) {
        return kind.less(records + a * kind.words, records + b * kind.words, data);
    };
}

} // namespace glsort::support
