"""Times ferry beside Dolphin and the host. See docs/performance.md."""

import argparse
import signal
import sys
import tempfile
from pathlib import Path

from runners import Dolphin, Ferry
from sections import SECTIONS, Bench
from usage import Meter


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/driver", description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the CMake folder")
    parser.add_argument("--dolphin", type=Path, default=Path("/usr/games/dolphin-emu-nogui"))
    parser.add_argument("--dolphin-set", nargs="+", metavar="KEY=VALUE", default=[],
                        help="settings for a program that Dolphin cannot run with its defaults")
    parser.add_argument("--sections", nargs="+", choices=SECTIONS,
                        default=["speed", "interpreter", "n64_speed", "games", "drawing",
                                 "n64_drawing", "eyes", "extract", "decoders", "swap", "ports",
                                 "kit", "native", "parity", "commands"])
    parser.add_argument("--only", nargs="+", metavar="TEXT", default=[""],
                        help="workloads and commands whose names hold one of these, such as O2")
    parser.add_argument("--scale", type=int, default=1, help="times the usual input, for commands")
    parser.add_argument("--repeats", type=int, default=3, help="the best of this many runs counts")
    parser.add_argument("--dols", type=Path, metavar="FOLDER",
                        help="workloads to use instead of ours; they must print the markers")
    parser.add_argument("--games", nargs="+", type=Path, metavar="FILE", default=[],
                        help="programs to measure besides the demo")
    parser.add_argument("--roms", nargs="+", type=Path, metavar="FILE", default=[],
                        help="F3DEX2 programs to measure besides our scene")
    parser.add_argument("--yaz0-peers", nargs="+", type=Path, metavar="PROGRAM", default=[],
                        help="further Yaz0 decoders, each run as PROGRAM IN OUT")
    arguments = parser.parse_args()
    if arguments.repeats < 1 or arguments.scale < 1:
        parser.error("--repeats and --scale must be at least 1")
    for path in (arguments.build / "ferry", arguments.dolphin, *arguments.games, *arguments.roms):
        if not path.is_file():
            parser.error(f"there is no file {path}")
    return arguments


def find_workloads(arguments: argparse.Namespace, our_pattern: str) -> list[Path]:
    folder: Path = arguments.dols or arguments.build / "bench"
    pattern = "*" + Path(our_pattern).suffix if arguments.dols else our_pattern
    return [dol for dol in sorted(folder.glob(pattern))
            if any(text in dol.stem for text in arguments.only)]


def main() -> int:
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    build: Path = arguments.build.absolute()
    with tempfile.TemporaryDirectory(prefix="ferry-bench-") as folder:
        scratch = Path(folder)
        bench = Bench(
            Ferry(build / "ferry", scratch / "ferry"),
            Dolphin(arguments.dolphin.absolute(), scratch / "dolphin", arguments.dolphin_set),
            scratch, arguments.repeats,
            workloads=find_workloads(arguments, "*-O?.dol"),
            short_workloads=find_workloads(arguments, "*-short.dol"),
            n64_workloads=find_workloads(arguments, "*-n64.z64"),
            games=[build / "demo/demo.dol", *arguments.games], scenes=build / "bench/scene",
            roms=arguments.roms,
            yaz0_peers=[build / "bench/yaz0_peer", *arguments.yaz0_peers],
            meter=Meter(build / "bench/libthread_log.so", scratch),
            only=arguments.only, scale=arguments.scale)
        if ({"speed", "interpreter"} & set(arguments.sections)
                and not bench.workloads and not bench.short_workloads):
            sys.exit("no workload matches; the target bench_programs builds ours")
        for name in arguments.sections:
            SECTIONS[name](bench)
    return int(bench.failed)


if __name__ == "__main__":
    sys.exit(main())
