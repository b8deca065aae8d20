// The functions of glsort.h.
#include "api/c_convert.hpp"
#include "api/guarded.hpp"

#include <new>
#include <optional>

using namespace glsort;
using namespace glsort::detail;

struct glsort_sorter {
    glsort_options options = GLSORT_OPTIONS_INIT;
    Status last_status;
    /// Whether the C++ sorter has logged the current call's failure.
    bool failure_logged = false;
    GatherArrays gather_arrays;
    // The pointers that the caller receives point into these three.
    Timings timings;
    std::vector<glsort_step_timing> steps;
    std::vector<std::uint8_t> programs;
    // The sorter comes last, so that it can still log while it is destroyed.
    std::optional<Sorter> sorter;
};

namespace {

void forward_log(LogLevel level, const char* message, void* user) {
    glsort_sorter& handle = *static_cast<glsort_sorter*>(user);
    if (level == LogLevel::error) handle.failure_logged = true;
    if (handle.options.log == nullptr) return;
    handle.options.log(static_cast<glsort_log_level>(level), message, handle.options.log_user);
}

glsort_status keep(glsort_sorter& handle, Status status) noexcept {
    handle.last_status = std::move(status);
    return static_cast<glsort_status>(handle.last_status.code());
}

/// Runs `call(Sorter&)`, keeps its status for glsort_message, and logs a failure once.
template <class Call>
glsort_status run(glsort_sorter* handle, const Call& call) noexcept {
    if (handle == nullptr) return GLSORT_INVALID_SORTER;
    handle->failure_logged = false;
    Status status = without_exceptions([&] { return call(*handle->sorter); });
    if (!status.ok() && !handle->failure_logged)
        forward_log(LogLevel::error, status.message().c_str(), handle);
    return keep(*handle, std::move(status));
}

Status null_output(const char* name) {
    return {StatusCode::invalid_argument, std::string(name) + " is NULL: give a place for the result"};
}

/// Runs `call(Sorter&, desc)` with the C++ description that `given` converts to.
template <class CDesc, class Call>
glsort_status with_desc(glsort_sorter* handle, const CDesc* given, const Call& call) noexcept {
    return run(handle, [&](Sorter& sorter) {
        auto desc = to_cpp(given);
        if (!desc) return desc.status();
        if constexpr (std::is_same_v<CDesc, glsort_gather_desc>)
            desc->arrays = copy_arrays(*given, handle->gather_arrays);
        return call(sorter, *desc);
    });
}

/// The same for a call that returns a Result. `*out` receives its value, or zero on failure.
template <class CDesc, class Out, class Call>
glsort_status with_result(glsort_sorter* handle, const CDesc* given, const char* out_name, Out* out,
                          const Call& call) noexcept {
    if (out == nullptr) return run(handle, [&](Sorter&) { return null_output(out_name); });
    *out = {};
    return with_desc(handle, given, [&](Sorter& sorter, const auto& desc) {
        const auto result = call(sorter, desc);
        if (result) copy_field(*result, *out);
        return result.status();
    });
}

Status create(Loader loader, const glsort_options* given, glsort_sorter** out) {
    if (out == nullptr) return null_output("sorter");
    *out = nullptr;
    const glsort_options defaults = GLSORT_OPTIONS_INIT;
    if (given == nullptr) given = &defaults;
    Result<Options> options = to_cpp(given);
    if (!options) return options.status();
    std::unique_ptr<glsort_sorter> handle(new (std::nothrow) glsort_sorter);
    if (!handle) return {StatusCode::out_of_memory, "out of memory"};
    handle->options = *given;
    if (given->log != nullptr) {
        options->log = forward_log;
        options->log_user = handle.get();
    }
    Result<Sorter> sorter = Sorter::create(loader, *options);
    if (!sorter) return sorter.status();
    handle->sorter = std::move(*sorter);
    *out = handle.release();
    return {};
}

Status path_status(const Info& info, glsort_path path) {
    if (path == GLSORT_PATH_AUTOMATIC) return {};
    for (const PathSupport& support : info.paths) {
        if (support.path != static_cast<Path>(path)) continue;
        return support.available ? Status() : Status(StatusCode::unsupported, support.reason);
    }
    return {StatusCode::invalid_argument,
            "path is " + std::to_string(path) + ": use a GLSORT_PATH_ constant"};
}

} // namespace

