#include "tool_test.hpp"

#include "common/io/files.hpp"
#include "common/io/key_file.hpp"

using namespace glsort;
using namespace glsort::test;
using namespace std::string_literals;
using support::Words;

namespace {

Words text_keys(const std::string& text, KeyType type = KeyType::u32) {
    return tool::parse_text_keys(text, type).words;
}

std::string npy(const std::string& dtype, const std::string& shape, const std::string& data,
                const std::string& fortran = "False") {
    const std::string header =
        "{'descr': " + dtype + ", 'fortran_order': " + fortran + ", 'shape': " + shape + ", }\n";
    return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data;
}

const std::string one_and_two = "\1\0\0\0\2\0\0\0"s;

} // namespace

TEST_CASE("text keys are read as debuggers and spreadsheets save them", "[key_file]") {
    const std::string text =
        GENERATE(as<std::string>{}, "30\n10\n255\n", "30\n10\n255", "30\r\n10\r\n255\r\n", "30\r10\r255\r",
                 "\xEF\xBB\xBF"
                 "30\n10\n255\n",
                 "key\n30\n10\n255\n", "\n\n30\n\n  10\t\n \n255\n\n", "0x1E\n0X0000000a\n0xff\n",
                 "\"key\"\n\"30\"\n\"10\"\n\"255\"\n", "sep=;\nMy keys;\n;\nkey;\n30;\n10;\n255;\n;\n",
                 "# frame 7\n30\n# more\n10\n255\n\x1A", "+30\n010\n255u\n",
                 "30.0\n10.00\n\xC2\xA0"
                 "255\n",
                 "\xFF\xFE"
                 "3\0"
                 "0\0\r\0\n\0"
                 "1\0"
                 "0\0\n\0"
                 "2\0"
                 "5\0"
                 "5\0"s,
                 "\xFE\xFF\0"
                 "3\0"
                 "0\0\n\0"
                 "1\0"
                 "0\0\n\0"
                 "2\0"
                 "5\0"
                 "5"s);
    INFO(text);
    CHECK(text_keys(text) == Words{30, 10, 255});
}

TEST_CASE("text keys keep every bit of each type", "[key_file]") {
    CHECK(text_keys("4294967295\n0\n") == Words{0xFFFFFFFF, 0});
    CHECK(text_keys("-2147483648\n2147483647\n\xE2\x88\x92"
                    "1\n0xFFFFFFFE\n",
                    KeyType::i32) == Words{0x80000000, 0x7FFFFFFF, 0xFFFFFFFF, 0xFFFFFFFE});
    CHECK(text_keys("18446744073709551615\n4294967296\n", KeyType::u64) ==
          Words{0xFFFFFFFF, 0xFFFFFFFF, 0, 1});
    CHECK(text_keys("-9223372036854775808\n", KeyType::i64) == Words{0, 0x80000000});
    CHECK(text_keys("-inf\n-0\n1.5f\n1E+00\n1e-45\n0x7FC00001\n-nan(ind)\n1.#INF\nNaN\n", KeyType::f32) ==
          Words{0xFF800000, 0x80000000, 0x3FC00000, 0x3F800000, 1, 0x7FC00001, 0xFFC00000, 0x7F800000,
                0x7FC00000});
    CHECK(text_keys("nan\n0.1\n", KeyType::f64) == Words{0, 0x7FF80000, 0x9999999A, 0x3FB99999});
    CHECK(text_keys("x,y\n1,-2\n3 4\n", KeyType::i32x2) == Words{1, 0xFFFFFFFE, 3, 4});
    // Just above the midpoint of two floats, and exactly on it as a double.
    CHECK(text_keys("1.00000005960464477539062500001", KeyType::f32) == Words{0x3F800001});
}

