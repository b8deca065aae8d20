// The caller's GLSL: its layouts, its names, its data and its mistakes.
#include "sort_test.hpp"

#include "common/cases/reference.hpp"

#include <algorithm>

namespace glsort::test {
namespace {

class ComparatorTest : public GpuTest {
protected:
    RecordSortDesc desc_with(const std::string& source, std::uint32_t record_size) {
        RecordSortDesc desc;
        desc.comparator = value_of(sorter.create_comparator({source, record_size}));
        return desc;
    }

    /// Sorts between two guard words, and checks those.
    Words sorted(RecordSortDesc desc, Words records, std::uint32_t record_words) {
        constexpr std::uint32_t guard = 0xA5A5A5A5;
        const std::size_t words = records.size();
        records.insert(records.begin(), guard);
        records.push_back(guard);
        const Buffer buffer(records);
        desc.records = buffer.ref(4, 4 * words);
        desc.count = words / record_words;
        CHECK_OK(sorter.sort(desc));
        const Words result = buffer.download();
        CHECK(Words{result.front(), result.back()} == Words{guard, guard});
        return {result.begin() + 1, result.end() - 1};
    }

    Status refusal_of(const std::string& source, std::uint32_t record_size) {
        return sorter.create_comparator({source, record_size}).status();
    }

