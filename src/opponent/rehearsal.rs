//! What rhythms earn on a big field, found by playing them out on many small fronts.
//!
//! A rhythm pays off over hundreds of generations, which no forecast of the real field can afford. But all
//! fronts behave alike on average, so the answer depends on the power-ups alone, and is worked out once.

use std::sync::{Arc, Mutex};

use crate::engine::cpu::Patch;
use crate::engine::{AtExtinction, SyncEngine};
use crate::game::{PowerUps, Press, Presses, Slot};
use crate::life::{Generation, Grid, Player, Population, Random, Shape, Word, low_bits};
use crate::platform::sync::lock;

const FRONTS: usize = 64;
const BEATS: Generation = 12;
/// The generations between two counts. Many counts are added up, so that no momentary burst decides.
const COUNTING_INTERVAL: usize = 3;

/// A gain in the share of the live cells over an even split, from -0.5 to 0.5.
pub type Edge = f64;

const NOISE: Edge = 0.01;

/// An edge for each wait of up to `span` generations.
pub(super) struct Curve {
    span: Generation,
    /// The waits that were tried, each with its edge.
    points: Vec<(Generation, Edge)>,
}

impl Curve {
    const MOST_POINTS: Generation = 12;

    fn measure(span: Generation, edge_at: impl Fn(Generation) -> Edge) -> Self {
        let count = Self::MOST_POINTS.min(span + 1);
        let waits = (0..count).map(|index| (index * (span + 1)).div_ceil(count));
        let points = waits.map(|wait| (wait, edge_at(wait))).collect();
        Self { span, points }
    }

    pub fn at(&self, wait: Generation) -> Edge {
        self.points[(wait.min(self.span) * self.points.len() as Generation / (self.span + 1)) as usize].1
    }

    /// Gives the shortest wait whose edge is the highest, give or take the noise.
    fn peak(&self) -> (Generation, Edge) {
        let highest = self.points.iter().map(|&(_, edge)| edge).fold(Edge::MIN, Edge::max);
        let peak = self.points.iter().find(|&&(_, edge)| edge >= highest - NOISE);
        peak.copied().unwrap_or_default()
    }
}

/// A second power-up, fired whenever it is ready this long after a beat has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Follower {
    pub slot: Slot,
    pub wait: Generation,
}

/// One power-up, the beat, fired as often as it can be.
#[derive(Clone, Copy)]
struct Rhythm {
    beat: Slot,
    first: Generation,
    follower: Option<Follower>,
}

impl Rhythm {
    fn new(beat: Slot, first: Generation, follower: Option<Follower>) -> Self {
        Self { beat, first, follower }
    }

    fn due_at(self, generation: Generation, power_ups: &PowerUps) -> Option<Slot> {
        let beat = &power_ups[self.beat];
        let since_beat = generation.checked_sub(self.first)? % beat.period();
        if since_beat == 0 {
            return Some(self.beat);
        }
        let Follower { slot, wait } = self.follower?;
        (since_beat == Generation::from(beat.duration) + wait).then_some(slot)
    }
}

/// Small fields, each half red soup and half blue.
struct Fronts<'a> {
    patches: Vec<Patch>,
    power_ups: &'a PowerUps,
}

impl<'a> Fronts<'a> {
    fn new(power_ups: &'a PowerUps) -> Self {
        let mut random = Random::new(1);
        let mut front = || {
            let mut grid = Grid::new(Shape::torus(Patch::LARGEST));
            for word in grid.words_mut() {
                let soup = random.lively_bits() & random.bits();
                *word = Word {
                    red: soup & low_bits(32),
                    blue: soup & !low_bits(32),
                };
            }
            Patch::new(&grid)
        };
        Self {
            patches: (0..FRONTS).filter_map(|_| front()).collect(),
            power_ups,
        }
    }

    /// Gives what the first rhythm earns against the second.
    fn edge(&self, own: Rhythm, rival: Option<Rhythm>) -> Edge {
        let length = (BEATS * self.power_ups[own.beat].period()).clamp(96, 300);
        let mut presses = Presses::new(self.power_ups.clone());
        for generation in 0..length {
            for (player, rhythm) in [(Player::Red, Some(own)), (Player::Blue, rival)] {
                if let Some(slot) = rhythm.and_then(|rhythm| rhythm.due_at(generation, self.power_ups)) {
                    // A follower that is not ready sits this beat out.
                    presses.add(Press::new(generation, player, slot)).ok();
                }
            }
        }
        let schedule = presses.schedule(0..length);
        let (settling, counted) = schedule.split_at(schedule.len() / 2);
        let mut cells = Population::default();
        for mut patch in self.patches.iter().cloned() {
            patch.follow(settling, AtExtinction::CarryOn);
            for steps in counted.chunks(COUNTING_INTERVAL) {
                patch.follow(steps, AtExtinction::CarryOn);
                cells = cells + patch.population();
            }
        }
        (cells.red as f64 - cells.blue as f64) / (2 * cells.total()).max(1) as f64
    }
}

