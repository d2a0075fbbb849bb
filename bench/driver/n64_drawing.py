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


def n64_drawing(bench: "Bench") -> None:
    table = Table("F3DEX2 programs; each pair is Mupen64Plus, ferry", "Own ms a frame", "Share")
    folder = bench.scenes.with_name("n64_scene")

    def draw_mupen(rom: Path, display: str) -> Usage:
        """Mesa's driver for OpenGL is told to draw nothing, as it would do much on this thread."""
        environment = {**bench.meter.environment(), "HOME": str(bench.scratch), "DISPLAY": display,
                       "GALLIUM_NOOP": "1"}
        with Process([MUPEN, "--configdir", bench.scratch, *MUPEN_SETTINGS, "--noosd",
                      "--resolution", "320x240", "--gfx", folder / "libcounter.so",
                      "--rsp", "mupen64plus-rsp-hle", rom], environment) as process:
            return usage_over(process, bench.meter, RETRACES)

    def measure(rom: Path) -> None:
        bench.ferry.play(rom, RETRACES.stop + 20)
        bench.ferry.play(rom, RETRACES.stop + 20)
        with private_display() as display:
            runs = [(draw_mupen(rom, display), bench.ferry.draw(rom, bench.meter, RETRACES))
                    for _ in range(bench.repeats)]
        mupen, ferry = (least(usages).own for usages in zip(*runs, strict=True))
        table.row(rom.stem, f"{1e3 * mupen:.2f}, {1e3 * ferry:.2f}", f"{ferry / mupen:.2f}")

    bench.each([folder / "scene-f3dex2.z64", *bench.roms], measure)
