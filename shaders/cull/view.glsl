// The camera that culls, and what this pass is to do.
layout(std140, binding = BIND_CULL_VIEW) uniform CullViewBlock {
    View view;
};

layout(std140, binding = BIND_PASS) uniform PassBlock {
    Pass pass;
};

// A program that is built for one phase defines this itself.
#ifndef LATE
#define LATE (pass.late != 0u)
#endif

ivec2 picture_size() {
    return ivec2(view.width, view.height);
}
