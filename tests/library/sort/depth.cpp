// Depth order and culling, on scenes small enough to work out on paper.
#include "sort_test.hpp"

#include <glsort/glm.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <cmath>

namespace glsort::test {
namespace {

using Point = std::array<float, 3>;
using Points = std::vector<Point>;

/// 90 degrees each way, from 1 to 3 away: w = -z, and clip z = -2z - 3.
constexpr Matrix perspective{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -1, 0, 0, -3, 0};

Points at_depths(std::initializer_list<float> depths) {
    Points points;
    for (const float depth : depths) {
        points.push_back({0, 0, -depth});
    }
    return points;
}

DepthSortDesc front_to_back() {
    DepthSortDesc desc;
    desc.order = DepthOrder::front_to_back;
    return desc;
}

DepthSortDesc culled(Culling culling) {
    DepthSortDesc desc = front_to_back();
    desc.projection = perspective;
    desc.culling = culling;
    return desc;
}

/// On every variant, exactly `expected` is written, and its length goes into the middle of a draw command.
void check_draw_order(const Buffer& positions, DepthSortDesc desc, const Words& expected) {
    if (desc.positions.buffer == 0) desc.positions = positions.ref();
    if (desc.count == unset_count) desc.count = positions.size() / 12;
    Words padded = support::packed(expected, desc.index_type == IndexType::u16 ? 16 : 32, untouched);
    padded.resize(6 * desc.count + 1, untouched);
    for (const Variant& variant : all_variants()) {
        // Only the sort differs between the paths, and the plain fields try that.
        const bool is_plain = desc.transforms.buffer == 0 && desc.radii.buffer == 0 &&
                              desc.primitive == Primitive::points &&
                              desc.position_format == PositionFormat::f32 && desc.key_steps == KeySteps::even;
        if (!is_plain && variant.path != Path::portable) continue;
        INFO(to_string(variant));
        const Buffer indices(Words(padded.size(), untouched));
        const Buffer command(Words{6, untouched, 7, 8, 9});
        desc.indices = indices.ref();
        desc.visible_count = command.ref(4, 4);
        CHECK_OK(shared_sorter(variant).sort(desc));
        CHECK(indices.download() == padded);
        CHECK(command.download() == Words{6, static_cast<std::uint32_t>(expected.size()), 7, 8, 9});
    }
}

void check_draw_order(const Points& points, const DepthSortDesc& desc, const Words& expected) {
    check_draw_order(Buffer(points), desc, expected);
}

} // namespace

TEST_CASE_METHOD(GpuTest, "both metrics sort both ways, and ties keep their order", "[core]") {
    // Depths 2, 1, 2, -3 and 1. Squared distances 4, 17, 5, 9 and 1.
    const Points points{{0, 0, -2}, {4, 0, -1}, {0, 1, -2}, {0, 0, 3}, {0, 0, -1}};
    DepthSortDesc desc;
    check_draw_order(points, desc, {0, 2, 1, 4, 3});
    desc.order = DepthOrder::front_to_back;
    check_draw_order(points, desc, {3, 1, 4, 0, 2});
    desc.metric = DepthMetric::distance;
    check_draw_order(points, desc, {4, 0, 2, 3, 1});
    desc.order = DepthOrder::back_to_front;
    check_draw_order(points, desc, {1, 3, 2, 0, 4});
}

TEST_CASE_METHOD(GpuTest, "the model-view matrix is column-major") {
    // The camera stands at x = 10 and looks towards lesser x.
    DepthSortDesc desc = front_to_back();
    desc.model_view = {0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, -10, 1};
    const Points points{{1, 0, 0}, {9, 0, 5}, {5, 0, 0}, {12, 0, 0}};
    check_draw_order(points, desc, {3, 1, 2, 0});
    desc.metric = DepthMetric::distance;
    check_draw_order(points, desc, {3, 2, 1, 0});
}

TEST_CASE_METHOD(GpuTest, "zeros and denormals tie, and NaN is the farthest") {
    const Points points = at_depths({NAN, 0.0F, 1e-40F, -0.0F, -1e-40F, 3e38F, -NAN, -1, 0.0F});
    check_draw_order(points, front_to_back(), {7, 1, 2, 3, 4, 8, 5, 0, 6});
    check_draw_order(points, {}, {0, 6, 5, 1, 2, 3, 4, 8, 7});
}

TEST_CASE_METHOD(GpuTest, "positions may have any stride and offset, and end at the last z") {
    const Buffer vertices(std::vector<float>{-9, 0, 0, -1, -9, -9, 0, 0, -3, -9, -9, 0, 0, -2});
    DepthSortDesc desc;
    desc.positions = vertices.ref(4);
    desc.position_stride = 20;
    desc.count = 3;
    check_draw_order(vertices, desc, {1, 2, 0});
}

TEST_CASE_METHOD(GpuTest, "each culling mode keeps what the manual says", "[core]") {
    const Points points{
        {0, 0, -2},     // 0: in the middle
        {2, 0, -2},     // 1: on the right plane
        {0, -2.5F, -2}, // 2: below
        {0, 0, 2},      // 3: behind the camera
        {0, 0, -0.5F},  // 4: before the near plane
        {0, 0, -1},     // 5: on the near plane, where clip z = -w
        {0, 0, -3},     // 6: on the far plane
        {0, 0, -4},     // 7: past it
        {0, 0, -1.5F},  // 8: where clip z = 0
        {NAN, 0, -2},   // 9
        {0, 0, 0},      // 10: where w = 0
        {-3, 0, -2},    // 11: on the left edge of a margin of a half
    };
    DepthSortDesc desc = front_to_back();
    desc.projection = perspective;
    desc.culling = Culling::sides;
    check_draw_order(points, desc, {4, 5, 8, 0, 6, 7});
    desc.culling = Culling::frustum;
    check_draw_order(points, desc, {5, 8, 0, 6});
    desc.culling = Culling::frustum_zero_to_one;
    check_draw_order(points, desc, {8, 0, 6});
    desc.cull_margin = 0.5F;
    check_draw_order(points, desc, {8, 0, 1, 2, 6});
}

TEST_CASE_METHOD(GpuTest, "with nothing to draw, the visible count is 0") {
    DepthSortDesc desc;
    desc.projection = perspective;
    desc.culling = Culling::sides;
    check_draw_order(at_depths({-1, -2}), desc, {});
    desc.count = 0;
    check_draw_order(at_depths({1, 2}), desc, {});
    desc.culling = Culling::none;
    check_draw_order(at_depths({1, 2}), desc, {});
}

TEST_CASE_METHOD(GpuTest, "fewer key bits quantise the given range, and clamp the rest") {
    DepthSortDesc desc = front_to_back();
    desc.key_bits = 2;
    desc.min_depth = 2;
    desc.max_depth = 6;
    const Points points = at_depths({100, 3.75F, 5.5F, 3, 2.5F, 1, NAN, 4});
    // Keys 3, 1, 3, 1, 0, 0, 3 and 2.
    check_draw_order(points, desc, {4, 5, 1, 3, 7, 0, 2, 6});
    desc.order = DepthOrder::back_to_front;
    check_draw_order(points, desc, {0, 2, 6, 7, 1, 3, 4, 5});
    // From 4 to 36 in steps of 8: keys 3, 1, 3, 0, 0, 0, 3 and 1.
    desc.metric = DepthMetric::distance;
    check_draw_order(points, desc, {0, 2, 6, 1, 7, 3, 4, 5});
}

TEST_CASE_METHOD(GpuTest, "an index list is sorted, and numbers past the positions are not followed") {
    const Buffer positions(at_depths({1, 3, 2, 0.5F}));
    // 0x40000000 times the stride of 12 wraps round to vertex 0.
    const Buffer list(Words{2, 3, 0, 2, UINT32_MAX, 0x40000000, 1});
    const Buffer live(Words{6});
    DepthSortDesc desc = front_to_back();
    desc.positions = positions.ref(0, 36);
    desc.input_indices = list.ref();
    desc.count = 7;
    check_draw_order(positions, desc, {0, 2, 2, 1, 3, UINT32_MAX, 0x40000000});
    desc.count_buffer = live.ref();
    check_draw_order(positions, desc, {0, 2, 2, 3, UINT32_MAX, 0x40000000});
    desc.culling = Culling::sides;
    desc.projection = perspective;
    check_draw_order(positions, desc, {0, 2, 2});
    desc.count = 1;
    check_draw_order(positions, desc, {2});
}

TEST_CASE_METHOD(GpuTest, "a cloud of several tiles is culled and sorted", "[core]") {
    check_case(case_from("--depth --cull frustum --stride 28", 9'000));
}

TEST_CASE_METHOD(GpuTest, "culling by the sides does not look at z, even if it is NaN") {
    Case c = case_from(GENERATE("--depth --cull sides", "--depth --cull frustum"), 100);
    c.given_camera.emplace().projection = perspective;
    c.given_camera->projection[14] = std::numeric_limits<float>::quiet_NaN();
    check_case(c);
}

TEST_CASE_METHOD(GpuTest, "a large cloud is culled and sorted from several cameras") {
    for (const Case& c : support::cases_from({{"--depth", ""}, {"--cull", "sides"}, {"--key-bits", "16"}}))
        check_case(shared_runner({Path::automatic}), with_count(c, 150'001));
}

TEST_CASE_METHOD(GpuTest, "a left-handed camera's matrices are taken as they are") {
    DepthSortDesc desc;
    set_camera(desc, glm::lookAtLH(glm::vec3(0, 0, -5), glm::vec3(0), glm::vec3(0, 1, 0)),
               glm::perspectiveLH(1.0F, 1.0F, 0.1F, 100.0F));
    desc.culling = Culling::frustum;
    desc.forward = Forward::positive_z;
    check_draw_order(Points{{0, 0, 1}, {0, 0, 2}, {0, 0, 3}, {0, 0, -9}}, desc, {2, 1, 0});
}

TEST_CASE_METHOD(GpuTest, "each vertex picks a transform, and one past the end is farthest") {
    // The second doubles z, and then moves 10 away.
    const Buffer transforms(
        std::vector<Matrix>{identity_matrix, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, -10, 1}});
    const Buffer picks(Words{1, 9, 0, 9, 2, 9, 1, 9, 0});
    DepthSortDesc desc = front_to_back();
    desc.transforms = transforms.ref();
    desc.transform_indices = picks.ref();
    desc.transform_index_stride = 8;
    const Points points = at_depths({1, 11, 0, -4, 3});
    check_draw_order(points, desc, {3, 4, 1, 0, 2});
    desc.transforms.size = 60;
    check_draw_order(points, desc, {0, 1, 2, 3, 4});
}

TEST_CASE_METHOD(GpuTest, "a sphere is kept while it reaches inside every plane", "[core]") {
    // The side planes are tilted by 45 degrees, so 1 beside one is 0.707 from it.
    const Points points{{3, 0, -2}, {3, 0, -2}, {0, 0, -4}, {0, 0, -4},
                        {0, 0, 1},  {0, 0, 1},  {0, 0, -2}, {9e9F, 0, -2}};
    const Buffer radii(std::vector<float>{0.70F, 0.71F, 0.9F, 1, 1.1F, 2, NAN, INFINITY});
    DepthSortDesc desc = culled(Culling::frustum);
    desc.radii = radii.ref();
    check_draw_order(points, desc, {5, 1, 7, 3});
    desc.culling = Culling::sides;
    check_draw_order(points, desc, {4, 5, 1, 7, 2, 3});
}

TEST_CASE_METHOD(GpuTest, "triangles go by their centroids, and are culled only outside one plane",
                 "[core]") {
    const Points points{
        {-9, 0, -2}, {9, 0, -2}, {0, 9, -2.9F}, // 0: over the whole view, with no corner in it
        {3, 0, -2},  {4, 0, -2}, {3, 9, -2},    // 1: to the right
        {0, 0, -1},  {0, 0, -1}, {0, 0, -4},    // 2: with the farthest corner, but the nearest centroid
    };
    DepthSortDesc desc = culled(Culling::frustum);
    desc.primitive = Primitive::triangles;
    desc.count = 3;
    check_draw_order(points, desc, {6, 7, 8, 0, 1, 2});

    const Buffer list(std::vector<std::uint16_t>{2, 1, 0, 3, 4, 5, 6, 8, 7, 6, 7, 6});
    desc.input_indices = list.ref();
    desc.index_type = IndexType::u16;
    desc.count = 4;
    check_draw_order(points, desc, {6, 7, 6, 6, 8, 7, 2, 1, 0});
}

TEST_CASE_METHOD(GpuTest, "every half and every unorm16 has its own depth") {
    std::vector<std::uint16_t> positions;
    for (std::uint32_t bits = 0; bits <= UINT16_MAX; ++bits)
        positions.insert(positions.end(), {0, 0, static_cast<std::uint16_t>(bits)});
    DepthSortDesc desc = front_to_back();
    desc.forward = Forward::positive_z;
    desc.position_stride = 6;
    desc.count = positions.size() / 3;
    desc.position_format = PositionFormat::unorm16;
    check_draw_order(Buffer(positions), desc, rising(desc.count));

    // Negatives, the two zeros in their input order, positives, and then the NaNs in theirs.
    Words order = rising(0x7C00, 0x8001);
    std::reverse(order.begin(), order.end());
    for (const Words& part : {Words{0, 0x8000}, rising(0x7FFF, 1), rising(0x3FF, 0xFC01)})
        order.insert(order.end(), part.begin(), part.end());
    desc.position_format = PositionFormat::f16;
    check_draw_order(Buffer(positions), desc, order);
}

TEST_CASE_METHOD(GpuTest, "a budget keeps the nearest, and of ties the earliest", "[core]") {
    const Points points = at_depths({2, 5, 2, 1, 2, 0.5F});
    DepthSortDesc desc;
    desc.limit = 4;
    check_draw_order(points, desc, {0, 2, 3, 5});
    desc.limit = 2;
    check_draw_order(points, desc, {3, 5});
    desc.limit = 0;
    check_draw_order(points, desc, {});
    desc = culled(Culling::frustum);
    desc.limit = 3;
    check_draw_order(points, desc, {3, 0, 2});
}

TEST_CASE_METHOD(GpuTest, "a budget keeps the points behind the eye last", "[core]") {
    const Points points = at_depths({1, 2, 30, -40, -90, -40});
    DepthSortDesc desc;
    desc.min_depth = -100;
    desc.max_depth = 100;
    desc.key_bits = GENERATE(32U, 31U, 8U);
    for (const auto& [limit, nearest_first, farthest_first] : {std::tuple{2U, Words{0, 1}, Words{1, 0}},
                                                               {4U, {3, 0, 1, 2}, {2, 1, 0, 3}},
                                                               {5U, {3, 5, 0, 1, 2}, {2, 1, 0, 3, 5}}}) {
        desc.limit = limit;
        desc.order = DepthOrder::front_to_back;
        check_draw_order(points, desc, nearest_first);
        desc.order = DepthOrder::back_to_front;
        check_draw_order(points, desc, farthest_first);
    }
    // The first step also holds all that lies behind the eye.
    desc.min_depth = 0;
    desc.limit = 1;
    check_draw_order(at_depths({-5, 0, 1}), desc, {1});
}

TEST_CASE_METHOD(GpuTest, "a radius grows by the greatest scale of each matrix") {
    // Unscaled, both centres lie 0.14 outside the right plane.
    const Points points{{1.2F, 0, -1}, {1.2F, 0, -1}};
    const Buffer radii(std::vector<float>{0.5F, 0.1F});
    DepthSortDesc desc = culled(Culling::sides);
    desc.radii = radii.ref();
    const float scale = GENERATE(10.0F, 0.1F);
    const Matrix scaled = to_matrix(glm::scale(glm::mat4(1), glm::vec3(scale)));
    desc.model_view = scaled;
    check_draw_order(points, desc, {0});
    const Matrix stretched = to_matrix(glm::scale(glm::mat4(1), glm::vec3(1, 2, 1)));
    desc.model_view = stretched;
    check_draw_order(points, desc, {0, 1});

    const Buffer transforms(std::vector<Matrix>{scaled, stretched});
    const Buffer picks(Words{0, 0, 1, 1});
    desc.model_view = identity_matrix;
    desc.transforms = transforms.ref();
    desc.transform_indices = picks.ref();
    check_draw_order(points, desc, {0});
    desc.transform_indices.offset = 8;
    check_draw_order(points, desc, {0, 1});
}

TEST_CASE_METHOD(GpuTest, "the halves of a quad stay together, at the mean of its six corners") {
    // As triangles, the second quad would lie between the halves of the first.
    const Points points{{0, 0, -1}, {0, 0, -2}, {0, 0, -2}, {0, 0, -3}, {0, 0, -2.1F}, {9, 0, -2}};
    const Buffer list(Words{0, 1, 2, 2, 1, 3, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 0});
    DepthSortDesc desc = culled(Culling::frustum);
    desc.primitive = Primitive::quads;
    desc.input_indices = list.ref();
    desc.count = 4;
    check_draw_order(points, desc, {5, 5, 5, 5, 5, 0, 0, 1, 2, 2, 1, 3, 4, 4, 4, 4, 4, 4});
}

TEST_CASE_METHOD(GpuTest, "instances are numbered by the cap, and the GPU may count their points") {
    const Buffer transforms(
        std::vector<Matrix>{identity_matrix, to_matrix(glm::translate(glm::mat4(1), {0, 0, -1.5F}))});
    const Buffer live(Words{2});
    const Points points = at_depths({1, 2, 3});
    DepthSortDesc desc = front_to_back();
    desc.transforms = transforms.ref();
    desc.instance_count = 2;
    check_draw_order(points, desc, {0, 1, 3, 2, 4, 5});
    desc.count_buffer = live.ref();
    check_draw_order(points, desc, {0, 1, 3, 4});
    desc.instance_count = 0;
    check_draw_order(points, desc, {});
}

TEST_CASE_METHOD(GpuTest, "16-bit indices and positions may begin and end within a word", "[core]") {
    using Shorts = std::vector<std::uint16_t>;
    const Buffer positions(Shorts{0, 0, 1, 0, 0, 5, 0, 0, 2, 0, 0, 4, 0, 0, 3});
    const Shorts triangles{0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4};
    const auto shorts_of = [](const Buffer& buffer) {
        Shorts shorts(buffer.size() / 2);
        glGetNamedBufferSubData(buffer.id(), 0, static_cast<GLsizeiptr>(buffer.size()), shorts.data());
        return shorts;
    };
    DepthSortDesc desc;
    desc.forward = Forward::positive_z;
    desc.positions = positions.ref();
    desc.position_format = PositionFormat::unorm16;
    desc.position_stride = 6;
    desc.primitive = Primitive::triangles;
    desc.index_type = IndexType::u16;
    Sorter& sorter = shared_sorter({Path::automatic});

    const Buffer list(triangles);
    const Buffer indices(Shorts(15, 9));
    desc.input_indices = list.ref();
    desc.indices = indices.ref();
    desc.count = 5;
    REQUIRE_OK(sorter.sort(desc));
    CHECK(shorts_of(indices) == Shorts{1, 1, 1, 3, 3, 3, 4, 4, 4, 2, 2, 2, 0, 0, 0});

    desc.input_indices = desc.indices = list.ref(6);
    desc.count = 3;
    REQUIRE_OK(sorter.sort(desc));
    CHECK(shorts_of(list) == Shorts{0, 0, 0, 1, 1, 1, 3, 3, 3, 2, 2, 2, 4, 4, 4});

    SortDesc keys;
    keys.keys = indices.ref(10, 14);
    keys.key_type = KeyType::u16;
    keys.count = 7;
    REQUIRE_OK(sorter.sort(keys));
    CHECK(shorts_of(indices) == Shorts{1, 1, 1, 3, 3, 2, 2, 2, 3, 4, 4, 4, 0, 0, 0});
}

TEST_CASE_METHOD(GpuTest, "relative steps tell near distances apart") {
    Points points;
    for (int step = 0; step < 500; ++step)
        points.push_back({0, 0, -2.25F - 0.001F * static_cast<float>(step)});
    DepthSortDesc desc;
    desc.metric = DepthMetric::distance;
    desc.key_bits = 16;
    desc.min_depth = 0.1F;
    desc.max_depth = 1000;
    check_draw_order(points, desc, rising(500));
    desc.key_steps = KeySteps::relative;
    check_draw_order(points, desc, falling(500));
}

} // namespace glsort::test
