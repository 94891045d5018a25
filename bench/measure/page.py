"""Markdown: figures, tables, and the sections of the results page."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path


def figure(value: float) -> str:
    """About three significant figures."""
    size = abs(value)
    return f"{value:,.{0 if size >= 100 else 1 if size >= 10 else 2 if size >= 0.1 else 3}f}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        cells = (figure(cell) if isinstance(cell, float) else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |")
    print(flush=True)


def rewrite(path: Path, name: str, figures: str) -> None:
    """Replaces what lies between a section's two marks, if the page has them."""
    start, end = f"<!-- measured: {name} -->\n", "<!-- end -->\n"
    block = f"{start}{figures}`scripts/measure {name}`\n{end}"
    old = re.compile(f"{re.escape(start)}.*?{re.escape(end)}", re.DOTALL)
    path.write_text(old.sub(lambda _: block, path.read_text(encoding="utf-8")), encoding="utf-8")


def rewrite_row(path: Path, first_cell: str, rest: str) -> None:
    """Replaces the rest of the table row that starts with this cell."""
    row = re.compile(rf"^\| {re.escape(first_cell)} \|.*$", re.MULTILINE)
    text, count = row.subn(lambda _: f"| {first_cell} | {rest} |", path.read_text(encoding="utf-8"))
    if count != 1:
        raise LookupError(f"{path} has {count} rows that start with '{first_cell}', not one")
    path.write_text(text, encoding="utf-8")
