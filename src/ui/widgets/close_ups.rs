//! Which fronts the close-ups beside a big field show, and where they stand on screen.

use std::time::Duration;

use egui::{Rect, Vec2, pos2};

use crate::life::{Cell, Generation, Size};
use crate::platform::Moment;

/// A close-up stays on one front for this long.
const STAY: Duration = Duration::from_secs(8);
/// A front may have moved out of a close-up after this many generations.
const FRONTS_LIFE: Generation = 300;
/// The sides that a close-up can have, in points.
const SIDES: std::ops::RangeInclusive<f32> = 140.0..=380.0;
const GAP: f32 = 16.0;
/// The number of fronts that were shown last, and so wait for their turn.
const REMEMBERED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stay {
    front: Cell,
    until: Moment,
    /// The generation at which it was a front.
    found_at: Generation,
}

/// The fronts that the two close-ups show. Index 0 is the left margin, and 1 the right.
#[derive(Default)]
pub struct CloseUps {
    visits: [Option<Stay>; 2],
    /// The fronts that were shown lately, the latest last.
    shown: Vec<Cell>,
}

/// Gives the squares in the margins beside a field, if those have room.
pub fn frames(area: Rect, field: Rect) -> Option<[Rect; 2]> {
    let side = (field.min.x - area.min.x - 2.0 * GAP)
        .min(0.7 * area.height())
        .min(*SIDES.end())
        .floor();
    let centres = [field.min.x - GAP - side / 2.0, field.max.x + GAP + side / 2.0];
    SIDES
        .contains(&side)
        .then(|| centres.map(|x| Rect::from_center_size(pos2(x, area.center().y), Vec2::splat(side))))
}

impl CloseUps {
    /// Picks the busiest front that was not shown lately, or else the one that has waited longest.
    pub fn pick(&mut self, fronts: impl Iterator<Item = Cell>, field: Size) -> Option<Cell> {
        let near = field.width.max(field.height) / 10;
        let is_near = |one: Cell, other: Cell| one.x.abs_diff(other.x).max(one.y.abs_diff(other.y)) < near;
        let front = fronts.min_by_key(|&front| self.shown.iter().rposition(|&shown| is_near(shown, front)))?;
        self.shown.push(front);
        self.shown.drain(..self.shown.len().saturating_sub(REMEMBERED));
        Some(front)
    }

    /// Gives the front that each margin shows. While the match stands still, so do they, unless a review has gone
    /// to another time. `fronts` are those at `generation`.
    pub fn update(
        &mut self,
        fronts: &[Cell],
        generation: Generation,
        field: Size,
        is_running: bool,
        now: Moment,
    ) -> [Option<Cell>; 2] {
        for margin in 0..2 {
            self.visits[margin].take_if(|visit| !is_running && visit.found_at.abs_diff(generation) > FRONTS_LIFE);
            if self.visits[margin].is_some_and(|visit| now < visit.until || !is_running) {
                continue;
            }
            // Each keeps to its own half, so that its line does not cross the whole map.
            let is_on_its_side = |front: &Cell| usize::from(2 * front.x >= field.width) == margin;
            let front = self.pick(fronts.iter().copied().filter(is_on_its_side), field);
            // The two never move on at once.
            let other_moves = self.visits[1 - margin].map_or(now, |other| other.until.max(now));
            self.visits[margin] = front.map(|front| Stay {
                front,
                found_at: generation,
                until: (now + STAY).max(other_moves + STAY / 2),
            });
        }
        self.current()
    }

    pub fn current(&self) -> [Option<Cell>; 2] {
        self.visits.map(|visit| Some(visit?.front))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_close_up_holds_still_and_then_moves_to_another_front() {
        let [busiest, east, next] = [(100, 100), (900, 500), (300, 800)].map(|(x, y)| Cell { x, y });
        let (mut close_ups, start) = (CloseUps::default(), Moment::START);
        let mut shown_at = |seconds, is_running| {
            close_ups.update(
                &[busiest, east, next],
                3000,
                Size::square(1000),
                is_running,
                start + Duration::from_secs(seconds),
            )
        };
        assert_eq!(
            [shown_at(0, true), shown_at(7, true), shown_at(9, false)],
            [[Some(busiest), Some(east)]; 3]
        );
        assert_eq!(shown_at(9, true), [Some(next), Some(east)]);
        // A review opens at the start, where the colours have not met.
        assert_eq!(close_ups.update(&[], 0, Size::square(1000), false, start), [None; 2]);
    }

    #[test]
    fn close_ups_give_way_in_a_narrow_window() {
        let frames_in = |width: f32| {
            let area = Rect::from_min_size(pos2(0.0, 0.0), egui::vec2(width, 500.0));
            frames(area, Rect::from_center_size(area.center(), Vec2::splat(480.0)))
        };
        assert_eq!(frames_in(700.0), None);
        assert_eq!(
            frames_in(1000.0).unwrap().map(|frame| frame.x_range()),
            [(16.0..=244.0).into(), egui::Rangef::new(756.0, 984.0)]
        );
    }
}
