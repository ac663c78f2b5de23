#pragma once

/* Mote's runtime: plays presets in a game, with the same bits as the editor. It needs no graphics library.
 *
 *     mote_world* world = mote_create_world(NULL);
 *     mote_effect fire = mote_load_effect(world, "fire.mote.json");
 *     if (!fire) puts(mote_last_message(world));
 *     mote_spawn(world, fire, NULL);
 *
 *     // In each frame:
 *     mote_step(world, seconds);
 *     mote_gl_draw(renderer, world, &camera, 0);   // See mote_gl.h, or draw mote_fill_batches yourself.
 *
 * Units are metres and seconds, right-handed, with y up. Text is UTF-8. Use a world on one thread at a time, and
 * never from within its own callbacks; separate worlds share nothing.
 * These structs keep their layout in every release. New options come as new functions. */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(MOTE_EXPORTS)
#define MOTE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ---- */

typedef struct mote_world mote_world;
/* Handles. 0 is none. One whose object has gone stays invalid, and using it gives MOTE_BAD_HANDLE. */
typedef uint64_t mote_effect;
typedef uint64_t mote_instance;

typedef enum mote_result {
    MOTE_OK = 0,
    MOTE_BAD_HANDLE,
    MOTE_BAD_ARGUMENT, /* A null pointer, an unknown name, or a number that is out of range or not finite. */
    MOTE_BAD_PRESET,
    MOTE_FAILED /* Out of memory, or refused by the graphics driver. */
} mote_result;

typedef struct mote_vec3 {
    float x, y, z;
} mote_vec3;

/* A rotation. All zeros also means none. */
typedef struct mote_quat {
    float x, y, z, w;
} mote_quat;

typedef struct mote_pose {
    mote_vec3 position;
    mote_quat rotation;
} mote_pose;

/* Matrices by columns, as OpenGL has them. The view turns and moves, and does not scale. */
typedef struct mote_camera {
    float view[16];
    float projection[16];
} mote_camera;

/* Such as "0.2.0". */
MOTE_API const char* mote_version(void);

/* ---- Worlds ---- */

/* A ball that moves in a straight line. Its radius is the emitter's collision radius, which is often 0. */
typedef struct mote_ray {
    mote_vec3 from, to;
    float radius;
} mote_ray;

typedef struct mote_hit {
    mote_vec3 position; /* The first point of a surface that the ball touches. */
    mote_vec3 normal;   /* Out of that surface. Leave it zero for a miss. */
} mote_hit;

/* What a game may supply. Leave zero whatever Mote should do by itself. */
typedef struct mote_world_def {
    void* user; /* Handed to each callback. */

    /* Threads. parallel_for must call job(data, i) for each i below count, at once or in any order, and return when
     * all are done. count is at most thread_count. Results do not depend on it. */
    int32_t thread_count;
    void (*parallel_for)(void* user, int32_t count, void (*job)(void* data, int32_t index), void* data);

    /* Collision with the game's world, for emitters that have collision on; the preset's colliders still count.
     * It is called with up to 256 rays at a time, while stepping and filling batches, on any of the threads. */
    void (*trace)(void* user, const mote_ray* rays, mote_hit* hits, size_t count);

    /* Memory for particles, sprites and plain vertices. Give both or neither. Loading and bookkeeping use the heap.
     * They may be called on any of the threads, but never on two at once. */
    void* (*allocate)(void* user, size_t bytes, size_t alignment);
    void (*release)(void* user, void* memory, size_t bytes);

    /* Returns a file's bytes, which must last until the next call, or NULL if there is no such file. */
    const void* (*read_file)(void* user, const char* path, size_t* size);
} mote_world_def;

/* def may be NULL. Returns NULL if it is inconsistent or memory runs out. */
MOTE_API mote_world* mote_create_world(const mote_world_def* def);
MOTE_API void mote_destroy_world(mote_world* world);

