"""What terrain costs: a city with its hills, in turns with the same city flat."""

import os
import shlex

import maps
from harness import LLVMPIPE, NULL_GPU, Entrant, Harness
from page import table

LARGE_PICTURE = "--quality high --resolution 1920x1080"
FRAMES = (
    ("Warm, from the street", LLVMPIPE, "--camera street", 8, 1.25),
    ("Warm, from the air", LLVMPIPE, "--camera aerial", 8, 1.25),
    ("Warm, `null-gpu`", NULL_GPU, LARGE_PICTURE, 30, 1.25),
    ("Regenerated, `null-gpu`", NULL_GPU, f"{LARGE_PICTURE} --regen frame --warmup 1", 4, 1.5),
)


def hilly_cities() -> dict[str, tuple[str, str]]:
    """A city's options, and those that give it terrain."""
    cities = {"A metro": ("--layout metro", "--hills 120")}
    if pair := os.environ.get("CITYMARK_TERRAIN"):
        town, elevation = pair.split(os.pathsep)
        cities[os.path.basename(town)] = (shlex.quote(town), shlex.join(["--elevation", elevation]))
    return cities


def terrain(harness: Harness) -> None:
    """What terrain costs."""
    rows = []
    for name, (city, hills) in hilly_cities().items():
        both = (city, f"{city} {hills}")
        times = []
        for what, driver, view, frames, limit in FRAMES:
            program = harness.citymark.on(driver)
            entrants = [Entrant(program, f"{each} --detail auto {view}") for each in both]
            times.append((what, [laps.ms() for laps in harness.race(entrants, frames, 3)], limit))
        picture = ["--quality", "low", "-o", harness.folder / "terrain.png"]
        renders = [harness.citymark.command("render", *shlex.split(c), *picture) for c in both]
        first = [1000 * cost.seconds for cost in maps.costs(harness, renders)]
        for what, (flat, hilly), limit in [*times, ("The first picture", first, 1.5)]:
            rows.append([name, what, flat, hilly, hilly / flat])
            harness.at_most(f"{name}: {what}", hilly / flat, limit, "×")
    table(["City", "Frame", "Flat, ms", "With terrain, ms", "Ratio"], rows)
