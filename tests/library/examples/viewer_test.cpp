// Runs glsort-viewer, and compares its screenshots with frames drawn here in an order sorted on the CPU.
#include "common/gl/buffer.hpp"
#include "common/gl/context.hpp"
#include "image.hpp"
#include "splat_renderer.hpp"
#include "support/catch.hpp"

#include <glm/glm.hpp>
#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <numeric>

using namespace viewer;
using glsort::support::Buffer;
using glsort::test::contains;

namespace {

constexpr int width = 201;
constexpr int height = 150;

struct Run {
    bool succeeded = false;
    std::string output;
};

std::string contents_of(const std::string& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

Run run_viewer(const std::string& arguments) {
    const std::string command = "\"" VIEWER_PROGRAM "\" " + arguments + " >viewer.log 2>&1";
    const int status = std::system(command.c_str());
    return {status == 0, contents_of("viewer.log")};
}

Image screenshot(const std::string& arguments) {
    std::filesystem::remove("viewer.png");
    const Run run = run_viewer(arguments + " --screenshot viewer.png --width " + std::to_string(width) +
                               " --height " + std::to_string(height));
    INFO(run.output);
    REQUIRE(run.succeeded);
    Image image;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load("viewer.png", &image.width, &image.height, nullptr, 3), stbi_image_free);
    REQUIRE((pixels != nullptr && image.width == width && image.height == height));
    image.rgb.assign(pixels.get(), pixels.get() + std::size_t{3} * width * height);
    return image;
}

/// Every splat, none culled, farthest first. `volatile` rounds each product, as the sorter's `precise` does.
std::vector<GLuint> back_to_front(const std::vector<Splat>& splats, const glm::mat4& m) {
    std::vector<float> view_z;
    for (const Splat& splat : splats) {
        const volatile float x = m[0][2] * splat.position.x;
        const volatile float y = m[1][2] * splat.position.y;
        const volatile float z = m[2][2] * splat.position.z;
        view_z.push_back(((x + y) + z) + m[3][2]);
    }
    std::vector<GLuint> order(splats.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](GLuint a, GLuint b) { return view_z[a] < view_z[b]; });
    return order;
}

Image draw_in_cpu_order(const std::vector<Splat>& splats, const OrbitCamera& camera) {
    const glsort::support::Context context;
    const View view = camera.view(width, height);
    const SplatRenderer renderer(splats);
    const Buffer indices(back_to_front(splats, view.model_view));
    const Buffer command(std::vector<DrawCommand>{{static_cast<GLuint>(splats.size())}});
    return capture(width, height, [&] { renderer.draw_indirect(view, indices.id(), command.id()); });
}

std::size_t differing_bytes(const Image& a, const Image& b) {
    return std::inner_product(a.rgb.begin(), a.rgb.end(), b.rgb.begin(), std::size_t{0}, std::plus<>(),
                              std::not_equal_to<>());
}

std::array<int, 3> pixel(const Image& image, std::size_t x, std::size_t y) {
    const std::size_t at = 3 * (y * width + x);
    return {image.rgb[at], image.rgb[at + 1], image.rgb[at + 2]};
}

void write_ply(const std::string& file, const std::vector<std::string>& properties,
               const std::vector<std::string>& rows, const std::string& comment = "") {
    std::ofstream stream(file);
    stream << "ply\nformat ascii 1.0\ncomment " << comment << "\nelement vertex " << rows.size() << '\n';
    for (const std::string& name : properties)
        stream << "property double " << name << '\n';
    stream << "end_header\n";
    for (const std::string& row : rows)
        stream << row << '\n';
}

/// Each row has a position, a colour, an opacity, the logarithms of three sigmas, and a rotation.
void write_splats(const std::string& file, const std::vector<std::string>& rows,
                  const std::string& comment = "") {
    write_ply(file,
              {"x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2", "opacity", "scale_0", "scale_1", "scale_2",
               "rot_0", "rot_1", "rot_2", "rot_3"},
              rows, comment);
}

} // namespace

