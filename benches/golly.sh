#!/usr/bin/env bash
# Compares the CPU engine with Golly on random soup, from generation 32 to 532.
# Needs bgolly (Debian's golly) and python3. Usage: benches/golly.sh [ROUNDS]
set -euo pipefail
cd "$(dirname "$0")/.."
command -v bgolly >/dev/null || { echo "bgolly is missing: apt install golly" >&2; exit 1; }
cargo build --release --quiet

exec python3 - "${CARGO_TARGET_DIR:-target}/release/life-for-two" "${1:-3}" <<'PYTHON'
import json, pathlib, random, statistics, subprocess, sys, tempfile, time

program, rounds = sys.argv[1], int(sys.argv[2])


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def write_soup(path, side, rule, cells):
    generator = random.Random(1)
    rows = ("".join(generator.choices(cells, k=side)) for _ in range(side))
    data = "$".join(rows) + "!"
    lines = "\n".join(data[at : at + 70] for at in range(0, len(data), 70))
    header = f"#CXRLE Pos={-side // 2},{-side // 2}\nx = {side}, y = {side}, rule = {rule}:T{side},{side}"
    path.write_text(f"{header}\n{lines}\n")


def golly_rate(path, side, *flags):
    def seconds(generations):
        started = time.perf_counter()
        output("bgolly", "-q", "-q", "-i", "1", "-m", str(generations), *flags, path)
        return time.perf_counter() - started

    # The difference leaves out loading and the first 32 generations.
    return side * side * 500 / (seconds(532) - seconds(32))


def own_rate(side):
    flags = f"--benchmark --engine cpu --workload soup --size {side}x{side} --generations 500 --json"
    return json.loads(output(program, *flags.split()))["results"][0]["cell_updates_per_second"]


with tempfile.TemporaryDirectory() as name:
    folder = pathlib.Path(name)
    (folder / "LifeForTwo.rule").write_text(output(program, "golly-rule"))
    # RuleLoader is far too slow for the large field.
    contests = [
        ("QuickLife, one colour", 4096, "B3/S23", "bbboo", ["-a", "QuickLife"]),
        ("RuleLoader, two colours", 512, "LifeForTwo", "...AB", ["-a", "RuleLoader", "-s", f"{folder}/"]),
    ]
    print(f"{'Golly':<25}{'field':>11}{'Golly G/s':>11}{'ours G/s':>10}{'ratio':>8}   (medians of {rounds})")
    for label, side, rule, cells, flags in contests:
        write_soup(folder / "soup.rle", side, rule, cells)
        pairs = [(golly_rate(folder / "soup.rle", side, *flags), own_rate(side)) for _ in range(rounds)]
        theirs, ours = (statistics.median(rates) / 1e9 for rates in zip(*pairs))
        ratio = statistics.median(own / golly for golly, own in pairs)
        print(f"{label:<25}{f'{side}x{side}':>11}{theirs:>11.3f}{ours:>10.1f}{ratio:>8.1f}")
PYTHON
