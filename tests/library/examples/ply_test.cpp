#include "common/io/ply.hpp"
#include "support/catch.hpp"

#include <cmath>
#include <cstdio>
#include <fstream>
#include <memory>
#include <sstream>

using glsort::test::contains;
using namespace std::string_literals;

namespace {

using Positions = std::vector<ply::Position>;
using Colors = std::vector<ply::Color>;

ply::Cloud parse(const std::string& bytes) {
    std::istringstream stream(bytes);
    return ply::read(stream);
}

std::string header(const std::string& format, const std::string& count, const std::string& more = "") {
    return "ply\nformat " + format + " 1.0\nelement vertex " + count +
           "\nproperty float x\nproperty float y\nproperty float z\n" + more + "end_header\n";
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

constexpr const char* one_face = "element face 1\nproperty list uchar short vertex_indices\n";

/// (1, -2, 0.5), and a face of two indices.
std::string little_endian_file() {
    return header("binary_little_endian", "1", one_face) + "\0\0\x80\x3f\0\0\0\xc0\0\0\0\x3f\x02\0\0\0\0"s;
}

std::string compressed_header(int chunks, int vertices, std::vector<std::string> bounds = {}) {
    bounds.insert(bounds.begin(),
                  {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z", "min_scale_x", "min_scale_y",
                   "min_scale_z", "max_scale_x", "max_scale_y", "max_scale_z"});
    std::string text = "ply\nformat ascii 1.0\nelement chunk " + std::to_string(chunks) + "\n";
    for (const std::string& name : bounds)
        text += "property float " + name + "\n";
    text += "element vertex " + std::to_string(vertices) + "\n";
    for (const char* name : {"position", "rotation", "scale", "color"})
        text += "property uint packed_"s + name + "\n";
    return text + "end_header\n";
}

void check_shape(const ply::Shape& found, const ply::Shape& expected) {
    for (std::size_t i = 0; i < 3; ++i)
        CHECK(std::abs(found.sigmas[i] - expected.sigmas[i]) < 1e-5F);
    for (std::size_t i = 0; i < 4; ++i)
        CHECK(std::abs(found.rotation[i] - expected.rotation[i]) < 1e-3F);
}

} // namespace

TEST_CASE("ASCII files are read however they were saved") {
    const std::string plain =
        header("ascii", "2", "comment caf\xc3\xa9\n"s + one_face) + "1 -2.5 +3e2\n.5 0 7\n3 0 1 1\n";
    for (const std::string& text :
         {plain, replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"), replaced(plain, " ", " \t"),
          replaced(plain, "\n", " \n\n"), "\xEF\xBB\xBF" + plain, plain.substr(0, plain.size() - 1),
          plain + "\x1a"}) {
        INFO(text);
        const ply::Cloud cloud = parse(text);
        CHECK(cloud.positions == Positions{{1, -2.5F, 300}, {0.5F, 0, 7}});
        CHECK(cloud.colors.empty());
    }
}

TEST_CASE("binary files are read in either byte order, past other properties and elements") {
    CHECK(parse(little_endian_file()).positions == Positions{{1, -2, 0.5F}});
    CHECK(parse(little_endian_file() + "\n").positions.size() == 1);

    const std::string mixed =
        "ply\nformat binary_big_endian 1.0\nelement camera 1\nproperty uint id\n"
        "element nothing 18446744073709551615\nelement vertex 1\nproperty short z\n"
        "property list uchar uchar tags\nproperty double y\nproperty uint8 x\nend_header\n"
        "abcd\xff\xfe\x02xy\x3f\xf8\0\0\0\0\0\0\xc8"s;
    CHECK(parse(mixed).positions == Positions{{200, 1.5F, -2}});
}

TEST_CASE("a file of many blocks loses nothing at their seams") {
    constexpr int count = 30000;
    std::string text = header("ascii", std::to_string(count));
    std::string binary = replaced(header("binary_big_endian", std::to_string(count)), "float", "ushort");
    Positions expected;
    for (int i = 0; i < count; ++i) {
        text += std::to_string(i) + " 1 2\n";
        binary += {static_cast<char>(i >> 8), static_cast<char>(i), 0, 1, 0, 2};
        expected.push_back({static_cast<double>(i), 1, 2});
    }
    CHECK((parse(text).positions == expected));
    CHECK((parse(binary).positions == expected));
}

TEST_CASE("colours are scaled by their type") {
    const std::string rgb = "property uchar red\nproperty ushort green\nproperty float blue\n";
    CHECK(parse(header("ascii", "1", rgb) + "0 0 0 10 65535 0.2\n").colors == Colors{{10, 255, 51, 255}});
    CHECK(parse(header("ascii", "1", rgb + "property uchar alpha\n") + "0 0 0 0 257 nan 7\n").colors ==
          Colors{{0, 1, 0, 7}});
}

TEST_CASE("Gaussian splats give a colour, an opacity and a shape") {
    std::string properties;
    for (const char* name : {"f_dc_0", "f_dc_1", "f_dc_2", "f_rest_0", "opacity", "scale_0", "scale_1"})
        properties += "property float "s + name + "\n";
    const std::string row = "0 0 0 1 -1 9 5 1.0986123 0 1.0986123";

    check_shape(parse(header("ascii", "1", properties) + row).shapes.at(0), {{1, 3, 0}, {1, 0, 0, 0}});

    for (const char* name : {"scale_2", "rot_0", "rot_1", "rot_2", "rot_3"})
        properties += "property float "s + name + "\n";
    const ply::Cloud solid = parse(header("ascii", "1", properties) + row + " 1.609438 4 3 2 1\n");
    CHECK(solid.colors == Colors{{199, 56, 255, 191}});
    check_shape(solid.shapes.at(0), {{1, 3, 5}, {4, 3, 2, 1}});
}

TEST_CASE("compressed splats lie between the bounds of their own chunk") {
    // Fractions 1, 0, 1; Y the greatest, with W at its top and X and Z near 0; 0, 1, 0; 1, 0, 0.2 and 0.4.
    const std::string words = std::to_string(0xFFE007FF) + " " + std::to_string(0xBFF80200) + " " +
                              std::to_string(0x001FF800) + " " + std::to_string(0xFF003366) + "\n";
    const std::string first = "1 2 3 4 5 6 0 0 0.6931472 9 1.0986123 9";
    const ply::Cloud old = parse(compressed_header(1, 1) + first + "\n" + words);
    CHECK(old.positions == Positions{{4, 2, 6}});
    CHECK(old.colors == Colors{{255, 0, 51, 102}});
    check_shape(old.shapes.at(0), {{1, 3, 2}, {0.7071F, 0, 0.7071F, 0}});

    std::string text = compressed_header(2, 257, {"min_r", "min_g", "min_b", "max_r", "max_g", "max_b"}) +
                       first + " 0 0 0 1 1 1\n0 -7 0 8 0 9 0 0 0 0 0 0 0 0.4 0 0.2 1 2\n";
    for (int i = 0; i < 257; ++i)
        text += words;
    const ply::Cloud cloud = parse(text);
    CHECK(cloud.positions.at(255) == old.positions[0]);
    CHECK(cloud.positions.at(256) == ply::Position{8, -7, 9});
    CHECK(cloud.colors.at(256) == ply::Color{51, 102, 102, 102});
}

TEST_CASE("a .splat file is read by its name, and other splat formats are refused by theirs") {
    const auto read = [](const std::string& name, const std::string& bytes) {
        std::ofstream(name, std::ios::binary) << bytes;
        const std::unique_ptr<const char, int (*)(const char*)> remover(name.c_str(), std::remove);
        return ply::read(name);
    };
    const std::string one =
        "\0\0\x80\x3f\0\0\0\xc0\0\0\0\x3f\0\0\x80\x3f\0\0\0\x40\0\0\x80\x40\1\2\3\4\xc0\x80\x40\0"s;
    const ply::Cloud cloud = read("two.SPLAT", one + one);
    CHECK(cloud.positions == Positions(2, {1, -2, 0.5}));
    CHECK(cloud.colors == Colors(2, {1, 2, 3, 4}));
    check_shape(cloud.shapes.at(1), {{1, 2, 4}, {0.5F, 0, -0.5F, -1}});
    CHECK_THROWS_WITH(read("cut.splat", one + one.substr(1)), contains("cut.splat: the file is cut off"));
    CHECK(read("renamed.splat", little_endian_file()).positions == Positions{{1, -2, 0.5}});
    for (const std::string extension : {".spz", ".sog", ".ksplat"})
        CHECK_THROWS_WITH(read("a" + extension, one),
                          contains("splat-transform scene" + extension + " scene.ply"));
    CHECK_THROWS_WITH(read("meta.json", "{}"), contains("splat-transform meta.json scene.ply"));
    CHECK_THROWS_WITH(read("a.glb", "glTF"), contains(".glb files are not read"));

    for (std::string text :
         {"<!DOCTYPE html><html><body>404 Not Found</body></html>"s,
          "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a')}) {
        text.resize((text.size() + 31) / 32 * 32, ' ');
        CHECK_THROWS_WITH(read("text.splat", text), contains("not a .splat file"));
    }
    CHECK(read("one-bad.splat", one + std::string(32, '\xff')).positions.size() == 2);
}

TEST_CASE("a property's name may hold spaces") {
    const std::string more = "property float scalar_Scan Angle\nproperty float scalar_Scan "
                             "Direction\nproperty list uchar int near points\n";
    CHECK(parse(header("ascii", "1", more) + "1 2 3 nan 0 1 7\n").positions == Positions{{1, 2, 3}});
    CHECK_THROWS_WITH(parse(header("ascii", "0", "property list uchar int\n")), contains("expected"));
}

TEST_CASE("only a header that says so has Z up") {
    CHECK(parse(header("ascii", "0", "comment Vertical Axis: z\n")).z_is_up);
    CHECK_FALSE(parse(header("ascii", "0", "comment Vertical axis: y\n")).z_is_up);
}

TEST_CASE("Microsoft's spellings of NaN and infinity are read") {
    const ply::Cloud cloud = parse(header("ascii", "2", "property float nx\n") +
                                   "1 2 3 1.#QNAN\n-1.#INF00 -1.#IND 1.#INF 1.#QNAN0\n");
    CHECK(cloud.positions.at(0) == ply::Position{1, 2, 3});
    CHECK(cloud.positions.at(1)[0] == -INFINITY);
    CHECK(std::isnan(cloud.positions[1][1]));
    CHECK(cloud.positions[1][2] == INFINITY);
}

TEST_CASE("positions that are not finite are kept") {
    const ply::Position position = parse(header("ascii", "1") + "nan -inf 1e300\n").positions.at(0);
    CHECK(std::isnan(position[0]));
    CHECK(position[1] == -INFINITY);
    CHECK(ply::to_float(position[2]) == INFINITY);
}

TEST_CASE("a file that is cut off anywhere is refused") {
    const std::string whole = little_endian_file();
    for (std::size_t size = 3; size < whole.size(); ++size) {
        INFO(size);
        CHECK_THROWS_WITH(parse(whole.substr(0, size)), contains("cut off"));
    }
    CHECK_THROWS_WITH(parse(header("ascii", "2") + "10 20 30\n40 5"), contains(R"(ends at "vertex" 2 of 2)"));
}

TEST_CASE("a wrong file is refused with the cause") {
    const std::string ascii = header("ascii", "1");
    const std::vector<std::pair<std::string, std::string>> files{
        {"", "empty"},
        {"solid cube\n", "not a PLY file"},
        {"\xFF\xFEp\0l\0y\0"s, "UTF-16"},
        {header("binary_little_endian", "4000000000") + std::string(24, 0), "hold at most 2"},
        {header("ascii", "18446744073709551615") + "1 2 3\n", "hold at most 2"},
        {header("binary_little_endian", "1") + std::string(24, 0), "12 bytes more"},
        {replaced(little_endian_file(), "\x02", "\xff"), R"(ends at "face" 1 of 1)"},
        {header("ascii", "1", one_face) + "1 2 3\n-1\n", "negative"},
        {ascii + "1 2 3\n4 5 6\n", "line 9: more data"},
        {ascii + "1 2 3 4\n", "has 4 values, but the header declares 3"},
        {ascii + "1,5 2 3\n", R"(line 8: "1,5" is not a number)"},
        {ascii + std::string(std::size_t{3} << 20, 'x'), "not text"},
        {ascii + "1 2 3.#INF\n", "not a number"},
        {compressed_header(0, 1) + "0 0 0 0\n", "0 chunks are too few for 1"},
        {compressed_header(1, 1) + "0 0 0 0 0 0 0 0 0 0 0 0\n0 -1 0 0\n", "no 32-bit word"},
        {replaced(compressed_header(0, 0), "chunk", "block"), R"(need a "chunk")"},
        {replaced(compressed_header(0, 0), "max_y", "top"), "a chunk needs"},
        {replaced(compressed_header(0, 0), "packed_color", "color"), "needs packed_rotation"},
        {header("ascii", "-1"), "no count"},
        {header("ascii", "99999999999999999999"), "no count"},
        {header("utf8", "0"), "unknown format"},
        {header("ascii", "0", "property half w\n"), "unknown property type"},
        {header("ascii", "0", "property float x\n"), R"("x" twice)"},
        {replaced(ascii, "float z", "float w"), "x, y and z"},
        {replaced(ascii, "float z", "list uchar float z"), "is a list"},
        {replaced(ascii, "vertex", "point"), R"(no "vertex" element)"},
        {replaced(ascii, "end_header", "1 2 3\n4 5 6"), R"(Is "end_header" missing?)"},
        {replaced(ascii, "format", "comment"), R"(no "format")"},
        {replaced(ascii, "element", "comment"), "before any element"}};
    for (const auto& file : files)
        CHECK_THROWS_WITH(parse(file.first), contains(file.second));
    CHECK_THROWS_WITH(ply::read("no-such.ply"), contains("no-such.ply: "));
    CHECK_THROWS_WITH(ply::read("."), contains("not an ordinary file"));
}
