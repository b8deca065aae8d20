#include "engine/trials.hpp"

#include "engine/executor.hpp"
#include "plan/radix.hpp"

#include <numeric>

namespace glsort::detail {
namespace {

using Words = std::vector<std::uint32_t>;

struct Sample {
    Words keys;
    Words values;
    /// One segment of everything, for the methods that have none.
    Words offsets;
};

Words sample_offsets(Method method, std::uint32_t tile) {
    if (method == Method::single_tile) return {0, tile - 3};
    if (method != Method::segments) return {0, 2 * tile + 77};
    // An empty, a short, a medium and a long segment.
    return {0, 0, 9, tile, 2 * tile + 77};
}

/// Odd bytes take few values, so that many lanes meet at one counter, and in byte 3 they make a crowd.
constexpr std::uint32_t uneven_bits = 0x80FF93FFU;
constexpr std::uint32_t even_bits = 0xFFFFFFFFU;

Sample make_sample(Variant variant, std::uint32_t tile, std::uint32_t random_bits) {
    Sample sample;
    sample.offsets = sample_offsets(variant.method, tile);
    sample.values.resize(sample.offsets.back());
    std::iota(sample.values.begin(), sample.values.end(), 0U);
    sample.keys.resize(sample.values.size() * variant.format.key_words);
    std::uint64_t state = 1;
    for (std::uint32_t& word : sample.keys) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        word = static_cast<std::uint32_t>(state >> 32) & random_bits;
    }
    return sample;
}

Sample sorted_on_cpu(const Sample& input, std::size_t key_words) {
    const auto key_of = [&](std::size_t element) {
        const std::uint32_t* words = &input.keys[element * key_words];
        return key_words == 1 ? words[0] : std::uint64_t{words[1]} << 32 | words[0];
    };
    Sample sorted = input;
    for (std::size_t i = 0; i + 1 < input.offsets.size(); ++i) {
        std::stable_sort(sorted.values.data() + input.offsets[i], sorted.values.data() + input.offsets[i + 1],
                         [&](std::uint32_t a, std::uint32_t b) { return key_of(a) < key_of(b); });
    }
    for (std::size_t i = 0; i < sorted.keys.size(); ++i) {
        sorted.keys[i] = input.keys[sorted.values[i / key_words] * key_words + i % key_words];
    }
    return sorted;
}

Result<Request> request_for(const Sample& sample, Variant variant) {
    SortDesc desc;
    desc.keys = future_buffer;
    desc.count = sample.values.size();
    desc.key_type = variant.format.key_words == 1 ? KeyType::u32 : KeyType::u64;
    if (variant.format.has_values) desc.values = future_buffer;
    if (variant.method == Method::segments) {
        desc.segment_offsets = future_buffer;
        desc.segment_count = sample.offsets.size() - 1;
    }
    return make_request(desc);
}

/// Everything is temporary, the totals too: a wrong kernel must not leave the sorter's own in disorder.
Result<Sample> sorted_on_gpu(const gl::Context& gl, const gl::Programs& programs, const Planner& planner,
                             Variant variant, Sample sample) {
    const Result<Request> request = request_for(sample, variant);
    if (!request) return request.status();
    const Words scratch(static_cast<std::size_t>(planner.scratch_size(*request) / word_bytes), 0xA5A5A5A5U);
    const Words totals(totals_bytes / word_bytes);
    const std::array<std::pair<Slot, const Words*>, 5> contents{{{Slot::keys, &sample.keys},
                                                                 {Slot::values, &sample.values},
                                                                 {Slot::segment_offsets, &sample.offsets},
                                                                 {Slot::scratch, &scratch},
                                                                 {Slot::totals, &totals}}};
    BySlot<gl::Buffer> buffers;
    Execution execution;
    for (const auto& [slot, words] : contents) {
        Result<gl::Buffer> buffer =
            gl::create_buffer(gl, "glsort self-check", words->size() * word_bytes, words->data());
        if (!buffer) return buffer.status();
        buffers[slot] = std::move(*buffer);
        execution.buffers[slot] = {buffers[slot].name()};
    }
    Plan plan;
    planner.plan(*request, plan);
    execute(gl, programs, planner.device, plan, execution);
    gl::read_buffer(gl, buffers[Slot::keys], sample.keys.size() * word_bytes, sample.keys.data());
    gl::read_buffer(gl, buffers[Slot::values], sample.values.size() * word_bytes, sample.values.data());
    return sample;
}

Status compare(const char* what, const Words& expected, const Words& found) {
    const auto [wanted, got] = std::mismatch(expected.begin(), expected.end(), found.begin());
    if (wanted == expected.end()) return {};
    return failure(StatusCode::self_check_failed, "the self-check gave a wrong result: word ",
                   wanted - expected.begin(), " of ", expected.size(), " in the ", what, " is ", *got,
                   ", not ", *wanted);
}

Status check_sample(const gl::Context& gl, const gl::Programs& programs, const Planner& planner,
                    Variant variant, const Sample& input) {
    const Result<Sample> found = sorted_on_gpu(gl, programs, planner, variant, input);
    if (!found) return found.status();
    const Sample expected = sorted_on_cpu(input, variant.format.key_words);
    if (Status status = compare("keys", expected.keys, found->keys); !status) return status;
    return variant.format.has_values ? compare("values", expected.values, found->values) : Status{};
}

} // namespace

Result<std::uint32_t> measure_subgroup_width(const gl::Context& gl, gl::Programs& programs,
                                             const Device& device) {
    Step step;
    step.kernel = plain_kernel(Shader::probe);
    step.kernel.ranking = Ranking::ballots;
    step.bindings[shader::binding_keys] = writes({Slot::keys, 0, word_bytes});
    step.groups = 1;
    if (Status status = programs.build({step.kernel}); !status) return status;

    std::uint32_t width = 0;
    const Result<gl::Buffer> buffer = gl::create_buffer(gl, "glsort probe", word_bytes, &width);
    if (!buffer) return buffer.status();
    Plan plan;
    plan.steps.push_back(step);
    Execution execution;
    execution.buffers[Slot::keys] = {buffer->name()};
    execute(gl, programs, device, plan, execution);
    gl::read_buffer(gl, *buffer, word_bytes, &width);
    return width;
}

Status self_check(const gl::Context& gl, const gl::Programs& programs, Planner planner, Variant variant) {
    planner.forced_method = variant.method;
    const Tuning tuning = planner.tuning(variant.format);
    const std::uint32_t tile = tile_shape(tuning, variant.method).tile();
    Status status = check_sample(gl, programs, planner, variant, make_sample(variant, tile, uneven_bits));
    if (!status || !has_finish(tuning, variant.method)) return status;
    return check_sample(gl, programs, planner, variant, make_sample(variant, tile, even_bits));
}

} // namespace glsort::detail
