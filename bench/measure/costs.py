"""The suites: what state changes and uploads cost, how well the model predicts, and their time."""

import time
from statistics import median

from harness import GPU_PATH, LLVMPIPE, NULL_GPU, Harness, Json, frame_ms
from page import figure, table

COSTS = {
    "ms_per_frame": "Each frame, ms",
    "us_per_draw": "A draw, µs",
    "us_per_buffer_switch": "A switch of buffers, µs",
    "us_per_cold_switch": "A switch past a frame's first 5,000, µs more",
    "ns_per_triangle": "A triangle, ns",
    "us_per_uniform_update": "A uniform update, µs",
    "us_per_range_bind": "A range bind, µs",
    "us_per_texture_bind": "A texture bind, µs",
    "us_per_program_switch": "A program switch, µs",
    "break_even_triangles": "Triangles that cost as much as a draw and its switch",
    "gb_per_s_persistent": "`--upload persistent`, GB/s",
    "gb_per_s_subdata": "`--upload subdata`, GB/s",
    "gb_per_s_orphan": "`--upload orphan`, GB/s",
    "gb_per_s_map": "`--upload map`, GB/s",
}


def cost_row(costs: Json, key: str) -> list[object]:
    if costs[key] is None:
        return [COSTS[key], "not known", costs["reasons"][key].partition(";")[0]]
    ends = (costs["intervals"][key][end] for end in ("low", "high"))
    return [COSTS[key], costs[key], " to ".join("∞" if e is None else figure(e) for e in ends)]


def state_rows(report: Json) -> list[list[object]]:
    """The median frame of each batch mode, at each level of state."""
    times: dict[str, dict[str, float]] = {}
    for case in report["cases"]:
        if case["suite"] == "state" and (case["sort"], case["merge"]) == ("depth", "runs"):
            times.setdefault(case["state"], {})[case["batch"]] = frame_ms(case)
    return [
        [f"`{state}`", *ms.values(), f"{figure(ms['segment'] / ms['building'])}×"]
        for state, ms in times.items()
    ]


def fit(harness: Harness, driver: str, frames: int, rounds: int) -> None:
    options = f"--suite all --warmup 1 --html {harness.quoted(f'costs-{driver}.html')}"
    report = harness.bench(options, frames, rounds, harness.citymark.on(driver))
    table(["Cost", "Estimate", "95% interval"], [cost_row(report["costs"], key) for key in COSTS])
    header = ["`--state`", "`segment`, ms", "`wall`, ms", "`building`, ms", "Speed-up"]
    table(header, state_rows(report))
    held_out = [case for case in report["cases"] if case.get("held_out_ms") is not None]
    errors = [100 * abs(case["held_out_ms"] / frame_ms(case) - 1) for case in held_out]
    what = f"Error for each of {len(errors)} cases, when it is left out of the fit"
    measured = f"median {median(errors):.1f}%, worst {max(errors):.1f}%"
    harness.target(what, measured, "at most 25%", max(errors) <= 25)


def costs(harness: Harness) -> None:
    """What each kind of work costs on llvmpipe."""
    fit(harness, LLVMPIPE, 3, 6)


def costs_gpu(harness: Harness) -> None:
    """What each kind of work costs the processor on AMD's driver."""
    fit(harness, NULL_GPU, 10, 18)


def pictures(harness: Harness) -> None:
    """The picture check of every state, order, upload method and chunk."""
    for driver in (LLVMPIPE, GPU_PATH):
        for quality in ("low", "high"):
            options = f"--suite all --size 60 --quality {quality} --resolution 320x180 --warmup 0"
            cases = harness.bench(options, 1, 1, harness.citymark.on(driver))["cases"]
            passes = [bool(case.get("picture_ok")) for case in cases]
            harness.all_of(f"Cases that pass on {driver} at `{quality}`", passes)


def duration(harness: Harness) -> None:
    """How long the suites take on llvmpipe."""

    def seconds(options: str) -> float:
        start = time.monotonic()
        harness.bench(options, 10, 6)
        return time.monotonic() - start

    ladder, everything = seconds(""), seconds("--suite all")
    table(["The ladder, s", "`--suite all`, s"], [[ladder, everything]])
    harness.at_most("`--suite all`, over the ladder", everything / ladder, 6, "×")
