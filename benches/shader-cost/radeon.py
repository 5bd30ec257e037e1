"""Registers, spills and vector instructions of each kernel. These are compiler counts, not timings."""

import glob
import re
import sys

from kernels import Cost, Maker, report, run_helper


def radeon_environment(chip: str) -> dict[str, str]:
    drivers = glob.glob("/usr/share/vulkan/icd.d/radeon_icd*.json")
    if not drivers:
        sys.exit("Mesa's Radeon driver is missing: apt install mesa-vulkan-drivers")
    return {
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


def compile_for(wgsl: str, chip: str) -> Cost:
    statistics, log = run_helper("radeon", text=wgsl, variables=radeon_environment(chip))
    listing = log.rpartition("disasm:")[2]
    told = {name: int(value) for name, value in (line.split(": ") for line in statistics.splitlines())}
    figures = {
        "registers": told["VGPRs"],
        "spilled": told["Spilled VGPRs"] + told["Spilled SGPRs"],
        "waves": told["Subgroups per SIMD"],
    }
    return Cost(sum(line.strip().startswith("v_") for line in main_loop(listing.splitlines())), figures, listing)


if __name__ == "__main__":
    radeon = Maker(
        script="benches/radeon.sh",
        chips=["navi21", "polaris10", "vega10"],
        gates="two-input",
        instructions_key="instructions_per_cell",
        compile=compile_for,
    )
    report(radeon, __doc__)
