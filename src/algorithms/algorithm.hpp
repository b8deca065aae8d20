// A way to sort keys, alone or with one word each. algorithms.cpp lists them.
#pragma once

#include "algorithms/key_order.hpp"
#include "plan/builder.hpp"

namespace glsort::detail {

/// Values are empty for keys alone.
struct Arrays {
    Range keys;
    Range values;
};

struct Segments {
    Range offsets;
    std::uint64_t count = 0;
    /// Without them, each segment ends where the next begins.
    std::optional<Range> ends{};
};

/// Keys that no buffer holds: GLSL makes each from its element's number, or drops the element.
struct KeyLoader {
    /// Names the GLSL, and declares what that needs. An algorithm's steps start as copies of it.
    const Step* step = nullptr;
    /// Receives the number of elements that were kept, unless it is empty.
    Range kept_count{};
    /// It drops elements, and keeps none with the greatest key. Buckets of that key need no look.
    bool drops_greatest_key = false;
};

struct SortJob {
    KeyOrder key;
    bool has_values = false;
    /// The values are not read: they start as each element's position.
    bool generates_values = false;
    std::optional<Segments> segments;
    /// With it, the source has no keys, and the target needs none.
    std::optional<KeyLoader> key_loader;
    /// So many of the first elements of the result are needed. Only the selection makes use of that.
    std::uint64_t wanted = no_limit;
    /// For algorithms that take random samples. No result depends on it.
    std::uint32_t seed = 0;
    /// Such an algorithm then acts as if its samples had told it nothing.
    bool forces_fallback = false;

    /// The result belongs in the target. The source is the target, or the spare for an algorithm that prefers
    /// that, or with `keeps_source` other arrays, which are only read.
    Arrays source;
    bool keeps_source = false;
    Arrays target;
    /// Its values follow its keys in scratch.
    Arrays alternate;

    [[nodiscard]] ElementFormat format() const { return {key.words(), has_values}; }
};

using Counts = std::vector<std::uint64_t>;

/// An input for a self-check: unsigned keys with these bits random, in segments or, given two offsets, in
/// none.
struct Sample {
    std::vector<std::uint32_t> offsets;
    std::uint32_t random_bits = uneven_bits;
    /// See SortJob.
    bool forces_fallback = false;

    /// Odd bytes take few values, so that many lanes meet at one counter, and in byte 3 they make a crowd.
    static constexpr std::uint32_t uneven_bits = 0x80FF93FFU;
};

/// Only `add_steps` looks at the job's ranges.
class Algorithm {
public:
    /// The most elements that it takes of such a job. 0 if it does not apply.
    [[nodiscard]] virtual std::uint64_t limit(const Platform& platform, const SortJob& job) const = 0;
    /// Adds the counts at which it fills a tile or a level of its work.
    virtual void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const = 0;
    /// Takes the tables that `add_steps` uses. They never shrink as the count rises.
    virtual void take_tables(const Platform& /*platform*/, const SortJob& /*job*/, std::uint64_t /*count*/,
                             TableArena& /*tables*/) const {}
    /// Whether an input in the spare would save it a copy.
    [[nodiscard]] virtual bool prefers_alternate(const SortJob& /*job*/) const { return false; }
    [[nodiscard]] virtual bool runs_key_loader() const { return false; }
    /// Otherwise a count on the GPU must have been taken before its steps.
    [[nodiscard]] virtual bool reads_count_directly() const { return false; }
    /// The job has at least one element.
    virtual void add_steps(Builder& builder, const SortJob& job) const = 0;
    /// Inputs that reach every kernel of it.
    [[nodiscard]] virtual std::vector<Sample> samples(const Tuning& tuning) const = 0;

protected:
    // Algorithms are constants, with nothing to destroy.
    ~Algorithm() = default;
};

/// Numbers of bits to sort that between them select every algorithm: all, most, and one digit.
inline std::array<std::uint32_t, 3> typical_bit_counts(const KeyOrder& key) {
    return {key.traits().bits, key.traits().bits - 1, digit_bits};
}

/// The first of the list that takes so many elements. Only a job with key code may find none.
const Algorithm* algorithm_for(const Platform& platform, const SortJob& job, std::uint64_t count);

/// The state for such a job, at any bit range and any count up to this one.
std::uint64_t state_bytes(const Platform& platform, SortJob job, std::uint64_t count);

/// Adds each algorithm's boundaries, within the counts that select it, and its limit.
void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts);

void add_sort(Builder& builder, const SortJob& job, const Algorithm& algorithm);

} // namespace glsort::detail
