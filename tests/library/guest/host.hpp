// The parts of a renderer that the guest tests play: its data, its shaders, and its view of the library.
#pragma once

#include "support/gpu_test.hpp"
#include "support/recording_loader.hpp"

#include <array>
#include <initializer_list>
#include <utility>

namespace glsort::test {

enum class Kind { keys, pairs, counted, segments, records, depth, first_few, function, ranges, gather, scan };
inline constexpr std::array all_kinds{Kind::keys,    Kind::pairs,  Kind::counted,   Kind::segments,
                                      Kind::records, Kind::depth,  Kind::first_few, Kind::function,
                                      Kind::ranges,  Kind::gather, Kind::scan};
const char* to_string(Kind kind);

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

/// One kind of sort, or another call, which turns falling numbers into rising ones.
class Workload {
public:
    Workload(Sorter& sorter, Kind kind, std::uint32_t capacity = several_tiles);

    Status prepare() {
        return visit(capacity_, [&](const auto& desc) { return sorter_.prepare(desc); });
    }
    /// Puts the falling numbers back, and chooses the first `count` to be sorted.
    void reset(std::uint32_t count);
    Status sort_as_it_is();
    /// Both of those.
    Status sort(std::uint32_t count);
    Status sort() { return sort(capacity_); }

    /// Empty if the last sort gave the right result.
    [[nodiscard]] std::string mistake() const;
    [[nodiscard]] bool untouched() const { return numbers_.download() == falling_; }

private:
    template <class Call>
    Status visit(std::uint32_t count, Call call) const {
        const GatherArray array{values_.ref(), numbers_.ref()};
        switch (kind_) {
        case Kind::records: return call(record_desc(count));
        case Kind::depth: return call(depth_desc(count));
        case Kind::function: return call(function_desc(count));
        case Kind::ranges: return call(ranges_desc(count));
        case Kind::gather: return call(GatherDesc{values_.ref(), count, {}, &array, 1});
        case Kind::scan: return call(ScanDesc{input_.ref(), numbers_.ref(), {}, count, {}, {}});
        default: return call(key_desc(count));
        }
    }
    [[nodiscard]] SortDesc key_desc(std::uint32_t count) const;
    [[nodiscard]] RecordSortDesc record_desc(std::uint32_t count) const;
    [[nodiscard]] DepthSortDesc depth_desc(std::uint32_t count) const;
    [[nodiscard]] ComputedSortDesc function_desc(std::uint32_t count) const;
    [[nodiscard]] RangesDesc ranges_desc(std::uint32_t count) const;

    Sorter& sorter_;
    Kind kind_;
    std::uint32_t capacity_;
    std::uint32_t count_ = capacity_;
    Words falling_;
    Comparator comparator_;
    KeyFunction function_;
    /// Keys, records or indices.
    Buffer numbers_;
    Buffer values_;
    /// Positions, or what ranges or a scan read.
    Buffer input_;
    /// 0 and the count: one segment's offsets, and a GPU count.
    Buffer bounds_;
};

/// Sorts the whole workload and checks the result.
void check_sorts(Sorter& sorter, Kind kind, std::uint32_t count = several_tiles);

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
