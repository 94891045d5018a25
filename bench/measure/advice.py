"""The suites that give an answer: which batch mode to use, and a machine's score."""

import json
import time
from statistics import median

from harness import LLVMPIPE, NULL_GPU, Harness, Json
from page import table

ADVICE_ROW = "The batch mode for a still scene, for the processor on AMD's driver"


def run_suite(harness: Harness, suite: str, driver: str) -> Json:
    """With the suite's own frames and rounds."""
    report, page = (harness.folder / f"{suite}-{driver}.{kind}" for kind in ("json", "html"))
    size = ["--size", 100] if harness.quick and suite == "scale" else []
    program = harness.citymark.on(driver)
    program.output(f"bench --suite {suite}", *size, "--json", report, "--html", page)
    parsed: Json = json.loads(report.read_text())
    return parsed


def print_verdict(harness: Harness, driver: str) -> Json:
    report = run_suite(harness, "scale", driver)
    verdict = "\n".join(f"> {sentence}" for sentence in report["verdict"])
    print(verdict.replace(", as named below", ""), end="\n\n")  # the page has no such list
    return report


def advice(harness: Harness) -> None:
    """Which batch mode to use on llvmpipe."""
    start = time.monotonic()
    print_verdict(harness, LLVMPIPE)
    harness.at_most("The suite's time", (time.monotonic() - start) / 60, 5, " minutes")


def advice_gpu(harness: Harness) -> None:
    """Which batch mode spares the processor on AMD's driver."""
    stretches = print_verdict(harness, NULL_GPU)["advice"]["still"]
    harness.headlines[ADVICE_ROW] = "; ".join(
        f"`{each['batch']}` up to {each['to']:,} objects" for each in stretches
    )


def score(harness: Harness) -> None:
    """How well the score repeats."""
    runs = [run_suite(harness, "score", LLVMPIPE) for _ in range(harness.effort(5, 1))]
    scores = [float(report["score"]["overall"]) for report in runs]
    table([f"Run {number + 1}" for number in range(len(scores))], [scores])
    spread = max(abs(each / median(scores) - 1) for each in scores)
    harness.at_most("The farthest from their median", 100 * spread, 10, "%")
