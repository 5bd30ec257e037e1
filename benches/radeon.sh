#!/usr/bin/env bash
# What every kernel that hardware may be given costs on a Radeon chip, by Mesa's compiler. No card is needed.
# Needs Debian's mesa-vulkan-drivers and python3. --help lists the flags.
set -euo pipefail
exec python3 -B "$(dirname "$0")/shader-cost/radeon.py" "$@"
