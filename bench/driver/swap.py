"""Swapping an image's content against authoring the same tree with xorriso, at two sizes."""

import random
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from decoders import MIB, cost_of, run
from process import Command
from table import Table

if TYPE_CHECKING:
    from sections import Bench

TREE_SIZE = 60 * MIB
PROGRAMS = {"ps2": ("iso", b"\x7fELF\1\1" + bytes(12) + b"\x08" + bytes(64)),
            "ps1": ("bin", b"PS-X EXE"), "dreamcast": ("cdi", bytes(range(64)))}


def write_tree(folder: Path, size: int) -> None:
    """Files of 1 KiB to 1 MiB, fifty to a folder."""
    generator = random.Random(1)
    noise = generator.randbytes(MIB)
    written = number = 0
    while written < size:
        path = folder / f"level {number // 50}/asset {number}.bin"
        path.parent.mkdir(parents=True, exist_ok=True)
        written += path.write_bytes(noise[:int(2 ** generator.uniform(10, 20))])
        number += 1


def make_images(bench: "Bench", folder: Path) -> list[Path]:
    write_tree(folder / "tree", 1)
    images = []
    for target, (ending, program) in {**PROGRAMS,
                                      "gamecube": ("iso", bench.games[0].read_bytes())}.items():
        (folder / "program").write_bytes(program)
        run([bench.ferry.program, "pack", folder / "tree", "--target", target, "--executable",
             folder / "program", "--name", target, "-o", folder / target])
        images.append(folder / target / f"{target}.{ending}")
    return images


def swap(bench: "Bench") -> None:
    table = Table("Swapping content, in CPU time", "Tree MiB", "xorriso ms", "ferry ms",
                  "Speed-up", "xorriso MiB", "ferry MiB")
    folder = bench.scratch / "swap"
    content = folder / "disc/Content"
    images = make_images(bench, folder)

    def author(tree: Path, out: Path) -> Command:
        return ["xorrisofs", "-quiet", "-iso-level", "2", "-J", "-o", out / "a.iso", tree]

    def replace(image: Path, out: Path) -> Command:
        return [bench.ferry.program, "swap-content", image, "--content", content, "-o", out / "a"]

    for size in (TREE_SIZE, 10 * TREE_SIZE):
        write_tree(content, size)
        peer = cost_of(bench, author, content.parent)
        for name, own in bench.each(images, lambda image: cost_of(bench, replace, image)).items():
            table.row(name, str(size // MIB), f"{1000 * peer.seconds:.0f}",
                      f"{1000 * own.seconds:.0f}", f"{peer.seconds / own.seconds:.2f}",
                      f"{peer.peak_bytes / MIB:.0f}", f"{own.peak_bytes / MIB:.0f}")
        shutil.rmtree(content)
