"""Going through the kernels that hardware may be given, and printing what one maker's compiler makes of each."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Callable

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent.parent / "target")).resolve() / "shader-cost"
# A round of the main loop takes two rows of a tile through each generation.
CELLS_IN_A_ROUND = 2 * 64


@dataclass
class Cost:
    """What a compiler has made of one kernel."""

    instructions_in_a_round: int
    # Further counts, by their keys in the JSON.
    figures: dict[str, int]
    listing: str


@dataclass
class Maker:
    """One maker's compiler."""

    script: str
    # The first is the default.
    chips: list[str]
    # The variant that suits its chips.
    gates: str
    # The key in the JSON for the instructions that it counts.
    instructions_key: str
    # It is given the WGSL and the chip.
    compile: Callable[[str, str], Cost]


def run_helper(*arguments: str, text: str = "", variables: dict[str, str] | None = None) -> tuple[str, str]:
    """Runs src/main.rs, and gives its standard output and its standard error."""
    command = [str(TARGET / "debug/examples/shader-cost"), *arguments]
    environment = {**os.environ, **(variables or {})}
    done = subprocess.run(command, input=text, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr[-2000:])
    return done.stdout, done.stderr


def cost_of(maker: Maker, chip: str, gates: str, number: int) -> Cost:
    return maker.compile(run_helper("wgsl", str(number), gates)[0], chip)


def report(maker: Maker, description: str | None) -> None:
    parser = argparse.ArgumentParser(prog=maker.script, description=description)
    parser.add_argument("chip", nargs="?", default=maker.chips[0], help=f"{', '.join(maker.chips)}, ...")
    parser.add_argument("--gates", choices=["two-input", "three-input"], default=maker.gates, help="the variant")
    parser.add_argument("--json", action="store_true", help="one object a line")
    parser.add_argument("--listing", action="store_true", help="the machine code too")
    flags = parser.parse_args()

    build = ["cargo", "build", "--quiet", "--locked", "--examples", "--target-dir", str(TARGET)]
    subprocess.run(build, cwd=HERE, check=True)
    kernels: list[dict[str, Any]] = [json.loads(line) for line in run_helper("list")[0].splitlines()]
    with ProcessPoolExecutor() as pool:
        costs = pool.map(partial(cost_of, maker, flags.chip, flags.gates), range(len(kernels)))
        for kernel, cost in zip(kernels, costs):
            per_cell = round(cost.instructions_in_a_round / (CELLS_IN_A_ROUND * kernel["depth"]), 3)
            figures = {maker.instructions_key: per_cell, **cost.figures}
            if flags.listing:
                print(cost.listing)
            if flags.json:
                # The general kernel serves power-ups too, because it stands in while the others are compiled.
                serves = {"any_rule": kernel["rules"] == "any rule", "standard_power_ups": kernel["rules"] != "B3/S23"}
                print(json.dumps({"chip": flags.chip, **kernel, **serves, **figures}), flush=True)
                continue
            if kernel is kernels[0]:
                print(f"{'border':<14}{'rules':<21}depth", *(key.replace("_", " ") for key in figures), sep="  ")
            cells = (f"{value:>{len(key)}}" for key, value in figures.items())
            print(f"{kernel['border']:<14}{kernel['rules']:<21}{kernel['depth']:>5}", *cells, sep="  ", flush=True)
