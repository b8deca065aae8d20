// Chooses the reader for a file, and holds the one for .splat, which has no header to go by.
#include "common/io/ply.hpp"

#include "common/io/ply_rows.hpp"

#include <algorithm>
#include <fstream>

namespace ply {
namespace {

// A .splat file is the data of this PLY header.
Header splat_header(const Input& input) {
    constexpr std::uint64_t row_bytes = 32;
    if (input.bytes_left() % row_bytes != 0) {
        throw Error("the file is cut off, or no .splat file: it has " + std::to_string(input.bytes_left()) +
                    " bytes, and each splat takes 32");
    }
    Element splats{"splat", input.bytes_left() / row_bytes, {}};
    for (const char* name : {"x", "y", "z", "sigma x", "sigma y", "sigma z"})
        splats.properties.push_back({name, {Type::Kind::real, 4}, std::nullopt});
    for (const char* name : {"red", "green", "blue", "alpha", "turn w", "turn x", "turn y", "turn z"})
        splats.properties.push_back({name, {Type::Kind::unsigned_integer, 1}, std::nullopt});
    return {Format::binary_little_endian, {splats}};
}

// Any bytes read as floats. Those of text or of another format mostly give sizes that are negative or vast.
void check_plausible(const Cloud& cloud) {
    const auto is_size = [](float sigma) { return sigma >= 0 && sigma < 1e6F; };
    const auto is_plausible = [&](const Shape& shape) {
        return std::all_of(shape.sigmas.begin(), shape.sigmas.end(), is_size);
    };
    const auto plausible =
        static_cast<std::size_t>(std::count_if(cloud.shapes.begin(), cloud.shapes.end(), is_plausible));
    if (2 * plausible < cloud.shapes.size())
        throw Error("not a .splat file: most of its splats have impossible sizes. A failed download or a Git "
                    "LFS pointer looks like this.");
}

Cloud read_splat(std::istream& stream) {
    Input input(stream);
    const std::string_view start = input.peek(4);
    if (start == "ply\n" || start == "ply\r") return read(stream.seekg(0));
    Cloud cloud;
    read_rows(splat_header(input), input, [&](const Element& /*splats*/, const Row& row) {
        const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(row[i]); };
        const auto turn = [&](std::size_t i) { return to_float(row[i] / 128 - 1); };
        cloud.positions.push_back({row[0], row[1], row[2]});
        cloud.colors.push_back({byte(6), byte(7), byte(8), byte(9)});
        cloud.shapes.push_back({{to_float(row[3]), to_float(row[4]), to_float(row[5])},
                                {turn(10), turn(11), turn(12), turn(13)}});
    });
    check_plausible(cloud);
    return cloud;
}

Cloud read_by_extension(std::istream& stream, const std::string& extension) {
    if (extension == ".spz" || extension == ".sog" || extension == ".ksplat") {
        throw Error(extension +
                    " files are not read. Convert it first: npx @playcanvas/splat-transform scene" +
                    extension + " scene.ply");
    }
    if (extension == ".json")
        throw Error("SOG's meta.json is not read. Convert it first: npx @playcanvas/splat-transform "
                    "meta.json scene.ply");
    if (extension == ".glb" || extension == ".gltf")
        throw Error(extension + " files are not read. Export the points or splats as PLY.");
    return extension == ".splat" ? read_splat(stream) : read(stream);
}

} // namespace

Cloud read(const std::filesystem::path& file) {
    try {
        std::error_code error;
        const std::filesystem::file_status status = std::filesystem::status(file, error);
        if (!std::filesystem::exists(status)) throw Error(error ? error.message() : "no such file");
        if (!std::filesystem::is_regular_file(status)) throw Error("not an ordinary file");
        std::ifstream stream(file, std::ios::binary);
        if (!stream) throw Error("cannot open the file for reading");
        return read_by_extension(stream, glsort::lower_case(file.extension().string()));
    } catch (const Error& error) {
        throw Error(file.string() + ": " + error.what());
    }
}

} // namespace ply
