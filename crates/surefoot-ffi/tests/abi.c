// Calls every function through the header. The two arguments are files to record to.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "surefoot.h"

#define EXPECT(condition) \
    if (!(condition)) fprintf(stderr, "abi.c:%d: %s\nlast error: %s\n", __LINE__, #condition, sf_last_error()), exit(1)
#define OK(call) EXPECT((call) == SF_OK)
#define NEAR(a, b) EXPECT(fabs((a) - (b)) < 0.05)
// A struct and its size, as two arguments.
#define SIZED(Type, ...) (&(Type){__VA_ARGS__}), sizeof(Type)
#define SEND(in, body, ...) sf_body_command(in, body, SIZED(SfCommand, __VA_ARGS__))
#define ASK(...) ask((SfQuery){__VA_ARGS__})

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
    OK(sf_bodies_read(in, &body, 1, &out, sizeof out, 1));
    return out;
}

static SfAnswer ask(SfQuery query) {
    SfAnswer out;
    OK(sf_world_query(world, &query, sizeof query, &out, sizeof out));
    return out;
}

// A human, unless there is a model.
static SfBody spawn(SfWorld in, SfBodyKind kind, uint32_t object, SfModel model, SfPosition at) {
    SfBodyDef def;
    SfBody out;
    OK(sf_body_def_default(&def, sizeof def));
    def.kind = kind, def.object_id = object, def.position = at;
    def.model = model, def.setup = model ? 0 : 0x02000001;
    OK(sf_body_spawn(in, &def, sizeof def, &out));
    return out;
}

static void values_cross_by_value(void) {
    SfPosition east = sf_position(0xAAB40001, 1, 2, 3, 90);
    EXPECT(east.rotation.x == 0 && east.rotation.y == 0);
    NEAR(east.rotation.z * east.rotation.w, -0.5);
    NEAR(sf_position_heading(east), 90);
    SfVec3 offset = sf_position_offset(field(84, 7, 94), east);
    EXPECT(offset.x == 109 && offset.y == -5 && offset.z == -91);
    EXPECT(sf_skills_run_rate((SfSkills){.run = 200}) > sf_skills_run_rate((SfSkills){.run = 200, .exhausted = 1}));
    EXPECT(sf_order_default().run_threshold == 15);
}

// As on MSVC's stack and .NET's heap, where a pointer has 32 bits.
static void a_handle_need_be_aligned_only_as_a_pointer_is(void) {
    _Alignas(8) uint64_t room[2];
    void *place = (char *)room + sizeof(void *);
    SfBodyState found;
    OK(sf_body_find(world, 1, place));
    OK(sf_bodies_read(world, place, 1, &found, sizeof found, 1));
    EXPECT(found.body == me);
}

static void a_failure_has_a_message(void) {
    SfAssets none;
    EXPECT(sf_body_command(world, me, NULL, sizeof(SfCommand)) == SF_BAD_ARGUMENT);
    EXPECT(!strcmp(sf_last_error(), "`command` is null"));
    EXPECT(sf_assets_open("no-such-folder", &none) == SF_BAD_DATA && strstr(sf_last_error(), "no-such-folder"));
}

