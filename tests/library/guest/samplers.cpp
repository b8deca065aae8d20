// A key function or a comparator samples the textures that the host has bound.
#include "common/gl/texture.hpp"
#include "host.hpp"

namespace glsort::test {
namespace {

const std::string rank_source =
    "layout(binding = 5) uniform usampler2D ranks;\n"
    "uint rank_of(uint number) { return texelFetch(ranks, ivec2(number, 0), 0).x; }\n";

class SamplerTest : public RecordedTest {
protected:
    /// The sort must order the numbers 0 to 3 by the texture that is bound then. None is bound for `prepare`.
    template <class Desc>
    void check_follows_texture(const Desc& desc) {
        REQUIRE_OK(sorter.prepare(desc));
        for (const auto& [ranks, expected] : {std::pair{Words{30, 10, 70'000, 20}, Words{1, 3, 0, 2}},
                                              std::pair{Words{9, 8, 8, 1}, Words{3, 1, 2, 0}}}) {
            const support::Texture texture(5, ranks);
            order.upload(rising(4));
            gl.clear();
            CHECK_OK(sorter.sort(desc));
            CHECK(order.download() == expected);
            CHECK((calls_to({"glMemoryBarrier"}).at(0).args[0] & GL_TEXTURE_FETCH_BARRIER_BIT) != 0);
        }
    }

    Sorter sorter = recorded_sorter();
    const Buffer order{Words(4)};
};

} // namespace

TEST_CASE_METHOD(SamplerTest, "a key function samples the texture that is bound at each sort") {
    const std::string source =
        rank_source + "bool key(uint element, out uint k) { k = rank_of(element); return true; }";
    ComputedSortDesc desc;
    desc.function = value_of(sorter.create_key_function({source}));
    desc.count = 4;
    desc.indices = order.ref();
    check_follows_texture(desc);
}

TEST_CASE_METHOD(SamplerTest, "a comparator samples the texture that is bound at each sort") {
    const std::string source =
        rank_source + "struct Record { uint number; };\n"
                      "bool less(Record a, Record b) { return rank_of(a.number) < rank_of(b.number); }";
    RecordSortDesc desc;
    desc.comparator = value_of(sorter.create_comparator({source, 4}));
    desc.count = 4;
    desc.records = order.ref();
    check_follows_texture(desc);
}

TEST_CASE_METHOD(SamplerTest, "samplers of two types on one texture unit are refused at creation") {
    const auto create_with = [this](const char* binding) {
        const std::string source = rank_source + "layout(binding = " + binding +
                                   ") uniform sampler2D depths[2];\n"
                                   "bool key(uint element, out uint k) { k = rank_of(element); return "
                                   "textureLod(depths[1], vec2(0), 0.0).x > 0.0; }";
        return sorter.create_key_function({source}).status();
    };
    CHECK_OK(create_with("3"));
    CHECK_THAT(create_with("4").message(), contains("texture unit 5"));
}

} // namespace glsort::test
