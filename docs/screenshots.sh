#!/usr/bin/env bash
# Takes the manual's screenshots from the real window. Needs xvfb, xdotool and ImageMagick, and for the page
# what tests/run.sh --all installs and builds.
set -euo pipefail
cd "$(dirname "$0")/.."
if [[ ${1:-} != --on-display ]]; then
  cargo build --release --quiet
  node web/tests/screenshot.js
  exec xvfb-run -a -s '-screen 0 1280x900x24' bash docs/screenshots.sh --on-display
fi

LIFE_FOR_TWO_HOME=$(mktemp -d)
export LIFE_FOR_TWO_HOME
mkdir -p docs/images
trap 'kill $game; rm -r "$LIFE_FOR_TWO_HOME"' EXIT

layout=$LIFE_FOR_TWO_HOME/layout.log

launch() {
  RUST_LOG=layout=debug "${CARGO_TARGET_DIR:-target}/release/life-for-two" "$@" 2>"$layout" &
  game=$!
  window=$(xdotool search --sync --onlyvisible --name 'Life for Two')
  xdotool windowmove "$window" 0 0 windowsize "$window" 1000 680 windowfocus "$window" sleep 2
}
relaunch() {
  kill $game
  wait $game || true
  rm -rf "$LIFE_FOR_TWO_HOME/matches"
  launch "$@"
}
click_at() { xdotool mousemove "$1" "$2" sleep 0.2 click 1 sleep 0.5; }
# Clicks the widget whose label starts with these words.
click() {
  read -r x y < <(grep -F "\"$1" "$layout" | tail -n 1 | awk '{ print $(NF - 1), $NF }')
  click_at "$x" "$y"
}
step() { xdotool key --delay 40 --repeat "$1" period; }
shoot() { sleep 1; import -window "$window" -strip "docs/images/$1.png"; }

printf '[coach]\nred_of_two = true\n' >"$LIFE_FOR_TWO_HOME/preferences.toml"
launch --seed 3 --cells 60
shoot settings
xdotool key Return sleep 2
click Stamps; click Toad; click_at 200 200
xdotool key r key r; click_at 520 420; click Beehive; click_at 520 200; click Loaf
xdotool mousemove 300 380
shoot placement

click 'Fill the rest'; xdotool key Return sleep 0.5 key space
step 6; xdotool key w; step 3; xdotool key o; step 12; xdotool key e; step 8; xdotool key i
step 8; xdotool key w; step 5; xdotool key o; step 14; xdotool key minus minus minus minus p space mousemove 990 300
sleep 0.5; shoot play

xdotool key space; step 25; xdotool key w; step 30; xdotool key Escape sleep 1
click Review; sleep 1; click_at 560 560
shoot review

relaunch --seed 3 --cells 100 --turns
xdotool key Return sleep 1; click 'Fill the rest'
xdotool mousemove 500 20 key Return sleep 1 key w u sleep 3 key r o sleep 3
shoot turns

relaunch --preset classic --seed 3 --blue easy --reinforcements 30
xdotool key Return sleep 1; click 'Fill the rest'
xdotool key Return sleep 4 key w sleep 4.5; click_at 330 170
xdotool mousemove 760 400 key space
shoot drop

relaunch --preset huge --reinforcements 0 --seed 2 --blue hard
xdotool mousemove 990 100 key Return sleep 4 key Return sleep 4 key Return
xdotool key --delay 20 --repeat 70 --repeat-delay 950 w
shoot huge

relaunch --preset classic
click 'New here'; click 'Page: Ladder'
shoot ladder
click 'Page: Lessons'; click 'Start: Gnarl'; sleep 2; xdotool key Return sleep 1 key w sleep 0.7 key space mousemove 990 300
shoot lesson
xdotool key Escape sleep 1; click 'Page: Puzzles'; click 'Another: Grade 2'; sleep 2; xdotool key w End mousemove 990 300
shoot puzzle

# shellcheck disable=SC2016  # In RLE, a dollar sign ends a row.
printf '#N Gosper glider gun\n#C It sends out a glider every 30 generations.\n%s\n' \
  '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!' >"$LIFE_FOR_TWO_HOME/gun.rle"
relaunch "$LIFE_FOR_TWO_HOME/gun.rle"
step 100; xdotool key f
shoot sandbox

relaunch host --listen 127.0.0.1:4242
shoot host