static void a_jump_reaches_another_client_by_way_of_a_server(void) {
    SfWorld onlooker;
    SfWorldState client;
    OK(sf_world_fork(world, &onlooker));
    OK(sf_world_set_local_player(world, me));
    OK(sf_world_read(world, &client, sizeof client));
    EXPECT(client.local_player == me && client.time > 0.39);
    OK(SEND(world, me, .kind = SF_COMMAND_SET_SKILLS, .skills = {.run = 100, .jump = 100}));
    OK(SEND(world, me, .kind = SF_COMMAND_JUMP, .value = 1));
    EXPECT(SEND(world, me, .kind = SF_COMMAND_JUMP, .value = 1) == SF_REFUSED);
    EXPECT(sf_last_refusal() == SF_REFUSAL_AIRBORNE);

    SfReport sent, heard;
    uint8_t bytes[256];
    size_t count, length;
    OK(sf_world_take_reports(world, &sent, sizeof sent, 1, &count));
    EXPECT(count == 1 && sent.kind == SF_REPORT_JUMP);
    OK(sf_report_encode(&sent, sizeof sent, 7, bytes, sizeof bytes, &length));
    EXPECT(length > 12 && !memcmp(bytes, "\xB1\xF7\0\0\7\0\0\0\x1B\xF6\0\0", 12));
    OK(sf_report_decode(bytes, length, &heard, sizeof heard));

    SfRelay relay = {.object_id = 1, .run_rate = 1};
    SfUpdate updates[2];
    SfDelivery delivery;
    SfReceipt receipt;
    OK(sf_relay_report(&relay, sizeof relay, &heard, sizeof heard, updates, sizeof *updates, 2, &count));
    EXPECT(count == 2 && relay.stamps.vector == 1);
    OK(sf_update_encode(&updates[1], sizeof *updates, bytes, sizeof bytes, &length));
    OK(sf_world_receive_bytes(onlooker, bytes, length, &delivery, sizeof delivery));
    EXPECT(delivery.body == me && delivery.receipt == SF_RECEIPT_APPLIED && state(onlooker, me).velocity.z > 4);
    OK(sf_world_receive(onlooker, &updates[1], sizeof *updates, &receipt));
    EXPECT(receipt == SF_RECEIPT_STALE);
    OK(sf_destroy(onlooker));
}

static void the_jump_is_drawn_and_ends_on_the_ground(void) {
    SfMotion motion;
    SfFrame pose[3];
    SfEvent event = {0};
    size_t count;
    SfBool hangs = 1;
    OK(sf_body_on_invented_floor(world, me, &hangs));
    EXPECT(!hangs);
    OK(sf_body_motion(world, me, &motion));
    EXPECT(motion.style == SF_MOTION_NON_COMBAT);
    OK(sf_body_pose(world, me, pose, 3, &count));
    EXPECT(count == 3 && pose[2].origin.z > 1);
    do OK(sf_world_take_events(world, &event, sizeof event, 1, &count));
    while (count);
    EXPECT(event.kind == SF_EVENT_LEFT_GROUND && event.body == me);
    for (int frame = 0; frame < 90 && event.kind != SF_EVENT_HIT_GROUND; frame++) {
        SfBool ticked;
        OK(sf_world_advance(world, 0.04, &ticked));
        EXPECT(ticked);
        OK(sf_world_take_events(world, &event, sizeof event, 1, &count));
    }
    EXPECT(event.kind == SF_EVENT_HIT_GROUND);
    run(world, 10);
}

static void queries_find_the_floor_and_a_creature(void) {
    SfBody other = spawn(world, SF_KIND_CREATURE, 2, 0, field(84, 10, 94)), list[2];
    SfPosition eye = field(84, 7, 95), beyond = field(84, 12, 95), reported = field(85, 10, 94);
    SfAnswer floor = ASK(.kind = SF_QUERY_FLOOR, .from = field(82, 7, 97), .depth = 10);
    EXPECT(floor.found && floor.walkable);
    NEAR(floor.position.origin.z, 94);
    EXPECT(ASK(.kind = SF_QUERY_SPHERE, .body = me, .radius = .1f, .from = eye, .to = beyond).body == other);
    size_t count;
    EXPECT(sf_world_bodies(world, list, 1, &count) == SF_TOO_SMALL && count == 2);
    OK(sf_world_bodies_within(world, &eye, 2, list, 2, &count));
    EXPECT(count == 1 && list[0] == me);
    float short_by;
    OK(sf_body_move_as_reported(world, other, &reported, &short_by));
    NEAR(short_by, 0);
    NEAR(state(world, other).position.origin.x, 85);
    OK(sf_body_find(world, 2, list));
    OK(sf_body_remove(world, list[0]));
    EXPECT(sf_body_remove(world, other) == SF_STALE_HANDLE);
}

