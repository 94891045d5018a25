"""What the finish of a film costs and buys: traffic, high quality and supersampling."""

import shlex

from harness import LLVMPIPE, Entrant, Harness, own_maps, pixels, reduced_pixels
from page import figure, table

CAMERAS = ("street", "aerial", "tour")
FLIGHTS = f"--detail auto --camera {','.join(CAMERAS)}"


def traffic(harness: Harness) -> None:
    """The cost of traffic."""
    cities = {"Metro, size 15,000": "--layout metro --size 15000"}
    cities |= {path.name: shlex.quote(str(path)) for path in own_maps()}
    rows = []
    for name, city in cities.items():
        entrants = [Entrant(harness.citymark, f"{city} {FLIGHTS} --traffic {d}") for d in (0, 0.5)]
        empty, busy = harness.race(entrants, 10, 4)
        for index, camera in enumerate(CAMERAS):
            rows.append([name, camera, empty.fills(index), busy.fills(index)])
            added = 100 * (busy.fills(index) / empty.fills(index) - 1)
            harness.at_most(f"{name}, {camera}: added by traffic", added, 15, "%")
    table(["City", "Camera", "No traffic, × fill", "`--traffic 0.5`, × fill"], rows)


def high_quality(harness: Harness) -> None:
    """High quality on llvmpipe, against version 1.0."""
    old, new = harness.against_release(LLVMPIPE, f"{FLIGHTS} --quality high", 3, 6)
    rows = []
    for index, camera in enumerate(CAMERAS):
        before, now = old.ms(index), new.ms(index)
        rows.append([camera, before, now, f"{figure(before / now)}×"])
        harness.at_most(f"{camera}, over 1.0's frame", now / before, 1, "×")
    table(["Camera", "Version 1.0, ms", "Now, ms", "Speed-up"], rows)


def supersample(harness: Harness) -> None:
    """What supersampling buys."""
    width, height = (160, 90) if harness.quick else (640, 360)
    rows = []
    for view in (f"--layout {k} --camera {c}" for k in ("grid", "metro") for c in CAMERAS[:2]):
        scene = f"{view} --quality low --resolution"
        large = harness.render(harness.citymark, f"{scene} {6 * width}x{6 * height}", "large")
        reference = reduced_pixels(large, width, height)
        errors = []
        for samples in (1, 3):
            options = f"{scene} {width}x{height} --supersample {samples}"
            picture = pixels(harness.render(harness.citymark, options, "supersampled"))
            errors.append(100 * sum(abs(a - b) for a, b in zip(picture, reference)) / len(picture))
        rows.append([f"`{view}`", *(f"{error / 255:.2f}%" for error in errors)])
        harness.at_most(f"`{view}`: the error that is left", errors[1] / errors[0], 0.5, "×")
    table(["View", "Error of one sample", "Of `--supersample 3`"], rows)
