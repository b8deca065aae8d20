// Faults of a kernel that a GPU lets pass, and that need not show in the result.
#pragma once

#include "gpu/common.hpp"
#include "inspector.hpp"

namespace glsort::simulator {

struct Instruction;
struct Wave;

enum class Access { read, write, atomic };

/// `offset` and `size` are in bytes.
void report_out_of_range(const Wave& wave, u32 lane, Fault fault, Access access, u64 offset, u64 size);

/// Which waves have touched each word of a group's shared memory since its last barrier. The lanes of one
/// wave run in lockstep, so they cannot race.
class SharedHistory {
public:
    /// Where reads may be compiled atomics, a read beside an atomic is no proof of a race.
    void start_group(std::size_t words, bool reads_may_be_atomics = false) {
        words_.assign(words, {});
        reads_race_with_atomics_ = !reads_may_be_atomics;
    }
    void pass_barrier() { ++interval_; }

    /// `wave_bit` is 1 << the wave's number.
    template <Access access>
    void note(const Wave& wave, u32 wave_bit, const Instruction* instruction, u32 lane, u32 index) {
        Word& word = words_[index];
        if (word.interval != interval_) {
            word.interval = interval_;
            word.readers = word.writers = word.atomics = 0;
        }
        // Reads go with reads, and atomics with atomics.
        const auto races_with = [this](Access other) {
            return access == Access::write || (access != other && reads_race_with_atomics_);
        };
        const u32 rivals = (word.writers | (races_with(Access::read) ? word.readers : 0) |
                            (races_with(Access::atomic) ? word.atomics : 0)) &
                           ~wave_bit;
        if (rivals != 0) report_race(wave, lane, access, index, rivals);
        if (access != Access::write && word.last_change == nullptr)
            report_unwritten(wave, lane, access, index);
        (access == Access::read    ? word.readers
         : access == Access::write ? word.writers
                                   : word.atomics) |= wave_bit;
        (access == Access::read ? word.last_read : word.last_change) = instruction;
    }

private:
    struct Word {
        u32 interval = 0;
        // A bit for each wave.
        u32 readers = 0;
        u32 writers = 0;
        u32 atomics = 0;
        const Instruction* last_read = nullptr;
        const Instruction* last_change = nullptr;
    };

    void report_race(const Wave& wave, u32 lane, Access access, u32 index, u32 rivals) const;
    static void report_unwritten(const Wave& wave, u32 lane, Access access, u32 index);

    std::vector<Word> words_;
    u32 interval_ = 0;
    bool reads_race_with_atomics_ = true;
};

} // namespace glsort::simulator
