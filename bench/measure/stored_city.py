"""A hand-made city: a stored building, of one of a few plans, on each lot of a generated one."""

import csv
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

STYLES = ("brick", "plaster", "stone", "tile")


@cache
def storey(width: int, depth: int, ground: bool) -> list[str]:
    """One room with a window in each wall: an L where the lot has space for a notch."""

    def inside(x: int, z: int) -> bool:
        notch = min(width, depth) > 2 and (x, z) == (width - 1, depth - 1)
        return 0 <= x < width and 0 <= z < depth and not notch

    def mark(column: int, row: int) -> str:
        x, z = column // 2, row // 2
        if column % 2 == row % 2:
            return "+" if column % 2 == 0 else "." if inside(x, z) else " "
        if ground and (column, row) == (1, 0):
            return "d"
        neighbour = inside(x, z - 1) if column % 2 else inside(x - 1, z)
        return "w" if inside(x, z) != neighbour else " "

    columns = range(2 * width + 1)
    return ["".join(mark(column, row) for column in columns) for row in range(2 * depth + 1)]


def write(path: Path, size: int, lots: Iterable[str]) -> int:
    """Takes the lines of `generate --lots`, and returns the number of buildings."""
    buildings = []
    for index, row in enumerate(csv.DictReader(lots)):
        lot = {key: int(row[key]) for key in ("x", "z", "width", "depth", "floors")}
        storeys = [storey(lot["width"], lot["depth"], n == 0) for n in range(lot["floors"])]
        style = STYLES[index % len(STYLES)]
        buildings.append({"x": lot["x"], "z": lot["z"], "style": style, "storeys": storeys})
    path.write_text(json.dumps({"city": {"size": size, "empty": True}, "buildings": buildings}))
    return len(buildings)
