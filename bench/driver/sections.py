"""What is measured. docs/performance.md gives the method of each section."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from builds import building, ports
from commands import commands
from decoders import decoders
from disc import write_disc_folder
from generate import write_program
from kit import kit, native
from n64_cpu import n64_speed
from n64_drawing import n64_drawing
from parity import parity
from process import Failure, Process
from runners import Dolphin, Ferry, Timing, private_display, time_host
from swap import swap
from table import Table, summarise
from usage import Meter, Usage, least

RETRACES = 600
SIZES = (15_625, 62_500, 250_000, 1_000_000)
MIB = 1 << 20

Result = TypeVar("Result")


@dataclass
class Bench:
    ferry: Ferry
    dolphin: Dolphin
    scratch: Path
    repeats: int
    workloads: list[Path]
    short_workloads: list[Path]
    n64_workloads: list[Path]
    games: list[Path]
    roms: list[Path]
    scenes: Path
    yaz0_peers: list[Path]
    meter: Meter
    only: list[str]
    scale: int
    failed: bool = False

    def each(self, programs: Iterable[Path],
             measure: Callable[[Path], Result]) -> dict[str, Result]:
        """A program that fails is reported and left out, and fails the run in the end."""
        results = {}
        for program in programs:
            try:
                results[program.stem] = measure(program)
            except Failure as failure:
                print(f"{program.name}: {failure}", file=sys.stderr)
                self.failed = True
        return results

    def race(self, runners: Mapping[str, Callable[[], Timing]]) -> dict[str, float]:
        """Each runner's best time. They take turns, so that a busy spell costs them alike."""
        runs = [(name, run()) for _ in range(self.repeats) for name, run in runners.items()]
        checksums = sorted({(name, timing.checksum) for name, timing in runs})
        if len({checksum for _, checksum in checksums}) > 1:
            raise Failure("checksums differ: " + ", ".join(map(" ".join, checksums)))
        return {runner: min(timing.seconds for name, timing in runs if name == runner)
                for runner in runners}


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.0f}"


def speed(bench: Bench) -> None:
    print(f"Recompiling {len(bench.workloads)} workloads...", file=sys.stderr)
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        filled = {dol: pool.submit(bench.ferry.fill_cache, dol) for dol in bench.workloads}
        wait(filled.values())
    finally:
        pool.shutdown(cancel_futures=True)
    table = Table("Native code against Dolphin's JIT",
                  "Dolphin ms", "ferry ms", "Host ms", "Speed-up")

    def measure(dol: Path) -> float:
        runners = {"Dolphin": lambda: bench.dolphin.time(dol),
                   "ferry": lambda: bench.ferry.time(dol)}
        host = dol.with_name(dol.stem.rpartition("-")[0] + ".host")
        if host.exists():
            runners["host"] = lambda: time_host(host)
        filled[dol].result()
        best = bench.race(runners)
        ratio = best["Dolphin"] / best["ferry"]
        table.row(dol.stem, milliseconds(best["Dolphin"]), milliseconds(best["ferry"]),
                  milliseconds(best["host"]) if "host" in best else "", f"{ratio:.2f}")
        return ratio

    ratios = bench.each(bench.workloads, measure)
    for level in sorted({name[name.rfind("-O"):] for name in ratios if "-O" in name}):
        summarise(f"At {level}", {name: ratios[name] for name in ratios if name.endswith(level)})
    summarise("Speed-up", ratios)


def interpreter(bench: Bench) -> None:
    table = Table("The interpreter against Dolphin's cached interpreter",
                  "Dolphin ms", "ferry ms", "Speed-up")

    def measure(dol: Path) -> float:
        best = bench.race({"Dolphin": lambda: bench.dolphin.time(dol, Dolphin.CACHED_INTERPRETER),
                           "ferry": lambda: bench.ferry.time(dol, "--cpu", "interpreter")})
        ratio = best["Dolphin"] / best["ferry"]
        table.row(dol.stem, milliseconds(best["Dolphin"]), milliseconds(best["ferry"]),
                  f"{ratio:.2f}")
        return ratio

    summarise("Speed-up", bench.each(bench.short_workloads, measure))


