#pragma once

/* Draws a world with OpenGL 3.3 or later, with the editor's own shaders. Link mote::gl, or pkg-config's mote-gl.
 * Every call needs the context to be current that the renderer was made in. */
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

/* `find` gives OpenGL's functions by name, as glfwGetProcAddress does. Returns NULL if OpenGL is older than 3.3. */
MOTE_GL_API mote_gl* mote_gl_create(mote_gl_function (*find)(const char* name));
MOTE_GL_API void mote_gl_destroy(mote_gl* renderer);

enum {
    MOTE_GL_DEPTH = 1, /* The depth buffer holds the game's scene, which then hides and softens particles. */
    MOTE_GL_LINEAR = 2 /* The framebuffer blends linear light: it is HDR, or GL_FRAMEBUFFER_SRGB is on. */
};

/* Fills the world's batches for the camera, and draws them into the bound framebuffer's viewport. It writes no depth,
 * obeys the scissor, stencil and colour mask, and leaves all of OpenGL's state as it was.
 * It draws to the first colour attachment, which may be multisampled. Depth may be reversed, by the projection or by
 * the depth range, and may be clipped from 0.
 * Bloom and tone mapping are left to the game. */
MOTE_GL_API mote_result mote_gl_draw(mote_gl* renderer, mote_world* world, const mote_camera* camera, uint32_t flags);

#ifdef __cplusplus
}
#endif