/* Why the last call that failed did so, or the warnings of a load that came after it. Never NULL. */
MOTE_API const char* mote_last_message(const mote_world* world);

/* For a renderer or a binding that fails: sets the world's last message, and returns `result`. */
MOTE_API mote_result mote_report(mote_world* world, mote_result result, const char* message);

/* Returns the name of the file at `index` in a folder, or NULL past the last. Indices are asked for in turn. The
 * name must last until the next call. The top folder is "". */
typedef const char* (*mote_folder_lister)(void* user, const char* folder, size_t index);
/* For textures that are folders of frames, in a game whose read_file takes them from an archive. Set it before loading.
 * With none, folders are listed on the disk, and a name such as fire_%02d.png is found by asking for each number. */
MOTE_API mote_result mote_set_folder_lister(mote_world* world, mote_folder_lister lister);

/* Plays every instance on by `seconds`. How time is cut into frames changes nothing, unless an instance moves. */
MOTE_API mote_result mote_step(mote_world* world, double seconds);

/* The camera by which instances thin out and pause, or NULL for none. See mote_spawn_def. */
MOTE_API mote_result mote_set_viewer(mote_world* world, const mote_camera* camera);

/* For a game that moves its origin to stay near the player: takes `new_origin` off every place in the world. That is
 * each instance and its particles and colliders, the parameters that anchors use, lights and the viewer. */
MOTE_API mote_result mote_shift_origin(mote_world* world, const mote_vec3* new_origin);

/* ---- Effects ---- */

/* These take a preset, or a pack, which needs no other file. They return 0 on failure. A preset's texture that cannot
 * be read is only a warning, and shows as pink checks. */
MOTE_API mote_effect mote_load_effect(mote_world* world, const char* path);
/* The files that the preset names are looked for in `folder`, which may be NULL. */
MOTE_API mote_effect mote_load_effect_from_memory(mote_world* world, const char* text, size_t size, const char* folder);

/* Reads the preset and its files again. Its instances play on with their living particles. On failure nothing
 * changes. With `text` NULL, the preset is read from the path that it was loaded from. */
MOTE_API mote_result mote_reload_effect(mote_world* world, mote_effect effect, const char* text, size_t size);
/* Also kills its instances, and unloads its variants. */
MOTE_API mote_result mote_unload_effect(mote_world* world, mote_effect effect);

/* One of the preset's variants, as an effect to spawn. It is compiled when first asked for, and from then on has the
 * same handle, and is reloaded with the preset. NULL or "" gives the preset as it is. Returns 0 on failure. */
MOTE_API mote_effect mote_get_variant(mote_world* world, mote_effect effect, const char* name);
/* NULL past the last variant. */
MOTE_API const char* mote_variant_name(mote_world* world, mote_effect effect, size_t index);

typedef struct mote_effect_info {
    double duration;
    int32_t loops;
    /* How the editor shows it. A game that is to look the same does likewise. */
    int32_t linear; /* It was made for blending in linear light, and not in sRGB. */
    int32_t filmic;
    float bloom_intensity; /* 0 for none. */
    float bloom_threshold;
} mote_effect_info;

MOTE_API mote_result mote_get_effect_info(mote_world* world, mote_effect effect, mote_effect_info* info);
/* The preset's scale for 2D games, or 0 for a bad handle. */
MOTE_API double mote_pixels_per_meter(mote_world* world, mote_effect effect);
/* NULL past the last emitter. Those of nested effects come last, as NAME/EMITTER. Names last until the effect is
 * reloaded or unloaded. */
MOTE_API const char* mote_emitter_name(mote_world* world, mote_effect effect, size_t index);

typedef struct mote_parameter {
    const char* name;
    int32_t components; /* 1 for a number, 3 for a vector or a place, and 4 for a colour. */
    int32_t is_place;   /* A force or a trail takes it as a point in the world. */
    float value[4];     /* The preset's own. */
} mote_parameter;

