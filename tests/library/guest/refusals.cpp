// A request that cannot be right gets its code and a message with the argument and the numbers. Nothing is
// written, and no GL error is raised.
#include "host.hpp"

#include <cmath>

namespace glsort::test {
namespace {

using Code = StatusCode;

constexpr std::uint32_t count = several_tiles;
constexpr std::uint64_t array_bytes = std::uint64_t{4} * count;
constexpr std::uint64_t buffer_bytes = 4 * array_bytes;

class RefusalTest : public GpuTest {
protected:
    /// Changes a copy of a good request, which must then be refused.
    template <class Desc, class Change>
    void refuses(Desc desc, Code code, const std::vector<std::string>& parts, Change change) {
        change(desc);
        check_refusal(detail::queue(sorter, desc), code, parts);
    }

    void check_refusal(const Status& status, Code code, const std::vector<std::string>& parts) {
        CAPTURE(parts, status.message());
        CHECK(std::string(to_string(status.code())) == to_string(code));
        for (const std::string& part : parts) {
            CHECK_THAT(status.message(), contains(part));
        }
        for (const Buffer& buffer : buffers) {
            if (buffer.id() != mapped) CHECK_SAME(buffer.download(), content);
        }
        CHECK(take_gl_errors() == std::vector<std::string>{});
    }

    /// Each way in which one range of a request can be wrong. It needs `bytes` bytes.
    template <class Desc>
    void refuses_bad_ranges(const Desc& good, BufferRef Desc::*field, const std::string& name,
                            std::uint64_t bytes) {
        const GLuint id = (good.*field).buffer;
        const auto with = [&](BufferRef ref) { return [=](Desc& desc) { desc.*field = ref; }; };
        const std::string needed = std::to_string(bytes);
        const std::string present = std::to_string(bytes - 4);
        refuses(good, Code::buffer_too_small, {name, needed, present}, with({id, 0, bytes - 4}));
        refuses(good, Code::buffer_too_small, {name, needed}, with({id, buffer_bytes - bytes + 4}));
        refuses(good, Code::buffer_too_small, {name}, with({id, buffer_bytes + 4}));
        refuses(good, Code::buffer_too_small, {name}, with({id, UINT64_MAX - 3, bytes + 4}));
        refuses(good, Code::invalid_argument, {name, "offset", "1001"}, with({id, 1001}));
        refuses(good, Code::invalid_buffer, {name, "987654"}, with({987654}));
        refuses(good, Code::invalid_buffer, {name}, with(future_buffer));

        mapped = id;
        glMapNamedBufferRange(id, 0, 4, GL_MAP_READ_BIT);
        refuses(good, Code::invalid_buffer, {name, "map", std::to_string(id)}, [](Desc&) {});
        glUnmapNamedBuffer(id);
        mapped = 0;
    }

    /// `written` may share no byte with `other`.
    template <class Desc>
    void refuses_overlap(const Desc& good, BufferRef Desc::*written, BufferRef Desc::*other,
                         const std::vector<std::string>& names) {
        refuses(good, Code::overlapping_ranges, names, [&](Desc& desc) { desc.*written = desc.*other; });
    }

    template <class Desc>
    void refuses_bad_counts(const Desc& good) {
        refuses(good, Code::invalid_argument, {"count"}, [](Desc& desc) { desc.count = unset_count; });
        const std::uint64_t most = value_of(sorter.max_count(good));
        for (const std::uint64_t huge : {most + 1, std::uint64_t{UINT32_MAX}, std::uint64_t{1} << 62}) {
            Desc desc = good;
            desc.count = huge;
            const std::vector<std::string> parts{"count", std::to_string(huge), std::to_string(most)};
            check_refusal(detail::queue(sorter, desc), Code::too_large, parts);
            check_refusal(sorter.prepare(desc), Code::too_large, parts);
            check_refusal(sorter.scratch_size(desc).status(), Code::too_large, parts);
        }
    }

