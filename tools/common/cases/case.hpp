// One sort to try, as plain data. The same case gives the same bytes on every platform.
#pragma once

#include "common/io/key_types.hpp"

#include <memory>
#include <optional>
#include <string>

namespace glsort::support {

enum class Kind { keys, records, depth, function, ranges, gather, scan };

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

enum class RecordType {
    uint,     ///< 4 bytes, by their top 24 bits.
    ivec2,    ///< 8 bytes, by x and then y.
    triple,   ///< 12 bytes, by the sum of two fields.
    particle, ///< 32 bytes, by material and then far to near.
    wide,     ///< 256 bytes, by the last word and then the first.
    indirect, ///< 4-byte indices, by two of the caller's buffers and a parameter.
};

enum class FunctionType {
    stored, ///< Keys from one buffer, of which three more and a parameter drop about a quarter.
    depth,  ///< The work of depth order with frustum culling.
};

/// Those of a sort of keys.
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

inline constexpr std::uint32_t camera_count = 4;

struct DepthCase {
    /// Below `camera_count`: placed around the positions' bounds.
    std::uint32_t camera = 0;
    std::optional<Camera> given_camera;
    DepthMetric metric = DepthMetric::view_depth;
    DepthOrder order = DepthOrder::back_to_front;
    Culling culling = Culling::none;
    float cull_margin = 0;
    std::uint32_t key_bits = 32;
    std::uint32_t stride = 12;
    /// Sorts a random list of vertex numbers, with repeats and a few past the end.
    bool index_list = false;
    Forward forward = Forward::negative_z;
    /// The vertices fall into so many runs, each with a transform. Generated ones include a few strays.
    std::uint32_t objects = 0;
    bool radii = false;
    Primitive primitive = Primitive::points;
    IndexType index_type = IndexType::u32;
    PositionFormat position_format = PositionFormat::f32;
    KeySteps key_steps = KeySteps::even;

    [[nodiscard]] std::uint32_t corners() const { return primitive == Primitive::triangles ? 3 : 1; }
    [[nodiscard]] std::uint32_t index_bits() const { return index_type == IndexType::u16 ? 16 : 32; }
    /// Of the transform numbers and the radii, which spread out as the positions do.
    [[nodiscard]] std::uint32_t word_stride() const { return stride <= 12 ? 4 : stride / 4 * 4; }
};

struct Case {
    Kind kind = Kind::keys;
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

    KeyType key_type = KeyType::u32;
    /// 0 for no payload.
    std::uint32_t value_size = 0;
    /// For keys or records. It overrides `value_size`.
    bool write_indices = false;
    Order order = Order::ascending;
    std::uint32_t begin_bit = 0;
    std::uint32_t end_bit = all_bits;
    Segments segments;
    /// Gives the segments with their ends, shuffled, and leaves every fifth out.
    bool segment_ends = false;
    Outputs outputs = Outputs::none;
    std::uint64_t limit = no_limit;

    FunctionType function = FunctionType::stored;
    /// Of a key function.
    bool keys_out = false;
    std::uint32_t range_count = 0;
    /// Of a scan.
    bool in_place = false;

    RecordType record_type = RecordType::ivec2;
    DepthCase depth;

    /// If set, `count` lies in a count buffer and this is the cap. It may be the smaller of the two.
    std::optional<std::uint64_t> cap;
    /// Bytes in front of every range, a multiple of 4.
    std::uint64_t offset = 0;
    /// Otherwise the caller's scratch is used, filled with 0xFF bytes.
    bool own_scratch = false;
    /// Every buffer ends where its range does. Otherwise guard words surround the range.
    bool exact_buffers = false;

    /// Sets `input`, and `count` to match. Set the kind and the type first.
    void use_input(Words words);

    /// Elements in each array.
    [[nodiscard]] std::uint64_t capacity() const { return cap.value_or(count); }
    /// Elements that the sort may touch.
    [[nodiscard]] std::uint64_t live_count() const { return count < capacity() ? count : capacity(); }
    [[nodiscard]] bool has_positions() const {
        return kind == Kind::depth || (kind == Kind::function && function == FunctionType::depth);
    }
    /// Words in a key, a record or a position.
    [[nodiscard]] std::uint32_t element_words() const;
    /// Words in a value or an index. 0 if there are none.
    [[nodiscard]] std::uint32_t value_words() const;
};

/// The element sizes of a gather's arrays.
inline constexpr std::array<std::uint32_t, 3> gathered_bytes{4, 12, 32};

/// The cap that `--gpu-count` gives to a count.
inline std::uint64_t usual_cap(std::uint64_t count) {
    return count + count / 4 + 1000;
}

/// The options of glsort-test that select this case, without its size, such as "--key f32 --values 4".
/// Defaults are left out. What no option can say, such as given keys, follows in brackets.
std::string to_options(const Case& c);
/// Only those that decide the input and the result, without the input file's name.
std::string defining_options(Case c);
/// `to_options` with "--sizes COUNT" in front.
std::string describe(const Case& c);
/// Quotes an argument for a shell, if it needs that.
std::string shell_quote(const std::string& argument);

} // namespace glsort::support
