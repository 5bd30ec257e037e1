//! A number for each district of a map.

use crate::life::Size;

#[derive(Clone)]
pub struct Plane {
    size: Size,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn new(size: Size, values: Vec<f32>) -> Self {
        Self { size, values }
    }

    /// Moves each value a share of the way to its counterpart.
    pub fn approach(&mut self, goal: &Self, share: f32) {
        for (value, goal) in self.values.iter_mut().zip(&goal.values) {
            *value += share * (goal - *value);
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self {
            size: self.size,
            values: self
                .values
                .iter()
                .zip(&other.values)
                .map(|(one, other)| one - other)
                .collect(),
        }
    }

    /// Gives a blurred copy. Each round spreads a value one district further.
    pub fn blurred(&self, rounds: u32) -> Self {
        let width = self.size.width as usize;
        let (mut blurred, mut across) = (self.clone(), self.values.clone());
        for _ in 0..rounds {
            for (from, to) in blurred.values.chunks(width).zip(across.chunks_mut(width)) {
                to.copy_from_slice(from);
                for (three, to) in from.windows(3).zip(&mut to[1..]) {
                    *to = (three[0] + three[1] + three[2]) / 3.0;
                }
            }
            let row = |y: usize| &across[y.min(self.size.height as usize - 1) * width..][..width];
            for (y, to) in blurred.values.chunks_mut(width).enumerate() {
                for (((to, above), middle), below) in
                    to.iter_mut().zip(row(y.saturating_sub(1))).zip(row(y)).zip(row(y + 1))
                {
                    *to = (above + middle + below) / 3.0;
                }
            }
        }
        blurred
    }
}