/// The best rhythm for a set of power-ups, and what each departure from it earns or loses.
pub struct Rehearsal {
    power_ups: PowerUps,
    /// The power-up that earns most by itself.
    pub beat: Slot,
    pub follower: Option<Follower>,
    /// The edge of the beat when it is fired again and again, against a rival who never fires.
    pub edge_alone: Edge,
    /// The edges of each slot as a follower. It is `None` if it does not fit between two beats.
    after_beat: Vec<Option<Curve>>,
    /// The edge of a beat, by how long before the rival's it comes. One as long after it loses as much.
    pub(super) before_rival: Curve,
}

impl Rehearsal {
    /// Gives the rehearsal of a set of power-ups. The first call for a set takes a tenth of a second or two.
    pub fn of(power_ups: &PowerUps) -> Arc<Self> {
        static LATEST: Mutex<Option<Arc<Rehearsal>>> = Mutex::new(None);
        let mut latest = lock(&LATEST);
        latest.take_if(|known| known.power_ups != *power_ups);
        latest.get_or_insert_with(|| Arc::new(Self::play(power_ups))).clone()
    }

    fn play(power_ups: &PowerUps) -> Self {
        let fronts = Fronts::new(power_ups);
        let alone = |slot| (slot, fronts.edge(Rhythm::new(slot, 0, None), None));
        let by_edge = |(_, one): &(Slot, Edge), (_, other): &(Slot, Edge)| one.total_cmp(other);
        let (beat, edge_alone) = power_ups.slots().map(alone).max_by(by_edge).expect("there is one");

        let rhythm = |first, follower| Rhythm::new(beat, first, follower);
        let as_follower = |slot: Slot| {
            let room = power_ups[beat].cooldown.checked_sub(power_ups[slot].duration)?;
            let edge_at = |wait| fronts.edge(rhythm(0, Some(Follower { slot, wait })), Some(rhythm(0, None)));
            (slot != beat).then(|| Curve::measure(room.into(), edge_at))
        };
        let after_beat: Vec<_> = power_ups.slots().map(as_follower).collect();
        let peaks = power_ups
            .slots()
            .zip(&after_beat)
            .filter_map(|(slot, curve)| Some((slot, curve.as_ref()?.peak())));
        let follower = peaks
            .filter(|(_, (_, edge))| *edge > 0.0)
            .max_by(|(_, one), (_, other)| one.1.total_cmp(&other.1))
            .map(|(slot, (wait, _))| Follower { slot, wait });

        // Each way round, so that the head start of whoever begins cancels out.
        let period = power_ups[beat].period();
        let ahead_by = |lead: Generation| fronts.edge(rhythm(0, follower), Some(rhythm(lead % period, follower)));
        let before_rival = Curve::measure(period / 2, |lead| (ahead_by(lead) - ahead_by(period - lead)) / 2.0);
        Self {
            power_ups: power_ups.clone(),
            beat,
            follower,
            edge_alone,
            after_beat,
            before_rival,
        }
    }

    /// Gives the edge of a press this long after the player's own beat has ended, or `None` if the next beat would have
    /// to wait for it.
    #[cfg_attr(not(program), expect(dead_code, reason = "the library has no coach"))]
    pub fn edge_after_beat(&self, slot: Slot, wait: Generation) -> Option<Edge> {
        let curve = self.after_beat[slot.index()].as_ref()?;
        (wait <= curve.span).then(|| curve.at(wait))
    }
}

#[test]
fn the_standard_rhythm_is_gnarl_then_explode_a_little_before_the_rival() {
    let [amoeba, gnarl, explode] = Slot::ALL;
    let rehearsal = Rehearsal::of(&PowerUps::default());
    assert_eq!(
        (rehearsal.beat, rehearsal.follower.map(|follower| follower.slot)),
        (gnarl, Some(explode))
    );
    assert!(rehearsal.edge_after_beat(amoeba, 10).unwrap() < 0.0);
    let (lead, edge) = rehearsal.before_rival.peak();
    assert!((1..=7).contains(&lead) && edge > 0.1, "{lead}: {edge}");
}
