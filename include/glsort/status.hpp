// How glsort reports failure. The library never throws, aborts or prints.
#pragma once

#include <glsort/export.h>

#include <optional>
#include <string>
#include <utility>

// Xlib defines Status as a macro.
#pragma push_macro("Status")
#undef Status

namespace glsort {

/// The numbers are fixed: later releases only add to the list.
///
/// The states that give `invalid_gl_state` are unpaused transform feedback, a current program that is pending
/// deletion or failed to relink, a bound buffer that another context has deleted, and dispatches that have no
/// effect, as under conditional rendering.
enum class StatusCode {
    ok = 0,
    invalid_argument = 1,   ///< A field that cannot be right, such as a bad bit range or no count.
    invalid_buffer = 2,     ///< A name that is not a buffer, or a buffer mapped without persistence.
    buffer_too_small = 3,   ///< A range, scratch included, is shorter than the request needs.
    overlapping_ranges = 4, ///< A range that the sort writes overlaps another of the request.
    too_large = 5,          ///< More elements than `max_count`, or an array larger than one binding.
    unsupported = 6,        ///< The context is too old or its device too small, or cannot run the named path.
    no_context = 7,         ///< No context with the sorter's objects is current, or there is no OpenGL.
    context_lost = 8,       ///< The GPU was reset. Call `abandon()`.
    invalid_gl_state = 9,   ///< The host's state forbids a sort, as unpaused transform feedback does.
    out_of_memory = 10,     ///< An allocation failed, on the GPU or on the host.
    compile_failed = 11,    ///< The driver rejected a shader. The message holds its log.
    self_check_failed = 12, ///< The last algorithm for this kind of sort gave a wrong result.
    invalid_sorter = 13,    ///< The sorter was moved from or abandoned.
};

/// The enumerator's name, such as "buffer_too_small".
[[nodiscard]] GLSORT_EXPORT const char* to_string(StatusCode code) noexcept;

class [[nodiscard]] Status {
public:
    Status() = default;
    Status(StatusCode code, std::string message) noexcept : code_(code), message_(std::move(message)) {}

    [[nodiscard]] bool ok() const noexcept { return code_ == StatusCode::ok; }
    explicit operator bool() const noexcept { return ok(); }
    [[nodiscard]] StatusCode code() const noexcept { return code_; }
    /// Names the argument, the numbers and the remedy. Empty when `ok()`.
    [[nodiscard]] const std::string& message() const noexcept { return message_; }

private:
    StatusCode code_ = StatusCode::ok;
    std::string message_;
};

/// The same type, for files in which Xlib has defined `Status` as a macro.
using SortStatus = Status;

/// A value, or the reason that there is none. Access the value only when `ok()`.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Status failure) noexcept : status_(std::move(failure)) {}

    [[nodiscard]] bool ok() const noexcept { return value_.has_value(); }
    explicit operator bool() const noexcept { return ok(); }
    [[nodiscard]] const Status& status() const noexcept { return status_; }
    [[nodiscard]] StatusCode code() const noexcept { return status_.code(); }
    [[nodiscard]] const std::string& message() const noexcept { return status_.message(); }

    [[nodiscard]] T& value() & noexcept { return *value_; }
    [[nodiscard]] const T& value() const& noexcept { return *value_; }
    [[nodiscard]] T&& value() && noexcept { return *std::move(value_); }
    T& operator*() & noexcept { return *value_; }
    const T& operator*() const& noexcept { return *value_; }
    T&& operator*() && noexcept { return *std::move(value_); }
    T* operator->() noexcept { return &*value_; }
    const T* operator->() const noexcept { return &*value_; }

private:
    std::optional<T> value_;
    Status status_;
};

} // namespace glsort

#pragma pop_macro("Status")
