#!/usr/bin/env bash
# What every kernel that hardware may be given costs on an NVIDIA chip, by the CUDA compiler. No card is needed.
# Needs Linux and Python 3.10, and installs the compilers under target/. --help lists the flags.
set -euo pipefail
scripts=$(dirname "$0")/shader-cost
tools=${CARGO_TARGET_DIR:-$(dirname "$0")/../target}/nvidia-compilers

if ! cmp --silent "$scripts/nvidia-requirements.txt" "$tools/installed.txt"; then
  python3 -m venv "$tools"
  "$tools/bin/pip" install --quiet --disable-pip-version-check --requirement "$scripts/nvidia-requirements.txt" >&2
  cp "$scripts/nvidia-requirements.txt" "$tools/installed.txt"
fi
exec "$tools/bin/python" -B "$scripts/nvidia.py" "$@"
