// Uses the library through its header. The two arguments are files to record to.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "surefoot.h"

#define EXPECT(condition) \
    if (!(condition)) fprintf(stderr, "abi.c:%d: %s\nlast error: %s\n", __LINE__, #condition, sf_last_error()), exit(1)
#define OK(call) EXPECT((call) == SF_OK)
#define NEAR(a, b) EXPECT(fabs((a) - (b)) < 0.05)
#define SIZED(Type, ...) (&(Type){.size = sizeof(Type), __VA_ARGS__})

static SfAssets dats;
static SfWorld world;
static SfBody me;

static SfPosition field(float x, float y, float z) { return sf_position(0xA9B40019, x, y, z, 0); }

static void run(SfWorld in, int ticks) {
    while (ticks--) OK(sf_world_step(in, 0.04));
}

static uint64_t hash(SfWorld of) {
    uint64_t out;
    OK(sf_world_hash(of, &out));
    return out;
}

static SfBodyState state(SfWorld in, SfBody body) {
    SfBodyState out;
    OK(sf_bodies_read(in, &body, 1, &out, sizeof out));
    return out;
}

static SfAnswer ask(SfQuery *query) {
    SfAnswer out;
    OK(sf_world_query(world, query, &out, sizeof out));
    return out;
}

static SfBody spawn(uint32_t kind, uint32_t object, SfPosition at) {
    SfBody out;
    OK(sf_body_spawn(world, SIZED(SfBodyDef, .kind = kind, .model = 0x02000001, .object = object, .position = at), &out));
    return out;
}

static void misuse_is_an_error_and_changes_nothing(void) {
    uint64_t before = hash(world);
    SfWorld gone;
    OK(sf_world_fork(world, &gone));
    OK(sf_world_destroy(gone));
    EXPECT(sf_world_destroy(gone) == SF_STALE_HANDLE && sf_world_step(gone, 0.04) == SF_STALE_HANDLE);
    EXPECT(sf_world_step(dats, 0.04) == SF_STALE_HANDLE && sf_body_remove(world, 0) == SF_STALE_HANDLE);
    EXPECT(sf_world_step(world, NAN) == SF_BAD_ARGUMENT);
    EXPECT(sf_body_spawn(world, SIZED(SfBodyDef, .model = 0x02000001), NULL) == SF_BAD_ARGUMENT);
    EXPECT(sf_body_command(world, me, NULL) == SF_BAD_ARGUMENT && !strcmp(sf_last_error(), "`command` is null"));
    EXPECT(sf_body_command(world, me, &(SfCommand){.kind = SF_COMMAND_STOP_ALL}) == SF_BAD_ARGUMENT);
    EXPECT(sf_body_command(world, me, SIZED(SfCommand, .kind = 999)) == SF_BAD_ARGUMENT);
    EXPECT(sf_assets_open("no-such-folder", &gone) == SF_BAD_DATA && strstr(sf_last_error(), "no-such-folder"));
    EXPECT(sf_world_restore(dats, (const uint8_t *)"{", 1, &gone) == SF_BAD_DATA);
    EXPECT(sf_world_receive_bytes(world, (uint8_t[]){0x4A, 0xF7, 0, 0, 1}, 5) == SF_BAD_DATA);
    EXPECT(hash(world) == before);
}

static void a_jump_raises_events_and_a_report(void) {
    SfEvent events[16];
    size_t count;
    uint8_t bytes[256];
    OK(sf_world_take_events(world, events, sizeof *events, 16, &count));
    OK(sf_world_set_local_player(world, me));
    OK(sf_body_command(world, me, SIZED(SfCommand, .kind = SF_COMMAND_SET_SKILLS, .vector = {100, 100, 0})));
    SfCommand *jump = SIZED(SfCommand, .kind = SF_COMMAND_JUMP, .value = 1);
    OK(sf_body_command(world, me, jump));
    EXPECT(sf_world_take_report(world, 7, NULL, 0, &count) == SF_TOO_SMALL);
    OK(sf_world_take_report(world, 7, bytes, sizeof bytes, &count));
    EXPECT(count > 12 && !memcmp(bytes, "\xB1\xF7\0\0\7\0\0\0\x1B\xF6\0\0", 12));
    run(world, 3);
    EXPECT(sf_body_command(world, me, jump) == SF_REFUSED);
    run(world, 60);
    OK(sf_world_take_events(world, events, sizeof *events, 1, &count));
    EXPECT(count == 1 && events[0].kind == SF_EVENT_LEFT_GROUND && events[0].body == me);
    OK(sf_world_take_events(world, events, sizeof *events, 16, &count));
    while (count && events[count - 1].kind != SF_EVENT_HIT_GROUND) count--;
    EXPECT(count);
}

static void queries_find_the_floor_and_a_creature(void) {
    SfBody other = spawn(SF_KIND_CREATURE, 2, field(84, 10, 94)), list[2];
    SfPosition eye = field(84, 7, 95), beyond = field(84, 12, 95);
    SfAnswer floor = ask(SIZED(SfQuery, .kind = SF_QUERY_FLOOR, .from = field(82, 7, 97), .value = 10));
    EXPECT(floor.status == (SF_ANSWER_FOUND | SF_ANSWER_WALKABLE));
    NEAR(floor.position.origin.z, 94);
    EXPECT(ask(SIZED(SfQuery, .kind = SF_QUERY_SPHERE, .body = me, .value = .1f, .from = eye, .to = beyond)).body == other);
    EXPECT(!ask(SIZED(SfQuery, .kind = SF_QUERY_SIGHT, .body = me, .value = .1f, .from = eye, .to = beyond)).status);
    EXPECT(ask(SIZED(SfQuery, .kind = SF_QUERY_CAMERA, .body = me, .from = eye, .to = field(84, 5, 90))).position.origin.z > 94);
    EXPECT(ask(SIZED(SfQuery, .kind = SF_QUERY_CELL, .from = field(84, 30, 99))).position.cell == 0xA9B4001A);
    NEAR(ask(SIZED(SfQuery, .kind = SF_QUERY_BODY, .body = me, .to = field(83, 7, 94))).position.origin.x, 83);
    size_t count;
    EXPECT(sf_world_bodies(world, list, 1, &count) == SF_TOO_SMALL && count == 2);
    OK(sf_world_bodies_within(world, &eye, 2, list, 2, &count));
    EXPECT(count == 1 && list[0] == me);
    float short_by;
    SfPosition reported = field(85, 10, 94);
    OK(sf_body_move_as_reported(world, other, &reported, &short_by));
    NEAR(short_by, 0);
    NEAR(state(world, other).position.origin.x, 85);
}

static void updates_pass_their_gates_typed_or_as_bytes(void) {
    SfBody other;
    OK(sf_body_find(world, 2, &other));
    SfUpdate *moved = SIZED(SfUpdate, .kind = SF_UPDATE_POSITION, .object = 2, .code = 1, .stamp = 1, .teleport = 1,
                            .position = field(88, 10, 94));
    OK(sf_world_receive(world, moved));
    NEAR(state(world, other).position.origin.x, 88);
    EXPECT(sf_world_receive(world, moved) == SF_DROPPED);
    OK(sf_world_receive_bytes(world, (uint8_t[]){0x4A, 0xF7, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0}, 12));
    EXPECT(!(state(world, other).status & SF_BODY_IN_WORLD));
}

static void a_fork_and_a_snapshot_go_on_as_the_original_does(void) {
    SfWorld fork, restored;
    size_t length;
    OK(sf_body_command(world, me, SIZED(SfCommand, .kind = SF_COMMAND_MOVE_TO, .position = field(80, 7, 94))));
    EXPECT(sf_world_save(world, NULL, 0, &length) == SF_TOO_SMALL);
    uint8_t *json = malloc(length);
    OK(sf_world_save(world, json, length, &length));
    OK(sf_world_restore(dats, json, length, &restored));
    free(json);
    OK(sf_world_fork(world, &fork));
    run(world, 40);
    EXPECT(hash(fork) != hash(world) && state(world, me).position.origin.x < 83.9);
    run(fork, 40), run(restored, 40);
    EXPECT(hash(fork) == hash(world) && hash(restored) == hash(world));
    OK(sf_world_destroy(fork));
    OK(sf_world_destroy(restored));
}

static void a_body_climbs_the_hosts_own_ramp(SfBlockDef *block, uint32_t cell) {
    SfWorld own;
    SfBody body;
    OK(sf_world_create(0, &own));
    OK(sf_world_build_block(own, block));
    OK(sf_body_spawn(own, SIZED(SfBodyDef, .kind = SF_KIND_PLAYER, .radius = .5f, .height = 1.8f,
                                .position = sf_position(cell, 34, 32, .1f, 0)), &body));
    OK(sf_body_command(own, body, SIZED(SfCommand, .kind = SF_COMMAND_DRIVE, .vector = {0, 4, 0})));
    run(own, 50);
    EXPECT(state(own, body).position.origin.z > 1.5 && state(own, body).status & SF_BODY_ON_WALKABLE);
    OK(sf_world_drop_block(own, block->block));
    EXPECT(state(own, body).status & SF_BODY_LOST);
    OK(sf_world_destroy(own));
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    OK(sf_assets_embedded(&dats));
    OK(sf_world_create(dats, &world));
    OK(sf_record_to_file(world, argv[1]));
    OK(sf_world_load_around(world, 0xA9B4, 0));
    me = spawn(SF_KIND_PLAYER, 1, field(84, 7, 94));
    run(world, 10);

    misuse_is_an_error_and_changes_nothing();
    a_jump_raises_events_and_a_report();
    queries_find_the_floor_and_a_creature();
    updates_pass_their_gates_typed_or_as_bytes();
    OK(sf_record_finish(world));
    OK(sf_record_keep_last(world, 1));
    a_fork_and_a_snapshot_go_on_as_the_original_does();
    OK(sf_record_save(world, argv[2]));

    SfVec3 corners[] = {{30, 30, 0}, {38, 30, 0}, {38, 34, 0}, {30, 30, 0}, {38, 34, 0}, {30, 34, 0},
                        {30, 34, 0}, {38, 34, 0}, {38, 42, 4}, {30, 34, 0}, {38, 42, 4}, {30, 42, 4}};
    SfPlane box[] = {{{1, 0, 0}, -30}, {{-1, 0, 0}, 38}, {{0, 1, 0}, -30}, {{0, -1, 0}, 42}, {{0, 0, 1}, 1}, {{0, 0, -1}, 8}};
    SfRoom room = {.index = 0x100, .planes = box, .plane_count = 6, .corners = corners, .corner_count = 12};
    float flat[81] = {0};
    a_body_climbs_the_hosts_own_ramp(SIZED(SfBlockDef, .block = 0x1010, .rooms = &room, .room_count = 1), 0x10100100);
    a_body_climbs_the_hosts_own_ramp(
        SIZED(SfBlockDef, .block = 0x1010, .heights = flat, .corners = corners + 6, .corner_count = 6), 0x1010000A);

    OK(sf_world_destroy(world));
    OK(sf_assets_destroy(dats));
    return 0;
}
