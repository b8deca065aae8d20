// What is a finding in a shader, and what is not.
#include "tools/watch/watch_test.hpp"

namespace glsort::test {
namespace {

/// Whichever the driver has. `meet` is an operation of the active lanes.
const std::string subgroups = R"(#ifdef GL_KHR_shader_subgroup_ballot
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
#define first_of(value) subgroupBroadcastFirst(value)
#else
#extension GL_ARB_shader_ballot : require
#define first_of(value) readFirstInvocationARB(value)
#endif
)";

TEST_CASE("Right uses of shared memory are clean") {
    check_clean(watch_shader(R"(struct Item { uvec2 pair; float weights[2]; };
        shared Item items[64];
        shared uvec4 quads[16];
        shared uint total, flag, never;
        void swap(inout uvec2 a, inout uvec2 b) { uvec2 t = a; a = b; b = t; }
        void main() {
            items[own] = Item(uvec2(own), float[](1.0, 2.0));
            quads[own / 4u][own % 4u] = own;
            if (own == 0u) total = 0u;
            atomicExchange(flag, own);
            barrier();
            atomicAdd(total, 1u);
            atomicMax(total, 0u);
            if (own < 32u) swap(items[own].pair, items[own + 32u].pair);
            items[63u - own].weights[1] = 3.0;
            if (own == 0u) quads[0].xy = uvec2(1u);
            uvec2 others = quads[0].zw;
            barrier();
            bool always = own < 64u;
            uint chosen = always ? total : never;
            result = chosen + items[own ^ 1u].pair.x + others.y + flag / 64u;
        })"));
}

TEST_CASE("Accesses in conditions and in each kind of loop are followed") {
    check_clean(watch_shader(R"(const uint SIZE = uint(exp2(6));
        shared uint cells[SIZE], total;
        uint sum_of(uint copy[SIZE]) { return copy[0] + copy[63]; }
        void main() {
            switch (own % 3u) {
            case 0u: cells[own] = 1u;
            case 1u: cells[own] = 2u; break;
            default: uaddCarry(own, 0xFFFFFFFFu, cells[own]);
            }
            if (own == 0u) total = 0u;
            barrier();
            uint seen = 0u, wanted, at = 0u;
            do seen = atomicCompSwap(total, wanted = seen, seen + 1u); while (seen != wanted);
            for (; at < SIZE && cells[at] != 0u; at += cells[at]) if (at == 7u) continue;
            result = at + sum_of(cells) + uint(own == 0u || cells[own - 1u] == 1u);
        })"));
}

TEST_CASE("Races are found in each order, and a fence is no barrier") {
    const ToolRun run = watch_shader(R"(shared uint a, b[64], c[64];
        void main() {
            b[own] = 0u;
            barrier();
            a = own;
            uint old = b[63u - own];
            b[own] = 1u;
            c[own] = own;
            memoryBarrierShared();
            result = old + c[63u - own];
        })");
    check_faulty(run, 3,
                 {"line 5 writes `a`", "line 5 writes it", "line 7 writes `b[", "line 6 reads it",
                  "line 8 writes `c[", "line 10 reads it"});
}

TEST_CASE("A race in one group of one round is found") {
    const ToolRun run = watch_shader(R"(struct Cell { uint key; uvec2 place; };
        shared Cell cells[2][64];
        void main() {
            for (uint round = 0u; round < 9u; ++round) {
                cells[1][own].place.y = round;
                barrier();
                if (group == 4u && round == 7u && own == 49u) result = cells[1][17].place.y;
                if (round != 7u) barrier();
            }
        })");
    check_faulty(run, 1,
                 {"line 5 writes `cells[1][17].place.y` in invocation 17 and line 7 reads it in invocation "
                  "49 of group 4"});
}

TEST_CASE("A subgroup operation orders the lanes that take part") {
    const auto exchange = [](const std::string& between, const std::string& reader) {
        return watch_shader(
            "shared uint cells[64];\nvoid main() {\nuint sum = first_of(own);\ncells[own] = own;\n" +
                between + "\nresult = sum + cells[" + reader + "];\n}",
            subgroups);
    };
    const std::string meeting = "sum += first_of(words[1000]);";
    check_clean(exchange("memoryBarrierShared();" + meeting, "own ^ 1u"));
    check_faulty(exchange("memoryBarrierShared();", "own ^ 1u"), 1, {"within one subgroup"});
    check_faulty(exchange(meeting, "own ^ 1u"), 1, {"within one subgroup"});
}

TEST_CASE("A shader's extensions reach its check") {
    const auto check = [](const std::string& extensions, const std::string& twenty_four) {
        check_faulty(watch_shader("void main() { uint beyond = " + twenty_four +
                                      "; if (own == 1u) result = words[1000u + beyond]; }",
                                  extensions),
                     1, {"line 1 reads `words[1024]`"});
    };
    check("#extension GL_ARB_arrays_of_arrays : require\n", "24u");
    check("#extension GL_ARB_gpu_shader_int64 : require\n#extension GL_ARB_shader_ballot : require\n",
          "22u + uint(gl_SubGroupLtMaskARB) + gl_SubGroupInvocationARB % gl_SubGroupSizeARB");
}

TEST_CASE("Only what nothing wrote counts as unwritten") {
    const ToolRun run = watch_shader(R"(shared uint cells[64];
        void main() {
            if (group != 5u || own != 9u) cells[own] = 1u;
            barrier();
            result = cells[63u - own];
        })");
    check_faulty(run, 1, {"line 5 reads `cells[9]` in invocation 54 of group 5, but nothing has written it"});
}

TEST_CASE("Bounds are those of the bound range and of each array") {
    const ToolRun run = watch_shader(R"(layout(std430) buffer Rebound { uint head[4]; uvec2 pairs[]; } range;
        shared uint rows[2][64];
        void main() {
            rows[0][own] = rows[1][own] = 0u;
            barrier();
            uint sum = range.pairs[own % 30u].y;
            sum += range.pairs[own % 31u].y;
            sum += range.head[own % 5u];
            sum += rows[0][own + 1u];
            sum += rows[1][int(own) - 1];
            result = sum;
        })");
    check_faulty(run, 4,
                 {"line 7 reads `range.pairs[30].y`",
                  "storage binding 1 has 256 bytes, which hold 30 elements", "line 8 reads `range.head[4]`",
                  "line 9 reads `rows[0][64]`", "line 10 reads `rows[1][-1]`"});
}

TEST_CASE("The check sees the program's uniforms, blocks and group numbers") {
    const ToolRun run = watch_shader(R"(struct Light { float power; ivec2 place; };
        uniform Light lights[2];
        uniform uint seven, preset = 3000u;
        uniform mat2x3 matrix;
        layout(std140, binding = 0) uniform Settings { uint first; uvec4 more[2]; };
        void main() {
            uint index = seven + uint(lights[1].place.y) + uint(matrix[1][0]) + preset + more[1].z * 10000u;
            if (gl_GlobalInvocationID == uvec3(130u, 1u, 0u)) words[0] = words[index + gl_NumWorkGroups.x];
        })");
    check_faulty(run, 1, {"line 8 reads `words[103430]` in invocation 2 of group 5"});
}

TEST_CASE("Lines are counted as their author counts them") {
    const std::string head = "#version 430\n\nlayout(local_size_x = 1) in;\n"
                             "layout(std430, binding = 0) buffer Words { uint words[]; };\n";
    const std::string body = "/* two\nlines */\nvoid main() { words[0] = words[1024]; }\n";
    check_faulty(watch(scene("shader", {head + body})), 1, {"line 7 reads", "| void main()"});
    check_faulty(watch(scene("shader", {head, body})), 1, {"line 3 of string 1 reads"});
    check_faulty(watch(scene("shader", {head + "#line 40 2\n" + body})), 1, {"line 42 of string 2 reads"});
}

TEST_CASE("A log that outgrows its first size loses nothing") {
    const ToolRun run = watch_shader(R"(void main() {
            uint sum = 0u;
            for (uint i = 0u; i < 4000u; ++i) sum += words[i + group == 4004u ? 1024u : 500u + i % 500u];
            result = sum;
        })");
    check_faulty(run, 1, {"line 3 reads `words[1024]`", "of group 5"});
}

TEST_CASE("Each use of a result needs its own bit") {
    check_clean(watch(scene("uses", {"right"})));
    const std::string needs = ", but no glMemoryBarrier between has the bit that it needs: GL_";
    const ToolRun run = watch(scene("uses", {"wrong"}));
    check_faulty(run, 21,
                 {"line 5) reads it" + needs + "SHADER_STORAGE",
                  "as a uniform block" + needs + "UNIFORM",
                  "as an atomic counter" + needs + "ATOMIC_COUNTER",
                  "as an image" + needs + "SHADER_IMAGE_ACCESS",
                  "through a sampler" + needs + "TEXTURE_FETCH",
                  ") reads it as a command" + needs + "COMMAND",
                  "glGetNamedBufferSubData reads it" + needs + "BUFFER_UPDATE",
                  "glCopyNamedBufferSubData reads it" + needs + "BUFFER_UPDATE",
                  "glMapNamedBufferRange reads it" + needs + "BUFFER_UPDATE",
                  "glGetTextureImage reads it" + needs + "TEXTURE_UPDATE",
                  "glNamedBufferSubData overwrites it" + needs + "BUFFER_UPDATE",
                  "glTextureSubImage2D overwrites it" + needs + "TEXTURE_UPDATE",
                  "glReadPixels reads it through a framebuffer" + needs + "FRAMEBUFFER",
                  "glBlitFramebuffer reads it through a framebuffer" + needs + "FRAMEBUFFER",
                  "glBlitNamedFramebuffer reads it through a framebuffer" + needs + "FRAMEBUFFER",
                  "glTextureSubImage2D reads it as pixels" + needs + "PIXEL_BUFFER",
                  "glGetQueryBufferObjectuiv overwrites it" + needs + "QUERY_BUFFER",
                  "glBeginTransformFeedback overwrites it" + needs + "TRANSFORM_FEEDBACK",
                  "glDrawArrays reads it as vertices" + needs + "VERTEX_ATTRIB_ARRAY",
                  "glDrawElements reads it as indices" + needs + "ELEMENT_ARRAY",
                  "glDrawArraysIndirect reads it as a command" + needs + "COMMAND"});
}

} // namespace
} // namespace glsort::test
