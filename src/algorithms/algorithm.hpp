// The interface of a way to sort keys, alone or with one word each. choose_algorithm.cpp lists them.
#pragma once

#include "algorithms/key_order.hpp"
#include "plan/builder.hpp"

#include <utility>

namespace glsort::detail {

class Algorithm;
struct Tuning;

/// `values` is empty in a sort of keys alone.
struct Arrays {
    Range keys;
    Range values;
};

struct Segments {
    Range offsets;
    /// The number of segments, or its cap.
    std::uint64_t count = 0;
    /// Without ends, each segment ends where the next begins.
    std::optional<Range> ends{};
    /// Unless this range is empty, it holds the number of segments.
    Range count_word{};
};

/// GLSL that makes each element's key from its number, or drops the element, so that no buffer holds the
/// keys.
struct KeyLoader {
    /// This step names the GLSL and declares what it needs. An algorithm's steps start as copies of it.
    const Step* step = nullptr;
    /// The storage bindings that it takes.
    std::uint32_t bindings = 0;
    /// Unless this range is empty, it receives the number of elements that were kept.
    Range kept_count{};
    /// The loader drops elements and keeps none with the greatest key, so that key can stand for a dropped
    /// one.
    bool drops_greatest_key = false;
    /// A user's function may be called at most twice for an element. Its keys, unlike depths, may differ in
    /// bits that are not compared.
    bool is_key_function = false;
};

using Algorithms = FixedList<const Algorithm*, 26>;

/// The algorithms that have failed on this driver for one kind of operation.
struct Exclusions {
    Algorithms with_stored_keys;
    Algorithms with_key_loader;
    /// This stands for the single dispatch of a scan, a reduction or `find_runs`.
    bool chained = false;

    /// Returns false if the variant's algorithm was excluded already.
    bool add(const Variant& variant) {
        if (variant.is_chained) return !std::exchange(chained, true);
        Algorithms& list = variant.origin == Origin::key_loader ? with_key_loader : with_stored_keys;
        if (list.contains(variant.algorithm)) return false;
        list.push_back(variant.algorithm);
        return true;
    }
    [[nodiscard]] bool empty() const {
        return !chained && with_stored_keys.size() + with_key_loader.size() == 0;
    }
};

struct SortJob {
    KeyOrder key;
    bool has_values = false;
    /// The values are not read: they start as each element's position.
    bool generates_values = false;
    /// The keys are the caller's, and not depths or those of a key function.
    bool has_callers_keys = false;
    std::optional<Segments> segments;
    /// If this is off, only the values of the result are read, and the target's keys are one more scratch
    /// array.
    bool wants_keys = true;
    /// With a key loader, the source has no keys.
    std::optional<KeyLoader> key_loader;
    /// The k of a top-k: only so many of the result's first elements are needed.
    std::uint64_t wanted = no_limit;
    /// The seed of random samples. No result depends on it.
    std::uint32_t seed = 0;
    /// This is null if nothing is excluded.
    const Exclusions* excluded = nullptr;
    /// The self-check sets this, to run an algorithm on fewer elements than it would be chosen for.
    const Algorithm* forced_algorithm = nullptr;
    /// The self-check sets this too. An algorithm then acts as if its samples had told it nothing.
    bool forces_fallback = false;

    /// The result belongs in the target. The source is the target, or the alternate buffer for an algorithm
    /// that prefers that, or with `keeps_source` other arrays, which are only read.
    Arrays source;
    bool keeps_source = false;
    Arrays target;
    /// The other half of a double buffer. It lies in scratch, where its values follow its keys.
    Arrays alternate;

    [[nodiscard]] ElementFormat format() const { return {key.words(), has_values}; }
};

using Counts = std::vector<std::uint64_t>;

/// The counts that are greater than `above` and at most `most`. By default there are none.
struct CountRange {
    std::uint64_t above = 0;
    std::uint64_t most = 0;
};

/// The input of one run of a self-check: unsigned keys in which these bits are random. Two offsets give the
/// count alone, and more give segments.
struct TrialInput {
    std::vector<std::uint32_t> offsets;
    std::uint32_t random_bits = uneven_bits;
    bool forces_fallback = false;
    /// A depth sort takes keys of 16 bits.
    bool has_short_depths = false;
    /// A sort of stored keys or by a key function compares only these bits.
    std::uint32_t begin_bit = 0;
    std::uint32_t end_bit = all_bits;

    /// Odd bytes take few values, so that many lanes meet at one counter. Byte 3 has a dominant digit.
    static constexpr std::uint32_t uneven_bits = 0x80FF93FFU;
};

/// Only `add_steps` looks at the job's ranges.
class Algorithm {
public:
    /// A name for people. The instances of one algorithm for different counts share it.
    [[nodiscard]] virtual const char* name() const = 0;
    /// The counts of such a job that it takes.
    [[nodiscard]] virtual CountRange counts(const Platform& platform, const SortJob& job) const = 0;
    /// Adds the counts at which it fills a tile or a level of its work.
    virtual void add_boundaries(const Platform& /*platform*/, const SortJob& /*job*/,
                                Counts& /*counts*/) const {}
    /// Takes the temporary storage that `add_steps` uses, which never shrinks as the count rises.
    virtual void take_temp_storage(const Platform& /*platform*/, const SortJob& /*job*/,
                                   std::uint64_t /*count*/, TempArena& /*temp*/) const {}
    /// The job has at least one element.
    virtual void add_steps(Builder& builder, const SortJob& job) const = 0;
    /// Inputs that between them reach all of its kernels.
    [[nodiscard]] virtual std::vector<TrialInput> trial_inputs(const Tuning& tuning) const = 0;

    /// Whether an input in the alternate buffer would save it a copy.
    [[nodiscard]] virtual bool prefers_alternate(const SortJob& /*job*/) const { return false; }
    /// Whether its kernels fit a small device. If not, it is never chosen there.
    [[nodiscard]] virtual bool fits_small_devices() const { return false; }
    [[nodiscard]] virtual bool takes_segments() const { return false; }
    [[nodiscard]] virtual bool runs_key_loader() const { return false; }
    /// Whether it reads the caller's count buffer. If not, `Builder::take_count_on_gpu` must come first.
    [[nodiscard]] virtual bool reads_count_directly() const { return false; }
    /// Whether it takes 8- and 16-bit keys as the caller packs them. If not, they are widened for it.
    [[nodiscard]] virtual bool takes_packed_keys() const { return false; }
    /// Whether it writes only the wanted elements, with their positions as values, and needs no alternate
    /// buffer.
    [[nodiscard]] virtual bool writes_only_wanted() const { return false; }

protected:
    // Algorithms are constants, with nothing to destroy.
    ~Algorithm() = default;
};

} // namespace glsort::detail
