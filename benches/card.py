#!/usr/bin/env python3
"""Checks and times a built program on this machine's graphics card, and prints tables for docs/performance.md.

It takes about five minutes. It needs only Python 3.9 and tests/conformance: no Rust, and no network.
wgpu's variables choose the adapter, as they do for the game.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CASES = Path(__file__).resolve().parent.parent / "tests" / "conformance"
# A sweep reads and writes two bits a cell, and the baseline four bytes.
SWEEP_BYTES_A_CELL = 0.5
BASELINE_BYTES_A_CELL = 8.0
# In these, regions sleep or time goes into drawing, so the memory's speed sets no ceiling.
WITHOUT_CEILING = ("sparse", "match")


@dataclass
class Game:
    """The program, with a home of its own so that no earlier tuning is used."""

    program: Path
    home: Path

    def run(self, *arguments: str) -> Json:
        environment = {**os.environ, "LIFE_FOR_TWO_HOME": str(self.home)}
        command = [str(self.program), *arguments, "--json"]
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0:
            sys.exit(f"{' '.join(command)} failed with status {done.returncode}:\n{done.stdout}{done.stderr}")
        result: Json = json.loads(done.stdout)
        return result


def cells_of(path: Path) -> str:
    return "".join(path.read_text(encoding="utf-8").splitlines())


def conforms(game: Game, case: Json) -> bool:
    end = game.home / "end.rle"
    arguments = ["simulate", str(CASES / case["start"]), "--generations", str(case["generations"])]
    arguments += ["--engine", "gpu", "--out", str(end)]
    if case.get("sandbox"):
        arguments.append("--sandbox")
    for press in case["presses"]:
        arguments += ["--press", press]
    result = game.run(*arguments)
    has_result = all(result[key] == case["expect"][key] for key in ("generation", "red", "blue", "outcome"))
    return has_result and result["presses"] == case["accepted"] and cells_of(end) == cells_of(CASES / case["end"])


def check_conformance(game: Game) -> int:
    """Gives the number of cases. A card that fails one is not timed."""
    cases: list[Json] = json.loads((CASES / "cases.json").read_text(encoding="utf-8"))
    failed = [case["name"] for case in cases if not conforms(game, case)]
    if failed:
        sys.exit(f"These conformance cases gave wrong results: {', '.join(failed)}")
    return len(cases)


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    print()
    for cells in [headings, ["---"] * len(headings), *rows]:
        print(f"| {' | '.join(cells)} |")


def figures(timing: Json, ceiling: float | None) -> list[str]:
    rate = timing["cell_updates_per_second"]
    against = [f"{ceiling / 1e9:,.2f}", f"{100 * rate / ceiling:.0f} %"] if ceiling else ["", ""]
    return [f"{timing['width']:,} × {timing['height']:,}", f"{rate / 1e9:,.2f}", *against]


def workload_row(result: Json, bandwidth: float) -> list[str]:
    depth = result.get("deepest_sweep", 1)
    ceiling: float | None = depth * bandwidth / SWEEP_BYTES_A_CELL
    if result["engine"] == "baseline":
        ceiling = bandwidth / BASELINE_BYTES_A_CELL
    elif result["workload"] in WITHOUT_CEILING:
        ceiling = None
    engine = "Baseline" if result["engine"] == "baseline" else "Shader"
    gain = f"{result['times_baseline']:,.0f} ×" if result["times_baseline"] else ""
    return [f"`{result['workload']}`", engine, str(depth), *figures(result, ceiling), gain]


def gates_of(tuning: Json) -> str:
    return "three" if tuning["three_input_gates"] else "two"


def trial_rows(trials: list[Json], bandwidth: float) -> list[list[str]]:
    """Tunings that differ only in other kernels get one row, with their best time."""
    best: dict[tuple[str, int, str, int, int], Json] = {}
    for trial in sorted(trials, key=lambda trial: trial["cell_updates_per_second"]):
        best[trial["rules"], trial["depth"], gates_of(trial), trial["tile_rows"], trial["workgroup_size"]] = trial
    return [
        [*map(str, variant), *figures(trial, trial["depth"] * bandwidth / SWEEP_BYTES_A_CELL)]
        for variant, trial in sorted(best.items())
    ]


def print_report(case_count: int, card: Json, benchmark: Json) -> None:
    bandwidth = card["copied_bytes_per_second"]
    tuning = card["tuning"]
    print(f"### {card['adapter']}\n")
    print(f"Driver: {card['driver']}. All {case_count} conformance cases pass, and every workload is verified.")
    print(f"The copy kernel reads and writes {bandwidth / 1e9:,.2f} GB/s, from which each ceiling follows.")
    measures = ["Field", "G/s", "Ceiling", "Share"]
    workloads = [workload_row(result, bandwidth) for result in benchmark["results"]]
    print_table(["Workload", "Engine", "Depth", *measures, "Against the baseline"], workloads)
    variant = ["Rules", "Depth", "Inputs of a gate", "Tile rows", "Workgroup"]
    print_table([*variant, *measures], trial_rows(card["trials"], bandwidth))
    print(f"\nThe trials choose tiles of {tuning['tile_rows']} rows and workgroups of {tuning['workgroup_size']},")
    print(f"with {gates_of(tuning)}-input gates,")
    print(f"at depth {tuning['life_depth']} for B3/S23 and {tuning['any_rule_depth']} for any rule.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the built life-for-two")
    parser.add_argument("--size", metavar="WxH", help="time everything on this field, instead of the usual ones")
    flags = parser.parse_args()
    if not flags.program.is_file():
        parser.error(f"there is no program at {flags.program}")
    if not CASES.is_dir():
        parser.error(f"the conformance cases are missing: copy tests/conformance to {CASES}")
    size = ["--size", flags.size] if flags.size else []
    started = time.monotonic()

    def tell(step: str) -> None:
        print(f"{time.monotonic() - started:4.0f} s  {step}", file=sys.stderr)

    with tempfile.TemporaryDirectory() as home:
        game = Game(flags.program.resolve(), Path(home))
        tell("the conformance cases")
        case_count = check_conformance(game)
        tell("the copy kernel and the tuning trials")
        card = game.run("--benchmark", "--tuning", *size)
        tell("the benchmark")
        benchmark = game.run("--benchmark", "--engine", "gpu", *size)
    tell("done")
    print_report(case_count, card, benchmark)


if __name__ == "__main__":
    main()
