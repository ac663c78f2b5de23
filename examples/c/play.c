/* Plays two seconds of each preset, and prints the hash that `mote sim --time 2` does. */
#include <inttypes.h>
#include <mote.h>
#include <stdio.h>

int main(int argc, char** argv) {
    mote_world* world = mote_create_world(NULL);
    for (int i = 1; i < argc; ++i) {
        const mote_effect effect = mote_load_effect(world, argv[i]);
        if (*mote_last_message(world)) fprintf(stderr, "%s\n", mote_last_message(world)); /* Warnings, too. */
        if (!effect) return 1;
        mote_spawn_def def = mote_default_spawn_def();
        def.flags = MOTE_KEEP;
        const mote_instance instance = mote_spawn(world, effect, &def);
        for (int frame = 0; frame < 120; ++frame) mote_step(world, 1.0 / 60);

        uint64_t hash = 0;
        mote_get_hash(world, instance, &hash);
        printf("%016" PRIx64 "\n", hash);
        mote_unload_effect(world, effect);
    }
    mote_destroy_world(world);
    return 0;
}
