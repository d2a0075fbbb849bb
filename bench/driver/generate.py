"""Programs of a chosen size in which every function runs, to time the recompiler itself."""

import random
import struct
from pathlib import Path

from process import Process

BASE = 0x80003100
GROUP = 32  # Functions under one caller.
SAVED = range(26, 32)  # r31 points at the data and r30 counts loops.
WORKING = [3, 4, 5, 6, 7, 8, 26, 27, 28, 29]

STATEMENTS = [
    "add {a}, {b}, {c}",
    "xor {a}, {b}, {c}",
    "addi {a}, {b}, {offset}",
    "mullw {a}, {b}, {c}",
    "rlwinm {a}, {b}, 3, 8, 29",
    "lwz {a}, {offset}(31)",
    "lhz {a}, {offset}(31)",
    "stw {a}, {offset}(31)",
    "cmpw {a}, {b}; blt 1f; subf {c}, {a}, {c}; stb {c}, {offset}(31); 1:",
    "lfs 1, 1024(31); lfs 2, 1028(31); fmadds 1, 1, 2, 1; stfs 1, 1032(31)",
]


def statements(choose: random.Random, count: int) -> list[str]:
    def one() -> str:
        a, b, c = choose.sample(WORKING, 3)
        return choose.choice(STATEMENTS).format(a=a, b=b, c=c, offset=4 * choose.randrange(256))
    return [one() for _ in range(count)]


def framed(name: str, body: list[str]) -> list[str]:
    return [f"{name}: stwu 1, -32(1); mflr 0; stw 0, 36(1); stmw {SAVED[0]}, 8(1); lis 31, 0x8100",
            *body,
            f"lmw {SAVED[0]}, 8(1); lwz 0, 36(1); mtlr 0; addi 1, 1, 32; blr"]


def function(choose: random.Random, name: str, helper: str) -> list[str]:
    return framed(name, [*statements(choose, choose.randrange(5, 40)),
                         "li 30, 2; 2:", *statements(choose, choose.randrange(3, 20)),
                         f"bl {helper}; addic. 30, 30, -1; bne 2b",
                         *statements(choose, choose.randrange(10))])


def group(choose: random.Random, name: str) -> list[str]:
    members = [f"{name}_{i}" for i in range(GROUP)]
    lines = framed(name, [f"bl {member}" for member in members])
    lines += framed(f"{name}_helper", statements(choose, 10))
    for member in members:
        lines += function(choose, member, f"{name}_helper")
    return lines


def source(instructions: int) -> str:
    choose = random.Random(instructions)
    calls: list[str] = []
    lines: list[str] = []
    while instructions > 0:
        name = f"group{len(calls)}"
        calls.append(f"bl {name}")
        new = group(choose, name)
        instructions -= sum(line.count(";") + (not line.endswith(":")) for line in new)
        lines += new
    return "\n".join(["lis 1, 0x8170", *calls, "b .", *lines, ".balign 32", ""])


def write_program(dol: Path, instructions: int) -> None:
    text, elf, raw = (dol.with_suffix(suffix) for suffix in (".s", ".o", ".bin"))
    text.write_text(source(instructions))
    commands: list[list[str | Path]] = [
        ["clang-19", "--target=powerpc-none-eabi", "-c", text, "-o", elf],
        ["llvm-objcopy-19", "-O", "binary", "-j", ".text", elf, raw]]
    for command in commands:
        with Process(command) as process:
            process.succeed()
    code = raw.read_bytes()
    # The first section's offset, address and size, and the entry point.
    header = struct.pack(">I68xI68xI76xI28x", 0x100, BASE, len(code), BASE)
    dol.write_bytes(header + code)
