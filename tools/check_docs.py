"""Checks that the manual's links, and the code's references to it, lead somewhere."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

CODE = (".ci", "bench", "cmake", "demo", "include", "kit", "packaging", "sdk", "src", "tests",
        "tools")
LINK = re.compile(r"\]\(([^)#:]*)(?:#([^)]*))?\)")
NAMED_PATH = re.compile(r"`((?:bench|cmake|demo|kit|sdk|src|tests|tools)/[\w./-]*)`")
NAMED_PAGE = re.compile(rb"\bdocs/[\w-]+\.md")


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults_in_page(page: Path) -> Iterator[str]:
    for number, line in enumerate(page.read_text().splitlines(), 1):
        for name, anchor in LINK.findall(line):
            target = page.parent / name if name else page
            if not target.exists():
                yield f"{page}:{number}: there is no {name}"
            elif anchor and anchor not in anchors(target):
                yield f"{page}:{number}: {target} has no heading #{anchor}"
        for name in NAMED_PATH.findall(line):
            if not Path(name).exists():
                yield f"{page}:{number}: there is no {name}"


def faults() -> Iterator[str]:
    pages = sorted(Path("docs").glob("*.md"))
    for page in sorted(Path().glob("*.md")) + pages:
        yield from faults_in_page(page)
    contents = Path("README.md").read_text()
    yield from (f"README.md: no row leads to {page}" for page in pages
                if f"]({page}) |" not in contents)
    for path in (path for folder in CODE for path in Path(folder).rglob("*") if path.is_file()):
        for name in NAMED_PAGE.findall(path.read_bytes()):
            if not Path(name.decode()).exists():
                yield f"{path}: there is no {name.decode()}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
