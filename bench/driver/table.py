"""A Markdown table that is printed a row at a time, as the measurements arrive."""

from collections.abc import Mapping
from statistics import geometric_mean

NAME_WIDTH = 24
CELL_WIDTH = 7


class Table:
    def __init__(self, title: str, *headings: str) -> None:
        self._widths = [max(len(heading), CELL_WIDTH) for heading in headings]
        print(f"\n## {title}\n")
        self.row("Program", *headings)
        self.row("-" * NAME_WIDTH, *("-" * (width - 1) + ":" for width in self._widths))

    def row(self, name: str, *cells: str) -> None:
        padded = [cell.rjust(width) for cell, width in zip(cells, self._widths, strict=True)]
        print("|", " | ".join([name.ljust(NAME_WIDTH), *padded]), "|", flush=True)


def summarise(what: str, ratios: Mapping[str, float]) -> None:
    if ratios:
        least = min(ratios, key=ratios.__getitem__)
        print(f"\n{what}: geometric mean {geometric_mean(ratios.values()):.2f}, "
              f"minimum {ratios[least]:.2f} ({least})", flush=True)
