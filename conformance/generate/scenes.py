"""Benchmark scenes that look like a server's tick and a client's frame.

A scenario cannot steer, so bodies that are held on keys keep to open ground or turn often, and those indoors go by
orders between spots with a clear line from one to the next. Few are stuck for long, as in a game.
"""

from __future__ import annotations

import json
import math
import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from .geometry import Vec
from .models import SETUPS
from .obstacles import resting_height, spheres_of
from .scenario import Book
from .world import World

Json = dict[str, Any]

HUMAN, SMALL, LARGE, MISSILE = "0x02000001", "0x02000002", "0x02000003", "0x02000004"
TABLE = "0x09000001"
TOWN, DUNGEON = 0xA9B4, 0x8A02
BOLT = ["missile", "align_path", "path_clipped", "inelastic", "report_collisions"]
RUN_SPEED = 4.0


class Spot(NamedTuple):
    """Where a body can stand, local to its landblock."""

    block: int
    x: float
    y: float
    z: float

    def distance(self, other: Spot) -> float:
        return math.dist(self[1:], other[1:]) if self.block == other.block else math.inf

    def bearing(self, other: Spot) -> int:
        return round(math.degrees(math.atan2(other.x - self.x, other.y - self.y))) % 360


class Land:
    """Finds free spots."""

    def __init__(self, world: World) -> None:
        self.world, self.book, self.rng = world, Book(world), random.Random()
        self.setups = {f"0x{setup.id:08X}": setup for setup in SETUPS}

    def spot(self, block: int, x: float, y: float, top: float, setup: str = HUMAN) -> Spot | None:
        """The place under a point, if a body stands there on easy ground and touches nothing."""
        if block != DUNGEON and not (2 < x < 190 and 2 < y < 190):
            return None
        obstacles, model, probe = self.book.obstacles(block), self.setups[setup], Vec(x, y, top)
        if (block == DUNGEON and not self.world.room_at(block, probe)) or obstacles.is_in_or_under_prop(probe):
            return None
        ground = obstacles.support(probe)
        if ground is None or ground.normal.z < 0.8:
            return None
        p = Vec(x, y, resting_height(model, 1, ground, x, y))
        spheres = spheres_of(model, p)
        room = self.world.room_at(block, spheres[0].centre)
        if (block == DUNGEON and not room) or (room and room.restriction) or not obstacles.is_clear(spheres):
            return None
        return Spot(block, x, y, p.z)

    def near(self, centre: Spot, least: float, most: float, setup: str = HUMAN) -> Spot | None:
        """A spot to which one can walk straight from another."""
        for _ in range(40):
            reach, angle = self.rng.uniform(least, most), self.rng.uniform(0, math.tau)
            here: Spot | None = centre
            strides = math.ceil(reach / 0.8)
            for i in range(1, strides + 1):
                last, gone = here or centre, reach * i / strides
                x, y = centre.x + gone * math.sin(angle), centre.y + gone * math.cos(angle)
                here = self.spot(centre.block, x, y, last.z + 1, setup)
                if not here or abs(here.z - last.z) > 0.55:
                    here = None
                    break
            if here:
                return here
        return None

    def outdoors(self, block: int, x: tuple[float, float], y: tuple[float, float]) -> Spot:
        while True:
            px, py = self.rng.uniform(*x), self.rng.uniform(*y)
            if found := self.spot(block, px, py, self.world.ground(block, px, py) + 1):
                return found

    def wilds(self) -> Spot:
        """Hills, forest, a long slope or a shore, far enough from the edge of the map."""
        areas = [(0xAAB3, (10, 90), (100, 180)), (0xA9B5, (20, 170), (10, 90)), (0xA8B4, (90, 180), (20, 170))]
        return self.outdoors(*self.rng.choice([*areas, (TOWN, (20, 170), (110, 180)), (0xAAB4, (10, 90), (20, 170))]))

    def street(self) -> Spot:
        return self.outdoors(TOWN, (70, 188), (4, 100))

    def indoors(self, block: int) -> Spot:
        while True:
            room = self.rng.choice(self.world.rooms[block])
            x, y = self.rng.uniform(room.low.x, room.high.x), self.rng.uniform(room.low.y, room.high.y)
            if room.contains(Vec(x, y, room.low.z + 1)) and (found := self.spot(block, x, y, room.low.z + 1)):
                return found

    def address(self, at: Spot, setup: str = HUMAN) -> Json:
        place = self.book.stage(at.block).address(Vec(*at[1:]), self.setups[setup])
        return {"cell": place["cell"], "position": [round(part, 3) for part in place["position"]]}


