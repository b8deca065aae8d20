// One member for each example of the manual, named after its heading. It fills the buffers, runs the example,
// and compares them with what the manual's text promises.
#pragma once

#include "common/gl/texture.hpp"
#include "renderer.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <numeric>
#include <random>

class Manual : public Renderer {
    using Example = const std::function<void()>&;
    using Words = std::vector<std::uint32_t>;
    using Index = std::uint32_t;

    struct Vertex {
        glm::vec3 position;
        float radius;
        Index object;
    };

    std::mt19937 random_{1};

    Index below(std::uint64_t bound) { return static_cast<Index>(random_() % bound); }
    /// The range is small, so that keys tie and an unstable order shows.
    float whole() { return static_cast<float>(below(90)) - 45; }
    glm::vec3 point() { return {whole(), whole(), whole()}; }

    template <class Make>
    auto fill(GLuint buffer, std::uint64_t size, Make make) {
        std::vector<decltype(make())> items(size);
        std::generate(items.begin(), items.end(), make);
        upload(buffer, items);
        return items;
    }
    Words fill_words(GLuint buffer, std::uint64_t size, std::uint64_t bound = UINT32_MAX) {
        return fill(buffer, size, [&] { return below(bound); });
    }
    std::vector<Vertex> fill_vertices() {
        return fill(vertex_buffer, count, [&] {
            return Vertex{point(), static_cast<float>(below(9)) + 0.5F, below(2)};
        });
    }

    static Words first(std::uint64_t size) {
        Words indices(size);
        std::iota(indices.begin(), indices.end(), 0U);
        return indices;
    }
    template <class Key>
    static Words sorted_by(Words indices, Key key, std::size_t limit = SIZE_MAX) {
        std::stable_sort(indices.begin(), indices.end(), [&](Index a, Index b) { return key(a) < key(b); });
        indices.resize(std::min(limit, indices.size()));
        return indices;
    }
    template <class T>
    static std::vector<T> gathered(const std::vector<T>& items, const Words& indices) {
        std::vector<T> result;
        for (const Index i : indices)
            result.push_back(items[i]);
        return result;
    }

    void expect_sorted_keys(Words keys, std::initializer_list<std::pair<int, int>> segments) const {
        for (const auto& [begin, end] : segments)
            std::sort(keys.begin() + begin, keys.begin() + end);
        expect(key_buffer, keys);
    }
    /// `seen(i)` gives vertex i in view space, and `is_visible(i)` whether it survives culling.
    template <class Seen, class IsVisible>
    void expect_drawn(Seen seen, IsVisible is_visible) const {
        Words order;
        for (const Index i : sorted_by(first(count), [&](Index v) { return seen(v).z; }))
            if (is_visible(i)) order.push_back(i);
        expect(index_buffer, order);
        expect(command_buffer, Words{static_cast<Index>(order.size())});
    }
    static bool inside(glm::vec3 position, glm::vec3 extent) {
        return all(lessThanEqual(abs(position), extent));
    }

    void sort_pairs(std::uint64_t size) {
        glsort::SortDesc desc;
        desc.keys = {key_buffer};
        desc.values = {value_buffer};
        desc.count = size;
        check(sorter.sort(desc));
    }

public:
    // ---- library.md ----

    void a_sorter(Example example) {
        example();
        CHECK(functions_loaded > 0);
    }

    void keys_and_values(Example example) {
        const auto keys = fill(key_buffer, count, [&] { return whole(); });
        const Words values = fill_words(value_buffer, count);
        example();
        const Words order = sorted_by(first(count), [&](Index i) { return -keys[i]; });
        expect(key_buffer, gathered(keys, order));
        expect(value_buffer, gathered(values, order));
    }

    void ranges_and_indices(Example example) {
        const auto keys = fill(shared_buffer, count, [&] { return glm::ivec2{whole(), whole()}; });
        example();
        expect(shared_buffer,
               sorted_by(first(count), [&](Index i) { return std::pair(keys[i].x, keys[i].y); }), 8 * count);
    }

    void bit_ranges(Example example) {
        const Words keys = fill_words(key_buffer, count, 10 << 16);
        const auto values = fill(value_buffer, count, [&] { return glm::vec4{point(), whole()}; });
        example();
        const Words order = sorted_by(first(count), [&](Index i) { return keys[i] >> 16; });
        expect(key_buffer, gathered(keys, order));
        expect(value_buffer, gathered(values, order));
    }

    void outputs_and_top_k(Example example) {
        const Words pairs = fill(key_buffer, count / 2, [&] {
            return glm::packHalf2x16({whole(), whole()});
        });
        example();
        const auto falling = [&](Index i) { return -glm::unpackHalf2x16(pairs[i / 2] >> (i % 2 * 16)).x; };
        expect(result_buffer, sorted_by(first(count), falling, 16));
        expect(key_buffer, pairs);
    }