/* Gives MOTE_BAD_ARGUMENT past the last. */
MOTE_API mote_result mote_get_parameter(mote_world* world, mote_effect effect, size_t index, mote_parameter* parameter);

typedef struct mote_parameter_description {
    const char* label; /* For people. Each may be empty. */
    const char* tip;
    float min, max; /* mote_set_parameter holds each component within these. They may be infinite. */
    int32_t
        compiles; /* It is bound to a plain number, so a value that is new to the world compiles the effect again. */
} mote_parameter_description;

MOTE_API mote_result mote_describe_parameter(mote_world* world, mote_effect effect, size_t index,
                                             mote_parameter_description* description);

/* ---- Instances ---- */

enum {
    MOTE_KEEP = 1,     /* The instance stays when it has finished, until mote_kill. Otherwise it removes itself. */
    MOTE_OWN_SEED = 2, /* `seed` replaces the preset's. */
    MOTE_MIRROR_X = 4,
    MOTE_MIRROR_Y = 8,
    MOTE_MIRROR_Z = 16
};

typedef struct mote_spawn_def {
    mote_pose pose;
    uint32_t flags;
    int64_t seed;
    float scale;      /* Of sizes, distances and speeds alike. */
    float time_scale; /* 0 freezes it. */
    /* Emission thins from full at thin_from metres from the viewer to nothing at thin_to. 0 for thin_to: never. */
    float thin_from, thin_to;
    /* While a ball of this radius around it is out of the viewer's sight, it is not drawn. If it loops and has
     * not been stopped, it also pauses, and makes none of the particles that mote_emit asks for. 0: never. */
    float cull_radius;
} mote_spawn_def;

/* Start from this: it plays the preset as saved, at the origin. */
MOTE_API mote_spawn_def mote_default_spawn_def(void);

/* def may be NULL. Returns 0 on failure. The first particles come with the next mote_step, so parameters that are
 * set before it count from time 0. It reuses the memory of instances that have gone. */
MOTE_API mote_instance mote_spawn(mote_world* world, mote_effect effect, const mote_spawn_def* def);

/* The instance travels there evenly during the next step, and emits along the way. */
MOTE_API mote_result mote_move(mote_world* world, mote_instance instance, const mote_pose* pose);
/* It is there at once, and leaves no streak. A ribbon breaks there. */
MOTE_API mote_result mote_teleport(mote_world* world, mote_instance instance, const mote_pose* pose);
/* Changes the scale and the MOTE_MIRROR flags that it was spawned with. Living particles follow, about its place. */
MOTE_API mote_result mote_set_scale(mote_world* world, mote_instance instance, float scale, uint32_t mirrors);
/* `trace` gets this in place of the world's `user` for the instance's rays. With NULL, it is not called for them. */
MOTE_API mote_result mote_set_trace_user(mote_world* world, mote_instance instance, void* user);
/* Moves the centre of one of the preset's colliders, likewise during the next step. */
MOTE_API mote_result mote_move_collider(mote_world* world, mote_instance instance, size_t index, const mote_pose* pose);

/* Ends emission. Living particles play out, and then the instance has finished. */
MOTE_API mote_result mote_stop(mote_world* world, mote_instance instance);
MOTE_API mote_result mote_resume(mote_world* world, mote_instance instance);
/* Removes it and its particles at once. */
MOTE_API mote_result mote_kill(mote_world* world, mote_instance instance);
/* Back to the start, emitting. Its place and its settings stay. */
MOTE_API mote_result mote_reset(mote_world* world, mote_instance instance);
/* Plays to a time of its own, with no events. An earlier time is played from the start, with the present settings. */
MOTE_API mote_result mote_seek(mote_world* world, mote_instance instance, double time);

/* 1 if nothing is alive and nothing more will be born, or if the handle is no longer valid. Otherwise 0. */
MOTE_API int32_t mote_is_finished(mote_world* world, mote_instance instance);

/* Sets the first `count` components, 1 to 4, of one of the preset's parameters. */
MOTE_API mote_result mote_set_parameter(mote_world* world, mote_instance instance, const char* name,
                                        const float* values, size_t count);
