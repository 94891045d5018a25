"""citymark and OpenSceneGraph in turns, on the same city from the same cameras."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from harness import MALLOC, Harness, Unavailable, frame_ms, require, run
from page import figure, table

CAMERAS = ("street", "aerial")


@dataclass(frozen=True)
class Contest:
    options: str
    meaning: str
    target: float | None


SHELLS = "--detail shell --batch building"
CONTESTS = {
    300: [
        Contest(f"{SHELLS} --merge runs --cull frustum", "identical triangles", 1),
        Contest(f"{SHELLS} --merge full --cull frustum", "merged, with the peer's culling", None),
        Contest(f"{SHELLS} --merge full", "merged, with the default culling", 3),
    ],
    1000: [Contest("--detail auto", "the defaults: equal appearance, not equal geometry", 20)],
}


@dataclass
class Peer:
    process: "subprocess.Popen[str]"

    def round(self, camera: str, picture: Path) -> float:
        """The median frame, in milliseconds."""
        assert self.process.stdin and self.process.stdout
        print(camera, picture, file=self.process.stdin, flush=True)
        times = [float(word) for word in self.process.stdout.readline().split()]
        if not times:
            raise subprocess.CalledProcessError(self.process.wait(), ["osg-peer"], "")
        return median(times)


@contextmanager
def start_peer(harness: Harness, size: int, frames: int) -> Iterator[Peer]:
    require("xvfb-run", "xvfb")
    missing, _ = run(["pkg-config", "--exists", "openscenegraph-osgViewer"], statuses=(0, 1))
    if missing or not shutil.which("c++"):
        raise Unavailable("it needs the packages libopenscenegraph-dev and g++")
    run(["meson", "configure", harness.build, "-Dpeers=true"])
    command = harness.program("bench/measure/osg-peer").command(size, "runs", frames)
    if not os.environ.get("DISPLAY"):
        command = ["xvfb-run", "-a", *command]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | MALLOC
    ) as process:
        yield Peer(process)


def race(harness: Harness, osg: Peer, size: int, camera: str, frames: int) -> list[list[object]]:
    """Both draw warm frames: the peer has the whole city built, and citymark has seen each pose."""
    scene = f"--size {size} --camera {camera}"
    theirs = []
    ours: dict[Contest, list[float]] = {contest: [] for contest in CONTESTS[size]}
    for _ in range(harness.effort(3, 1)):
        theirs.append(osg.round(camera, harness.folder / f"peer-{size}-{camera}-osg.png"))
        for contest, times in ours.items():
            report = harness.bench(f"{scene} {contest.options} --warmup {frames}", frames, 1)
            times.append(frame_ms(report["cases"][0]))

    picture = harness.folder / f"peer-{size}-{camera}-citymark.png"
    options = f"{scene} {CONTESTS[size][0].options} --quality low"
    run([harness.citymark.path, "render", *options.split(), "-o", picture])

    rows: list[list[object]] = []
    for contest, times in ours.items():
        ratio = median(their / our for their, our in zip(theirs, times))
        if contest.target:
            what = f"Size {size:,}, {camera}, {contest.meaning}"
            harness.at_least(what, ratio, contest.target, "×")
        row = [f"{size:,}", camera, f"`{contest.options}`"]
        rows.append([*row, median(times), median(theirs), f"{figure(ratio)}×"])
    return rows


def peer(harness: Harness) -> None:
    """Against OpenSceneGraph."""
    rows = []
    for size in CONTESTS:
        frames = harness.effort(10 if size < 1000 else 5, 2)
        with start_peer(harness, size, frames) as osg:
            for camera in CAMERAS:
                rows += race(harness, osg, size, camera, frames)
    table(["Size", "Camera", "Options", "citymark ms", "OpenSceneGraph ms", "Speed-up"], rows)
