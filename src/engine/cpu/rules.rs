//! The rules, bit-sliced over any vector of words. The twin of shaders/rules.wgsl, which explains them.
//!
//! Everything is `inline(always)`, so that it is compiled with the instruction set of its caller.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::life::{Counts, PerPlayer, Rules};

pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>> Bits for T {}

/// A count from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub struct Sum<B> {
    pub ones: B,
    pub twos: B,
}

impl<B: Bits> Sum<B> {
    /// The live cells to the left and right of each cell.
    #[inline(always)]
    pub fn beside(west: B, east: B) -> Self {
        Self { ones: west ^ east, twos: west & east }
    }

    /// The same, and the cell itself.
    #[inline(always)]
    pub fn with(self, cells: B) -> Self {
        Self { ones: self.ones ^ cells, twos: self.twos | (self.ones & cells) }
    }
}

/// A neighbour count: `ones`, plus two for each of `twos` that is set.
#[derive(Clone, Copy)]
pub struct Neighbours<B> {
    ones: B,
    twos: [B; 4],
}

impl<B: Bits> Neighbours<B> {
    #[inline(always)]
    pub fn new(above: Sum<B>, beside: Sum<B>, below: Sum<B>) -> Self {
        let ones = Sum::beside(above.ones, below.ones).with(beside.ones);
        Self { ones: ones.ones, twos: [above.twos, below.twos, beside.twos, ones.twos] }
    }

    #[inline(always)]
    fn two_or_more(self) -> B {
        let [a, b, c, d] = self.twos;
        (a | b) | (c | d)
    }

    #[inline(always)]
    fn two_or_three(self) -> B {
        let [a, b, c, d] = self.twos;
        (a ^ b ^ c ^ d) & ((a | b) ^ (c | d))
    }

    /// The count's four bits, lowest first.
    #[inline(always)]
    fn in_binary(self) -> [B; 4] {
        let [a, b, c, d] = self.twos;
        let (outer, inner) = (Sum::beside(a, b), Sum::beside(c, d));
        let fours = (outer.twos ^ inner.twos) | (outer.ones & inner.ones);
        [self.ones, outer.ones ^ inner.ones, fours, outer.twos & inner.twos]
    }
}

/// A way to decide the next generation.
pub trait Logic<B> {
    fn next(&self, cells: PerPlayer<B>, red: Neighbours<B>, blue: Neighbours<B>) -> PerPlayer<B>;
}

/// The short circuit for B3/S23 on both sides.
pub struct PlainLife;

impl<B: Bits> Logic<B> for PlainLife {
    #[inline(always)]
    fn next(&self, cells: PerPlayer<B>, red: Neighbours<B>, blue: Neighbours<B>) -> PerPlayer<B> {
        let odd = red.ones ^ blue.ones;
        PerPlayer {
            red: red.two_or_three() & (cells.red | (odd & !(cells.blue | blue.two_or_more()))),
            blue: blue.two_or_three() & (cells.blue | (odd & !(cells.red | red.two_or_more()))),
        }
    }
}

/// A set of counts as a polynomial over XOR: eight terms for the low three bits, and one for a count of 8.
struct Table<B>([B; 9]);

impl<B: Bits> Table<B> {
    #[inline(always)]
    fn new(mask: u32, zero: B) -> Self {
        let mut terms = mask ^ (mask & 0x55) << 1;
        terms ^= (terms & 0x33) << 2;
        terms ^= (terms & 0x0f) << 4;
        terms ^= (mask & 1) << 8;
        let mut table = [zero; 9];
        for (bit, term) in table.iter_mut().enumerate() {
            *term = if terms >> bit & 1 == 1 { !zero } else { zero };
        }
        Self(table)
    }

    /// No neighbours means no majority, so the entry for 8 can stand in the place of 0.
    #[inline(always)]
    fn for_birth(counts: Counts, zero: B) -> Self {
        Self::new(counts.mask() & 0xfe | counts.mask() >> 8, zero)
    }

    #[inline(always)]
    fn look_up_three_bits(&self, ones: B, twos: B, fours: B) -> B {
        let t = &self.0;
        let low = t[0] ^ (ones & t[1]) ^ (twos & (t[2] ^ (ones & t[3])));
        let high = t[4] ^ (ones & t[5]) ^ (twos & (t[6] ^ (ones & t[7])));
        low ^ (fours & high)
    }

    #[inline(always)]
    fn look_up(&self, [ones, twos, fours, eights]: [B; 4]) -> B {
        self.look_up_three_bits(ones, twos, fours) ^ (eights & self.0[8])
    }
}

/// Any pair of rules.
pub struct AnyRules<B> {
    birth: PerPlayer<Table<B>>,
    survival: PerPlayer<Table<B>>,
}

impl<B: Bits> AnyRules<B> {
    #[inline(always)]
    pub fn new(Rules { red, blue }: Rules, zero: B) -> Self {
        Self {
            birth: PerPlayer { red: Table::for_birth(red.birth, zero), blue: Table::for_birth(blue.birth, zero) },
            survival: PerPlayer {
                red: Table::new(red.survival.mask(), zero),
                blue: Table::new(blue.survival.mask(), zero),
            },
        }
    }
}

impl<B: Bits> Logic<B> for AnyRules<B> {
    #[inline(always)]
    fn next(&self, cells: PerPlayer<B>, red: Neighbours<B>, blue: Neighbours<B>) -> PerPlayer<B> {
        let (r, b) = (red.in_binary(), blue.in_binary());
        let differ = [r[0] ^ b[0], r[1] ^ b[1], r[2] ^ b[2], r[3] | b[3]];
        let carry = r[0] & b[0];
        let (ones, twos, fours) = (differ[0], differ[1] ^ carry, differ[2] ^ ((r[1] & b[1]) | (differ[1] & carry)));
        let by_twos = r[0] ^ (differ[1] & (r[0] ^ r[1]));
        let red_leads = r[3] | (by_twos ^ (differ[2] & (by_twos ^ r[2])));
        let claimed = (differ[0] | differ[1] | differ[2] | differ[3]) & !(cells.red | cells.blue);
        let red_born = claimed & red_leads & self.birth.red.look_up_three_bits(ones, twos, fours);
        let blue_born = claimed & !red_leads & self.birth.blue.look_up_three_bits(ones, twos, fours);
        PerPlayer {
            red: (cells.red & self.survival.red.look_up(r)) | red_born,
            blue: (cells.blue & self.survival.blue.look_up(b)) | blue_born,
        }
    }
}
