// One call of the library to try, as plain data. The same case gives the same bytes on every platform.
#pragma once

#include "common/io/key_types.hpp"

#include <any>
#include <memory>
#include <optional>

namespace glsort::support {

class Operation;

/// Each has its file in operations/.
namespace operations {
extern const Operation &keys, &records, &depth, &function, &ranges, &gather, &scan, &runs, &reduce;
inline std::vector<const Operation*> all() {
    return {&keys, &records, &depth, &function, &ranges, &gather, &scan, &runs, &reduce};
}
} // namespace operations

enum class Distribution {
    uniform, ///< Random bits, so floats include NaNs and denormals.
    increasing,
    decreasing,
    all_equal,
    two_values,
    few_distinct, ///< 16 values.
    low_entropy,  ///< Each bit is set with a chance of 1 in 16.
    low_16_bits,  ///< Only these vary.
    depth_like,   ///< The bits of floats from -2 to 98, denser near the camera, with ties.
    extremes,     ///< The greatest and least keys, zeros, infinities, NaNs and their neighbours.
};
inline constexpr std::array distribution_names{"uniform",    "increasing",   "decreasing",  "all-equal",
                                               "two-values", "few-distinct", "low-entropy", "low-16-bits",
                                               "depth-like", "extremes"};

/// Which arrays a sort of keys writes to separate outputs.
enum class Outputs { none, both, keys, values };

enum class SegmentLayout {
    none,
    fixed, ///< All of `length`, but for a shorter last one.
    mixed, ///< From empty to a quarter of the array, with some elements in no segment at each end.
    given, ///< `offsets`, which must not fall.
};

struct Segments {
    SegmentLayout layout = SegmentLayout::none;
    std::uint32_t length = 0;
    Words offsets;
};

struct Camera {
    Matrix model_view = identity_matrix;
    Matrix projection = identity_matrix;
    /// The range that fewer key bits quantise.
    float min_depth = 0;
    float max_depth = 1;
};

struct Case {
    const Operation* operation = &operations::keys;
    std::uint64_t count = 0;
    Distribution distribution = Distribution::uniform;
    std::uint64_t seed = 1;
    /// In a sort of keys, about how often each of the distribution's keys comes.
    std::uint32_t ties = 1;
    /// So many of each key's lowest bits are then made random, which turns ties into clusters.
    std::uint32_t jitter = 0;
    /// In place of the distribution: keys, of which narrow ones have a word each, records, or three floats a
    /// position. See `use_input`.
    std::shared_ptr<const Words> input;
    /// Where `input` was read from, if from a file.
    std::string input_file;
    /// The file's format, if its name did not say.
    std::string input_format;
    /// If this is set, no camera is placed round the positions.
    std::optional<Camera> given_camera;

    // These are the fields of a sort of keys. Other operations share those that they have too.
    KeyType key_type = KeyType::u32;
    /// 0 for no payload.
    std::uint32_t value_size = 0;
    /// This applies to keys or records, and overrides `value_size`.
    bool write_indices = false;
    Order order = Order::ascending;
    std::uint32_t begin_bit = 0;
    std::uint32_t end_bit = all_bits;
    Segments segments;
    /// Gives the segments with their ends, shuffled, and leaves every fifth out.
    bool segment_ends = false;
    /// A count on the GPU leaves the last quarter of the segments out.
    bool gpu_segment_count = false;
    Outputs outputs = Outputs::none;
    std::uint64_t limit = no_limit;

    /// If set, `count` lies in a count buffer and this is the cap. It may be the smaller of the two.
    std::optional<std::uint64_t> cap;
    /// Bytes in front of every range, a multiple of 4.
    std::uint64_t offset = 0;
    /// The sorter allocates its scratch. Without this it gets the caller's, filled with 0xFF bytes.
    bool own_scratch = false;
    /// Every buffer ends where its range does. Otherwise guard words surround the range.
    bool exact_buffers = false;

    /// The options that only one operation has, in a struct that its file defines.
    template <class Options>
    [[nodiscard]] const Options& own() const {
        static const Options defaults{};
        const auto* options = std::any_cast<Options>(&own_options);
        return options != nullptr ? *options : defaults;
    }
    template <class Options>
    Options& edit() {
        auto* options = std::any_cast<Options>(&own_options);
        return options != nullptr ? *options : own_options.emplace<Options>();
    }
    std::any own_options;

    /// Sets `input`, and `count` to match. Set the operation and the type first.
    void use_input(Words words);

    [[nodiscard]] bool is(const Operation& which) const { return operation == &which; }
    /// Elements in each array.
    [[nodiscard]] std::uint64_t capacity() const { return cap.value_or(count); }
    /// Elements that the sort may touch.
    [[nodiscard]] std::uint64_t live_count() const { return count < capacity() ? count : capacity(); }
    /// Words in a key, a record or a position.
    [[nodiscard]] std::uint32_t element_words() const;
    /// Words in a value or an index. 0 if there are none.
    [[nodiscard]] std::uint32_t value_words() const;
};

/// The cap that `--gpu-count` gives to a count.
inline std::uint64_t usual_cap(std::uint64_t count) {
    return count + count / 4 + 1000;
}

/// The case at this count, with its cap to match.
inline Case with_count(Case c, std::uint64_t count) {
    c.count = count;
    if (c.cap) c.cap = usual_cap(count);
    return c;
}

/// The case that these options of glsort-test select, such as "--key f32 --values 4". Where they select
/// several, it is the first. Throws tool::InputError.
Case case_from(const std::string& options, std::uint64_t count = 0);
/// The options that select this case, without its size.
/// Defaults are left out. What no option can say, such as given keys, follows in brackets.
std::string to_options(const Case& c);
/// Gives only the options that decide the input and the result, without the input file's name.
std::string defining_options(Case c);
/// `to_options` with "--sizes COUNT" in front.
std::string describe(const Case& c);

} // namespace glsort::support
