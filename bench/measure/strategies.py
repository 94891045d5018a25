"""What merging and batching buy, and checks on the benchmark itself."""

import json
import re
from pathlib import Path

from harness import NULL_GPU, Harness, Json, Program, frame_ms, require, run
from page import figure, table

BATCHES = ("segment", "wall", "building", "chunk", "pooled", "multidraw", "instanced", "indirect")
STATES = ("uniform", "block", "texture", "texture --sort state", "program", "program --sort state")
COUNTED_CALLS = {
    "draws": r"gl(Multi)?Draw(Range)?(Arrays|Elements)\w*",
    "uniform_updates": r"glUniform(Matrix)?\d\w*",
    "texture_binds": "glBindTexture",
    "program_switches": "glUseProgram",
    "buffer_switches": "glBindVertexArray",
    "range_binds": "glBindBufferRange",
}


def machine(harness: Harness) -> None:
    """Machine."""
    report = harness.bench("--size 100 --detail box", 1, 10)
    system = report["system"]
    row = [system[key] for key in ("cpu", "threads", "gl_renderer", "gl_version")]
    row.append(report["fill_floor_ms"])
    table(["Processor", "Threads", "Device", "GL", "Fill floor, ms"], [row])


def speedup(case: Json) -> str:
    gain = case["speedup"]
    if gain["low"] == gain["high"]:
        return "baseline"
    interval = "within noise" if gain["within_noise"] else f"{gain['low']:.2f}-{gain['high']:.2f}"
    return f"{figure(gain['ratio'])}× ({interval})"


def ladder_row(case: Json) -> list[object]:
    switches = [case[key] for key in ("merge", "batch", "detail", "cull")]
    if case["status"] != "ok":
        return [*switches, "", "", "", f"skipped: {case['reason']}"]
    counts = [f"{case['draws']:,}", f"{case['triangles']:,}"]
    return [*switches, *counts, frame_ms(case), speedup(case)]


def climb(harness: Harness, program: Program, headline: str) -> Json:
    page = harness.quoted(f"ladder-{program.driver}.html")
    report = harness.bench(f"--html {page}", 10, 18, program)
    header = ["Merge", "Batch", "Detail", "Cull", "Draws", "Triangles", "ms", "Speed-up"]
    table(header, [ladder_row(case) for case in report["cases"]])
    segment, building = (frame_ms(report["cases"][rung]) for rung in (2, 4))
    harness.headlines[headline] = f"{figure(segment / building)} times as fast"
    return report


def ladder_gpu(harness: Harness) -> None:
    """The ladder: the processor's share on AMD's driver."""
    climb(harness, harness.citymark.on(NULL_GPU), "The same, for the processor on AMD's driver")


def ladder(harness: Harness) -> None:
    """The ladder on llvmpipe."""
    headline = "One buffer a building against one a segment, for 60 buildings"
    report = climb(harness, harness.citymark, headline)
    pixels = [case["differing_pixels"] for case in report["cases"] if case["status"] == "ok"]
    width, height = report["resolution"]
    same = max(p["same_merge"] for p in pixels)
    harness.target("Differing at one merge level", f"{same} pixels", "none", same == 0)
    worst = max(p["other_merge"] or 0 for p in pixels)
    harness.target(
        "Differing between merge levels",
        f"{worst / width / height:.3%}",
        "at most 0.1%",
        worst <= width * height / 1000,
    )


def triangles(harness: Harness) -> None:
    """Triangles saved by merging and by occlusion culling."""
    options = "--merge none,runs,full --detail shell --cull none --camera overview --warmup 0"
    none, runs, full = (case["triangles"] for case in harness.bench(options, 1, 1)["cases"])
    # All three include the ground, which no merge level changes.
    merged = {"none": none, "runs": runs, "full": full}
    rows = [["Size 500, overview", f"`--merge {k}`", f"{n:,}"] for k, n in merged.items()]
    harness.at_most("`full` of `none`", 100 * full / none, 25, "%")

    options = "--size 1000 --detail shell --cull frustum,occlusion --camera street --warmup 0"
    frustum, occlusion = (case["triangles"] for case in harness.bench(options, 10, 1)["cases"])
    culled = {"frustum": frustum, "occlusion": occlusion}
    rows += [["Size 1,000, street", f"`--cull {k}`", f"{n:,}"] for k, n in culled.items()]
    harness.at_most("`occlusion` of `frustum`", 100 * occlusion / frustum, 10, "%")
    table(["View, at `--detail shell`", "Option", "Triangles"], rows)