    void a_count_on_the_gpu_and_segments(Example example) {
        const Words keys = fill_words(key_buffer, capacity);
        upload(offset_buffer, Words{10, 40, 40, 90, 190});
        upload(counter_buffer, Words{150});
        example();
        expect_sorted_keys(keys, {{10, 40}, {40, 90}, {90, 150}});
    }

    void a_count_on_the_gpu_and_segments_2(Example example) {
        const Words keys = fill_words(key_buffer, capacity);
        upload(offset_buffer, Words{150, 10, 90, 60});
        upload(end_buffer, Words{200, 40, 120, 70});
        example();
        expect_sorted_keys(keys, {{150, 200}, {10, 40}, {90, 120}, {60, 70}});
    }

    void a_count_on_the_gpu_and_segments_3(Example example) {
        Words keys = fill_words(key_buffer, capacity);
        upload(offset_buffer, Words{10, 40, 42, 90, 190});
        upload(counter_buffer, Words{2});
        upload(result_buffer, Words(7, 0));
        example();
        std::sort(&keys[10], &keys[40]);
        std::sort(&keys[40], &keys[42]);
        expect(result_buffer, Words{keys[10], keys[11], keys[12], keys[40], keys[41], 0, 0});
    }

    void frames(Example example) {
        example();
        const glsort::Info prepared = sorter.info();
        sort_pairs(capacity);
        CHECK(sorter.info().programs_compiled == prepared.programs_compiled);
        CHECK(sorter.info().scratch_bytes == prepared.scratch_bytes);
    }

    void memory_and_size(Example example) {
        const Words keys = fill_words(key_buffer, count);
        example();
        expect_sorted_keys(keys, {{0, count}});
        CHECK(sorter.info().scratch_bytes == 0);
    }

