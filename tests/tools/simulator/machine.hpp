#pragma once

#include "isa/units.hpp"
#include "support/catch.hpp"

#include <deque>
#include <memory>

namespace glsort::test {

using namespace simulator;

/// One wave with every lane active, 256 bytes of shared memory, and a page of memory at `address`.
class Machine {
public:
    static constexpr u64 address = 0x7'0000'1000;

    explicit Machine(u32 chosen_generation = 10, u32 width = 64) : generation(chosen_generation) {
        memory.create(1, 4096);
        memory.map(address, 1, 0, 4096);
        group.shared.assign(64, 0);
        group.history.start_group(64);
        wave.kernel = &kernel;
        wave.group = &group;
        wave.width = width;
        wave.set_mask(exec, ~u64{0});
    }

    void run(const std::string& text) {
        wave.instruction = &instructions_.emplace_back(make_instruction(text, generation));
        wave.instruction->execute(wave);
    }

    /// Lane i gets first + i * step.
    void count_up(u32 vector_register, u32 first, u32 step = 1) {
        for (u32 lane = 0; lane < 64; ++lane)
            wave.v[vector_register][lane] = first + lane * step;
    }

    [[nodiscard]] std::vector<u32> lanes(u32 vector_register, const std::vector<u32>& which) const {
        std::vector<u32> values;
        for (const u32 lane : which)
            values.push_back(wave.v[vector_register][lane]);
        return values;
    }

    u32 generation;
    Memory memory;
    std::vector<Finding> findings;
    Kernel kernel{memory, address, false, &findings};
    Group group;
    Wave wave{};

private:
    std::deque<Instruction> instructions_;
};

using Words = std::vector<u32>;

} // namespace glsort::test
