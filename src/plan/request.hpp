// A description whose fields have been checked, in the terms that the planner uses.
#pragma once

#include "plan/tuning.hpp"

#include <glsort/glsort.hpp>

#include <array>
#include <variant>

namespace glsort::detail {

/// The buffers that a plan can name.
enum class Slot : std::uint8_t {
    keys,   ///< Also records and positions.
    values, ///< Also indices.
    count,
    segment_offsets,
    input_indices,
    visible_count,
    user_0,
    user_1,
    scratch,
    totals,
    none,
};
inline constexpr std::size_t slot_count = static_cast<std::size_t>(Slot::none);

template <class T>
class BySlot {
public:
    T& operator[](Slot slot) { return items_[static_cast<std::size_t>(slot)]; }
    const T& operator[](Slot slot) const { return items_[static_cast<std::size_t>(slot)]; }
    [[nodiscard]] auto begin() { return items_.begin(); }
    [[nodiscard]] auto end() { return items_.end(); }
    [[nodiscard]] auto begin() const { return items_.begin(); }
    [[nodiscard]] auto end() const { return items_.end(); }

private:
    std::array<T, slot_count> items_{};
};

/// One of the caller's ranges.
struct Operand {
    /// The field's name, for messages. Null if the request does not use this slot.
    const char* name = nullptr;
    BufferRef ref;
    /// The bytes used. For an open-ended operand, `check_buffers` sets it to all that the range holds.
    std::uint64_t bytes = 0;
    bool written = false;
    bool open_ended = false;

    [[nodiscard]] bool present() const { return name != nullptr; }
};

struct KeyOrder {
    KeyType type = KeyType::u32;
    Order order = Order::ascending;
    std::uint32_t begin_bit = 0;
    std::uint32_t end_bit = 32;

    [[nodiscard]] std::uint32_t words() const { return type <= KeyType::f32 ? 1 : 2; }
    [[nodiscard]] std::uint32_t passes() const { return (end_bit - begin_bit + digit_bits - 1) / digit_bits; }
};

struct KeySort {
    KeyOrder key;
    std::uint32_t value_words = 0;
    bool write_indices = false;
    bool segmented = false;
    std::uint64_t segment_count = 0;

    /// A wide payload follows its key as an index, and moves at the end.
    [[nodiscard]] bool has_wide_payload() const { return value_words > 1; }
    [[nodiscard]] ElementFormat format() const { return {key.words(), value_words != 0}; }
};

/// What a request needs to know of a compiled comparator.
struct ComparatorFacts {
    std::uint64_t id = 0;
    std::uint32_t record_words = 0;
    std::array<bool, 2> reads_buffer{};
    /// The end of the last member of its parameter block. 0 without one.
    std::uint32_t parameter_bytes = 0;
};

struct RecordSort {
    ComparatorFacts comparator;
    bool writes_indices = false;
    const void* parameters = nullptr;
    std::size_t parameters_size = 0;

    /// Small records move in every pass. For the others, indices do.
    [[nodiscard]] bool by_index() const { return writes_indices || comparator.record_words > 4; }
    [[nodiscard]] std::uint32_t item_words() const { return by_index() ? 1 : comparator.record_words; }
};

struct DepthSort {
    KeyOrder key;
    std::uint32_t stride_words = 3;
    DepthMetric metric = DepthMetric::view_depth;
    Culling culling = Culling::none;
    Matrix model_view{};
    Matrix projection{};
    float reach = 1;
    float depth_of_key_0 = 0;
    float keys_per_depth = 0;
};

struct Request {
    std::variant<KeySort, RecordSort, DepthSort> work;
    std::uint64_t count = 0;
    BySlot<Operand> operands;

    [[nodiscard]] bool has(Slot slot) const { return operands[slot].present(); }
};

/// These check all that can be checked without a device or a buffer.
Result<Request> make_request(const SortDesc& desc);
Result<Request> make_request(const RecordSortDesc& desc, const ComparatorFacts& comparator);
Result<Request> make_request(const DepthSortDesc& desc);

} // namespace glsort::detail