static void a_fork_and_a_snapshot_go_on_as_the_original_does(void) {
    SfWorld fork, restored;
    size_t length;
    double gravity;
    OK(sf_world_set_rule(world, "gravity", -5));
    OK(sf_world_set_barrier(world, 9, SF_BARRIER_GUESTS, (uint32_t[]){1, 2}, 2));
    OK(SEND(world, me, .kind = SF_COMMAND_MOVE_TO, .position = field(80, 7, 94), .order = sf_order_default()));
    EXPECT(sf_world_save(world, NULL, 0, &length) == SF_TOO_SMALL);
    uint8_t *json = malloc(length);
    OK(sf_world_save(world, json, length, &length));
    OK(sf_world_restore(dats, json, length, &restored));
    free(json);
    OK(sf_world_rule(restored, "gravity", &gravity));
    EXPECT(gravity == -5);
    OK(sf_world_fork(world, &fork));
    OK(sf_world_set_threads(fork, 2));
    run(world, 40);
    EXPECT(hash(fork) != hash(world) && state(world, me).position.origin.x < 83.9);
    run(fork, 40), run(restored, 40);
    EXPECT(hash(fork) == hash(world) && hash(restored) == hash(world));
    OK(sf_destroy(fork));
    OK(sf_destroy(restored));
}

static void a_body_climbs_the_hosts_own_ramp(SfBlockDef def, uint32_t cell) {
    SfWorld own;
    SfBlock block;
    SfModel walker;
    OK(sf_world_create(0, &own));
    OK(sf_block_create(&def, sizeof def, &block));
    OK(sf_world_load_block(own, block));
    OK(sf_model_walker(.5f, 1.8f, &walker));
    SfBody body = spawn(own, SF_KIND_PLAYER, 0, walker, sf_position(cell, 34, 32, .1f, 0));
    OK(sf_destroy(block));
    OK(sf_destroy(walker));
    OK(SEND(own, body, .kind = SF_COMMAND_DRIVE, .vector = {0, 4, 0}));
    run(own, 50);
    EXPECT(state(own, body).position.origin.z > 1.5 && state(own, body).status & SF_BODY_ON_WALKABLE);
    OK(sf_world_drop_block(own, def.id));
    EXPECT(state(own, body).status & SF_BODY_LOST);
    OK(sf_destroy(own));
}

static void a_ramp_may_be_a_rooms_floor_or_a_fixture(void) {
    SfVec3 corners[] = {{30, 30, 0}, {38, 30, 0}, {38, 34, 0}, {30, 30, 0}, {38, 34, 0}, {30, 34, 0},
                        {30, 34, 0}, {38, 34, 0}, {38, 42, 4}, {30, 34, 0}, {38, 42, 4}, {30, 42, 4}};
    SfPlane box[] = {{{1, 0, 0}, -30}, {{-1, 0, 0}, 38}, {{0, 1, 0}, -30}, {{0, -1, 0}, 42}, {{0, 0, 1}, 1}, {{0, 0, -1}, 8}};
    SfRoom room = {.index = 0x100, .planes = box, .plane_count = 6, .corners = corners, .corner_count = 12};
    SfBlockDef indoors = {.id = 0x1010, .rooms = &room, .room_size = sizeof room, .room_count = 1};
    a_body_climbs_the_hosts_own_ramp(indoors, 0x10100100);

    float flat[81] = {0};
    SfVec3 slope[] = {{-4, 0, 0}, {4, 0, 0}, {4, 8, 4}, {-4, 0, 0}, {4, 8, 4}, {-4, 8, 4}};
    SfFixture ramp = {.frame.origin = {34, 34, 0}};
    OK(sf_model_create(SIZED(SfModelDef, .corners = slope, .corner_count = 6), &ramp.model));
    SfBlockDef outdoors = {.id = 0x1010, .heights = flat, .height_count = 81};
    outdoors.fixtures = &ramp, outdoors.fixture_size = sizeof ramp, outdoors.fixture_count = 1;
    a_body_climbs_the_hosts_own_ramp(outdoors, 0x1010000A);
    OK(sf_destroy(ramp.model));
}

