#!/usr/bin/env python3
"""Records what Dolphin's software renderer draws for each page of the sweep. Run under xvfb-run."""

import argparse
import os
import re
import shutil
import struct
import subprocess
import tempfile
import time
from pathlib import Path

CELL, COLUMNS = 80, 8
MARKER = b"sweep choice"
FRAME = 2
SETTINGS = (
    "Dolphin.Analytics.Enabled=False", "Dolphin.Core.FallbackRegion=1",
    "Dolphin.Core.CPUThread=False", "Dolphin.DSP.Backend=No Audio Output",
    "Dolphin.Interface.UsePanicHandlers=False", "Dolphin.Movie.DumpFrames=True",
    "Dolphin.Movie.DumpFramesSilent=True", "Graphics.Settings.DumpFramesAsImages=True",
    "Graphics.Settings.InternalResolutionFrameDumps=True", "Graphics.Settings.AspectRatio=3",
    "Graphics.Hacks.SkipDuplicateXFBs=False",
)


def page_names() -> list[str]:
    source = Path(__file__).with_name("sweep.c").read_text()
    return re.findall(r'"(\w+)"', source.partition("sweep_names")[2])


def record(program: bytes, height: int, picture: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        game = Path(home, "sweep.dol")
        game.write_bytes(program)
        frames = Path(home, "Dump/Frames")
        dolphin = shutil.which("dolphin-emu-nogui") or "/usr/games/dolphin-emu-nogui"
        command = [dolphin, "-u", home, "-p", "x11", "-v", "Software Renderer", "-e", str(game)]
        command += [word for setting in SETTINGS for word in ("-C", setting)]
        deadline = time.monotonic() + 30
        with subprocess.Popen(command, env=os.environ | {"HOME": home},
                              stdout=subprocess.DEVNULL) as process:
            try:
                while not (frames / f"framedump_{FRAME + 1}.png").exists():
                    if process.poll() is not None or time.monotonic() > deadline:
                        raise SystemExit(f"Dolphin drew nothing for {picture.name}")
                    time.sleep(0.05)
            finally:
                process.kill()
        subprocess.run(["convert", frames / f"framedump_{FRAME}.png", "-alpha", "off", "-crop",
                        f"{CELL * COLUMNS}x{height}+0+0", "+repage", "-strip", "-quality", "95",
                        picture], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="sweep.dol")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rows", type=int, default=6, choices=range(1, 7))
    parser.add_argument("--page", choices=page_names(), help="only this one")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    before, _, after = options.program.read_bytes().partition(MARKER)
    for page, name in enumerate(page_names()):
        if options.page in (None, name):
            choice = struct.pack(">3I", page, options.seed, options.rows * COLUMNS)
            record(before + MARKER + choice + after[len(choice):], options.rows * CELL,
                   options.folder / f"{name}.png")


if __name__ == "__main__":
    main()