const char* glsort_status_name(glsort_status status) {
    return to_string(static_cast<StatusCode>(status));
}

const char* glsort_version() {
    return version();
}

const char* glsort_path_name(glsort_path path) {
    return to_string(static_cast<Path>(path));
}

glsort_status glsort_create_with_loader(glsort_proc (*get_proc)(const char*, void*), void* user,
                                        const glsort_options* options, glsort_sorter** sorter, char* message,
                                        size_t message_size) {
    const Status status = without_exceptions([&] { return create({get_proc, user}, options, sorter); });
    if (message != nullptr && message_size > 0) message[status.message().copy(message, message_size - 1)] = 0;
    return static_cast<glsort_status>(status.code());
}

glsort_status glsort_create(glsort_proc (*get_proc)(const char*), const glsort_options* options,
                            glsort_sorter** sorter, char* message, size_t message_size) {
    using GetProc = decltype(get_proc);
    const auto call = [](const char* name, void* user) { return (*static_cast<GetProc*>(user))(name); };
    const Loader loader = get_proc != nullptr ? Loader{call, &get_proc} : Loader{};
    return glsort_create_with_loader(loader.get_proc, loader.user, options, sorter, message, message_size);
}

void glsort_destroy(glsort_sorter* sorter) {
    delete sorter;
}

void glsort_abandon(glsort_sorter* sorter) {
    if (sorter != nullptr) sorter->sorter->abandon();
    delete sorter;
}

const char* glsort_message(const glsort_sorter* sorter) {
    if (sorter == nullptr) return "the sorter is NULL: check the status of glsort_create";
    return sorter->last_status.message().c_str();
}

#define GLSORT_DEFINE_INIT(CStruct, NAME, target)                                                            \
    void CStruct##_init(std::add_pointer_t<CStruct> target) {                                                \
        if ((target) != nullptr) *(target) = NAME##_INIT;                                                    \
    }
GLSORT_DEFINE_INIT(glsort_options, GLSORT_OPTIONS, options)
GLSORT_DEFINE_INIT(glsort_buffer_ref, GLSORT_BUFFER_REF, ref)
GLSORT_DEFINE_INIT(glsort_comparator_desc, GLSORT_COMPARATOR_DESC, desc)
GLSORT_DEFINE_INIT(glsort_key_function_desc, GLSORT_KEY_FUNCTION_DESC, desc)
GLSORT_DEFINE_INIT(glsort_gather_array, GLSORT_GATHER_ARRAY, array)
GLSORT_DEFINE_INIT(glsort_info, GLSORT_INFO, info)
GLSORT_DEFINE_INIT(glsort_timings, GLSORT_TIMINGS, timings)

#define GLSORT_CALL(member) [](Sorter& cpp, const auto& cpp_desc) { return cpp.member(cpp_desc); }

#define GLSORT_DEFINE_FUNCTIONS(Desc, member, CDesc, NAME, function, suffix)                                 \
    GLSORT_DEFINE_INIT(CDesc, NAME, desc)                                                                    \
    glsort_status function(glsort_sorter* sorter, const CDesc* desc) {                                       \
        return with_desc(sorter, desc, GLSORT_CALL(member));                                                 \
    }                                                                                                        \
    glsort_status glsort_prepare##suffix(glsort_sorter* sorter, const CDesc* desc) {                         \
        return with_desc(sorter, desc, GLSORT_CALL(prepare));                                                \
    }                                                                                                        \
    glsort_status glsort_scratch_size##suffix(glsort_sorter* sorter, const CDesc* desc, uint64_t* bytes) {   \
        return with_result(sorter, desc, "bytes", bytes, GLSORT_CALL(scratch_size));                         \
    }                                                                                                        \
    glsort_status glsort_max_count##suffix(glsort_sorter* sorter, const CDesc* desc, uint64_t* count) {      \
        return with_result(sorter, desc, "count", count, GLSORT_CALL(max_count));                            \
    }