/* Recolours it, on top of the preset's own grades: a turn of the hue in degrees, and two factors. The first instance of
 * an effect to be graded compiles it again. After that, changing a grade costs nothing. */
MOTE_API mote_result mote_set_grade(mote_world* world, mote_instance instance, float hue, float saturation,
                                    float brightness);
MOTE_API mote_result mote_set_time_scale(mote_world* world, mote_instance instance, float scale);
/* With instance 0, these two apply to every instance, present and future. Wind acts through drag and wind stages. */
MOTE_API mote_result mote_set_gravity(mote_world* world, mote_instance instance, const mote_vec3* gravity);
MOTE_API mote_result mote_set_wind(mote_world* world, mote_instance instance, const mote_vec3* velocity);

/* ---- Single particles ---- */

enum {
    MOTE_GIVE_POSITION = 1,
    MOTE_GIVE_VELOCITY = 2,
    MOTE_GIVE_LIFE = 4,
    MOTE_GIVE_COLOR = 8,
    MOTE_GIVE_SIZE = 16,
    MOTE_GIVE_ALL = 31
};

/* In world space. */
typedef struct mote_particle {
    uint64_t id; /* With age, angle and frame, only read and never given. */
    float age, life;
    mote_vec3 position, velocity;
    float color[4]; /* sRGB, with straight alpha. */
    float size[2];
    float angle; /* Degrees, anticlockwise. */
    int32_t frame;
} mote_particle;

/* Has an emitter make `count` particles now, as if the instance stood at `pose`, even if it is stopped.
 * With `emitter` NULL it is the first; with `pose` NULL, where the instance was last moved to. */
MOTE_API mote_result mote_emit(mote_world* world, mote_instance instance, const char* emitter, uint32_t count,
                               const mote_pose* pose);
/* Likewise one for each of `particles`, taking from it what the MOTE_GIVE flags name. A given colour or size replaces
 * the emitter's for life; its alpha curve and fades still multiply. */
MOTE_API mote_result mote_emit_particles(mote_world* world, mote_instance instance, const char* emitter,
                                         const mote_particle* particles, size_t count, uint32_t given);

/* Copies up to `capacity` of an emitter's particles, oldest first, and sets `count` to how many are alive. */
MOTE_API mote_result mote_get_particles(mote_world* world, mote_instance instance, const char* emitter,
                                        mote_particle* particles, size_t capacity, size_t* count);

/* ---- Reading ---- */

typedef struct mote_status {
    double time;
    uint64_t alive; /* At the last whole step. */
    int32_t finished;
    int32_t culled;
} mote_status;

MOTE_API mote_result mote_get_status(mote_world* world, mote_instance instance, mote_status* status);
/* Of the whole state, as `mote sim` prints it. */
MOTE_API mote_result mote_get_hash(mote_world* world, mote_instance instance, uint64_t* hash);
/* A box around all that it shows now. If that is nothing, low is above high. */
MOTE_API mote_result mote_get_bounds(mote_world* world, mote_instance instance, mote_vec3* low, mote_vec3* high);

typedef enum mote_event_kind {
    MOTE_EVENT_BIRTH,
    MOTE_EVENT_DEATH,
    MOTE_EVENT_COLLISION,
    MOTE_EVENT_INTERVAL,
    MOTE_EVENT_ARRIVE
} mote_event_kind;

typedef struct mote_event {
    mote_instance instance; /* It may have finished in the same step. */
    const char* emitter;
    uint64_t particle;
    double time; /* The instance's own. */
    mote_event_kind kind;
    mote_vec3 position, velocity;
    mote_vec3 normal; /* Of what was hit, or else zero. */
} mote_event;

/* What the presets' event rules raised in the last step, by instance and then by time. They last until the next step,
 * reload or unload. Of a step longer than a second, those before its last second are kept only up to 65,536. */
