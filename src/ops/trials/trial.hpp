// A small operation with a known result, for a self-check. It makes no GL call.
#pragma once

#include "ops/operation.hpp"

#include <memory>

namespace glsort::detail {

using Words = std::vector<std::uint32_t>;

struct Trial {
    struct Array {
        /// One that the operation lacks is left out.
        OperandId id = OperandId::none;
        Words before;
        /// The words that it must begin with afterwards.
        Words after;
    };

    std::shared_ptr<const Operation> operation;
    std::vector<Array> arrays;
};

/// `Kind` is a struct of flags and bytes: all that changes an operation's steps, besides the variant's
/// algorithm and format. Its member `trials` makes small operations of that kind that run every such step.
template <class Kind>
SelfCheck self_check_of(const Kind& kind) {
    SelfCheck check;
    static_assert(std::has_unique_object_representations_v<Kind> && sizeof kind <= sizeof check.kind);
    std::memcpy(check.kind.data(), &kind, sizeof kind);
    check.trials = [](const Platform& platform, const Variant& variant) {
        Kind same;
        std::memcpy(static_cast<void*>(&same), variant.check.kind.data(), sizeof same);
        return same.trials(platform, variant);
    };
    return check;
}

/// The same in every run.
Words random_words(std::size_t count, std::uint32_t random_bits);
Words positions_below(std::size_t count);
/// Of unsigned keys, within each segment.
Words stable_order(const Words& keys, std::size_t key_words, const Words& offsets);
Words in_order(const Words& elements, std::size_t element_words, const Words& order);

/// Numbers of so many bits, low end first. Spare bits of the last word are 0.
Words packed(const Words& numbers, std::uint32_t bits);

/// Gives them the sizes of the trial's arrays, as the check of a caller's buffers would.
void size_open_inputs(Operands& operands, const Trial& trial);

/// Its algorithm's. A variant without one has no element, and only writes a count.
std::vector<Sample> samples_of(const Platform& platform, const Variant& variant);

/// For a variant whose keys other kernels write: they may be too regular to reach all that its algorithm
/// does.
std::vector<Trial> stored_key_trials(const Platform& platform, const Variant& variant);

/// What a count on the GPU says in a trial: less than the cap, so that ignoring it shows.
inline std::uint32_t count_below(std::uint32_t cap) {
    return cap - std::min(cap, 5U);
}

} // namespace glsort::detail
