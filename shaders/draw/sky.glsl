// What lies behind the scene, which is the sky and the land, and the haze over both. The includer's program
// defines HAS_STARS and HAS_NOISE, since a software renderer pays even for a branch that no pixel takes.
#include "draw/colours.h"
#include "draw/shading.glsl"

const uvec3 HASH_STEPS = uvec3(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u);
const float FIELD_SIZE = 190.0;

vec4 scrambled(uvec4 bits) {
    return vec4(ivec4((bits ^ bits >> 15) * 0x2c1b3c6du >> 8)) / 16777216.0;
}

float hash(ivec3 at) {
    uvec3 bits = uvec3(at) * HASH_STEPS;
    return scrambled(uvec4(bits.x ^ bits.y ^ bits.z)).x;
}

float noise(vec2 at) {
    uvec2 low = uvec2(ivec2(floor(at))) * HASH_STEPS.xy, high = low + HASH_STEPS.xy;
    vec4 corners = scrambled(uvec4(low.x, high.x, low.x, high.x) ^ uvec4(low.yy, high.yy));
    vec2 blend = smoothstep(0.0, 1.0, fract(at)), sides = mix(corners.xz, corners.yw, blend.x);
    return mix(sides.x, sides.y, blend.y);
}

vec3 air(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    vec3 colour = mix(shading.zenith.rgb, shading.horizon.rgb, low * low * low * low);
    float off_sun = 1.0 - dot(direction, shading.sun_direction.xyz);
    float halo = 1.0 + 12.0 * off_sun, disc = 1.0 + 1500.0 * off_sun;
    return colour + shading.sun_glow * vec3(1.0, 0.85, 0.6) * ((0.25 * disc + halo) / (halo * disc));
}

vec3 clouded(vec3 colour, vec3 direction, float density) {
    float cover =
        smoothstep(0.0, 0.25, density - 0.75 + 0.5 * shading.clouds) * smoothstep(0.02, 0.25, direction.y);
    return mix(colour, mix(vec3(1.0, 0.98, 0.95), shading.horizon.rgb, cover * 0.45), 0.9 * cover);
}

// Fields in staggered rows that bend with the noise, and woods where it is high. `at` and `blur`, a pixel's
// length on the ground, are in fields.
vec3 land(vec2 at, float blur, float bend, float density) {
    at = mat2(0.94, 0.34, -0.34, 0.94) * at + 1.6 * bend;
    at.x = 0.7 * at.x + 0.38 * floor(at.y);
    float crop = hash(ivec3(floor(at), 0));
    vec3 field =
        mix(vec3(0.86, 0.94, 0.86), vec3(1.5, 1.24, 1.3), crop * crop * crop) + 0.14 * fract(9.0 * crop);
    vec2 to_hedge = 0.5 - abs(fract(at) - 0.5);
    float hedge =
        clamp((0.025 - min(to_hedge.x, to_hedge.y)) / blur + 0.5, 0.0, 1.0) * 0.04 / max(blur, 0.05);
    field = mix(field, vec3(1.06), smoothstep(0.15, 0.9, blur));
    float wood = smoothstep(0.0, 0.012 + 0.05 * blur, density - 0.63);
    return shading.land.rgb *
           mix(vec3(1.0), mix(field, vec3(0.6, 0.72, 0.72), max(hedge, wood)), shading.land.w);
}

float haze_at(float away) {
    float haze = shading.haze_distance > 0.0 ? clamp(away / shading.haze_distance, 0.0, 1.0) : 0.0;
    return haze * (0.25 + haze * (0.95 - 0.2 * haze));
}

// The colour of the air before a surface at `depth`, and how much of the surface it hides.
vec4 haze_before(ivec2 pixel, float depth) {
    vec3 ray = ray_through(vec2(pixel)), direction = normalize(ray);
    return vec4(air(direction),
                haze_at(distance_at(depth) * (shading.forward.w != 0.0 ? dot(ray, direction) : 1.0)));
}

// The colour of a pixel that shows no surface.
vec3 backdrop(ivec2 pixel) {
    vec3 direction = normalize(ray_through(vec2(pixel))), clear_sky = air(direction), colour = clear_sky;
    float away = distance_to_land(direction);
#if HAS_NOISE
    // A pixel shows clouds or land, never both, so one noise serves the two.
    vec2 ground = (shading.eye.xz + away * direction.xz) / FIELD_SIZE;
    vec2 at = away > 0.0 ? ground / 7.0 : 1.8 * direction.xz / (abs(direction.y) + 0.15);
    float coarse = noise(at), density = 0.53 * coarse + 0.27 * noise(2.1 * at + 7.0) +
                                        0.13 * noise(4.7 * at) + 0.07 * noise(11.3 * at);
    float blur = length(shading.ray_y.xyz) * away / (FIELD_SIZE * sqrt(abs(direction.y) + 1e-6));
    colour = away > 0.0 ? land(ground, blur, coarse, density) : clouded(colour, direction, density);
#endif
#if HAS_STARS
    vec3 cell = 160.0 * direction;
    colour += shading.stars * smoothstep(0.97, 1.0, hash(ivec3(floor(cell)))) *
              (1.0 - smoothstep(0.05, 0.3, length(fract(cell) - 0.5)));
#endif
    return mix(colour, clear_sky, haze_at(away));
}

// Finishes a pixel: `colour` is that of the surface at `depth`, if there is one.
vec3 through_air(vec3 colour, ivec2 pixel, float depth) {
    if (depth == 0.0)
        return backdrop(pixel);
    vec4 haze = haze_before(pixel, depth);
    return mix(colour, haze.rgb, haze.a);
}
