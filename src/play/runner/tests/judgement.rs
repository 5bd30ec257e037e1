//! The lanes, the verdicts and the turning point, against what the plain reference step makes of the same presses.

use std::time::Duration;

use super::rig::Rig;
use crate::game::{Act, Input, Move, PowerUps, Preset, Press, Presses, Reason, Settings, Slot, stamps};
use crate::life::Player::{self, Blue, Red};
use crate::life::{Cell, Generation, Grid, PerPlayer, Population, Random, reference};
use crate::opponent::{Advice, Verdict};
use crate::platform::native::Wait;
use crate::play::runner::*;

/// The live cells at `end`, or at an extinction before it. Presses that are not possible are dropped.
fn cells_at(start: &Grid, presses: &[Press], end: Generation) -> Population {
    let mut accepted = Presses::new(PowerUps::default());
    let mut in_order = presses.to_vec();
    in_order.sort_by_key(|press| press.generation);
    for press in in_order {
        accepted.add(press).ok();
    }
    let mut grid = start.clone();
    for rules in accepted.schedule(0..end) {
        if !grid.population().has_extinction() {
            grid = reference::next_grid(&grid, rules);
        }
    }
    grid.population()
}

fn assert_is_true(Verdict { press, advice }: Verdict, start: &Grid, presses: &[Press], last: Generation) {
    let others: Vec<_> = presses.iter().copied().filter(|&other| other != press).collect();
    let end = last.min(press.generation + Advice::GENERATIONS);
    let fired = cells_at(start, &[&others[..], &[press]].concat(), end);
    let waited = cells_at(start, &others, end);
    let lead = |cells: Population| cells[press.player] as i64 - cells[press.player.rival()] as i64;
    let wipes_out = fired[press.player] == 0 && waited[press.player] > 0;
    assert_eq!(
        (advice.gain, advice.lead, advice.wipes_out),
        (lead(fired) - lead(waited), lead(fired), wipes_out),
        "{press:?}"
    );
}

fn all_of(verdicts: PerPlayer<[Option<Verdict>; Slot::ALL.len()]>) -> Vec<Verdict> {
    verdicts.red.into_iter().chain(verdicts.blue).flatten().collect()
}

fn crowded() -> Settings {
    Settings {
        starting_cells: 120,
        limit: Some(50),
        ..Preset::Classic.settings()
    }
}

#[test]
fn the_lanes_say_what_a_press_would_really_do_and_grey_out_the_cooldown() {
    let mut rig = Rig::begun(crowded());
    let start = rig.field();
    rig.ask(Request::Coach(PerPlayer { red: true, blue: false }));
    rig.step(20);
    rig.act(Red, Act::Press(Slot::ALL[1]));
    rig.step(2);
    rig.act(Blue, Act::Press(Slot::ALL[2]));
    let view = rig.step(1);
    assert!(view.lanes.red.iter().map(|step| step.generation).eq(23..50));
    for step in &view.lanes.red {
        // The closing stretch starts before Gnarl is ready again.
        let is_open = step.generation < 40;
        assert_eq!(step.advice.map(|advice| advice.is_some()), [is_open, false, is_open]);
        for (slot, advice) in Slot::ALL.into_iter().zip(step.advice) {
            let press = Press {
                generation: step.generation,
                player: Red,
                slot,
            };
            if let Some(advice) = advice {
                assert_is_true(Verdict { press, advice }, &start, &view.presses, 50);
            }
        }
    }
    assert!(view.lanes.blue.iter().all(|step| step.advice == [None; 3]));
}

#[test]
fn verdicts_and_missed_chances_say_what_really_happened_with_both_sides_firing() {
    for seed in 0..4 {
        let mut rig = Rig::begun(crowded());
        let start = rig.field();
        let mut random = Random::new(seed);
        for _ in 0..14 {
            let act = Act::Press(*random.pick(&Slot::ALL).unwrap());
            let player = *random.pick(&Player::BOTH).unwrap();
            let generation = random.below(40).into();
            rig.ask(Input {
                player,
                generation,
                act,
            });
        }
        rig.ask(Request::TogglePause);
        rig.wait(Duration::from_millis(4350));
        let result = rig.act(Red, Act::Esc);
        let mut verdicts = all_of(result.verdicts);
        let highlights = rig.ask(Request::Review).highlights;
        assert!(verdicts.len() >= 4 && result.generation == 43);
        let is_missed = |highlight: &&Highlight| highlight.kind == HighlightKind::Missed;
        assert_eq!(highlights.iter().filter(is_missed).count(), 2);
        verdicts.extend(highlights.iter().map(|highlight| highlight.verdict));
        for verdict in verdicts {
            assert_is_true(verdict, &start, &result.presses, 43);
        }
    }
}

