#include "gpu/gpu.hpp"
#include "machine.hpp"

#include <set>

namespace glsort::test {
namespace {

const Chip& navi21 = *find_chip("navi21");

u32 header(u32 opcode, u32 body_words) {
    return 3U << 30 | (body_words - 1) << 16 | opcode << 8;
}

TEST_CASE("Packets fill, copy and signal, and an unknown one is named") {
    Gpu gpu(navi21, 1);
    gpu.memory().create(1, 4096);
    gpu.memory().map(0x1000, 1, 0, 4096);
    u32* words = gpu.memory().words(0x1000, 1024);
    const auto submit = [&](const Words& packets) {
        std::copy(packets.begin(), packets.end(), words + 512);
        gpu.submit(0x1800, u32(packets.size()));
    };
    // clang-format off
    submit({header(0x50, 6), 2U << 29, 7, 0, 0x1000, 0, 8,            // DMA_DATA: fill
            header(0x37, 4), 5U << 8, 0x1004, 0, 8,                   // WRITE_DATA
            header(0x50, 6), 0, 0x1000, 0, 0x1008, 0, 8,              // DMA_DATA: copy
            header(0x49, 7), 0, 1U << 29, 0x1010, 0, 9, 5, 0});       // RELEASE_MEM: one word
    // clang-format on
    CHECK(Words(words, words + 6) == Words{7, 8, 7, 8, 9, 0});
    CHECK_THROWS_WITH(submit({header(0x2D, 2), 3, 2}), contains("opcode 0x2d is unknown"));
    CHECK_THROWS_WITH(submit({header(0x37, 4), 0}), contains("is unknown"));
}

ShaderRegisters registers_for(u32 group_size, u32 register_blocks, u32 shared_bytes) {
    ShaderRegisters registers{};
    registers[0x207] = group_size;
    registers[0x208] = registers[0x209] = 1;
    registers[0x212] = register_blocks - 1;
    registers[0x213] = shared_bytes / 512 << 15;
    return registers;
}

TEST_CASE("Registers, shared memory and whole groups limit the waves of a SIMD") {
    const auto waves = [](const char* chip, u32 width, const ShaderRegisters& registers) {
        return Launch(*find_chip(chip), registers, {1, 1, 1}, width == 32 ? 1 << 15 : 0).waves_per_simd();
    };
    CHECK(waves("vega10", 64, registers_for(256, 24 / 4, 0)) == 10);
    CHECK(waves("vega10", 64, registers_for(256, 128 / 4, 0)) == 2);
    CHECK(waves("vega10", 64, registers_for(256, 136 / 4, 0)) == 1);
    CHECK(waves("vega10", 64, registers_for(256, 24 / 4, 18 << 10)) == 3);
    CHECK(waves("vega10", 64, registers_for(1024, 24 / 4, 0)) == 8);
    CHECK(waves("navi21", 32, registers_for(256, 72 / 8, 0)) == 12);
    CHECK(waves("navi31", 32, registers_for(256, 96 / 8, 0)) == 16);
}

/// Runs 20 groups of four waves, and lists them as they pass the places before and after a barrier.
std::vector<std::array<u32, 3>> passages(u32 seed, Schedule schedule,
                                         std::set<u32>* initial_values = nullptr) {
    std::vector<std::array<u32, 3>> seen;
    const Instruction note{[&](Wave& wave) {
                               seen.push_back({wave.group->id[0], wave.next, wave.number});
                               if (initial_values != nullptr)
                                   initial_values->insert({wave.v[3][5], wave.s[9], wave.group->shared[7]});
                           },
                           &Counts::vector, "", 0, 1};
    std::array program{note, make_instruction("s_barrier", 10), note, make_instruction("s_endpgm", 10)};
    program[1].words = program[3].words = 1;
    Memory memory;
    const ShaderRegisters registers = registers_for(256, 1, 512);
    const Counts counts = Scheduler(seed).run(
        Launch(navi21, registers, {20, 1, 1}, 0), {memory},
        [&](u32 place) -> const Instruction& { return program.at(place); }, schedule);
    CHECK(Words{u32(counts.vector), u32(counts.barriers), u32(counts.scalar)} == Words{160, 80, 80});
    return seen;
}

TEST_CASE(
    "The hostile schedule mixes groups by its seed, keeps barriers, and poisons what a wave starts with") {
    std::set<u32> initial_values;
    const auto seen = passages(1, Schedule::hostile, &initial_values);
    CHECK(seen == passages(1, Schedule::hostile));
    CHECK(seen != passages(2, Schedule::hostile));
    const auto by_group = [](const auto& a, const auto& b) { return a[0] < b[0]; };
    CHECK_FALSE(std::is_sorted(seen.begin(), seen.end(), by_group));
    const auto calm = passages(1, Schedule::calm);
    CHECK(std::is_sorted(calm.begin(), calm.end(), by_group));

    std::array<u32, 20> passed{};
    for (const auto& [group, place, wave] : seen)
        CHECK(place == (passed.at(group)++ < 4 ? 1 : 3));
    CHECK(initial_values.size() == 20);
    CHECK(initial_values.count(0) == 0);
}

} // namespace
} // namespace glsort::test
