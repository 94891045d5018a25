"""The code meant for GPUs: what it leaves to the processor, and what it asks of the device."""

import json
from operator import itemgetter

import maps
from harness import GPU_PATH, NULL_GPU, Entrant, Harness
from page import figure, table
from scale import POSES

CAMERAS = "aerial,street,tour,overview"
HIGH = "--detail auto --quality high"
LARGE = ("--size 15000", "--layout metro --size 15000")
METRO_ROW = "A metro 45 km across from the air, at 1920×1080 and `high`: the processor's share"


def processor_share(harness: Harness) -> None:
    """The processor's share of a frame on AMD's driver."""
    program = harness.citymark.on(NULL_GPU)
    rows = []
    for name, city in maps.standard_cities(harness).items():
        view = f"{city} {HIGH} --resolution 1920x1080 --camera aerial --regen"
        entrants = [Entrant(program, f"{view} {when}") for when in ("off", "frame")]
        warm, fresh = harness.race(entrants, 20, 3)
        counts = [f"{warm.case()[key]:,}" for key in ("draws", "triangles")]
        lots = f"{fresh.case()['lots_built']:,}"
        rows.append([name, *counts, warm.ms(), fresh.ms(), lots])
        if "metro" in city:
            harness.headlines[METRO_ROW] = (
                f"{figure(warm.ms())} ms; {figure(fresh.ms())} ms with all that it shows generated "
                f"anew, from {lots} lots"
            )
    table(["City", "Draws", "Triangles", "Warm, ms", "Regenerated, ms", "Lots laid out"], rows)


def triangle_density(harness: Harness) -> None:
    """Triangles a pixel, shadows included."""
    program = harness.citymark.on(NULL_GPU)
    for width, height in ((1920, 1080), (3840, 2160)):
        for city in LARGE:
            options = f"{city} {HIGH} --resolution {width}x{height} --camera {CAMERAS}"
            harness.bench(f"{options} --trace {harness.quoted('frames.json')}", 20, 1, program)
            events = json.loads((harness.folder / "frames.json").read_text())["traceEvents"]
            most = max(event["args"]["triangles"] for event in events if event["name"] == "frame")
            what = f"`{city}` at {width}×{height}: the most from a built-in camera"
            harness.at_most(what, most / (width * height), 0.75, "")
    count = harness.effort(50, 3)
    poses = harness.program(POSES).on(NULL_GPU).lines(f"time 15000 {count} 1920 1080 high")
    most = max(pose["triangles"] for pose in poses)
    harness.at_most(f"The most from {count} seeded poses", most / (1920 * 1080), 2, "")


def stand_ins(harness: Harness) -> None:
    """Whether the two stand-ins for a GPU are given the same work."""
    options = f"{LARGE[0]} {HIGH} --camera {CAMERAS} --resolution 320x180 --warmup 0"
    drawn, undrawn = (
        harness.bench(options, 2, 1, harness.citymark.on(driver))["cases"]
        for driver in (GPU_PATH, NULL_GPU)
    )
    work = itemgetter("draws", "triangles")
    what = "Cameras with the same draws and triangles under `null-gpu` and `gpu-path`"
    harness.all_of(what, [work(a) == work(b) for a, b in zip(drawn, undrawn)])
