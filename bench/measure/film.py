"""What the finish of a film costs and buys: traffic, smooth edges and supersampling."""

import shlex

from harness import Entrant, Harness, Program, own_maps, pixels, reduced_pixels
from page import table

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


DISTANT_VIEWS = {
    "Overview": "--camera overview",
    "From 900 m up": "--eye 600,900,600 --target 3000,0,3000",
}


def aliasing_error(harness: Harness, program: Program, view: str) -> float:
    """Per cent of full scale, over the buildings' pixels."""
    width, height = (320, 180) if harness.quick else (1280, 720)
    scene = f"--size 2000 --quality high {view} --resolution"
    large = harness.render(program, f"{scene} {4 * width}x{4 * height} --detail box", "large")
    reference = reduced_pixels(large, width, height)
    scene += f" {width}x{height}"
    mask = pixels(harness.render(program, f"{scene} --detail box --shade mask", "mask"))
    picture = pixels(harness.render(program, scene, "aliasing"))
    off = [abs(a - b) for a, b, city in zip(picture, reference, mask) if city]
    return 100 * sum(off) / (255 * len(off))


def aliasing(harness: Harness) -> None:
    """Aliasing of the distant city."""
    errors = {k: aliasing_error(harness, harness.citymark, v) for k, v in DISTANT_VIEWS.items()}
    table(["View", "Mean error"], [[name, f"{error:.2f}%"] for name, error in errors.items()])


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