static void a_block_is_read_apart_from_the_world(void) {
    SfBlock block;
    uint16_t ids[2];
    size_t count;
    OK(sf_block_read(dats, 0x0101, &block));
    EXPECT(block == 0);
    OK(sf_block_read(dats, 0xA7B4, &block));
    OK(sf_world_load_block(world, block));
    OK(sf_destroy(block));
    OK(sf_world_blocks(world, ids, 2, &count));
    EXPECT(count == 2 && ids[0] == 0xA7B4 && ids[1] == 0xA9B4);
}

// A world of its own for each of a server's tests, with a player and, 4 m east of it, a fighter.
static SfWorld server;
static SfBody player, fighter;
static SfBodyDef fighter_def;

static void serve(void (*test)(void)) {
    OK(sf_world_create(dats, &server));
    OK(sf_world_load_around(server, 0xA9B4, 0));
    OK(sf_body_def_default(&fighter_def, sizeof fighter_def));
    fighter_def.kind = SF_KIND_CREATURE, fighter_def.setup = 0x02000021, fighter_def.position = field(88, 7, 94);
    player = spawn(server, SF_KIND_PLAYER, 1, 0, field(84, 7, 94));
    OK(sf_body_spawn(server, &fighter_def, sizeof fighter_def, &fighter));
    run(server, 30);
    test();
    OK(sf_destroy(server));
}

static void bodies_are_measured(void) {
    SfMeasures measures;
    SfBool touch;
    float gap;
    OK(sf_body_measure(server, fighter, &measures, sizeof measures));
    NEAR(measures.height, 1.835);
    NEAR(measures.walk_speed, 3.12);
    NEAR(measures.run_speed, 4);
    NEAR(measures.turn_speed, 85.94);
    OK(sf_bodies_distance(server, player, fighter, &gap));
    NEAR(gap, 4 - 2 * measures.radius);
    OK(sf_bodies_touch(server, player, fighter, &touch));
    EXPECT(!touch);
    OK(sf_body_move_as_reported(server, player, &fighter_def.position, &gap));
    OK(SEND(server, player, .kind = SF_COMMAND_SET_SCALE, .value = 2));
    OK(sf_bodies_touch(server, player, fighter, &touch));
    EXPECT(touch);
    EXPECT(sf_skills_jump_cost((SfSkills){0}, 1, 0) == 6 && sf_skills_jump_cost((SfSkills){0}, 1, 1) > 6);

    SfBodyState read[2];
    OK(sf_body_remove(server, player));
    OK(sf_bodies_try_read(server, (SfBody[]){player, fighter}, 2, read, sizeof *read, 2));
    EXPECT(read[0].body == 0 && read[1].body == fighter);
}

static void an_attack_comes_when_it_was_timed_to(void) {
    SfSlot attack = {.command = 0x10000063, .speed = 2};
    SfTimedHook hook;
    SfMeasures measures;
    SfEvent events[16];
    SfFrame pose[3];
    size_t count;
    float seconds;
    OK(sf_body_time_motion(server, fighter, SF_MOTION_NONE, attack.command, attack.speed, &seconds, &hook, 1, &count));
    EXPECT(count == 1 && hook.kind == 3 && hook.seconds < seconds);
    EXPECT(sf_body_time_motion(server, player, SF_MOTION_NONE, attack.command, 1, &seconds, NULL, 0, &count) == SF_REFUSED);

    OK(sf_world_set_event_mask(server, SF_HEAR_ATTACK_HOOKS));
    OK(sf_world_take_events(server, events, sizeof *events, 16, &count));
    OK(SEND(server, fighter, .kind = SF_COMMAND_PLAY, .motion = attack));
    int ticks = 0;
    for (count = 0; count == 0 && ticks < 50; ticks++) {
        run(server, 1);
        OK(sf_world_take_events(server, events, sizeof *events, 16, &count));
    }
    NEAR(ticks * 0.04, hook.seconds);
    OK(sf_body_measure(server, fighter, &measures, sizeof measures));
    OK(sf_body_blended_pose(server, fighter, pose, 3, &count));
    EXPECT(measures.is_animating && count == 3);
    run(server, 50);
    OK(sf_body_measure(server, fighter, &measures, sizeof measures));
    OK(sf_world_take_events(server, events, sizeof *events, 16, &count));
    EXPECT(!measures.is_animating && count == 0);
}

