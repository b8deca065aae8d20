// An OpenGL context without a visible window.
#pragma once

#include "common/gl/api.hpp"

#include <glad/gl.h>
#include <glsort/glsort.hpp>

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace glsort::support {

class NoDeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class Backend { window, egl_device, egl_surfaceless };
const char* to_string(Backend backend);

/// One way to reach a device.
struct DeviceAddress {
    Backend backend = Backend::egl_surfaceless;
    int egl_index = 0;
    Api api = default_api();
};

struct ContextOptions {
    /// Unset: the first that works of a hidden window (if there is a display), EGL's GPUs and EGL's software.
    std::optional<DeviceAddress> device;
    bool compatibility_profile = false;
    bool debug = false;
    /// Asks the driver to report a GPU reset as a lost context, where it can.
    bool reset_notification = false;
    /// Asks EGL to contain a shader's stray accesses, where it can. A CPU driver lets them hit the heap.
    bool robust_access = false;
    /// The `handle` of a context on the same device whose objects the new one is to share.
    void* shares_with = nullptr;
};

struct DeviceIdentity {
    DeviceAddress address;
    std::string vendor;
    std::string renderer;
    std::string version;
    bool software = false;
    /// Such a device also counts as software, and has no clock.
    bool simulated = false;
};

class NativeContext;

/// A new context is current on the calling thread, and glad's functions are loaded. For use on another
/// thread, create it on the main thread (which windows need), `release` it, and `make_current` there.
class Context {
public:
    /// Throws NoDeviceError, with the reason that each way failed.
    explicit Context(const ContextOptions& options = {});
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    void make_current();
    /// Leaves the calling thread without a context, if this one is current there.
    void release();

    /// For Sorter::create and detail::create_sorter.
    [[nodiscard]] Loader loader() const;
    [[nodiscard]] Loader::Proc get_proc(const char* name) const;
    [[nodiscard]] void* handle() const;
    [[nodiscard]] const DeviceIdentity& identity() const { return identity_; }

private:
    void open(const DeviceAddress& address, const ContextOptions& options);

    std::unique_ptr<NativeContext> native_;
    DeviceIdentity identity_;
};

struct DeviceList {
    /// Each device once, GPUs before software renderers.
    std::vector<DeviceIdentity> devices;
    /// Why a way to a device gave no such context.
    std::vector<std::string> failures;
    Api api = default_api();
};

/// Opens each device in turn, so it leaves no context current.
DeviceList list_devices_with(Api api);
inline DeviceList list_devices() {
    return list_devices_with(default_api());
}

/// The names of the APIs that the device opens a context for, with commas. It leaves no context current.
std::string list_apis_of(DeviceAddress address);

/// This asks the current context.
bool has_extension(const std::string& name);

} // namespace glsort::support
