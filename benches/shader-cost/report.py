"""Registers, spills and vector instructions of each kernel. These are compiler counts, not timings."""

import argparse
import glob
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent.parent / "target")).resolve() / "shader-cost"
PROGRAM = TARGET / "debug/examples/shader-cost"
CELLS_IN_A_ROW = 64


def radeon_environment(chip: str) -> dict[str, str]:
    drivers = glob.glob("/usr/share/vulkan/icd.d/radeon_icd*.json")
    if not drivers:
        sys.exit("Mesa's Radeon driver is missing: apt install mesa-vulkan-drivers")
    return {
        **os.environ,
        "VK_ICD_FILENAMES": ":".join(drivers),
        "RADV_FORCE_FAMILY": chip,
        "RADV_DEBUG": "shaders,nocache",
    }


def main_loop(listing: list[str]) -> list[str]:
    """The longest stretch that a branch jumps back over."""
    labels = {line.rstrip(":"): at for at, line in enumerate(listing) if re.fullmatch(r"BB\d+:", line)}
    jumps = [
        (labels[found[1]], at)
        for at, line in enumerate(listing)
        if (found := re.search(r"s_c?branch\w* (BB\d+)", line))
    ]
    start, end = max(jumps, key=lambda jump: jump[1] - jump[0])
    return listing[start:end]


def measure(number: int, kernel: dict[str, Any], environment: dict[str, str]) -> tuple[list[str], dict[str, Any]]:
    done = subprocess.run([PROGRAM, str(number)], env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr[-2000:])
    listing = done.stderr.rpartition("disasm:")[2].splitlines()
    figures = {name: int(value) for name, value in (line.split(": ") for line in done.stdout.splitlines())}
    instructions = sum(line.strip().startswith("v_") for line in main_loop(listing))
    kept_cells = CELLS_IN_A_ROW * kernel["rows_a_round"] * kernel["depth"]
    return listing, {
        "depth": kernel["depth"],
        "rules": kernel["rules"],
        "any_rule": kernel["rules"] == "any rule",
        # The general kernel counts too, because it stands in while the others are compiled.
        "standard_power_ups": kernel["rules"] != "B3/S23",
        "border": kernel["border"],
        "instructions_per_cell": round(instructions / kept_cells, 3),
        "registers": figures["VGPRs"],
        "spilled": figures["Spilled VGPRs"] + figures["Spilled SGPRs"],
        "waves": figures["Subgroups per SIMD"],
    }


parser = argparse.ArgumentParser(prog="benches/radeon.sh", description=__doc__)
parser.add_argument("chip", nargs="?", default="navi21", help="navi21 (the default), polaris10, vega10, ...")
parser.add_argument("--json", action="store_true", help="one object a line")
parser.add_argument("--listing", action="store_true", help="the machine code too")
flags = parser.parse_args()

environment = radeon_environment(flags.chip)
subprocess.run(["cargo", "build", "--quiet", "--locked", "--examples", "--target-dir", TARGET], cwd=HERE, check=True)
kernels = subprocess.run([PROGRAM], check=True, capture_output=True, text=True).stdout.splitlines()
ROW = "{:<14}{:<21}{:>5}{:>21}{:>11}{:>9}{:>7}"
if not flags.json:
    print(ROW.format("border", "rules", "depth", "instructions a cell", "registers", "spilled", "waves"))
for number, kernel in enumerate(kernels):
    listing, cost = measure(number, json.loads(kernel), environment)
    if flags.listing:
        print("\n".join(listing))
    if flags.json:
        print(json.dumps(cost))
    else:
        rules = cost["rules"]
        per_cell = f"{cost['instructions_per_cell']:.2f}"
        print(
            ROW.format(
                cost["border"], rules, cost["depth"], per_cell, cost["registers"], cost["spilled"], cost["waves"]
            )
        )
