#include "inject/injector.hpp"

#include <chrono>
#include <thread>

namespace glsort::tool {
namespace {

using namespace detail;

// Each change keeps the later passes' writes within one element of their ranges.
constexpr const char* source = R"(
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Data { uint words[]; };
// The first word, the number of words, the change, and a bit.
layout(location = 0) uniform uvec4 job;

void main() {
    uint first = job.x;
    if (job.z == 0u) words[first] ^= 1u << job.w;
    if (job.z == 1u) for (uint i = 0u; i < job.y; ++i) words[first + i] += 1u;
    if (job.z == 2u) {
        // The last offset of 0 is that of the least digit that occurs.
        uint digit = 0u;
        while (digit + 1u < job.y && words[first + digit + 1u] == 0u) ++digit;
        words[first + digit] += 1u;
    }
}
)";

Range words_of(const Range& range, std::uint64_t first, std::uint64_t count) {
    return range.part(4 * first, 4 * count);
}

} // namespace

Injector::Injector(const Injection& injection) : injection_(injection), program_(source) {}

void Injector::after_stage(const Run& run, const Step& step) {
    const bool in_digit_counts = injection_.stage == "histogram" || injection_.stage == "scan";
    const auto scatters = [&](const Step& other) {
        return other.stage == "scatter" && other.pass == injection_.pass;
    };
    // Onesweep counts and scans every digit in one stage.
    const bool all_digits = in_digit_counts && step.stage == "histogram" && step.pass < 0 &&
                            std::any_of(run.plan.steps.begin(), run.plan.steps.end(), scatters);
    // Where samples are ranked in two rounds, the second writes the splitters.
    const bool first_round = step.stage == "sample" && parameter_of(step, "stored_samples") != 0;
    const Name stage = step.stage == "split" ? "sample" : first_round ? "" : step.stage;
    if (!all_digits && (stage != injection_.stage || step.pass != injection_.pass)) return;
    if (injection_.needs_subgroups() && !step.kernel.uses_subgroups) return;
    reached_ = true;

    while (injection_.kind == Injection::Kind::hang)
        std::this_thread::sleep_for(std::chrono::seconds(1));
    if (injection_.kind != Injection::Kind::damage) return;
    if (in_digit_counts) return damage_digit_counts(run, step);
    damage_element(run, step);
}

void Injector::damage_digit_counts(const Run& run, const Step& step) const {
    const auto words_in = [&](Name array, std::uint64_t first, std::uint64_t count) {
        return words_of(access_of(step, array).range, first, count);
    };
    // Onesweep's upfront histogram has 256 words for each pass.
    const std::uint32_t row = step.pass < 0 ? radix * static_cast<std::uint32_t>(injection_.pass) : 0;
    if (injection_.stage == "scan" && (step.pass < 0 || define_of(step, "SEGMENTED") == 0)) {
        change(run, words_in("digit_offsets", row, radix), Change::move_first_run);
    } else if (step.pass < 0) {
        // One key too many with digit 0, and the offsets that would have followed from that.
        change(run, words_in("digit_counts", row, 1), Change::add_one);
        change(run, words_in("digit_offsets", row + 1, radix - 1), Change::add_one);
    } else {
        // The first tile's count, or for segments, which use no digit offsets, its scanned count.
        change(run, words_in("tile_counts", 0, 1), Change::add_one);
    }
}

// A key's lowest sorted bit is flipped, because no later pass reads it.
void Injector::damage_element(const Run& run, const Step& step) const {
    // Kernels that move records or payloads have no key, and only those that make keys can cull.
    const auto or_zero = [&](Name name) { return find_parameter(step, name).value_or(0); };
    const std::uint32_t count = or_zero("count");
    const std::uint32_t bit = or_zero("begin_bit");
    const std::uint64_t element = or_zero("count_on_gpu") != 0 || or_zero("is_culled") != 0 ? 0 : count / 2;
    const std::uint64_t word = (bit / 32) ^ or_zero("high_word_first");
    for (const auto& [name, range] : outputs_of(run.plan, step)) {
        // This damages the first splitter's position, which leaves the buckets in order.
        if (name == "splitters")
            change(run, words_of(range, define_of(step, "KEY_WORDS") + 1, 1), Change::flip_bit, 0);
        // Depth order writes no keys, and after culling it may write no middle element.
        if (name == "grouped") {
            const bool holds_pairs = define_of(step, "KEY_WORDS") == 1 && define_of(step, "HAS_VALUES") != 0;
            change(run, words_of(range, holds_pairs ? 1 : 0, 1), Change::flip_bit, 0);
        }
        if (name == "target_values" && step.stage == "buckets" && parameter_of(step, "writes_keys") == 0)
            change(run, words_of(range, 0, 1), Change::flip_bit, 0);
        if (name == "target" || name == "target_keys" || name == "source_keys")
            change(run, words_of(range, element * (range.size / 4 / count) + word, 1), Change::flip_bit,
                   bit % 32);
    }
}

void Injector::change(const Run& run, const Range& range, Change how, std::uint32_t bit) const {
    const std::uint32_t first_word = run.bind(0, range);
    run.state.use_program(program_.id());
    glUniform4ui(0, first_word, static_cast<GLuint>(range.size / 4), static_cast<GLuint>(how), bit);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

} // namespace glsort::tool