def captured_counts(capture: Path) -> list[list[int]]:
    """For each frame of the city. A fill floor is two clears, a draw and a finish."""
    _, dump = run(["apitrace", "dump", "--color=never", "--call-nos=no", "--multiline=no", capture])
    frames: list[list[str]] = [[]]
    for call in re.findall(r"^gl\w+", dump, re.MULTILINE):
        if call == "glFinish":
            frames.append([])
        else:
            frames[-1].append(call)
    fill_floor = ["glClearBufferfv", "glClearBufferfv", "glDrawArrays"]
    counts = [
        [sum(bool(re.fullmatch(name, call)) for call in frame) for name in COUNTED_CALLS.values()]
        for frame in frames
        if frame != fill_floor
    ]
    return [each for each in counts if each[0]]


def counters(harness: Harness) -> None:
    """The reported counts against an apitrace capture."""
    require("apitrace", "apitrace")
    capture, trace = harness.folder / "counters.trace", harness.folder / "counters.json"
    brief = "--size 60 --resolution 320x180 --frames 3 --rounds 1 --warmup 0"
    strategies = [f"--batch {batch}" for batch in BATCHES]
    strategies += ["--cull hiz", "--batch pooled --state block"]
    strategies += [f"--batch wall --state {state}" for state in STATES]
    rows, agreed = [], []
    for strategy in strategies:
        for scene in ("--quality high --camera street", "--detail shell --quality low"):
            run(
                ["apitrace", "trace", "--api", "egl", "-o", capture, harness.citymark.path, "bench"]
                + [*f"{strategy} {brief} {scene}".split(), "--trace", trace]
            )
            events = json.loads(trace.read_text())["traceEvents"]
            frames = [event["args"] for event in events if event["name"] == "frame"]
            reported = [[int(frame[key]) for key in COUNTED_CALLS] for frame in frames]
            captured = captured_counts(capture)[-len(frames) :]
            agreed += [ours == theirs for ours, theirs in zip(reported, captured)]
            capture.unlink()
        if reported:  # a mode that the device refuses draws no frame
            pairs = zip(reported[-1], captured[-1])
            rows.append([f"`{strategy}`", *(f"{ours:,} / {theirs:,}" for ours, theirs in pairs)])
    print("Reported / captured, in the last frame of each.\n")
    table(["Options", *(f"`{key}`" for key in COUNTED_CALLS)], rows)
    harness.all_of("Frames in which all the counts agree", agreed)


def gate(harness: Harness) -> None:
    """The regression gate."""
    citymark = harness.citymark.path
    slowed = harness.program("bench/measure/citymark-slowed").path

    def measure(program: Path, name: str) -> Path:
        path = harness.folder / f"gate-{name}.json"
        run([program, "bench", "--size", 100, "--detail", "shell", "--json", path])
        return path

    def regression(old: Path, new: Path) -> int:
        command = [citymark, "compare", old, new, "--fail-over", "10%"]
        return run(command, statuses=(0, 1, 3))[0] == 1

    count = harness.effort(20, 2)
    alarms = caught = 0
    old = measure(citymark, "0")
    for index in range(1, count + 1):
        new = measure(citymark, str(index))
        alarms += regression(old, new)
        if index % 2:
            caught += regression(new, measure(slowed, f"{index}-slowed"))
        old = new
    harness.target("Alarms in identical runs", f"{alarms} of {count}", "at most 1", alarms <= 1)
    what = "Builds caught whose frames take 30% longer"
    harness.target(what, f"{caught} of {count // 2}", "all", caught == count // 2)
