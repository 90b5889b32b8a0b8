// What became of an instance, a byte each, recorded by the culling itself. Compiles as C and as GLSL.
#ifndef FATE_H
#define FATE_H

#define FATE_OUTSIDE 0u
#define FATE_TOO_SMALL 1u
#define FATE_HIDDEN 2u
#define FATE_EARLY 3u // in the modes with one phase, all that is drawn
#define FATE_LATE 4u
#define FATE_COUNT 5u

// From Okabe and Ito's palette, which colour-blind people can tell apart; red in the low byte.
#define FATE_COLOURS 0xff585858u, 0xffa779ccu, 0xffb27200u, 0xff42e4f0u, 0xff005ed5u

#endif