def games(bench: Bench) -> None:
    table = Table("Whole programs without drawing; each pair is Dolphin, ferry",
                  "Frames a second", "Speed-up", "First frame, ms", "Peak memory, MiB",
                  "Interpreted")
    ferry, repeats = bench.ferry, range(bench.repeats)

    def first_frame(game: Path, retraces: int) -> float:
        ferry.forget()
        return ferry.play(game, retraces, "--cpu", "background").seconds

    def measure(game: Path) -> float:
        theirs = [bench.dolphin.play(game, RETRACES) for _ in repeats]
        their_rate = max(play.retraces_a_second for play in theirs)
        their_first = min(play.first_frame_seconds for play in theirs)
        our_first = min(first_frame(game, play.first_frame_retraces) for play in theirs)
        ferry.forget()
        ferry.play(game, RETRACES + 1)
        ours = [ferry.play(game, RETRACES + 1) for _ in repeats]
        our_rate = max(play.retraces_a_second() for play in ours)
        our_peak = ours[0].stats["peak_memory_bytes"]
        table.row(game.stem, f"{their_rate:.0f}, {our_rate:.0f}", f"{our_rate / their_rate:.2f}",
                  f"{milliseconds(their_first)}, {milliseconds(our_first)}",
                  f"{theirs[0].peak_bytes / MIB:.0f}, {our_peak / MIB:.0f}",
                  f"{ours[0].stats['interpreted_share']:.6f}")
        return our_rate / their_rate

    summarise("Speed-up", bench.each(bench.games, measure))


def drawing(bench: Bench) -> None:
    table = Table("Drawing on one Vulkan driver; each pair is Dolphin, ferry", "Own ms a frame",
                  "Share", "Rasteriser ms a frame", "Frames a second", "Speed-up")
    repeats = range(bench.repeats)

    def ours(game: Path, retraces: range) -> Usage:
        return bench.ferry.draw(game, bench.meter, retraces, "--set", "picture.deflicker=off")

    def theirs(game: Path, retraces: range, display: str, dual_core: bool) -> Usage:
        """A window costs Dolphin time, but without one it may not draw at all."""
        shown = bench.dolphin.draw(game, bench.meter, retraces, display, dual_core)
        unseen = bench.dolphin.draw(game, bench.meter, retraces, "", dual_core)
        drew = unseen.rasteriser > shown.rasteriser / 2
        return replace(shown, own=min(shown.own, unseen.own)) if drew else shown

    def prepare(game: Path, retraces: range) -> None:
        bench.ferry.play(game, retraces.stop + 20)
        bench.ferry.play(game, retraces.stop + 20)

    def measure(game: Path) -> Usage:
        retraces = range(40, 240) if game.parent == bench.scenes else range(100, 100 + RETRACES)
        prepare(game, retraces)
        with private_display() as display:
            runs = [(theirs(game, retraces, display, dual_core), ours(game, retraces))
                    for _ in repeats for dual_core in (True, False)]
        dolphin, ferry = (least(usages) for usages in zip(*runs, strict=True))
        table.row(game.stem, f"{1e3 * dolphin.own:.2f}, {1e3 * ferry.own:.2f}",
                  f"{ferry.own / dolphin.own:.2f}",
                  f"{1e3 * dolphin.rasteriser:.1f}, {1e3 * ferry.rasteriser:.1f}",
                  f"{1 / dolphin.wall:.1f}, {1 / ferry.wall:.1f}",
                  f"{dolphin.wall / ferry.wall:.2f}")
        return ferry

    def compare_tenfold(game: Path) -> None:
        prepare(game, range(60))
        ten, one = least([ours(game, range(20, 60)) for _ in repeats]), results["scene-static"]
        print(f"\nTen times the draws: {ten.own / one.own:.1f} times ferry's own time, and "
              f"{ten.wall / one.wall:.1f} times the wall time", flush=True)

    scenes = [bench.scenes / f"scene-{name}.dol" for name in ("static", "deformed")]
    results = bench.each([*scenes, *bench.games], measure)
    if "scene-static" in results:
        bench.each([bench.scenes / "scene-tenfold.dol"], compare_tenfold)


