// glsort-voxel-grid [CLOUD.ply]
// Thins a point cloud out to one centroid for each voxel, with no read-back between the steps. `reduce` finds
// the bounds, a key function orders the points by their voxels' Morton codes, `find_runs` finds the voxels,
// and `reduce` adds up the points of each. The result is checked against the CPU's.
#include "common/io/ply.hpp"
#include "small_program.hpp"

#include <glm/glm.hpp>

#include <map>
#include <random>

namespace {

using example::buffer_of;
using example::require;
using Words = std::vector<std::uint32_t>;
/// Each has a w of 1, so a sum of points is their centroid in homogeneous coordinates.
using Points = std::vector<glm::vec4>;

/// The grid is a cube of 2^7 voxels a side. Its width is a power of two, so that scaling rounds nothing.
constexpr int grid_bits = 7;

constexpr const char* voxel_of_point = R"(
layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Points { vec4 points[]; };
layout(std430, binding = GLSORT_BUFFER_1) readonly buffer Bounds { vec4 low, high; };
const int grid_bits = 7;

bool key(uint element, out uint code) {
    vec4 extent = high - low;
    int exponent;
    frexp(max(extent.x, max(extent.y, extent.z)), exponent);
    precise vec4 offset = points[element] - low;
    uvec4 voxel = uvec4(ldexp(offset, ivec4(grid_bits - exponent)));
    code = 0u;
    for (int bit = 0; bit < 3 * grid_bits; ++bit) code |= (voxel[bit % 3] >> bit / 3 & 1u) << bit;
    return true;
})";

struct Voxels {
    Words codes;
    Points sums;
};

Voxels downsample(glsort::Sorter& sorter, const Points& points) {
    const std::size_t count = points.size();
    const glsort::BufferRef bounds = buffer_of(Points(2));

    glsort::ReduceDesc corner;
    corner.input = buffer_of(points);
    corner.type = glsort::KeyType::f32;
    corner.components = 4;
    corner.count = count;
    corner.op = glsort::Reduction::min;
    corner.output = {bounds.buffer, 0};
    require(sorter.reduce(corner));
    corner.op = glsort::Reduction::max;
    corner.output = {bounds.buffer, sizeof(glm::vec4)};
    require(sorter.reduce(corner));

    const glsort::Result<glsort::KeyFunction> function = sorter.create_key_function({voxel_of_point});
    require(function.status());
    glsort::ComputedSortDesc sort;
    sort.function = *function;
    sort.buffers = {corner.input, bounds};
    sort.count = count;
    sort.end_bit = 3 * grid_bits;
    sort.indices = buffer_of(Words(count));
    sort.keys_out = buffer_of(Words(count));
    require(sorter.sort(sort));

    glsort::RunsDesc voxels;
    voxels.keys = sort.keys_out;
    voxels.count = count;
    voxels.offsets = buffer_of(Words(count + 1));
    voxels.keys_out = buffer_of(Words(count));
    voxels.run_count = buffer_of(Words(1));
    require(sorter.find_runs(voxels));

    glsort::ReduceDesc sums = corner;
    sums.op = glsort::Reduction::sum;
    sums.indices = sort.indices;
    sums.segment_offsets = voxels.offsets;
    sums.segment_count = count;
    sums.segment_count_buffer = voxels.run_count;
    sums.output = buffer_of(Points(count));
    require(sorter.reduce(sums));

    const std::uint32_t voxel_count = example::read<std::uint32_t>(voxels.run_count, 1)[0];
    return {example::read<std::uint32_t>(voxels.keys_out, voxel_count),
            example::read<glm::vec4>(sums.output, voxel_count)};
}

float greatest_of(glm::vec3 numbers) {
    return std::max({numbers.x, numbers.y, numbers.z});
}

void check(const Points& points, const Voxels& voxels) {
    glm::vec4 low = points.front();
    glm::vec4 high = points.front();
    for (const glm::vec4& point : points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    int exponent = 0;
    std::frexp(greatest_of(high - low), &exponent);
    const float width = std::ldexp(1.0F, exponent - grid_bits);

    std::map<std::uint32_t, glm::dvec4> sums;
    for (const glm::vec4& point : points) {
        const glm::uvec4 voxel((point - low) / width);
        std::uint32_t code = 0;
        for (int bit = 0; bit < 3 * grid_bits; ++bit)
            code |= (voxel[bit % 3] >> bit / 3 & 1U) << bit;
        sums[code] += glm::dvec4(point);
    }
    if (sums.size() != voxels.codes.size())
        throw std::runtime_error("the CPU finds another number of voxels");

    // A pairwise sum rounds each term at most 30 times, by 2^-24.
    constexpr double tolerance = 30.0 / (1 << 24);
    const glm::dvec4 magnitudes = glm::max(glm::abs(low), glm::abs(high));
    std::size_t voxel = 0;
    for (const auto& [code, sum] : sums) {
        const glm::dvec4 error = glm::abs(glm::dvec4(voxels.sums[voxel]) - sum);
        if (voxels.codes[voxel++] != code ||
            !glm::all(glm::lessThanEqual(error, tolerance * sum.w * magnitudes)))
            throw std::runtime_error("the CPU finds another voxel or centroid");
    }
    std::cout << points.size() << " points lie in " << sums.size() << " voxels of width " << width
              << ", with the centroids that the CPU finds\n";
}

/// A scanner sees what is near it most densely, so some voxels hold thousands of points and most hold one.
Points generate_scan() {
    std::minstd_rand random;
    std::normal_distribution<float> normal;
    Points points(50'000);
    for (glm::vec4& point : points) {
        const glm::vec3 direction{normal(random), normal(random), normal(random)};
        point = glm::vec4(std::min(std::exp(3 * normal(random)), 20.0F) * direction, 1);
    }
    return points;
}

Points read_finite_points(const char* file) {
    Points points;
    for (const auto& [x, y, z] : ply::read(file).positions) {
        const glm::vec4 point{ply::to_float(x), ply::to_float(y), ply::to_float(z), 1};
        if (!glm::any(glm::isnan(point) || glm::isinf(point))) points.push_back(point);
    }
    if (points.empty()) throw std::runtime_error("the file has no finite point");
    return points;
}

} // namespace

int main(int argc, char** argv) {
    return example::run_with_sorter([&](glsort::Sorter& sorter) {
        if (argc > 2) throw std::runtime_error("usage: glsort-voxel-grid [CLOUD.ply]");
        const Points points = argc == 2 ? read_finite_points(argv[1]) : generate_scan();
        check(points, downsample(sorter, points));
    });
}
