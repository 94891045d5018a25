"""Large maps with the default strategy: frame times, memory, fidelity and effects."""

import shlex
from operator import itemgetter
from pathlib import Path
from statistics import median

import stored_city
from harness import (
    GPU_PATH,
    LLVMPIPE,
    MIB_A_GB,
    NULL_GPU,
    Entrant,
    Harness,
    Json,
    fills,
    frame_ms,
    own_maps,
)
from page import figure, table

SIZES = (500, 5000, 15000)
POSES = "bench/measure/poses-bench"


def fly(harness: Harness, size: int, camera: str, frames: int) -> tuple[Json, Json]:
    """One round, so that every frame builds what it newly sees; one camera, for its own memory."""
    report = harness.bench(f"--size {size} --detail auto --camera {camera} --warmup 1", frames, 1)
    return report, report["cases"][0]


def flight_row(report: Json, case: Json) -> list[object]:
    counts = [f"{report['city']['size'][0]:,}", f"{report['city']['buildings']:,}", case["camera"]]
    counts += [f"{case['draws']:,}", f"{case['triangles']:,}"]
    return [*counts, frame_ms(case), fills(report, case), report["peak_rss_mb"]]


def judge_flights(harness: Harness, size: int, flights: list[tuple[Json, Json]]) -> None:
    low = [(report, case) for report, case in flights if case["camera"] != "overview"]
    where = f"Size {size:,}: "
    cameras = "of street, aerial and tour"
    harness.at_most(f"{where}slowest {cameras}", max(fills(*each) for each in low), 5, "× fill")
    spread = max(frame_ms(case, "p99") / frame_ms(case) for _, case in low)
    harness.at_most(f"{where}highest p99 {cameras}", spread, 2, "× the median")
    harness.at_most(f"{where}overview", fills(*flights[-1]), 8, "× fill")
    if size == SIZES[-1]:
        peak = max(report["peak_rss_mb"] for report, _ in flights)
        first = max(case["first_frame_ms"] / report["fill_floor_ms"] for report, case in flights)
        harness.at_most(f"{where}peak memory", peak / MIB_A_GB, 1, " GB")
        harness.at_most(f"{where}slowest first frame", first, 300, "× fill")


FLIGHT_COLUMNS = ["Size", "Buildings", "Camera", "Draws", "Triangles", "ms", "× fill", "Peak MiB"]


def fly_all(harness: Harness, size: int) -> list[tuple[Json, Json]]:
    flights = [fly(harness, size, camera, 150) for camera in ("street", "aerial", "tour")]
    flights.append(fly(harness, size, "overview", 50))
    judge_flights(harness, size, flights)
    return flights


def scale_small(harness: Harness) -> None:
    """Flights over smaller maps."""
    table(FLIGHT_COLUMNS, [flight_row(*f) for size in SIZES[:-1] for f in fly_all(harness, size)])


def scale(harness: Harness) -> None:
    """Flights over large maps."""
    flights = fly_all(harness, SIZES[-1])
    report, aerial = flights[1]
    drawn = round(aerial["buildings_drawn"] + aerial["far_buildings_drawn"], -2)
    harness.headlines["A grid of 1.1 million buildings from the air"] = (
        f"{frame_ms(aerial):.0f} ms, or {fills(report, aerial):.1f}× fill, "
        f"in {report['peak_rss_mb']:.0f} MiB; {drawn:,} of them are drawn"
    )
    largest = [fly(harness, 100000, camera, 50) for camera in ("aerial", "tour")]
    peak = max(report["peak_rss_mb"] for report, _ in largest)
    harness.at_most("Size 100,000: peak memory", peak / MIB_A_GB, 2, " GB")
    table(FLIGHT_COLUMNS, [flight_row(*flight) for flight in flights + largest])


def place(pose: Json) -> str:
    return f"`--eye {pose['eye']} --target {pose['target']}`"


def poses(harness: Harness) -> None:
    """Fixed cameras at all heights."""
    rows = []
    for size in SIZES:
        timed = harness.program(POSES).lines(f"time {size} {harness.effort(50, 3)}")
        worst = max(timed, key=itemgetter("fills"))
        rows.append([f"{size:,}", median(pose["fills"] for pose in timed), place(worst)])
        what = f"Size {size:,}: slowest of {len(timed)} seeded poses"
        harness.at_most(what, worst["fills"], 8, "× fill")
    table(["Size", "Median, × fill", "Slowest pose"], rows)


