"""Each command beside a peer or a limit, ranked by the distance between them."""

import json
import os
import random
import re
import shutil
import struct
import sys
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from command_table import MEASURES, RECIPES
from decoders import MIB
from disc import write_disc_folder
from process import Failure, Process
from table import Table

if TYPE_CHECKING:
    from sections import Bench

ROUNDS = 2  # The first may find a cache cold.
INPUT = re.compile(r"\bin/([\w.-]+)")


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float


def write_table(path: Path, scale: int) -> None:
    generator = random.Random(1)
    kinds = {"number": "s32", "x": "f32", "y": "f32", "z": "f32", "name": "text"}
    path.write_text(json.dumps({
        "format": "bcsv", "columns": [{"name": name, "type": kind} for name, kind in kinds.items()],
        "rows": [{"number": row, "name": f"thing {row}",
                  **{axis: round(generator.uniform(-9999, 9999), 2) for axis in "xyz"}}
                 for row in range(20_000 * scale)]}))


def bps_number(value: int) -> bytes:
    return bytes([value | 0x80]) if value < 0x80 else (
        bytes([value & 0x7F]) + bps_number((value >> 7) - 1))


def write_bps(path: Path, _: int) -> None:
    """It keeps all of the disc, and adds a byte."""
    disc = path.with_name("disc.iso").read_bytes()
    numbers = (len(disc), len(disc) + 1, 0, (len(disc) - 1) << 2, 1)
    patch = b"BPS1" + b"".join(map(bps_number, numbers)) + b"!"
    patch += struct.pack("<II", zlib.crc32(disc), zlib.crc32(b"!", zlib.crc32(disc)))
    path.write_bytes(patch + struct.pack("<I", zlib.crc32(patch)))


class Workshop:
    """Runs the table's lines in a folder with `in`, whose files it makes when they are first
    named, and `out`, which it empties."""

    def __init__(self, bench: "Bench") -> None:
        self._bench = bench
        self._folder = bench.scratch / "commands"
        (self._folder / "in").mkdir(parents=True, exist_ok=True)
        build = bench.ferry.program.parent
        self._environment = {
            **bench.ferry.environment(), "HOME": str(self._folder), "BUILD": str(build),
            "SCALE": str(bench.scale), "SOURCE": str(Path(__file__).absolute().parents[2]),
            "PATH": f"{build}:{os.environ['PATH']}:/usr/games"}
        self._writers: dict[str, Callable[[Path, int], object]] = {
            "table.json": write_table, "disc.bps": write_bps,
            "disc": lambda path, scale: write_disc_folder(path, bench.games[0], 96 * MIB * scale)}

    def _make(self, name: str) -> None:
        path = self._folder / "in" / name
        if path.exists():
            return
        if name in self._writers:
            self._writers[name](path, self._bench.scale)
        else:
            self.run(RECIPES[name], path)

    def run(self, line: str, *arguments: Path) -> Cost:
        for name in INPUT.findall(line):
            self._make(name)
        shutil.rmtree(self._folder / "out", ignore_errors=True)
        (self._folder / "out").mkdir()
        with Process(["env", "-C", self._folder, "sh", "-ec", line, "sh", *arguments],
                     self._environment) as process:
            process.succeed()
            return Cost(process.elapsed(), process.total_cpu_seconds)

    def race(self, *lines: str) -> list[Cost]:
        """The least of each. They take turns, so that a busy spell costs them alike."""
        rounds = [[self.run(line) for line in lines]
                  for _ in range(min(self._bench.repeats, ROUNDS))]
        return [Cost(min(cost.wall for cost in costs), min(cost.cpu for cost in costs))
                for costs in zip(*rounds, strict=True)]


def commands(bench: "Bench") -> None:
    workshop, rows = Workshop(bench), []
    for name, ours, peer, theirs in MEASURES:
        try:
            if any(text in name for text in bench.only):
                own, other = workshop.race(ours, theirs)
                rows.append((name, peer, own, other))
        except Failure as failure:
            print(f"{name}: {failure}", file=sys.stderr)
            bench.failed = True
    table = Table("Commands, the farthest behind first; each pair is wall time, CPU time",
                  "ferry, ms".ljust(12), "Peer or limit".ljust(24), "Its ms".ljust(12),
                  "Ratio".ljust(12))
    for name, peer, own, other in sorted(rows, key=lambda row: row[3].wall / row[2].wall):
        table.row(name, f"{1e3 * own.wall:.0f}, {1e3 * own.cpu:.0f}", peer,
                  f"{1e3 * other.wall:.0f}, {1e3 * other.cpu:.0f}",
                  f"{own.wall / other.wall:.2f}, {own.cpu / other.cpu:.2f}")
