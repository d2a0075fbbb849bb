#!/usr/bin/env python3
"""Reads what no packaged tool does, by the formats' definitions: check.py KIND FILE."""

import struct
import sys
from pathlib import Path


def sfo(data: bytes) -> None:
    magic, _, keys, values, count = struct.unpack_from("<4sIIII", data)
    assert magic == b"\0PSF"
    names = []
    for i in range(count):
        key, kind, size, room, at = struct.unpack_from("<HHIII", data, 20 + 16 * i)
        names.append(data[keys + key:].split(b"\0")[0].decode())
        value = data[values + at:values + at + size]
        assert size <= room and at % 4 == 0
        text = int.from_bytes(value, "little") if kind == 0x404 else value[:-1].decode()
        print(f"{names[-1]}={text}")
    assert names == sorted(names)


def pbp(data: bytes) -> None:
    assert data[:4] == b"\0PBP"
    offsets = struct.unpack_from("<8I", data, 8)
    Path("icon0.png").write_bytes(data[offsets[1]:offsets[2]])
    Path("data.psp").write_bytes(data[offsets[6]:offsets[7]])
    sfo(data[offsets[0]:offsets[1]])


def is_code_word(symbols: bytes) -> bool:
    """Both syndromes of ECMA-130's Reed-Solomon codes are zero."""
    plain = weighted = 0
    for symbol in symbols:
        plain ^= symbol
        weighted = (weighted << 1 ^ (0x11D if weighted & 0x80 else 0)) ^ symbol
    return not plain and not weighted


def check_sector(body: bytes) -> None:
    """From its subheader on. A message with its CRC leaves no remainder."""
    is_form2 = body[2] & 0x20
    remainder = 0
    for byte in body if is_form2 else body[:2060]:
        remainder ^= byte
        for _ in range(8):
            remainder = remainder >> 1 ^ (0xD8018001 if remainder & 1 else 0)
    assert remainder == 0
    for plane in () if is_form2 else (0, 1):
        words = (bytes(4) + body)[plane::2]
        assert all(is_code_word(words[column:1118:43]) for column in range(43))
        for row in range(26):
            diagonal = bytes(words[(43 * row + 44 * i) % 1118] for i in range(43))
            assert is_code_word(diagonal + bytes([words[1118 + row], words[1144 + row]]))


def unpack_track(data: bytes, size: int, first_block: int) -> None:
    """Checks the first sectors that hold anything, and writes all at their blocks in track.iso."""
    bodies = [data[at + size - 2336:at + size] for at in range(0, len(data), size)]
    for body in [body for body in bodies if any(body[8:2056])][:40] + bodies[-1:]:
        check_sector(body)
    plain = b"".join(body[8:2056] for body in bodies)
    with open("track.iso", "wb") as out:
        out.write(plain[:19 * 2048])
        out.seek(first_block * 2048)
        out.write(plain)


def cdi(data: bytes) -> None:
    start = 452 * 2352 + 150 * 2336
    end = len(data) - int.from_bytes(data[-4:], "little")
    blocks = (end - start) // 2336
    assert struct.pack("<II", 150, blocks) in data[end:]
    assert struct.pack("<II", 11702, blocks + 150) in data[end:]
    unpack_track(data[start:end], 2336, 11702)


def twice(data: bytes) -> None:
    """Uses a CDI's footer to make game.cdi: game.iso, then a session that repeats its start."""
    footer = bytearray(data[-int.from_bytes(data[-4:], "little"):])
    track, at = Path("game.iso").read_bytes(), 0
    for first_block, blocks in (0, len(track) // 2048), (11702, 20):
        at = footer.index(struct.pack("<HI", 2, 150), at + 1)
        struct.pack_into("<II6xI12xII16xI", footer, at + 2, 0, blocks, 1, first_block, blocks, 0)
    Path("game.cdi").write_bytes(track + track[:20 * 2048] + footer)


def raw(data: bytes) -> None:
    for block in range(len(data) // 2352):
        minutes, frames = divmod(block + 150, 4500)
        address = f"{minutes:02}{frames // 75:02}{frames % 75:02}02"
        assert data[2352 * block + 12:2352 * block + 16].hex() == address
    unpack_track(data, 2352, 0)


{check.__name__: check for check in (sfo, pbp, cdi, twice, raw)}[sys.argv[1]](
    Path(sys.argv[2]).read_bytes())
