#include "inject/injection.hpp"

#include "common/emulation/execution.hpp"
#include "common/io/input_error.hpp"

#include <array>

namespace glsort::tool {
namespace {

using Kind = Injection::Kind;

struct Choice {
    const char* name;
    Kind kind;
    const char* stage;
    /// 0 for a stage outside the passes.
    std::uint64_t passes;
};

constexpr std::array<Choice, 22> choices{{
    {"histogram", Kind::damage, "histogram", 8},
    {"scan", Kind::damage, "scan", 8},
    {"scatter", Kind::damage, "scatter", 8},
    {"unstable-rank", Kind::unstable_rank, "scatter", 8},
    {"dropped-barrier", Kind::dropped_barrier, "scatter", 8},
    {"lane-mask", Kind::lane_mask, "scatter", 8},
    {"hang", Kind::hang, "scatter", 8},
    {"merge", Kind::damage, "merge", detail::max_merge_passes},
    {"top-scatter", Kind::damage, "top scatter", 2},
    {"finish", Kind::damage, "finish", 0},
    {"tile-sort", Kind::damage, "tile sort", 0},
    {"short-segments", Kind::damage, "short segments", 0},
    {"medium-segments", Kind::damage, "medium segments", 0},
    {"scatter-positions", Kind::damage, "scatter positions", 2},
    {"write-keys", Kind::damage, "write keys", 0},
    {"splitters", Kind::damage, "sample", 0},
    {"group", Kind::damage, "group", 0},
    {"buckets", Kind::damage, "buckets", 0},
    {"rank", Kind::damage, "rank", 0},
    {"prefix-sums", Kind::damage, "prefix sums", 0},
    {"gather", Kind::damage, "gather", 0},
    {"depth-keys", Kind::damage, "depth keys", 0},
}};

// Elements with one digit that one invocation holds trade their ranks.
constexpr const char* unstable_rank = R"(
void rank_with_fault(Thread thread, Tile tile, Key keys[ITEMS], Digit digit, out uint ranks[ITEMS]) {
    rank_safely(thread, tile, keys, digit, ranks);
    FOR_EACH_ITEM(i) FOR_EACH_ITEM(j) {
        if (p_pass == FAULTY_PASS && j < i && digit_of(keys[i], digit) == digit_of(keys[j], digit)) {
            uint rank = ranks[i];
            ranks[i] = ranks[j];
            ranks[j] = rank;
        }
    }
}
#define rank_safely rank_with_fault
)";

// Reads the exchanged keys without waiting for their writes. The barrier must be absent from the text, since
// llvmpipe also waits at one in a branch that is not taken.
constexpr const char* dropped_barrier = R"(
void exchange_with_fault(Tile tile, uint slots[ITEMS], inout Key keys[ITEMS]) {
    if (p_pass != FAULTY_PASS) {
        exchange_keys(tile, slots, keys);
    } else {
        barrier(); // Without this one too, a CPU driver would write outside its shared memory.
#if KEY_WORDS == 1
#define EXCHANGE(part) FOR_EACH_ITEM(i) tile_memory[slots[i]] = keys[i]; FOR_EACH_ITEM(i) keys[i] = tile_memory[position_of(tile, i)]
#else
#define EXCHANGE(part) FOR_EACH_ITEM(i) tile_memory[slots[i]] = keys[i].part; FOR_EACH_ITEM(i) keys[i].part = tile_memory[position_of(tile, i)]
        EXCHANGE(y);
#endif
        EXCHANGE(x);
    }
}
#define exchange_keys exchange_with_fault
)";

// It follows the thread's own ballots, so the kernel still knows its width.
constexpr const char* lane_mask = R"(
#if MIN_WIDTH != 0
#define subgroup_ballot(vote) (subgroup_ballot(vote) & uvec2(0xFFFFFFFFu, p_pass == FAULTY_PASS ? 0u : 0xFFFFFFFFu))
#endif
)";

void edit_shaders(const Injection& injection, detail::Hooks& hooks) {
    // The self-check would step down, and another ranking would go round the fault or repair it.
    hooks.self_check = false;
    emulation::edit_tuning(hooks, [](detail::Tuning& tuning) {
        if (tuning.min_width != 0) tuning.ranking = detail::Ranking::ballots;
    });
    const auto plant = [&](const char* file, const char* glsl) {
        // Only the kernels of passes have the parameter.
        emulation::append(hooks, file,
                          "#ifdef p_pass\n#define FAULTY_PASS " + std::to_string(injection.pass) + "u\n" +
                              glsl + "#endif");
    };
    if (injection.kind == Kind::unstable_rank) {
        plant("block/rank.glsl", unstable_rank);
    } else if (injection.kind == Kind::dropped_barrier) {
        plant("block/exchange.glsl", dropped_barrier);
    } else {
        emulation::emulate_subgroups(hooks, {64});
        plant("include/thread.glsl", lane_mask);
    }
}

} // namespace

std::string list_injections() {
    std::string list;
    for (const Choice& choice : choices)
        list += (list.empty() ? "" : ", ") + std::string(choice.name) + (choice.passes != 0 ? ":PASS" : "");
    return list;
}

std::optional<Injection> parse_injection(const std::string& text) {
    if (text.empty()) return std::nullopt;
    const std::vector<std::string_view> parts = split(text, ":");
    for (const Choice& choice : choices) {
        if (parts.front() != choice.name) continue;
        if (choice.passes == 0) {
            if (parts.size() == 1) return Injection{choice.kind, choice.stage, -1};
            refuse_value("--inject", text, std::string(choice.name) + " alone, which has no passes");
        }
        const std::uint64_t pass = to_unsigned(parts.back()).value_or(choice.passes);
        if (parts.size() == 2 && pass < choice.passes)
            return Injection{choice.kind, choice.stage, static_cast<int>(pass)};
        refuse_value("--inject", text,
                     std::string(choice.name) + ":PASS with a pass from 0 to " +
                         std::to_string(choice.passes - 1));
    }
    refuse_value("--inject", text, "one of " + list_injections());
}

void edit_hooks(const Injection& injection, detail::Hooks& hooks) {
    if (injection.stage == "histogram" || injection.stage == "scan" || injection.stage == "scatter") {
        // Every pass must really run.
        hooks.single_dispatch = false;
        emulation::edit_tuning(hooks,
                               [](detail::Tuning& tuning) { tuning.onesweep.persistent_local_sorts = 0; });
    }
    // Otherwise an algorithm would make the keys itself.
    if (injection.stage == "depth keys") hooks.single_dispatch = false;
    if (injection.stage != "sample" && injection.stage != "group" && injection.stage != "buckets")
        emulation::edit_tuning(hooks, [](detail::Tuning& tuning) { tuning.sample_sort.tiers = {}; });
    if (injection.kind != Kind::damage && injection.kind != Kind::hang) edit_shaders(injection, hooks);
}

} // namespace glsort::tool
