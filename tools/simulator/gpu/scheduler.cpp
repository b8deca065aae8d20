#include "gpu/scheduler.hpp"

#include "gpu/driver.hpp"

#include <algorithm>

namespace glsort::simulator {

void Scheduler::start_group(Slot& slot, const Launch& launch, const Kernel& kernel, u64 number) {
    // Never 0 or another likely value, and another one for each group.
    const u32 poison = 0xA5000001 | below(1 << 24);
    Lanes poisoned;
    poisoned.fill(poison);

    Group& group = slot.group;
    const auto [x, y, z] = launch.groups;
    group.id = {u32(number % x), u32(number / x % y), u32(number / x / y)};
    group.shared.assign(launch.shared_bytes / 4, poison);
    if (kernel.findings != nullptr) group.history.start_group(group.shared.size(), reads_may_be_atomics());
    slot.pace = 32U << below(5);

    const u32 wave_count = launch.wave_count(group.id);
    if (wave_count == 0 || wave_count > 32)
        throw Stop(concat("a group of ", wave_count, " waves is impossible"));
    if (slot.waves.size() < wave_count) slot.waves.resize(wave_count);
    for (u32 i = 0; i < wave_count; ++i) {
        Wave& wave = slot.waves[i];
        std::fill_n(wave.v.begin(), std::min<std::size_t>(launch.vector_registers, wave.v.size()), poisoned);
        wave.s.fill(poison);
        wave.s[scc] = below(2);
        wave.private_memory.assign(launch.private_words, poisoned);
        wave.register_offsets = {};
        wave.kernel = &kernel;
        wave.group = &group;
        wave.number = i;
        wave.next = 0;
        launch.start(wave);
        slot.running.push_back(&wave);
    }
}

void Scheduler::take_turn(Slot& slot, const Fetch& fetch, Schedule schedule, Counts& counts) {
    const bool is_hostile = schedule == Schedule::hostile;
    // A calm turn ends too, or a wave that waits for another would never let it run.
    std::rotate(slot.running.begin(), slot.running.begin() + (is_hostile ? below(slot.running.size()) : 1),
                slot.running.end());
    Wave& wave = *slot.running.back();
    wave.lanes_descend = is_hostile && below(2) == 0;
    wave.state = Wave::State::running;
    for (u32 left = is_hostile ? 1 + below(slot.pace) : 4096; left != 0 && wave.state == Wave::State::running;
         --left) {
        const Instruction& instruction = fetch(wave.next);
        wave.instruction = &instruction;
        wave.next += instruction.words;
        ++(counts.*instruction.unit);
        try {
            instruction.execute(wave);
        } catch (const Stop& stop) {
            throw Stop(
                concat("`", instruction.text, "` at +", hex(u64{4} * instruction.place), ": ", stop.what()));
        }
    }
    if (wave.state == Wave::State::running) return;
    slot.running.pop_back();
    if (wave.state == Wave::State::at_barrier) slot.at_barrier.push_back(&wave);
    // A barrier does not wait for waves that have ended.
    if (!slot.running.empty()) return;
    slot.running.swap(slot.at_barrier);
    slot.group.history.pass_barrier();
}

Counts Scheduler::run(const Launch& launch, const Kernel& kernel, const Fetch& fetch, Schedule schedule) {
    const u64 room = schedule == Schedule::hostile ? slots_.size() : 1;
    std::vector<Slot*> resident;
    u64 started = 0;
    for (; started < std::min(room, launch.group_count()); ++started) {
        resident.push_back(&slots_[started]);
        start_group(slots_[started], launch, kernel, started);
    }
    Counts counts;
    while (!resident.empty()) {
        const auto slot = resident.begin() + below(resident.size());
        take_turn(**slot, fetch, schedule, counts);
        if (!(*slot)->running.empty()) continue;
        if (started < launch.group_count()) {
            start_group(**slot, launch, kernel, started++);
        } else {
            resident.erase(slot);
        }
    }
    return counts;
}

} // namespace glsort::simulator
