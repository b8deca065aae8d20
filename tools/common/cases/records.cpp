#include "common/cases/records.hpp"

#include "common/cases/generators.hpp"

namespace glsort::support {
namespace {

using Record = const std::uint32_t*;
constexpr std::uint32_t table_size = 4096;

const RecordKind uint_kind{4, R"(
struct Record { uint bits; };
bool less(Record a, Record b) { return (a.bits >> 8) < (b.bits >> 8); }
)",
                           [](Record a, Record b, const ComparatorData&) { return a[0] >> 8 < b[0] >> 8; }};

const RecordKind ivec2_kind{8, R"(
struct Record { ivec2 v; };
bool less(Record a, Record b) { return a.v.x != b.v.x ? a.v.x < b.v.x : a.v.y < b.v.y; }
)",
                            [](Record a, Record b, const ComparatorData&) {
                                const int field = a[0] != b[0] ? 0 : 1;
                                return bit_cast<std::int32_t>(a[field]) < bit_cast<std::int32_t>(b[field]);
                            }};

const RecordKind triple_kind{
    12, R"(
struct Record { uint id; uint first; uint second; };
bool less(Record a, Record b) { return a.first + a.second < b.first + b.second; }
)",
    [](Record a, Record b, const ComparatorData&) { return a[1] + a[2] < b[1] + b[2]; }};

const RecordKind particle_kind{32, R"(
struct Record { uvec3 position; float depth; uvec2 color; uint material; uint flags; };
bool less(Record a, Record b) { return a.material != b.material ? a.material < b.material : a.depth > b.depth; }
)",
                               [](Record a, Record b, const ComparatorData&) {
                                   return a[6] != b[6] ? a[6] < b[6]
                                                       : bit_cast<float>(a[3]) > bit_cast<float>(b[3]);
                               }};

const RecordKind wide_kind{
    256, R"(
struct Record { uint minor; uint body[62]; uint major; };
bool less(Record a, Record b) { return a.major != b.major ? a.major < b.major : a.minor < b.minor; }
)",
    [](Record a, Record b, const ComparatorData&) { return a[63] != b[63] ? a[63] < b[63] : a[0] < b[0]; }};

const RecordKind indirect_kind{4, R"(
struct Record { uint item; };
layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Groups { uint group_of[]; };
layout(std430, binding = GLSORT_BUFFER_1) readonly buffer Ranks { uint rank_of[]; };
layout(std140, binding = GLSORT_PARAMETERS) uniform Parameters { uint table_mask; uint flip; };
uint rank(Record r) { return rank_of[group_of[r.item & table_mask]] ^ flip; }
bool less(Record a, Record b) { return rank(a) < rank(b); }
)",
                               [](Record a, Record b, const ComparatorData& data) {
                                   const auto rank = [&](Record r) {
                                       const std::uint32_t group = data.buffers[0][r[0] & data.parameters[0]];
                                       return data.buffers[1][group] ^ data.parameters[1];
                                   };
                                   return rank(a) < rank(b);
                               }};

// The fields that order a record follow the distribution. The others tell equal records apart.
void set_ordering_fields(RecordType type, std::uint32_t* record, std::uint32_t key) {
    if (type == RecordType::triple) {
        record[1] = key - record[2];
    } else if (type == RecordType::particle) {
        record[6] = key >> 28;
        record[3] = bit_cast<std::uint32_t>(static_cast<float>(key & 0xFFFF) / 64 - 100);
    } else if (type == RecordType::wide) {
        record[63] = key >> 24;
        record[0] = key & 0xFFF;
    } else if (type == RecordType::uint) {
        record[0] = (key & ~0xFFU) | (record[0] & 0xFFU);
    }
}

} // namespace

const RecordKind& record_kind(RecordType type) {
    switch (type) {
    case RecordType::uint: return uint_kind;
    case RecordType::ivec2: break;
    case RecordType::triple: return triple_kind;
    case RecordType::particle: return particle_kind;
    case RecordType::wide: return wide_kind;
    case RecordType::indirect: return indirect_kind;
    }
    return ivec2_kind;
}

Words generate_records(RecordType type, Distribution distribution, std::uint64_t count, std::uint64_t seed) {
    if (type == RecordType::ivec2) return generate_keys(KeyType::i32x2, distribution, count, seed);
    const std::uint32_t words = record_kind(type).size / 4;
    Words records = generate_values(count, words);
    if (type == RecordType::indirect) return records;
    const Words keys = generate_keys(KeyType::u32, distribution, count, seed);
    for (std::uint64_t i = 0; i < count; ++i)
        set_ordering_fields(type, &records[i * words], keys[i]);
    return records;
}

ComparatorData generate_comparator_data(RecordType type, Distribution distribution, std::uint64_t seed) {
    if (type != RecordType::indirect) return {};
    ComparatorData data;
    data.buffers[0] = generate_keys(KeyType::u32, Distribution::uniform, table_size, seed + 1);
    for (std::uint32_t& group : data.buffers[0])
        group %= table_size;
    data.buffers[1] = generate_keys(KeyType::u32, distribution, table_size, seed);
    data.parameters = {table_size - 1, static_cast<std::uint32_t>(random_bits(seed + 2, 0)), 0, 0};
    return data;
}

} // namespace glsort::support
