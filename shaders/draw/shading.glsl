// The camera that draws, which differs from the one that culls only while that is frozen, and the light.
layout(std140, binding = BIND_DRAW_VIEW) uniform DrawViewBlock {
    View draw_view;
};

layout(std140, binding = BIND_SHADING) uniform ShadingBlock {
    Shading shading;
};
