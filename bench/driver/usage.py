"""Splits a process's CPU time between itself and the threads of a software graphics driver."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from process import Process

# Mesa's lavapipe for Vulkan, and its llvmpipe for OpenGL.
SOFTWARE_DRIVER = re.compile(r"libvulkan_lvp|swrast_dri|libgallium")


@dataclass(frozen=True)
class Usage:
    """In seconds. The rasteriser's threads do what a GPU would: they run the commands."""

    wall: float
    own: float
    rasteriser: float

    def each_frame_since(self, earlier: "Usage", frames: int) -> "Usage":
        return Usage((self.wall - earlier.wall) / frames, (self.own - earlier.own) / frames,
                     (self.rasteriser - earlier.rasteriser) / frames)


def least(usages: Sequence[Usage]) -> Usage:
    """The least of each measure, whichever run it came from."""
    return Usage(min(usage.wall for usage in usages), min(usage.own for usage in usages),
                 min(usage.rasteriser for usage in usages))


class Meter:
    """For one process at a time, which must be started with `environment()`."""

    def __init__(self, library: Path, scratch: Path) -> None:
        self._library = library
        self._log = scratch / "threads.txt"

    def environment(self) -> dict[str, str]:
        self._log.write_text("")
        return {"LD_PRELOAD": str(self._library), "FERRY_THREAD_LOG": str(self._log)}

    def read(self, process: Process) -> Usage:
        """Since the process started. A thread of the driver's that has ended counts as its own."""
        rasteriser = 0.0
        for line in self._log.read_text().splitlines():
            thread, _, library = line.partition(" ")
            if SOFTWARE_DRIVER.search(library):
                with suppress(OSError):
                    counts = Path(f"/proc/{process.pid}/task/{thread}/schedstat").read_text()
                    rasteriser += int(counts.split()[0]) / 1e9
        if not process.running():
            raise process.failure("ended before it was measured")
        return Usage(process.elapsed(), process.cpu_seconds() - rasteriser, rasteriser)
