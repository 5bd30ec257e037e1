#!/usr/bin/env bash
# Compares the CPU engine with Golly on random soup, from generation 32 to 532, and on the guns and methuselahs
# in Golly's pattern folder, for 15,000 generations. GOLLY_PATTERNS names that folder.
# Needs bgolly (Debian's golly) and python3. Usage: benches/golly.sh [ROUNDS]
set -euo pipefail
cd "$(dirname "$0")/.."
command -v bgolly >/dev/null || { echo "bgolly is missing: apt install golly" >&2; exit 1; }
cargo build --release --quiet

exec python3 - "${CARGO_TARGET_DIR:-target}/release/life-for-two" "${1:-3}" <<'PYTHON'
import json, os, pathlib, random, resource, statistics, subprocess, sys, tempfile, time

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

SIDE, GENERATIONS = 16384, 15000
PATTERNS = pathlib.Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns")) / "Life"
SPARSE = [path for folder in ("Guns", "Methuselahs") for path in sorted((PATTERNS / folder).iterdir())]


def timed(*command):
    """Gives the wall time, the processor time and the output. Starting and loading are included."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    text = output(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return time.perf_counter() - started, used, text


print(f"\n{'Milliseconds (of processor time)':<36}{'ours':>14}{'QuickLife':>14}{'HashLife':>14}{'cells':>9}{'in Golly':>10}")
for path in SPARSE:
    # Golly's plane has no edges, so the counts differ if anything reaches ours.
    ours = f"simulate --engine cpu --sandbox --no-wrap --size {SIDE}x{SIDE} --generations {GENERATIONS} --json"
    commands = [[program, *ours.split(), path]]
    commands += [["bgolly", "-a", algorithm, "-i", str(GENERATIONS), "-m", str(GENERATIONS), path] for algorithm in ("QuickLife", "HashLife")]
    runs = list(zip(*([timed(*command) for command in commands] for _ in range(rounds))))
    times = [[statistics.median(run[part] for run in each) for part in (0, 1)] for each in runs]
    cells, theirs = json.loads(runs[0][0][2])["red"], runs[1][0][2].split()[-1].replace(",", "")
    print(f"{path.name:<36}" + "".join(f"{f'{1000 * wall:.0f} ({1000 * used:.0f})':>14}" for wall, used in times) + f"{cells:>9}{theirs:>10}")
PYTHON
