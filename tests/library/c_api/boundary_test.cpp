// What a C program cannot see of the C API: that it agrees with the C++ one.
#include "api/c_convert.hpp"
#include "support/catch.hpp"
#include "support/failing_new.hpp"

using namespace glsort;
using namespace glsort::detail;

namespace {

// Enumerators cross as plain numbers, and the C++ checks refuse those that name nothing.
template <class Enum>
constexpr bool numbered(std::initializer_list<std::pair<Enum, int>> pairs) {
    bool same = true;
    for (const auto& [cpp, c] : pairs)
        same = same && static_cast<int>(cpp) == c;
    return same;
}
static_assert(numbered<Path>({{Path::automatic, GLSORT_PATH_AUTOMATIC},
                              {Path::portable, GLSORT_PATH_PORTABLE},
                              {Path::subgroup, GLSORT_PATH_SUBGROUP},
                              {Path::onesweep, GLSORT_PATH_ONESWEEP}}));
static_assert(numbered<LogLevel>({{LogLevel::info, GLSORT_LOG_INFO},
                                  {LogLevel::warning, GLSORT_LOG_WARNING},
                                  {LogLevel::error, GLSORT_LOG_ERROR}}));
static_assert(numbered<KeyType>({{KeyType::u32, GLSORT_KEY_U32},
                                 {KeyType::i32, GLSORT_KEY_I32},
                                 {KeyType::f32, GLSORT_KEY_F32},
                                 {KeyType::u64, GLSORT_KEY_U64},
                                 {KeyType::i64, GLSORT_KEY_I64},
                                 {KeyType::f64, GLSORT_KEY_F64},
                                 {KeyType::u32x2, GLSORT_KEY_U32X2},
                                 {KeyType::i32x2, GLSORT_KEY_I32X2},
                                 {KeyType::u16, GLSORT_KEY_U16},
                                 {KeyType::i16, GLSORT_KEY_I16},
                                 {KeyType::f16, GLSORT_KEY_F16},
                                 {KeyType::u8, GLSORT_KEY_U8},
                                 {KeyType::i8, GLSORT_KEY_I8}}));
static_assert(numbered<Order>({{Order::ascending, GLSORT_ASCENDING},
                               {Order::descending, GLSORT_DESCENDING}}));
static_assert(numbered<DepthMetric>({{DepthMetric::view_depth, GLSORT_METRIC_VIEW_DEPTH},
                                     {DepthMetric::distance, GLSORT_METRIC_DISTANCE}}));
static_assert(numbered<DepthOrder>({{DepthOrder::back_to_front, GLSORT_BACK_TO_FRONT},
                                    {DepthOrder::front_to_back, GLSORT_FRONT_TO_BACK}}));
static_assert(numbered<Culling>({{Culling::none, GLSORT_CULL_NONE},
                                 {Culling::sides, GLSORT_CULL_SIDES},
                                 {Culling::frustum, GLSORT_CULL_FRUSTUM},
                                 {Culling::frustum_zero_to_one, GLSORT_CULL_FRUSTUM_ZERO_TO_ONE}}));
static_assert(numbered<Forward>({{Forward::negative_z, GLSORT_FORWARD_NEGATIVE_Z},
                                 {Forward::positive_z, GLSORT_FORWARD_POSITIVE_Z}}));
static_assert(numbered<Primitive>({{Primitive::points, GLSORT_POINTS},
                                   {Primitive::triangles, GLSORT_TRIANGLES}}));
static_assert(numbered<IndexType>({{IndexType::u32, GLSORT_INDEX_U32}, {IndexType::u16, GLSORT_INDEX_U16}}));
static_assert(numbered<PositionFormat>({{PositionFormat::f32, GLSORT_POSITION_F32},
                                        {PositionFormat::f16, GLSORT_POSITION_F16},
                                        {PositionFormat::unorm16, GLSORT_POSITION_UNORM16}}));
static_assert(numbered<KeySteps>({{KeySteps::even, GLSORT_STEPS_EVEN},
                                  {KeySteps::relative, GLSORT_STEPS_RELATIVE}}));
static_assert(GLSORT_MAX_PARAMETER_BYTES == max_parameter_bytes &&
              GLSORT_MAX_GATHER_ARRAYS == max_gather_arrays && GLSORT_FUTURE_BUFFER == future_buffer.buffer);

template <class T>
bool same(const T& a, const T& b) {
    if constexpr (std::is_base_of_v<Handle, T>) {
        return static_cast<bool>(a) == static_cast<bool>(b);
    } else {
        return a == b;
    }
}

bool same(const BufferRef& a, const BufferRef& b) {
    return a.buffer == b.buffer && a.offset == b.offset && a.size == b.size;
}

template <std::size_t size>
bool same(const std::array<BufferRef, size>& a, const std::array<BufferRef, size>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), [](auto x, auto y) { return same(x, y); });
}

} // namespace

