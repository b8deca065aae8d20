// The parts of a renderer that the guest tests play: its data, its shaders, and its view of the library.
#pragma once

#include "common/cases/runner.hpp"
#include "support/gpu_test.hpp"
#include "support/recording_loader.hpp"

#include <array>
#include <initializer_list>
#include <utility>

namespace glsort::test {

/// A kind of call, as the options of glsort-test that select it.
using Kind = std::string;

/// The catalogue's rows for these tests: every operation, and each way in which one uses the context.
std::vector<Kind> all_kinds();

namespace kinds {
inline constexpr const char* keys = "--key u32";
inline constexpr const char* pairs = "--values 4";
inline constexpr const char* gpu_count = "--values 4 --gpu-count";
inline constexpr const char* segments = "--values 4 --segments 65536";
inline constexpr const char* records = "--records indirect";
inline constexpr const char* function = "--key f32 --descending --function stored --keys-out";
inline constexpr const char* depth = "--depth";
} // namespace kinds

/// More than any single dispatch takes, so the sort needs several steps and scratch.
inline constexpr std::uint32_t several_tiles = 20'000;

inline constexpr ComparatorDesc number_comparator{
    "struct Record { uint number; };\n"
    "layout(std140, binding = GLSORT_PARAMETERS) uniform Mask { uint mask; };\n"
    "bool less(Record a, Record b) { return (a.number & mask) < (b.number & mask); }\n",
    4};

inline constexpr KeyFunctionDesc number_function{
    "layout(std430, binding = GLSORT_BUFFER_0) readonly buffer Numbers { uint numbers[]; };\n"
    "layout(std140, binding = GLSORT_PARAMETERS) uniform Mask { uint mask; };\n"
    "bool key(uint element, out uint k) { k = numbers[element] ^ mask; return true; }\n"};

/// One kind of call with its buffers, and with the sorter's own scratch.
class Workload {
public:
    Workload(Sorter& sorter, const Kind& kind, std::uint32_t capacity = several_tiles);

    /// Call it before any `reset` to a smaller count.
    Status prepare() { return placed_ ? runner_.prepare() : placed_; }
    /// Writes an input of so many elements.
    void reset(std::uint32_t count);
    Status sort_as_it_is() { return placed_ ? runner_.sort() : placed_; }
    /// Resets the input and then sorts it.
    Status sort(std::uint32_t count);
    Status sort() { return sort(capacity_); }
    /// Sorts the first so many elements of whatever the buffers hold, which spares the reference.
    Status sort_unchecked(std::uint32_t count);

    /// Empty if the last sort gave the right result.
    [[nodiscard]] std::string mistake() const;
    [[nodiscard]] bool untouched() const;

private:
    support::CaseRunner runner_;
    support::Case pattern_;
    std::uint32_t capacity_;
    std::optional<support::Workload> work_;
    Status placed_;
};

/// Sorts the whole workload and checks the result.
void check_sorts(Sorter& sorter, const Kind& kind, std::uint32_t count = several_tiles);

/// A program of the host's own.
class Program {
public:
    /// The source has no #version. `captured` names a vertex shader's output for transform feedback.
    Program(GLenum stage, const char* source, const char* captured = nullptr);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    [[nodiscard]] GLuint id() const { return id_; }

private:
    GLuint id_;
};

/// Draws points, and records the `u32` attribute of each in the order of drawing.
class PointCapture {
public:
    PointCapture(const Buffer& attributes, const Buffer& indices);
    PointCapture(const PointCapture&) = delete;
    PointCapture& operator=(const PointCapture&) = delete;
    ~PointCapture();

    void begin() const;
    [[nodiscard]] Words end() const;

private:
    Program program_;
    Buffer captured_;
    GLuint vertex_array_ = 0;
    GLuint framebuffer_ = 0;
    GLuint query_ = 0;
};

struct Log {
    std::vector<std::pair<LogLevel, std::string>> entries;

    void listen(Options& options);
    [[nodiscard]] std::vector<std::string> at(LogLevel level) const;
};

/// A fixture whose sorters reach the driver through a RecordingLoader.
class RecordedTest : public GpuTest {
protected:
    Sorter recorded_sorter(const Options& options = {}) {
        return value_of(Sorter::create(gl.loader(), options));
    }
    /// The recorded calls whose names begin with any of these.
    [[nodiscard]] std::vector<GlCall> calls_to(std::initializer_list<std::string_view> prefixes) const;
    [[nodiscard]] std::size_t dispatch_count() const { return calls_to({"glDispatchCompute"}).size(); }
    /// The library's buffers, programs, shaders, queries and fences that it has not deleted yet.
    void count_live_objects(long& live);

    RecordingLoader gl{shared_context().loader()};
};

GLint get_integer(GLenum name);

} // namespace glsort::test