MOTE_API const mote_event* mote_get_events(mote_world* world, size_t* count);

/* ---- Budgets ---- */

/* After each step the world holds at most this many particles; 0 is any number. Instances claim room in order of their
 * importance over their distance from the viewer, and the newer first. Those that find none lose their newest
 * particles and emit less, until there is room again. The others play just as they would have. */
MOTE_API mote_result mote_set_particle_cap(mote_world* world, uint64_t particles);
/* 1 unless set. At 2, it counts as if it were half as far away. */
MOTE_API mote_result mote_set_importance(mote_world* world, mote_instance instance, float importance);
/* From 0 to 1, which it is unless set. It multiplies the rates and bursts of all emitters but those with
 * `ignores_quality`. A burst keeps at least one particle. */
MOTE_API mote_result mote_set_quality(mote_world* world, float quality);
/* mote_step plays at most this long, so that a hitch does not cause another; 0 is any length. */
MOTE_API mote_result mote_set_longest_step(mote_world* world, double seconds);

/* A world keeps the memory of its busiest moment, so that a warm frame allocates nothing. This frees what is not in
 * use, say between levels. The batches and draws last filled go too. */
MOTE_API mote_result mote_trim(mote_world* world);

typedef struct mote_statistics {
    uint64_t instances;
    uint64_t culled_instances;
    uint64_t thinned_instances;                /* By distance, or by the cap. */
    uint64_t particles;                        /* At the last whole step. */
    uint64_t batches, sprites, strip_vertices; /* As last filled. A mesh counts as a sprite. */
    uint64_t bytes; /* Always the whole world's: its instances, particles and batches, and what mote_trim would free. */
} mote_statistics;

/* Of one effect's instances, or with 0 of the whole world. */
MOTE_API mote_result mote_get_statistics(mote_world* world, mote_effect effect, mote_statistics* statistics);

/* ---- Light ---- */

typedef enum mote_light_kind { MOTE_LIGHT_AMBIENT, MOTE_LIGHT_DIRECTIONAL, MOTE_LIGHT_POINT } mote_light_kind;

typedef struct mote_light {
    mote_light_kind kind;
    float color[3]; /* sRGB. */
    float intensity;
    mote_vec3 direction; /* The way that a directional light travels. */
    mote_vec3 position;  /* Of a point light, which falls off as (1 - distance / radius) squared. */
    float radius;
} mote_light;

/* The game's lights, for lit materials. They are copied, and take the place of every preset's own; particles still
 * light their own instance. With `lights` NULL the presets' count again, while a count of 0 is darkness.
 * Give any number: each draw takes the 32 that light it most. */
MOTE_API mote_result mote_set_lights(mote_world* world, const mote_light* lights, size_t count);

/* The point lights that an instance's particles are now, or with 0 those of all instances. They last until the next
 * call. Do not hand them to mote_set_lights, or they count twice. Returns NULL only on failure. */
MOTE_API const mote_light* mote_get_lights(mote_world* world, mote_instance instance, size_t* count);

/* ---- Drawing ---- */

typedef enum mote_batch_kind { MOTE_SPRITES, MOTE_STRIP, MOTE_MESHES } mote_batch_kind;

/* Textures are premultiplied. For plain vertices the blend factors, source then destination, are: */
typedef enum mote_blend {
    MOTE_BLEND_ALPHA,    /* ONE, ONE_MINUS_SRC_ALPHA. Opaque emitters have it too, and come first. */
    MOTE_BLEND_ADDITIVE, /* The same, since these vertices have no alpha. */
    MOTE_BLEND_MULTIPLY, /* DST_COLOR, ONE_MINUS_SRC_ALPHA */
    MOTE_BLEND_SCREEN    /* ONE, ONE_MINUS_SRC_COLOR */
} mote_blend;

typedef enum mote_facing {
    MOTE_FACING_CAMERA,
    MOTE_FACING_VELOCITY,
    MOTE_FACING_AXIS,
    MOTE_FACING_FIXED,
    MOTE_FACING_SURFACE,
    MOTE_FACING_UPRIGHT /* Toward the camera, with its top toward the world's +y. */
} mote_facing;

