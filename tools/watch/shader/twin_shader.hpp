// A shader's twin does what the shader does, and also writes each access to memory into a log.
#pragma once

#include "watch/shader/shape.hpp"
#include "watch/shader/source.hpp"

#include <algorithm>
#include <optional>

namespace glsort::watch {

enum class Access : std::uint8_t { read, write, atomic };
enum class Memory : std::uint8_t { shared, storage, counter, uniform, image, local };

/// A variable in shared memory, a block or an array of blocks, atomic counters, an image or an array of
/// images, or an array that one invocation has to itself.
struct Variable {
    Memory memory = Memory::shared;
    /// Empty for a block without an instance name.
    std::string name;
    Shape shape;
    /// In shared memory its first cell, and in a buffer the first counter's byte.
    std::uint32_t offset = 0;
    /// The first of its entries in `TwinShader::blocks`, and their number if it is an array of blocks.
    std::uint32_t first_block = 0;
    std::uint32_t block_count = 0;
    /// What the names of its members begin with in GL's queries.
    std::string query_prefix{};
    /// This is an image's SpvImageFormat, or 0 if it declares none.
    std::uint32_t format = 0;

    /// The scalar at this offset as the shader would spell it.
    [[nodiscard]] std::string spell(std::uint32_t block, std::uint32_t at) const;
    /// The last member, if it is an array that ends with the bound range.
    [[nodiscard]] const Shape* open_array() const {
        const bool is_open = shape.kind == Shape::Kind::structure && shape.parts.back().is_open_array();
        return is_open ? &shape.parts.back() : nullptr;
    }
};

/// What one binding point or image unit serves.
struct Block {
    std::uint32_t variable = 0;
    /// For GL's queries. Atomic counters have none.
    std::string name;
    std::string twin_name;
    /// A storage block or atomic counters have this binding in the twin.
    std::uint32_t binding = 0;
};

/// A scalar, vector, matrix or sampler outside any block.
struct Uniform {
    enum class Type { float32, float64, int32, uint32, int64, uint64 };

    std::string name;
    std::string twin_name;
    Type type = Type::int32;
    std::uint32_t rows = 1;
    std::uint32_t columns = 1;
};

/// An index that the twin checks before an access.
struct Subscript {
    std::string array;
    /// 0 for the array that ends with the bound range.
    std::uint32_t length = 0;
    bool is_signed = false;
};

/// One load, store or atomic operation of the shader.
struct Site {
    /// The access has this position in the source.
    std::uint32_t position = 0;
    Access access = Access::read;
    std::uint32_t variable = 0;
    /// From the logged offset.
    std::vector<Span> spans{};
    std::uint32_t extent = 0;
    std::vector<Subscript> subscripts{};
    /// What it accesses, up to the first subscript, such as "particles.positions".
    std::string subject{};
    /// The parts of a loaded structure that the shader only ever copies.
    std::vector<Span> idle_spans{};
    bool is_coherent = false;
    /// A store whose events hold a hash of the value.
    bool logs_value = false;
    /// An atomic operation that takes no notice of the old value.
    bool only_stores = false;
    bool is_compare_and_swap = false;
    /// A load that only prepares an atomic operation, which reads the word again.
    bool prepares_atomic = false;
    /// It learns what others have signalled: an atomic operation whose result counts, or a coherent load on
    /// which a loop waits.
    bool acquires = false;
    /// It may signal: an atomic operation, or a coherent store to a variable on which a loop waits.
    bool releases = false;

    [[nodiscard]] bool reads() const { return access != Access::write && !only_stores; }
    [[nodiscard]] bool is_idle(std::uint32_t at) const {
        return std::any_of(idle_spans.begin(), idle_spans.end(),
                           [at](const Span& span) { return at - span.offset < span.size; });
    }
};

/// The first site numbers stand for other events than accesses.
enum Signal : std::uint32_t {
    nothing_signal,
    /// An invocation begins. `offset` is the first invocation of its subgroup, and `detail` its lane.
    lane_signal,
    /// Lanes meet in a subgroup operation. `offset` and `detail` are their mask.
    meeting_signal,
    /// A memory barrier. `offset` has the `fence_bit` of each memory that it covers, and `detail` is its
    /// Scope.
    fence_signal,
    /// An invocation arrives at a barrier(). `offset` is its position.
    barrier_signal,
    signal_count
};

enum Scope : std::uint32_t { subgroup_scope, group_scope, device_scope };

constexpr std::uint32_t fence_bit(Memory memory) {
    return 1U << static_cast<unsigned>(memory);
}

/// In place of a subscript: the texel lies outside its image, which GL allows.
inline constexpr std::uint32_t outside_image = 255;

/// An entry of the log, as runtime.glsl writes it. Entries lie in the order in which they happened.
struct Event {
    std::uint32_t site : 16;
    /// 0, or which subscript was out of bounds, from 1. `offset` is then that index.
    std::uint32_t bad_subscript : 8;
    std::uint32_t block : 8;
    std::uint32_t invocation : 12;
    /// Within the batch.
    std::uint32_t group : 20;
    /// A cell of shared memory, a byte of a bound range, or a texel's number.
    std::uint32_t offset;
    /// For a store, a hash of the value.
    std::uint32_t detail;
};
static_assert(sizeof(Event) == 16);

/// How the twin can learn of subgroups.
enum class SubgroupExtension { none, arb, khr };

struct TwinShader {
    std::string glsl;
    std::uint32_t group_size = 1;
    std::uint32_t shared_cells = 0;
    /// The storage blocks take the binding points below it.
    std::uint32_t log_binding = 0;
    bool uses_subgroups = false;
    /// Whether what it does may depend on the order of its atomic operations.
    bool depends_on_order = false;
    std::vector<Variable> variables;
    std::vector<Block> blocks;
    std::vector<Uniform> uniforms;
    std::vector<Site> sites = std::vector<Site>(signal_count);
};

/// What the twin must fit.
struct Target {
    bool is_es = false;
    MacroTest defines;
    /// The unit of an image uniform, which ES takes only from the text.
    std::function<std::uint32_t(const std::string&)> image_unit;
};

/// Throws Unchecked.
TwinShader make_twin_shader(const Source& source, const Target& target);

} // namespace glsort::watch
