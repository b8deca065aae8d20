#include "host.hpp"

#include <algorithm>

namespace glsort::test {

std::vector<Kind> all_kinds() {
    std::vector<Kind> all;
    for (const support::Case& c : catalogue(support::in_guest))
        all.push_back(to_options(c));
    return all;
}

Workload::Workload(Sorter& sorter, const Kind& kind, std::uint32_t capacity)
    : runner_(sorter), pattern_(support::case_from(kind)), capacity_(capacity) {
    pattern_.own_scratch = true;
    if (pattern_.cap) pattern_.cap = capacity;
    reset(capacity);
}

void Workload::reset(std::uint32_t count) {
    pattern_.count = count;
    if (!work_ || work_->spec.count != count) work_ = make_workload(pattern_);
    placed_ = runner_.place(*work_);
    runner_.upload();
}

Status Workload::sort(std::uint32_t count) {
    reset(count);
    return sort_as_it_is();
}

Status Workload::sort_unchecked(std::uint32_t count) {
    if (work_->spec.count != capacity_) reset(capacity_);
    std::visit([count](auto& desc) { desc.count = count; }, runner_.desc());
    return sort_as_it_is();
}

std::string Workload::mistake() const {
    const std::optional<support::Mismatch> mismatch = runner_.check();
    return mismatch ? to_string(*mismatch) : "";
}

bool Workload::untouched() const {
    return std::all_of(work_->arrays.begin(), work_->arrays.end(), [&](const support::Array& array) {
        const support::Placement& place = runner_.placement(array.role);
        return place.buffer->download(place.offset, array.before.size()) == array.before;
    });
}

void check_sorts(Sorter& sorter, const Kind& kind, std::uint32_t count) {
    INFO(kind << ", " << count << " elements");
    Workload workload(sorter, kind, count);
    CHECK_OK(workload.sort());
    CHECK(workload.mistake() == std::string());
}

Program::Program(GLenum stage, const char* source, const char* captured) : id_(glCreateProgram()) {
    const auto attach = [this](GLenum type, const char* text) {
        const GLuint shader = glCreateShader(type);
        const std::array parts{support::glsl_version(), text};
        glShaderSource(shader, parts.size(), parts.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(id_, shader);
        glDeleteShader(shader);
    };
    attach(stage, source);
    // OpenGL ES needs one.
    if (stage == GL_VERTEX_SHADER) attach(GL_FRAGMENT_SHADER, "void main() {}");
    if (captured != nullptr) glTransformFeedbackVaryings(id_, 1, &captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(id_);
    GLint linked = 0;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    REQUIRE(linked == GL_TRUE);
}

Program::~Program() {
    glUseProgram(0);
    if (glIsProgram(id_) == GL_TRUE) glDeleteProgram(id_);
}

PointCapture::PointCapture(const Buffer& attributes, const Buffer& indices)
    : program_(GL_VERTEX_SHADER,
               "layout(location = 0) in uint number;\n"
               "flat out uint drawn;\n"
               "void main() { drawn = number; gl_Position = vec4(0, 0, 0, 1); }\n",
               "drawn"),
      captured_(indices.size()) {
    glGenVertexArrays(1, &vertex_array_);
    glBindVertexArray(vertex_array_);
    glBindVertexBuffer(0, attributes.id(), 0, 4);
    glVertexAttribIFormat(0, 1, GL_UNSIGNED_INT, 0);
    glEnableVertexAttribArray(0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.id());

    // A context without a surface has no complete framebuffer of its own.
    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);

    glGenQueries(1, &query_);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, captured_.id());
    glEnable(GL_RASTERIZER_DISCARD);
    glUseProgram(program_.id());
}

PointCapture::~PointCapture() {
    glDisable(GL_RASTERIZER_DISCARD);
    glDeleteQueries(1, &query_);
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteVertexArrays(1, &vertex_array_);
}

void PointCapture::begin() const {
    glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query_);
    glBeginTransformFeedback(GL_POINTS);
}

Words PointCapture::end() const {
    glEndTransformFeedback();
    glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    GLuint drawn = 0;
    glGetQueryObjectuiv(query_, GL_QUERY_RESULT, &drawn);
    return captured_.download(0, drawn);
}

void Log::listen(Options& options) {
    options.log_user = this;
    options.log = [](LogLevel level, const char* message, void* user) {
        static_cast<Log*>(user)->entries.emplace_back(level, message);
    };
}

std::vector<std::string> Log::at(LogLevel level) const {
    std::vector<std::string> messages;
    for (const auto& entry : entries) {
        if (entry.first == level) messages.push_back(entry.second);
    }
    return messages;
}

std::vector<GlCall> RecordedTest::calls_to(std::initializer_list<std::string_view> prefixes) const {
    std::vector<GlCall> found;
    for (const GlCall& call : gl.calls()) {
        const auto begins_name = [&](std::string_view prefix) { return call.name.rfind(prefix, 0) == 0; };
        if (std::any_of(prefixes.begin(), prefixes.end(), begins_name)) found.push_back(call);
    }
    return found;
}

void RecordedTest::count_live_objects(long& live) {
    const auto watch = [&](std::initializer_list<const char*> names, long (*change)(const GlCall&)) {
        for (const char* name : names) {
            gl.intercept(name, [&live, change](GlCall& call, const RecordingLoader::Forward& forward) {
                forward();
                live += change(call);
            });
        }
    };
    watch({"glCreateProgram", "glCreateShader", "glCreateShaderProgramv", "glFenceSync"},
          [](const GlCall&) { return 1L; });
    watch({"glGenBuffers", "glGenQueries"},
          [](const GlCall& call) { return static_cast<long>(call.args[0]); });
    watch({"glCreateQueries"}, [](const GlCall& call) { return static_cast<long>(call.args[1]); });
    watch({"glDeleteProgram", "glDeleteShader", "glDeleteSync"},
          [](const GlCall& call) { return call.args[0] == 0 ? 0L : -1L; });
    watch({"glDeleteBuffers", "glDeleteQueries"}, [](const GlCall& call) {
        const auto* names = call.pointer<const GLuint>(1);
        const auto is_object = [](GLuint name) { return name != 0; };
        return -static_cast<long>(std::count_if(names, names + call.args[0], is_object));
    });
}

GLint get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

} // namespace glsort::test
