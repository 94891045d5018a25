"""Writes a made-up town of any size in OpenStreetMap's OPL form, for osmium to convert."""

import math
import random
import shutil
import tempfile
from pathlib import Path
from typing import IO

Point = tuple[float, float]

BLOCK = (130, 64)  # metres, from street to street
PLOTS = 8  # along each long side of a block
TURN = math.radians(17)


class Writer:
    def __init__(self, nodes: IO[str], ways: IO[str]) -> None:
        self.nodes, self.ways = nodes, ways
        self.node_count = self.way_count = 0

    def way(self, points: list[Point], tags: str, closed: bool) -> None:
        first = self.node_count + 1
        for x, y in points:
            east = x * math.cos(TURN) - y * math.sin(TURN)
            north = x * math.sin(TURN) + y * math.cos(TURN)
            self.node_count += 1
            lon, lat = 10 + east / 71700, 50 + north / 111230
            self.nodes.write(f"n{self.node_count} x{lon:.7f} y{lat:.7f}\n")
        ids = [*range(first, self.node_count + 1), *([first] if closed else [])]
        self.way_count += 1
        self.ways.write(f"w{self.way_count} T{tags} Nn{',n'.join(map(str, ids))}\n")


def outline(dice: random.Random, width: float) -> list[Point]:
    """A third have a wing at the back, and none is quite square."""
    depth, skew = dice.uniform(9, 14), dice.uniform(-0.6, 0.6)
    if dice.random() > 1 / 3:
        return [(0, 0), (width, 0), (width, depth + skew), (0, depth)]
    wing, end = width * dice.uniform(0.3, 0.6), depth + dice.uniform(4, 9)
    return [(0, 0), (width, 0), (width, depth), (wing, depth + skew), (wing, end), (0, end)]


def write_block(writer: Writer, dice: random.Random, corner: Point, count: int) -> None:
    """Three blocks in four are terraces, whose buildings touch."""
    terraced = dice.random() < 0.75
    pitch = (BLOCK[0] - 14) / PLOTS
    for plot in range(count):
        x = corner[0] + 7 + plot % PLOTS * pitch
        y, inwards = (corner[1] + 7, 1) if plot < PLOTS else (corner[1] + BLOCK[1] - 7, -1)
        points = outline(dice, pitch if terraced else pitch - 5)
        tags = "building=yes" if terraced else "building=house"
        if terraced and dice.random() < 0.2:
            tags += f",building:levels={dice.randint(2, 9)}"
        writer.way([(x + u, y + v * inwards) for u, v in points], tags, True)


def write(path: Path, buildings: int) -> None:
    dice = random.Random(1)
    blocks = math.ceil(buildings / (2 * PLOTS))
    columns = math.ceil(math.sqrt(blocks * BLOCK[1] / BLOCK[0]))
    with path.open("w") as nodes, tempfile.TemporaryFile("w+") as ways:
        writer = Writer(nodes, ways)
        for block in range(blocks):
            x, y = block % columns * BLOCK[0], block // columns * BLOCK[1]
            write_block(writer, dice, (x, y), min(2 * PLOTS, buildings - block * 2 * PLOTS))
            street = "secondary" if block // columns % 8 == 0 else "residential"
            writer.way([(x, y), (x + BLOCK[0], y)], f"highway={street}", False)
            writer.way([(x, y), (x, y + BLOCK[1])], "highway=residential", False)
        ways.seek(0)
        shutil.copyfileobj(ways, nodes)