    void for_engines(Example example) {
        sort_pairs(count);
        saved_programs = *sorter.save_programs();
        example();
        sort_pairs(count);
        glFinish();
        glsort::Timings timings;
        CHECK((sorter.poll_timings(timings) && timings.sort_number == 1));
        GLint binary_formats = 0;
        glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &binary_formats);
        CHECK((sorter.info().programs_from_cache > 0) == (binary_formats > 0));
    }

    void for_engines_2(Example example) {
        sort_pairs(count);
        glFinish();
        example();
        glsort::Timings timings;
        CHECK_FALSE(sorter.poll_timings(timings));
        CHECK(saved_programs == *sorter.save_programs());
    }

    // ---- records.md and key-functions.md ----

    void sorting_records(Example example) {
        const auto records = fill(record_buffer, count, [&] {
            return glm::uvec3{below(5), glm::floatBitsToUint(whole()), below(1000)};
        });
        example();
        const auto key = [&](Index i) { return std::pair(records[i].x, glm::uintBitsToFloat(records[i].y)); };
        expect(record_buffer, gathered(records, sorted_by(first(count), key)));
    }

    void data_held_elsewhere(Example example) {
        const auto lights = fill(light_buffer, count, [&] { return glm::vec4{point(), 1}; });
        const Words list = fill_words(index_buffer, count, count);
        example();
        expect(index_buffer, sorted_by(list, [&](Index i) { return distance(lights[i], {0, 2, 5, 1}); }));
    }

    void key_functions(Example example) {
        const auto lights = fill(light_buffer, count, [&] { return glm::vec4{point(), whole()}; });
        example();
        const auto dimness = [&](Index i) {
            const glm::vec3 away = glm::vec3(lights[i]) - glm::vec3(0, 2, 5);
            return -lights[i].w / dot(away, away);
        };
        expect(index_buffer, sorted_by(first(count), dimness, 32));
        expect(counter_buffer, Words{32});
    }

    void compaction_and_textures(Example example) {
        const Words seen = fill_words(key_buffer, count, 3);
        const glsort::support::Texture texture(2, seen);
        example();
        Words kept = first(count);
        kept.erase(std::remove_if(kept.begin(), kept.end(), [&](Index i) { return seen[i] == 0; }),
                   kept.end());
        expect(index_buffer, kept);
        expect(counter_buffer, Words{static_cast<Index>(kept.size())});
    }

    // ---- depth.md ----

    void depth_order(Example example) {
        const auto vertices = fill_vertices();
        example();
        const auto seen = [&](Index i) { return view * model * glm::vec4(vertices[i].position, 1); };
        expect_drawn(seen, [&](Index i) { return inside(seen(i), {32 * 1.1F, 32 * 1.1F, 32}); });
    }

    void several_objects(Example example) {
        const auto vertices = fill_vertices();
        const std::vector<glm::mat4> objects{model, view};
        upload(matrix_buffer, objects);
        example();
        const auto seen = [&](Index i) {
            return view * objects[vertices[i].object] * glm::vec4(vertices[i].position, 1);
        };
        expect_drawn(seen, [&](Index i) { return inside(seen(i), glm::vec3(32 + vertices[i].radius)); });
    }

    void several_objects_2(Example example) {
        const auto vertices = fill_vertices();
        example();
        const auto z = [&](Index i) {
            return (precise_view * tiles[vertices[i].object] * glm::dvec4(vertices[i].position, 1)).z;
        };
        expect(index_buffer, sorted_by(first(count), z));
    }

    void instances(Example example) {
        const auto points = fill(vertex_buffer, count, [&] { return point(); });
        const std::vector<glm::mat4> objects{model, view};
        upload(matrix_buffer, objects);
        example();
        const auto z = [&](Index i) {
            return (view * objects[i / count] * glm::vec4(points[i % count], 1)).z;
        };
        expect(index_buffer, sorted_by(first(2 * count), z));
    }

    void triangles_and_quads(Example example) {
        const auto halves = fill(vertex_buffer, count, [&] {
            return glm::uvec2{glm::packHalf2x16({whole(), whole()}), glm::packHalf2x16({whole(), 1})};
        });
        const auto corners = fill(triangle_buffer, count, [&] {
            return glm::u16vec3{below(count), below(count), below(count)};
        });
        example();
        const auto z = [&](Index v) {
            return (view * model *
                    glm::vec4(glm::unpackHalf2x16(halves[v].x), glm::unpackHalf2x16(halves[v].y)))
                .z;
        };
        const auto nearness = [&](Index i) { return -z(corners[i].x) - z(corners[i].y) - z(corners[i].z); };
        expect(index_buffer, gathered(corners, sorted_by(first(count), nearness)));
    }

    void triangles_and_quads_2(Example example) {
        const auto points = fill(vertex_buffer, count, [&] { return point(); });
        const auto quads = fill(index_buffer, count, [&] {
            const Index a = below(count - 3);
            return std::array{a, a + 1, a + 2, a + 2, a + 1, a + 3};
        });
        example();
        const auto sum = [&](Index i) {
            return std::accumulate(quads[i].begin(), quads[i].end(), 0.0F,
                                   [&](float z, Index v) { return z + (view * glm::vec4(points[v], 1)).z; });
        };
        expect(index_buffer, gathered(quads, sorted_by(first(count), sum)));
    }

    void live_particles_and_a_budget(Example example) {
        const auto points = fill(vertex_buffer, capacity, [&] { return point(); });
        const Words live = gathered(fill_words(live_buffer, capacity, capacity), first(150));
        upload(counter_buffer, Words{150});
        example();
        const auto z = [&](Index i) { return (view * glm::vec4(points[i], 1)).z; };
        const auto behind_last = [&](Index i) { return std::pair(z(i) > 0, std::abs(z(i))); };
        expect(index_buffer, sorted_by(sorted_by(live, behind_last, 50), z));
        expect(command_buffer, Words{50});
    }

    void fewer_bits(Example example) {
        const auto points = fill(vertex_buffer, count, [&] { return point(); });
        example();
        // Whole depths lie in different steps, except those that are clamped to `min_depth`.
        const auto z = [&](Index i) { return std::min((view * glm::vec4(points[i], 1)).z, -0.1F); };
        expect(index_buffer, sorted_by(first(count), z));
    }

    // ---- round-the-sort.md ----

    void find_ranges(Example example) {
        std::uint64_t position = 0;
        fill(key_buffer, count, [&] { return (position++ / 40) << 32 | below(UINT32_MAX); });
        example();
        expect(offset_buffer, Words{0, 40, 80, 100, 100});
    }

    void gather(Example example) {
        const auto vertices = fill(vertex_buffer, capacity, [&] { return glm::vec4{point(), whole()}; });
        const Words keys = fill_words(key_buffer, capacity);
        const Words indices = fill_words(index_buffer, count, capacity);
        example();
        expect(result_buffer, gathered(vertices, indices));
        expect(value_buffer, gathered(keys, indices));
    }

    void scan(Example example) {
        const Words values = fill_words(value_buffer, count);
        example();
        Words sums(count);
        std::exclusive_scan(values.begin(), values.end(), sums.begin(), 0U);
        expect(offset_buffer, sums);
        expect(command_buffer, Words{sums.back() + values.back()});
    }

    void find_runs(Example example) {
        Index position = 0;
        fill(key_buffer, count, [&] { return 7 * (position++ / 40); });
        example();
        expect(offset_buffer, Words{0, 40, 80, 100});
        expect(result_buffer, Words{0, 7, 14});
        expect(counter_buffer, Words{3});
    }

    void reduce(Example example) {
        const auto points = fill(vertex_buffer, capacity, [&] { return point(); });
        const Words indices = fill_words(index_buffer, count, capacity);
        upload(offset_buffer, Words{0, 40, 100});
        upload(counter_buffer, Words{2});
        example();
        std::vector<glm::vec3> sums(2, glm::vec3(0));
        for (Index i = 0; i < count; ++i)
            sums[i < 40 ? 0 : 1] += points[indices[i]];
        expect(result_buffer, sums);
    }
};
