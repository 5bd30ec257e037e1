//! Sixty-four cells of a row, at two bits a cell.

use super::Player;
#[cfg(program)]
use super::Random;
use bytemuck::{Pod, Zeroable};

pub const WORD_CELLS: u32 = 64;

/// 64 cells of a row, the westmost in bit 0. It has the bytes of one `rgba32uint` texel.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Word {
    pub red: u64,
    pub blue: u64,
}

impl Word {
    /// Gives each live cell either colour, by the toss of a coin.
    #[cfg(program)]
    pub fn mixed(live: u64, random: &mut Random) -> Self {
        let is_red = random.bits();
        Self {
            red: live & is_red,
            blue: live & !is_red,
        }
    }

    pub fn of(player: Player, bits: u64) -> Self {
        match player {
            Player::Red => Self { red: bits, blue: 0 },
            Player::Blue => Self { red: 0, blue: bits },
        }
    }

    pub fn bits(self, player: Player) -> u64 {
        match player {
            Player::Red => self.red,
            Player::Blue => self.blue,
        }
    }

    pub fn live(self) -> u64 {
        self.red | self.blue
    }

    pub fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self {
            red: change(self.red),
            blue: change(self.blue),
        }
    }

    pub fn swapped(self) -> Self {
        Self {
            red: self.blue,
            blue: self.red,
        }
    }

    /// Gives the exclusive or of two words, colour by colour.
    #[cfg(program)]
    pub fn flipped(self, other: Self) -> Self {
        Self {
            red: self.red ^ other.red,
            blue: self.blue ^ other.blue,
        }
    }

    /// Gives the cells of this word that are dead in another.
    pub fn outside(self, other: Self) -> Self {
        self.map(|bits| bits & !other.live())
    }

    pub fn merge(&mut self, other: Self) {
        self.red |= other.red;
        self.blue |= other.blue;
    }

    pub fn owner(self, bit: u32) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.bits(player) >> bit & 1 == 1)
    }
}
