"""Real maps at scale: opening a million buildings, and frames over them."""

import os
import shlex
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import made_map
from harness import MIB_A_GB, Entrant, Harness, own_maps, require, run
from page import table


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def cost_once(command: Sequence[object]) -> Cost:
    words = [str(word) for word in command]
    started = time.monotonic()
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(status, words, "", "")
    return Cost(time.monotonic() - started, usage.ru_maxrss / 1024 / MIB_A_GB * 1000)


def costs(harness: Harness, commands: Sequence[Sequence[object]]) -> list[Cost]:
    """The median time and the most memory of each, run in turns."""
    turns = [[cost_once(command) for command in commands] for _ in range(harness.effort(3, 1))]
    return [
        Cost(median(one.seconds for one in runs), max(one.megabytes for one in runs))
        for runs in zip(*turns)
    ]


def town(harness: Harness, buildings: int) -> Path:
    require("osmium", "osmium-tool")
    path = harness.folder / f"town-{buildings}.osm.pbf"
    if not path.exists():
        text = harness.folder / "town.opl"
        made_map.write(text, buildings)
        run(["osmium", "cat", text, "-o", path])
        text.unlink()
    return path


def standard_cities(harness: Harness) -> dict[str, str]:
    """The options of a grid, a metro and a map, and of any map that CITYMARK_MAPS lists."""
    cities = {f"{k.title()}, size 15,000": f"--layout {k} --size 15000" for k in ("grid", "metro")}
    cities["A synthetic map, 20,000 buildings"] = shlex.quote(str(town(harness, 20_000)))
    return cities | {path.name: shlex.quote(str(path)) for path in own_maps()}


def opening(harness: Harness) -> None:
    """Opening a large map."""
    many = harness.effort(1_000_000, 20_000)
    small, large = town(harness, many // 10), town(harness, many)
    geojson = harness.folder / "town.geojson"
    picture = ["--quality", "low", "-o", harness.folder / "town.png"]
    renders = [harness.citymark.command("render", f, *picture) for f in (small, large, geojson)]
    export = ["osmium", "export", large, "--geometry-types=polygon", "--overwrite", "-o", geojson]
    osmium, tenth, whole, text = costs(harness, [export, *renders])
    names = [
        f"`osmium export`, {many:,} buildings",
        f"The first picture, {many // 10:,} buildings",
        f"The first picture, {many:,} buildings",
        f"The same, from {geojson.stat().st_size / 1e6:.0f} MB of GeoJSON",
    ]
    geojson.unlink()
    rows = [[n, c.seconds, c.megabytes] for n, c in zip(names, (osmium, tenth, whole, text))]
    table(["Work", "Seconds", "Peak, MB"], rows)
    harness.headlines["The first picture of a map of a million buildings, which is synthetic"] = (
        f"{whole.seconds:.1f} s, in {whole.megabytes:.0f} MB"
    )
    harness.at_most("The first picture over the export", whole.seconds / osmium.seconds, 2, "×")
    harness.at_most("Its memory", whole.megabytes, 700, " MB")
    harness.at_most("Its memory, from GeoJSON", text.megabytes, 700, " MB")
    harness.at_most("Time for ten times the buildings", whole.seconds / tenth.seconds, 11, "×")
    harness.at_most("Memory for them", whole.megabytes / tenth.megabytes, 11, "×")


def frames(harness: Harness) -> None:
    """Frames over a large map, and over any that CITYMARK_MAPS lists."""
    maps = [town(harness, harness.effort(1_000_000, 20_000)), *own_maps()]
    view = "--detail auto --camera street,aerial"
    entrants = [Entrant(harness.citymark, f"{shlex.quote(str(path))} {view}") for path in maps]
    grid, *all_laps = harness.race(
        [Entrant(harness.citymark, f"--size 15000 {view}"), *entrants], 10, 2
    )
    rows = []
    for path, laps in zip(maps, all_laps):
        for index, camera in enumerate(("street", "aerial")):
            rows.append([path.name, camera, laps.ms(index), grid.ms(index)])
            ratio = laps.ms(index) / grid.ms(index)
            harness.at_most(f"{path.name}, {camera}: over the grid", ratio, 1.25, "×")
    table(["Map", "Camera", "ms", "The grid at size 15,000, ms"], rows)
