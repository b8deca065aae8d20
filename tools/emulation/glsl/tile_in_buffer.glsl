// tile_memory, with one slice of a buffer for each group of a dispatch.
layout(std430, binding = TILE_BINDING) coherent buffer TileSliceBlock { uint tile_slices[][TILE_WORDS]; };
#define tile_memory tile_slices[gl_WorkGroupID.x]
