// Where the depth pyramid's levels lie in its one texture: level 0 on the left, the others stacked beside it.
// Sizes round up, which mipmaps cannot, so no row or column is ever dropped. Compiles as C and as GLSL.
#ifndef PYRAMID_H
#define PYRAMID_H

#define PYRAMID_SIZE(pixels, level) ((((pixels)-1) >> (level)) + 1)
#define PYRAMID_LEFT(width, level) ((level) == 0 ? 0 : (width))
#define PYRAMID_BOTTOM(height, level)                                                                        \
    ((level) == 0 ? 0 : (height) - ((height) >> ((level)-1)) + 2 * ((level)-1))

#endif
