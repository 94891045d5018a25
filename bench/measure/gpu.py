"""The code meant for GPUs, against the release: what it leaves to the processor and the device."""

import json
from operator import itemgetter
from statistics import median

from harness import GPU_PATH, NULL_GPU, Harness, Json
from page import figure, table
from scale import POSES, place

CAMERAS = ("aerial", "street", "tour", "overview")
LARGE = "--size 15000 --detail auto --quality high"


def seeded_poses(harness: Harness, width: int, height: int) -> list[Json]:
    poses = harness.program(POSES).on(NULL_GPU)
    return poses.lines(f"time 15000 {harness.effort(50, 3)} {width} {height} high")


def processor_share(harness: Harness) -> None:
    """The processor's share of a 4K frame over a million buildings."""
    options = f"{LARGE} --resolution 3840x2160 --camera {','.join(CAMERAS)}"
    old, new = harness.against_release(NULL_GPU, options, 10, 2)
    rows: list[list[object]] = []
    for index, camera in enumerate(CAMERAS):
        case = new.case(index)
        counts = [f"{case['draws']:,}", f"{case['triangles']:,}"]
        rows.append([camera, old.ms(index), new.ms(index), *counts])
    table(["Camera", "Version 1.0, ms", "Now, ms", "Draws", "Triangles"], rows)
    harness.headlines["The processor's share of that view at 4K and `high`, on AMD's driver"] = (
        f"{figure(new.ms())} ms a frame"
    )

    poses = seeded_poses(harness, 3840, 2160)
    worst = max(poses, key=itemgetter("ms"))
    print(f"The slowest seeded pose is {place(worst)}.\n")
    for what, ms in (
        ("Slowest built-in camera", max(new.ms(index) for index in range(len(CAMERAS)))),
        (f"Median of {len(poses)} seeded poses", median(pose["ms"] for pose in poses)),
        ("Slowest of them", worst["ms"]),
    ):
        harness.at_most(f"{what}, over 1.0's aerial frame", ms / old.ms(), 1 / 8, "×")

    width, height = 1920, 1080
    options = f"{LARGE} --resolution {width}x{height} --camera {','.join(CAMERAS)}"
    options += f" --trace {harness.quoted('frames.json')}"
    harness.bench(options, 20, 1, harness.citymark.on(NULL_GPU))
    events = json.loads((harness.folder / "frames.json").read_text())["traceEvents"]
    frames = [event["args"] for event in events if event["name"] == "frame"]
    most = max(frame["triangles"] for frame in frames + seeded_poses(harness, width, height))
    what = f"Most triangles a pixel in any of these frames at {width}×{height}, with shadows"
    harness.at_most(what, most / (width * height), 2, "")


def device_work(harness: Harness) -> None:
    """The device's share, with llvmpipe standing in for a GPU."""
    frames, cameras = 2, ("aerial", "overview")
    options = f"{LARGE} --camera {','.join(cameras)}"
    old, new = harness.against_release(GPU_PATH, f"{options} --warmup 0", frames, 1)
    rows = []
    for index, camera in enumerate(cameras):
        rows.append([camera, old.ms(index), new.ms(index)])
        harness.at_most(f"{camera}, over 1.0's frame", new.ms(index) / old.ms(index), 2, "×")
    table(["Camera", "Version 1.0, ms", "Now, ms"], rows)

    small = f"{LARGE} --camera street,tour --resolution 320x180 --warmup 0"
    drawn = new.reports[0]["cases"]
    drawn += harness.bench(small, frames, 1, harness.citymark.on(GPU_PATH))["cases"]
    null = harness.citymark.on(NULL_GPU)
    undrawn = harness.bench(options, frames, 1, null)["cases"]
    undrawn += harness.bench(small, frames, 1, null)["cases"]
    work = itemgetter("draws", "triangles")
    what = "Cameras with the same draws and triangles under `null-gpu` and `gpu-path`"
    harness.all_of(what, [work(a) == work(b) for a, b in zip(drawn, undrawn)])


def regeneration(harness: Harness) -> None:
    """The processor's share of a regenerated frame."""
    options = f"{LARGE} --resolution 1920x1080 --camera aerial --regen frame"
    old, new = harness.against_release(NULL_GPU, options, 20, 4)
    rows = [
        [name, laps.ms(), f"{laps.case()['lots_built']:,}", f"{laps.case()['meshes_built']:,}"]
        for name, laps in (("1.0", old), ("Now", new))
    ]
    table(["Version", "ms", "Lots laid out", "Meshes built"], rows)
    harness.at_least("Speed-up over 1.0", old.ms() / new.ms(), 1.25, "×")
