// Click to fire at a wall. Bullets, sparks and scorch marks all collide with the game's own world, through its trace.
#include <glad/gl.h>
// glad must come first.
#include <GLFW/glfw3.h>
#include <mote_gl.h>

#include <cstdio>
#include <cstring>
#include <glm/gtc/matrix_transform.hpp>
#include <mote.hpp>

namespace {

// The game's world: a wall at z = 0 and a floor at y = 0.
void trace(void* /*user*/, const mote_ray* rays, mote_hit* hits, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        const glm::vec3 from(rays[i].from.x, rays[i].from.y, rays[i].from.z);
        const glm::vec3 to(rays[i].to.x, rays[i].to.y, rays[i].to.z);
        float nearest = 1;
        for (const int axis : {1, 2}) {
            if (to[axis] >= rays[i].radius || to[axis] >= from[axis]) continue;
            const float share = glm::max(from[axis] - rays[i].radius, 0.0F) / (from[axis] - to[axis]);
            if (share > nearest) continue;
            nearest = share;
            glm::vec3 point = glm::mix(from, to, share);
            point[axis] = 0;
            hits[i] = {{point.x, point.y, point.z}, {0, axis == 1 ? 1.0F : 0.0F, axis == 2 ? 1.0F : 0.0F}};
        }
    }
}

// Seen from straight ahead, the wall and the floor are two bands of colour.
void draw_room(int width, int height, int horizon) {
    glViewport(0, 0, width, height);
    glClearColor(0.42F, 0.44F, 0.48F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, width, horizon);
    glClearColor(0.16F, 0.15F, 0.15F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

int play(GLFWwindow* window, mote_gl* renderer) {
    mote_world_def def{};
    def.trace = trace;
    mote::World world(def);
    const mote_effect shot = world.load(FOLDER "/shot.mote.json");
    if (shot == 0) return std::puts(world.last_message().data()), 1;
    mote_spawn_def kept = mote_default_spawn_def();
    kept.flags = MOTE_KEEP;
    mote::Instance gun = world.spawn(shot, kept);

    glfwSetInputMode(window, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
    bool was_down = false;
    for (double last = glfwGetTime(); glfwWindowShouldClose(window) == GLFW_FALSE; glfwPollEvents()) {
        glm::ivec2 size;
        glm::ivec2 pixels;
        glfwGetWindowSize(window, &size.x, &size.y);
        glfwGetFramebufferSize(window, &pixels.x, &pixels.y);
        if (size.y == 0) continue;
        const glm::vec3 eye(0, 1.5F, 5);
        const glm::mat4 view = glm::translate(glm::mat4(1), -eye);
        const glm::mat4 projection =
            glm::perspective(0.9F, static_cast<float>(size.x) / static_cast<float>(size.y), 0.1F, 100.0F);

        const bool down = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
        if (down && !was_down) {
            glm::dvec2 cursor;
            glfwGetCursorPos(window, &cursor.x, &cursor.y);
            const glm::vec3 aim =
                glm::unProject(glm::vec3(cursor.x, size.y - cursor.y, 0), view, projection, glm::vec4(0, 0, size));
            const glm::vec3 velocity = glm::normalize(aim - eye) * 40.0F;
            mote_particle bullet{};
            bullet.position = {eye.x, eye.y, eye.z};
            bullet.velocity = {velocity.x, velocity.y, velocity.z};
            gun.emit("bullet", {&bullet, 1}, MOTE_GIVE_POSITION | MOTE_GIVE_VELOCITY);
        }
        was_down = down;

        const double now = glfwGetTime();
        world.step(glm::min(now - last, 0.1));
        last = now;
        for (const mote_event& hit : world.events()) {
            // One for each of the bullet's rules. A game would play a sound here.
            std::printf("hit at %.2f %.2f %.2f\n", hit.position.x, hit.position.y, hit.position.z);
            std::fflush(stdout);
        }

        mote_camera camera;
        std::memcpy(camera.view, &view[0].x, sizeof camera.view);
        std::memcpy(camera.projection, &projection[0].x, sizeof camera.projection);
        draw_room(pixels.x, pixels.y,
                  static_cast<int>(glm::project(glm::vec3(0), view, projection, glm::vec4(0, 0, pixels)).y));
        mote_gl_draw(renderer, world.get(), &camera, 0);
        glfwSwapBuffers(window);
    }
    return 0;
}

}  // namespace

int main() {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(960, 600, "Click to fire", nullptr, nullptr);
    if (window == nullptr) return std::puts("This needs a display with OpenGL 3.3."), 1;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    gladLoadGL(glfwGetProcAddress);

    mote_gl* renderer = mote_gl_create(glfwGetProcAddress);
    const int status = play(window, renderer);
    mote_gl_destroy(renderer);
    glfwTerminate();
    return status;
}
