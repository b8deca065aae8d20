// glsort sorts OpenGL buffers with compute shaders, on OpenGL 4.3 or OpenGL ES 3.1 and later.
//
//     glsort::Result<glsort::Sorter> sorter = glsort::Sorter::create(glfwGetProcAddress);
//     if (!sorter) return fail(sorter.status().message());
//
//     glsort::SortDesc desc;
//     desc.keys = {key_buffer};
//     desc.count = key_count;
//     if (glsort::Status s = sorter->sort(desc); !s.ok()) return fail(s.message());
#pragma once

#include <glsort/descriptions.hpp>
#include <glsort/status.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

// Xlib defines Status as a macro.
#pragma push_macro("Status")
#undef Status

namespace glsort {

/// Which GPU features the kernels use. The sorter picks the algorithm. Every path gives the same bytes.
enum class Path {
    automatic, ///< The fastest path that passes a self-check on this driver.
    portable,  ///< Needs no extension.
    subgroup,  ///< Uses subgroup operations. A radix pass is reduce-then-scan.
    onesweep,  ///< Uses subgroup operations. A radix pass is one scatter with decoupled look-back.
};

[[nodiscard]] GLSORT_EXPORT const char* to_string(Path path) noexcept;
/// The library's version, as "MAJOR.MINOR.PATCH".
[[nodiscard]] GLSORT_EXPORT const char* version() noexcept;

enum class LogLevel { info, warning, error };

struct Options {
    /// A named path that the device cannot run is an error. Only `automatic` tries other paths.
    Path path = Path::automatic;

    /// Off: a sort leaves the current program, storage bindings 0-6, uniform binding 0, and the generic
    /// storage, uniform and dispatch-indirect bindings changed.
    bool restore_bindings = true;
    /// Off: the host issues GL_SHADER_STORAGE_BARRIER_BIT between its shader writes and a sort, and
    /// GL_TEXTURE_FETCH_BARRIER_BIT if the sort samples them.
    bool barrier_before = true;
    /// Off: the host issues the barrier for its next use of the result, another sort included.
    bool barrier_after = true;

    /// Wraps sorts and their steps in debug groups, for RenderDoc and Nsight. The library's objects have
    /// labels either way. ES 3.1 needs KHR_debug.
    bool debug_groups = false;
    /// Times each step on the GPU, for `Sorter::poll_timings`. ES needs EXT_disjoint_timer_query.
    bool record_timings = false;

    /// Optional. Called for compiles and allocations (info), fallbacks (warning) and failures (error).
    void (*log)(LogLevel level, const char* message, void* user) = nullptr;
    void* log_user = nullptr;

    /// Optional: bytes from `Sorter::save_programs`, copied by `create`. Whatever is damaged, stale or
    /// refused by the driver is compiled from source.
    const void* program_cache = nullptr;
    std::size_t program_cache_size = 0;
};

struct PathSupport {
    Path path = Path::portable;
    bool available = false;
    /// Why not, if it is unavailable.
    std::string reason;
};

struct Info {
    std::string vendor;
    std::string renderer;
    std::string gl_version;
    bool software_renderer = false;
    /// Measured by a shader. It is 0 without subgroup operations, and under `Path::portable`.
    std::uint32_t subgroup_width = 0;

    /// Portable, subgroup and onesweep. A path becomes unavailable when only a later one can run a sort.
    std::array<PathSupport, 3> paths;
    /// The path that the next new kind of sort tries. Never `automatic`.
    Path path = Path::portable;
    /// Why paths or algorithms were dropped. Empty if none was.
    std::string step_down_reason;

    std::uint32_t programs_compiled = 0;
    std::uint32_t programs_from_cache = 0;
    /// The scratch that the sorter owns now.
    std::uint64_t scratch_bytes = 0;
};

struct StepTiming {
    /// A static string, such as "histogram" or "scatter".
    const char* name = "";
    /// Counts from 0. -1 for a step that belongs to no single pass.
    int pass = -1;
    std::uint64_t nanoseconds = 0;
};

struct Timings {
    /// Which of this sorter's sorts was timed, counting from 1.
    std::uint64_t sort_number = 0;
    std::uint64_t nanoseconds = 0;
    std::vector<StepTiming> steps;
};

/// A proc-address function with a user pointer. It is called only during `Sorter::create`.
struct Loader {
    using Proc = void (*)();
    Proc (*get_proc)(const char* name, void* user) = nullptr;
    void* user = nullptr;
};

/// Belongs to the context that is current at `create`. Use and destroy it with that context current, or one
/// that shares its objects, from one thread at a time. Sorters share nothing with each other.
class GLSORT_EXPORT Sorter {
public:
    static Result<Sorter> create(Loader loader, const Options& options = {}) noexcept;

    /// Takes glfwGetProcAddress, eglGetProcAddress, SDL_GL_GetProcAddress or any callable of that shape.
    template <class GetProc>
    static Result<Sorter> create(GetProc get_proc, const Options& options = {}) noexcept {
        if constexpr (std::is_pointer_v<GetProc>) {
            if (get_proc == nullptr) return create(Loader{}, options);
        }
        const auto call = [](const char* name, void* user) {
            return reinterpret_cast<Loader::Proc>((*static_cast<GetProc*>(user))(name));
        };
        return create(Loader{call, &get_proc}, options);
    }

