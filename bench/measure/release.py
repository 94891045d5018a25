"""This build and the release in turns: speed on llvmpipe, aliasing, and what must not change."""

from statistics import median

from harness import (
    GPU_PATH,
    LLVMPIPE,
    MIB_A_GB,
    NULL_GPU,
    Entrant,
    Harness,
    Laps,
    Program,
    pixels,
    reduced_pixels,
)
from page import figure, table

CAMERAS = ("street", "aerial", "tour")
LOW_FLIGHTS = f"--detail auto --camera {','.join(CAMERAS)}"


def software(harness: Harness) -> None:
    """Frames on llvmpipe, against version 1.0."""
    rows = []
    for size in (500, 15000):
        old, new = harness.against_release(LLVMPIPE, f"--size {size} {LOW_FLIGHTS}", 10, 6)
        for index, camera in enumerate(CAMERAS):
            before, now = old.ms(index), new.ms(index)
            rows.append([f"{size:,}", camera, before, now, f"{figure(before / now)}×"])
            harness.at_least(f"Speed-up at size {size:,}, {camera}", before / now, 1.25, "×")
    table(["Size", "Camera", "Version 1.0, ms", "Now, ms", "Speed-up"], rows)


DISTANT_VIEWS = {
    "Overview": "--camera overview",
    "From 900 m up": "--eye 600,900,600 --target 3000,0,3000",
}


def aliasing_errors(harness: Harness, programs: list[Program], view: str) -> list[float]:
    """Per cent of full scale, over the buildings' pixels. The first draws the reference."""
    width, height = (320, 180) if harness.quick else (1280, 720)
    scene = f"--size 2000 --quality high {view} --resolution"
    large = harness.render(programs[0], f"{scene} {4 * width}x{4 * height} --detail box", "large")
    reference = reduced_pixels(large, width, height)
    scene += f" {width}x{height}"
    mask = pixels(harness.render(programs[0], f"{scene} --detail box --shade mask", "mask"))
    errors = []
    for program in programs:
        picture = pixels(harness.render(program, scene, f"aliasing-{program.driver}"))
        off = [abs(a - b) for a, b, city in zip(picture, reference, mask) if city]
        errors.append(100 * sum(off) / (255 * len(off)))
    return errors


def aliasing(harness: Harness) -> None:
    """Aliasing of the distant city."""
    rows = []
    drivers = (LLVMPIPE, GPU_PATH)
    for name, view in DISTANT_VIEWS.items():
        [old] = aliasing_errors(harness, [harness.release], view)
        new = aliasing_errors(harness, [harness.citymark.on(each) for each in drivers], view)
        rows.append([name, *(f"{error:.2f}%" for error in (old, *new))])
        for driver, error in zip(drivers, new):
            harness.at_most(f"{name}, {driver}: the error over 1.0's", error / old, 0.6, "×")
    table(["View", "Version 1.0", "Now, llvmpipe", "Now, `gpu-path`"], rows)


GRIDS = ("--size 300", "--size 170x90 --seed 7 --lot 3:30 --floors 2:40", "--size 90 --district 0")


def same_city(harness: Harness) -> None:
    both = (harness.release, harness.citymark)

    def same_text(options: str) -> bool:
        return len({program.output(f"generate {options}") for program in both}) == 1

    harness.all_of("Cities with the same lots", [same_text(f"{g} --lots -") for g in GRIDS])
    plans = []
    for city in GRIDS:
        lots = harness.release.output(f"generate {city} --lots -").splitlines()[1:21]
        plans += [same_text(f"{city} --plan {','.join(lot.split(',')[:2])}") for lot in lots]
    harness.all_of("Buildings with the same plan", plans)

    shares = []
    for camera in CAMERAS + ("overview",):
        options = f"--size 200 --detail shell --shade mask --quality low --camera {camera}"
        old, new = (pixels(harness.render(each, options, "mask"))[::3] for each in both)
        shares.append(100 * sum(a != b for a, b in zip(old, new)) / len(old))
    harness.at_most("Pixels of a mask that differ, from the worst camera", max(shares), 0.1, "%")


def stage_ms(laps: Laps, *stages: str) -> float:
    times = (report["cases"][0]["ms"] for report in laps.reports)
    return median(sum(float(ms[stage]["median"]) for stage in stages) for ms in times)


def grid(harness: Harness) -> None:
    """The grid city, against version 1.0."""
    same_city(harness)
    rows = []
    # With nothing drawn, the device takes no processor time from the stages.
    whole = "--cull none --camera overview --regen frame --resolution 320x180 --warmup 2"
    for what, options, stages in (
        ("Laying out", "--size 2000 --detail box", ["layout"]),
        ("Meshing shells", "--size 500 --detail shell --merge full", ["plan", "mesh"]),
        ("Meshing unmerged shells", "--size 300 --detail shell --merge none", ["plan", "mesh"]),
        ("Meshing interiors", "--size 300 --detail full", ["plan", "mesh"]),
    ):
        both = harness.against_release(NULL_GPU, f"{options} {whole}", 10, 6)
        old, new = (stage_ms(laps, *stages) for laps in both)
        rows.append([what, f"`{options}`", old, new])
        harness.at_most(f"{what}, over 1.0's time", new / old, 1.1, "×")
    options = "--size 200 --detail shell --camera street,aerial"
    before, now = harness.against_release(LLVMPIPE, options, 5, 4)
    for index, camera in enumerate(("street", "aerial")):
        what = f"A frame, {camera}"
        rows.append([what, "`--size 200 --detail shell`", before.ms(index), now.ms(index)])
        ratio = now.ms(index) / before.ms(index)
        harness.at_most(f"{what}, over 1.0's time", ratio, 1.1, "×")
    table(["Work", "Options", "Version 1.0, ms", "Now, ms"], rows)


def metro(harness: Harness) -> None:
    """A metro, against version 1.0 on the grid."""

    def race(driver: str, options: str, cameras: str) -> list[Laps]:
        old = Entrant(harness.release.on(driver), options)
        new = Entrant(harness.citymark.on(driver), f"{options} --layout metro {cameras}")
        return harness.race([old, new], 10, 4)

    old, new = race(LLVMPIPE, f"--size 15000 {LOW_FLIGHTS}", "")
    rows = []
    for index, camera in enumerate(CAMERAS):
        rows.append([camera, old.ms(index), new.ms(index)])
        ratio = new.ms(index) / old.ms(index)
        harness.at_most(f"Size 15,000, {camera}, over 1.0's frame", ratio, 1.25, "×")
    table(["Camera", "Version 1.0 on the grid, ms", "A metro, ms"], rows)
    peak = max(report["peak_rss_mb"] for report in new.reports)
    harness.at_most("Peak memory, with all three loaded", 1000 * peak / MIB_A_GB, 500, " MB")

    small = "--layout metro --size 1000 --detail auto --camera aerial --regen"
    entrants = [Entrant(harness.citymark, f"{small} {when}") for when in ("off", "frame")]
    still, fresh = harness.race(entrants, 10, 3)
    added = fresh.fills() - still.fills()
    harness.at_most("Added by regenerating at size 1,000", added, 3, "× fill")

    options = "--size 15000 --detail auto --quality high --resolution 3840x2160"
    old, new = race(NULL_GPU, options, f"--camera {','.join(CAMERAS)},overview")
    slowest = max(new.ms(index) for index in range(len(CAMERAS) + 1))
    what = "`null-gpu` at 4K: the slowest camera, over 1.0's aerial frame"
    harness.at_most(what, slowest / old.ms(), 1 / 6, "×")