static void places_are_asked_about(void) {
    SfPosition here = field(84, 7, 94), there = field(84, 12, 94);
    SfFit fit;
    OK(sf_world_fit(server, &fighter_def, sizeof fighter_def, &fit, sizeof fit));
    EXPECT(fit.obstacle == SF_OBSTACLE_BODY && fit.body == fighter);
    OK(sf_body_fit(server, fighter, &there, &fit, sizeof fit));
    EXPECT(fit.obstacle == SF_OBSTACLE_NONE && fit.position.cell == there.cell);

    SfBody seen[4];
    size_t count;
    EXPECT(sf_world_visible_cells(server, here.cell, NULL, 0, &count) == SF_TOO_SMALL && count > 64);
    OK(sf_world_visible_bodies(server, here.cell, seen, 4, &count));
    EXPECT(count == 2);

    SfPosition sea = sf_position(0xA7B40001, 9, 9, 0, 0), dungeon = sf_position(0x8A020100, 10, -60, -12, 0);
    SfGround ground;
    OK(sf_world_load_around(server, 0xA7B4, 0));
    OK(sf_world_load_around(server, 0x8A02, 0));
    OK(sf_world_ground(server, &here, &ground, sizeof ground));
    EXPECT(ground.found && ground.height == 94 && ground.water_depth == 0 && !ground.is_sea && !ground.is_dungeon);
    OK(sf_world_ground(server, &sea, &ground, sizeof ground));
    EXPECT(ground.water_depth > 0 && ground.is_sea);
    OK(sf_world_ground(server, &dungeon, &ground, sizeof ground));
    EXPECT(ground.is_dungeon);

    SfLaunch launch;
    OK(sf_world_aim(server, &here, &there, &(SfVec3){0, 0, 0}, 10, 1, &launch, sizeof launch));
    NEAR(launch.velocity.z, 2.45);
    OK(sf_world_aim(server, &here, &there, &(SfVec3){6, 0, 0}, 10, 0, &launch, sizeof launch));
    EXPECT(launch.found && launch.seconds == 0.625 && launch.velocity.x == 6 && launch.velocity.z == 0);
}

static void an_order_gives_up_unless_it_is_from_a_header_without_patience(void) {
    SfCommand order = {.kind = SF_COMMAND_MOVE_TO, .position = field(80, 7, 94), .order = sf_order_default(), .patience = 1};
    SfEvent events[16];
    size_t count;
    OK(sf_world_set_event_mask(server, SF_HEAR_OUTCOMES));
    OK(sf_body_command(server, fighter, &order, offsetof(SfCommand, patience)));
    run(server, 200);
    EXPECT(state(server, fighter).status & SF_BODY_HAS_ORDER);
    OK(sf_body_command(server, fighter, &order, sizeof order));
    OK(sf_world_take_events(server, events, sizeof *events, 16, &count));
    run(server, 200);
    OK(sf_world_take_events(server, events, sizeof *events, 16, &count));
    EXPECT(count == 1 && events[0].kind == SF_EVENT_ORDER_FAILED && events[0].code == SF_REFUSAL_NO_PROGRESS);
}

