"""A .glb of many small objects, for measuring how a model opens."""

import json
import math
import struct
from array import array
from pathlib import Path

SIDES, BANDS = 5, 5  # of a rough ball, which then has 50 triangles
MATERIALS = 20
FLOAT, UNSIGNED_INT = 5126, 5125


def ball() -> tuple[bytes, bytes]:
    """Its vertices, which are also its normals, and its indices."""
    points, indices = array("f"), array("I")
    for band in range(BANDS + 1):
        down = math.pi * (band + 0.5) / (BANDS + 1)
        for side in range(SIDES):
            turn, radius = 2 * math.pi * side / SIDES, math.sin(down)
            points.extend((radius * math.cos(turn), math.cos(down), radius * math.sin(turn)))
    for band in range(BANDS):
        for side in range(SIDES):
            a, b = band * SIDES + side, band * SIDES + (side + 1) % SIDES
            indices.extend((a, b, a + SIDES, b, b + SIDES, a + SIDES))
    return points.tobytes(), indices.tobytes()


def accessor(count: int, component: int, kind: str) -> dict[str, object]:
    return {"bufferView": 0, "count": count, "componentType": component, "type": kind}


def write(path: Path, objects: int, meshes: int) -> None:
    points, indices = ball()
    one = points + points + indices
    vectors = accessor(len(points) // 12, FLOAT, "VEC3")
    corners = accessor(len(indices) // 4, UNSIGNED_INT, "SCALAR")
    accessors: list[dict[str, object]] = []
    for start in range(0, meshes * len(one), len(one)):
        accessors += [
            {**vectors, "byteOffset": start, "min": [-1] * 3, "max": [1] * 3},
            {**vectors, "byteOffset": start + len(points)},
            {**corners, "byteOffset": start + 2 * len(points)},
        ]
    primitives = (
        {
            "attributes": {"POSITION": 3 * n, "NORMAL": 3 * n + 1},
            "indices": 3 * n + 2,
            "material": n % MATERIALS,
        }
        for n in range(meshes)
    )
    row = math.isqrt(objects)
    scene = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(objects))}],
        "scene": 0,
        "nodes": [
            {"name": f"ball_{n}", "mesh": n % meshes, "translation": [n % row * 3, 1, n // row * 3]}
            for n in range(objects)
        ],
        "meshes": [{"primitives": [primitive]} for primitive in primitives],
        "materials": [
            {"pbrMetallicRoughness": {"baseColorFactor": [n / MATERIALS, 0.3, 0.5, 1]}}
            for n in range(MATERIALS)
        ],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": meshes * len(one)}],
        "buffers": [{"byteLength": meshes * len(one)}],
    }
    text = json.dumps(scene, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", meshes * len(one), b"BIN") + one * meshes
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
