// Loads and stores the words of a scan as quads (uvec4), in one access each where the caller's offset allows that.
// Inputs: SOURCE, and for a kernel that stores, TARGET. Positions count from the start of the bound window.
#include "include/thread.glsl"

layout(std430, binding = BINDING_SOURCE) buffer SourceQuadBlock { uvec4 source_quads[]; };

#if ITEMS % 4 != 0
#error "A thread takes whole quads."
#endif

const uint TILE_SIZE = uint(GROUP_SIZE * ITEMS);
const uint QUADS = uint(ITEMS) / 4u;

#define FOR_EACH_QUAD(q) for (uint q = 0u; q < QUADS; ++q)

// A thread's quads begin at word `first`, and lie `stride` words apart. The array ends at `end`.
struct ThreadPart {
    uint first;
    uint stride;
    uint end;
};

// Each thread takes consecutive words of the tile.
ThreadPart part_of(Thread thread, uint tile_begin, uint end) {
    return ThreadPart(tile_begin + thread.index * uint(ITEMS), 4u, end);
}

bool is_whole(ThreadPart part) {
    return part.first + (QUADS - 1u) * part.stride + 4u <= part.end;
}

// Words past the end are 0.
void load_quads(ThreadPart part, out uvec4 quads[QUADS]) {
    if (p_base_source % 4u == 0u && is_whole(part)) {
        FOR_EACH_QUAD(q) quads[q] = AT(source_quads, (p_base_source + part.first) / 4u + q * (part.stride / 4u));
    } else {
        FOR_EACH_ITEM(i) {
            uint at = part.first + i / 4u * part.stride + i % 4u;
            quads[i / 4u][i % 4u] = at < part.end ? SOURCE(at) : 0u;
        }
    }
}

uint sum_of_quad(uvec4 quad) {
    return quad.x + quad.y + quad.z + quad.w;
}

uint sum_of_quads(uvec4 quads[QUADS]) {
    uint sum = 0u;
    FOR_EACH_QUAD(q) sum += sum_of_quad(quads[q]);
    return sum;
}

#ifdef BINDING_TARGET

layout(std430, binding = BINDING_TARGET) buffer TargetQuadBlock { uvec4 target_quads[]; };

uvec4 scan_quad(uvec4 quad, uint before) {
    return before + uvec4(0u, quad.x, quad.x + quad.y, quad.x + quad.y + quad.z);
}

void store_quads(ThreadPart part, uvec4 quads[QUADS]) {
    if (p_base_target % 4u == 0u && is_whole(part)) {
        FOR_EACH_QUAD(q) AT(target_quads, (p_base_target + part.first) / 4u + q * (part.stride / 4u)) = quads[q];
    } else {
        FOR_EACH_ITEM(i) {
            uint at = part.first + i / 4u * part.stride + i % 4u;
            if (at < part.end) TARGET(at) = quads[i / 4u][i % 4u];
        }
    }
}

#endif