/* One particle, for instanced drawing. Some have no size, and are to be skipped. */
typedef struct mote_sprite {
    mote_vec3 position;
    uint16_t angle;    /* 65535 is a whole turn, anticlockwise. */
    uint16_t frame;    /* An index into the texture's frames. */
    float size[2];     /* Negative where it is flipped. */
    uint16_t color[4]; /* sRGB, with straight alpha. 65535 is 1. */
} mote_sprite;

typedef struct mote_sprite_extra {
    mote_vec3 direction; /* By the facing: the velocity, the surface's normal, or degrees about x, y and z. */
    float age;
    float glow; /* From 0, which blends as the batch says, to 1, which only adds. */
    float erosion;
    float next_frame, next_share;
} mote_sprite_extra;

/* Of one triangle strip, in which repeated vertices part one trail from the next. */
typedef struct mote_strip_vertex {
    mote_vec3 position;
    float half_width; /* Move it this far along the unit cross product of `along` and the direction to the camera. */
    mote_vec3 along;  /* Its length, times half_width unless that is 0, is in proportion to the strip's width. */
    float glow;
    float uv[2];
    uint16_t color[4];
} mote_strip_vertex;

/* One draw. */
typedef struct mote_batch {
    mote_batch_kind kind;
    mote_blend blend;
    mote_facing facing;
    int32_t nearest; /* The texture is not to be filtered. */
    mote_effect effect;
    const char* emitter;
    uint64_t texture; /* The same number means the same pixels, so upload each once. */
    size_t count;     /* Of sprites, or of the strip's vertices. Never 0. */
    const mote_sprite* sprites;
    const mote_sprite_extra* extras; /* NULL unless the emitter needs them. */
    const mote_strip_vertex* strip;
    float turn[9];   /* The instance's rotation, by columns, for the fixed and axis facings. */
    mote_vec3 axis;  /* For the axis facing, before that turn. */
    float pivot[2];  /* Moves the point that a sprite turns about, in shares of its size, with y up. */
    float intensity; /* Multiplies the colour. */
} mote_batch;

/* What the world shows a camera now, in the order to draw it. It changes nothing, so call it for each camera.
 * Instances of one effect share batches wherever the picture stays right. With camera NULL nothing is left out, and
 * the view is along -z with no perspective. The batches last until they are filled again, the world is trimmed, or an
 * effect is reloaded or unloaded.
 * Returns NULL only on failure. */
MOTE_API const mote_batch* mote_fill_batches(mote_world* world, const mote_camera* camera, size_t* count);

enum {
    /* For an engine that sorts and culls its own nodes: each instance gets batches of its own, in the order given.
     * The camera then only sorts the particles within a batch. */
    MOTE_APART = 1
};

/* The same for some instances only. Handles that are no longer valid are passed over. */
MOTE_API const mote_batch* mote_fill_batches_of(mote_world* world, const mote_camera* camera,
                                                const mote_instance* instances, size_t instance_count, uint32_t flags,
                                                size_t* count);

/* A box around one of the batches last filled. If none of it shows, low is above high. */
MOTE_API mote_result mote_get_batch_bounds(mote_world* world, size_t batch, mote_vec3* low, mote_vec3* high);

typedef struct mote_frame {
    float left, top, right, bottom; /* As shares of the texture. */
    float pivot[2];                 /* As shares of the frame, from its top left. */
} mote_frame;

typedef struct mote_texture {
    int32_t width, height;
    const uint8_t* pixels; /* Premultiplied sRGB RGBA, from the top left, with any colour ramp applied. */
    int32_t repeats;       /* Wrap it across, for a trail that tiles or scrolls. Otherwise clamp. */
    size_t frame_count;
    const mote_frame* frames;
} mote_texture;

