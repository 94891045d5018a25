"""Builds and runs the measuring programs, and keeps the score of the targets."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Any

from page import figure, table

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
LLVMPIPE, NULL_GPU, GPU_PATH = "llvmpipe", "null-gpu", "gpu-path"
MIB_A_GB = 1e9 / 2**20

# What citymark sets for itself, so that the other programs get it too.
MALLOC = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(512 << 20)}


class Unavailable(Exception):
    """Something that a section needs is not here."""


def require(program: str, package: str) -> None:
    if not shutil.which(program):
        raise Unavailable(f"it needs {program}, from the package {package}")


def own_maps() -> list[Path]:
    return [Path(name) for name in os.environ.get("CITYMARK_MAPS", "").split(os.pathsep) if name]


def run(command: Sequence[object], statuses: Sequence[int] = (0,)) -> tuple[int, str]:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, env=os.environ | MALLOC)
    if done.returncode not in statuses:
        raise subprocess.CalledProcessError(done.returncode, words, done.stdout, done.stderr)
    return done.returncode, done.stdout


def pixels(picture: Path, *filters: str) -> bytes:
    """Three bytes a pixel, after any of ffmpeg's filters."""
    require("ffmpeg", "ffmpeg")
    raw = picture.with_suffix(".rgb")
    chain = ",".join([*filters, "format=rgb24"])
    run(["ffmpeg", "-y", "-i", picture, "-vf", chain, "-f", "rawvideo", raw])
    return raw.read_bytes()


def reduced_pixels(picture: Path, width: int, height: int) -> bytes:
    return pixels(picture, f"scale={width}:{height}:flags=area+accurate_rnd+full_chroma_int")


def frame_ms(case: Json, statistic: str = "median") -> float:
    return float(case["ms"]["frame"][statistic])


def fills(report: Json, case: Json) -> float:
    return frame_ms(case) / float(report["fill_floor_ms"])


@dataclass(frozen=True)
class Program:
    """An executable on a driver: the system's own, or one of scripts/with-driver."""

    path: Path
    driver: str = LLVMPIPE

    def on(self, driver: str) -> "Program":
        return Program(self.path, driver)

    def command(self, *arguments: object) -> list[str]:
        recipe = [] if self.driver == LLVMPIPE else [ROOT / "scripts/with-driver", self.driver]
        return [str(word) for word in [*recipe, self.path, *arguments]]

    def output(self, options: str, *more: object) -> str:
        return run(self.command(*shlex.split(options), *more))[1]

    def lines(self, options: str) -> list[Json]:
        """For a program that prints a JSON object on each line."""
        return [json.loads(line) for line in self.output(options).splitlines()]


@dataclass(frozen=True)
class Entrant:
    """One side of a race."""

    program: Program
    options: str


@dataclass
class Laps:
    """An entrant's reports, one for each turn."""

    reports: list[Json] = field(default_factory=list)

    def case(self, index: int = 0) -> Json:
        last: Json = self.reports[-1]["cases"][index]
        return last

    def ms(self, index: int = 0) -> float:
        return median(frame_ms(report["cases"][index]) for report in self.reports)

    def fills(self, index: int = 0) -> float:
        """Free of the machine's drift between turns, but only a software renderer's measure."""
        return median(fills(report, report["cases"][index]) for report in self.reports)


@dataclass
class Harness:
    build: Path
    quick: bool  # far fewer frames and poses, to try the script itself
    targets: list[tuple[str, str, str, str]] = field(default_factory=list)
    headlines: dict[str, str] = field(default_factory=dict)  # rows of the README's table
    missed: int = 0

    @property
    def folder(self) -> Path:
        """Where reports and pictures are kept."""
        (self.build / "measured").mkdir(exist_ok=True)
        return self.build / "measured"

    def effort(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    def program(self, target: str) -> Program:
        run(["ninja", "-C", self.build, target])
        return Program(self.build / target)

    @cached_property
    def citymark(self) -> Program:
        return self.program("citymark")

    def bench(
        self, options: str, frames: int = 20, rounds: int = 3, program: Program | None = None
    ) -> Json:
        """At low quality unless the options say otherwise. A failed picture check is a miss."""
        program = program or self.citymark
        print(f"  {program.path} bench {options}, on {program.driver}", file=sys.stderr)
        path = self.folder / "bench.json"
        path.unlink(missing_ok=True)
        if self.quick:
            frames, rounds = min(frames, 2), min(rounds, 2)
        more = ["--frames", frames, "--rounds", rounds, "--json", path]
        try:
            program.output(f"bench --quality low {options}", *more, "--differences", self.folder)
        except subprocess.CalledProcessError as failure:
            if not path.exists():
                raise
            reason = failure.stderr.strip().splitlines()[-1]
            self.target(f"`{options}`", reason, "the same picture", False)
        report: Json = json.loads(path.read_text())
        return report

    def race(self, entrants: Sequence[Entrant], frames: int, turns: int) -> list[Laps]:
        """Warm frames: each pose has been seen. Turns go there and back, so that drift cancels."""
        laps = [Laps() for _ in entrants]
        order = list(zip(entrants, laps))
        warmup = min(frames, self.effort(frames, 2))
        for _ in range(self.effort(turns, 1)):
            for entrant, lap in order:
                options = f"--warmup {warmup} {entrant.options}"
                lap.reports.append(self.bench(options, frames, 1, entrant.program))
            order.reverse()
        return laps

    def render(self, program: Program, options: str, name: str) -> Path:
        path = self.folder / f"{name}.png"
        program.output(f"render {options}", "-o", path)
        return path

    def quoted(self, name: str) -> str:
        """A file of the folder, for a string of options."""
        return shlex.quote(str(self.folder / name))

    def target(self, what: str, measured: str, wanted: str, met: bool) -> None:
        self.targets.append((what, measured, wanted, "yes" if met else "**no**"))
        self.missed += not met

    def at_most(self, what: str, value: float, limit: float, unit: str) -> None:
        self.target(what, figure(value) + unit, f"at most {limit:,.4g}{unit}", value <= limit)

    def at_least(self, what: str, value: float, limit: float, unit: str) -> None:
        self.target(what, figure(value) + unit, f"at least {limit:,.4g}{unit}", value >= limit)

    def all_of(self, what: str, passes: Sequence[bool]) -> None:
        self.target(what, f"{sum(passes)} of {len(passes)}", "all", bool(passes) and all(passes))

    def print_targets(self) -> None:
        if self.targets:
            table(["Figure", "Measured", "Target", "Met"], self.targets)
        self.targets.clear()
