"""An extracted GameCube disc whose files vary in size and in how well they compress."""

import random
import shutil
import struct
from pathlib import Path

TOTAL_SIZE = 1 << 30
PIECE_SIZE = 1 << 14
SYMBOLS = (256, 256, 64, 16, 4)  # Video and sound do not compress; models and tables do.


def make_pieces(generator: random.Random, symbols: int) -> list[bytes]:
    """Far more than fits in a chunk, so that the compressor seldom meets one twice."""
    words = [bytes(generator.choices(range(symbols), k=8)) for _ in range(symbols * symbols)]
    return [b"".join(generator.choices(words, k=PIECE_SIZE // 8)) for _ in range(256)]


def write_disc_folder(folder: Path, program: Path, size: int = TOTAL_SIZE) -> Path:
    """Returns the path by which Dolphin takes the folder for a disc."""
    header = bytearray(0x440)
    header[:6] = b"GFBE01"
    struct.pack_into(">I", header, 0x1C, 0xC2339F3D)
    system = folder / "sys"
    system.mkdir(parents=True)
    (system / "boot.bin").write_bytes(header)
    (system / "bi2.bin").write_bytes(bytes(0x2000))
    (system / "apploader.img").write_bytes(bytes(0x20))
    shutil.copy(program, system / "main.dol")
    generator = random.Random(1)
    kinds = [make_pieces(generator, symbols) for symbols in SYMBOLS]
    written = number = 0
    while written < size:
        path = folder / f"files/{number // 100}/{number}.bin"
        path.parent.mkdir(parents=True, exist_ok=True)
        count = int(2 ** generator.uniform(0, 8))
        written += path.write_bytes(b"".join(generator.choices(generator.choice(kinds), k=count)))
        number += 1
    return system / "main.dol"
