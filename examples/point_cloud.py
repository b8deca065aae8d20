"""Orders a point cloud back to front on the GPU, as a renderer of translucent points does in each frame."""

import glsort
import moderngl
import numpy as np

context = moderngl.create_context(require=430, standalone=True)  # Or your window's.
points = np.random.default_rng(1).normal(size=(100_000, 3)).astype("f4")
positions = context.buffer(points)
indices = context.buffer(reserve=4 * len(points))  # Draw with vertex_array(..., index_buffer=indices).

sorter = glsort.Sorter()
for degrees in (0, 45, 90):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    view = np.array([[cos, 0, sin, 0], [0, 1, 0, 0], [-sin, 0, cos, -10], [0, 0, 0, 1]])
    sorter.sort_depth(positions=positions, count=len(points), model_view=view, indices=indices)

    # A renderer would draw here, and read nothing back.
    order = np.frombuffer(indices.read(), "u4")
    depths = -(points[order] @ view[2, :3] + view[2, 3])
    assert np.all(np.diff(depths) < 1e-5)
    print(f"At {degrees} degrees, the depths fall from {depths[0]:.2f} to {depths[-1]:.2f}.")
