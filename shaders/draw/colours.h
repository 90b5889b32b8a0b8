// The values of Shading.colouring, and the colours that they show. Compiles as C and as GLSL.
#ifndef COLOURS_H
#define COLOURS_H

#define BY_MATERIAL 0u
#define BY_FATE 1u
#define BY_LOD 2u
#define BY_MESHLET 3u
#define BY_CELL 4u
#define BY_TRIANGLE 5u
#define BY_RASTER 6u

// From Okabe and Ito's palette, which colour-blind people can tell apart; red in the low byte. Deeper levels
// go round again.
#define FATE_COLOURS 0xff585858u, 0xffa779ccu, 0xffb27200u, 0xff42e4f0u, 0xff005ed5u
#define LOD_COLOUR_COUNT 7u
#define LOD_COLOURS 0xff005ed5u, 0xff009fe6u, 0xff42e4f0u, 0xff739e00u, 0xffe9b456u, 0xffb27200u, 0xffa779ccu
#define COMPUTE_COLOUR 0xffe9b456u
#define HARDWARE_COLOUR 0xff009fe6u

#endif