def eyes(bench: Bench) -> None:
    table = Table("Two eyes against one view, in ferry's own ms a frame", "No headset", "Screen",
                  "Stereo", "Diorama", "Two eyes against one")
    retraces = range(100, 200)

    def once(game: Path, *options: str) -> float:
        bench.ferry.forget_pipelines()
        return bench.ferry.draw(game, bench.meter, retraces, *options).own

    def own(game: Path, *options: str) -> float:
        return min(once(game, *options) for _ in range(bench.repeats))

    def in_headset(game: Path, presentation: str) -> float:
        settings = [f"vr.presentation={presentation}", "vr.profile=none", "simulator.eye_size=256",
                    "headset.dynamic_resolution=off", "headset.space_warp=off"]
        return own(game, "--vr=simulated", *(word for text in settings for word in ("--set", text)))

    def measure(game: Path) -> None:
        for _ in range(2):
            bench.ferry.play(game, retraces.stop + 20)
        flat = own(game)
        screen, *pairs = (in_headset(game, name) for name in ("screen", "stereo", "diorama"))
        table.row(game.stem, *(f"{1e3 * seconds:.2f}" for seconds in (flat, screen, *pairs)),
                  f"{max(pairs) / screen:.2f}")

    bench.each([bench.scenes / "scene-static.dol", *bench.games], measure)


def scaling(bench: Bench) -> None:
    table = Table("Analysis and emission against the C compiler", "Instructions", "Translate s",
                  "Compiler s", "Share", "Translate µs each")

    def measure(dol: Path) -> None:
        write_program(dol, int(dol.stem))
        stats = bench.ferry.play(dol, 2, time_limit=3600).stats
        count, ours, theirs = (stats[key] for key in (
            "instructions_compiled", "translate_seconds", "compiler_seconds"))
        if not count:
            raise Failure("nothing was compiled")
        table.row("generated", f"{count:.0f}", f"{ours:.3f}", f"{theirs:.1f}",
                  f"{ours / theirs:.3f}", f"{1e6 * ours / count:.2f}")

    bench.each((bench.scratch / f"{size}.dol" for size in SIZES), measure)


def extract(bench: Bench) -> None:
    table = Table("Extracting an RVZ against dolphin-tool unpacking it", "dolphin-tool ms",
                  "ferry ms", "Speed-up")
    image, folder = bench.scratch / "unpacked.iso", bench.scratch / "extracted"

    def measure(rvz: Path) -> None:
        source = bench.scratch / rvz.stem
        program = write_disc_folder(source, bench.games[0])
        bench.dolphin.convert(program, rvz, "-f", "rvz", "-c", "zstd", "-l", "5", "-b", "131072")
        theirs, ours = [], []
        for _ in range(bench.repeats):
            shutil.rmtree(folder, ignore_errors=True)
            theirs.append(bench.dolphin.convert(rvz, image, "-f", "iso"))
            image.unlink()
            ours.append(bench.ferry.extract(rvz, folder))
        with Process(["diff", "-r", source / "files", folder / "files"]) as process:
            process.succeed()
        shutil.rmtree(source)
        table.row(rvz.stem, milliseconds(min(theirs)), milliseconds(min(ours)),
                  f"{min(theirs) / min(ours):.2f}")

    bench.each([bench.scratch / "generated.rvz"], measure)


SECTIONS = {section.__name__: section
            for section in (speed, interpreter, n64_speed, games, drawing, n64_drawing,
                            eyes, extract, decoders, swap, ports, scaling, building, kit, native,
                            parity, commands)}
