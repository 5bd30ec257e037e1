#!/usr/bin/env bash
# What every kernel that hardware may be given costs on a Radeon chip, by Mesa's compiler. No card is needed.
# Needs Debian's mesa-vulkan-drivers and python3. Usage: benches/radeon.sh [CHIP] [--json] [--listing]
set -euo pipefail
exec python3 "$(dirname "$0")/shader-cost/report.py" "$@"
