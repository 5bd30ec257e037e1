#!/usr/bin/env bash
# Installs what the tests need on Debian or Ubuntu, and runs them. Arguments go to cargo test.
# With --all, it also runs the slow ones: the site in Chromium and WebKit, play between two homes, a year of puzzles, long runs
# against Golly, a cut match, the script for real cards, run.bat under Wine, and a project that uses the library.
# With --site, it runs only the site's tests.
set -euo pipefail
cd "$(dirname "$0")/.."

# Software drivers for Vulkan and GL, Vulkan's validation layers, X and Wayland with tools to drive them, Golly, and what
# builds a faulty driver and the page's network part.
packages=(mesa-vulkan-drivers libvulkan1 libegl1 libgl1-mesa-dri vulkan-validationlayers weston
  xvfb xdotool xclip libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 golly gcc libvulkan-dev procps clang llvm)

runs_all=false
runs_only_site=false
case ${1:-} in
  --all)
    runs_all=true
    packages+=(python3 wine wine64 gcc-mingw-w64-x86-64 nftables openssl)
    ;;
  --site) runs_only_site=true ;;
esac
if $runs_all || $runs_only_site; then
  packages+=(webkit2gtk-driver iproute2 zbar-tools)
  [[ -n ${CHROMIUM:-} ]] || packages+=(chromium)
  command -v npm >/dev/null || packages+=(npm)
  shift
fi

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

# The pages play against the program, which needs its feature for the internet.
test_site() {
  tests/build-relay
  cargo build --locked --features internet
  web/build
  (cd web && npm ci --no-audit --no-fund && npm run check-types && npm test)
}

if $runs_only_site; then
  test_site
  exit
fi
cargo test --locked "$@"
if $runs_all; then
  cargo test --locked --lib --test product -- --ignored
fi
# The kernel and the renderer again: on the second back end, and under Vulkan's validation layers.
if (($# == 0)) && [[ $OSTYPE == linux* ]]; then
  WGPU_BACKEND=gl cargo test --locked --lib -- engine::gpu render::
  report=$(mktemp)
  trap 'rm -f "$report"' EXIT
  VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LOADER_DEBUG=layer \
    VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT \
    WGPU_BACKEND=vulkan cargo test --locked --lib -- engine::gpu render:: >"$report" 2>&1 || { tail -n 80 "$report"; exit 1; }
  if ! grep -q 'Insert instance layer.*VK_LAYER_KHRONOS_validation' "$report"; then
    echo "Vulkan's validation layers did not load: install vulkan-validationlayers" >&2
    exit 1
  fi
  if grep -m 5 -E 'Validation (Error|Warning)' "$report"; then
    exit 1
  fi
fi
# These come last, since the other tests would replace the program with one that lacks that feature.
if $runs_all; then
  test_site
  PYTHONPATH=benches python3 -B tests/two_homes.py "${CARGO_TARGET_DIR:-target}/debug/life-for-two"
fi