#[test]
fn a_verdict_is_the_same_whether_a_match_ran_through_was_broken_off_or_was_resumed() {
    for mut settings in [crowded(), Preset::Large.settings()] {
        settings.limit = None;
        let first_part = || {
            let mut rig = Rig::begun(settings.clone());
            rig.step(11);
            rig.act(Blue, Act::Press(Slot::ALL[1]));
            rig.step(26);
            rig.act(Red, Act::Press(Slot::ALL[1]));
            rig.step(3);
            rig
        };
        let play_on = |mut rig: Rig| {
            rig.step(2);
            rig.act(Blue, Act::Press(Slot::ALL[2]));
            rig.step(20).verdicts
        };
        let unbroken = play_on(first_part());
        assert_eq!(all_of(unbroken).len(), 3);

        let mut stayed = first_part();
        stayed.steer(Steering::Stop(Reason::Abandonment(Blue)));
        let mut returned = Rig::open(stayed.runner.game().log().clone(), Mode::of(&settings));
        returned.settle();
        for mut rig in [stayed, returned] {
            rig.steer(Steering::Reopen);
            assert_eq!(play_on(rig), unbroken, "on {}", settings.shape.size);
        }
    }
}

#[test]
fn the_turning_point_is_the_press_that_decided_the_match_if_one_did() {
    let play = |red: &str, blue: &str, press: Option<Slot>| {
        let mut rig = Rig::new(Settings {
            starting_cells: 6,
            limit: Some(30),
            ..Preset::Classic.settings()
        });
        for (player, name, x) in [(Red, red, 10), (Blue, blue, 34)] {
            rig.place(player, Move::Stamp(Cell { x, y: 10 }, stamps::named(name).stamp()));
        }
        if blue == "Block" {
            for x in [2, 6] {
                rig.place(Blue, Move::Cell(Cell { x, y: 28 }));
            }
        }
        rig.act(Red, Act::Play);
        rig.step(4);
        if let Some(slot) = press {
            rig.act(Red, Act::Press(slot));
        }
        rig.step(30).turning_point
    };
    assert_eq!(play("Beehive", "Beehive", None), None);
    assert_eq!(
        play("Beehive", "Block", None),
        Some(TurningPoint::Lead { player: Red, since: 1 })
    );
    let decisive = |blue, slot| match play("Beehive", blue, Some(slot)) {
        Some(TurningPoint::Press {
            verdict,
            turned_the_lead,
        }) => (verdict, turned_the_lead),
        other => panic!("{other:?}"),
    };
    let (verdict, _) = decisive("Block", Slot::ALL[0]);
    assert!(verdict.advice.wipes_out && verdict.press.generation == 4);
    let (verdict, turned_the_lead) = decisive("Beehive", Slot::ALL[1]);
    assert_eq!((verdict.advice.gain, turned_the_lead), (2, true));
}

#[test]
fn on_a_big_field_the_map_ends_on_the_last_field_and_the_land_tells_the_story() {
    let mut rig = Rig::begun(Settings {
        limit: Some(100),
        ..Preset::Large.settings()
    });
    for _ in 0..4 {
        rig.act(Blue, Act::Press(Slot::ALL[1]));
        rig.step(25);
        rig.wait(Duration::from_secs(5));
    }
    let view = rig.settle();
    assert_eq!(
        view.land.unwrap().shares,
        rig.runner.engine().unwrap().survey().wait().unwrap().shares()
    );
    assert!(matches!(
        view.turning_point,
        Some(TurningPoint::Land {
            player: Blue,
            since: 1..=50
        })
    ));
}
