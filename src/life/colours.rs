//! The colours of the field, in sRGB, wherever it is shown.

use crate::life::Player;

pub type Rgb = [u8; 3];

pub const DEAD: Rgb = [22, 25, 33];
/// The colour of what lies beyond the field's edges.
pub const OUTSIDE: Rgb = [11, 13, 18];

/// Gives the colour of a player's cells. The two differ in brightness as well as in hue.
pub const fn of(player: Player) -> Rgb {
    match player {
        Player::Red => [232, 96, 80],
        Player::Blue => [132, 202, 255],
    }
}

/// Gives a player's colour while their power-up is active. It is only more vivid: the hue says whose a cell is, and
/// a change of brightness would flash, because a whole field may change at once.
pub const fn charged(player: Player) -> Rgb {
    match player {
        Player::Red => [255, 80, 60],
        Player::Blue => [92, 185, 255],
    }
}

/// Gives a colour between the dead cell's, at a strength of 0, and this one, at 1.
pub fn faded(colour: Rgb, strength: f32) -> Rgb {
    std::array::from_fn(|channel| {
        (f32::from(DEAD[channel]) * (1.0 - strength) + f32::from(colour[channel]) * strength) as u8
    })
}

/// Gives a colour as the shaders take it: opaque, with each channel from 0 to 1.
pub fn shares([red, green, blue]: Rgb) -> [f32; 4] {
    [red, green, blue, u8::MAX].map(|channel| f32::from(channel) / 255.0)
}

#[test]
fn a_players_colour_keeps_its_hue_under_a_power_up() {
    let degrees = |colour: Rgb| {
        let [red, green, blue] = colour.map(f32::from);
        f32::atan2(3f32.sqrt() * (green - blue), 2.0 * red - green - blue).to_degrees()
    };
    for player in Player::BOTH {
        assert!((degrees(of(player)) - degrees(charged(player))).abs() < 2.0, "{player}");
    }
}
