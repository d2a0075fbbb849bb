"""The workloads on the Nintendo 64, against the host's build and Mupen64Plus's dynarec."""

from pathlib import Path
from statistics import geometric_mean
from typing import TYPE_CHECKING

from process import Process
from runners import Timing, time_host, time_markers
from table import Table, summarise

if TYPE_CHECKING:
    from sections import Bench

MUPEN = Path("/usr/games/mupen64plus")
MUPEN_SETTINGS = ("--nospeedlimit", "--emumode", "2", "--audio", "dummy", "--input", "dummy",
                  "--set", "Core[GbCameraVideoCaptureBackend1]=",
                  "--set", "Core[RandomizeInterrupt]=False")
MUPEN_OPTIONS = (*MUPEN_SETTINGS, "--gfx", "dummy", "--rsp", "dummy")


def time_mupen(rom: Path, home: Path) -> Timing:
    with Process(["stdbuf", "-oL", MUPEN, "--configdir", home, *MUPEN_OPTIONS, rom],
                 {"HOME": str(home), "SDL_VIDEODRIVER": "dummy"}) as process:
        return time_markers(process)


def n64_speed(bench: "Bench") -> None:
    table = Table("Native VR4300 code against the host's build", "Host ms", "ferry ms",
                  "Mupen ms", "ferry / host", "Mupen / ferry")
    over_mupen = {}

    def measure(rom: Path) -> float:
        bench.ferry.fill_cache(rom)
        best = bench.race({"host": lambda: time_host(rom.with_suffix(".host")),
                           "ferry": lambda: bench.ferry.time(rom)})
        mupen = time_mupen(rom, bench.scratch).seconds
        over_mupen[rom.stem] = mupen / best["ferry"]
        ratio = best["ferry"] / best["host"]
        times = (best["host"], best["ferry"], mupen)
        table.row(rom.stem, *(f"{1000 * time:.0f}" for time in times),
                  f"{ratio:.2f}", f"{over_mupen[rom.stem]:.1f}")
        return ratio

    ratios = bench.each(bench.n64_workloads, measure)
    if ratios:
        print(f"\nferry / host: geometric mean {geometric_mean(ratios.values()):.2f}, "
              f"maximum {max(ratios.values()):.2f}")
    summarise("Mupen / ferry", over_mupen)
