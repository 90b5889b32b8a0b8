// Tasks and their meshlets. In the meshlet mode's index buffer, a vertex is named by its task, its meshlet in
// the task and its place in the meshlet: (task * TASK_MESHLETS + meshlet) * MESHLET_VERTICES + vertex.
layout(std430, binding = BIND_TASKS) readonly buffer TaskBlock {
    Task tasks[];
};

layout(std430, binding = BIND_MESHLETS) readonly buffer MeshletBlock {
    Meshlet meshlets[];
};

uint vertex_count(Meshlet meshlet) {
    return meshlet.counts & 0xffu;
}

uint triangle_count(Meshlet meshlet) {
    return meshlet.counts >> 8;
}
