#include <mote_gl.h>

#include <algorithm>
#include <exception>

#include "render/borrowed_state.h"
#include "render/renderer.h"

using namespace mote;

struct mote_gl {
    GlRenderer renderer;
};

namespace {

std::uint32_t target_flags(std::uint32_t flags) {
    return ((flags & MOTE_GL_KEEP_LOOK) != 0 ? std::uint32_t{MOTE_TARGET_KEEP_LOOK} : 0) |
           ((flags & (MOTE_GL_DEPTH | MOTE_GL_WRITE_DEPTH)) != 0 ? std::uint32_t{MOTE_TARGET_SCENE_DEPTH} : 0) |
           ((flags & MOTE_GL_LINEAR) != 0 ? std::uint32_t{MOTE_TARGET_LINEAR} : 0);
}

/// `body` gives why it failed, or else nothing.
template <class Body>
mote_result with_borrowed_state(mote_world* world, const Body& body) noexcept {
    try {
        const BorrowedState borrowed;
        const std::string problem = body();
        return problem.empty() ? MOTE_OK : mote_report(world, MOTE_FAILED, problem.c_str());
    } catch (const std::exception&) {
        return mote_report(world, MOTE_FAILED, "out of memory");
    }
}

}  // namespace

mote_gl* mote_gl_create(mote_gl_function (*find)(const char* name)) try {
    return find != nullptr && load_gl_functions(find) ? new mote_gl : nullptr;
} catch (const std::exception&) {
    return nullptr;
}

void mote_gl_destroy(mote_gl* renderer) {
    delete renderer;
}

mote_result mote_gl_prepare(mote_gl* renderer, mote_world* world, mote_effect effect, uint32_t flags) {
    if (renderer == nullptr) return mote_report(world, MOTE_BAD_ARGUMENT, "the renderer is null");
    if (mote_effect_info info; mote_get_effect_info(world, effect, &info) != MOTE_OK) return MOTE_BAD_HANDLE;
    return with_borrowed_state(world, [&] {
        const mote_target target = gl_target(target_flags(flags), 1);
        std::string problem;
        for (std::size_t i = 0;
             const mote_draw_description* description = mote_get_description(world, effect, &target, i); ++i) {
            if (std::string failed = renderer->renderer.bind(*description); !failed.empty())
                problem = std::move(failed);
        }
        return problem;
    });
}

mote_result mote_gl_draw_batches(mote_gl* renderer, mote_world* world, const mote_camera* camera, uint32_t flags) {
    if (renderer == nullptr || camera == nullptr || world == nullptr)
        return mote_report(world, MOTE_BAD_ARGUMENT, "the renderer or the camera is null");
    return with_borrowed_state(world, [&] {
        Screen screen(*camera, target_flags(flags));
        screen.takes_depth = (flags & MOTE_GL_WRITE_DEPTH) != 0;
        std::size_t count = 0;
        const mote_draw* draws = mote_get_draws(world, &screen.target, &count);
        return draws != nullptr ? renderer->renderer.draw({draws, count}, screen) : mote_last_message(world);
    });
}

mote_result mote_gl_draw(mote_gl* renderer, mote_world* world, const mote_camera* camera, uint32_t flags) {
    const auto is_finite = [](float number) { return number >= -1e9F && number <= 1e9F; };
    if (renderer == nullptr || camera == nullptr || !std::ranges::all_of(camera->view, is_finite) ||
        !std::ranges::all_of(camera->projection, is_finite))
        return mote_report(world, MOTE_BAD_ARGUMENT, "the renderer or the camera is null, or the camera is not finite");
    std::size_t count = 0;
    if (mote_fill_batches(world, camera, &count) == nullptr) return world != nullptr ? MOTE_FAILED : MOTE_BAD_HANDLE;
    return count == 0 ? MOTE_OK : mote_gl_draw_batches(renderer, world, camera, flags);
}
