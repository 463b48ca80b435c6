#!/usr/bin/env python3
"""A belt engine that speaks floorproof's protocol, in whole micrometres.

    floorproof conform --engine 'python3 examples/clients/belts.py'

A name such as belt/merge is a rule: `floorproof rules belt/merge` prints it.
"""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]
Cell = tuple[int, int, int]  # x, y and level
Side = tuple[int, int]  # one step along x and y

CM = 10_000
TILE = 100 * CM
MICROSECONDS = 1_000_000
SIDES = {"east": (1, 0), "south": (0, 1), "west": (-1, 0), "north": (0, -1)}


def micrometres(centimetres: float) -> int:
    return round(centimetres * CM)


def opposite(side: Side) -> Side:
    return -side[0], -side[1]


def towards(start: Cell, end: Cell) -> Side:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def cell_of(request: Json) -> Cell:
    return request["at"][0], request["at"][1], request.get("level", 0)


@dataclass(eq=False)
class Stack:
    kind: str
    at: int  # along the tile or the run that lists it
    budget: int = 0  # the travel that it has left in this pass


@dataclass(eq=False)
class Tile:
    """Stacks rest on tiles between passes, so no edit or rebuild has to move them."""

    cell: Cell
    serial: int
    front: Side
    back: Side  # the side that it was laid from
    slopes: set[Side]  # the sides on which it is a ramp
    stacks: list[Stack] = field(default_factory=list)


Links = dict[Tile, Tile]


