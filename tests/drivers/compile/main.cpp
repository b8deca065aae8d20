// glsort-compile: gives every shader variant to one compiler, and prints what became of each.
#include "compiler.hpp"
#include "variants.hpp"

#include "base/message.hpp"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace glsort::compile {
namespace {

/// tests/drivers/matrix.sh reports this exit status as a skip.
constexpr int compiler_missing = 77;

constexpr const char* usage = R"(usage: glsort-compile COMPILER [FILTER [GROUP_SIZE ITEMS]]
  COMPILER    shaderc:nvidia|amd|intel|software|minimum|phone|gl4.3|es3.1 or mesa:RENDERER
  FILTER      compile only the variants whose names hold this text
  GROUP_SIZE  with ITEMS, a shape to try for every radix tile
tests/drivers/matrix.sh sets the environment that Mesa needs.)";

std::uint32_t to_number(const std::string& text) {
    if (text.empty() || text.size() > 4 || text.find_first_not_of("0123456789") != std::string::npos ||
        std::stoul(text) == 0) {
        throw std::invalid_argument("\"" + text + "\" is no number from 1 to 9999\n" + usage);
    }
    return static_cast<std::uint32_t>(std::stoul(text));
}

std::unique_ptr<Compiler> open_compiler(const std::string& argument) {
    const std::string kind = argument.substr(0, argument.find(':') + 1);
    const std::string choice = argument.substr(kind.size());
    if (kind == "shaderc:") return shaderc(choice);
    if (kind == "mesa:") return mesa(choice);
    throw std::invalid_argument(usage);
}

detail::TuningEditor with_shape(detail::Shape shape) {
    return [shape](Path, detail::ElementFormat, detail::Tuning& tuning) {
        tuning.single_tile.shape = tuning.passes.small_tile = tuning.passes.tile = tuning.segments.tile =
            shape;
    };
}

/// A compiler that accepts everything, or statistics that are misread, would pass every variant.
void prove_that_faults_show(Compiler& compiler) {
    if (compiler.compile("#version 450\nlayout(local_size_x = 1) in;\nvoid main() { unknown(); }\n")
            .error.empty())
        throw std::runtime_error("a wrong shader was accepted");
    if (!compiler.allocates_registers) return;
    const Compiled spilling = compiler.compile(spilling_shader());
    if (spilling.spills == 0) throw std::runtime_error("a shader that must spill did not. " + spilling.error);
}

std::string figures_of(const Compiled& compiled) {
    std::string text;
    const auto add = [&text](const char* label, std::uint32_t value) {
        if (value != 0) text += detail::concat(text.empty() ? ": " : ", ", label, " ", value);
    };
    add("width", compiled.width);
    add("registers", compiled.vector_registers);
    add("blocks", compiled.storage_blocks);
    add("waves", compiled.waves);
    add("spills", compiled.spills);
    add("scalar spills", compiled.scalar_spills);
    add("scratch bytes", compiled.scratch_bytes);
    return text;
}

std::string fault_of(const ShaderVariant& variant, const Compiled& compiled) {
    if (!compiled.error.empty()) return compiled.error;
    if (compiled.storage_blocks > detail::Device{}.max_storage_blocks)
        return "it has more storage blocks than the least device allows";
    if (compiled.waves == 1) return "a SIMD needs a second wave to run while one waits";
    return variant.is_32_bit && compiled.spills != 0 ? "a 32-bit tuning must not spill" : "";
}

int run(const std::vector<std::string>& arguments) {
    if (arguments.empty() || arguments.size() == 3 || arguments.size() > 4)
        throw std::invalid_argument(usage);
    const std::string filter = arguments.size() > 1 ? arguments[1] : "";
    const detail::TuningEditor edit_tuning =
        arguments.size() == 4 ? with_shape({to_number(arguments[2]), to_number(arguments[3])}) : nullptr;
    std::unique_ptr<Compiler> compiler;
    try {
        compiler = open_compiler(arguments[0]);
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return compiler_missing;
    }
    prove_that_faults_show(*compiler);

    int count = 0;
    int spilling = 0;
    int failed = 0;
    for (const ShaderVariant& variant : variants_for(compiler->device, edit_tuning)) {
        if (variant.name.find(filter) == std::string::npos) continue;
        const Compiled compiled = compiler->compile(variant.source);
        const std::string fault = fault_of(variant, compiled);
        const char* verdict = !fault.empty() ? "FAILED" : compiled.spills != 0 ? "spills" : "ok";
        std::printf("%-7s%s%s%s%s\n", verdict, variant.name.c_str(), figures_of(compiled).c_str(),
                    fault.empty() ? "" : ": ", fault.c_str());
        std::fflush(stdout);
        ++count;
        spilling += compiled.spills != 0 ? 1 : 0;
        failed += fault.empty() ? 0 : 1;
    }
    if (count == 0) throw std::invalid_argument("no variant's name holds \"" + filter + "\"");
    const std::string spills = compiler->allocates_registers ? detail::concat(", ", spilling, " spill") : "";
    std::printf("%s: %d variants%s, %d failed\n", compiler->name.c_str(), count, spills.c_str(), failed);
    return failed == 0 ? 0 : 1;
}

} // namespace
} // namespace glsort::compile

int main(int argc, char** argv) {
    int status = 2;
    try {
        status = glsort::compile::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
    // On the simulator's render node, radeonsi crashes in its exit handlers.
    std::fflush(stdout);
    std::_Exit(status);
}
