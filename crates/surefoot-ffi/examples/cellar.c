// Runs up the cellar ramp and prints the state hash, as cellar.rs does.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "surefoot.h"

static void check(SfStatus status) {
    if (status != SF_OK) {
        fprintf(stderr, "surefoot: %s\n", sf_last_error());
        exit(1);
    }
}

int main(void) {
    if (sf_abi_version() != SF_ABI_VERSION) {
        fputs("surefoot: the library does not match the header\n", stderr);
        return 1;
    }
    SfAssets dats;
    SfWorld world;
    check(sf_assets_embedded(&dats)); // or sf_assets_open("path/to/the/client", &dats)
    check(sf_world_create(dats, &world));
    check(sf_world_load_around(world, 0xA9B4, 1));

    SfBody me;
    SfBodyDef human;
    check(sf_body_def_default(&human, sizeof human));
    human.kind = SF_KIND_PLAYER;
    human.setup = 0x02000001;
    human.position = sf_position(0xA9B40147, 141.28f, 11.03f, 90.96f, 180);
    check(sf_body_spawn(world, &human, sizeof human, &me));

    SfCommand run = {.kind = SF_COMMAND_KEYS, .code = SF_KEY_FORWARD | SF_KEY_RUN};
    check(sf_body_command(world, me, &run, sizeof run));
    for (int tick = 0; tick < 90; tick++) check(sf_world_step(world, 1.0 / 30));

    SfBodyState end;
    uint64_t hash;
    check(sf_bodies_read(world, &me, 1, &end, sizeof end, 1));
    check(sf_world_hash(world, &hash));
    printf("cell %08" PRIX32 " height %.2f hash %016" PRIx64 "\n", end.position.cell, end.position.origin.z, hash);

    check(sf_destroy(world));
    check(sf_destroy(dats));
    return 0;
}
