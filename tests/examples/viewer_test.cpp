// Runs glsort-viewer, and compares its screenshots with frames drawn here in an order sorted on the CPU.
#include "disc_renderer.hpp"
#include "image.hpp"
#include "support/catch.hpp"
#include "support/gl/buffer.hpp"
#include "support/gl/context.hpp"

#include <stb_image.h>

#include <algorithm>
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

Run run_viewer(const std::string& arguments) {
    const std::string command = "\"" VIEWER_PROGRAM "\" " + arguments + " >viewer.log 2>&1";
    const int status = std::system(command.c_str());
    std::ifstream log("viewer.log");
    return {status == 0, {std::istreambuf_iterator<char>(log), {}}};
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

/// Every disc, none culled, farthest first. `volatile` rounds each product, as the sorter's `precise` does.
std::vector<GLuint> back_to_front(const std::vector<Disc>& discs, const glm::mat4& m) {
    std::vector<float> view_z;
    for (const Disc& disc : discs) {
        const volatile float x = m[0][2] * disc.position.x;
        const volatile float y = m[1][2] * disc.position.y;
        const volatile float z = m[2][2] * disc.position.z;
        view_z.push_back(((x + y) + z) + m[3][2]);
    }
    std::vector<GLuint> order(discs.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](GLuint a, GLuint b) { return view_z[a] < view_z[b]; });
    return order;
}

Image draw_in_cpu_order(const std::vector<Disc>& discs, const OrbitCamera& camera) {
    const glsort::support::Context context;
    const View view = camera.view(width, height);
    const DiscRenderer renderer(discs);
    const Buffer indices(back_to_front(discs, view.model_view));
    const Buffer command(std::vector<DrawCommand>{{static_cast<GLuint>(discs.size())}});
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

TEST_CASE("splats are soft discs of their own colour, upright, the nearer on top") {
    // Red is nearer than blue, which comes later. Green is above both: splat files have Y down and Z ahead.
    std::ofstream("splats.ply")
        << "ply\nformat ascii 1.0\nelement vertex 5\nproperty float x\nproperty float y\n"
           "property float z\nproperty float f_dc_0\nproperty float f_dc_1\n"
           "property float f_dc_2\nproperty float opacity\nproperty float scale_0\n"
           "property float scale_1\nproperty float scale_2\nend_header\n"
           "0 0 -1 9 -9 -9 9 -2 -2 -2\n0 0 1 -9 -9 9 9 -2 -2 -2\n"
           "0 -1 0 -9 9 -9 9 -2 -2 -2\n0 1 0 9 9 9 -9 -2 -2 -2\nnan 0 0 0 0 0 0 0 0 0\n";
    const Image sorted = screenshot("splats.ply --yaw 0 --pitch 0");
    CHECK(pixel(sorted, 100, 75)[0] > 245);
    CHECK((pixel(sorted, 110, 75)[0] > 100 && pixel(sorted, 110, 75)[0] < 200));
    CHECK(pixel(sorted, 100, 25)[1] > 245);
    CHECK(pixel(sorted, 100, 124) == pixel(sorted, 0, 0));
    CHECK(pixel(screenshot("splats.ply --yaw 0 --pitch 0 --unsorted"), 100, 75)[2] > 245);
}

TEST_CASE("a flat scan far from the origin is centred and laid level") {
    ply::Cloud cloud;
    cloud.positions = {{500000, 0, 0}, {500008, 6, 0}, {500004, 3, 0}};
    const std::vector<Disc> discs = to_discs(cloud, Up::automatic);
    CHECK((discs.at(1).position == glm::vec3(0.8F, 0, -0.6F)));
    CHECK((discs.at(2).position == glm::vec3(0)));
}

TEST_CASE("bad input ends the viewer with a message") {
    const std::string properties = "\nproperty float x\nproperty float y\nproperty float z\nend_header\n";
    std::ofstream("lying.ply") << "ply\nformat binary_little_endian 1.0\nelement vertex 4000000000"
                               << properties;
    std::ofstream("empty.ply") << "ply\nformat ascii 1.0\nelement vertex 0" << properties;
    const auto [arguments, message] = GENERATE(table<std::string, std::string>({
        {"lying.ply --screenshot viewer.png", "lying.ply: the file is cut off"},
        {"empty.ply --screenshot viewer.png", "no point"},
        {"--yaw nan --screenshot viewer.png", "--yaw"},
        {"--points 10 --screenshot no/such/folder.png", "cannot write no/such/folder.png"},
    }));
    const Run run = run_viewer(arguments);
    CHECK_FALSE(run.succeeded);
    CHECK_THAT(run.output, contains(message));
}
