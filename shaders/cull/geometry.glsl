// Vertices and triangles by number. They are buffer textures, which may outgrow a storage block.
layout(binding = UNIT_POSITIONS) uniform usamplerBuffer vertex_positions; // VertexPosition
layout(binding = UNIT_SURFACES) uniform usamplerBuffer vertex_surfaces;   // VertexSurface
layout(binding = UNIT_CORNERS) uniform usamplerBuffer triangle_corners;

vec3 fetch_position(uint vertex) {
    return uintBitsToFloat(texelFetch(vertex_positions, int(vertex)).xyz);
}

// Counted from the meshlet's first vertex.
uvec3 fetch_corners(uint triangle) {
    return texelFetch(triangle_corners, int(triangle)).xyz;
}
