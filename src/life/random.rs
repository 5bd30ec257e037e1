//! Seeded random numbers. Replays store seeds, so this sequence is part of the replay format
//! and must never change. That is why it does not come from a crate.

/// The SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// What each number adds to the state.
    const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// One of many independent sequences that follow from a seed.
    pub fn stream(seed: u64, index: u64) -> Self {
        Self(Self(Self(seed).bits() ^ index).bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(Self::STRIDE);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Bits that are each set with probability 3/8, a density at which Life thrives.
    pub fn lively_bits(&mut self) -> u64 {
        self.bits() & (self.bits() | self.bits())
    }

    /// Moves on as far as that many calls of [`lively_bits`](Self::lively_bits) would.
    pub fn skip_lively_bits(&mut self, calls: u32) {
        self.0 = self.0.wrapping_add(Self::STRIDE.wrapping_mul(3 * u64::from(calls)));
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u32
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_sequence_is_splitmix64() {
        let mut random = super::Random::new(0);
        assert_eq!(
            [random.bits(), random.bits()],
            [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]
        );
    }
}