TEST_CASE("the sorted picture is the CPU's, and the unsorted one is not") {
    // The second camera is inside the cloud, so most of it is culled.
    const auto [options, camera] = GENERATE(
        std::pair<std::string, OrbitCamera>{"", {}},
        std::pair<std::string, OrbitCamera>{" --yaw 200 --pitch -40 --distance 0.7", {200, -40, 0.7F}});
    const Image expected = draw_in_cpu_order(generate_rings(30000), camera);
    CHECK(differing_bytes(screenshot("--points 30000" + options), expected) == 0);
    CHECK(differing_bytes(screenshot("--points 30000 --unsorted" + options), expected) >
          expected.rgb.size() / 20);
}

TEST_CASE("splats are soft spots of their own colour, upright, the nearer on top") {
    // Red is nearer than blue, which comes later. Green is above both: splat files have Y down and Z ahead.
    write_splats("splats.ply", {"0 0 -1 9 -9 -9 9 -2 -2 -2 1 0 0 0", "0 0 1 -9 -9 9 9 -2 -2 -2 1 0 0 0",
                                "0 -1 0 -9 9 -9 9 -2 -2 -2 1 0 0 0", "0 1 0 9 9 9 -9 -2 -2 -2 1 0 0 0",
                                "nan 0 0 0 0 0 0 0 0 0 1 0 0 0", "0 0 0 9 9 9 9 0 0 0 nan 0 0 0"});
    const Image sorted = screenshot("splats.ply --yaw 0 --pitch 0");
    CHECK(pixel(sorted, 100, 75)[0] > 245);
    CHECK((pixel(sorted, 110, 75)[0] > 100 && pixel(sorted, 110, 75)[0] < 200));
    CHECK(pixel(sorted, 100, 25)[1] > 245);
    CHECK(pixel(sorted, 100, 124) == pixel(sorted, 0, 0));
    CHECK(pixel(screenshot("splats.ply --yaw 0 --pitch 0 --unsorted"), 100, 75)[2] > 245);
}

TEST_CASE("a long splat has the Gaussian's own brightness, along its turned axes") {
    // Sigmas of 0.3 and 0.05, turned 45 degrees from +X towards +Y, which is down. The quaternion is not
    // unit.
    write_splats("long.ply", {"0 0 0 9 9 9 20 -1.2039728 -2.9957323 -2.9957323 1.847759 0 0 0.765367"});
    const Image image = screenshot("long.ply --yaw 0 --pitch 0 --distance 3");
    const double pixels_a_unit = 0.5 * height / std::tan(glm::radians(22.5)) / 3;
    const auto squared_sigmas = [&](double distance, double sigma) {
        return distance * distance / (std::pow(sigma * pixels_a_unit, 2) + 0.3);
    };
    const int background = pixel(image, 0, 0)[0];
    double worst = 0;
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const glm::dvec2 from_centre = glm::dvec2(x, y) + 0.5 - glm::dvec2(width, height) / 2.0;
            const double alpha = std::exp(-0.25 * (squared_sigmas(from_centre.x + from_centre.y, 0.3) +
                                                   squared_sigmas(from_centre.x - from_centre.y, 0.05)));
            worst =
                std::max(worst, std::abs(pixel(image, x, y)[0] - (background + alpha * (255 - background))));
        }
    }
    // The cut at three sigmas takes 1.1%.
    CHECK(worst < 4);
}

TEST_CASE("a large splat shows while its centre is far outside the view") {
    write_splats("wide.ply", {"-1 0 0 9 -9 -9 9 -0.7 -0.7 -0.7 1 0 0 0", "1 0 0 9 9 9 -9 -5 -5 -5 1 0 0 0"});
    const Image image = screenshot("wide.ply --yaw 0 --pitch 0 --distance 0.5");
    CHECK(pixel(image, 0, 75)[0] > 100);
    CHECK(differing_bytes(image, screenshot("wide.ply --yaw 0 --pitch 0 --distance 0.5 --unsorted")) == 0);
}

