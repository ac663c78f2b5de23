#include <mote_gl.h>

#include "render/borrowed_state.h"
#include "render/renderer.h"
#include "runtime/calls.h"

using namespace mote;

struct mote_gl {
    Renderer renderer;
};

mote_gl* mote_gl_create(mote_gl_function (*find)(const char* name)) try {
    if (find == nullptr || !load_gl(find)) return nullptr;
    const BorrowedState borrowed;
    return new mote_gl;
} catch (const std::exception&) {
    return nullptr;
}

void mote_gl_destroy(mote_gl* renderer) {
    delete renderer;
}

mote_result mote_gl_draw(mote_gl* renderer, mote_world* world, const mote_camera* camera, uint32_t flags) {
    return call(world, [&] {
        if (renderer == nullptr || !all_within(camera))
            return world->fail(MOTE_BAD_ARGUMENT, "the renderer or the camera is null, or the camera is not finite");
        std::size_t count = 0;
        const std::uint64_t failures = world->failures;
        if (mote_fill_batches(world, camera, &count); count == 0)
            return world->failures == failures ? MOTE_OK : MOTE_FAILED;
        const BorrowedState borrowed;
        const bool drawn = renderer->renderer.draw(world->scene.batches(), world->view,
                                                   {(flags & MOTE_GL_LINEAR) != 0, (flags & MOTE_GL_DEPTH) != 0});
        return drawn ? MOTE_OK : world->fail(MOTE_FAILED, "the graphics driver could not copy the framebuffer");
    });
}