/* The texture of one of the batches last filled, by its index. It lasts as long as they do. */
MOTE_API mote_result mote_get_texture(mote_world* world, size_t batch, mote_texture* texture);

/* Whether a batch can still have that texture number. Ask after a reload or an unload, and free your copy of those that
 * cannot. A number is never used again. */
MOTE_API int32_t mote_texture_exists(mote_world* world, uint64_t texture);

typedef struct mote_vertex {
    mote_vec3 position;
    float uv[2];
    float color[4]; /* Premultiplied. Multiply it by the texture. */
} mote_vertex;

/* One of the batches last filled as plain triangles, three vertices each, that face the same camera. Draw both sides.
 * They last until the next call. */
MOTE_API const mote_vertex* mote_get_vertices(mote_world* world, size_t batch, size_t* count);

/* ---- Drawing with Mote's shaders ----
 *
 * This gives a renderer of your own an effect's whole look. examples/own_renderer.c is one. The shaders take no vertex
 * attributes. Besides what its description lists, a draw needs those of these uniforms that its shaders have:
 *
 *     mat4 mote_view, mote_projection  The camera's.
 *     vec4 mote_viewport               Left, bottom, width and height, in pixels.
 *     usampler2D mote_data             The draw's `data`.
 *     ivec4 mote_range                 The draw's `range`.
 *     sampler2D mote_scene_depth, mote_scene_color
 *                                      Copies of the framebuffer, in which each pixel keeps its place.
 *     vec4 mote_depth_convention       A depth, times x plus y, is the projection's z. z is the depth where there is
 *                                      no scene. w is -1 if rows run against the projection's y. Usually (2, -1, 1, 1).
 */

typedef enum mote_language {
    MOTE_GLSL_330,
    MOTE_ESSL_300,
    /* For the Godot add-on. The whole shader is `vertex_shader`, and shaders/library/godot.glsl lists its inputs. */
    MOTE_GODOT_SPATIAL,
    MOTE_GODOT_CANVAS
} mote_language;

enum {
    MOTE_TARGET_LINEAR = 1,          /* It blends linear light. */
    MOTE_TARGET_SCENE_DEPTH = 2,     /* You can give mote_scene_depth. Otherwise nothing is soft. */
    MOTE_TARGET_SCENE_COLOR = 4,     /* You can give mote_scene_color. Otherwise what distorts is left out. */
    MOTE_TARGET_TRANSPARENT = 8,     /* Its alpha will let something show through, which multiplying then shades. */
    MOTE_TARGET_CLIP_FROM_ZERO = 16, /* The projection's z runs from 0, not from -1. */
    MOTE_TARGET_OVERDRAW = 32,       /* Count layers in red, 1/256 for each, in place of colours. */
    MOTE_TARGET_KEEP_LOOK = 64 /* Bring effects that were made for the other colour space near to their own look. */
};

/* What is drawn into. */
typedef struct mote_target {
    mote_language language;
    uint32_t flags;
    int32_t height; /* In pixels. Large sprites are then cut to their outlines, which saves filling. 0: never. */
} mote_target;

typedef struct mote_uniform {
    const char* name;
    int32_t components; /* From 1 for a float to 4 for a vec4. */
    float value[4];
} mote_uniform;

typedef struct mote_sampler {
    const char* name;
    uint64_t resource;
} mote_sampler;

/* They have OpenGL's values. */
typedef enum mote_factor {
    MOTE_ZERO = 0,
    MOTE_ONE = 1,
    MOTE_SRC_COLOR = 0x300,
    MOTE_ONE_MINUS_SRC_COLOR = 0x301,
    MOTE_ONE_MINUS_SRC_ALPHA = 0x303,
    MOTE_DST_COLOR = 0x306
} mote_factor;

