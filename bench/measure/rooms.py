"""Interiors: whether a map's rooms can be reached, and what furniture costs."""

import json
import os

from harness import LLVMPIPE, NULL_GPU, Entrant, Harness, Unavailable, own_maps, run
from page import table


def reach(harness: Harness) -> None:
    """Rooms in the maps that CITYMARK_MAPS and CITYMARK_TERRAIN list."""
    towns = [[str(path)] for path in own_maps()]
    if pair := os.environ.get("CITYMARK_TERRAIN"):
        towns.append(pair.split(os.pathsep))
    if not towns:
        raise Unavailable("it needs maps, in CITYMARK_MAPS")
    survey, rows = harness.program("bench/measure/rooms-bench"), []
    for files in towns:
        name, found = os.path.basename(files[0]), json.loads(run(survey.command(*files))[1])
        reached = 100 * found["verdicts"]["every room reached"] / found["buildings"]
        times = found["median_ms"], found["p99_ms"]
        rows.append([name, f"{found['buildings']:,}", f"{reached:.1f}%", *times])
        harness.at_least(f"{name}: buildings with every room reached", reached, 100, "%")
        harness.at_most(f"{name}: with rooms that stand outside", found["overhanging"], 0, "")
        harness.at_most(f"{name}: the median interior", times[0], 5, " ms")
        harness.at_most(f"{name}: the 99th percentile", times[1], 50, " ms")
    table(["Map", "Buildings", "Every room reached", "Median, ms", "p99, ms"], rows)


def furniture(harness: Harness) -> None:
    """The cost of furniture."""
    bare, furnished = harness.folder / "bare.json", harness.folder / "furnished.json"
    harness.citymark.output("generate --layout metro --size 120 --bake -o", furnished)
    city = json.loads(furnished.read_text())
    for building in city["buildings"]:
        building["furnished"] = False
    bare.write_text(json.dumps(city))
    rows = []
    for use in ("flats", "office"):
        # From the corner cell of its first upper storey, along the diagonal.
        building = next(b for b in city["buildings"] if b["use"] == use)
        x, z = 3 * building["x"] + 1, 3 * building["z"] + 1
        view = f"--detail auto --eye {x},4.7,{z} --target {x + 5},4,{z + 5}"
        for driver, quality, frames in ((LLVMPIPE, "low", 10), (NULL_GPU, "high", 60)):
            files = (harness.quoted(path.name) for path in (bare, furnished))
            program = harness.citymark.on(driver)
            entrants = [Entrant(program, f"{file} {view} --quality {quality}") for file in files]
            empty, full = (laps.ms() for laps in harness.race(entrants, frames, 4))
            rows.append([use, driver, empty, full, full / empty])
            harness.at_most(f"A furnished room in {use}, on {driver}", full / empty, 1.5, "×")
    table(["Use", "Driver", "Bare, ms", "Furnished, ms", "Ratio"], rows)
