#include "common/gl/backends.hpp"

#include "simulator/chips.hpp"
#include "simulator/client/inspection.hpp"

#include <algorithm>
#include <mutex>

namespace glsort::support {
namespace {

// EGL and GLX refuse to replace each other's current context, so the old one is released first.
thread_local NativeContext* current_context = nullptr;

void release_current() {
    if (current_context != nullptr) current_context->release();
    current_context = nullptr;
}

std::vector<DeviceAddress> addresses_to_try() {
    std::vector<DeviceAddress> addresses;
#ifdef GLSORT_WITH_EGL
    addresses = egl_addresses();
#endif
#ifdef GLSORT_WITH_WINDOW
    if (has_display()) addresses.insert(addresses.begin(), {Backend::window, 0});
#endif
    return addresses;
}

std::unique_ptr<NativeContext> create_native(const DeviceAddress& address, const ContextOptions& options) {
#ifdef GLSORT_WITH_WINDOW
    if (address.backend == Backend::window) return create_window_context(address.api, options);
#endif
#ifdef GLSORT_WITH_EGL
    if (address.backend != Backend::window) return create_egl_context(address, options);
#endif
    throw NoDeviceError("not part of this build");
}

std::string describe_failure(const DeviceAddress& address, const NoDeviceError& error) {
    std::string text = to_string(address.backend);
    if (address.backend == Backend::egl_device) text += " " + std::to_string(address.egl_index);
    return text + ": " + error.what();
}

// The pointers dispatch to whichever context is current, so loading once for an API keeps other threads safe.
void load_functions(NativeContext& native, Api api) {
    static std::mutex mutex;
    static std::string_view loaded;
    const std::lock_guard<std::mutex> lock(mutex);
    if (loaded != api.name) load_gl_functions(native, api);
    loaded = api.name;
    if (!api.is_es) return;
    for (const std::string extension : {"GL_KHR_debug", "GL_EXT_disjoint_timer_query"}) {
        if (!has_extension(extension)) throw NoDeviceError("on OpenGL ES, the tools need " + extension);
    }
}

std::string text_of(const GLubyte* text) {
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

bool is_software(const std::string& renderer) {
    const auto names = {"llvmpipe", "softpipe", "lavapipe", "SwiftShader", "Software", "Basic Render", "SWR"};
    return std::any_of(names.begin(), names.end(),
                       [&](const char* name) { return renderer.find(name) != std::string::npos; });
}

// Two EGL devices with one name are two cards. Any other repeat is a second way to the same device.
bool is_same_device(const DeviceIdentity& a, const DeviceIdentity& b) {
    const bool both_cards =
        a.address.backend == Backend::egl_device && b.address.backend == Backend::egl_device && !a.software;
    return a.renderer == b.renderer && !both_cards;
}

} // namespace

const char* to_string(Backend backend) {
    switch (backend) {
    case Backend::window: return "hidden window";
    case Backend::egl_device: return "EGL device";
    case Backend::egl_surfaceless: return "EGL surfaceless";
    }
    return "unknown";
}

Context::Context(const ContextOptions& options) {
    std::string failures;
    for (const DeviceAddress& address : options.device ? std::vector{*options.device} : addresses_to_try()) {
        try {
            open(address, options);
            return;
        } catch (const NoDeviceError& error) {
            release();
            native_.reset();
            if (options.device) throw NoDeviceError(describe_failure(address, error));
            failures += "\n  " + describe_failure(address, error);
        }
    }
    throw NoDeviceError("no " + default_api().title() + " context" +
                        (failures.empty() ? ": there is no display" : failures));
}

Context::~Context() {
    release();
}

void Context::open(const DeviceAddress& address, const ContextOptions& options) {
    release_current();
    native_ = create_native(address, options);
    make_current();
    load_functions(*native_, address.api);
    identity_ = {address, text_of(glGetString(GL_VENDOR)), text_of(glGetString(GL_RENDERER)),
                 text_of(glGetString(GL_VERSION))};
    identity_.simulated = simulator::is_simulated(identity_.renderer);
    identity_.software = identity_.simulated || is_software(identity_.renderer);
}

void Context::make_current() {
    if (current_context == native_.get()) return;
    release_current();
    native_->make_current();
    current_context = native_.get();
}

void Context::release() {
    if (current_context == native_.get()) release_current();
}

void* Context::handle() const {
    return native_->handle();
}

Loader Context::loader() const {
    const auto find = [](const char* name, void* user) {
        return simulator::inspected(name, static_cast<NativeContext*>(user)->get_proc(name));
    };
    return {find, native_.get()};
}

Loader::Proc Context::get_proc(const char* name) const {
    return native_->get_proc(name);
}

std::string list_apis_of(DeviceAddress address) {
    release_current();
    std::string names;
    for (const Api& api : apis) {
        address.api = api;
        try {
            create_native(address, {});
        } catch (const NoDeviceError&) {
            continue;
        }
        names.append(names.empty() ? "" : ", ").append(api.name);
    }
    return names;
}

DeviceList list_devices_with(Api api) {
    DeviceList list;
    list.api = api;
    bool window_matched = false;
    for (DeviceAddress address : addresses_to_try()) {
        address.api = api;
        try {
            ContextOptions options;
            options.device = address;
            const DeviceIdentity found = Context(options).identity();
            const auto twin = std::find_if(list.devices.begin(), list.devices.end(), [&](const auto& known) {
                // The window stands for one of several equal cards, not for all of them.
                const bool taken = window_matched && known.address.backend == Backend::window &&
                                   address.backend == Backend::egl_device && !found.software;
                return is_same_device(known, found) && !taken;
            });
            if (twin == list.devices.end()) {
                list.devices.push_back(found);
            } else if (twin->address.backend == Backend::window) {
                window_matched = true;
            }
        } catch (const NoDeviceError& error) {
            list.failures.emplace_back(error.what());
        }
    }
    std::stable_partition(list.devices.begin(), list.devices.end(),
                          [](const DeviceIdentity& device) { return !device.software; });
    return list;
}

bool has_extension(const std::string& name) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; ++i) {
        if (text_of(glGetStringi(GL_EXTENSIONS, static_cast<GLuint>(i))) == name) return true;
    }
    return false;
}

} // namespace glsort::support