static void reports_are_judged(void) {
    SfReport report = {.kind = SF_REPORT_POSITION, .position = field(84, 12, 94), .contact = 1};
    SfJudgement judgement;
    OK(SEND(server, player, .kind = SF_COMMAND_SET_SKILLS));
    OK(sf_referee_start(server, player, &(SfStamps){0}, 0));
    OK(sf_referee_fly(server, 0.5));
    OK(sf_referee_judge(server, player, &report, sizeof report, 1, &judgement, sizeof judgement));
    EXPECT(judgement.verdict == SF_VERDICT_HONEST && state(server, player).position.origin.y == 12);
    report.position.origin.z += 50;
    OK(sf_referee_judge(server, player, &report, sizeof report, 2, &judgement, sizeof judgement));
    EXPECT(judgement.verdict == SF_VERDICT_FLIGHT && judgement.position.origin.z == 94);
    report.position = sf_position(0xA9B40029, 124, 22, 94, 0);
    OK(sf_referee_judge(server, player, &report, sizeof report, 2, &judgement, sizeof judgement));
    EXPECT(judgement.verdict == SF_VERDICT_SPEED && judgement.measured > judgement.allowed);
    OK(sf_referee_allow(server, player, 40, 2));
    OK(sf_referee_judge(server, player, &report, sizeof report, 2, &judgement, sizeof judgement));
    EXPECT(judgement.verdict == SF_VERDICT_HONEST);
    EXPECT(sf_referee_allow(server, fighter, 1, 0) == SF_STALE_HANDLE);
}

static SfNavigator navigator;
static SfRouteOptions options;
static SfLeg legs[16];
static size_t leg_count;

static SfRoute route_to(SfPosition to) {
    SfRoute route;
    OK(sf_navigator_route(navigator, server, player, &to, &options, sizeof options, &route, sizeof route, legs, sizeof *legs, 16, &leg_count));
    return route;
}

static int dungeon_is_baked(void) {
    SfBaker baker;
    OK(sf_baker_create(navigator, server, 0x8A02, &baker));
    if (baker) OK(sf_destroy(baker));
    return !baker;
}

static void a_block_is_baked_in_slices(void) {
    SfBaker baker;
    SfBool finished;
    OK(sf_baker_create(navigator, server, 0x8A02, &baker));
    OK(sf_baker_work(baker, 100, &finished));
    EXPECT(!finished);
    while (!finished) OK(sf_baker_work(baker, 10000, &finished));
    OK(sf_navigator_insert(navigator, baker));
    EXPECT(dungeon_is_baked());
    OK(sf_navigator_forget(navigator, 0x8A02));
    OK(sf_navigator_insert(navigator, baker));
    EXPECT(!dungeon_is_baked());
    OK(sf_destroy(baker));

    OK(sf_baker_create(navigator, server, 0x8A02, &baker));
    OK(sf_baker_work(baker, UINT32_MAX, &finished));
    EXPECT(finished);
    OK(sf_navigator_set_avoided(navigator, SIZED(SfAvoidedPlace, .position = state(server, player).position, .radius = 1), 1));
    OK(sf_navigator_insert(navigator, baker));
    EXPECT(!dungeon_is_baked());
    OK(sf_navigator_set_avoided(navigator, NULL, 0, 0));
    OK(sf_destroy(baker));
    EXPECT(sf_navigator_insert(navigator, baker) == SF_STALE_HANDLE);
}

// With `apply` at 0, the host gives each command.
static void follow(SfPosition to, SfControls controls, SfBool apply) {
    SfFollower follower;
    SfFollowerState now = {.status = SF_FOLLOWER_MOVING};
    SfCommand command;
    OK(sf_follower_create(navigator, player, 0, &to, controls, &options, sizeof options, &follower));
    for (int tick = 0; tick < 500 && now.status == SF_FOLLOWER_MOVING; tick++) {
        OK(sf_follower_update(follower, server, apply, &now, sizeof now, &command, sizeof command));
        if (!apply && command.kind) OK(sf_body_command(server, player, &command, sizeof command));
        EXPECT(command.kind != SF_COMMAND_KEYS || command.code == now.keys);
        EXPECT(tick || sf_follower_legs(follower, NULL, sizeof *legs, 0, &leg_count) == SF_TOO_SMALL);
        run(server, 1);
    }
    SfVec3 miss = sf_position_offset(state(server, player).position, to);
    EXPECT(now.status == SF_FOLLOWER_ARRIVED && hypot(miss.x, miss.y) <= 0.5 && fabs(miss.z) < 0.1);
    OK(sf_destroy(follower));
}

