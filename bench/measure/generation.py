"""How fast cities, meshes and edits are made."""

from harness import Entrant, Harness, fills
from page import table


def print_verbatim(harness: Harness, target: str) -> None:
    """For the programs that print their figures beside their targets themselves."""
    print(f"```\n{harness.program(target).output('')}```\n")


def layout(harness: Harness) -> None:
    """Layout."""
    print_verbatim(harness, "bench/layout-bench")


def meshing(harness: Harness) -> None:
    """Meshing against memcpy."""
    print_verbatim(harness, "bench/meshing-bench")


def regeneration_cost(harness: Harness) -> None:
    options = "--size 300 --detail shell --camera aerial --regen"
    entrants = [Entrant(harness.citymark, f"{options} {when}") for when in ("off", "frame")]
    still, fresh = harness.race(entrants, 10, 3)
    what = "Added by `--regen frame` at size 300, `shell`, aerial"
    harness.at_most(what, fresh.fills() - still.fills(), 4, "× fill")


def regen_memory(harness: Harness) -> None:
    """Memory over many regenerations."""
    options = "--size 300 --detail shell --camera aerial --regen frame --resolution 320x180"
    report = harness.bench(options, 100, 20)
    memory = [each["rss_mb"] for each in report["rounds"]]
    frames = report["frames"]
    settled = memory[len(memory) // 4]  # by then buffers have grown to fit the larger cities
    harness.target(
        f"Memory over {frames * len(memory):,} regenerations",
        f"{memory[0]:.0f} MiB after {frames}, {settled:.0f} after "
        f"{frames * (len(memory) // 4 + 1)}, {memory[-1]:.0f} at the end",
        "flat: within 5% over the last three quarters",
        memory[-1] <= settled * 1.05,
    )


def regen(harness: Harness) -> None:
    """Regenerating every frame."""
    regeneration_cost(harness)
    rows = []
    for size, limit in ((1000, 6), (15000, 15)):
        report = harness.bench(f"--size {size} --detail auto --camera street,aerial --regen frame")
        for case in report["cases"]:
            what = f"A regenerated frame at size {size:,}, {case['camera']}"
            harness.at_most(what, fills(report, case), limit, "× fill")
            built = [f"{case[key + '_built']:,}" for key in ("districts", "lots", "meshes")]
            stages = [case["ms"][stage]["mean"] for stage in ("layout", "plan", "mesh", "upload")]
            lots = f"{report['city']['buildings']:,}"
            rows.append([f"{size:,}", case["camera"], lots, *built, *stages])
    header = ["Size", "Camera", "Lots on the map", "Districts built", "Lots", "Meshes"]
    table([*header, "Layout ms", "Plan ms", "Mesh ms", "Upload ms"], rows)


def edit(harness: Harness) -> None:
    """Editing a 19×19×19 building."""
    rows = []
    for size in (100, 1000, 15000, 100000):
        views = harness.program("bench/measure/edit-bench").lines(f"{size} {harness.effort(25, 3)}")
        extra = [view["edited_ms"] / view["plain_ms"] - 1 for view in views]
        rows += [[f"{size:,}", view["view"], view["plain_ms"], view["edited_ms"]] for view in views]
        harness.at_most(f"Added at size {size:,}, in the worst view", max(extra), 1, "× a frame")
    table(["Size", "View", "Frame ms", "With an edit, ms"], rows)
