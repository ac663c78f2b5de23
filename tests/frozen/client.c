/* A game written against the first release. It must build and pass, unchanged, against every later one. */
#include <mote.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures;
#define CHECK(holds) ((holds) ? 0 : (printf("line %d: %s\n", __LINE__, #holds), ++failures))
#define OK(call) CHECK((call) == MOTE_OK)
#define NEAR(a, b) CHECK((a) - (b) < 1e-3 && (b) - (a) < 1e-3)

static const char preset[] =
    "{\"version\": 1, \"pixels_per_meter\": 64, \"parameters\": {\"big\": 1}, \"world\": {\"colliders\": [{\"type\": "
    "\"sphere\", \"center\": [9, 9, 9]}]},"
    " \"emitters\": [{\"name\": \"ball\", \"life\": 9, \"gravity\": 1, \"emission\": {\"bursts\": [{\"count\": 1}]}, "
    "\"scale_by\": {\"size\": \"big\"},"
    " \"collision\": {\"response\": \"stick\"}, \"events\": [{\"on\": \"collision\"}], \"render\": {\"blend\": "
    "\"additive\"}}]}";

static void trace_floor(void* user, const mote_ray* rays, mote_hit* hits, size_t count) {
    (void)user;
    for (size_t i = 0; i < count; ++i) {
        if (rays[i].to.y < rays[i].radius) hits[i] = (mote_hit){{rays[i].to.x, 0, rays[i].to.z}, {0, 1, 0}};
    }
}

static void check_layouts(void) {
    CHECK(sizeof(mote_pose) == 28 && sizeof(mote_camera) == 128 && sizeof(mote_spawn_def) == 64 &&
          sizeof(mote_status) == 24);
    CHECK(sizeof(mote_particle) == 72 && sizeof(mote_sprite) == 32 && sizeof(mote_sprite_extra) == 32 &&
          sizeof(mote_frame) == 24);
    CHECK(sizeof(mote_strip_vertex) == 48 && sizeof(mote_vertex) == 36 && sizeof(mote_ray) == 28 &&
          sizeof(mote_hit) == 24);
    if (sizeof(void*) == 8)
        CHECK(sizeof(mote_world_def) == 56 && sizeof(mote_event) == 72 && sizeof(mote_batch) == 136 &&
              sizeof(mote_texture) == 40);
    CHECK(MOTE_FAILED == 4 && MOTE_MIRROR_Z == 16 && MOTE_GIVE_ALL == 31 && MOTE_EVENT_ARRIVE == 4);
    CHECK(MOTE_MESHES == 2 && MOTE_BLEND_SCREEN == 3 && MOTE_FACING_SURFACE == 4);
}

static void check_drawing(mote_world* world, mote_effect effect) {
    const mote_camera camera = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                                {0.1F, 0, 0, 0, 0, 0.1F, 0, 0, 0, 0, 0.1F, 0, 0, 0, 0, 1}};
    OK(mote_set_viewer(world, &camera));
    size_t count = 0;
    const mote_batch* batch = mote_fill_batches(world, &camera, &count);
    if (CHECK(count == 1)) return;
    CHECK(batch->kind == MOTE_SPRITES && batch->blend == MOTE_BLEND_ADDITIVE && batch->effect == effect &&
          batch->count == 1);
    CHECK(batch->sprites[0].size[0] == 2 && batch->sprites[0].color[3] == 65535 && batch->extras == NULL);
    mote_texture texture;
    OK(mote_get_texture(world, 0, &texture));
    CHECK(texture.frame_count == 1 && texture.frames[0].right == 1 && texture.pixels[3] == 0);
    const mote_vertex* vertices = mote_get_vertices(world, 0, &count);
    CHECK(count == 6 && vertices[0].color[0] == 1 && vertices[0].color[3] == 0);
}

int main(int argc, char** argv) {
    check_layouts();
    mote_world_def def;
    memset(&def, 0, sizeof def);
    def.trace = trace_floor;
    mote_world* world = mote_create_world(&def);
    CHECK(strlen(mote_version()) >= 5 && argc == 2 && mote_load_effect(world, argv[1]) != 0);
    CHECK(mote_load_effect(world, "absent.mote.json") == 0 &&
          strstr(mote_last_message(world), "absent.mote.json") != NULL);
    const mote_effect effect = mote_load_effect_from_memory(world, preset, sizeof preset - 1, NULL);
    CHECK(mote_pixels_per_meter(world, effect) == 64 && strcmp(mote_emitter_name(world, effect, 0), "ball") == 0);

    mote_spawn_def spawn = mote_default_spawn_def();
    spawn.flags = MOTE_KEEP | MOTE_OWN_SEED;
    spawn.pose.position.y = 5;
    const mote_instance ball = mote_spawn(world, effect, &spawn);
    const mote_vec3 gravity = {0, -10, 0};
    const float big = 2;
    OK(mote_set_gravity(world, 0, &gravity));
    OK(mote_set_wind(world, ball, &gravity));
    OK(mote_set_parameter(world, ball, "big", &big, 1));
    OK(mote_set_time_scale(world, ball, 2));
    OK(mote_step(world, 0.25));
    mote_particle seen[4];
    size_t count = 0;
    OK(mote_get_particles(world, ball, "ball", seen, 4, &count));
    NEAR(seen[0].position.y, 3.75);
    mote_vec3 low, high;
    OK(mote_get_bounds(world, ball, &low, &high));
    NEAR(high.y - low.y, 2.8284);
    check_drawing(world, effect);

    OK(mote_step(world, 0.5));
    const mote_event* event = mote_get_events(world, &count);
    if (!CHECK(count == 1 && event->kind == MOTE_EVENT_COLLISION && event->instance == ball)) NEAR(event->time, 1);

    OK(mote_move(world, ball, &spawn.pose));
    OK(mote_teleport(world, ball, &spawn.pose));
    OK(mote_move_collider(world, ball, 0, &spawn.pose));
    OK(mote_emit(world, ball, NULL, 2, NULL));
    OK(mote_emit_particles(world, ball, "ball", seen, 1, MOTE_GIVE_POSITION | MOTE_GIVE_COLOR));
    OK(mote_reload_effect(world, effect, preset, sizeof preset - 1));
    OK(mote_stop(world, ball));
    OK(mote_step(world, 0.1));
    mote_status status;
    OK(mote_get_status(world, ball, &status));
    CHECK(status.alive == 4 && !status.finished && !status.culled);
    OK(mote_seek(world, ball, 20));
    CHECK(mote_is_finished(world, ball));
    OK(mote_resume(world, ball));
    OK(mote_reset(world, ball));
    uint64_t hash = 0;
    OK(mote_get_hash(world, ball, &hash));
    OK(mote_kill(world, ball));
    CHECK(mote_kill(world, ball) == MOTE_BAD_HANDLE);
    OK(mote_unload_effect(world, effect));
    mote_destroy_world(world);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
