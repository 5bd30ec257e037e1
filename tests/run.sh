#!/usr/bin/env bash
# Installs what the tests need on Debian or Ubuntu, and runs them all. Arguments go to cargo test.
set -euo pipefail
cd "$(dirname "$0")/.."

# Software drivers for Vulkan and GL, an X server with tools to drive it, and Golly.
packages=(mesa-vulkan-drivers libvulkan1 libegl1 libgl1-mesa-dri
  xvfb xdotool xclip libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 golly)

if command -v dpkg-query >/dev/null; then
  missing=()
  for package in "${packages[@]}"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
  done
  if ((${#missing[@]})); then
    echo "Installing ${missing[*]}" >&2
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
else
  echo "This is not Debian or Ubuntu. The tests need the equivalents of: ${packages[*]}" >&2
fi

cargo test --locked "$@"
# The kernel and the renderer once more, on the second back end.
if (($# == 0)) && [[ $OSTYPE == linux* ]]; then
  WGPU_BACKEND=gl cargo test --locked --lib -- engine::gpu render::
fi
