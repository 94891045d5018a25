"""This build and another in turns, over a standard set of frames; and what must not change."""

import sys
from dataclasses import dataclass
from pathlib import Path

import maps
from harness import LLVMPIPE, NULL_GPU, ROOT, Entrant, Harness, Program, Unavailable, pixels, run
from page import figure, table

CAMERAS = ("street", "aerial")
SMALL_CITIES = (
    "--size 300",
    "--size 170x90 --seed 7 --lot 3:30 --floors 2:40",
    "--size 90 --district 0",
    "--layout metro --size 400",
    "--layout metro --size 700x300 --seed 5",
)


@dataclass(frozen=True)
class Heat:
    driver: str
    picture: str
    regen: str
    frames: int


HEATS = (
    Heat(LLVMPIPE, "--quality low", "off", 10),
    Heat(LLVMPIPE, "--quality low", "frame", 4),
    Heat(NULL_GPU, "--quality high --resolution 1920x1080", "off", 30),
    Heat(NULL_GPU, "--quality high --resolution 1920x1080", "frame", 4),
)


def program_of(harness: Harness, commit: str) -> Program:
    """Built once from the history, unless `commit` is the path of a program."""
    if "/" in commit and Path(commit).is_file():
        return Program(Path(commit).resolve())
    ask = ["git", "-C", ROOT, "rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}"]
    unknown, name = run(ask, (0, 128))
    if unknown:
        raise Unavailable(f"this clone's history has no commit '{commit}'")
    source = harness.folder / name.strip()
    if not (source / "build/build.ninja").exists():
        print(f"  building {commit}", file=sys.stderr)
        archive = harness.folder / "commit.tar"
        run(["git", "-C", ROOT, "archive", "-o", archive, name.strip()])
        source.mkdir(exist_ok=True)
        run(["tar", "-xf", archive, "-C", source])
        run(["meson", "setup", source / "build", source, "-Dtests=disabled"])
    run(["ninja", "-C", source / "build", "citymark"])
    return Program(source / "build/citymark")


def same_city(harness: Harness, other: Program) -> None:
    both = (other, harness.citymark)

    def same_text(options: str) -> bool:
        return len({program.output(f"generate {options}") for program in both}) == 1

    harness.all_of("Cities with the same lots", [same_text(f"{c} --lots -") for c in SMALL_CITIES])
    plans = []
    for city in SMALL_CITIES:
        lots = other.output(f"generate {city} --lots -").splitlines()[1:21]
        plans += [same_text(f"{city} --plan {','.join(lot.split(',')[:2])}") for lot in lots]
    harness.all_of("Buildings with the same plan", plans)

    shares = []
    for view in (f"--layout {k} --camera {c}" for k in ("grid", "metro") for c in CAMERAS):
        options = f"--size 200 --detail shell --shade mask --quality low {view}"
        old, new = (pixels(harness.render(each, options, "mask"))[::3] for each in both)
        shares.append(100 * sum(a != b for a, b in zip(old, new)) / len(old))
    harness.at_most("Pixels of a mask that differ, in the worst view", max(shares), 0.1, "%")


def race(harness: Harness, other: Program) -> None:
    rows = []
    slowest = (0.0, "")
    for name, city in maps.standard_cities(harness).items():
        for heat in HEATS:
            options = f"{city} --detail auto --camera {','.join(CAMERAS)} {heat.picture}"
            options += " --regen frame --warmup 1" if heat.regen == "frame" else ""
            entrants = [Entrant(p.on(heat.driver), options) for p in (other, harness.citymark)]
            old, new = harness.race(entrants, heat.frames, 4)
            for index, camera in enumerate(CAMERAS):
                what = [name, heat.driver, "warm" if heat.regen == "off" else "regenerated", camera]
                counts = [
                    " → ".join(f"{laps.case(index)[key]:,}" for laps in (old, new))
                    for key in ("triangles", "lots_built")
                ]
                before, now = old.ms(index), new.ms(index)
                rows.append([*what, *counts, before, now, f"{figure(before / now)}×"])
                slowest = max(slowest, (now / before, ", ".join(what)))
    header = ["City", "Driver", "Frame", "Camera", "Triangles", "Lots built"]
    table([*header, "The other, ms", "This, ms", "Speed-up"], rows)
    harness.at_most(f"The frame that fares worst ({slowest[1]})", slowest[0], 1.1, "× the time")


def against(harness: Harness, commit: str) -> None:
    other = program_of(harness, commit)
    same_city(harness, other)
    race(harness, other)