enum {
    MOTE_DRAW_TESTS_DEPTH = 1,
    MOTE_DRAW_DECAL = 2,           /* It may lie on a surface, so give it a depth offset toward the camera. */
    MOTE_DRAW_READS_DEPTH = 4,     /* mote_scene_depth must be ready. */
    MOTE_DRAW_READS_COLOR = 8,     /* mote_scene_color must hold all that has been drawn before it. */
    MOTE_DRAW_OPAQUE = 16,         /* Write its depth if you may, and have that in mote_scene_depth for later draws. */
    MOTE_DRAW_READS_BACKDROP = 32, /* mote_scene_color must hold the scene, and need not hold earlier draws. */
    MOTE_DRAW_LIT = 64
};

/* How one emitter's particles, or its trails, are drawn. Draw both sides, and write no depth unless it is opaque.
 * It lasts until its effect is reloaded or unloaded. */
typedef struct mote_draw_description {
    const char* emitter;
    mote_batch_kind kind;
    uint32_t flags;
    mote_factor blend[4]; /* Of the source's colour and the destination's, then of their alphas. */
    uint64_t shader;      /* A hash of the two texts. Equal ones also have the same uniforms and samplers, in order. */
    const char* vertex_shader;
    const char* fragment_shader;
    uint64_t indices; /* A resource. */
    size_t uniform_count;
    const mote_uniform* uniforms;
    size_t sampler_count; /* At most 17. */
    const mote_sampler* samplers;
    uint64_t number; /* No other description of this world has had it, though one may have had this address. */
} mote_draw_description;

/* Each description that an effect's draws can have on a target, so that its shaders can be compiled when it is loaded.
 * NULL past the last. An instance that is graded, or has a parameter that `compiles`, brings further ones. */
MOTE_API const mote_draw_description* mote_get_description(mote_world* world, mote_effect effect,
                                                           const mote_target* target, size_t index);

enum { MOTE_DATA_WIDTH = 2048 };

/* One indexed, instanced draw of triangles. */
typedef struct mote_draw {
    const mote_draw_description* description;
    size_t batch;           /* Its index. A very large batch has several draws, and one that is out of sight none. */
    mote_instance instance; /* With MOTE_APART, and otherwise 0. */
    /* A texture of MOTE_DATA_WIDTH by data_rows texels, at most 2048, of four words each. Neighbouring draws share it,
     * so upload it only where the pointer changes. */
    const uint32_t* data;
    int32_t data_rows;
    int32_t range[4];
    int32_t index_count;  /* From the first. */
    int32_t repeat_count; /* The draw call's instances. */
} mote_draw;

/* The batches last filled, as draws, in order. They last as long as the batches, and until the next call.
 * Returns NULL only on failure. */
MOTE_API const mote_draw* mote_get_draws(mote_world* world, const mote_target* target, size_t* count);

typedef enum mote_resource_kind {
    MOTE_PIXELS, /* RGBA bytes, from the first row. Upload them as they are: the shaders do all converting. */
    MOTE_DATA,   /* Four 32-bit words for each texel, for a usampler2D. */
    MOTE_INDICES /* `width` of them, of 32 bits. */
} mote_resource_kind;

/* With none of these: filtered, clamped, and of one level. */
enum { MOTE_SAMPLE_NEAREST = 1, MOTE_SAMPLE_REPEAT = 2, MOTE_SAMPLE_MIPMAPS = 4 };

typedef struct mote_resource {
    mote_resource_kind kind;
    uint32_t sampling;
    int32_t width, height;
    const void* content;
} mote_resource;

/* A resource's number means the same content in every world and on every thread, so upload each once. This makes the
 * content, which lasts until it is closed. Pixels are scaled down to `largest_side`, which must be at least 2048 and
 * the same in every call. Returns NULL if the number is dead, or memory runs out. */
MOTE_API const mote_resource* mote_open_resource(uint64_t number, int32_t largest_side);
MOTE_API void mote_close_resource(const mote_resource* resource);
/* 0 once no loaded effect uses it. It never comes back, so your copy can be freed. */
MOTE_API int32_t mote_resource_exists(uint64_t number);

#ifdef __cplusplus
}
#endif
