"""Yaz0 against other decoders, and THP and STR against ffmpeg, at two sizes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from process import Command, Process
from table import Table

if TYPE_CHECKING:
    from sections import Bench

MIB = 1 << 20
ARCHIVE_SIZE = 8 * MIB
MOVIE_SECONDS = 10
MOVIES = {"thp": ("640x368", 30), "str": ("320x240", 15)}
FFMPEG = ("ffmpeg", "-nostdin", "-v", "error", "-threads", "1")

Decoder = Callable[[Path, Path], Command]


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


def run(command: Command) -> None:
    with Process(command) as process:
        process.succeed()


def cost_of(bench: "Bench", decoder: Decoder, source: Path) -> Cost:
    """GNU time reports the memory, since a child of this process starts out counted as large."""
    folder, report = bench.scratch / "decoded", bench.scratch / "memory.txt"
    folder.mkdir(exist_ok=True)
    times = []
    for _ in range(bench.repeats):
        for old in folder.iterdir():
            old.unlink()
        with Process(["time", "-f", "%M", "-o", report, *decoder(source, folder)]) as process:
            process.succeed()
            times.append(process.total_cpu_seconds)
    return Cost(min(times), 1024 * int(report.read_text()))


def compare(bench: "Bench", table: Table, ours: Decoder, peers: Mapping[str, Decoder],
            make: Callable[[int], Path]) -> None:
    """What each program takes for a tiny file is its start, and is taken off."""
    tiny = make(0)
    starts = {decoder: cost_of(bench, decoder, tiny).seconds for decoder in (ours, *peers.values())}

    def measure(source: Path) -> None:
        own = cost_of(bench, ours, source)
        own_seconds = own.seconds - starts[ours]
        for name, peer in peers.items():
            other = cost_of(bench, peer, source)
            seconds = other.seconds - starts[peer]
            table.row(source.name, name, f"{1000 * seconds:.1f}", f"{1000 * own_seconds:.1f}",
                      f"{seconds / own_seconds:.2f}", f"{other.peak_bytes / MIB:.0f}",
                      f"{own.peak_bytes / MIB:.0f}")
        source.unlink()

    bench.each((make(scale) for scale in (1, 10)), measure)


def compare_yaz0(bench: "Bench", table: Table) -> None:
    def make(scale: int) -> Path:
        program, plain = bench.games[0].read_bytes(), bench.scratch / "plain.bin"
        size = max(scale * ARCHIVE_SIZE, 1)
        plain.write_bytes((program * (size // len(program) + 1))[:size])
        packed = bench.scratch / f"{size // MIB}-MiB.szs"
        run([bench.ferry.program, "convert", plain, packed])
        return packed

    def peer(program: Path) -> Decoder:
        return lambda source, folder: [program, source, folder / "a.bin"]

    compare(bench, table,
            lambda source, folder: [bench.ferry.program, "convert", source, folder / "a.bin"],
            {program.name: peer(program) for program in bench.yaz0_peers}, make)


def compare_movie(bench: "Bench", table: Table, ending: str) -> None:
    size, rate = MOVIES[ending]
    pictures, sound = bench.scratch / "source.y4m", bench.scratch / "source.wav"

    def make(scale: int) -> Path:
        seconds = max(scale * MOVIE_SECONDS, 0.2)
        run([*FFMPEG, "-y", "-f", "lavfi", "-i",
             f"testsrc2=s={size}:r={rate}:d={seconds},noise=alls=6:allf=t", "-f", "lavfi", "-i",
             f"anoisesrc=c=pink:r=37800:d={seconds}:seed=1", "-map", "0", "-pix_fmt", "yuv420p",
             pictures, "-map", "1", "-ac", "2", sound])
        movie = bench.scratch / f"{seconds:.0f}-seconds.{ending}"
        run([bench.ferry.program, "convert", pictures, movie])
        pictures.unlink()
        return movie

    compare(bench, table,
            lambda source, folder: [bench.ferry.program, "convert", source, folder / "a.y4m"],
            {"ffmpeg": lambda source, folder: [*FFMPEG, "-i", source, "-strict", "-1",
                                               folder / "a.y4m", folder / "a.wav"]}, make)


def decoders(bench: "Bench") -> None:
    table = Table("Decoding to files, in CPU time", "Peer".ljust(12), "Peer ms", "ferry ms",
                  "Speed-up", "Peer MiB", "ferry MiB")
    compare_yaz0(bench, table)
    for ending in MOVIES:
        compare_movie(bench, table, ending)
