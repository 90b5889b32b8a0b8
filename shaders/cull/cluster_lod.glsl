// The cut through an instance's cluster hierarchy (Karis, Stubbe and Wihlidal, "Nanite: A Deep Dive", 2021).
// A meshlet is drawn where its own error is small enough and its parent's is not. Siblings share both
// figures, so they decide alike without a word between them, and the cut has no cracks.
#include "cull/geometry.glsl"
#include "cull/transform.glsl"

bool cluster_will_do(float error, vec4 sphere, Transform transform, float stretch) {
    precise vec2 scaled = vec2(error, sphere.w) * stretch;
    return error_is_small(scaled.x,
                          vec4(exact_transform(transform.basis, sphere.xyz, transform.offset), scaled.y));
}

// The finest level always does, and nothing above the coarsest ever does; that is still a cut.
bool meshlet_in_cut(uint meshlet, uint finest, uint coarsest, Transform transform) {
    if (finest == coarsest)
        return true;
    MeshletLod lod = meshlets[meshlet].lod;
    float stretch = stretch_of(transform.basis);
    return (lod.level == finest || cluster_will_do(lod.error, lod.sphere, transform, stretch)) &&
           (lod.level == coarsest ||
            !cluster_will_do(lod.parent_error, lod.parent_sphere, transform, stretch));
}
