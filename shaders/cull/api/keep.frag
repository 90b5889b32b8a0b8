// The start of a fragment shader.
//
// Reads   the distances to extra planes with PLANES_DISCARD; the name of the surface with TO_VISIBILITY
// Writes  with TO_VISIBILITY the visibility buffer, and otherwise nothing
#include "cull/api/spare.glsl"
#include "cull/view.glsl"
#ifdef TO_VISIBILITY
#include "raster/hardware.glsl"
#endif

#ifdef PLANES_DISCARD
layout(location = 14) in PlaneBlock {
    vec4 distances;
}
gpucull_planes;
#endif

// Call it last, for each fragment that you do not discard. It may still discard it, at an extra plane.
void gpucull_keep_fragment() {
#ifdef PLANES_DISCARD
    if (any(lessThan(gpucull_planes.distances, vec4(0.0))))
        discard;
#endif
#ifdef TO_VISIBILITY
    write_fragment();
#endif
    USE_SPARE();
}