TEST_CASE("bad text is refused with its line and cause", "[key_file]") {
    struct Bad {
        std::string text;
        KeyType type;
        std::string message;
    };
    const std::vector<Bad> table{
        {" \r\n\r\n", KeyType::u32, "holds no numbers"},
        {"depth\n", KeyType::u32, "only text such as \"depth\""},
        {"1\r\n\r\nabc\r\n", KeyType::u32, "line 3: \"abc\" is not a number"},
        {"12x\n1\n", KeyType::u32, "line 1: \"12x\" is not a number"},
        {"DEADBEEF\n00000012\n", KeyType::u32, "line 1"},
        {"key\nn/a\n1\n", KeyType::u32, "line 2: \"n/a\" is not a number"},
        {"key\nabout 5\n1\n", KeyType::u32, "\"about 5\", is ambiguous"},
        {"key\n\xEF\xBC\x95\n1\n", KeyType::u32, "line 2"},
        {"#N/A\n1\n", KeyType::u32, "line 1"},
        {"key\n1,5\n", KeyType::f32, "line 2: \"1,5\" is ambiguous"},
        {"1 234\n", KeyType::u32, "ambiguous"},
        {"a;b\n1;2\n", KeyType::u32, "line 2: \"1;2\" is ambiguous"},
        {"12.000\n", KeyType::u32, "ambiguous"},
        {"-0x10\n", KeyType::i32, "ambiguous"},
        {"1\n2.5\n", KeyType::u32,
         "line 2: \"2.5\" is not written as a whole number. For floats, add --key f32"},
        {"4.29497E+09\n", KeyType::u64, "not written as a whole number"},
        {"-1\n", KeyType::u32, "--key i32"},
        {"4294967296\n", KeyType::u32, "outside the range of u32"},
        {"0x100000000\n", KeyType::f32, "outside the range of f32"},
        {"2147483648\n", KeyType::i32, "outside the range of i32"},
        {"18446744073709551616\n", KeyType::u64, "outside the range of u64"},
        {"1e39\n", KeyType::f32, "outside the range of f32"},
        {"1e-60\n", KeyType::f32, "outside the range of f32"},
        {"1.5\n2.5e", KeyType::f32, "line 2: \"2.5e\" is not a number"},
        {"1\n-", KeyType::i32, "line 2"},
        {"1\n0x", KeyType::u32, "line 2"},
        {"1\n\"2", KeyType::u32, "line 2"},
        {"1,2\n3\n", KeyType::u32x2, "line 2: \"3\" is not two numbers"},
        {"Y;X\n1;2\n", KeyType::u32x2, "puts y first"},
        {"4E+09\n", KeyType::u32, "not written as a whole number"},
        {"1.5e+00\n", KeyType::u32, "not written as a whole number"},
        {"9.007199254740992000e+15\n", KeyType::u64, "not written as a whole number"},
        {"5.000000000000000000e+09\n", KeyType::u32, "outside the range of u32"},
        {"\xE2\x80\x93"
         "5\n1\n2\n",
         KeyType::i32,
         "line 1: \"\xE2\x80\x93"
         "5\" is not a number"},
        {"key\n\xE2\x82\xAC"
         "5\n1\n",
         KeyType::u32, "line 2"},
        {"\xE2\x80\x94inf\n1\n", KeyType::f32, "line 1"},
        {"\x96"
         "5\n1\n",
         KeyType::i32, "line 1"},
        {"1,234,567\n", KeyType::u32, "ambiguous"},
        {"1,234,567.5\n", KeyType::f32, "ambiguous"},
        {"1,5;2,5\n", KeyType::f32, "ambiguous"},
        {"x,y,z\n1,2,3\n", KeyType::u32, "ambiguous"},
        {"1,2,3\n4,5,6\n", KeyType::u32, "ambiguous"},
        {"\xFF\xFE"
         "1\0\n\0\0\xD8"s,
         KeyType::u32, "line 2: broken UTF-16"},
        {"1\n2\0\0"s, KeyType::u32, "line 2: a zero byte"},
        {"\xFF\xFE"
         "1",
         KeyType::u32, "cut off at byte 3"},
    };
    for (const Bad& bad : table) {
        INFO(bad.text);
        CHECK_THAT(input_error_of([&] { text_keys(bad.text, bad.type); }), contains(bad.message));
    }
}

TEST_CASE("a .npy file brings its own type", "[key_file]") {
    const auto is = [](const std::string& bytes, KeyType type, const Words& words) {
        const tool::KeyFile file = tool::parse_npy_keys(bytes, std::nullopt);
        return file.type == type && file.words == words;
    };
    CHECK(is(npy("'<f4'", "(2,)", one_and_two), KeyType::f32, {1, 2}));
    CHECK(is(npy("'<u4'", "(2, 1)", one_and_two, "True"), KeyType::u32, {1, 2}));
    CHECK(is(npy("'<i8'", "()", one_and_two), KeyType::i64, {1, 2}));
    CHECK(is(npy("'>u4'", "(2,)", one_and_two), KeyType::u32, {0x01000000, 0x02000000}));
    CHECK(is(npy("'>u8'", "(1,)", one_and_two), KeyType::u64, {0x02000000, 0x01000000}));
    CHECK(is(npy("'<i4'", "(2, 2)", one_and_two + one_and_two), KeyType::i32x2, {1, 2, 1, 2}));
    CHECK(
        is(npy("'<u4'", "(2,)", one_and_two).replace(6, 1, "\2").insert(10, 2, '\0'), KeyType::u32, {1, 2}));
}

