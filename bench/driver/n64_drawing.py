"""Whole F3DEX2 programs, against Mupen64Plus with its dynarec and its display-list plugins."""

from pathlib import Path
from typing import TYPE_CHECKING

from n64_cpu import MUPEN, MUPEN_SETTINGS
from process import Process
from runners import private_display, usage_over
from table import Table
from usage import Usage, least

if TYPE_CHECKING:
    from sections import Bench

RETRACES = range(200, 500)
# Left to itself, Mesa's OpenGL driver would shade vertices on the emulator's thread.
OWN_THREAD = "mesa_glthread"
NO_DRIVER = "GALLIUM_NOOP"


def n64_drawing(bench: "Bench") -> None:
    table = Table("F3DEX2 programs: own ms a frame", "ferry", "Mupen", "Share",
                  "Mupen, no driver", "Share of that")
    folder = bench.scenes.with_name("n64_scene")

    def draw_mupen(rom: Path, display: str, mesa_switch: str) -> Usage:
        environment = {**bench.meter.environment(), "HOME": str(bench.scratch), "DISPLAY": display,
                       mesa_switch: "true"}
        with Process([MUPEN, "--configdir", bench.scratch, *MUPEN_SETTINGS, "--noosd",
                      "--resolution", "320x240", "--gfx", folder / "libcounter.so",
                      "--rsp", "mupen64plus-rsp-hle", rom], environment) as process:
            return usage_over(process, bench.meter, RETRACES)

    def measure(rom: Path) -> None:
        bench.ferry.play(rom, RETRACES.stop + 20)
        bench.ferry.play(rom, RETRACES.stop + 20)
        with private_display() as display:
            runs = [(bench.ferry.draw(rom, bench.meter, RETRACES),
                     draw_mupen(rom, display, OWN_THREAD), draw_mupen(rom, display, NO_DRIVER))
                    for _ in range(bench.repeats)]
        ferry, *others = (1e3 * least(usages).own for usages in zip(*runs, strict=True))
        table.row(rom.stem, f"{ferry:.2f}",
                  *(f"{number:.2f}" for other in others for number in (other, ferry / other)))

    bench.each([folder / "scene-f3dex2.z64", *bench.roms], measure)
