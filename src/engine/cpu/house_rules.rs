//! The rules, bit-sliced over any vector of words. The twin of shaders/house_rules.wgsl, which explains them.
//!
//! Everything is `inline(always)`, so that it is compiled with the instruction set of its caller.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::life::{Rule, Rules};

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
        Self {
            ones: west ^ east,
            twos: west & east,
        }
    }

    /// The same, and the cell itself.
    #[inline(always)]
    pub fn with(self, cells: B) -> Self {
        Self {
            ones: self.ones ^ cells,
            twos: self.twos | (self.ones & cells),
        }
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
        Self {
            ones: ones.ones,
            twos: [above.twos, below.twos, beside.twos, ones.twos],
        }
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

    #[inline(always)]
    fn in_binary(self, cells: B) -> Count<B> {
        let [a, b, c, d] = self.twos;
        let (outer, inner) = (Sum::beside(a, b), Sum::beside(c, d));
        let eights = outer.twos & inner.twos;
        let four_or_more = outer.twos | inner.twos | (outer.ones & inner.ones);
        Count {
            cells,
            ones: self.ones,
            twos: outer.ones ^ inner.ones,
            fours: four_or_more ^ eights,
            eights,
            four_or_more,
        }
    }
}

/// Cells, and their neighbour counts in binary.
#[derive(Clone, Copy)]
pub struct Count<B> {
    cells: B,
    ones: B,
    twos: B,
    fours: B,
    eights: B,
    four_or_more: B,
}

impl<B: Bits> Count<B> {
    /// The three low bits of the sum of two counts, of which the second is less than four.
    #[inline(always)]
    fn plus_small(self, other: Self) -> [B; 3] {
        let ones = Sum::beside(self.ones, other.ones);
        let twos = Sum::beside(self.twos, other.twos).with(ones.twos);
        [ones.ones, twos.ones, self.fours ^ twos.twos]
    }

    /// Where two counts differ in their two low bits, whether the first is the greater in those.
    #[inline(always)]
    fn leads_in_low_bits(self, other: Self) -> B {
        self.ones ^ ((self.twos ^ other.twos) & (self.ones ^ self.twos))
    }
}

/// A way to decide the next generation of two colours.
pub trait Logic<B> {
    /// The little that it needs to know of one colour.
    type Digest: Copy;

    fn digest(cells: B, neighbours: Neighbours<B>) -> Self::Digest;

    fn next(&self, digests: [Self::Digest; 2]) -> [B; 2];
}

/// The short circuit for B3/S23 on both sides.
pub struct PlainLife;

#[derive(Clone, Copy)]
pub struct Glance<B> {
    cells: B,
    ones: B,
    two_or_three: B,
    blocks_rival: B,
}

impl<B: Bits> Logic<B> for PlainLife {
    type Digest = Glance<B>;

    #[inline(always)]
    fn digest(cells: B, neighbours: Neighbours<B>) -> Glance<B> {
        Glance {
            cells,
            ones: neighbours.ones,
            two_or_three: neighbours.two_or_three(),
            blocks_rival: cells | neighbours.two_or_more(),
        }
    }

    #[inline(always)]
    fn next(&self, [red, blue]: [Glance<B>; 2]) -> [B; 2] {
        let odd = red.ones ^ blue.ones;
        [
            red.two_or_three & (red.cells | (odd & !blue.blocks_rival)),
            blue.two_or_three & (blue.cells | (odd & !red.blocks_rival)),
        ]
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

    #[inline(always)]
    fn look_up(&self, [ones, twos, fours]: [B; 3]) -> B {
        let t = &self.0;
        let low = t[0] ^ (ones & t[1]) ^ (twos & (t[2] ^ (ones & t[3])));
        let high = t[4] ^ (ones & t[5]) ^ (twos & (t[6] ^ (ones & t[7])));
        low ^ (fours & high)
    }
}

/// B3/S23 for the first colour, and any rule for the second. Most power-ups are used alone.
pub struct OneRule<B> {
    birth: Table<B>,
    survival: Table<B>,
}

impl<B: Bits> OneRule<B> {
    #[inline(always)]
    pub fn new(Rule { birth, survival }: Rule, zero: B) -> Self {
        // No neighbours means no majority, so the birth table keeps the entry for 8 in the place of 0.
        Self {
            birth: Table::new(birth.mask() & 0xfe | birth.mask() >> 8, zero),
            survival: Table::new(survival.mask(), zero),
        }
    }

    #[inline(always)]
    fn survives(&self, count: Count<B>) -> B {
        self.survival.look_up([count.ones, count.twos, count.fours]) ^ (count.eights & self.survival.0[8])
    }
}

impl<B: Bits> Logic<B> for OneRule<B> {
    type Digest = Count<B>;

    #[inline(always)]
    fn digest(cells: B, neighbours: Neighbours<B>) -> Count<B> {
        neighbours.in_binary(cells)
    }

    #[inline(always)]
    fn next(&self, [rival, own]: [Count<B>; 2]) -> [B; 2] {
        let odd = own.ones ^ rival.ones;
        let rival_may_be_born = odd & !(own.cells | own.twos | own.four_or_more);
        let next_rival = rival.twos & !rival.four_or_more & (rival.cells | rival_may_be_born);

        // There are eight in all, so a rival with four or more cannot be outnumbered.
        let leads = own.four_or_more | (own.twos & !rival.twos) | (own.ones & odd & !(own.twos ^ rival.twos));
        let claimed = leads & !(rival.four_or_more | own.cells | rival.cells);
        [
            next_rival,
            (own.cells & self.survives(own)) | (claimed & self.birth.look_up(own.plus_small(rival))),
        ]
    }
}

/// Any pair of rules.
pub struct TwoRules<B>([OneRule<B>; 2]);

impl<B: Bits> TwoRules<B> {
    #[inline(always)]
    pub fn new(Rules { red, blue }: Rules, zero: B) -> Self {
        Self([OneRule::new(red, zero), OneRule::new(blue, zero)])
    }
}

impl<B: Bits> Logic<B> for TwoRules<B> {
    type Digest = Count<B>;

    #[inline(always)]
    fn digest(cells: B, neighbours: Neighbours<B>) -> Count<B> {
        neighbours.in_binary(cells)
    }

    #[inline(always)]
    fn next(&self, [red, blue]: [Count<B>; 2]) -> [B; 2] {
        let [red_rule, blue_rule] = &self.0;
        let [ones, twos, fours] = red.plus_small(blue);
        let total = [ones, twos, fours ^ blue.fours];
        let differ = ones | (red.twos ^ blue.twos) | (red.four_or_more ^ blue.four_or_more);
        let claimed = differ & !(red.cells | blue.cells);
        let for_red = claimed & (red.four_or_more | (red.leads_in_low_bits(blue) & !blue.four_or_more));
        [
            (red.cells & red_rule.survives(red)) | (for_red & red_rule.birth.look_up(total)),
            (blue.cells & blue_rule.survives(blue)) | ((claimed ^ for_red) & blue_rule.birth.look_up(total)),
        ]
    }
}