TEST_CASE("a bad .npy file is refused", "[key_file]") {
    const auto error = [](const std::string& bytes, std::optional<KeyType> type = std::nullopt) {
        return input_error_of([&] { tool::parse_npy_keys(bytes, type); });
    };
    const std::string good = npy("'<u4'", "(2,)", one_and_two);
    for (std::size_t size = 1; size < good.size(); ++size) {
        CHECK_THAT(error(good.substr(0, size)),
                   contains("cut off") && contains("byte " + std::to_string(size)));
    }
    CHECK_THAT(error(good + "x"), contains("goes on after its array"));
    CHECK_THAT(error(good, KeyType::f32), contains("holds u32 keys, but --key says f32"));
    CHECK_THAT(error(one_and_two), contains("not a NumPy file"));
    CHECK_THAT(error(std::string(good).replace(6, 1, "\7")), contains("version 7"));
    CHECK_THAT(error(npy("'<c8'", "(1,)", one_and_two)), contains("dtype \"<c8\""));
    CHECK_THAT(error(npy("[('a', '<u4')]", "(2,)", one_and_two)), contains("structured"));
    CHECK_THAT(error(npy("'<f4'", "(2, 3)", "")), contains("ambiguous"));
    CHECK_THAT(error(npy("'<u4'", "(4294967296, 4294967296)", "")), contains("bad shape"));
    CHECK_THAT(error(npy("'<u4'", "(0,)", "")), contains("empty"));
    CHECK_THAT(error(npy("'<u4'", "(4611686018427387906,)", one_and_two)), contains("bad shape"));
}

TEST_CASE("the extension chooses a key file's format", "[key_file]") {
    const TemporaryFolder folder;
    const auto read = [&](const std::string& name, const std::string& bytes,
                          std::optional<KeyType> type = {}) {
        return tool::read_key_file(folder.write(name, bytes), type);
    };
    CHECK(read("a.bin", "\1\2\3\4").words == Words{0x04030201});
    CHECK(read("a.f32", one_and_two).type == KeyType::f32);
    CHECK(read("a.f32", one_and_two, KeyType::u64).type == KeyType::u64);
    CHECK(read("a.CSV", "key\n7\n").header_lines == std::vector<std::string>{"key"});
    CHECK(read("a.bin", npy("'<f4'", "(2,)", one_and_two)).words == Words{1, 2});

    CHECK_THAT(input_error_of([&] { read("a.bin", ""); }), contains("a.bin: is empty"));
    CHECK_THAT(input_error_of([&] { read("a.bin", one_and_two + "\1"); }), contains("cut off at byte 9"));
    CHECK_THAT(input_error_of([&] { read("a.bin", "\1\2\3\4", KeyType::f64); }),
               contains("4 of a f64's 8 bytes"));
    CHECK_THAT(input_error_of([&] { read("a.xlsx", one_and_two); }), contains("workbook"));
    CHECK_THAT(input_error_of([&] { tool::read_key_file(folder.path("none"), {}); }),
               contains("none: cannot be read"));
    CHECK_THAT(input_error_of([&] { tool::read_key_file(folder.path(""), {}); }), contains("is a directory"));
}

TEST_CASE("whole numbers are read as NumPy saves them", "[key_file]") {
    CHECK(text_keys("5.000000000000000000e+00\n7.000000000000000000e+04\n0.000000000000000000e+00\n") ==
          Words{5, 70000, 0});
    CHECK(text_keys("-2.147483648000000000e+09\n1.234E+03\n7E+00", KeyType::i32) ==
          Words{0x80000000, 1234, 7});
    CHECK(text_keys("5 3 70000\n") == Words{5, 3, 70000});
    CHECK(text_keys("5, 3, 700") == Words{5, 3, 700});
}

TEST_CASE("a file of an unknown name is never sorted as raw words, and --format reads it", "[key_file]") {
    const TemporaryFolder folder;
    std::string utf16;
    for (const char c : "5\r\n3\r\n700\r\n"s)
        utf16 += {c, '\0'};
    const std::vector<std::string> texts{"\xFF\xFE" + utf16, "5\r3\r700\r", "5,3,700", "5\n3\n700\n",
                                         "Gr\366\337e\n5\n3\n700\n"};
    for (const std::string& text : texts) {
        INFO(text);
        const std::string file = folder.write("keys.dat", text);
        CHECK_THAT(input_error_of([&] { tool::read_key_file(file, {}); }), contains("--format text"));
        CHECK(tool::read_key_file(file, {}, "text").words == Words{5, 3, 700});
    }
    for (const char* name : {"keys.pt", "scan.ply", "scene.splat", "keys"}) {
        const ToolRun run = run_tool("--keys-file", {folder.write(name, one_and_two)});
        CHECK(run.exit_code == 2);
        CHECK_THAT(run.err, contains(name) && contains("--format raw"));
    }
    CHECK(tool::read_key_file(folder.write("a.txt", "1234"), {}, "raw").words == Words{0x34333231});
    CHECK(tool::read_key_file(folder.write("a.raw", "2\0\0\0"
                                                    "3\0\0\0"s),
                              {})
              .words == Words{50, 51});

    const std::string file = folder.write("keys.dat", "5\n3\n700\n");
    const ToolRun run =
        run_tool("--format text --path portable --keys-file", {file, "--json", folder.path("j")});
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, contains("Read 3 u32 keys"));
    CHECK_THAT(tool::read_file(folder.path("j")), contains("keys.dat --format text"));
    CHECK_THAT(run_tool("--format ply --keys-file", {file}).err, contains("text, npy or raw"));
    CHECK_THAT(run_tool("--format text").err, contains("--format needs an input file"));
}

