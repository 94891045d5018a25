#!/usr/bin/env python3
"""Measure the published figures again, and print each beside its target as Markdown.

Run it on a quiet machine. Reports and pictures are left in measured/ in the build folder.
The exit status is 1 if a target is missed or a section fails.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import generation
import peer
import scale
import strategies
from harness import Harness, Unavailable

SECTIONS: dict[str, Callable[[Harness], None]] = {
    "machine": strategies.machine,
    "layout": generation.layout,
    "meshing": generation.meshing,
    "regen": generation.regen,
    "edit": generation.edit,
    "ladder": strategies.ladder,
    "triangles": strategies.triangles,
    "draws": strategies.draws,
    "gate": strategies.gate,
    "peer": peer.peer,
    "scale": scale.scale,
    "poses": scale.poses,
    "fidelity": scale.fidelity,
    "effects": scale.effects,
}


def title(name: str) -> str:
    return (SECTIONS[name].__doc__ or name).splitlines()[0].rstrip(".")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/measure",
        description=__doc__,
        epilog="sections:\n" + "\n".join(f"  {name:10} {title(name)}" for name in SECTIONS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="all, if none is named")
    parser.add_argument("--quick", action="store_true", help="a trial, too short to publish")
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"no section '{name}': use {', '.join(SECTIONS)}")
    return arguments


def measure(harness: Harness, name: str) -> None:
    print(f"### {title(name)}\n\n`scripts/measure {name}`\n", flush=True)
    start = time.monotonic()
    try:
        SECTIONS[name](harness)
    except Unavailable as reason:
        print(f"Not measured: {reason}.\n")
    except subprocess.CalledProcessError as failure:
        print(f"Failed: `{' '.join(failure.cmd)}` exited {failure.returncode}.\n")
        print(failure.stderr or failure.stdout, file=sys.stderr)
        harness.missed += 1
    harness.print_targets()
    print(f"{name}: {time.monotonic() - start:.0f} s", file=sys.stderr)


def main() -> int:
    arguments = parse_arguments()
    harness = Harness(Path(os.environ["CITYMARK_BUILD"]).resolve(), arguments.quick)
    for name in arguments.sections or SECTIONS:
        measure(harness, name)
    return 1 if harness.missed else 0


if __name__ == "__main__":
    sys.exit(main())
