#include "gl/programs.hpp"

#include <algorithm>

namespace glsort::detail::gl {
namespace {

constexpr Enum compile_status = 0x8B81;
constexpr Enum binary_retrievable_hint = 0x8257;
constexpr Enum binary_length = 0x8741;
constexpr Enum binary_format_count = 0x87FE;
constexpr Enum binary_formats = 0x87FF;
constexpr Int longest_log = 16384;

/// An unknown format would raise a GL error.
bool accepts_format(const Functions& gl, Enum format) {
    std::vector<Int> formats(gl.unsigned_integer(binary_format_count));
    if (!formats.empty()) gl.GetIntegerv(binary_formats, formats.data());
    return std::find(formats.begin(), formats.end(), static_cast<Int>(format)) != formats.end();
}

} // namespace

Programs::Programs(const Context& gl, const Options& options, Info& info, SourceOf source_of)
    : gl_(gl), info_(info), log_(options), source_of_(std::move(source_of)),
      saved_(parse_binaries(options.program_cache, options.program_cache_size)) {}

Uint Programs::find(const Kernel& kernel) const {
    const auto entry = std::find_if(entries_.begin(), entries_.end(),
                                    [&kernel](const Entry& each) { return each.kernel == kernel; });
    return entry != entries_.end() ? entry->program.name() : 0;
}

// All are started before any result is asked for, so that a driver can compile them on several threads.
// NVIDIA does so only after glMaxShaderCompilerThreadsARB, which is left to the host: with it, driver 580
// crashes when several contexts compile at once.
Status Programs::build(const std::vector<Kernel>& kernels) {
    std::vector<Entry> started;
    for (auto kernel = kernels.begin(); kernel != kernels.end(); ++kernel) {
        if (find(*kernel) == 0 && std::find(kernels.begin(), kernel, *kernel) == kernel)
            started.push_back(start(*kernel));
    }
    for (Entry& entry : started) {
        if (Status status = finish(std::move(entry)); !status) return status;
    }
    return {};
}

Programs::Entry Programs::start(const Kernel& kernel) {
    const std::string source = source_of_(kernel);
    const std::string origin = concat(info_.vendor, "\n", info_.renderer, "\n", info_.gl_version);
    const std::uint64_t key =
        hash_bytes(source.data(), source.size(), hash_bytes(origin.data(), origin.size()));
    Entry entry{kernel, key, Program(gl_, gl_.CreateProgram()), {}};
    if (entry.program.name() == 0) return entry;
    entry.program.label(concat("glsort ", kernel.file.c_str()).c_str());
    gl_.ProgramParameteri(entry.program.name(), binary_retrievable_hint, 1);
    if (load_binary(entry)) return entry;

    entry.shader = ShaderObject(gl_, gl_.CreateShader(compute_shader));
    if (entry.shader.name() == 0) return {kernel, key, {}, {}};
    const char* text = source.c_str();
    gl_.ShaderSource(entry.shader.name(), 1, &text, nullptr);
    gl_.CompileShader(entry.shader.name());
    gl_.AttachShader(entry.program.name(), entry.shader.name());
    gl_.LinkProgram(entry.program.name());
    return entry;
}

bool Programs::load_binary(const Entry& entry) {
    const auto binary = std::find_if(saved_.begin(), saved_.end(),
                                     [&entry](const ProgramBinary& each) { return each.key == entry.key; });
    if (binary == saved_.end()) return false;
    if (accepts_format(gl_, binary->format)) {
        gl_.ProgramBinary(entry.program.name(), binary->format, binary->bytes.data(),
                          static_cast<Int>(binary->bytes.size()));
        if (gl_.program_integer(entry.program.name(), link_status) != 0) return true;
    }
    saved_.erase(binary);
    return false;
}

Status Programs::finish(Entry entry) {
    const char* file = entry.kernel.file.c_str();
    if (entry.program.name() == 0) {
        return failure(StatusCode::out_of_memory, "the driver could not create a program for ", file);
    }
    if (entry.shader.name() == 0) {
        ++info_.programs_from_cache;
    } else if (gl_.program_integer(entry.program.name(), link_status) != 0) {
        gl_.DetachShader(entry.program.name(), entry.shader.name());
        entry.shader = {};
        ++info_.programs_compiled;
        log_(LogLevel::info, "compiled ", file);
    } else {
        return failure(StatusCode::compile_failed, "the driver did not compile ",
                       entry.kernel.user_code != 0 ? "your GLSL in " : "", file, ":\n", log_of(entry));
    }
    entries_.push_back(std::move(entry));
    return {};
}

std::string Programs::log_of(const Entry& entry) const {
    Int compiled = 0;
    gl_.GetShaderiv(entry.shader.name(), compile_status, &compiled);
    std::string log(longest_log, '\0');
    Int length = 0;
    if (compiled == 0) {
        gl_.GetShaderInfoLog(entry.shader.name(), longest_log, &length, log.data());
    } else {
        gl_.GetProgramInfoLog(entry.program.name(), longest_log, &length, log.data());
    }
    log.resize(static_cast<std::size_t>(length));
    log.erase(log.find_last_not_of(" \n") + 1);
    return log;
}

void Programs::forget_user_code(std::uint64_t id) {
    const auto matches = [id](const Entry& entry) { return entry.kernel.user_code == id; };
    entries_.erase(std::remove_if(entries_.begin(), entries_.end(), matches), entries_.end());
}

std::vector<std::uint8_t> Programs::save() const {
    std::vector<ProgramBinary> binaries = saved_;
    if (gl_.integer(binary_format_count) == 0) return serialise_binaries({});
    for (const Entry& entry : entries_) {
        const auto same_key = [&entry](const ProgramBinary& each) { return each.key == entry.key; };
        if (std::any_of(binaries.begin(), binaries.end(), same_key)) continue;
        Int length = gl_.program_integer(entry.program.name(), binary_length);
        if (length <= 0) continue;
        ProgramBinary binary{entry.key, 0, std::vector<std::uint8_t>(static_cast<std::size_t>(length))};
        gl_.GetProgramBinary(entry.program.name(), length, &length, &binary.format, binary.bytes.data());
        binary.bytes.resize(static_cast<std::size_t>(length));
        binaries.push_back(std::move(binary));
    }
    return serialise_binaries(binaries);
}

} // namespace glsort::detail::gl