class Scene:
    """Bodies and events, with times in seconds."""

    def __init__(self, land: Land, name: str, about: str, seconds: float, rate: int = 30) -> None:
        self.land, self.rng, self.name, self.seconds, self.rate = land, land.rng, name, seconds, rate
        self.head: Json = {"name": name, "about": about, "dt": 1 / rate, "ticks": round(seconds * rate)}
        self.bodies: list[Json] = []
        self.events: list[Json] = []
        self.solids: list[tuple[Spot, float]] = []

    def add(self, kind: str, at: Spot, setup: str = HUMAN, **keys: Any) -> int:
        number = len(self.bodies) + 1
        body = {"id": number, "kind": kind, "setup": setup, **self.land.address(at, setup)}
        self.bodies.append(body | {"heading": self.rng.randrange(360)} | keys)
        return number

    def actor(self, kind: str, pick: Callable[[], Spot | None], setup: str = HUMAN) -> tuple[int, Spot] | None:
        """Adds an animated body where there is room for it."""
        radius = self.land.setups[setup].spheres[0].radius
        for _ in range(12):
            at = pick()
            if at and all(at.distance(other) > radius + size + 0.05 for other, size in self.solids):
                self.solids.append((at, radius))
                skills = {"run_skill": self.rng.randrange(100, 400, 10)} if kind == "player" else {}
                return self.add(kind, at, setup, motion_table=TABLE, **skills), at
        return None

    def do(self, time: float, body: int, action: str, **keys: Any) -> None:
        if (tick := 1 + round(time * self.rate)) <= self.head["ticks"]:
            self.events.append({"tick": tick, "body": body, "do": action, **keys})

    def times(self, least: float, most: float, start: float = 0) -> list[float]:
        times = [start + self.rng.uniform(0, least)]
        while times[-1] < self.seconds:
            times.append(times[-1] + self.rng.uniform(least, most))
        return times[:-1]

    def play(self, body: int) -> None:
        """Holds the run key, and turns, strafes, jumps or pauses every second or two."""
        self.do(0, body, "hold_run", on=True)
        self.do(0, body, "motion", command="walk_forward")
        for time in self.times(1.2, 2.4):
            roll, held = self.rng.random(), self.rng.uniform(0.4, 1.1)
            if roll < 0.7:
                key = self.rng.choice(["turn_left", "turn_right"] * 3 + ["sidestep_left", "sidestep_right"])
                self.do(time, body, "motion", command=key)
                self.do(time + held, body, "stop", command=key)
            elif roll < 0.85:
                self.do(time, body, "jump", extent=round(self.rng.uniform(0.2, 1), 1))
            else:
                self.do(time, body, "stop", command="walk_forward")
                self.do(time + held, body, "motion", command="walk_forward")

    def roam(self, body: int, at: Spot, reach: float, rest: float) -> None:
        """Goes by orders from spot to spot, resting up to so many seconds between."""
        time = self.rng.uniform(0, rest)
        while time < self.seconds and (goal := self.land.near(at, 2, reach)):
            self.do(time, body, "move_to", **self.land.address(goal))
            time += 1 + at.distance(goal) / 3 + self.rng.uniform(0, rest)
            at = goal

    def pack(self, quarry: int, at: Spot, size: int, reach: float, sticks: bool) -> None:
        """Monsters that chase a body. Those that stick are swinging at it, as in melee."""
        for _ in range(size):
            setup = self.rng.choice([HUMAN] * 6 + [SMALL] * 3 + [LARGE])
            if found := self.actor("creature", partial(self.land.near, at, 1.5, reach, setup), setup):
                arrival = 1.5 + found[1].distance(at) / 3 if sticks else self.seconds
                for time in self.times(1.5, 2.5):
                    if time < arrival:
                        self.do(time, found[0], "move_to", target=quarry)
                for time in self.times(0.9, 1.5, arrival):
                    self.do(time, found[0], "stick_to", target=quarry)

    def fight(self, pick: Callable[[], Spot], size: int, reach: float) -> None:
        """A player who shuffles about in the middle of a heap."""
        if found := self.actor("player", pick):
            self.roam(*found, reach=3, rest=4)
            self.pack(*found, size, reach, sticks=True)

    def hunt(self, pick: Callable[[], Spot], size: int) -> None:
        """A player who runs from a pack."""
        if found := self.actor("player", pick):
            self.play(found[0])
            self.pack(*found, size, 20, sticks=False)

    def shoot(self, at: Spot, mark: Spot) -> None:
        """A bolt at 20 m/s, put back and shot again every second or so."""
        muzzle, far = at._replace(z=at.z + 1.3), at.distance(mark)
        velocity = [round(20 * (b - a) / far, 1) for a, b in zip(at[1:], mark[1:])]
        bolt = self.add("object", muzzle, MISSILE, state=BOLT)
        for time in self.times(0.8, 1.4):
            self.do(time, bolt, "teleport", **self.land.address(muzzle, MISSILE), heading=0)
            self.do(time, bolt, "set_state", state=BOLT)
            self.do(time, bolt, "set_velocity", velocity=velocity)

    def mirror(self, body: int, at: Spot, rest: float) -> None:
        """A remote body: the server says how it runs and, each second, where it is."""
        time = self.rng.uniform(0, rest)
        while time < self.seconds and (goal := self.land.near(at, 4, 16)):
            lasts, heading = at.distance(goal) / RUN_SPEED, at.bearing(goal)
            self.do(time, body, "server_motion", forward="run_forward")
            for second in range(math.ceil(lasts)):
                x, y, z = (a + (b - a) * second / lasts for a, b in zip(at[1:], goal[1:]))
                if there := self.land.spot(at.block, x, y, z + 1):
                    self.do(time + second, body, "server_position", **self.land.address(there), heading=heading)
            self.do(time + lasts, body, "server_motion", forward="ready")
            self.do(time + lasts, body, "server_position", **self.land.address(goal), heading=heading)
            time, at = time + lasts + 0.1 + self.rng.uniform(0, rest), goal

    def idlers(self, count: int, pick: Callable[[], Spot]) -> None:
        """Monsters and townsfolk that nobody is near. One in five strolls."""
        for _ in range(count):
            if (found := self.actor("creature", pick)) and self.rng.random() < 0.2:
                self.roam(*found, reach=8, rest=8)

    def text(self) -> str:
        def rows(listed: list[Json]) -> str:
            return ",\n".join(json.dumps(row, separators=(",", ":")) for row in listed)

        events = sorted(self.events, key=lambda event: event["tick"])
        return (
            f'{json.dumps(self.head)[:-1]},\n"bodies": [\n{rows(self.bodies)}\n],\n"events": [\n{rows(events)}\n]}}\n'
        )


