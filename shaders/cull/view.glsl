// The camera that culls.
layout(std140, binding = BIND_CULL_VIEW) uniform CullViewBlock {
    View view;
};

layout(std140, binding = BIND_CULL_PASS) uniform CullPassBlock {
    CullPass pass;
};
