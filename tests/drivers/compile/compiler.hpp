#pragma once

#include "device/device.hpp"

#include <memory>
#include <string>

namespace glsort::compile {

/// What a compiler made of a shader. Figures that it does not give are 0.
struct Compiled {
    /// The compiler's log, if it refused the shader.
    std::string error;
    std::uint32_t width = 0;
    std::uint32_t vector_registers = 0;
    /// Registers spilled to memory. Intel's compiler counts the stores.
    std::uint32_t spills = 0;
    /// AMD's scalar registers spill into lanes of a vector register, not to memory.
    std::uint32_t scalar_spills = 0;
    /// Private memory, for spills and for arrays that did not become registers.
    std::uint32_t scratch_bytes = 0;
    std::uint32_t storage_blocks = 0;
    /// The waves that fit on one of AMD's SIMDs, by registers and shared memory.
    std::uint32_t waves = 0;
};

/// Constructors throw std::runtime_error if the compiler is missing or is not the one asked for.
class Compiler {
public:
    virtual ~Compiler() = default;
    virtual Compiled compile(const std::string& source) = 0;

    std::string name;
    /// The device whose variants it gets.
    detail::Device device;
    bool allocates_registers = true;
};

/// For an invented device: nvidia, amd, intel, software, minimum, gl4.3 or es3.1.
std::unique_ptr<Compiler> shaderc(const std::string& device);
/// radeonsi or iris on the simulator's render node. GL_RENDERER must hold `renderer`, in any case.
std::unique_ptr<Compiler> mesa(const std::string& renderer);

} // namespace glsort::compile
