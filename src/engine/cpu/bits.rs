//! Many cells side by side, and the sums of their lines.
//!
//! Everything is `inline(always)`, so that it is compiled with the instruction set of its caller.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
#[cfg(target_arch = "x86_64")]
use {
    fearless_simd::{Avx512, u64x8},
    std::any::Any,
    std::arch::x86_64::__m512i,
};

pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Whether any function of three bits is one instruction.
    const HAS_TERNARY: bool;

    /// Gives bit 4p + 2q + r of the table for each cell.
    fn ternary<const TABLE: i32>(p: Self, q: Self, r: Self) -> Self;
}

/// The same as [`Bits::ternary`], for processors that have no such instruction.
#[inline(always)]
pub fn ternary_by_parts<B: Bits>(table: i32, p: B, q: B, r: B) -> B {
    let mut result = p & !p;
    for entry in (0..8).filter(|entry| table >> entry & 1 == 1) {
        let agrees = |bits: B, weight: i32| if entry & weight != 0 { bits } else { !bits };
        result = result | (agrees(p, 4) & agrees(q, 2) & agrees(r, 1));
    }
    result
}

/// The widest vector of an instruction set.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd>(pub S::u64s);

impl<S: Simd> Vector<S> {
    /// The words of 64 bits in it.
    pub const LANES: usize = S::u64s::LEN;

    #[inline(always)]
    pub fn splat(simd: S, word: u64) -> Self {
        Self(S::u64s::splat(simd, word))
    }

    #[inline(always)]
    pub fn load(simd: S, words: &[u64]) -> Self {
        Self(S::u64s::from_slice(simd, &words[..Self::LANES]))
    }

    #[inline(always)]
    pub fn store(self, words: &mut [u64]) {
        self.0.store_slice(&mut words[..Self::LANES]);
    }
}

macro_rules! forward {
    ($($operator:ident $method:ident),+) => {$(
        impl<S: Simd> $operator for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}
forward!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary_logic<const TABLE: i32>(avx512: Avx512, p: __m512i, q: __m512i, r: __m512i) -> __m512i {
        // With nothing else in here, even a test build inlines it.
        std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(p, q, r)
    }
);

/// Gives a value as another type, if that is in fact its own. It costs nothing once it is compiled. Going through
/// slices would leave copies on the stack in a test build.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn if_same_type<Given: Any, Wanted: Any + Copy>(value: Given) -> Option<Wanted> {
    (&value as &dyn Any).downcast_ref().copied()
}

impl<S: Simd> Bits for Vector<S> {
    const HAS_TERNARY: bool = cfg!(target_arch = "x86_64") && Self::LANES == 8;

    #[inline(always)]
    fn ternary<const TABLE: i32>(Self(p): Self, Self(q): Self, Self(r): Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some([p, q, r]) = if_same_type::<_, [u64x8<Avx512>; 3]>([p, q, r]) {
            let avx512 = p.token();
            let result: u64x8<_> = ternary_logic::<TABLE>(avx512, p.into(), q.into(), r.into()).simd_into(avx512);
            return Self(if_same_type(result).expect("it has the type of the inputs"));
        }
        ternary_by_parts(TABLE, Self(p), Self(q), Self(r))
    }
}

/// A count from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub struct Sum<B> {
    pub ones: B,
    pub twos: B,
}

impl<B: Bits> Sum<B> {
    #[inline(always)]
    pub fn of_two(one: B, other: B) -> Self {
        Self {
            ones: one ^ other,
            twos: one & other,
        }
    }

    /// Adds to a sum of at most two.
    #[inline(always)]
    pub fn with(self, cells: B) -> Self {
        Self {
            ones: self.ones ^ cells,
            twos: self.twos | (self.ones & cells),
        }
    }
}

/// Three cells of one colour in a row or in a column.
#[derive(Clone, Copy)]
pub struct Triple<B> {
    /// The middle one.
    pub cell: B,
    /// The two at the ends. A logic reads either this or `all`, and the compiler drops what is not read.
    pub ends: Sum<B>,
    pub all: Sum<B>,
}

impl<B: Bits> Triple<B> {
    #[inline(always)]
    pub fn new(before: B, cell: B, after: B) -> Self {
        const ODD: i32 = 0x96;
        const MAJORITY: i32 = 0xe8;
        let ends = Sum::of_two(before, after);
        let all = if B::HAS_TERNARY {
            Sum {
                ones: B::ternary::<ODD>(before, cell, after),
                twos: B::ternary::<MAJORITY>(before, cell, after),
            }
        } else {
            ends.with(cell)
        };
        Self { cell, ends, all }
    }
}

/// What is known of one colour around a cell. The circuits' inputs have the same names.
#[derive(Clone, Copy)]
pub struct Around<B> {
    pub cell: B,
    pub beside: Sum<B>,
    pub mid: Sum<B>,
    pub near: Sum<B>,
    pub far: Sum<B>,
}

impl<B: Bits> Around<B> {
    /// Gathers both colours' neighbourhoods from three lines. The other lines may come in either order. Two lines that
    /// are each other's `near` share some gates.
    #[inline(always)]
    pub fn of_both(mid: [Triple<B>; 2], near: [Triple<B>; 2], far: [Triple<B>; 2]) -> [Self; 2] {
        [Self::new(mid[0], near[0], far[0]), Self::new(mid[1], near[1], far[1])]
    }

    #[inline(always)]
    fn new(mid: Triple<B>, near: Triple<B>, far: Triple<B>) -> Self {
        Self {
            cell: mid.cell,
            beside: mid.ends,
            mid: mid.all,
            near: near.all,
            far: far.all,
        }
    }
}

/// A way to decide the next generation.
pub trait Logic<B> {
    /// Whether there is a second colour. Without one, it is neither read nor worked out.
    const HAS_RIVAL: bool;

    fn next(&self, colours: [Around<B>; 2]) -> [B; 2];
}
