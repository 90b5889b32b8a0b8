// Temporal anti-aliasing (Karis, "High Quality Temporal Supersampling", 2014). Each frame samples another
// point of the pixel, and is blended into a history that follows the camera and the instances. There are no
// trails, because the history is dropped where something nearer has left the pixel, and is otherwise held to
// the colours that surround the pixel now (Salvi, "An Excursion in Temporal Supersampling", 2016).
//
// Reads   the picture, its depths and instances, where those were, and the last history
// Writes  the next history: the colour, and in alpha the distance of the nearest surface about the pixel
#include "draw/places.glsl"
#include "draw/shading.glsl"

layout(local_size_x = PIXEL_GROUP_SIZE, local_size_y = PIXEL_GROUP_SIZE) in;

layout(binding = UNIT_PICTURE_DEPTH) uniform sampler2D depths;
layout(binding = UNIT_PICTURE) uniform sampler2D picture;
layout(binding = UNIT_HISTORY) uniform sampler2D history;
layout(binding = UNIT_INSTANCES) uniform usampler2D instances;
layout(rgba16f, binding = IMAGE_HISTORY) writeonly uniform image2D next_history;

layout(location = 0) uniform mat4 last_view_projection; // from the last eye, with no jitter
layout(location = 1) uniform vec3 last_forward;
layout(location = 2) uniform vec3 eye_step; // since the last frame
layout(location = 3) uniform vec2 jitter;
layout(location = 4) uniform float new_share; // 1 where there is no history
layout(location = 5) uniform bool is_still;   // nothing at all has moved
layout(location = 6) uniform float unit;      // of the stored distances, so that they fit half floats
layout(location = 7) uniform float ticks;     // since the last frame; 0 where no instance has moved
layout(location = 8) uniform bool has_places; // some move freely, and not only along routes

const float FARTHEST = 6e4, DEVIATIONS = 1.25, SAME_SURFACE = 0.93;
const mat3 TO_YCOCG = mat3(0.25, 0.5, -0.25, 0.5, 0.0, 0.5, 0.25, -0.5, -0.25);
const mat3 FROM_YCOCG = mat3(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0);

// Colours are in YCoCg, where a box fits them closely.
struct Surroundings {
    vec3 low, high, mean, deviation;
    float nearest; // depth
    ivec2 nearest_at;
};

Surroundings surroundings_of(ivec2 pixel) {
    vec3 low = vec3(1.0), high = vec3(-1.0), mean = vec3(0.0), squares = vec3(0.0);
    float nearest = 0.0;
    ivec2 nearest_at = pixel;
    for (int i = 0; i < 9; i++) {
        ivec2 at = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(shading.width, shading.height) - 1);
        vec3 colour = TO_YCOCG * texelFetch(picture, at, 0).rgb;
        low = min(low, colour);
        high = max(high, colour);
        mean += colour / 9.0;
        squares += colour * colour / 9.0;
        float depth = texelFetch(depths, at, 0).x;
        nearest_at = depth > nearest ? at : nearest_at;
        nearest = max(nearest, depth);
    }
    return Surroundings(low, high, mean, sqrt(max(squares - mean * mean, 0.0)), nearest, nearest_at);
}

// A history that no colour nearby could explain shows something that has gone, and counts for nothing.
vec3 blend(vec3 old, vec3 colour, Surroundings around) {
    old = TO_YCOCG * old;
    vec3 possible = clamp(old, around.low, around.high), spread = DEVIATIONS * around.deviation;
    float doubt = smoothstep(0.01, 0.1, distance(old, possible));
    return mix(FROM_YCOCG * clamp(possible, around.mean - spread, around.mean + spread), colour,
               max(new_share, doubt));
}

// Catmull-Rom in five bilinear fetches, without its faint corners. Bilinear alone would blur more each frame.
vec3 history_at(vec2 at, vec2 size) {
    vec2 centre = floor(at - 0.5) + 0.5, t = at - centre;
    vec2 before = -0.5 * t * (1.0 - t) * (1.0 - t), after = -0.5 * t * t * (1.0 - t),
         inner = 1.0 - before - after;
    vec2 middle = (centre + t * (0.5 + t * (2.0 - 1.5 * t)) / inner) / size;
    vec2 low = (centre - 1.0) / size, high = (centre + 2.0) / size;
    vec4 sum = vec4(texture(history, middle).rgb, 1.0) * inner.x * inner.y +
               vec4(texture(history, vec2(low.x, middle.y)).rgb, 1.0) * before.x * inner.y +
               vec4(texture(history, vec2(high.x, middle.y)).rgb, 1.0) * after.x * inner.y +
               vec4(texture(history, vec2(middle.x, low.y)).rgb, 1.0) * inner.x * before.y +
               vec4(texture(history, vec2(middle.x, high.y)).rgb, 1.0) * inner.x * after.y;
    return sum.rgb / sum.a;
}

float stored(float away) {
    return min(away / unit, FARTHEST);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_on_picture(pixel))
        return;
    Surroundings around = surroundings_of(pixel);
    vec3 colour = texelFetch(picture, pixel, 0).rgb, ray = ray_through(vec2(pixel) + jitter);

    // An edge moves with the nearer of its two sides. The sky does not move with the eye at all.
    float away = around.nearest > 0.0 ? distance_at(around.nearest) : distance_to_land(ray);
    bool is_sky = around.nearest == 0.0 && away == 0.0;
    vec3 point = is_sky ? ray : point_on(ray, away) + eye_step;
    if (ticks != 0.0 && around.nearest > 0.0)
        point -= travel_of(texelFetch(instances, around.nearest_at, 0).x, ticks, has_places);
    vec4 clip = last_view_projection * vec4(point, is_sky ? 0.0 : 1.0);
    vec2 size = vec2(shading.width, shading.height), uv = 0.5 + 0.5 * clip.xy / clip.w;

    if (new_share < 1.0 && is_still) {
        colour = mix(texelFetch(history, pixel, 0).rgb, colour, new_share);
    } else if (new_share < 1.0 && clip.w > 0.0 && uv == clamp(uv, 0.0, 1.0)) {
        vec4 was = textureGather(history, uv, 3);
        float expected = is_sky ? FARTHEST : stored(dot(point, last_forward));
        if (max(max(was.x, was.y), max(was.z, was.w)) >= SAME_SURFACE * expected)
            colour = blend(history_at(uv * size, size), colour, around);
    }
    imageStore(next_history, pixel, vec4(colour, is_sky ? FARTHEST : stored(away)));
}
