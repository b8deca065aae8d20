// In place of a shared array: one slice of a buffer for each group of a dispatch.
layout(std430, binding = TILE_BINDING) coherent buffer TileSliceBlock { uint tile_slices[][TILE_WORDS]; };
#define OWN_SLICE tile_slices[gl_WorkGroupID.x]
