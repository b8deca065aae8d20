// Builds with and without exceptions and RTTI.
#include "sorts.hpp"

#include <GL/glcorearb.h>
#include <glsort/glsort.hpp>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <random>

namespace {

using Words = std::vector<std::uint32_t>;

Words random_words(std::size_t count) {
    std::mt19937 random(static_cast<std::uint32_t>(count));
    Words words(count);
    for (std::uint32_t& word : words)
        word = static_cast<std::uint32_t>(random());
    return words;
}

template <class KeyOf>
Words stable_order(std::size_t count, const KeyOf& key_of) {
    Words order(count);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return key_of(a) < key_of(b); });
    return order;
}

class Cases {
public:
    Cases(GetProc get_proc, glsort::Sorter& sorter) : get_proc_(get_proc), sorter_(sorter) {}

    [[nodiscard]] int failures() const { return failures_; }

    /// The keys are random bits, so they include NaNs and denormals of both signs.
    void floats(std::size_t count) {
        const Words keys = random_words(count);
        const auto total_order = [&](std::size_t i) {
            return keys[i] >> 31 != 0 ? ~keys[i] : keys[i] | 1U << 31;
        };
        glsort::SortDesc desc;
        desc.keys = upload(keys);
        desc.key_type = glsort::KeyType::f32;
        desc.values = upload(Words(count));
        desc.write_indices = true;
        desc.count = count;
        check("f32", desc, desc.values, stable_order(count, total_order));
    }

    void integers(std::size_t count) {
        Words keys = random_words(count);
        glsort::SortDesc desc;
        desc.keys = upload(keys);
        desc.count = count;
        std::sort(keys.begin(), keys.end());
        check("u32", desc, desc.keys, keys);
    }

    /// Sorts the same pairs as keys and as records.
    void pairs(std::size_t count, glsort::Comparator comparator) {
        Words words = random_words(2 * count);
        for (std::size_t i = 0; i < count; ++i)
            words[2 * i] &= 0x8000000F;
        const auto pair_at = [&](std::size_t i) {
            return std::pair(static_cast<std::int32_t>(words[2 * i]),
                             static_cast<std::int32_t>(words[2 * i + 1]));
        };
        Words expected;
        for (const std::size_t i : stable_order(count, pair_at))
            expected.insert(expected.end(), {words[2 * i], words[2 * i + 1]});

        glsort::SortDesc keys;
        keys.keys = upload(words);
        keys.key_type = glsort::KeyType::i32x2;
        keys.count = count;
        check("i32x2", keys, keys.keys, expected);

        glsort::RecordSortDesc records;
        records.comparator = comparator;
        records.records = upload(words);
        records.count = count;
        check("records", records, records.records, expected);
    }

    /// Only this sort computes with floats on the CPU, for the scale of its quantised keys.
    void depths(std::size_t count) {
        const Words bits = random_words(count);
        std::vector<float> positions(3 * count);
        for (std::size_t i = 0; i < count; ++i)
            positions[3 * i + 2] = -static_cast<float>(bits[i] % 4096);
        glsort::DepthSortDesc desc;
        desc.positions = upload(positions);
        desc.indices = upload(Words(count));
        desc.count = count;
        desc.order = glsort::DepthOrder::front_to_back;
        desc.key_bits = 8;
        desc.max_depth = 4096;
        check("depth", desc, desc.indices,
              stable_order(count, [&](std::size_t i) { return bits[i] % 4096 / 16; }));
    }

    /// -ffast-math lets a compiler drop any check for NaN or infinity.
    void refusals(std::uint32_t float_bits) {
        glsort::DepthSortDesc margin;
        margin.positions = margin.indices = margin.visible_count = glsort::future_buffer;
        margin.count = 1;
        glsort::DepthSortDesc range = margin;
        margin.culling = glsort::Culling::sides;
        std::memcpy(&margin.cull_margin, &float_bits, sizeof float_bits);
        range.key_bits = 8;
        std::memcpy(&range.max_depth, &float_bits, sizeof float_bits);
        for (const glsort::DepthSortDesc* desc : {&margin, &range}) {
            if (sorter_.scratch_size(*desc).code() == glsort::StatusCode::invalid_argument) continue;
            std::printf("WRONG: %s %08x is accepted\n", desc == &margin ? "cull_margin" : "max_depth",
                        float_bits);
            ++failures_;
        }
    }

private:
    template <class Function>
    Function load(const char* name) const {
        return reinterpret_cast<Function>(get_proc_(name));
    }

    /// Buffers end with the context.
    template <class T>
    [[nodiscard]] glsort::BufferRef upload(const std::vector<T>& items) const {
        GLuint buffer = 0;
        load<PFNGLCREATEBUFFERSPROC>("glCreateBuffers")(1, &buffer);
        const auto bytes = static_cast<GLsizeiptr>(items.size() * sizeof(T));
        load<PFNGLNAMEDBUFFERSTORAGEPROC>("glNamedBufferStorage")(buffer, bytes, items.data(), 0);
        return {buffer};
    }

    template <class Desc>
    void check(const char* name, const Desc& desc, glsort::BufferRef output, const Words& expected) {
        const glsort::Status status = sorter_.sort(desc);
        Words result(expected.size());
        const auto bytes = static_cast<GLsizeiptr>(result.size() * sizeof result[0]);
        load<PFNGLGETNAMEDBUFFERSUBDATAPROC>("glGetNamedBufferSubData")(output.buffer, 0, bytes,
                                                                        result.data());
        std::uint32_t digest = 0;
        for (const std::uint32_t word : result)
            digest = (digest ^ word) * 16777619U + 1;
        const bool right = status.ok() && result == expected;
        std::printf("%s %u %08x %s%s\n", name, static_cast<unsigned>(desc.count), digest,
                    right ? "right" : "WRONG ", status.message().c_str());
        if (!right) ++failures_;
    }

    GetProc get_proc_;
    glsort::Sorter& sorter_;
    int failures_ = 0;
};

int report(const glsort::Status& status) {
    std::puts(status.message().c_str());
    return 1;
}

} // namespace

int run_sorts(GetProc get_proc, int (*meanwhile)()) {
    glsort::Result<glsort::Sorter> sorter = glsort::Sorter::create(get_proc);
    if (!sorter) return report(sorter.status());
    const glsort::Result<glsort::Comparator> by_x_then_y = sorter->create_comparator(
        {"struct Record { ivec2 v; };\n"
         "bool less(Record a, Record b) { return a.v.x < b.v.x || (a.v.x == b.v.x && a.v.y < b.v.y); }",
         8});
    if (!by_x_then_y) return report(by_x_then_y.status());

    Cases cases(get_proc, *sorter);
    cases.floats(1000);
    cases.floats(10000);
    for (std::size_t edge = 256; edge <= 32768; edge *= 2) {
        for (const std::size_t count : {edge - 1, edge, edge + 1})
            cases.floats(count);
    }
    const int other_failures = meanwhile != nullptr ? meanwhile() : 0;
    cases.pairs(8192, *by_x_then_y);
    cases.pairs(8193, *by_x_then_y);
    cases.integers(262144);
    cases.integers(524288);
    cases.depths(10000);
    cases.refusals(0x7F800000);
    cases.refusals(0x7FC00000);
    return cases.failures() + other_failures;
}
