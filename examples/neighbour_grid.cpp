// Finds each particle's neighbours through a grid, with no read-back between the steps: a key function orders
// the particles by cell, `find_ranges` finds each cell, `gather` puts neighbours side by side, and `scan`
// gives each particle its place in a list of pairs. The result is checked against a search of all pairs.
#include "small_program.hpp"

#include <array>
#include <random>

namespace {

using example::buffer_of;
using example::require;
using Words = std::vector<std::uint32_t>;

/// Whole numbers keep the check exact. A cell is as wide as a particle reaches.
using Particle = std::array<std::int32_t, 4>;
constexpr std::uint32_t particle_count = 4096;
constexpr std::uint32_t cell_count = 16 * 16 * 16;
constexpr std::int32_t reach = 64;

constexpr const char* cell_of_particle = R"(
layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Particles { ivec4 particles[]; };

bool key(uint element, out uint k) {
    ivec3 cell = particles[element].xyz / 64;
    k = uint((cell.z * 16 + cell.y) * 16 + cell.x);
    return particles[element].w != 0; // Only the living.
})";

constexpr const char* count_neighbours = R"(#version 450
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Particles { ivec4 particles[]; };
layout(std430, binding = 1) readonly buffer Cells { uint cell_starts[]; };
layout(std430, binding = 2) writeonly buffer Counts { uint counts[]; };

void main() {
    uint own = gl_GlobalInvocationID.x;
    if (own >= cell_starts[16 * 16 * 16]) return;
    ivec3 low = max(particles[own].xyz / 64 - 1, 0);
    ivec3 high = min(particles[own].xyz / 64 + 1, 15);
    uint count = 0;
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            int row = (z * 16 + y) * 16;
            for (uint other = cell_starts[row + low.x]; other < cell_starts[row + high.x + 1]; ++other) {
                ivec3 away = particles[other].xyz - particles[own].xyz;
                if (other != own && away.x * away.x + away.y * away.y + away.z * away.z < 64 * 64) ++count;
            }
        }
    }
    counts[own] = count;
})";

std::vector<Particle> scatter_particles() {
    std::minstd_rand random;
    const auto below = [&](std::uint32_t bound) { return static_cast<std::int32_t>(random() % bound); };
    std::vector<Particle> particles(particle_count);
    for (Particle& particle : particles)
        particle = {below(1024), below(1024), below(1024), below(10)};
    return particles;
}

std::uint32_t neighbours_of(const Particle& own, const std::vector<Particle>& particles) {
    std::uint32_t count = 0;
    for (const Particle& other : particles) {
        std::int32_t squared = 0;
        for (std::size_t axis = 0; axis < 3; ++axis)
            squared += (other[axis] - own[axis]) * (other[axis] - own[axis]);
        if (&other != &own && other[3] != 0 && squared < reach * reach) ++count;
    }
    return count;
}

void check(const std::vector<Particle>& particles, const Words& order, const Words& firsts,
           std::uint32_t pairs) {
    std::uint32_t expected = 0;
    for (std::size_t place = 0; place < order.size(); ++place) {
        if (firsts[place] != expected) throw std::runtime_error("the grid gives a particle other neighbours");
        expected += neighbours_of(particles.at(order[place]), particles);
    }
    std::uint32_t all_pairs = 0;
    for (const Particle& particle : particles)
        all_pairs += particle[3] != 0 ? neighbours_of(particle, particles) : 0;
    if (pairs != expected || pairs != all_pairs)
        throw std::runtime_error("the grid finds another number of pairs");
    std::cout << order.size() << " living particles have " << pairs
              << " neighbours, as a search of all pairs finds\n";
}

void run(glsort::Sorter& sorter) {
    const std::vector<Particle> particles = scatter_particles();
    const glsort::Result<glsort::KeyFunction> function = sorter.create_key_function({cell_of_particle});
    require(function.status());

    glsort::ComputedSortDesc sort;
    sort.function = *function;
    sort.buffers[0] = buffer_of(particles);
    sort.count = particle_count;
    sort.indices = buffer_of(Words(particle_count));
    sort.keys_out = buffer_of(Words(particle_count));
    sort.visible_count = buffer_of(Words(1));
    require(sorter.sort(sort));

    glsort::RangesDesc cells;
    cells.keys = sort.keys_out;
    cells.count = particle_count;
    cells.count_buffer = sort.visible_count;
    cells.offsets = buffer_of(Words(cell_count + 1));
    cells.range_count = cell_count;
    require(sorter.find_ranges(cells));

    const glsort::GatherArray by_cell{sort.buffers[0], buffer_of(std::vector<Particle>(particle_count)),
                                      sizeof(Particle)};
    require(sorter.gather({sort.indices, particle_count, sort.visible_count, &by_cell, 1}));

    glsort::ScanDesc firsts;
    firsts.input = buffer_of(Words(particle_count));
    firsts.total = buffer_of(Words(1));
    firsts.count = particle_count;
    firsts.count_buffer = sort.visible_count;
    glUseProgram(example::program_of(GL_COMPUTE_SHADER, count_neighbours));
    const std::array bound{by_cell.target.buffer, cells.offsets.buffer, firsts.input.buffer};
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, bound.size(), bound.data());
    glDispatchCompute(particle_count / 64, 1, 1);
    require(sorter.scan(firsts));

    const std::uint32_t living = example::read<std::uint32_t>(sort.visible_count, 1)[0];
    check(particles, example::read<std::uint32_t>(sort.indices, living),
          example::read<std::uint32_t>(firsts.input, living),
          example::read<std::uint32_t>(firsts.total, 1)[0]);
}

} // namespace

int main() {
    return example::run_with_sorter(run);
}
