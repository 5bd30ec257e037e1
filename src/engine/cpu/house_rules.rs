//! Any rules at all, looked up in their masks. shaders/house_rules.wgsl does the same on a GPU.
//!
//! Everything is `inline(always)`, so that it is compiled with the instruction set of its caller.

use super::bits::{Around, Bits, Logic, Sum};
use crate::life::{Rule, Rules};

/// Cells, and their neighbour counts in binary.
#[derive(Clone, Copy)]
struct Count<B> {
    cells: B,
    ones: B,
    twos: B,
    fours: B,
    eights: B,
    four_or_more: B,
}

impl<B: Bits> Count<B> {
    #[inline(always)]
    fn of(
        Around {
            cell,
            beside,
            near,
            far,
            ..
        }: Around<B>,
    ) -> Self {
        let ones = Sum::of_two(near.ones, far.ones).with(beside.ones);
        let (outer, inner) = (Sum::of_two(near.twos, far.twos), Sum::of_two(beside.twos, ones.twos));
        let eights = outer.twos & inner.twos;
        let four_or_more = outer.twos | inner.twos | (outer.ones & inner.ones);
        Self {
            cells: cell,
            ones: ones.ones,
            twos: outer.ones ^ inner.ones,
            fours: four_or_more ^ eights,
            eights,
            four_or_more,
        }
    }

    /// The three low bits of the sum of two counts, of which the second is less than four.
    #[inline(always)]
    fn plus_small(self, other: Self) -> [B; 3] {
        let ones = Sum::of_two(self.ones, other.ones);
        let twos = Sum::of_two(self.twos, other.twos).with(ones.twos);
        [ones.ones, twos.ones, self.fours ^ twos.twos]
    }

    /// Where two counts differ in their two low bits, whether the first is the greater in those.
    #[inline(always)]
    fn leads_in_low_bits(self, other: Self) -> B {
        self.ones ^ ((self.twos ^ other.twos) & (self.ones ^ self.twos))
    }
}

/// A set of counts as a polynomial over XOR: eight terms for the low three bits, and one for a count of 8.
/// Each is a word of all zeros or all ones, so that looking up a count takes no branch.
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
    const HAS_RIVAL: bool = true;

    #[inline(always)]
    fn next(&self, [rival, own]: [Around<B>; 2]) -> [B; 2] {
        let (rival, own) = (Count::of(rival), Count::of(own));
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

/// Any rule, for a colour with no rival near.
pub struct Alone<B>(OneRule<B>);

impl<B: Bits> Alone<B> {
    #[inline(always)]
    pub fn new(rule: Rule, zero: B) -> Self {
        Self(OneRule::new(rule, zero))
    }
}

impl<B: Bits> Logic<B> for Alone<B> {
    const HAS_RIVAL: bool = false;

    #[inline(always)]
    fn next(&self, [own, rival]: [Around<B>; 2]) -> [B; 2] {
        let own = Count::of(own);
        let claimed = (own.ones | own.twos | own.four_or_more) & !own.cells;
        let is_born = self.0.birth.look_up([own.ones, own.twos, own.fours]);
        [(own.cells & self.0.survives(own)) | (claimed & is_born), rival.cell]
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
    const HAS_RIVAL: bool = true;

    #[inline(always)]
    fn next(&self, [red, blue]: [Around<B>; 2]) -> [B; 2] {
        let (red, blue) = (Count::of(red), Count::of(blue));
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
