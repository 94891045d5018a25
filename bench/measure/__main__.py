#!/usr/bin/env python3
"""Measure the published figures again, and print each beside its target as Markdown.

With --write, those that docs/results.md and the README give are replaced there.
Run it on a quiet machine. Reports and pictures are left in measured/ in the build folder.
The exit status is 1 if a target is missed or a section fails.

`against COMMIT` races that commit, or a program given by its path, over a standard set of frames.
It takes about five minutes, and publishes nothing.
"""

import argparse
import io
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import advice
import against
import costs
import film
import generation
import gpu
import maps
import models
import page
import peer
import rooms
import scale
import strategies
import terrain
from harness import ROOT, Harness, Unavailable

RESULTS, README = ROOT / "docs/results.md", ROOT / "README.md"

SECTIONS: dict[str, Callable[[Harness], None]] = {
    "machine": strategies.machine,
    "advice": advice.advice,
    "advice-gpu": advice.advice_gpu,
    "score": advice.score,
    "ladder": strategies.ladder,
    "ladder-gpu": strategies.ladder_gpu,
    "costs": costs.costs,
    "costs-gpu": costs.costs_gpu,
    "pictures": costs.pictures,
    "duration": costs.duration,
    "triangles": strategies.triangles,
    "counters": strategies.counters,
    "gate": strategies.gate,
    "peer": peer.at_its_best,
    "peer-same": peer.same_triangles,
    "scale": scale.scale,
    "scale-small": scale.scale_small,
    "poses": scale.poses,
    "fidelity": scale.fidelity,
    "fidelity-gpu": scale.fidelity_gpu,
    "fidelity-others": scale.fidelity_others,
    "effects": scale.effects,
    "low-sun": scale.low_sun,
    "stored": scale.stored,
    "layout": generation.layout,
    "meshing": generation.meshing,
    "regen": generation.regen,
    "regen-memory": generation.regen_memory,
    "edit": generation.edit,
    "gpu": gpu.processor_share,
    "density": gpu.triangle_density,
    "stand-ins": gpu.stand_ins,
    "traffic": film.traffic,
    "aliasing": film.aliasing,
    "supersample": film.supersample,
    "map-opening": maps.opening,
    "map-frames": maps.frames,
    "terrain": terrain.terrain,
    "model-opening": models.opening,
    "read-back": models.read_back,
    "rooms": rooms.reach,
    "furniture": rooms.furniture,
}


def title(name: str) -> str:
    return (SECTIONS[name].__doc__ or name).splitlines()[0].rstrip(".")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/measure",
        usage="%(prog)s [--quick | --write] [SECTION...]\n       %(prog)s [--quick] against COMMIT",
        description=__doc__,
        epilog="sections:\n" + "\n".join(f"  {name:16} {title(name)}" for name in SECTIONS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="all, if none is named")
    purpose = parser.add_mutually_exclusive_group()
    purpose.add_argument("--quick", action="store_true", help="a trial, too short to publish")
    purpose.add_argument("--write", action="store_true", help="put the figures in the docs too")
    arguments = parser.parse_args()
    if arguments.sections[:1] == ["against"]:
        if len(arguments.sections) != 2 or arguments.write:
            parser.error("against takes one commit, and writes nothing")
        return arguments
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"no section '{name}': use {', '.join(SECTIONS)}")
    return arguments


def measure(harness: Harness, section: Callable[[Harness], None]) -> bool:
    """False if the section has no figures to publish."""
    try:
        section(harness)
        return True
    except Unavailable as reason:
        print(f"Not measured: {reason}.\n")
    except subprocess.CalledProcessError as failure:
        print(f"Failed: `{' '.join(failure.cmd)}` exited {failure.returncode}.\n")
        print(failure.stderr or failure.stdout, file=sys.stderr)
        harness.missed += 1
    return False


def main() -> int:
    arguments = parse_arguments()
    harness = Harness(Path(os.environ["CITYMARK_BUILD"]).resolve(), arguments.quick)
    if arguments.sections[:1] == ["against"]:
        raced = measure(harness, partial(against.against, commit=arguments.sections[1]))
        harness.print_targets()
        return 0 if raced and not harness.missed else 1
    for name in arguments.sections or SECTIONS:
        start = time.monotonic()
        with redirect_stdout(io.StringIO()) as figures:
            measured = measure(harness, SECTIONS[name])
        print(f"## {title(name)}\n\n{figures.getvalue()}", end="", flush=True)
        harness.print_targets()
        if measured and arguments.write:
            page.rewrite(RESULTS, name, figures.getvalue())
            for what, headline in harness.headlines.items():
                page.rewrite_row(README, what, headline)
        harness.headlines.clear()
        print(f"{name}: {time.monotonic() - start:.0f} s", file=sys.stderr)
    return 1 if harness.missed else 0


if __name__ == "__main__":
    sys.exit(main())
