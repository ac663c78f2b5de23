/* A renderer of a game's own, which gets an effect's whole look from mote.h alone.
 *
 *     own_renderer presets/portal.mote.json               plays it in a window
 *     own_renderer presets/portal.mote.json 2 out.ppm     writes the picture at 2 s
 *
 * There is no scene here, so it offers shaders no depth. Bloom and tone mapping are left out: they are the game's. */
#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <mote.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 512, MOST_KEPT = 256 };

/* OpenGL's objects, by the numbers that Mote gives their content. */
typedef struct Kept {
    uint64_t numbers[MOST_KEPT];
    GLuint names[MOST_KEPT];
} Kept;

/* The name is 0 if the number is new. */
static GLuint* find(Kept* kept, uint64_t number) {
    int i = 0;
    while (kept->numbers[i] != number && kept->numbers[i] != 0 && i < MOST_KEPT - 1) ++i;
    if (kept->numbers[i] != number) kept->names[i] = 0;
    kept->numbers[i] = number;
    return &kept->names[i];
}

static GLuint program_for(const mote_draw_description* description) {
    static Kept programs;
    GLuint* program = find(&programs, description->shader);
    if (*program) return *program;
    *program = glCreateProgram();
    for (int i = 0; i < 2; ++i) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, i ? &description->fragment_shader : &description->vertex_shader, NULL);
        glCompileShader(shader);
        glAttachShader(*program, shader);
    }
    glLinkProgram(*program);
    return *program;
}

static void define_texture(const mote_resource* from) {
    const int is_data = from->kind == MOTE_DATA;
    const GLint filter = from->sampling & MOTE_SAMPLE_NEAREST ? GL_NEAREST : GL_LINEAR;
    const GLint wrap = from->sampling & MOTE_SAMPLE_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    glTexImage2D(GL_TEXTURE_2D, 0, is_data ? GL_RGBA32UI : GL_RGBA8, from->width, from->height, 0,
                 is_data ? GL_RGBA_INTEGER : GL_RGBA, is_data ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE, from->content);
    if (from->sampling & MOTE_SAMPLE_MIPMAPS) glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    from->sampling & MOTE_SAMPLE_MIPMAPS ? GL_LINEAR_MIPMAP_LINEAR : filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

/* Binds a texture or the indices, and uploads it the first time. */
static void bind_resource(uint64_t number, int is_indices) {
    static Kept resources;
    GLuint* name = find(&resources, number);
    const mote_resource* content = *name ? NULL : mote_open_resource(number, 4096);
    if (content) (is_indices ? glGenBuffers : glGenTextures)(1, name);
    is_indices ? glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, *name) : glBindTexture(GL_TEXTURE_2D, *name);
    if (content && !is_indices) define_texture(content);
    if (content && is_indices)
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)content->width * 4, content->content, GL_STATIC_DRAW);
    mote_close_resource(content);
}

