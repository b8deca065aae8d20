// The public face of the engine: no exception leaves it, and every failure reaches the log.
#include "api/guarded.hpp"
#include "api/table.hpp"
#include "engine/engine.hpp"

namespace glsort {
namespace {

using detail::Engine;

template <class Call>
auto guarded(const detail::Log& log, Call call) noexcept {
    return detail::without_exceptions([&] {
        auto result = call();
        if (!result.ok()) log(LogLevel::error, result.message());
        return result;
    });
}

template <class Call>
auto with_engine(Engine* engine, Call call) noexcept -> decltype(call(*engine)) {
    if (engine != nullptr) return guarded(engine->log(), [&] { return call(*engine); });
    return guarded(detail::Log(Options{}), [] {
        return Status(StatusCode::invalid_sorter, "the sorter was moved from or abandoned: create a new one");
    });
}

template <class Desc, class Action>
auto with_operation(Engine* engine, const Desc& desc, Action action) noexcept {
    using Answer = std::invoke_result_t<Action, Engine&, detail::Operation&>;
    return with_engine(engine, [&](Engine& live) -> Answer {
        auto operation = live.operation_of(desc);
        if (!operation) return operation.status();
        return (live.*action)(*operation);
    });
}

template <class Desc>
Result<std::uint64_t> max_count_of(Engine* engine, Desc desc) noexcept {
    desc.count = 0;
    return with_operation(engine, desc, &Engine::max_count);
}

} // namespace

Result<Sorter> Sorter::create(Loader loader, const Options& options) noexcept {
    return guarded(detail::Log(options), [&] { return Engine::create(loader, options, {}); });
}

Sorter::Sorter(std::unique_ptr<Engine> engine) noexcept : engine_(std::move(engine)) {}
Sorter::Sorter(Sorter&& other) noexcept = default;
Sorter& Sorter::operator=(Sorter&& other) noexcept = default;
Sorter::~Sorter() = default;

#define GLSORT_DEFINE_MEMBERS(Desc, member, ...)                                                             \
    Status Sorter::member(const Desc& desc) noexcept {                                                       \
        return with_operation(engine_.get(), desc, &Engine::run);                                            \
    }                                                                                                        \
    Status Sorter::prepare(const Desc& desc) noexcept {                                                      \
        return with_operation(engine_.get(), desc, &Engine::prepare);                                        \
    }                                                                                                        \
    Result<std::uint64_t> Sorter::scratch_size(const Desc& desc) const noexcept {                            \
        return with_operation(engine_.get(), desc, &Engine::scratch_size);                                   \
    }                                                                                                        \
    Result<std::uint64_t> Sorter::max_count(const Desc& desc) const noexcept {                               \
        return max_count_of(engine_.get(), desc);                                                            \
    }
GLSORT_OPERATIONS(GLSORT_DEFINE_MEMBERS)

Result<Comparator> Sorter::create_comparator(const ComparatorDesc& desc) noexcept {
    return with_engine(engine_.get(), [&](Engine& engine) { return engine.create_handle<Comparator>(desc); });
}

Status Sorter::destroy_comparator(Comparator comparator) noexcept {
    return with_engine(engine_.get(), [&](Engine& engine) { return engine.destroy_handle(comparator); });
}

Result<KeyFunction> Sorter::create_key_function(const KeyFunctionDesc& desc) noexcept {
    return with_engine(engine_.get(),
                       [&](Engine& engine) { return engine.create_handle<KeyFunction>(desc); });
}

Status Sorter::destroy_key_function(KeyFunction function) noexcept {
    return with_engine(engine_.get(), [&](Engine& engine) { return engine.destroy_handle(function); });
}

const Info& Sorter::info() const noexcept {
    static const Info empty;
    return engine_ ? engine_->info() : empty;
}

bool Sorter::poll_timings(Timings& timings) noexcept {
    const Result<bool> filled = with_engine(
        engine_.get(), [&](Engine& engine) -> Result<bool> { return engine.poll_timings(timings); });
    return filled.ok() && *filled;
}

Result<std::vector<std::uint8_t>> Sorter::save_programs() const noexcept {
    return with_engine(engine_.get(), [](Engine& engine) { return engine.save_programs(); });
}

void Sorter::release_scratch() noexcept {
    static_cast<void>(with_engine(engine_.get(), [](Engine& engine) { return engine.release_scratch(); }));
}

void Sorter::abandon() noexcept {
    if (engine_) engine_->abandon();
    engine_.reset();
}

} // namespace glsort