    Sorter& sorter = shared_sorter({Path::automatic});
};

struct Layout {
    const char* declarations;
    /// This is GLSL that reads a record `r`.
    const char* key;
    std::uint32_t record_size;
    /// Where std430 puts the key, which is a float.
    std::uint32_t key_offset;
};

constexpr std::array layouts{
    Layout{"struct Record { vec3 position; float key; };", "r.key", 16, 12},
    Layout{"struct Record { float first; vec3 position; };", "r.position.y", 32, 20},
    Layout{"struct Record { bool flag; vec2 uv[2]; float weights[3]; };", "r.weights[2]", 40, 32},
    Layout{"struct Record { uint id; mat3 basis; mat2 turn; };", "r.basis[2][1]", 80, 52},
    Layout{"struct Record { mat2x3 m; float grid[2][3]; };", "r.grid[1][1]", 64, 48},
    Layout{"struct Hit { ivec2 cell; float t; };\nconst int HITS = 2;\n"
           "struct Record { uint ray; Hit hits[HITS]; };",
           "r.hits[1].t", 40, 32},
    Layout{"struct Record { mat4 frames[4]; };", "r.frames[3][3].w", 256, 252},
};

} // namespace

TEST_CASE_METHOD(ComparatorTest, "records are sorted in place, or left alone for indices",
                 "[core][records]") {
    RecordSortDesc desc = desc_with("struct Record { int key; uint name; };\n"
                                    "bool less(Record a, Record b) { return a.key < b.key; }",
                                    8);
    const Words records{5, 100, 0xFFFFFFFF, 101, 5, 102, 0, 103};
    CHECK(sorted(desc, records, 2) == Words{0xFFFFFFFF, 101, 0, 103, 5, 100, 5, 102});

    const Buffer indices(Words(5, 77));
    desc.indices = indices.ref();
    CHECK(sorted(desc, records, 2) == records);
    CHECK(indices.download() == Words{1, 3, 0, 2, 77});
}

TEST_CASE_METHOD(ComparatorTest, "fields are found by std430, and padding and NaN bits survive",
                 "[records]") {
    const Layout layout = GENERATE(from_range(layouts));
    INFO(layout.declarations);
    const RecordSortDesc desc =
        desc_with(std::string(layout.declarations) + "\nfloat key(Record r) { return " + layout.key +
                      "; }\n" + "bool less(Record a, Record b) { return key(a) < key(b); }",
                  layout.record_size);
    constexpr std::uint32_t count = 200;
    const std::uint32_t words = layout.record_size / 4;
    // Every other word is a signalling NaN of its own, which a trip through a float could change.
    Words records = rising(std::size_t{count} * words, 0x7F800001);
    for (std::uint32_t i = 0; i < count; ++i) {
        records[i * words + layout.key_offset / 4] = bits_of(100.5F - static_cast<float>(i));
    }
    CHECK_SAME(sorted(desc, records, words), support::apply_order(records, words, falling(count)));
}

TEST_CASE_METHOD(ComparatorTest, "a field may be a double", "[records]") {
    if (support::context_is_es()) return report_skip("OpenGL ES has no doubles");
    const RecordSortDesc desc = desc_with("struct Record { double key; };\n"
                                          "bool less(Record a, Record b) { return a.key < b.key; }",
                                          8);
    // The double after 1, then -2, then 1.
    CHECK(sorted(desc, {1, 0x3FF00000, 0, 0xC0000000, 0, 0x3FF00000}, 2) ==
          Words{0, 0xC0000000, 0, 0x3FF00000, 1, 0x3FF00000});
}

TEST_CASE_METHOD(ComparatorTest, "a block or uniform that no sort would set is refused", "[records]") {
    const std::string declaration =
        GENERATE("layout(std430) readonly buffer Stray { uint bias; };",
                 "layout(std430, binding = 1) buffer Stray { uint bias; };",
                 "layout(std140, binding = 3) uniform Stray { uint bias; };", "uniform uint bias;");
    const Status refusal = refusal_of("struct Record { uint key; };\n" + declaration +
                                          "\nbool less(Record a, Record b) { return a.key + bias < b.key; }",
                                      4);
    CAPTURE(declaration);
    CHECK(refusal.code() == StatusCode::invalid_argument);
    CHECK_THAT(refusal.message(), contains("binding = GLSORT_"));
}

TEST_CASE_METHOD(ComparatorTest, "a comparator's names do not collide with the library's", "[records]") {
    const RecordSortDesc desc = desc_with(R"(
        #define GROUP_SIZE 3
        #define ITEMS 5
        #define AT(x) (x)
        #define index 1u
        // A comment may say anything: struct Record { vec4 decoy; }; void main() {}
        struct Item { uint words; };
        struct Record { uint count; /* uint not_a_field; */ Item keys; };
        const uint TILE_SIZE = 7u;
        const uint tile = 0u, left = 0u, right = 0u, record = 0u, split = 0u, item = 0u, i = 0u;
        uint group_index(uint values) { return AT(values) + tile + left + right + record + split + item + i; }
        uint record_of(Record state) { return group_index(state.keys.words) * index; }
        uint main_key(Record r) { return record_of(r) % (TILE_SIZE + uint(GROUP_SIZE + ITEMS)); }
        bool item_less(uint a, uint b) { return a < b; }
        bool less(Record a, Record b) { return item_less(main_key(a), main_key(b)); } // No final newline.)",
                                          8);
    const Words records = repeated({0, 14, 1, 16}, 4'500);
    Words expected = repeated({1, 16}, 4'500);
    const Words rest = repeated({0, 14}, 4'500);
    expected.insert(expected.end(), rest.begin(), rest.end());
    CHECK_SAME(sorted(desc, records, 2), expected);
}

TEST_CASE_METHOD(ComparatorTest, "a comparator may hide built-in functions and define any macro",
                 "[records]") {
    // OpenGL ES forbids overloading a built-in function.
    const std::string own_min =
        support::context_is_es() ? "" : "Record min(Record a, Record b) { return a; }\n";
    const std::string declarations =
        GENERATE_COPY(as<std::string>{},
                      own_min + "#define x 0\n#define y(a) a\n#define barrier 1\nconst uint any = 0u, all = "
                                "0u, bias = any + all;",
                      "layout(std140, binding = GLSORT_PARAMETERS) uniform Box { uint min; uint max; uint "
                      "mix; };\n#define bias (min + max + mix)");
    INFO(declarations);
    RecordSortDesc desc = desc_with("struct Record { uint key; };\n" + declarations +
                                        "\nbool less(Record a, Record b) { return a.key + bias < b.key; }",
                                    4);
    const Words zeros(4);
    desc.parameters = zeros.data();
    desc.parameters_size = 16;
    CHECK_SAME(sorted(desc, falling(9'000), 1), rising(9'000));
}

TEST_CASE_METHOD(ComparatorTest, "a source may begin with a BOM, and enable extensions", "[records]") {
    const std::string head =
        "\xEF\xBB\xBF#define WANTED \\\n 1 /* A comment\n#extension that_is_none : require */\n"
        "#if WANTED\n # extension GL_NO_such_thing : ";
    const std::string rest =
        "\n#endif\nstruct Record { uint key; };\nbool less(Record a, Record b) { return a.key < b.key; }\n";
    CHECK(sorted(desc_with(head + "disable" + rest, 4), {2, 3, 1}, 1) == Words{1, 2, 3});

    const Status refusal = refusal_of(head + "require" + rest, 4);
    INFO(refusal.message());
    CHECK_THAT(refusal.message(), contains("GL_NO_such_thing"));
    CHECK(names_line(refusal.message(), 5));
}

TEST_CASE_METHOD(ComparatorTest, "only an error in the library's lines gets the hint about those",
                 "[records]") {
    const std::string record = "struct Record { uint key; };";
    const Status own =
        refusal_of(record + std::string(99, '\n') + "bool less(Record a, Record b) { return no; }", 4);
    INFO(own.message());
    CHECK(names_line(own.message(), 100));
    CHECK_THAT(own.message(), !contains("100000"));
    CHECK_THAT(refusal_of(record, 4).message(), contains("line 100000 or later"));
}

TEST_CASE_METHOD(ComparatorTest, "a source may have CRLF line ends, and need not end in a NUL", "[records]") {
    const std::string text = "struct Record {\r\n  uint key;\r\n};\r\n"
                             "bool less(Record a, Record b) { return a.key > b.key; }\r\n#error past the end";
    RecordSortDesc desc;
    desc.comparator =
        value_of(sorter.create_comparator({std::string_view(text).substr(0, text.find('#')), 4}));
    CHECK(sorted(desc, {1, 3, 2}, 1) == Words{3, 2, 1});
}

TEST_CASE_METHOD(ComparatorTest, "queued sorts each keep their own buffers and parameters", "[records]") {
    RecordSortDesc desc = desc_with(R"(
        struct Record { uint number; };
        layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Heights { float heights[]; };
        layout(std430, binding = GLSORT_BUFFER_1) readonly buffer Layers { uint layers[]; };
        layout(std140, binding = GLSORT_PARAMETERS) uniform View { vec4 unused[63]; vec4 eye; };
        float away(Record r) { return abs(heights[r.number] - eye.w); }
        bool less(Record a, Record b) {
            if (layers[a.number] != layers[b.number]) return layers[a.number] < layers[b.number];
            return away(a) < away(b);
        })",
                                    4);
    const Buffer heights(std::vector<float>{0, 10, 20, 30});
    Words layer_words(64, 9);
    layer_words.insert(layer_words.end(), {0, 0, 0, 0});
    layer_words.resize(128, 9);
    layer_words.insert(layer_words.end(), {1, 0, 1, 0});
    const Buffer layers(layer_words);

    struct Frame {
        float eye;
        std::uint64_t layer_offset;
        Words order;
    };
    const std::array frames{Frame{0, 256, {0, 1, 2, 3}}, Frame{31, 256, {3, 2, 1, 0}},
                            Frame{18, 256, {2, 1, 3, 0}}, Frame{31, 512, {3, 1, 2, 0}}};
    // More sorts than any ring of parameter blocks is likely to hold.
    constexpr std::size_t sorts = 301;
    const Buffer numbers(repeated(rising(4), sorts));
    std::array<float, max_parameter_bytes / 4> parameters{};
    Words expected;
    for (std::size_t i = 0; i < sorts; ++i) {
        const Frame& frame = frames[(i + i / 7) % frames.size()];
        parameters.back() = frame.eye;
        desc.parameters = parameters.data();
        desc.parameters_size = sizeof parameters;
        desc.buffers = {heights.ref(), layers.ref(frame.layer_offset, 16)};
        desc.records = numbers.ref(16 * i, 16);
        desc.count = 4;
        REQUIRE_OK(sorter.sort(desc));
        expected.insert(expected.end(), frame.order.begin(), frame.order.end());
    }
    CHECK_SAME(numbers.download(), expected);
}

TEST_CASE_METHOD(ComparatorTest, "a comparator that is no strict weak order still permutes", "[records]") {
    RecordSortDesc desc = desc_with(R"(
        struct Record { uint bits; };
        layout(std140, binding = GLSORT_PARAMETERS) uniform Mode { uint mode; };
        bool less(Record a, Record b) {
            if (mode == 0u) return a.bits % 5u <= b.bits % 5u;
            if (mode == 1u) return uintBitsToFloat(a.bits) < uintBitsToFloat(b.bits);
            if (mode == 2u) return (a.bits * 2654435761u + b.bits * 2246822519u) >> 31 != 0u;
            if (mode == 3u) return (a.bits + 1u) % 3u == b.bits % 3u;
            return true;
        })",
                                    4);
    for (std::uint32_t mode = 0; mode < 5; ++mode) {
        const Words parameters{mode, 0, 0, 0};
        desc.parameters = parameters.data();
        desc.parameters_size = 16;
        for (const std::uint32_t count : {50U, 2'001U, 20'001U}) {
            CAPTURE(mode, count);
            // As floats, half of these are NaNs.
            const Words distinct = rising(count, 0x7F800000 - count / 2);
            Words shuffled(count);
            for (std::uint32_t i = 0; i < count; ++i) {
                shuffled[i] = distinct[i * 7'919 % count];
            }
            Words result = sorted(desc, shuffled, 1);
            std::sort(result.begin(), result.end());
            CHECK_SAME(result, distinct);
        }
    }
}

TEST_CASE_METHOD(ComparatorTest, "a compile error carries the caller's line number", "[records]") {
    const Status in_less = refusal_of("struct Record {\n"
                                      "    uint key;\n"
                                      "};\n"
                                      "\n"
                                      "bool less(Record a, Record b) {\n"
                                      "    /* two\n"
                                      "       lines */\n"
                                      "    return a.key < misspelt;\n"
                                      "}\n",
                                      4);
    INFO(in_less.message());
    CHECK(in_less.code() == StatusCode::compile_failed);
    CHECK_THAT(in_less.message(), contains("misspelt"));
    CHECK(names_line(in_less.message(), 8));

    const Status in_struct = refusal_of("\n\nstruct Record { floot key; };\n"
                                        "bool less(Record a, Record b) { return true; }\n",
                                        4);
    INFO(in_struct.message());
    CHECK(in_struct.code() == StatusCode::compile_failed);
    CHECK(names_line(in_struct.message(), 3));
}

TEST_CASE_METHOD(ComparatorTest, "a source without Record or less is refused by that name", "[records]") {
    CHECK_THAT(refusal_of("struct Record { uint key; };", 4).message(), contains("less"));
    CHECK_THAT(refusal_of("bool less(uint a, uint b) { return a < b; }", 4).message(), contains("Record"));
    CHECK(needless_step_down(sorter) == std::string());
}

TEST_CASE_METHOD(ComparatorTest, "a struct of another size is refused with both numbers", "[records]") {
    const std::string less = "\nbool less(Record a, Record b) { return a.p.x < b.p.x; }";
    const Status padded = refusal_of("struct Record { vec3 p; };" + less, 12);
    CHECK(padded.code() == StatusCode::invalid_argument);
    CHECK_THAT(padded.message(),
               contains("record_size") && contains("12") && contains("16") && contains("vec3"));

    const Status shorter = refusal_of("struct Record { vec2 p; uint id; };" + less, 100);
    CHECK(shorter.code() == StatusCode::invalid_argument);
    CHECK_THAT(shorter.message(), contains("100") && contains("16"));
}

} // namespace glsort::test
