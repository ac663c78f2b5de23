#pragma once

/* Draws a world with OpenGL 3.3 or OpenGL ES 3.0, or later ones, as the editor does. Link mote::gl, or pkg-config's
 * mote-gl. Every call needs the context to be current that the renderer was made in. */
#include <mote.h>

#if defined(_WIN32) && defined(MOTE_GL_EXPORTS)
#define MOTE_GL_API __declspec(dllexport)
#else
#define MOTE_GL_API MOTE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_gl mote_gl;
typedef void (*mote_gl_function)(void);

/* `find` gives OpenGL's functions by name, as glfwGetProcAddress does. Returns NULL if the context is too old. */
MOTE_GL_API mote_gl* mote_gl_create(mote_gl_function (*find)(const char* name));
MOTE_GL_API void mote_gl_destroy(mote_gl* renderer);

enum {
    MOTE_GL_DEPTH = 1,       /* The depth buffer holds the game's scene, which then hides and softens particles. */
    MOTE_GL_LINEAR = 2,      /* The framebuffer blends linear light: it is HDR, or GL_FRAMEBUFFER_SRGB is on. */
    MOTE_GL_WRITE_DEPTH = 4, /* As MOTE_GL_DEPTH, and opaque particles write theirs, to hide what is behind. */
    MOTE_GL_KEEP_LOOK = 8    /* Bring effects that were made for the other colour space near to their own look. */
};

/* Compiles an effect's shaders and uploads its textures now, and not when it is first seen. Give the flags that it
 * will be drawn with. If the driver refuses a shader, the world's last message says why. */
MOTE_GL_API mote_result mote_gl_prepare(mote_gl* renderer, mote_world* world, mote_effect effect, uint32_t flags);

/* Fills the world's batches for the camera, and draws them into the bound framebuffer's viewport. It writes no depth
 * unless told to, obeys the scissor, stencil and colour mask, and leaves all of OpenGL's state as it was.
 * It draws to the first colour attachment, which may be multisampled. Depth may be reversed, by the projection or by
 * the depth range, and may be clipped from 0.
 * Bloom and tone mapping are left to the game. */
MOTE_GL_API mote_result mote_gl_draw(mote_gl* renderer, mote_world* world, const mote_camera* camera, uint32_t flags);
/* The same for the batches last filled, such as those of mote_fill_batches_of. */
MOTE_GL_API mote_result mote_gl_draw_batches(mote_gl* renderer, mote_world* world, const mote_camera* camera,
                                             uint32_t flags);

#ifdef __cplusplus
}
#endif
