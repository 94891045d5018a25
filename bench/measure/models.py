"""Users' own models: opening a large one, and reading our own exports back."""

import shlex

import made_scene
import maps
from harness import Harness, own_maps, pixels, require
from page import table


def opening(harness: Harness) -> None:
    """Opening a large model."""
    require("assimp", "assimp-utils")
    many, rows = harness.effort(100_000, 2_000), []
    for kind, share in (("shared", 100), ("distinct", 1)):
        files = [harness.folder / f"scene-{size}.glb" for size in ("small", "large")]
        for path, objects in zip(files, (many // 10, many)):
            made_scene.write(path, objects, objects // share)
        picture = ["--quality", "low", "-o", harness.folder / "scene.png"]
        renders = [harness.citymark.command("render", path, *picture) for path in files]
        assimp, tenth, whole = maps.costs(harness, [["assimp", "info", files[1]], *renders])
        rows.append([f"{many // share:,}", assimp.seconds, whole.seconds, whole.megabytes])
        for what, value, limit, unit in (
            ("the first picture over `assimp info`", whole.seconds / assimp.seconds, 2, "×"),
            ("its memory", whole.megabytes, 1500, " MB"),
            ("time for ten times the objects", whole.seconds / tenth.seconds, 11, "×"),
            ("memory for them", whole.megabytes / tenth.megabytes, 11, "×"),
        ):
            harness.at_most(f"With {kind} meshes, {what}", value, limit, unit)
    table(["Distinct meshes", "`assimp info`, s", "The first picture, s", "Peak, MB"], rows)


def read_back(harness: Harness) -> None:
    """Exports that are read back, against their originals."""
    cities = {"A metro": "--layout metro --size 200"}
    cities |= {path.name: shlex.quote(str(path)) for path in own_maps()}
    model = harness.quoted("export.glb")
    view = "--shade mask --eye 0,400,0 --target 600,0,600"
    for name, city in cities.items():
        harness.citymark.output(f"export {city} --detail shell -o {model}")
        own = pixels(harness.render(harness.citymark, f"{city} {view} --detail shell", "own"))
        read = pixels(harness.render(harness.citymark, f"{model} {view} --detail full", "read"))
        changed = sum(a != b for a, b in zip(own, read)) / sum(a > 0 for a in own)
        harness.at_most(f"{name}: the buildings' pixels that differ", 100 * changed, 0.5, "%")