def runners(land: Land) -> Scene:
    scene = Scene(land, "runners", "300 players run, turn, strafe and jump by keys, in the wilds and the streets.", 12)
    for i in range(300):
        if found := scene.actor("player", land.street if i % 3 == 0 else land.wilds):
            scene.play(found[0])
    return scene


def melee(land: Land) -> Scene:
    scene = Scene(land, "melee", "Heaps of monsters close on a player and stick to it, mostly in the dungeon.", 12)
    for i in range(36):
        scene.fight(land.wilds if i % 3 == 0 else lambda: land.indoors(DUNGEON), 12 if i % 3 == 0 else 6, 9)
    return scene


def missiles(land: Land) -> Scene:
    scene = Scene(land, "missiles", "Bolts fly at 20 m/s at standing marks, in the streets and the dungeon.", 10)
    for i in range(200):
        at = land.indoors(DUNGEON) if i % 2 else land.street()
        if mark := land.near(at, 5, 20):
            scene.shoot(at, mark)
            if i % 4 < 2:
                scene.actor("creature", partial(Spot, *mark))
    return scene


def server(land: Land) -> Scene:
    scene = Scene(land, "server", "A server's tick: idle monsters, travellers, hunts, fights and bolts.", 12)

    def dungeon() -> Spot:
        return land.indoors(DUNGEON)

    for _ in range(16):
        scene.fight(dungeon, 5, 9)
        scene.fight(land.wilds, 6, 12)
        scene.hunt(land.wilds, 4)
    for i in range(60):
        if found := scene.actor("player", land.street if i % 2 else land.wilds):
            scene.play(found[0])
    for i in range(30):
        if found := scene.actor("player", dungeon if i % 3 else lambda: land.indoors(TOWN)):
            scene.roam(*found, reach=14, rest=0.5)
        if mark := land.near(at := dungeon() if i % 2 else land.wilds(), 5, 20):
            scene.shoot(at, mark)
    for count, pick in ((400, land.wilds), (120, dungeon), (40, land.street), (20, lambda: land.indoors(TOWN))):
        scene.idlers(count, pick)
    return scene


def client(land: Land) -> Scene:
    return in_town(Scene(land, "client", "A client's frames in a busy town: one player, and 150 remote bodies.", 20))


def frames(land: Land) -> Scene:
    return in_town(Scene(land, "frames", "The same as `client` at 144 frames a second, for `advance`.", 20, rate=144))


def in_town(scene: Scene) -> Scene:
    land = scene.land
    me = scene.actor("player", lambda: land.outdoors(TOWN, (110, 150), (45, 70)))
    assert me
    scene.head["observer"] = me[0]
    scene.play(me[0])
    for i in range(150):
        kind = "player" if i % 3 else "creature"
        found = scene.actor(kind, land.street if i % 4 else lambda: land.indoors(TOWN))
        if found and i % 5:
            scene.mirror(*found, rest=2)
    return scene


def write_scenes(world: World, seed: int) -> Iterator[tuple[str, str]]:
    """Each scene's name and text."""
    land = Land(world)
    for make in (runners, melee, missiles, server, client, frames):
        land.rng.seed(f"{seed}/{make.__name__}")
        yield make.__name__, make(land).text()
