"""Large maps with the default strategy: frame times, memory, fidelity and effects."""

from operator import itemgetter
from statistics import median

from harness import Harness, Json, figure, floors, frame_ms, table

SIZES = (500, 5000, 15000)
POSES = "bench/measure/poses-bench"
MIB_A_GB = 1e9 / 2**20


def fly(harness: Harness, size: int, camera: str, frames: int) -> tuple[Json, Json]:
    """One round, so that every frame builds what it newly sees; one camera, for its own memory."""
    report = harness.bench(f"--size {size} --detail auto --camera {camera} --warmup 1", frames, 1)
    return report, report["cases"][0]


def flight_row(report: Json, case: Json) -> list[object]:
    counts = [f"{report['city']['size'][0]:,}", f"{report['city']['buildings']:,}", case["camera"]]
    counts += [f"{case['draws']:,}", f"{case['triangles']:,}"]
    return [*counts, frame_ms(case), floors(report, case), report["peak_rss_mb"]]


def judge_flights(harness: Harness, size: int, flights: list[tuple[Json, Json]]) -> None:
    low = [(report, case) for report, case in flights if case["camera"] != "overview"]
    where = f"Size {size:,}: "
    cameras = "of street, aerial and tour"
    harness.at_most(f"{where}slowest {cameras}", max(floors(*each) for each in low), 5, " floors")
    spread = max(frame_ms(case, "p99") / frame_ms(case) for _, case in low)
    harness.at_most(f"{where}highest p99 {cameras}", spread, 2, "× the median")
    harness.at_most(f"{where}overview", floors(*flights[-1]), 8, " floors")
    if size == SIZES[-1]:
        peak = max(report["peak_rss_mb"] for report, _ in flights)
        first = max(case["first_frame_ms"] / report["fill_floor_ms"] for report, case in flights)
        harness.at_most(f"{where}peak memory", peak / MIB_A_GB, 1, " GB")
        harness.at_most(f"{where}slowest first frame", first, 300, " floors")


def scale(harness: Harness) -> None:
    """Large maps."""
    rows = []
    for size in SIZES:
        flights = [fly(harness, size, camera, 150) for camera in ("street", "aerial", "tour")]
        flights.append(fly(harness, size, "overview", 50))
        judge_flights(harness, size, flights)
        rows += [flight_row(*flight) for flight in flights]
    largest = [fly(harness, 100000, camera, 50) for camera in ("aerial", "tour")]
    rows += [flight_row(*flight) for flight in largest]
    peak = max(report["peak_rss_mb"] for report, _ in largest)
    harness.at_most("Size 100,000: peak memory", peak / MIB_A_GB, 2, " GB")
    table(["Size", "Buildings", "Camera", "Draws", "Triangles", "ms", "Floors", "Peak MiB"], rows)


def place(pose: Json) -> str:
    return f"`--eye {pose['eye']} --target {pose['target']}`"


def poses(harness: Harness) -> None:
    """Fixed cameras at all heights."""
    rows = []
    for size in SIZES:
        timed = harness.lines(POSES, "time", size, harness.effort(50, 3))
        worst = max(timed, key=itemgetter("floors"))
        rows.append([f"{size:,}", median(pose["floors"] for pose in timed), place(worst)])
        what = f"Size {size:,}: slowest of {len(timed)} seeded poses"
        harness.at_most(what, worst["floors"], 8, " floors")
    table(["Size", "Median, in floors", "Slowest pose"], rows)


def fidelity(harness: Harness) -> None:
    """Fidelity of automatic detail."""
    count = harness.effort(50, 2)
    shell = harness.lines(POSES, "shell", 300, count)
    box = harness.lines(POSES, "box", 5000, count)
    above_roofs = [pose for pose in box if pose["above_roofs"]]
    checks = [
        ("Size 300 against `shell`", shell, "lit", 2),
        ("Size 5,000 against `box`, above the roofs", above_roofs, "lit", 2),
        ("Size 5,000 against `box`, masks", box, "mask", 1),
    ]
    rows = []
    for name, compared, shade, limit in checks:
        worst = max(compared, key=itemgetter(shade))
        typical = 100 * median(pose[shade] for pose in compared)
        rows.append([name, len(compared), f"{typical:.2f}%", place(worst)])
        harness.at_most(f"{name}: the worst pose", 100 * worst[shade], limit, "%")
    table(["Comparison", "Poses", "Median difference", "Worst pose"], rows)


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
        costs = [figure(floors(report, case)) for case in report["cases"]]
        rows.append([meaning, f"`{options or '--quality low'}`", *costs])
    table(["Drawn", "Options", "Street, floors", "Aerial, floors"], rows)

    options = "--size 100 --merge runs,full --batch wall,building,chunk,instanced,indirect"
    report = harness.bench(f"{options} --detail auto --quality high --warmup 0", 1, 1)
    ran = [case for case in report["cases"] if case["status"] == "ok"]
    passed = sum(case["picture_ok"] for case in ran)
    what = "Strategies that pass the picture check at `--quality high`"
    harness.target(what, f"{passed} of {len(ran)}", "all", passed == len(ran))