static void routes_are_found_and_followed(void) {
    SfPosition start = sf_position(0x8A02013F, 70, -54, -11.995, 0), step = sf_position(0x8A020141, 68, -46, -11.445, 0),
               ledge = sf_position(0x8A020143, 76, -46, -10.995, 0), pit = sf_position(0x8A020110, 6.25, -49.25, -14.995, 0);
    OK(sf_world_load_around(server, 0x8A02, 0));
    OK(SEND(server, player, .kind = SF_COMMAND_SET_SKILLS, .skills = {.run = 100, .jump = 100}));
    OK(SEND(server, player, .kind = SF_COMMAND_TELEPORT, .position = start));
    run(server, 10);
    OK(sf_navigator_create(server, player, &navigator));
    OK(sf_route_options_default(&options, sizeof options));
    a_block_is_baked_in_slices();

    SfRoute route = route_to(ledge);
    size_t jumps = 0;
    for (size_t leg = 0; leg < leg_count; leg++) jumps += legs[leg].kind == SF_LEG_JUMP && legs[leg].extent > 0;
    EXPECT(route.found && route.reason == SF_REASON_NONE && route.length > 10 && route.seconds == 0 && jumps == 1);
    EXPECT(sf_navigator_route(navigator, server, player, &ledge, &options, sizeof options, &route, sizeof route, NULL, 0, 0, &leg_count) == SF_TOO_SMALL);
    EXPECT(sf_navigator_route(navigator, server, player, &ledge, SIZED(SfRouteOptions, 0), &route, sizeof route, NULL, 0, 0, &leg_count) == SF_BAD_ARGUMENT);
    follow(step, SF_CONTROLS_ORDERS, 0);
    follow(ledge, SF_CONTROLS_KEYS, 1);

    uint32_t portal;
    options.jumps = 0;
    route = route_to(pit);
    EXPECT(!route.found && route.reason == SF_REASON_NO_ROUTE && leg_count == 0 && route.nearest.origin.z > -13);
    OK(sf_navigator_add_portal(navigator, &ledge, &pit, &portal));
    EXPECT(route_to(pit).found && legs[leg_count - 1].to.cell == pit.cell && portal == 0);
    pit.origin.x = NAN;
    EXPECT(route_to(pit).reason == SF_REASON_NO_GOAL && sf_navigator_add_portal(navigator, &ledge, &pit, &portal) == SF_BAD_ARGUMENT);
    OK(sf_destroy(navigator));
}

int main(int argc, char **argv) {
    EXPECT(argc == 3 && sf_abi_version() == SF_ABI_VERSION);
    OK(sf_assets_embedded(&dats));
    OK(sf_world_create(dats, &world));
    OK(sf_record_to_file(world, argv[1]));
    OK(sf_world_load_around(world, 0xA9B4, 0));
    me = spawn(world, SF_KIND_PLAYER, 1, 0, field(84, 7, 94));
    run(world, 10);

    values_cross_by_value();
    a_handle_need_be_aligned_only_as_a_pointer_is();
    a_failure_has_a_message();
    a_jump_reaches_another_client_by_way_of_a_server();
    the_jump_is_drawn_and_ends_on_the_ground();
    queries_find_the_floor_and_a_creature();
    a_block_is_read_apart_from_the_world();
    serve(bodies_are_measured);
    serve(an_attack_comes_when_it_was_timed_to);
    serve(places_are_asked_about);
    serve(an_order_gives_up_unless_it_is_from_a_header_without_patience);
    serve(reports_are_judged);
    serve(routes_are_found_and_followed);
    OK(sf_record_finish(world));
    OK(sf_record_keep_last(world, 1));
    a_fork_and_a_snapshot_go_on_as_the_original_does();
    OK(sf_record_save(world, argv[2]));
    a_ramp_may_be_a_rooms_floor_or_a_fixture();

    OK(sf_destroy(world));
    OK(sf_destroy(dats));
    return 0;
}