    Sorter(Sorter&& other) noexcept;
    Sorter& operator=(Sorter&& other) noexcept;
    Sorter(const Sorter&) = delete;
    Sorter& operator=(const Sorter&) = delete;
    ~Sorter();

    /// Queues the sort. It sees earlier shader writes, any later GL use sees its result, and every binding is
    /// left as it was. A refused request writes nothing. An unprepared sort first prepares what it needs.
    Status sort(const SortDesc& desc) noexcept;
    Status sort(const RecordSortDesc& desc) noexcept;
    Status sort(const DepthSortDesc& desc) noexcept;
    Status sort(const ComputedSortDesc& desc) noexcept;

    /// Whatever this header says of a sort also holds for these calls.
    Status find_ranges(const RangesDesc& desc) noexcept;
    Status gather(const GatherDesc& desc) noexcept;
    Status scan(const ScanDesc& desc) noexcept;
    Status find_runs(const RunsDesc& desc) noexcept;
    Status reduce(const ReduceDesc& desc) noexcept;

    /// Compiles, self-checks and allocates. Afterwards, sorts of this kind compile nothing, allocate nothing
    /// and never wait for the GPU, at any bit range and any counts and limit up to these. Sorts are of one
    /// kind if they agree in key type, payload size, strides and which options are present, and depth sorts
    /// in whether `key_bits` is above 16. Buffers are not looked at, so they may be `future_buffer`.
    Status prepare(const SortDesc& desc) noexcept;
    Status prepare(const RecordSortDesc& desc) noexcept;
    Status prepare(const DepthSortDesc& desc) noexcept;
    Status prepare(const ComputedSortDesc& desc) noexcept;
    Status prepare(const RangesDesc& desc) noexcept;
    Status prepare(const GatherDesc& desc) noexcept;
    Status prepare(const ScanDesc& desc) noexcept;
    Status prepare(const RunsDesc& desc) noexcept;
    Status prepare(const ReduceDesc& desc) noexcept;

    /// The bytes that `scratch` needs, on whichever path runs. A larger count never needs fewer.
    Result<std::uint64_t> scratch_size(const SortDesc& desc) const noexcept;
    Result<std::uint64_t> scratch_size(const RecordSortDesc& desc) const noexcept;
    Result<std::uint64_t> scratch_size(const DepthSortDesc& desc) const noexcept;
    Result<std::uint64_t> scratch_size(const ComputedSortDesc& desc) const noexcept;
    Result<std::uint64_t> scratch_size(const RangesDesc& desc) const noexcept;
    Result<std::uint64_t> scratch_size(const GatherDesc& desc) const noexcept;
    Result<std::uint64_t> scratch_size(const ScanDesc& desc) const noexcept;
    Result<std::uint64_t> scratch_size(const RunsDesc& desc) const noexcept;
    Result<std::uint64_t> scratch_size(const ReduceDesc& desc) const noexcept;

    /// The largest count for this kind of sort on this device. `desc.count` is ignored.
    Result<std::uint64_t> max_count(const SortDesc& desc) const noexcept;
    Result<std::uint64_t> max_count(const RecordSortDesc& desc) const noexcept;
    Result<std::uint64_t> max_count(const DepthSortDesc& desc) const noexcept;
    Result<std::uint64_t> max_count(const ComputedSortDesc& desc) const noexcept;
    Result<std::uint64_t> max_count(const RangesDesc& desc) const noexcept;
    Result<std::uint64_t> max_count(const GatherDesc& desc) const noexcept;
    Result<std::uint64_t> max_count(const ScanDesc& desc) const noexcept;
    Result<std::uint64_t> max_count(const RunsDesc& desc) const noexcept;
    Result<std::uint64_t> max_count(const ReduceDesc& desc) const noexcept;

    /// Compiles a comparator once. A compile error carries the line numbers of `desc.source`.
    Result<Comparator> create_comparator(const ComparatorDesc& desc) noexcept;
    /// Optional: comparators are also destroyed with their sorter.
    Status destroy_comparator(Comparator comparator) noexcept;
    /// These do the same for a key function.
    Result<KeyFunction> create_key_function(const KeyFunctionDesc& desc) noexcept;
    Status destroy_key_function(KeyFunction function) noexcept;

    /// Valid until the sorter is destroyed or abandoned. Empty for a sorter that was moved from.
    [[nodiscard]] const Info& info() const noexcept;

    /// With `Options::record_timings`: fills `timings` from the newest sort that the GPU has finished since
    /// the last call and returns true, or returns false if there is none. Never waits.
    bool poll_timings(Timings& timings) noexcept;

    /// Saves every program that the sorter holds, for `Options::program_cache` in a later run.
    Result<std::vector<std::uint8_t>> save_programs() const noexcept;

    /// Frees the sorter's own scratch. The next `prepare` or sort allocates again.
    void release_scratch() noexcept;

    /// Releases a sorter whose context is gone, without any GL call.
    void abandon() noexcept;

private:
    friend class detail::Engine;
    explicit Sorter(std::unique_ptr<detail::Engine> engine) noexcept;

    std::unique_ptr<detail::Engine> engine_;
};

} // namespace glsort

#pragma pop_macro("Status")
