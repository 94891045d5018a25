"""citymark and OpenSceneGraph in turns, on the same city from the same cameras."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from harness import LLVMPIPE, MALLOC, NULL_GPU, Harness, Json, Unavailable, frame_ms, run
from page import figure, table

CAMERAS = ("street", "aerial")
COLUMNS = ["Size", "Driver", "Camera", "Peer's draws", "Peer's triangles", "Peer, ms"]
COLUMNS += ["citymark's draws", "citymark's triangles", "citymark, ms", "Speed-up"]


@dataclass(frozen=True)
class Contest:
    mode: str  # the peer's
    options: str  # citymark's
    size: int
    driver: str
    target: float | None = None


@dataclass
class Peer:
    process: "subprocess.Popen[str]"

    def round(self, camera: str, picture: Path) -> Json:
        assert self.process.stdin and self.process.stdout
        print(camera, picture, file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line:
            raise subprocess.CalledProcessError(self.process.wait(), ["osg-peer"], "")
        answer: Json = json.loads(line)
        return answer


@contextmanager
def start_peer(harness: Harness, contest: Contest, frames: int) -> Iterator[Peer]:
    missing, _ = run(["pkg-config", "--exists", "openscenegraph-osgViewer", "egl"], (0, 1))
    if missing or not shutil.which("c++"):
        raise Unavailable("it needs the packages libopenscenegraph-dev, libegl-dev and g++")
    run(["meson", "configure", harness.build, "-Dpeers=true"])
    program = harness.program("bench/measure/osg-peer").on(contest.driver)
    command = program.command(contest.size, contest.mode, frames, *CAMERAS)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | MALLOC
    ) as process:
        yield Peer(process)


def race(harness: Harness, osg: Peer, contest: Contest, camera: str, frames: int) -> list[object]:
    """Both draw warm frames: each has seen every pose."""
    scene = f"--size {contest.size} --camera {camera} {contest.options}"
    citymark = harness.citymark.on(contest.driver)
    name = f"peer-{contest.size}-{camera}-{contest.driver}"
    picture = harness.folder / f"{name}-osg.png"
    osg.round(camera, picture)
    theirs, ours = [], []
    for _ in range(harness.effort(3, 1)):
        answer = osg.round(camera, picture)
        report = harness.bench(f"{scene} --warmup {frames}", frames, 1, citymark)
        if answer["renderer"] != report["system"]["gl_renderer"]:
            raise Unavailable(f"the peer chose another device, {answer['renderer']}")
        theirs.append(median(frame["ms"] for frame in answer["frames"]))
        ours.append(frame_ms(report["cases"][0]))
    harness.render(citymark, f"{scene} --quality low", f"{name}-citymark")

    ratio = median(their / our for their, our in zip(theirs, ours))
    if contest.target:
        what = f"Size {contest.size:,}, {contest.driver}, {camera}"
        harness.at_least(what, ratio, contest.target, "×")
    row: list[object] = [f"{contest.size:,}", contest.driver, camera]
    for drawn, times in ((answer["frames"], theirs), (report["cases"], ours)):
        row += [f"{median(each[key] for each in drawn):,.0f}" for key in ("draws", "triangles")]
        row.append(median(times))
    return [*row, f"{figure(ratio)}×"]


def hold(harness: Harness, contests: list[Contest]) -> list[str]:
    """Returns each contest's speed-ups, in words."""
    rows = []
    frames = harness.effort(10, 2)
    for contest in contests:
        with start_peer(harness, contest, frames) as osg:
            rows += [race(harness, osg, contest, camera, frames) for camera in CAMERAS]
    table(COLUMNS, rows)
    pairs = zip(rows[::2], rows[1::2])
    return [f"{street[-1]} in the street, {aerial[-1]} from the air" for street, aerial in pairs]


def at_its_best(harness: Harness) -> None:
    """Against OpenSceneGraph at its best."""
    races = [(1000, LLVMPIPE, None), (5000, LLVMPIPE, 5)]
    races += [(1000, NULL_GPU, None), (5000, NULL_GPU, 10)]
    hold(harness, [Contest("best", "--detail auto", *each) for each in races])


def same_triangles(harness: Harness) -> None:
    """Against OpenSceneGraph with identical triangles."""
    options = "--detail shell --batch building --merge runs --cull frustum"
    same, _ = hold(harness, [Contest("same", options, 300, each) for each in (LLVMPIPE, NULL_GPU)])
    harness.headlines["Speed against OpenSceneGraph on the same 860,000 triangles"] = same
