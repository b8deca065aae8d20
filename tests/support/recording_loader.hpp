// A loader that stands between the library and the driver, to record GL calls and to fake faults.
#pragma once

#include <glsort/glsort.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace glsort::test {

/// Integers are sign-extended. A pointer holds its address, and is valid only during the call.
struct GlCall {
    /// Such as "glBindBufferRange". An extension's function goes by its name in core, if it has one.
    std::string_view name;
    std::vector<std::uint64_t> args;
    std::uint64_t result = 0;

    template <class T>
    [[nodiscard]] T* pointer(std::size_t index) const {
        return reinterpret_cast<T*>(static_cast<std::uintptr_t>(args.at(index)));
    }
};

/// Sees only the calls of sorters that were created through it, never the test's own.
/// GL functions carry no user pointer, so a thread has one at a time, and it outlives its sorters.
class RecordingLoader {
public:
    /// Runs the driver's function with the call's arguments as they are now, and stores its result.
    using Forward = std::function<void()>;
    /// Runs in place of the driver's function. It may change arguments and result, or never forward.
    using Interceptor = std::function<void(GlCall& call, const Forward& forward)>;

    explicit RecordingLoader(Loader driver);
    RecordingLoader(const RecordingLoader&) = delete;
    RecordingLoader& operator=(const RecordingLoader&) = delete;
    ~RecordingLoader();

    [[nodiscard]] Loader loader() { return {&get_proc, this}; }

    /// Whether this thread is in the driver or the loader, as opposed to the library or the test.
    static bool is_in_call();

    /// Oldest first.
    [[nodiscard]] const std::vector<GlCall>& calls() const { return calls_; }
    [[nodiscard]] std::size_t count(std::string_view name) const;
    void clear() { calls_.clear(); }

    /// Every name that the library asked for.
    [[nodiscard]] const std::set<std::string>& requested() const { return requested_; }
    /// Those that it got straight from the driver, because glad does not declare them.
    [[nodiscard]] const std::set<std::string>& unrecorded() const { return unrecorded_; }

    void intercept(const std::string& name, Interceptor interceptor);
    void stop_intercepting() { interceptors_.clear(); }
    /// Later requests for this function find nothing.
    void hide(const std::string& name) { hidden_.insert(name); }

private:
    template <class Proc>
    friend struct Thunk;

    static Loader::Proc get_proc(const char* name, void* user);
    void record(GlCall& call, const Forward& forward);

    Loader driver_;
    std::map<std::size_t, Loader::Proc> driver_functions_;
    std::vector<GlCall> calls_;
    std::set<std::string> requested_;
    std::set<std::string> unrecorded_;
    std::set<std::string> hidden_;
    std::map<std::string, Interceptor, std::less<>> interceptors_;
};

} // namespace glsort::test
