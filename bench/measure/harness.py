"""Builds and runs the measuring programs, and writes Markdown."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# What citymark sets for itself, so that the other programs get it too.
MALLOC = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(512 << 20)}


class Unavailable(Exception):
    """An optional program that a section needs is not installed."""


def require(program: str, package: str) -> None:
    if not shutil.which(program):
        raise Unavailable(f"it needs {program}, from the package {package}")


def run(command: Sequence[object], statuses: Sequence[int] = (0,)) -> tuple[int, str]:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, env=os.environ | MALLOC)
    if done.returncode not in statuses:
        raise subprocess.CalledProcessError(done.returncode, words, done.stdout, done.stderr)
    return done.returncode, done.stdout


def figure(value: float) -> str:
    """About three significant figures."""
    return f"{value:,.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2}f}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        cells = (figure(cell) if isinstance(cell, float) else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |")
    print(flush=True)


def frame_ms(case: Json, statistic: str = "median") -> float:
    return float(case["ms"]["frame"][statistic])


def floors(report: Json, case: Json) -> float:
    return frame_ms(case) / float(report["fill_floor_ms"])


@dataclass
class Harness:
    build: Path
    quick: bool  # far fewer frames and poses, to try the script itself
    targets: list[tuple[str, str, str, str]] = field(default_factory=list)
    missed: int = 0

    @property
    def folder(self) -> Path:
        """Where reports and pictures are kept."""
        (self.build / "measured").mkdir(exist_ok=True)
        return self.build / "measured"

    def effort(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    def program(self, target: str) -> Path:
        run(["ninja", "-C", self.build, target])
        return self.build / target

    def lines(self, target: str, *arguments: object) -> list[Json]:
        """Runs a program that prints a JSON object on each line."""
        _, text = run([self.program(target), *arguments])
        return [json.loads(line) for line in text.splitlines()]

    def bench(self, options: str, frames: int = 20, rounds: int = 3, *more: object) -> Json:
        """At low quality unless the options say otherwise. A failed picture check is a miss."""
        print(f"  citymark bench {options}", file=sys.stderr)
        path = self.folder / "bench.json"
        path.unlink(missing_ok=True)
        command = [self.program("citymark"), "bench", "--quality", "low", *shlex.split(options)]
        if self.quick:
            frames, rounds = min(frames, 2), min(rounds, 2)
        command += ["--frames", str(frames), "--rounds", str(rounds)]
        try:
            run([*command, "--json", path, "--differences", self.folder, *more])
        except subprocess.CalledProcessError as failure:
            if not path.exists():
                raise
            self.target(f"`{options}`", failure.stderr.strip(), "the same picture", False)
        report: Json = json.loads(path.read_text())
        return report

    def target(self, what: str, measured: str, wanted: str, met: bool) -> None:
        self.targets.append((what, measured, wanted, "yes" if met else "**no**"))
        self.missed += not met

    def at_most(self, what: str, value: float, limit: float, unit: str) -> None:
        self.target(what, figure(value) + unit, f"at most {limit:,g}{unit}", value <= limit)

    def at_least(self, what: str, value: float, limit: float, unit: str) -> None:
        self.target(what, figure(value) + unit, f"at least {limit:,g}{unit}", value >= limit)

    def print_targets(self) -> None:
        if self.targets:
            table(["Figure", "Measured", "Target", "Met"], self.targets)
        self.targets.clear()
