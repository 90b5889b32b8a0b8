// gl_CullDistance has nothing to enable: sizing and writing the array turns it on. gl_ClipDistance must also
// be enabled by the host.
#if defined(CUT_BY_CULL)
#define CUT_DISTANCES gl_CullDistance
#elif defined(CUT_BY_CLIP)
#define CUT_DISTANCES gl_ClipDistance
#endif
