// Hands out parts of scratch.
#pragma once

#include "base/arithmetic.hpp"
#include "plan/operands.hpp"

namespace glsort::detail {

/// The temporary storage begins with these words. Taking a count on the GPU sets them all, and an indirect
/// dispatch can be sized by any.
enum class Counter : std::uint32_t {
    count,
    /// These start at zero, and are the algorithm's.
    first,
    second,
    third,
    fourth,
};
inline constexpr std::uint32_t counter_words = 8;
inline constexpr std::uint32_t command_words = 4;
/// No step that the GPU sizes gives a group fewer elements.
inline constexpr std::uint32_t least_group_elements = 256;

/// Lays arrays out in the temporary storage, through which one dispatch informs the next. Without a range, it
/// only measures them.
class TempArena {
public:
    explicit TempArena(Range storage = {}) : storage_(storage) {}

    Range take(std::uint64_t words) {
        const Range array = storage_.part(used_, words * word_bytes);
        used_ += round_up(array.size, line_bytes);
        return array;
    }
    [[nodiscard]] std::uint64_t bytes() const { return used_; }

private:
    /// Arrays that begin on a cache line are read in the fewest accesses.
    static constexpr std::uint64_t line_bytes = 256;

    Range storage_;
    std::uint64_t used_ = round_up(counter_words * word_bytes, line_bytes);
};

/// Each part starts on a binding boundary, so that it may fill a whole binding.
class ScratchArena {
public:
    ScratchArena(const Device& device, const Operands& operands)
        // 16 bytes let 64-bit keys be read whole.
        : device_(device), alignment_(round_up(16, device.binding_alignment)),
          lead_((alignment_ - operands[OperandId::scratch].ref.offset % alignment_) % alignment_) {}

    Range take(std::uint64_t bytes) {
        const Range range{OperandId::scratch, lead_ + used_, bytes};
        used_ += round_up(bytes, alignment_);
        peak_ = std::max(peak_, used_);
        return range;
    }
    /// The same, but what is taken next lies over it.
    Range take_shared(std::uint64_t bytes) {
        const Range range = take(bytes);
        used_ -= round_up(bytes, alignment_);
        return range;
    }

    /// Takes the temporary storage, and room for the indirect commands of a sort of `count` elements.
    void take_temp_storage(std::uint64_t bytes, std::uint64_t count) {
        // No plan has more ways to divide its work, or a way with smaller windows than this.
        constexpr std::uint64_t divisions = 8;
        const std::uint64_t least_per_dispatch =
            std::min({std::uint64_t{device_.max_groups} * least_group_elements,
                      device_.max_binding_bytes / 32, device_.dispatch_budget() / 64});
        temp_storage_ = take(bytes);
        commands_ = take(divisions * (count / least_per_dispatch + 2) * command_words * word_bytes);
    }
    [[nodiscard]] const Range& temp_storage() const { return temp_storage_; }
    [[nodiscard]] const Range& commands() const { return commands_; }

    /// The total has room to align a caller's range, whatever its offset.
    [[nodiscard]] std::uint64_t total() const { return peak_ == 0 ? 0 : peak_ + alignment_; }

private:
    const Device& device_;
    std::uint64_t alignment_;
    std::uint64_t lead_;
    std::uint64_t used_ = 0;
    std::uint64_t peak_ = 0;
    Range temp_storage_;
    Range commands_;
};

} // namespace glsort::detail
