#include "watch/layer/twin.hpp"

#include "watch/layer/uniforms.hpp"
#include "watch/shader/unchecked.hpp"

#include <algorithm>
#include <list>

namespace glsort::watch {
namespace {

constexpr std::uint64_t least_log_events = 1 << 20;
/// Groups that wait for each other need to run together, so the log grows to hold at least so many.
constexpr std::uint64_t wanted_batch = 64;
constexpr std::uint64_t largest_batch = 65535;

/// As in runtime.glsl.
struct LogHeader {
    GLuint count = 0;
    GLuint capacity = 0;
    GLuint was_cut_short = 0;
    GLuint padding = 0;
};

bool is_llvmpipe() {
    return string(GL_RENDERER).find("llvmpipe") != std::string::npos;
}

/// Returns 0 and the driver's words if it refuses.
std::pair<GLuint, std::string> compile(const std::string& glsl) {
    const char* text = glsl.c_str();
    const GLuint program = DRIVER(glCreateShaderProgramv)(GL_COMPUTE_SHADER, 1, &text);
    if (program != 0 && program_integer(program, GL_LINK_STATUS) != 0) return {program, ""};
    std::array<char, 400> log{};
    if (program != 0) DRIVER(glGetProgramInfoLog)(program, log.size(), nullptr, log.data());
    DRIVER(glDeleteProgram)(program);
    std::string words = log.data();
    std::replace(words.begin(), words.end(), '\n', ' ');
    return {0, words};
}

/// Puts back the program and the bindings that it is given.
class SavedState {
public:
    explicit SavedState(std::vector<Binding> bindings) : bindings_(std::move(bindings)) {}
    SavedState(const SavedState&) = delete;
    SavedState& operator=(const SavedState&) = delete;
    ~SavedState() {
        for (const Binding& binding : bindings_)
            binding.apply();
        DRIVER(glBindBuffer)(GL_SHADER_STORAGE_BUFFER, storage_buffer_);
        DRIVER(glBindBuffer)(GL_ATOMIC_COUNTER_BUFFER, counter_buffer_);
        DRIVER(glUseProgram)(program_);
    }

private:
    std::vector<Binding> bindings_;
    GLuint storage_buffer_ = bound_buffer(GL_SHADER_STORAGE_BUFFER);
    GLuint counter_buffer_ = bound_buffer(GL_ATOMIC_COUNTER_BUFFER);
    GLuint program_ = integer(GL_CURRENT_PROGRAM);
};

/// Where the twin looks for each of its storage blocks and counters.
std::vector<Binding> twin_bindings(const TwinShader& shader, const Attachments& attachments) {
    std::vector<Binding> bindings;
    for (std::size_t i = 0; i < shader.blocks.size(); ++i) {
        const std::optional<Binding>& real = attachments.buffers[i];
        if (real && real->target != GL_UNIFORM_BUFFER && real->bytes != 0)
            bindings.push_back({real->target, shader.blocks[i].binding, real->buffer, real->offset,
                                real->bytes, real->bytes});
        else if (shader.variables[shader.blocks[i].variable].memory == Memory::storage)
            bindings.push_back({GL_SHADER_STORAGE_BUFFER, shader.blocks[i].binding});
    }
    return bindings;
}

/// Binds copies in place of the buffers that may change. Bindings of one buffer share a copy, so that they
/// overlap as before.
std::list<Buffer> bind_with_copies(std::vector<Binding> bindings, const Attachments& attachments) {
    const std::uint64_t alignment = std::max(integer(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT), 4U);
    std::map<GLuint, std::vector<Binding*>> moved;
    for (std::size_t i = 0; i < attachments.ranges.size(); ++i) {
        if (attachments.buffers[i] && attachments.ranges[i].may_change) moved[attachments.buffers[i]->buffer];
    }
    for (Binding& binding : bindings) {
        if (moved.count(binding.buffer) != 0) moved[binding.buffer].push_back(&binding);
    }
    std::list<Buffer> copies;
    DRIVER(glMemoryBarrier)(GL_ALL_BARRIER_BITS);
    for (const auto& [buffer, users] : moved) {
        std::uint64_t begin = to_the_end;
        std::uint64_t end = 0;
        for (const Binding* binding : users) {
            begin = std::min(begin, binding->offset / alignment * alignment);
            end = std::max(end, binding->offset + binding->bytes);
        }
        const Buffer& copy = copies.emplace_back(end - begin, GL_DYNAMIC_COPY);
        copy.copy_from(buffer, begin, end - begin);
        for (Binding* binding : users) {
            binding->buffer = copy.name();
            binding->offset -= begin;
        }
    }
    for (const Binding& binding : bindings)
        binding.apply();
    return copies;
}

/// In pieces, since fresh memory for a whole log costs more than checking it.
void check_log(const Buffer& log, std::uint64_t event_count, std::uint32_t first_group, LogChecker& checker) {
    constexpr std::uint64_t piece = 1 << 18;
    std::vector<Event> events;
    for (std::uint64_t at = 0; at < event_count; at += piece) {
        events.resize(std::min(piece, event_count - at));
        read_buffer(log.name(), sizeof(LogHeader) + at * sizeof(Event), events.size() * sizeof(Event),
                    events.data());
        checker.add_events(first_group, events);
    }
}

} // namespace

bool driver_defines(const std::string& macro) {
    const std::string enable = macro.find("_profile") == std::string::npos && macro != "GL_ES"
                                   ? "#extension " + macro + " : enable\n"
                                   : "";
    const GLuint program =
        compile((context_api().is_es ? "#version 310 es\n" : "#version 430\n") + enable + "#ifndef " + macro +
                "\n#error\n#endif\nlayout(local_size_x = 1) in;\nvoid main() {}\n")
            .first;
    DRIVER(glDeleteProgram)(program);
    return program != 0;
}

Twin::Twin(TwinShader shader)
    : shader_(std::move(shader)), events_a_group_(std::uint64_t{32} * shader_.group_size) {
    build(is_llvmpipe());
}

void Twin::build(bool rolled_loops) {
    std::string glsl = shader_.glsl;
    const std::size_t after_version = glsl.find('\n') + 1;
    if (is_llvmpipe()) glsl.insert(after_version, "#define WATCH_LOOP_LIMIT\n");
    if (rolled_loops) glsl.insert(after_version, "#define WATCH_ROLLED_LOOPS\n");
    const auto [program, log] = compile(glsl);
    if (program == 0) throw Unchecked("the driver refused its twin: " + log);
    DRIVER(glDeleteProgram)(program_);
    program_ = program;
    has_rolled_loops_ = rolled_loops;
}

GLint Twin::location(const char* uniform) const {
    return DRIVER(glGetUniformLocation)(program_, uniform);
}

void Twin::set_inputs(GLuint program, const Attachments& attachments) const {
    std::vector<GLuint> sizes;
    for (std::size_t i = 0; i < shader_.blocks.size(); ++i) {
        // A block that the driver dropped has size 0, so the twin never touches what is bound for it.
        const std::optional<ImageUnit>& image = attachments.images[i];
        if (image)
            sizes.insert(sizes.end(), {image->width, image->height, image->depth});
        else
            sizes.insert(sizes.end(), {attachments.ranges[i].bytes, 0, 0});
        const std::optional<Binding>& binding = attachments.buffers[i];
        if (!binding || binding->target != GL_UNIFORM_BUFFER) continue;
        const GLuint index = DRIVER(glGetUniformBlockIndex)(program_, shader_.blocks[i].twin_name.c_str());
        if (index != GL_INVALID_INDEX) DRIVER(glUniformBlockBinding)(program_, index, binding->index);
    }
    DRIVER(glProgramUniform3uiv)
    (program_, location("watch_sizes"), static_cast<GLsizei>(shader_.blocks.size()), sizes.data());
    for (const Uniform& uniform : shader_.uniforms)
        set_twin_uniform(program_, uniform, get_uniform(program, uniform).value_or(UniformValue{}));
}

std::unique_ptr<LogChecker> Twin::run(GLuint program, const Attachments& attachments,
                                      std::size_t binding_count, const std::array<GLuint, 3>& groups,
                                      std::uint64_t memory_bytes) {
    const double group_count = static_cast<double>(groups[0]) * groups[1] * groups[2];
    if (group_count > INT32_MAX) throw Unchecked("the dispatch has 2^31 groups or more");
    const std::vector<Binding> bindings = twin_bindings(shader_, attachments);
    std::vector<Binding> changed{Binding::at(GL_SHADER_STORAGE_BUFFER, shader_.log_binding)};
    for (const Binding& binding : bindings)
        changed.push_back(Binding::at(binding.target, binding.index));
    const SavedState saved(std::move(changed));

    // A round that fails unrolls the loops or doubles the estimate, until one group has the largest log.
    for (;;) {
        set_inputs(program, attachments);
        DRIVER(glProgramUniform3uiv)(program_, location("watch_group_counts"), 1, groups.data());
        DRIVER(glUseProgram)(program_);
        const std::list<Buffer> copies = bind_with_copies(bindings, attachments);
        // A quarter of the memory is for the log, another for its events by group, and the rest for the
        // words' histories.
        auto checker =
            std::make_unique<LogChecker>(shader_, attachments.ranges, binding_count, memory_bytes / 2);
        if (run_batches(static_cast<std::uint32_t>(group_count), memory_bytes / 4, *checker)) return checker;
    }
}

bool Twin::run_batches(std::uint32_t groups, std::uint64_t most_log_bytes, LogChecker& checker) {
    GLint64 block_limit = 0;
    DRIVER(glGetInteger64v)(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_limit);
    const std::uint64_t most_events =
        std::min(static_cast<std::uint64_t>(block_limit), most_log_bytes) / sizeof(Event) - 2;
    const std::uint64_t allowance = events_a_group_ * 3 / 2;
    const std::uint64_t capacity = std::min(
        std::max(allowance * std::min<std::uint64_t>(groups, wanted_batch), least_log_events), most_events);
    const std::uint64_t batch = std::clamp<std::uint64_t>(capacity / allowance, 1, largest_batch);

    const Buffer log((capacity + 2) * sizeof(Event), GL_DYNAMIC_COPY);
    Binding{GL_SHADER_STORAGE_BUFFER, shader_.log_binding, log.name()}.apply();
    std::uint64_t heaviest = 0;
    for (std::uint32_t first = 0, count = 0; first < groups; first += count) {
        count = static_cast<std::uint32_t>(std::min<std::uint64_t>(batch, groups - first));
        LogHeader header{0, static_cast<GLuint>(capacity)};
        log.write(&header, sizeof header);
        DRIVER(glProgramUniform1ui)(program_, location("watch_first_group"), first);
        DRIVER(glDispatchCompute)(count, 1, 1);
        read_buffer(log.name(), 0, sizeof header, &header);
        if (header.was_cut_short != 0) {
            if (!has_rolled_loops_)
                throw Unchecked("llvmpipe ends an invocation's loops after 65,535 iterations");
            build(false);
            return false;
        }
        heaviest = std::max<std::uint64_t>(heaviest, header.count / count + 1);
        if (header.count > capacity) {
            if (count == 1 && capacity == most_events)
                throw Unchecked("one group makes more than " + std::to_string(capacity) +
                                " accesses, which fill the log");
            events_a_group_ = std::max(2 * events_a_group_, heaviest);
            return false;
        }
        check_log(log, header.count, first, checker);
        checker.end_batch(first, count);
    }
    if (groups != 0) events_a_group_ = heaviest;
    return true;
}

} // namespace glsort::watch
