// The caller's key function: its results, its names and its mistakes.
#include "sort_test.hpp"

#include <regex>
#include <set>

namespace glsort::test {
namespace {

class KeyFunctionTest : public GpuTest {
protected:
    ComputedSortDesc desc_with(const std::string& source, KeyType type, std::uint64_t count) {
        ComputedSortDesc desc;
        desc.function = value_of(sorter.create_key_function({source, type}));
        desc.count = count;
        return desc;
    }

    /// The indices that were written. The others must stay.
    Words order_of(ComputedSortDesc desc) {
        const Buffer indices(Words(desc.count, untouched));
        const Buffer written(Words{untouched});
        desc.indices = indices.ref();
        desc.visible_count = written.ref();
        REQUIRE_OK(sorter.sort(desc));
        const std::uint32_t count = written.download().at(0);
        REQUIRE(count <= desc.count);
        CHECK_SAME(indices.download(std::uint64_t{4} * count), Words(desc.count - count, untouched));
        return indices.download(0, count);
    }

    Status refusal_of(const std::string& source, KeyType type = KeyType::u32) {
        return sorter.create_key_function({source, type}).status();
    }

    Sorter& sorter = shared_sorter({Path::automatic});
};

/// Every word of the library's shaders that a user's GLSL may define as a macro, but for those that it needs.
std::set<std::string> library_words() {
    const std::set<std::string> needed{"key",   "main", "bool",    "uint",  "out",   "return", "true",
                                       "false", "void", "defined", "uvec2", "ivec2", "int",    "if"};
    const std::regex word(R"(\b[A-Za-z]\w*)");
    std::set<std::string> words;
    for (const detail::ShaderFile& file : detail::shader_files()) {
        const std::string text = std::regex_replace(std::string(file.text), std::regex("//.*"), "");
        for (std::sregex_iterator at(text.begin(), text.end(), word), end; at != end; ++at) {
            const std::string name = at->str();
            if (needed.count(name) == 0 && !std::regex_search(name, std::regex("^(gl|GL)")))
                words.insert(name);
        }
    }
    return words;
}

} // namespace

TEST_CASE_METHOD(KeyFunctionTest, "a key function orders and drops elements", "[core]") {
    // Keys 4, 1, 0, 1, 4, 9 and 16.
    ComputedSortDesc desc = desc_with("bool key(uint element, out float k) {\n"
                                      "    float away = float(element) - 2.0;\n"
                                      "    k = away * away;\n"
                                      "    return element != 5u;\n"
                                      "}",
                                      KeyType::f32, 7);
    CHECK(order_of(desc) == Words{2, 1, 3, 0, 4, 6});
    const Buffer keys(Words(3, untouched));
    desc.keys_out = keys.ref();
    desc.order = Order::descending;
    desc.limit = 2;
    CHECK(order_of(desc) == Words{6, 0});
    CHECK(keys.download() == Words{bits_of(16), bits_of(4), untouched});
    desc.limit = 0;
    CHECK(order_of(desc).empty());
}

TEST_CASE_METHOD(KeyFunctionTest, "a bit range orders by those bits, and an empty one compacts", "[core]") {
    ComputedSortDesc desc =
        desc_with("const uint words[6] = uint[](0x132u, 0x021u, 0x000u, 0x330u, 0x219u, 0x420u);\n"
                  "bool key(uint element, out uint k) { k = words[element]; return k != 0u; }",
                  KeyType::u32, 6);
    const Buffer keys(Words(6, untouched));
    desc.keys_out = keys.ref();
    desc.begin_bit = 4;
    desc.end_bit = 8;
    CHECK(order_of(desc) == Words{4, 1, 5, 0, 3});
    CHECK(keys.download() == Words{0x219, 0x021, 0x420, 0x132, 0x330, untouched});
    desc.end_bit = 4;
    desc.order = Order::descending;
    CHECK(order_of(desc) == Words{0, 1, 3, 4, 5});
    CHECK(keys.download() == Words{0x132, 0x021, 0x330, 0x219, 0x420, untouched});
    desc.keys_out = {};
    desc.limit = 3;
    CHECK(order_of(desc) == Words{0, 1, 3});

    desc.end_bit = 33;
    CHECK_THAT(sorter.sort(desc).message(), contains("end_bit is 33"));
}

TEST_CASE_METHOD(KeyFunctionTest, "a key function runs at most twice for an element") {
    const std::string source =
        "layout(std430, binding = GLSORT_BUFFER_0) buffer Calls { uint calls[]; };\n"
        "bool key(uint element, out uint k) { atomicAdd(calls[element], 1u); k = ~element; return true; }";
    Sorter& each = shared_sorter({Path::automatic, GENERATE(true, false)});
    ComputedSortDesc desc;
    desc.function = value_of(each.create_key_function({source, KeyType::u32}));
    for (const std::uint32_t count : {1U, 700U, 30'001U}) {
        for (const std::uint32_t end_bit : {all_bits, 0U}) {
            CAPTURE(count, end_bit);
            const Buffer calls{Words(count)};
            const Buffer indices{Words(count)};
            desc.count = count;
            desc.end_bit = end_bit;
            desc.buffers[0] = calls.ref();
            desc.indices = indices.ref();
            REQUIRE_OK(each.sort(desc));
            CHECK_SAME(indices.download(), end_bit == 0 ? rising(count) : falling(count));
            const Words counted = calls.download();
            CHECK(*std::max_element(counted.begin(), counted.end()) <= (end_bit == 0 ? 1U : 2U));
        }
    }
}

TEST_CASE_METHOD(KeyFunctionTest, "a key function sees no element past a count on the GPU") {
    const std::string source =
        "layout(std430, binding = GLSORT_BUFFER_3) buffer Seen { uint greatest; };\n"
        "bool key(uint element, out uint k) { atomicMax(greatest, element); k = 0u; return true; }";
    ComputedSortDesc desc = desc_with(source, KeyType::u32, 30'000);
    const Buffer seen(Words{0});
    const Buffer count(Words{9'000});
    desc.buffers[3] = seen.ref();
    desc.count_buffer = count.ref();
    CHECK_SAME(order_of(desc), rising(9'000));
    CHECK(seen.download() == Words{8'999});
}

TEST_CASE_METHOD(KeyFunctionTest, "no name or macro of a key function collides with the library's") {
    const bool as_macros = GENERATE(true, false);
    std::string source = "bool key(uint element, out uint k) { k = ~element; return true; }\n";
    for (const std::string& word : library_words()) {
        if (as_macros) source += "#define " + word + " @\n";
        // Built-in names have no underscore, or are layout qualifiers, which are no keywords.
        if (!as_macros && word.find('_') != std::string::npos) source += "const uint " + word + " = 1u;\n";
    }
    if (!as_macros)
        source +=
            "struct Key { uint a; }; struct Element { uint a; }; struct Thread { uint a; }; uint memory, "
            "keys;\n";
    Sorter stored = make_sorter(Path::automatic, [] {
        detail::Hooks hooks;
        hooks.single_dispatch = false;
        return hooks;
    }());
    for (Sorter* each : {&sorter, &stored}) {
        const Buffer indices(Words(9'000));
        ComputedSortDesc desc;
        desc.function = value_of(each->create_key_function({source, KeyType::u32}));
        desc.count = 9'000;
        desc.indices = indices.ref();
        CHECK_OK(each->sort(desc));
        CHECK_SAME(indices.download(), falling(9'000));
    }
}

TEST_CASE_METHOD(KeyFunctionTest, "a key function's mistakes are refused at creation") {
    const Status typo = refusal_of("\xEF\xBB\xBF\n\nbool key(uint element, out uint k) { return nothing; }");
    CHECK(typo.code() == StatusCode::compile_failed);
    CHECK(names_line(typo.message(), 3));
    CHECK_THAT(typo.message(), !contains("100000"));

    const std::string for_uint = "bool key(uint element, out uint k) { k = element; return true; }";
    CHECK_THAT(refusal_of("// A key.\n #version 450\n" + for_uint).message(), contains("leave it out"));
    CHECK_THAT(refusal_of("uint other;").message(), contains("bool key(uint element, out uint k)"));
    CHECK_THAT(refusal_of("bool key(uint element, out float k) { k = 1.0; return true; }").message(),
               contains("out uint k"));
    CHECK_THAT(refusal_of(for_uint, KeyType::f32).message(), contains("out float k"));
    CHECK_THAT(refusal_of(for_uint, KeyType::u16).message(), contains("key_type"));
    CHECK_THAT(refusal_of("").message(), contains("source is empty"));
    CHECK_THAT(refusal_of("layout(std430, binding = 0) buffer Stray { uint bias; };\n"
                          "bool key(uint element, out uint k) { k = bias; return true; }")
                   .message(),
               contains("Stray") && contains("GLSORT_BUFFER_3"));

    std::string five_blocks;
    for (const char* name : {"a", "b", "c", "d", "e"})
        five_blocks += detail::concat("layout(std430, binding = GLSORT_BUFFER_0) buffer Block", name,
                                      " { uint ", name, "; };\n");
    CHECK_THAT(
        refusal_of(five_blocks + "bool key(uint element, out uint k) { k = a + b + c + d + e; return true; }")
            .message(),
        contains("join two"));
}

TEST_CASE_METHOD(KeyFunctionTest, "a destroyed key function is refused") {
    ComputedSortDesc desc =
        desc_with("bool key(uint element, out int k) { k = 0; return false; }", KeyType::i32, 0);
    CHECK_OK(sorter.sort(desc));
    CHECK_OK(sorter.destroy_key_function(desc.function));
    CHECK_THAT(sorter.sort(desc).message(), contains("create_key_function"));
    CHECK(sorter.destroy_key_function(desc.function).code() == StatusCode::invalid_argument);
}

} // namespace glsort::test