def judge_fidelity(harness: Harness, driver: str, small: str, large: str, count: int) -> None:
    """`small` and `large` are each a size of the grid city, or a file."""
    program = harness.program(POSES).on(driver)
    count = harness.effort(count, 2)
    shell = program.lines(f"shell {shlex.quote(small)} {count}")
    box = program.lines(f"box {shlex.quote(large)} {count}")
    small, large = (f"Size {c}" if c.isdigit() else Path(c).name for c in (small, large))
    above_roofs = [pose for pose in box if pose["above_roofs"]]
    checks = [
        (f"{small} against `shell`", shell, "lit", 2),
        (f"{large} against `box`, above the roofs", above_roofs, "lit", 2),
        (f"{large} against `box`, masks", box, "mask", 1),
    ]
    rows = []
    for name, compared, shade, limit in checks:
        worst = max(compared, key=itemgetter(shade))
        typical = 100 * median(pose[shade] for pose in compared)
        rows.append([name, len(compared), f"{typical:.2f}%", place(worst)])
        harness.at_most(f"{name}: the worst pose", 100 * worst[shade], limit, "%")
    table(["Comparison", "Poses", "Median difference", "Worst pose"], rows)


def fidelity(harness: Harness) -> None:
    """Fidelity of automatic detail."""
    judge_fidelity(harness, LLVMPIPE, "300", "5000", 50)


def fidelity_gpu(harness: Harness) -> None:
    """Fidelity of automatic detail, through the code for GPUs."""
    judge_fidelity(harness, GPU_PATH, "300", "5000", 20)


def fidelity_others(harness: Harness) -> None:
    """Fidelity of automatic detail in a metro, and on any map that CITYMARK_MAPS lists."""
    metros = [str(harness.folder / f"metro-{size}.json") for size in (300, 2000)]
    for size, path in zip((300, 2000), metros):
        harness.citymark.output(f"generate --layout metro --size {size} -o", path)
    judge_fidelity(harness, LLVMPIPE, metros[0], metros[1], 20)
    for path in map(str, own_maps()):
        judge_fidelity(harness, LLVMPIPE, path, path, 10)


def low_sun(harness: Harness) -> None:
    """A low sun over towers."""
    scene = "--size 2000 --floors 1:200 --detail auto --quality high --camera aerial,tour"
    rows = []
    for driver, frames, turns in ((LLVMPIPE, 2, 1), (NULL_GPU, 10, 2)):
        program = harness.citymark.on(driver)
        entrants = [Entrant(program, f"{scene} --time {time}") for time in ("15:30", "06:05")]
        high, low = harness.race(entrants, frames, turns)
        for index, camera in enumerate(("aerial", "tour")):
            rows.append([driver, camera, high.ms(index), low.ms(index)])
            ratio = low.ms(index) / high.ms(index)
            harness.at_most(f"{driver}, {camera}: 06:05 over 15:30", ratio, 2, "×")
    table(["Driver", "Camera", "At 15:30, ms", "At 06:05, ms"], rows)


def stored(harness: Harness) -> None:
    """Hand-made buildings from the air."""
    size = 1770
    generated = f"--size {size} --lot 2:4 --floors 1:3"
    lots = harness.citymark.output(f"generate {generated} --lots -").splitlines()
    count = stored_city.write(harness.folder / "stored.json", size, lots)
    cities = (generated, harness.quoted("stored.json"))
    rows = []
    for driver, quality in ((LLVMPIPE, "low"), (NULL_GPU, "high")):
        program, view = harness.citymark.on(driver), f"--detail auto --quality {quality}"
        like, made = harness.race([Entrant(program, f"{c} {view}") for c in cities], 10, 4)
        rows.append([driver, f"`{quality}`", f"{count:,}", like.ms(), made.ms()])
        harness.at_most(f"{driver}: stored over generated", made.ms() / like.ms(), 1.5, "×")
    table(["Driver", "Quality", "Buildings", "Generated, ms", "Stored, ms"], rows)


EFFECTS = {
    "--shade mask": "Buildings alone, in one colour",
    "--shade batch": "With the ground, land and sky, but untextured buildings",
    "": "With textures, glass, sun and haze",
    "--time 22:00": "At night, with lit windows and lamps",
    "--quality high --shade batch": "Untextured buildings; anti-aliasing, and anisotropic ground",
    "--quality high": "Anti-aliasing, anisotropy and shadows",
    "--quality high --time 22:00": "The same at night",
}


def effects(harness: Harness) -> None:
    """The cost of effects, at size 500."""
    rows = []
    for options, meaning in EFFECTS.items():
        report = harness.bench(f"--detail auto --camera street,aerial {options}", 5, 2)
        costs = [figure(fills(report, case)) for case in report["cases"]]
        rows.append([meaning, f"`{options or '--quality low'}`", *costs])
    table(["Drawn", "Options", "Street, × fill", "Aerial, × fill"], rows)

    options = "--size 100 --merge runs,full --batch wall,building,chunk,instanced,indirect"
    report = harness.bench(f"{options} --detail auto --quality high --warmup 0", 1, 1)
    ran = [case for case in report["cases"] if case["status"] == "ok"]
    what = "Strategies that pass the picture check at `--quality high`"
    harness.all_of(what, [bool(case["picture_ok"]) for case in ran])
