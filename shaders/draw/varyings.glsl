// What a vertex hands to its fragments: few values, since each one slows the rasterizer. The includer defines
// VARYINGS as the block's qualifier and VARYINGS_NAME as its name.
layout(location = 0) VARYINGS Varyings {
    vec4 colour;
    vec4 uv_facing; // zw: the normal's share toward the sun and upward
    flat uvec2 surface_tint;
#ifdef CUT_BY_DISCARD
    vec4 cut_distances;
#endif
}
VARYINGS_NAME;

// In place of the upward share, for a mesh with no normals.
const float FLAT_SHADED = 2.0;
