//! The window's icon: a glider in both colours.

use crate::game::stamps;
use crate::life::colours;
use crate::life::{Cell, Player};

const SIDE: u32 = 64;
const MARGIN: u32 = 6;
const PITCH: u32 = 18;
const GAP: u32 = 2;

pub fn icon() -> Option<winit::window::Icon> {
    let glider = stamps::named("Glider").stamp();
    let cell_at = |pixel: u32| {
        pixel
            .checked_sub(MARGIN)
            .filter(|inner| inner % PITCH < PITCH - GAP && inner / PITCH < 3)
            .map(|inner| inner / PITCH)
    };
    let pixel = |index: u32| {
        let live = cell_at(index % SIDE)
            .zip(cell_at(index / SIDE))
            .filter(|&(x, y)| glider.cells().any(|cell| cell == Cell { x, y }));
        let [red, green, blue] = live.map_or(colours::DEAD, |(_, y)| {
            colours::of(if y < 2 { Player::Red } else { Player::Blue })
        });
        [red, green, blue, u8::MAX]
    };
    winit::window::Icon::from_rgba((0..SIDE * SIDE).flat_map(pixel).collect(), SIDE, SIDE).ok()
}
