// Four words at a time, in one access where the caller's offset allows that. Positions count from the start of the
// bound window.
layout(std430, binding = BINDING_SOURCE) buffer SourceQuadBlock { uvec4 source_quads[]; };

#if ITEMS % 4 != 0
#error "An invocation takes whole quads."
#endif

const uint TILE_SIZE = uint(GROUP_SIZE * ITEMS);
const uint QUADS = uint(ITEMS) / 4u;

#define FOR_EACH_QUAD(q) for (uint q = 0u; q < QUADS; ++q)

// An invocation's share of a tile.
struct Share {
    uint first;
    // From one quad to the next.
    uint stride;
    uint end;
};

bool is_whole(Share share) {
    return share.first + (QUADS - 1u) * share.stride + 4u <= share.end;
}

// Words past the end are 0.
void load_share(Share share, out uvec4 quads[QUADS]) {
    if (p_base_source % 4u == 0u && is_whole(share)) {
        FOR_EACH_QUAD(q) quads[q] = AT(source_quads, (p_base_source + share.first) / 4u + q * (share.stride / 4u));
    } else {
        FOR_EACH_ITEM(i) {
            uint at = share.first + i / 4u * share.stride + i % 4u;
            quads[i / 4u][i % 4u] = at < share.end ? SOURCE(at) : 0u;
        }
    }
}

uint sum_of_quad(uvec4 quad) {
    return quad.x + quad.y + quad.z + quad.w;
}

uint sum_of_share(uvec4 quads[QUADS]) {
    uint sum = 0u;
    FOR_EACH_QUAD(q) sum += sum_of_quad(quads[q]);
    return sum;
}

#ifdef BINDING_TARGET

layout(std430, binding = BINDING_TARGET) buffer TargetQuadBlock { uvec4 target_quads[]; };

uvec4 scan_quad(uvec4 quad, uint before) {
    return before + uvec4(0u, quad.x, quad.x + quad.y, quad.x + quad.y + quad.z);
}

void store_share(Share share, uvec4 quads[QUADS]) {
    if (p_base_target % 4u == 0u && is_whole(share)) {
        FOR_EACH_QUAD(q) AT(target_quads, (p_base_target + share.first) / 4u + q * (share.stride / 4u)) = quads[q];
    } else {
        FOR_EACH_ITEM(i) {
            uint at = share.first + i / 4u * share.stride + i % 4u;
            if (at < share.end) TARGET(at) = quads[i / 4u][i % 4u];
        }
    }
}

#endif