    template <class Desc>
    void refuses_small_scratch(const Desc& good) {
        const std::uint64_t needed = value_of(sorter.scratch_size(good));
        const Buffer scratch(needed - 4);
        refuses(good, Code::buffer_too_small, {"scratch", std::to_string(needed), std::to_string(needed - 4)},
                [&](Desc& desc) { desc.scratch = scratch.ref(); });
        refuses(good, Code::invalid_buffer, {"scratch", "987654"},
                [](Desc& desc) { desc.scratch = {987654}; });
    }

    [[nodiscard]] SortDesc pairs() const {
        SortDesc desc;
        desc.keys = buffers[0].ref();
        desc.values = buffers[1].ref();
        desc.count = count;
        return desc;
    }

    [[nodiscard]] RecordSortDesc records() {
        RecordSortDesc desc;
        desc.comparator = value_of(sorter.create_comparator(number_comparator));
        desc.records = buffers[0].ref();
        desc.count = count;
        desc.parameters = content.data();
        desc.parameters_size = 16;
        return desc;
    }

    [[nodiscard]] DepthSortDesc depths() const {
        DepthSortDesc desc;
        desc.positions = buffers[0].ref();
        desc.indices = buffers[1].ref();
        desc.count = count;
        return desc;
    }

    Sorter& sorter = shared_sorter({Path::automatic});
    const Words content = falling(buffer_bytes / 4);
    const std::array<Buffer, 5> buffers{Buffer(content), Buffer(content), Buffer(content), Buffer(content),
                                        Buffer(content)};
    GLuint mapped = 0;
};

} // namespace

TEST_CASE_METHOD(RefusalTest, "the requests that the refusals start from are good") {
    CHECK_OK(sorter.sort(pairs()));
    CHECK_OK(sorter.sort(records()));
    CHECK_OK(sorter.sort(depths()));
}

TEST_CASE_METHOD(RefusalTest, "bad fields of a key sort are refused") {
    const auto invalid = [&](const std::vector<std::string>& parts, auto change) {
        refuses(pairs(), Code::invalid_argument, parts, change);
    };
    invalid({"key_type", "99"}, [](SortDesc& desc) { desc.key_type = static_cast<KeyType>(99); });
    invalid({"order", "99"}, [](SortDesc& desc) { desc.order = static_cast<Order>(99); });
    for (const std::uint32_t size : {0U, 6U, 260U}) {
        invalid({"value_size", std::to_string(size)}, [=](SortDesc& desc) { desc.value_size = size; });
    }
    invalid({"write_indices", "value_size", "8"}, [](SortDesc& desc) {
        desc.write_indices = true;
        desc.value_size = 8;
    });
    invalid({"end_bit", "33", "32"}, [](SortDesc& desc) { desc.end_bit = 33; });
    invalid({"begin_bit", "33"}, [](SortDesc& desc) { desc.begin_bit = 33; });
    invalid({"end_bit", "65", "64"}, [](SortDesc& desc) {
        desc.key_type = KeyType::f64;
        desc.end_bit = 65;
    });
    invalid({"begin_bit", "17", "end_bit", "16"}, [](SortDesc& desc) {
        desc.begin_bit = 17;
        desc.end_bit = 16;
    });
}

TEST_CASE_METHOD(RefusalTest, "a buffer that the request needs may not be absent") {
    const Code code = Code::invalid_buffer;
    refuses(pairs(), code, {"keys"}, [](SortDesc& desc) { desc.keys = {}; });
    refuses(pairs(), code, {"segment_offsets"}, [](SortDesc& desc) { desc.segment_count = 3; });
    refuses(pairs(), code, {"values"}, [](SortDesc& desc) {
        desc.write_indices = true;
        desc.values = {};
    });
    refuses(records(), code, {"records"}, [](RecordSortDesc& desc) { desc.records = {}; });
    refuses(depths(), code, {"positions"}, [](DepthSortDesc& desc) { desc.positions = {}; });
    refuses(depths(), code, {"indices"}, [](DepthSortDesc& desc) { desc.indices = {}; });
    refuses(depths(), code, {"visible_count"}, [](DepthSortDesc& desc) { desc.culling = Culling::sides; });
}

TEST_CASE_METHOD(RefusalTest, "bad ranges of a key sort are refused") {
    SortDesc good = pairs();
    good.count_buffer = buffers[2].ref();
    good.segment_offsets = buffers[3].ref();
    good.segment_count = 10;
    refuses_bad_ranges(good, &SortDesc::keys, "keys", array_bytes);
    refuses_bad_ranges(good, &SortDesc::values, "values", array_bytes);
    refuses_bad_ranges(good, &SortDesc::count_buffer, "count_buffer", 4);
    refuses_bad_ranges(good, &SortDesc::segment_offsets, "segment_offsets", 44);
    good.segment_count_buffer = buffers[4].ref();
    refuses_bad_ranges(good, &SortDesc::segment_count_buffer, "segment_count_buffer", 4);
    refuses_small_scratch(good);
    refuses(good, Code::too_large, {"segment_count"},
            [](SortDesc& desc) { desc.segment_count = UINT64_MAX; });

    good.key_type = KeyType::i32x2;
    good.value_size = 12;
    refuses_bad_ranges(good, &SortDesc::keys, "keys", 2 * array_bytes);
    refuses_bad_ranges(good, &SortDesc::values, "values", 3 * array_bytes);
}

TEST_CASE_METHOD(RefusalTest, "a name that is not, or no longer, a buffer is refused") {
    const GLuint deleted = Buffer(array_bytes).id();
    refuses(pairs(), Code::invalid_buffer, {"keys", std::to_string(deleted)},
            [&](SortDesc& desc) { desc.keys = {deleted}; });
    GLuint never_bound = 0;
    glGenBuffers(1, &never_bound);
    refuses(pairs(), Code::invalid_buffer, {"values", std::to_string(never_bound)},
            [&](SortDesc& desc) { desc.values = {never_bound}; });
    glDeleteBuffers(1, &never_bound);
}

TEST_CASE_METHOD(RefusalTest, "a size that promises more than its buffer holds is refused") {
    const Buffer tiny(16);
    refuses(pairs(), Code::buffer_too_small, {"keys", "16"},
            [&](SortDesc& desc) { desc.keys = tiny.ref(0, array_bytes); });
}

TEST_CASE_METHOD(RefusalTest, "overlapping ranges of a key sort are refused, and touching ones are not") {
    SortDesc good = pairs();
    good.count_buffer = buffers[2].ref();
    good.segment_offsets = buffers[3].ref();
    good.segment_count = 1;
    refuses_overlap(good, &SortDesc::values, &SortDesc::keys, {"keys", "values"});
    refuses_overlap(good, &SortDesc::keys, &SortDesc::count_buffer, {"keys", "count_buffer"});
    refuses_overlap(good, &SortDesc::values, &SortDesc::segment_offsets, {"values", "segment_offsets"});
    refuses(good, Code::overlapping_ranges, {"keys", "values", std::to_string(array_bytes - 4)},
            [&](SortDesc& desc) { desc.values = buffers[0].ref(array_bytes - 4); });

    const Buffer pool(value_of(sorter.scratch_size(good)) + array_bytes);
    good.scratch = pool.ref();
    refuses_overlap(good, &SortDesc::keys, &SortDesc::scratch, {"keys", "scratch"});
    refuses_overlap(good, &SortDesc::count_buffer, &SortDesc::scratch, {"count_buffer", "scratch"});

    good.values = buffers[0].ref(array_bytes);
    // Ranges that are only read may share bytes.
    good.count_buffer = good.segment_offsets;
    CHECK_OK(sorter.sort(good));
}

TEST_CASE_METHOD(RefusalTest, "a missing count, or one that would overflow, is refused at once") {
    const Buffer tiny(16);
    SortDesc keys = pairs();
    keys.keys = tiny.ref();
    refuses_bad_counts(keys);
    keys.value_size = 256;
    refuses_bad_counts(keys);
    refuses_bad_counts(records());
    refuses_bad_counts(depths());
}

TEST_CASE_METHOD(RefusalTest, "bad record sorts are refused") {
    using Desc = RecordSortDesc;
    Desc good = records();
    good.indices = buffers[1].ref();
    good.count_buffer = buffers[2].ref();
    refuses_bad_ranges(good, &Desc::records, "records", array_bytes);
    refuses_bad_ranges(good, &Desc::indices, "indices", array_bytes);
    refuses_bad_ranges(good, &Desc::count_buffer, "count_buffer", 4);
    refuses_small_scratch(good);
    refuses_overlap(good, &Desc::indices, &Desc::records, {"indices", "records"});

    const auto invalid = [&](const std::vector<std::string>& parts, auto change) {
        refuses(good, Code::invalid_argument, parts, change);
    };
    invalid({"parameters"}, [](Desc& desc) { desc.parameters = nullptr; });
    invalid({"parameters_size", "1028", "1024"}, [](Desc& desc) { desc.parameters_size = 1028; });
    invalid({"parameters_size"}, [](Desc& desc) { desc.parameters_size = 0; });
}

TEST_CASE_METHOD(RefusalTest, "a comparator's own buffers are checked too") {
    using Desc = RecordSortDesc;
    Desc good;
    good.comparator = value_of(sorter.create_comparator(
        {"struct Record { uint at; };\n"
         "layout(std430, binding = GLSORT_BUFFER_1) readonly buffer Ranks { uint ranks[]; };\n"
         "bool less(Record a, Record b) { return ranks[a.at] < ranks[b.at]; }\n",
         4}));
    good.records = buffers[0].ref();
    good.count = count;
    good.buffers[1] = buffers[1].ref();
    refuses(good, Code::invalid_buffer, {"buffers[1]"}, [](Desc& desc) { desc.buffers[1] = {}; });
    refuses(good, Code::invalid_buffer, {"buffers[1]", "987654"},
            [](Desc& desc) { desc.buffers[1] = {987654}; });
    refuses(good, Code::overlapping_ranges, {"buffers[1]", "records"},
            [](Desc& desc) { desc.buffers[1] = desc.records; });
    const GLint alignment = get_integer(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT);
    if (alignment > 4) {
        refuses(good, Code::invalid_argument, {"buffers[1]", "1028", std::to_string(alignment)},
                [](Desc& desc) { desc.buffers[1].offset = 1028; });
    }
}

TEST_CASE_METHOD(RefusalTest, "an empty, foreign or destroyed comparator is refused") {
    Sorter other = make_sorter();
    const Comparator foreign = value_of(other.create_comparator(number_comparator));
    const Comparator destroyed = value_of(sorter.create_comparator(number_comparator));
    REQUIRE_OK(sorter.destroy_comparator(destroyed));
    // This makes a later comparator, which must not bring the destroyed one back.
    const RecordSortDesc good = records();
    for (const Comparator& bad : {Comparator{}, foreign, destroyed}) {
        refuses(good, Code::invalid_argument, {"comparator"},
                [&](RecordSortDesc& desc) { desc.comparator = bad; });
        check_refusal(sorter.destroy_comparator(bad), Code::invalid_argument, {"comparator"});
    }
}

TEST_CASE_METHOD(RefusalTest, "a comparator with no source or an impossible size is refused") {
    for (const std::uint32_t size : {0U, 6U, 260U}) {
        check_refusal(sorter.create_comparator({number_comparator.source, size}).status(),
                      Code::invalid_argument, {"record_size", std::to_string(size)});
    }
    check_refusal(sorter.create_comparator({{}, 4}).status(), Code::invalid_argument, {"source"});
}

TEST_CASE_METHOD(RefusalTest, "bad fields of a depth sort are refused") {
    using Desc = DepthSortDesc;
    const auto invalid = [&](const std::vector<std::string>& parts, auto change) {
        refuses(depths(), Code::invalid_argument, parts, change);
    };
    invalid({"model_view", "transposed"}, [](Desc& desc) { desc.model_view[11] = -5; });
    invalid({"metric", "99"}, [](Desc& desc) { desc.metric = static_cast<DepthMetric>(99); });
    invalid({"order", "99"}, [](Desc& desc) { desc.order = static_cast<DepthOrder>(99); });
    invalid({"culling", "99"}, [](Desc& desc) { desc.culling = static_cast<Culling>(99); });
    for (const std::uint32_t stride : {0U, 8U, 14U}) {
        invalid({"position_stride", std::to_string(stride)},
                [=](Desc& desc) { desc.position_stride = stride; });
    }
    for (const std::uint32_t bits : {0U, 33U}) {
        invalid({"key_bits", std::to_string(bits)}, [=](Desc& desc) { desc.key_bits = bits; });
    }
    for (const float max_depth : {5.0F, 4.0F, NAN, INFINITY}) {
        invalid({"min_depth", "max_depth"}, [=](Desc& desc) {
            desc.key_bits = 16;
            desc.min_depth = 5;
            desc.max_depth = max_depth;
        });
    }
    invalid({"cull_margin"}, [&](Desc& desc) {
        desc.culling = Culling::sides;
        desc.visible_count = buffers[2].ref();
        desc.cull_margin = NAN;
    });
}

TEST_CASE_METHOD(RefusalTest, "bad ranges of a depth sort are refused") {
    using Desc = DepthSortDesc;
    Desc good = depths();
    good.position_stride = 16;
    // The last vertex needs no padding after it.
    refuses_bad_ranges(good, &Desc::positions, "positions", 4 * array_bytes - 4);

    good.input_indices = buffers[2].ref();
    good.count_buffer = buffers[3].ref();
    good.visible_count = buffers[4].ref();
    refuses_bad_ranges(good, &Desc::indices, "indices", array_bytes);
    refuses_bad_ranges(good, &Desc::input_indices, "input_indices", array_bytes);
    refuses_bad_ranges(good, &Desc::count_buffer, "count_buffer", 4);
    refuses_bad_ranges(good, &Desc::visible_count, "visible_count", 4);
    refuses_small_scratch(good);
    refuses_overlap(good, &Desc::indices, &Desc::positions, {"indices", "positions"});
    refuses(good, Code::overlapping_ranges, {"input_indices"}, [](Desc& desc) {
        desc.indices = {desc.input_indices.buffer, 4};
    });
    refuses_overlap(good, &Desc::visible_count, &Desc::indices, {"visible_count", "indices"});
    refuses_overlap(good, &Desc::visible_count, &Desc::count_buffer, {"visible_count", "count_buffer"});
}

TEST_CASE_METHOD(RefusalTest, "bad outputs, limits and ends are refused") {
    using Desc = SortDesc;
    const Code invalid = Code::invalid_argument;
    refuses(pairs(), invalid, {"limit", "7", "keys_out"}, [](Desc& desc) { desc.limit = 7; });
    refuses(pairs(), Code::invalid_buffer, {"segment_offsets"},
            [&](Desc& desc) { desc.segment_ends = buffers[4].ref(); });
    refuses(pairs(), invalid, {"end_bit", "9", "8 bits"}, [](Desc& desc) {
        desc.key_type = KeyType::i8;
        desc.end_bit = 9;
    });

    Desc good = pairs();
    good.keys_out = buffers[2].ref();
    good.values_out = buffers[3].ref();
    refuses(good, invalid, {"values", "values_out"}, [](Desc& desc) { desc.write_indices = true; });
    refuses(good, Code::invalid_buffer, {"values"}, [](Desc& desc) { desc.values = {}; });
    refuses_overlap(good, &Desc::keys_out, &Desc::keys, {"keys_out", "keys"});
    refuses_bad_ranges(good, &Desc::values_out, "values_out", array_bytes);

    good.key_type = KeyType::u16;
    good.limit = 101;
    refuses_bad_ranges(good, &Desc::keys_out, "keys_out", 202);
    refuses_bad_counts(good);
    good.segment_offsets = good.segment_ends = buffers[4].ref();
    good.segment_count = 10;
    good.limit = 3;
    refuses_bad_ranges(good, &Desc::keys_out, "keys_out", 60);
    for (const std::uint64_t limit : {std::uint64_t{1} << 29, std::uint64_t{1} << 63})
        refuses(good, Code::too_large, {"limit", "10 segments"}, [&](Desc& desc) { desc.limit = limit; });
    good.limit = no_limit;
    refuses(good, Code::buffer_too_small, {"segment_ends", "40"},
            [](Desc& desc) { desc.segment_ends.size = 36; });
}

TEST_CASE_METHOD(RefusalTest, "bad instances, and sorts in place that would lose indices, are refused") {
    using Desc = DepthSortDesc;
    Desc good = depths();
    good.count = 10;
    good.transforms = buffers[2].ref();
    good.instance_count = 3;
    refuses_bad_ranges(good, &Desc::transforms, "transforms", 192);
    refuses_bad_ranges(good, &Desc::indices, "indices", 120);
    refuses_bad_counts(good);
    refuses(good, Code::too_large, {}, [](Desc& desc) { desc.instance_count = std::uint64_t{1} << 58; });
    refuses(good, Code::invalid_argument, {"transform_indices"},
            [](Desc& desc) { desc.transform_indices = desc.transforms; });
    refuses(good, Code::invalid_argument, {"points"}, [](Desc& desc) { desc.primitive = Primitive::quads; });

    good = depths();
    good.input_indices = good.indices;
    good.visible_count = buffers[2].ref();
    refuses(good, Code::overlapping_ranges, {"lose"}, [](Desc& desc) { desc.limit = 5; });
    refuses(good, Code::overlapping_ranges, {"lose"}, [](Desc& desc) { desc.culling = Culling::sides; });
    refuses(good, Code::overlapping_ranges, {"input_indices"}, [](Desc& desc) { desc.indices.offset = 4; });
    refuses(good, Code::buffer_too_small, {"indices"}, [](Desc& desc) { desc.input_indices.size = 8; });
}

TEST_CASE_METHOD(RefusalTest, "bad objects, radii, triangles and formats are refused") {
    using Desc = DepthSortDesc;
    const auto invalid = [&](const std::vector<std::string>& parts, auto change) {
        refuses(depths(), Code::invalid_argument, parts, change);
    };
    invalid({"forward", "9"}, [](Desc& desc) { desc.forward = static_cast<glsort::Forward>(9); });
    invalid({"primitive", "9"}, [](Desc& desc) { desc.primitive = static_cast<Primitive>(9); });
    invalid({"index_type", "9"}, [](Desc& desc) { desc.index_type = static_cast<IndexType>(9); });
    invalid({"position_format", "9"},
            [](Desc& desc) { desc.position_format = static_cast<PositionFormat>(9); });
    invalid({"key_steps", "9"}, [](Desc& desc) { desc.key_steps = static_cast<KeySteps>(9); });
    invalid({"radius_stride", "6"}, [](Desc& desc) { desc.radius_stride = 6; });
    invalid({"transform_index_stride", "0"}, [](Desc& desc) { desc.transform_index_stride = 0; });
    invalid({"transforms", "transform_indices"}, [&](Desc& desc) { desc.transforms = buffers[2].ref(); });
    invalid({"position_stride", "7"}, [](Desc& desc) {
        desc.position_format = PositionFormat::f16;
        desc.position_stride = 7;
    });
    invalid({"min_depth", "above 0"}, [](Desc& desc) {
        desc.key_steps = KeySteps::relative;
        desc.key_bits = 16;
        desc.max_depth = 10;
    });
    invalid({"positions.offset", "6", "4"}, [](Desc& desc) { desc.positions.offset = 6; });
    invalid({"instance_count", "transforms"}, [](Desc& desc) { desc.instance_count = 2; });
    const auto with_projection = [](const Matrix& projection) {
        return [=](Desc& desc) {
            desc.culling = Culling::frustum;
            desc.projection = projection;
        };
    };
    invalid({"projection", "transposed"},
            with_projection({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -3, 0, 0, -1, 0}));
    invalid({"projection", "transposed"},
            with_projection({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -2, 0, 0, 0, 1}));
    invalid({"forward", "positive_z"}, with_projection({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 1, 0, 0, -3, 0}));
    refuses(depths(), Code::too_large, {"count", "21845"}, [](Desc& desc) {
        desc.primitive = Primitive::triangles;
        desc.index_type = IndexType::u16;
        desc.count = 21'846;
    });

    Desc good = depths();
    good.culling = Culling::sides;
    good.visible_count = buffers[4].ref();
    good.transforms = good.transform_indices = buffers[2].ref();
    good.radii = buffers[3].ref();
    good.radius_stride = 8;
    refuses_bad_ranges(good, &Desc::radii, "radii", 2 * array_bytes - 4);
    refuses(good, Code::buffer_too_small, {"transform_indices"},
            [](Desc& desc) { desc.transform_indices.size = array_bytes - 4; });
    refuses(good, Code::buffer_too_small, {"transforms.size is 0"},
            [](Desc& desc) { desc.transforms.size = 0; });
    Desc listed = good;
    listed.input_indices = buffers[3].ref();
    refuses(listed, Code::buffer_too_small, {"positions.size is 0"},
            [](Desc& desc) { desc.positions.size = 0; });
    refuses(listed, Code::buffer_too_small, {"radii.size is 0"}, [](Desc& desc) { desc.radii.size = 0; });
    good.primitive = Primitive::triangles;
    good.count = 100;
    refuses_bad_ranges(good, &Desc::indices, "indices", 1200);
}

TEST_CASE_METHOD(RefusalTest, "bad sorts by a key function are refused") {
    using Desc = ComputedSortDesc;
    Desc good;
    good.function = value_of(sorter.create_key_function(number_function));
    good.count = count;
    good.buffers[0] = buffers[0].ref();
    good.parameters = content.data();
    good.parameters_size = 16;
    good.indices = buffers[1].ref();
    good.keys_out = buffers[2].ref();
    refuses(good, Code::invalid_argument, {"function"}, [](Desc& desc) { desc.function = {}; });
    refuses(good, Code::invalid_argument, {"order", "9"},
            [](Desc& desc) { desc.order = static_cast<Order>(9); });
    refuses(good, Code::invalid_argument, {"parameters"}, [](Desc& desc) { desc.parameters_size = 0; });
    refuses(good, Code::invalid_buffer, {"buffers[0]"}, [](Desc& desc) { desc.buffers[0] = {}; });
    refuses(good, Code::overlapping_ranges, {"buffers[0]", "indices"},
            [](Desc& desc) { desc.indices = desc.buffers[0]; });
    refuses_bad_ranges(good, &Desc::keys_out, "keys_out", array_bytes);
    refuses_bad_counts(good);
    refuses_small_scratch(good);
}

TEST_CASE_METHOD(RefusalTest, "bad ranges, gathers and scans are refused") {
    const Code invalid = Code::invalid_argument;
    const RangesDesc ranges{buffers[0].ref(), KeyType::u32, 0, all_bits, count, {}, buffers[1].ref(), 99};
    refuses(ranges, invalid, {"key_type", "signed"}, [](RangesDesc& desc) { desc.key_type = KeyType::f32; });
    refuses(ranges, invalid, {"range_count"}, [](RangesDesc& desc) { desc.range_count = unset_count; });
    refuses(ranges, Code::too_large, {"range_count"},
            [](RangesDesc& desc) { desc.range_count = std::uint64_t{1} << 62; });
    refuses_bad_ranges(ranges, &RangesDesc::offsets, "offsets", 400);
    refuses_bad_counts(ranges);

    std::array arrays{GatherArray{buffers[1].ref(), buffers[2].ref()},
                      GatherArray{buffers[1].ref(), buffers[3].ref(), 16}};
    const GatherDesc gather{buffers[0].ref(), count, {}, arrays.data(), arrays.size()};
    refuses(gather, invalid, {"array_count", "9", "8"}, [](GatherDesc& desc) { desc.array_count = 9; });
    refuses(gather, invalid, {"arrays is null"}, [](GatherDesc& desc) { desc.arrays = nullptr; });
    refuses_bad_counts(gather);
    const GatherArray unsized{{buffers[1].id(), 0, 0}, buffers[2].ref()};
    refuses(GatherDesc{buffers[0].ref(), count, {}, &unsized, 1}, Code::buffer_too_small,
            {"arrays[0].source.size is 0"}, [](GatherDesc&) {});
    refuses(gather, Code::buffer_too_small, {"arrays[1].target"},
            [&](GatherDesc&) { arrays[1].element_size = 20; });
    refuses(gather, invalid, {"arrays[1].element_size", "6"},
            [&](GatherDesc&) { arrays[1].element_size = 6; });
    refuses(gather, Code::overlapping_ranges, {"arrays[0].target", "arrays[1].target"},
            [&](GatherDesc&) { arrays[1] = arrays[0]; });

    const ScanDesc scan{buffers[0].ref(), buffers[1].ref(), buffers[2].ref(), count, {}, {}};
    refuses_overlap(scan, &ScanDesc::output, &ScanDesc::input, {"output", "input"});
    refuses_bad_ranges(scan, &ScanDesc::total, "total", 4);
    refuses_bad_counts(scan);
    refuses_small_scratch(scan);
}

TEST_CASE_METHOD(RefusalTest, "bad searches for runs are refused") {
    using Desc = RunsDesc;
    Desc good;
    good.keys = buffers[0].ref();
    good.count = count;
    good.offsets = buffers[1].ref();
    good.keys_out = buffers[2].ref();
    good.run_count = buffers[3].ref();
    refuses(good, Code::invalid_argument, {"key_type", "99"},
            [](Desc& desc) { desc.key_type = static_cast<KeyType>(99); });
    refuses(good, Code::invalid_argument, {"end_bit", "33"}, [](Desc& desc) { desc.end_bit = 33; });
    refuses(good, Code::invalid_buffer, {"run_count"}, [](Desc& desc) { desc.run_count = {}; });
    refuses_bad_ranges(good, &Desc::offsets, "offsets", array_bytes + 4);
    refuses_bad_ranges(good, &Desc::keys_out, "keys_out", array_bytes);
    refuses_overlap(good, &Desc::keys_out, &Desc::keys, {"keys_out", "keys"});
    refuses_bad_counts(good);
    refuses_small_scratch(good);
}

TEST_CASE_METHOD(RefusalTest, "bad reductions are refused") {
    using Desc = ReduceDesc;
    const Code invalid = Code::invalid_argument;
    Desc good;
    good.input = buffers[0].ref();
    good.components = 2;
    good.stride = 12;
    good.count = count;
    good.segment_offsets = buffers[1].ref();
    good.segment_count = 99;
    good.output = buffers[2].ref();
    refuses(good, invalid, {"type", "64"}, [](Desc& desc) { desc.type = KeyType::f64; });
    refuses(good, invalid, {"op", "3"}, [](Desc& desc) { desc.op = static_cast<Reduction>(3); });
    refuses(good, invalid, {"components", "0"}, [](Desc& desc) { desc.components = 0; });
    refuses(good, invalid, {"components", "5"}, [](Desc& desc) { desc.components = 5; });
    refuses(good, invalid, {"stride", "4", "8"}, [](Desc& desc) { desc.stride = 4; });
    refuses(good, invalid, {"stride", "10"}, [](Desc& desc) { desc.stride = 10; });
    refuses(good, Code::invalid_buffer, {"segment_offsets"}, [](Desc& desc) { desc.segment_offsets = {}; });
    refuses(good, Code::too_large, {"segment_count"}, [](Desc& desc) { desc.segment_count = UINT64_MAX; });
    refuses_bad_ranges(good, &Desc::input, "input", 3 * array_bytes - 4);
    refuses_bad_ranges(good, &Desc::segment_offsets, "segment_offsets", 400);
    refuses_bad_ranges(good, &Desc::output, "output", 792);
    refuses_overlap(good, &Desc::output, &Desc::input, {"output", "input"});
    refuses_bad_counts(good);
    refuses_small_scratch(good);
}

TEST_CASE_METHOD(RefusalTest, "bad options are refused") {
    Options unknown_path;
    unknown_path.path = static_cast<Path>(99);
    check_refusal(Sorter::create(shared_context().loader(), unknown_path).status(), Code::invalid_argument,
                  {"path", "99"});
    Options missing_cache;
    missing_cache.program_cache_size = 100;
    check_refusal(Sorter::create(shared_context().loader(), missing_cache).status(), Code::invalid_argument,
                  {"program_cache"});
}

} // namespace glsort::test