TEST_CASE("a .npy file may hold one pair, columns or narrow numbers", "[key_file]") {
    const auto is = [](const std::string& bytes, KeyType type, const Words& words,
                       std::optional<KeyType> key = {}) {
        const tool::KeyFile file = tool::parse_npy_keys(bytes, key);
        return file.type == type && file.words == words;
    };
    CHECK(is(npy("'<u4'", "(1, 2)", one_and_two), KeyType::u32x2, {1, 2}));
    CHECK(is(npy("'<u4'", "(1, 2)", one_and_two), KeyType::u32, {1, 2}, KeyType::u32));
    CHECK(is(npy("'<u4'", "(2,)", one_and_two), KeyType::u32x2, {1, 2}, KeyType::u32x2));
    CHECK(is(npy("'|u1'", "(3, 2)", "\1\2\3\4\5\xFF", "True"), KeyType::u32x2, {1, 4, 2, 5, 3, 255}));
    CHECK(is(npy("'>i2'", "(2,)", "\xFF\xFE\1\2"), KeyType::i32, {0xFFFFFFFE, 0x102}));
    // 1, -0, the least denormal and -infinity.
    CHECK(is(npy("'<f2'", "(4,)", "\0\x3C\0\x80\1\0\0\xFC"s), KeyType::f32,
             {0x3F800000, 0x80000000, 0x33800000, 0xFF800000}));
}

TEST_CASE("positions come from .npy and raw files too", "[key_file]") {
    const TemporaryFolder folder;
    const Words words{0x3F800000, 0xC0000000, 0};
    const std::string floats = "\0\0\x80\x3F\0\0\0\xC0\0\0\0\0"s;
    const std::string doubles = "\0\0\0\0\0\0\xF0\x3F\0\0\0\0\0\0\0\xC0"s + std::string(8, '\0');
    const auto read = [&](const std::string& name, const std::string& bytes, const std::string& format = "") {
        return tool::read_position_file(folder.write(name, bytes), format);
    };
    CHECK(read("a.npy", npy("'<f4'", "(1, 3)", floats)) == words);
    CHECK(read("a.dat", npy("'<f8'", "(1, 3)", doubles), "npy") == words);
    CHECK(read("a.xyz", floats, "raw") == words);
    CHECK_THAT(input_error_of([&] { read("a.npy", npy("'<f4'", "(3, 1)", floats)); }), contains("(n, 3)"));
    CHECK_THAT(input_error_of([&] { read("a.npy", npy("'<i4'", "(1, 3)", floats)); }), contains("integers"));
    CHECK_THAT(input_error_of([&] { read("a.xyz", one_and_two, "raw"); }), contains("12 each"));
}

TEST_CASE("narrow keys are read raw, or from numbers that they hold exactly") {
    const TemporaryFolder folder;
    const auto read = [&](const std::string& name, const std::string& bytes, std::optional<KeyType> type) {
        return tool::read_key_file(folder.write(name, bytes), type).words;
    };
    CHECK(read("a.u16", "\x01\x02\x03\xFF\x05\x06", {}) == Words{0x0201, 0xFF03, 0x0605});
    CHECK(read("a.txt", "-128\n127\n", KeyType::i8) == Words{0x80, 0x7F});
    CHECK(read("a.txt", "-2\n0.5\ninf\n", KeyType::f16) == Words{0xC000, 0x3800, 0x7C00});
    CHECK_THAT(input_error_of([&] { read("a.txt", "1\n256\n", KeyType::u8); }), contains("key 1 is 256"));
    CHECK_THAT(input_error_of([&] { read("a.txt", "0.1\n", KeyType::f16); }),
               contains("no f16 holds exactly"));
    CHECK_THAT(input_error_of([&] { read("a.i16", "\x01\x02\x03", {}); }), contains("cut off"));
}
