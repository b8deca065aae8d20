#include "host.hpp"

#include "common/cases/runner.hpp"

#include <algorithm>

namespace glsort::test {
namespace {

constexpr std::uint32_t few = 100;
constexpr std::array<std::uint32_t, 4> mask{UINT32_MAX};

} // namespace

const char* to_string(Kind kind) {
    constexpr std::array names{"keys",      "pairs",    "counted", "segments", "records", "depth",
                               "first few", "function", "ranges",  "gather",   "scan"};
    return names.at(static_cast<std::size_t>(kind));
}

Workload::Workload(Sorter& sorter, Kind kind, std::uint32_t capacity)
    : sorter_(sorter), kind_(kind), capacity_(capacity), falling_(falling(capacity)), numbers_(falling_),
      values_(falling_), bounds_(Words{0, capacity}) {
    if (kind == Kind::records) comparator_ = value_of(sorter.create_comparator(number_comparator));
    if (kind == Kind::function) function_ = value_of(sorter.create_key_function(number_function));
    if (kind == Kind::ranges) input_ = Buffer(rising(capacity));
    if (kind == Kind::scan) input_ = Buffer(Words(capacity, 1));
    if (kind == Kind::depth) {
        std::vector<std::array<float, 3>> positions;
        for (const std::uint32_t depth : falling_) {
            positions.push_back({0, 0, -static_cast<float>(depth)});
        }
        input_ = Buffer(positions);
    }
}

SortDesc Workload::key_desc(std::uint32_t count) const {
    SortDesc desc;
    desc.keys = numbers_.ref();
    desc.count = kind_ == Kind::counted ? capacity_ : count;
    if (kind_ == Kind::first_few) {
        desc.keys_out = std::exchange(desc.keys, values_.ref());
        desc.limit = few;
        return desc;
    }
    if (kind_ != Kind::keys) desc.values = values_.ref();
    if (kind_ == Kind::counted) desc.count_buffer = bounds_.ref(4);
    if (kind_ == Kind::segments) {
        desc.segment_offsets = bounds_.ref();
        desc.segment_count = 1;
    }
    return desc;
}

RecordSortDesc Workload::record_desc(std::uint32_t count) const {
    RecordSortDesc desc;
    desc.comparator = comparator_;
    desc.records = numbers_.ref();
    desc.count = count;
    desc.parameters = mask.data();
    desc.parameters_size = sizeof mask;
    return desc;
}

DepthSortDesc Workload::depth_desc(std::uint32_t count) const {
    DepthSortDesc desc;
    desc.positions = input_.ref();
    desc.indices = numbers_.ref();
    desc.count = count;
    return desc;
}

ComputedSortDesc Workload::function_desc(std::uint32_t count) const {
    ComputedSortDesc desc;
    desc.function = function_;
    desc.buffers[0] = values_.ref();
    desc.parameters = mask.data();
    desc.parameters_size = sizeof mask;
    desc.indices = numbers_.ref();
    desc.count = count;
    return desc;
}

RangesDesc Workload::ranges_desc(std::uint32_t count) const {
    RangesDesc desc;
    desc.keys = input_.ref();
    desc.count = count;
    desc.offsets = numbers_.ref();
    desc.range_count = std::max(count, 1U) - 1;
    return desc;
}

void Workload::reset(std::uint32_t count) {
    count_ = count;
    numbers_.upload(falling_);
    values_.upload(falling_);
    bounds_.upload(Words{0, count});
}

Status Workload::sort_as_it_is() {
    return visit(count_, [&](const auto& desc) { return support::queue(sorter_, desc); });
}

Status Workload::sort(std::uint32_t count) {
    reset(count);
    return sort_as_it_is();
}

std::string Workload::mistake() const {
    Words expected = falling_;
    const bool moves_numbers = kind_ <= Kind::records || kind_ == Kind::first_few;
    Words head = rising(kind_ == Kind::first_few ? std::min(count_, few) : count_,
                        moves_numbers ? capacity_ - count_ : 0);
    if (kind_ == Kind::ranges && count_ == 0) head = {0};
    std::copy(head.begin(), head.end(), expected.begin());
    const bool has_values = kind_ == Kind::pairs || kind_ == Kind::counted || kind_ == Kind::segments;
    return difference(numbers_.download(), expected) +
           difference(values_.download(), has_values ? expected : falling_);
}

void check_sorts(Sorter& sorter, Kind kind, std::uint32_t count) {
    INFO(to_string(kind) << ", " << count << " elements");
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
    watch({"glCreateBuffers", "glGenBuffers", "glGenQueries"},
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