@dataclass(eq=False)
class Run:
    tiles: list[Tile]
    ring: bool
    spacing: int
    stacks: list[Stack] = field(default_factory=list)  # rear first

    @property
    def length(self) -> int:
        return len(self.tiles) * TILE

    def read_tiles(self, budget: int = 0) -> None:
        self.stacks = [
            Stack(stack.kind, index * TILE + stack.at, budget)
            for index, tile in enumerate(self.tiles)
            for stack in tile.stacks
        ]
        # Edits can leave two stacks on one spot. The sort is stable, so the later stays ahead.
        self.stacks.sort(key=lambda stack: stack.at)

    def write_tiles(self) -> None:
        for tile in self.tiles:
            tile.stacks = []
        for stack in self.stacks:
            # section/cut: a boundary belongs to the tile ahead, if there is one.
            at = stack.at % self.length if self.ring else stack.at
            index = min(at // TILE, len(self.tiles) - 1)
            self.tiles[index].stacks.append(Stack(stack.kind, at - index * TILE))

    def distances(self, point: int) -> list[int]:
        """How far each stack is ahead of the point. On a ring each is also behind it."""
        ahead = [stack.at - point for stack in self.stacks]
        if self.ring:
            return [gap % self.length - lap for gap in ahead for lap in (0, self.length)]
        return ahead

    def advance(self) -> None:
        """belt/advance and belt/ring. A stack that is too close waits; it never backs up."""
        limit = self.length
        for stack in reversed(self.stacks):
            travel = stack.budget if self.ring else max(0, min(stack.budget, limit - stack.at))
            stack.at += travel
            stack.budget -= travel
            limit = stack.at - self.spacing

    def take_merge(self, source: Run, centre: int) -> None:
        """belt/merge: takes at most one stack, from the end of the source."""
        if not source.stacks or source.stacks[-1].at < source.length:
            return
        stack = source.stacks[-1]
        gaps = self.distances(centre)
        limits = [gap - self.spacing for gap in gaps if gap >= 0]
        if not self.ring:
            limits.append(self.length - centre)
        travel = min([stack.budget, *limits])
        if travel < 0 or any(travel - gap < self.spacing for gap in gaps if gap < 0):
            return
        source.stacks.pop()
        self.stacks.append(Stack(stack.kind, centre + travel, stack.budget - travel))
        self.stacks.sort(key=lambda other: other.at)
        source.advance()


class Floor:
    def __init__(self, rules: Json) -> None:
        self.ticks_per_second = round(rules.get("ticks_per_second", 30))
        self.spacing = 2 * micrometres(rules.get("stack_radius_cm", 30))
        self.belt_speed = micrometres(rules.get("belt_cm_per_second", 120))
        self.rail_speed = micrometres(rules.get("rail_cm_per_second", 300))
        # In these units both a tick and a microsecond are whole, so the clock never rounds.
        self.second = MICROSECONDS * self.ticks_per_second
        self.clock = 0
        self.frame = 0
        self.serial = 0
        self.tiles: dict[Cell, Tile] = {}
        # What moves is what the last rebuild linked, less what edits have cut since.
        self.runs: list[Run] = []
        self.ahead: Links = {}
        self.merges: Links = {}
        self.flips: list[Tile] = []  # requested, and waiting for the rebuild
        self.edited = False
        self.dirty = False

    def beside(self, tile: Tile, side: Side) -> Tile | None:
        """belt/underpass: the tile that this side reaches for, at either level."""
        x, y, level = tile.cell
        ground = self.tiles.get((x + side[0], y + side[1], 0))
        below = self.tiles.get((x + side[0], y + side[1], -1))
        is_ramp = ground is not None and opposite(side) in ground.slopes
        if level < 0:
            return ground if is_ramp else below
        if side in tile.slopes:
            return below
        return None if is_ramp else ground

    def survey(self) -> tuple[Links, Links]:
        """belt/run: the tiles that are continued and those that merge, as built right now."""
        feeders: dict[Tile, list[Tile]] = {}
        for tile in self.tiles.values():
            target = self.beside(tile, tile.front)
            entry = opposite(tile.front)
            if target and target.front != entry and self.beside(target, entry) is tile:
                feeders.setdefault(target, []).append(tile)

        def candidates(target: Tile) -> list[Tile]:
            tiles = feeders.get(target, [])
            return [tile for tile in tiles if tile.front == target.front] or tiles

        def age(feeder: Tile, target: Tile) -> int:
            upstream = [feeder]
            for tile in upstream:
                upstream += [other for other in candidates(tile) if other is not target]
            return min(tile.serial for tile in upstream)

        ahead: Links = {}
        merges: Links = {}
        for target, tiles in feeders.items():
            main, *rivals = candidates(target)
            if rivals and age(rivals[0], target) < age(main, target):
                main = rivals[0]
            ahead[main] = target
            merges.update((tile, target) for tile in tiles if tile is not main)
        return ahead, merges

    def trace(self, tiles: list[Tile], ahead: Links) -> list[Run]:
        """Strings tiles into runs, oldest first."""
        continued = set(ahead.values())
        seen: set[Tile] = set()
        runs: list[Run] = []
        # Once every run with a first tile is traced, only rings are left.
        for first in sorted(tiles, key=lambda start: (start in continued, start.serial)):
            chain: list[Tile] = []
            tile: Tile | None = first
            while tile and tile not in seen:
                seen.add(tile)
                chain.append(tile)
                tile = ahead.get(tile)
            if chain:
                runs.append(Run(chain, tile is first, self.spacing))
        return sorted(runs, key=lambda run: min(member.serial for member in run.tiles))

    def rebuild(self) -> None:
        while self.flips:
            self.reverse(self.run_through(self.flips.pop(0)))
        self.ahead, self.merges = self.survey()
        self.runs = self.trace(list(self.tiles.values()), self.ahead)

    def run_through(self, tile: Tile) -> Run:
        """An edit sees the run that the next rebuild will make, not the one that moves now."""
        ahead, _ = self.survey()
        return next(r for r in self.trace(list(self.tiles.values()), ahead) if tile in r.tiles)

    def lay(self, request: Json) -> None:
        corners: list[Cell] = [(x, y, 0) for x, y in request["path"]]
        path = corners[:1]
        for corner in corners:
            while path[-1] != corner:
                dx, dy = towards(path[-1], corner)
                path.append((path[-1][0] + dx, path[-1][1] + dy, 0))
        under = {(x, y) for x, y in request.get("under", [])}
        path = [(x, y, -1 if (x, y) in under else 0) for x, y, _ in path]
        fronts = [towards(cell, following) for cell, following in zip(path, path[1:])]
        last_leg = fronts[-1] if fronts else SIDES["east"]
        fronts.append(SIDES[request["facing"]] if "facing" in request else last_leg)
        for index, (cell, front) in enumerate(zip(path, fronts)):
            before = max(index - 1, 0)
            back = opposite(fronts[before])
            if back == front:  # a last tile that faces its own path counts as straight
                back = opposite(front)
            slopes = {towards(cell, near) for near in path[before : index + 2] if near[2] < cell[2]}
            self.serial += 1
            self.tiles[cell] = Tile(cell, self.serial, front, back, slopes)
        self.edited = True

    def remove(self, request: Json) -> None:
        """topology/stale-link: the rest of a run keeps moving, in pieces."""
        gone = self.tiles.pop(cell_of(request))
        self.ahead = {a: b for a, b in self.ahead.items() if gone not in (a, b)}
        self.merges = {a: b for a, b in self.merges.items() if gone not in (a, b)}
        kept = [tile for run in self.runs for tile in run.tiles if tile is not gone]
        self.runs = self.trace(kept, self.ahead)
        self.flips = [tile for tile in self.flips if tile is not gone]
        self.edited = True

    def flip(self, request: Json) -> None:
        self.flips.append(self.tiles[cell_of(request)])
        self.edited = True

    @staticmethod
    def reverse(run: Run) -> None:
        """belt/flip: each tile turns to the one that fed it."""
        fronts = [opposite(feeder.front) for feeder in run.tiles[-1:] + run.tiles[:-1]]
        if not run.ring:
            fronts[0] = run.tiles[0].back
        for tile, front in zip(run.tiles, fronts):
            tile.front, tile.back = front, tile.front
            # The list is not reversed: of two stacks on one spot, the one ahead stays ahead.
            tile.stacks = [Stack(stack.kind, TILE - stack.at) for stack in tile.stacks]

    def put(self, request: Json) -> bool:
        tile = self.tiles[cell_of(request)]
        offset = micrometres(request.get("offset_cm", 50))
        run = self.run_through(tile)
        run.read_tiles()
        gaps = run.distances(run.tiles.index(tile) * TILE + offset)
        if any(abs(gap) < self.spacing for gap in gaps):
            return False
        tile.stacks.append(Stack(request["kind"], offset))
        return True

    def step(self, request: Json) -> None:
        for seconds in request.get("frame_seconds", []):
            self.run_frame(round(seconds * MICROSECONDS) * self.ticks_per_second)
        for _ in range(request.get("frames", 0)):
            self.run_frame(self.second // self.ticks_per_second)

    def run_frame(self, duration: int) -> None:
        start, end = self.clock, self.clock + duration
        belt_travel, rail_travel = (
            speed * end // self.second - speed * start // self.second  # frame/clock
            for speed in (self.belt_speed, self.rail_speed)
        )
        # frame/split: the speed of rails counts even though none is built.
        farthest = max(belt_travel, rail_travel)
        passes = max(1, -(-farthest // self.spacing), -(-duration // self.second))
        for index in range(passes):
            if self.dirty:
                self.rebuild()
            self.run_pass(belt_travel * (index + 1) // passes - belt_travel * index // passes)
            # topology/dirty: an edit's tag lands after a pass, so the next one rebuilds.
            self.dirty, self.edited = self.edited, False
        self.clock = end
        self.frame += 1

    def run_pass(self, travel: int) -> None:
        run_of = {tile: run for run in self.runs for tile in run.tiles}
        downstream: dict[Run, Run] = {}
        sources: dict[Run, list[tuple[Run, int]]] = {}
        for run in self.runs:
            run.read_tiles(travel)
            run.advance()
            if tile := self.merges.get(run.tiles[-1]):
                target = downstream[run] = run_of[tile]
                centre = target.tiles.index(tile) * TILE + TILE // 2
                sources.setdefault(target, []).append((run, centre))
        # belt/order: downstream first, so that a run makes room before it takes its merges.
        visited: set[Run] = set()
        for oldest in self.runs:
            chain: list[Run] = []
            current: Run | None = oldest
            while current and current not in visited:
                visited.add(current)
                chain.append(current)
                current = downstream.get(current)
            for target in reversed(chain):
                for source, centre in sources.get(target, []):
                    target.take_merge(source, centre)
        for run in self.runs:
            run.write_tiles()

    def observe(self) -> Json:
        stacks = [
            {"kind": s.kind, "on": "belt", "at": [x, y], "level": level, "offset_cm": s.at / CM}
            for (x, y, level), tile in self.tiles.items()
            for s in tile.stacks
        ]
        return {"frame": self.frame, "stacks": stacks}


def main() -> None:
    floor = Floor({})
    for line in sys.stdin:
        request: Json = json.loads(line)
        verb = request["do"]
        reply: Json = {"ok": True}
        if verb == "hello":
            reply.update(version="belts.py 1", parts=["belts"], fields=["frame", "stacks"])
        elif verb == "reset":
            floor = Floor(request.get("rules", {}))
        elif verb == "observe":
            reply["state"] = floor.observe()
        elif verb == "put":
            # This is the only refusal that an engine with `parts` is asked for.
            if not floor.put(request):
                reply = {"ok": False, "refused": "no-room"}
        elif verb in ("lay", "remove", "flip", "step"):
            getattr(floor, verb)(request)
        else:
            reply = {"ok": False, "error": f"unknown request: {verb}"}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
