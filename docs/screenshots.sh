#!/usr/bin/env bash
# Takes the manual's screenshots from the real window. Needs xvfb, xdotool and ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/.."
if [[ ${1:-} != --on-display ]]; then
  cargo build --release --quiet
  exec xvfb-run -a -s '-screen 0 1280x900x24' bash docs/screenshots.sh --on-display
fi

LIFE_FOR_TWO_HOME=$(mktemp -d)
export LIFE_FOR_TWO_HOME
mkdir -p docs/images
trap 'kill $game; rm -r "$LIFE_FOR_TWO_HOME"' EXIT

launch() {
  "${CARGO_TARGET_DIR:-target}/release/life-for-two" "$@" &
  game=$!
  window=$(xdotool search --sync --onlyvisible --name 'Life for Two')
  xdotool windowmove "$window" 0 0 windowsize "$window" 1000 680 windowfocus "$window" sleep 2
}
click() { xdotool mousemove "$1" "$2" sleep 0.2 click 1 sleep 0.5; }
step() { xdotool key --delay 40 --repeat "$1" period; }
shoot() { sleep 1; import -window "$window" -strip "docs/images/$1.png"; }

printf '[red]\ncoach = true\n' >"$LIFE_FOR_TWO_HOME/preferences.toml"
launch --seed 3 --cells 60
shoot settings
xdotool key Return sleep 2
click 425 655; click 200 200   # a glider for RED
xdotool key r key r; click 760 460   # and one for BLUE
click 220 615; click 840 220   # the beehive, from the palette
xdotool mousemove 300 380
shoot placement

click 930 615; xdotool key Return sleep 0.5 key space
step 6; xdotool key w; step 3; xdotool key o; step 12; xdotool key e; step 8; xdotool key i
step 8; xdotool key w; step 5; xdotool key o; step 14; xdotool key minus minus minus minus p space mousemove 990 300
sleep 0.5; shoot play

xdotool key space; step 25; xdotool key w; step 30; xdotool key Escape sleep 1
click 800 645; sleep 1; click 560 560
shoot review

kill $game; wait $game || true
launch --preset huge --seed 2 --blue hard
xdotool mousemove 990 100 key Return sleep 4 key Return sleep 4 key Return
xdotool key --delay 20 --repeat 70 --repeat-delay 950 w
shoot huge

kill $game; wait $game || true
rm -r "$LIFE_FOR_TWO_HOME/matches"
launch --preset classic
click 380 545; click 500 141
shoot ladder
click 280 141; click 765 338; sleep 2; xdotool key Return sleep 1 key w sleep 0.7 key space mousemove 990 300
shoot lesson
xdotool key Escape sleep 1; click 720 141; click 670 295; sleep 2; xdotool key w End mousemove 990 300
shoot puzzle

kill $game; wait $game || true
launch host --listen 127.0.0.1:4242
shoot host