static void draw_world(mote_world* world, const mote_camera* camera, const mote_target* target) {
    size_t count = 0;
    mote_fill_batches(world, camera, &count);
    const mote_draw* draws = mote_get_draws(world, target, &count);
    for (size_t i = 0; i < count; ++i) {
        const mote_draw* draw = &draws[i];
        const mote_draw_description* description = draw->description;
        const GLuint program = program_for(description);
        glUseProgram(program);
        glUniformMatrix4fv(glGetUniformLocation(program, "mote_view"), 1, GL_FALSE, camera->view);
        glUniformMatrix4fv(glGetUniformLocation(program, "mote_projection"), 1, GL_FALSE, camera->projection);
        glUniform4f(glGetUniformLocation(program, "mote_viewport"), 0, 0, SIDE, SIDE);
        glUniform4iv(glGetUniformLocation(program, "mote_range"), 1, draw->range);
        for (size_t k = 0; k < description->uniform_count; ++k) {
            const mote_uniform* uniform = &description->uniforms[k];
            const PFNGLUNIFORM1FVPROC setters[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
            setters[uniform->components - 1](glGetUniformLocation(program, uniform->name), 1, uniform->value);
        }

        /* The data is on unit 0 and the scene's colour on unit 1, and the description's textures follow. */
        glActiveTexture(GL_TEXTURE0);
        const mote_resource data = {MOTE_DATA, MOTE_SAMPLE_NEAREST, MOTE_DATA_WIDTH, draw->data_rows, draw->data};
        if (i == 0 || draw->data != draws[i - 1].data) define_texture(&data);
        glActiveTexture(GL_TEXTURE1);
        glUniform1i(glGetUniformLocation(program, "mote_scene_color"), 1);
        if (description->flags & MOTE_DRAW_READS_COLOR) glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, SIDE, SIDE);
        for (GLint k = 0; k < (GLint)description->sampler_count; ++k) {
            glActiveTexture((GLenum)(GL_TEXTURE2 + k));
            bind_resource(description->samplers[k].resource, 0);
            glUniform1i(glGetUniformLocation(program, description->samplers[k].name), 2 + k);
        }

        bind_resource(description->indices, 1);
        description->flags& MOTE_DRAW_TESTS_DEPTH ? glEnable(GL_DEPTH_TEST) : glDisable(GL_DEPTH_TEST);
        glDepthMask((description->flags & MOTE_DRAW_OPAQUE) != 0);
        glBlendFuncSeparate(description->blend[0], description->blend[1], description->blend[2], description->blend[3]);
        glDrawElementsInstanced(GL_TRIANGLES, draw->index_count, GL_UNSIGNED_INT, NULL, draw->repeat_count);
    }
}

static void prepare_gl(int linear) {
    GLuint array = 0;
    GLuint textures[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenTextures(2, textures);
    glBindTexture(GL_TEXTURE_2D, textures[0]);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, textures[1]);
    glTexImage2D(GL_TEXTURE_2D, 0, linear ? GL_SRGB8 : GL_RGB8, SIDE, SIDE, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glEnable(GL_BLEND);
    if (linear) glEnable(GL_FRAMEBUFFER_SRGB);
}

static int write_picture(const char* path) {
    static unsigned char rows[SIDE][SIDE][3];
    glDisable(GL_FRAMEBUFFER_SRGB);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGB, GL_UNSIGNED_BYTE, rows);
    FILE* file = fopen(path, "wb");
    if (!file) return 1;
    fprintf(file, "P6 %d %d 255\n", SIDE, SIDE);
    for (int y = SIDE - 1; y >= 0; --y) fwrite(rows[y], sizeof rows[y], 1, file);
    return fclose(file) != 0;
}

int main(int argc, char** argv) {
    mote_world* world = mote_create_world(NULL);
    const mote_effect effect = argc == 2 || argc == 4 ? mote_load_effect(world, argv[1]) : 0;
    mote_effect_info info;
    if (!effect || mote_get_effect_info(world, effect, &info) != MOTE_OK) {
        fprintf(stderr, "usage: own_renderer PRESET [SECONDS OUT.ppm]\n%s\n", mote_last_message(world));
        return 1;
    }
    mote_spawn(world, effect, NULL);

    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SRGB_CAPABLE, GLFW_TRUE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(SIDE, SIDE, "A renderer of its own", NULL, NULL);
    if (!window) return 1;
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);
    prepare_gl(info.linear);

    /* From the front, four metres across, around a point 1.5 m up. */
    const mote_camera camera = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1.5F, 0, 1},
                                {0.5F, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, -0.01F, 0, 0, 0, 0, 1}};
    const mote_target target = {MOTE_GLSL_330, MOTE_TARGET_SCENE_COLOR | (info.linear ? MOTE_TARGET_LINEAR : 0), SIDE};
    for (double shown = 0; !glfwWindowShouldClose(window); glfwPollEvents()) {
        const double now = argc == 4 ? atof(argv[2]) : glfwGetTime();
        mote_step(world, now - shown);
        shown = now;
        glDepthMask(GL_TRUE);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        draw_world(world, &camera, &target);
        if (argc == 4) return write_picture(argv[3]);
        glfwSwapBuffers(window);
    }
    return 0;
}