TEST_CASE("several files are one scene, in one order") {
    const std::string red_in_front = "0 0 -1 9 -9 -9 0 -1 -1 -1 1 0 0 0";
    const std::string green_between = "0 0 0 -9 9 -9 0 -1 -1 -1 1 0 0 0";
    const std::string blue_behind = "0 0 1 -9 -9 9 0 -1 -1 -1 1 0 0 0";
    write_splats("ends.ply", {red_in_front, blue_behind});
    write_splats("middle.ply", {green_between});
    write_splats("ordered.ply", {blue_behind, green_between, red_in_front});
    const Image expected = screenshot("ordered.ply --unsorted");
    CHECK(differing_bytes(screenshot("ends.ply middle.ply"), expected) == 0);
    CHECK(differing_bytes(screenshot("ends.ply middle.ply --unsorted"), expected) != 0);
}

TEST_CASE("a scene stands upright if its header says that Z is up") {
    write_splats("z_up.ply", {"0 0 1 -9 9 -9 9 -2 -2 -2 1 0 0 0", "0 0 -1 9 -9 -9 9 -2 -2 -2 1 0 0 0"},
                 "Vertical Axis: z");
    const Image image = screenshot("z_up.ply --yaw 0 --pitch 0");
    CHECK(pixel(image, 100, 5)[1] > 245);
    CHECK(pixel(image, 100, 144)[0] > 245);
}

TEST_CASE("a scan far from the origin gives the picture of the same scan at the origin") {
    const auto hill_at = [](double east, double north) {
        std::vector<std::string> rows;
        for (int i = 0; i < 40; ++i) {
            for (int j = 0; j < 40; ++j) {
                rows.push_back(std::to_string(east + i / 16.0) + " " + std::to_string(north + j / 16.0) +
                               " " + std::to_string(i * j / 2048.0));
            }
        }
        write_ply("hill.ply", {"x", "y", "z"}, rows);
        return screenshot("hill.ply");
    };
    CHECK(differing_bytes(hill_at(500000, 5400000), hill_at(0, 0)) == 0);
}

TEST_CASE("a flat scan is centred and laid level") {
    ply::Cloud cloud;
    cloud.positions = {{500000, 0, 0}, {500008, 6, 0}, {500004, 3, 0}};
    const std::vector<Splat> splats = to_splats({cloud}, Up::automatic);
    CHECK((splats.at(1).position == glm::vec3(0.8F, 0, -0.6F)));
    CHECK((splats.at(2).position == glm::vec3(0)));
}

TEST_CASE("a screenshot replaces a picture, and never a scan") {
    write_ply("scan.ply", {"x", "y", "z"}, {"1 2 3"});
    const std::string scan = contents_of("scan.ply");
    for (const char* arguments : {"scan.ply --screenshot ./scan.ply", "--screenshot scan.ply"}) {
        const Run run = run_viewer(arguments);
        CHECK_FALSE(run.succeeded);
        CHECK_THAT(run.output, contains("scan.ply exists and is no PNG file"));
        CHECK(contents_of("scan.ply") == scan);
    }
    screenshot("scan.ply");
    const std::string picture = contents_of("viewer.png");
    CHECK(run_viewer("scan.ply --width 8 --height 8 --screenshot viewer.png").succeeded);
    CHECK(contents_of("viewer.png").size() < picture.size());
}

TEST_CASE("bad input ends the viewer with a message") {
    const std::string properties = "\nproperty float x\nproperty float y\nproperty float z\nend_header\n";
    std::ofstream("lying.ply") << "ply\nformat binary_little_endian 1.0\nelement vertex 4000000000"
                               << properties;
    std::ofstream("empty.ply") << "ply\nformat ascii 1.0\nelement vertex 0" << properties;
    const auto [arguments, message] = GENERATE(table<std::string, std::string>({
        {"lying.ply --screenshot viewer.png", "lying.ply: the file is cut off"},
        {"empty.ply --screenshot viewer.png", "no point"},
        {"a\x1b[2J.ply --screenshot viewer.png", "a\\x1b[2J.ply"},
        {"a\xc2\x9b\x7f.ply --screenshot viewer.png", "a\\x9b\\x7f.ply"},
        {"--\x9b", "--\xEF\xBF\xBD"},
        {"--yaw nan --screenshot viewer.png", "--yaw"},
        {"--points 10 --screenshot no/such/folder.png", "no/such/folder.png: cannot be written"},
    }));
    const Run run = run_viewer(arguments);
    CHECK_FALSE(run.succeeded);
    CHECK_THAT(run.output, contains(message));
}