GLSORT_OPERATIONS(GLSORT_DEFINE_FUNCTIONS)

glsort_status glsort_create_comparator(glsort_sorter* sorter, const glsort_comparator_desc* desc,
                                       glsort_comparator* comparator) {
    return with_result(sorter, desc, "comparator", comparator, GLSORT_CALL(create_comparator));
}

glsort_status glsort_destroy_comparator(glsort_sorter* sorter, glsort_comparator comparator) {
    return run(sorter,
               [&](Sorter& cpp) { return cpp.destroy_comparator(same_handle<Comparator>(comparator)); });
}

glsort_status glsort_create_key_function(glsort_sorter* sorter, const glsort_key_function_desc* desc,
                                         glsort_key_function* function) {
    return with_result(sorter, desc, "function", function, GLSORT_CALL(create_key_function));
}

glsort_status glsort_destroy_key_function(glsort_sorter* sorter, glsort_key_function function) {
    return run(sorter,
               [&](Sorter& cpp) { return cpp.destroy_key_function(same_handle<KeyFunction>(function)); });
}

glsort_status glsort_get_info(glsort_sorter* sorter, glsort_info* info) {
    return run(sorter, [&](const Sorter& cpp) {
        if (Status status = check_struct(info, "glsort_info", "GLSORT_INFO_INIT"); !status) return status;
        const Info& known = cpp.info();
        info->software_renderer = known.software_renderer ? 1 : 0;
        info->vendor = known.vendor.c_str();
        info->renderer = known.renderer.c_str();
        info->gl_version = known.gl_version.c_str();
        info->step_down_reason = known.step_down_reason.c_str();
        info->subgroup_width = known.subgroup_width;
        info->path = static_cast<glsort_path>(known.path);
        info->programs_compiled = known.programs_compiled;
        info->programs_from_cache = known.programs_from_cache;
        info->scratch_bytes = known.scratch_bytes;
        return Status();
    });
}

glsort_status glsort_check_path(glsort_sorter* sorter, glsort_path path) {
    if (sorter == nullptr) return GLSORT_INVALID_SORTER;
    // "No" answers the question, so it is not logged as a failure.
    return keep(*sorter, without_exceptions([&] { return path_status(sorter->sorter->info(), path); }));
}

glsort_status glsort_poll_timings(glsort_sorter* sorter, glsort_timings* timings) {
    return run(sorter, [&](Sorter& cpp) {
        if (Status status = check_struct(timings, "glsort_timings", "GLSORT_TIMINGS_INIT"); !status)
            return status;
        *timings = GLSORT_TIMINGS_INIT;
        if (!cpp.poll_timings(sorter->timings)) return Status();
        sorter->steps.clear();
        for (const StepTiming& step : sorter->timings.steps)
            sorter->steps.push_back({step.name, step.pass, step.nanoseconds});
        timings->sort_number = sorter->timings.sort_number;
        timings->nanoseconds = sorter->timings.nanoseconds;
        timings->steps = sorter->steps.data();
        timings->step_count = sorter->steps.size();
        return Status();
    });
}

glsort_status glsort_save_programs(glsort_sorter* sorter, const void** data, size_t* size) {
    if (data != nullptr) *data = nullptr;
    if (size != nullptr) *size = 0;
    return run(sorter, [&](const Sorter& cpp) {
        if (data == nullptr || size == nullptr) return null_output(data == nullptr ? "data" : "size");
        Result<std::vector<std::uint8_t>> saved = cpp.save_programs();
        if (!saved) return saved.status();
        sorter->programs = std::move(*saved);
        *data = sorter->programs.data();
        *size = sorter->programs.size();
        return Status();
    });
}

void glsort_release_scratch(glsort_sorter* sorter) {
    if (sorter != nullptr) sorter->sorter->release_scratch();
}
