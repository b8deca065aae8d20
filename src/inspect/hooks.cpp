#include "inspect/hooks.hpp"

#include "engine/engine.hpp"

namespace glsort::detail {

Result<Sorter> create_sorter(Loader loader, const Options& options, Hooks hooks) {
    // A test of a named path must not pass because another algorithm stood in.
    hooks.uses_stand_ins = options.path == Path::automatic;
    return Engine::create(loader, options, std::move(hooks));
}

const Platform& platform_of(const Sorter& sorter) {
    return Engine::of(sorter).platform();
}

std::vector<std::uint64_t> size_boundaries(const Sorter& sorter, AnyDesc desc) {
    const Engine& engine = Engine::of(sorter);
    const auto boundaries_of = [&](auto& given) {
        given.count = 0;
        const auto operation = engine.operation_of(given);
        return operation ? size_boundaries(engine.platform(), *operation) : std::vector<std::uint64_t>{};
    };
    return std::visit(boundaries_of, desc);
}

} // namespace glsort::detail
