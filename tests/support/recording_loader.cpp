#include "support/recording_loader.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace glsort::test {
namespace {

thread_local RecordingLoader* active_loader = nullptr;
thread_local int call_depth = 0;

struct InCall {
    InCall() { ++call_depth; }
    ~InCall() { --call_depth; }
};

struct Function {
    const char* name;
    Loader::Proc thunk;
};

const std::vector<Function>& functions();

template <class T>
std::uint64_t to_word(T value) {
    if constexpr (std::is_pointer_v<T>) {
        return reinterpret_cast<std::uintptr_t>(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        std::uint64_t word = 0;
        std::memcpy(&word, &value, sizeof value);
        return word;
    } else {
        return static_cast<std::uint64_t>(value);
    }
}

template <class T>
T from_word(std::uint64_t word) {
    if constexpr (std::is_pointer_v<T>) {
        return reinterpret_cast<T>(static_cast<std::uintptr_t>(word));
    } else if constexpr (std::is_floating_point_v<T>) {
        T value = 0;
        std::memcpy(&value, &word, sizeof value);
        return value;
    } else {
        return static_cast<T>(word);
    }
}

std::string without_vendor(const std::string& name) {
    const std::size_t stem = name.size() - 3;
    return std::set<std::string>{"ARB", "EXT", "KHR"}.count(name.substr(stem)) != 0 ? name.substr(0, stem)
                                                                                    : name;
}

using Invoke = void (*)(Loader::Proc function, GlCall& call);

} // namespace

template <class Proc>
struct Thunk;

// The part of a thunk that does not depend on the signature.
template <>
struct Thunk<void> {
    static std::uint64_t run(std::size_t slot, std::initializer_list<std::uint64_t> args, Invoke invoke) {
        const InCall in_call;
        GlCall call{functions()[slot].name, args};
        active_loader->record(call, [&] { invoke(active_loader->driver_functions_.at(slot), call); });
        return call.result;
    }
};

template <class Return, class... Args>
struct Thunk<Return(GLAD_API_PTR*)(Args...)> {
    template <std::size_t Slot>
    static Return GLAD_API_PTR call(Args... args) {
        return from_word<Return>(Thunk<void>::run(Slot, {to_word(args)...}, invoke));
    }

    static void invoke(Loader::Proc function, GlCall& call) {
        unpack(reinterpret_cast<Return(GLAD_API_PTR*)(Args...)>(function), call,
               std::index_sequence_for<Args...>{});
    }

    template <std::size_t... Index>
    static void unpack(Return(GLAD_API_PTR* function)(Args...), GlCall& call,
                       std::index_sequence<Index...> /*indices*/) {
        if constexpr (std::is_void_v<Return>) {
            function(from_word<Args>(call.args[Index])...);
        } else {
            call.result = to_word(function(from_word<Args>(call.args[Index])...));
        }
    }
};

namespace {

const std::vector<Function>& functions() {
#define GL_FUNCTION(slot, name) {#name, reinterpret_cast<Loader::Proc>(&Thunk<decltype(name)>::call<slot>)},
    static const std::vector<Function> list{
#include "gl_functions.inc"
    };
#undef GL_FUNCTION
    return list;
}

} // namespace

RecordingLoader::RecordingLoader(Loader driver) : driver_(driver) {
    if (active_loader != nullptr) throw std::logic_error("this thread already has a RecordingLoader");
    active_loader = this;
}

RecordingLoader::~RecordingLoader() {
    active_loader = nullptr;
}

bool RecordingLoader::is_in_call() {
    return call_depth > 0;
}

std::size_t RecordingLoader::count(std::string_view name) const {
    return static_cast<std::size_t>(
        std::count_if(calls_.begin(), calls_.end(), [&](const GlCall& call) { return call.name == name; }));
}

void RecordingLoader::intercept(const std::string& name, Interceptor interceptor) {
    interceptors_[name] = std::move(interceptor);
}

Loader::Proc RecordingLoader::get_proc(const char* name, void* user) {
    const InCall in_call;
    auto& self = *static_cast<RecordingLoader*>(user);
    const auto has_name = [name](const Function& function) { return std::strcmp(function.name, name) == 0; };
    const bool is_declared = std::any_of(functions().begin(), functions().end(), has_name);
    const std::string core_name = is_declared ? name : without_vendor(name);
    self.requested_.insert(core_name);
    if (self.hidden_.count(core_name) != 0) return nullptr;
    const Loader::Proc real = self.driver_.get_proc(name, self.driver_.user);
    if (real == nullptr) return nullptr;

    for (std::size_t slot = 0; slot < functions().size(); ++slot) {
        if (functions()[slot].name != core_name) continue;
        self.driver_functions_[slot] = real;
        return functions()[slot].thunk;
    }
    self.unrecorded_.insert(name);
    return real;
}

void RecordingLoader::record(GlCall& call, const Forward& forward) {
    const auto interceptor = interceptors_.find(call.name);
    if (interceptor == interceptors_.end()) {
        forward();
    } else {
        interceptor->second(call, forward);
    }
    calls_.push_back(call);
}

} // namespace glsort::test