#define EXPECT_DEFAULT(field) [&] { CHECK(same(converted->field, defaults.field)); }()
#define TEST_INITIALISER(Struct, member, CStruct, NAME, ...)                                                 \
    TEST_CASE(#NAME "_INIT has the C++ defaults") {                                                          \
        const CStruct initialised = NAME##_INIT;                                                             \
        const Result<Struct> converted = to_cpp(&initialised);                                               \
        const Struct defaults;                                                                               \
        REQUIRE(converted.ok());                                                                             \
        NAME##_FIELDS(EXPECT_DEFAULT);                                                                       \
    }
GLSORT_OPERATIONS(TEST_INITIALISER)
TEST_INITIALISER(Options, , glsort_options, GLSORT_OPTIONS, )
TEST_INITIALISER(ComparatorDesc, , glsort_comparator_desc, GLSORT_COMPARATOR_DESC, )
TEST_INITIALISER(KeyFunctionDesc, , glsort_key_function_desc, GLSORT_KEY_FUNCTION_DESC, )

TEST_CASE("each C status has the number of the C++ one") {
    const std::vector<std::pair<glsort_status, std::string>> names{
        {GLSORT_OK, "ok"},
        {GLSORT_INVALID_ARGUMENT, "invalid_argument"},
        {GLSORT_INVALID_BUFFER, "invalid_buffer"},
        {GLSORT_BUFFER_TOO_SMALL, "buffer_too_small"},
        {GLSORT_OVERLAPPING_RANGES, "overlapping_ranges"},
        {GLSORT_TOO_LARGE, "too_large"},
        {GLSORT_UNSUPPORTED, "unsupported"},
        {GLSORT_NO_CONTEXT, "no_context"},
        {GLSORT_CONTEXT_LOST, "context_lost"},
        {GLSORT_INVALID_GL_STATE, "invalid_gl_state"},
        {GLSORT_OUT_OF_MEMORY, "out_of_memory"},
        {GLSORT_COMPILE_FAILED, "compile_failed"},
        {GLSORT_SELF_CHECK_FAILED, "self_check_failed"},
        {GLSORT_INVALID_SORTER, "invalid_sorter"},
        {GLSORT_INVALID_SORTER + 1, "unknown"}};
    for (const auto& [status, name] : names)
        CHECK(glsort_status_name(status) == name);
}

TEST_CASE("a failed allocation comes back as a status") {
    // Refusing the zeroed struct allocates its message. The good one allocates the handle.
    const glsort_options options = GENERATE(glsort_options{}, glsort_options GLSORT_OPTIONS_INIT);
    glsort_sorter* sorter = nullptr;
    std::array<char, 64> message{};
    test::allocation_fails = [] { return true; };
    const glsort_status status = glsort_create(nullptr, &options, &sorter, message.data(), message.size());
    test::allocation_fails = nullptr;
    CHECK(status == GLSORT_OUT_OF_MEMORY);
    CHECK(std::string(message.data()) == "out of memory");
}
