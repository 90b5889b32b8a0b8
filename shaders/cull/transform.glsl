// Where an instance's vertices go. Every draw, and every test of a triangle, gets its positions from here,
// and all of it is `precise`: that is why the modes agree bit for bit.
#include "cull/scene.glsl"

struct Transform {
    mat3 basis;
    vec3 offset;       // from the eye
    float depth_scale; // 1, or a little under for a copy that is to lie behind its original
};

// The built-in dot, cross and matrix products leave the order of their sums to the compiler.
float exact_dot(vec3 a, vec3 b) {
    precise float sum = fma(a.x, b.x, fma(a.y, b.y, a.z * b.z));
    return sum;
}

vec3 exact_cross(vec3 a, vec3 b) {
    precise vec3 product = fma(a.yzx, b.zxy, -(a.zxy * b.yzx));
    return product;
}

vec3 exact_transform(mat3 basis, vec3 v, vec3 offset) {
    precise vec3 sum = fma(basis[0], v.xxx, fma(basis[1], v.yyy, fma(basis[2], v.zzz, offset)));
    return sum;
}

// Takes normals to the scene's space, scaled by the determinant; unlike the inverse, it always exists.
mat3 cofactors(mat3 basis) {
    return mat3(exact_cross(basis[1], basis[2]), exact_cross(basis[2], basis[0]),
                exact_cross(basis[0], basis[1]));
}

float stretch_of(mat3 basis) {
    mat3 rows = transpose(basis);
    return stretch_of_rows(vec4(rows[0], 0.0), vec4(rows[1], 0.0), vec4(rows[2], 0.0));
}

// Rodrigues' rotation, with the angle kept within half a turn of 0, where sines are good.
mat3 spun(mat3 basis, vec3 axis, float phase) {
    precise float angle = (phase - 0.5) * 6.2831853;
    precise float sine = -sin(angle), cosine = -cos(angle);
    for (int i = 0; i < 3; i++) {
        precise vec3 turned = basis[i] * cosine + exact_cross(axis, basis[i]) * sine +
                              axis * (exact_dot(axis, basis[i]) * (1.0 - cosine));
        basis[i] = turned;
    }
    return basis;
}

Transform place_instance(Instance instance, vec3 eye, uint tick) {
    mat4x3 matrix = transpose(mat3x4(instance.rows[0], instance.rows[1], instance.rows[2]));
    Transform transform;
    transform.basis = mat3(matrix);
    transform.offset = point_from_eye(matrix[3], instance.motion_word, eye, tick);
    if (instance_spins(instance)) {
        uint motion = instance.motion_word >> MOTION_SHIFT;
        transform.basis = spun(transform.basis, motions[motion].spin_axis.xyz,
                               motion_phase(instance.motion_word, motions[motion].spin_rate, tick));
    }
    // Each rank is 2^-21 deeper: at least four ULPs, which the rasterizer's own rounding cannot undo.
    transform.depth_scale =
        uintBitsToFloat(0x3f800000u - 8u * (instance.motion_word >> RANK_SHIFT & RANK_MASK));
    return transform;
}

struct Projected {
    vec3 position; // from the eye
    vec4 clip;
    vec2 grid; // in steps of the rasterizer's grid from the middle of the picture; whole where `on_picture`
    float depth;
    bool on_picture;
};

// The rasterizer rounds each vertex to its grid, in a way that no shader can predict for a vertex near half a
// step. Rounding here first leaves it nothing to decide, so that culling knows a triangle's pixels exactly.
Projected project(Transform transform, vec3 position, mat4 view_projection, vec4 subpixels) {
    Projected vertex;
    vec3 p = vertex.position = exact_transform(transform.basis, position, transform.offset);
    precise vec4 clip =
        fma(view_projection[0], p.xxxx,
            fma(view_projection[1], p.yyyy, fma(view_projection[2], p.zzzz, view_projection[3])));
    clip.z *= transform.depth_scale;
    precise float inverse_w = 1.0 / clip.w, depth = clip.z * inverse_w;
    precise vec2 grid = roundEven(clip.xy * inverse_w * subpixels.xy);
    vertex.on_picture = all(lessThan(vec4(abs(grid), 0.0, clip.z), vec4(subpixels.xy, clip.zw)));
    if (vertex.on_picture)
        clip.xy = grid * subpixels.zw * clip.w;
    vertex.clip = clip;
    vertex.grid = grid;
    vertex.depth = depth;
    return vertex;
}

// Negative on the side that the plane removes.
float plane_distance(vec4 plane, vec3 position) {
    precise float away = exact_dot(plane.xyz, position) + plane.w;
    return away;
}
