//! The computer's moves are legal and sane, and the coach tells the truth.

use super::*;
use crate::engine::cpu;
use crate::game::{Preset, Settings, stamps};
use crate::life::{Cell, Grid, PerPlayer, Point, Rules, Shape, Size, reference};
use crate::play::playback::step_towards;

const LEVELS: [Seat; 3] = [Seat::Easy, Seat::Normal, Seat::Hard];

/// A block for each player.
fn two_blocks(size: Size) -> (Game, Box<dyn Engine>) {
    let mut placement = Placement::new(Shape::torus(size), 4).unwrap();
    for x in [5, 25] {
        placement.place(Move::Stamp(Cell { x, y: 10 }, stamps::named("Block").stamp())).unwrap();
    }
    let settings = Settings { shape: Shape::torus(size), ..Preset::Classic.settings() };
    (Game::new(settings, placement.grid().population()), cpu::start(placement.grid()).unwrap())
}

#[test]
fn every_move_and_press_is_legal() {
    let mut random = Random::new(4);
    for round in 0..18 {
        let size = *random.pick(&[Size::square(3), Size::new(7, 4), Size::new(48, 32), Size::new(150, 70)]).unwrap();
        let shape = if random.one_in(2) { Shape::torus(size) } else { Shape::plane(size) };
        let cells = (size.area() / 2).min(*random.pick(&[1, 12, 300]).unwrap());
        let mut settings = Settings { shape, limit: Some(40), ..Preset::Classic.settings() };
        if random.one_in(2) {
            settings.power_ups = vec!["Long=B2/S:50:0".to_owned(), "Quick=B36/S23:1:0".into()].try_into().unwrap();
        }
        let mut players = PerPlayer::from_fn(|player| Opponent::new(player, LEVELS[round % 3], random.bits()));
        let mut placement = Placement::new(shape, cells).unwrap();
        while let Some(mover) = placement.mover() {
            let action = players[mover].place(&placement, Seat::Human);
            placement.place(action).unwrap();
        }
        assert_eq!(placement.grid().population(), PerPlayer::both(cells));

        let (mut game, mut engine) =
            (Game::new(settings, PerPlayer::both(cells)), cpu::start(placement.grid()).unwrap());
        while game.ending().is_none() {
            for player in Player::BOTH {
                if let Some(slot) = players[player].act(&game, &mut *engine).unwrap() {
                    game.press(player, slot).unwrap();
                }
            }
            let next = game.generation + 1;
            step_towards(&mut game, &mut *engine, next).unwrap();
        }
    }
}

#[test]
fn no_level_makes_a_plainly_fatal_press() {
    for (seat, size) in LEVELS.into_iter().flat_map(|seat| [(seat, Size::new(48, 32)), (seat, Size::square(300))]) {
        let (mut game, mut engine) = two_blocks(size);
        game.settings.power_ups =
            vec!["Amoeba=B357/S1358:3:15".to_owned(), "Fatal=B8/S8:1:1".into()].try_into().unwrap();
        game = Game::new(game.settings, game.population);
        let mut computer = Opponent::new(Player::Red, seat, 1);
        while game.generation < 200 {
            assert_ne!(computer.act(&game, &mut *engine).unwrap(), Some(Slot::ALL[1]), "{seat}");
            game.generation += 1;
        }
    }
}

#[test]
fn openings_live_although_the_rival_drops_cells_into_them() {
    let mut survivors = 0;
    for seed in 0..10 {
        let shape = Preset::Classic.settings().shape;
        let (mut placement, mut computer) =
            (Placement::new(shape, 20).unwrap(), Opponent::new(Player::Red, Seat::Normal, seed));
        while placement.mover().is_some() {
            let action = computer.place(&placement, Seat::Human);
            let Move::Cell(cell) = action else { panic!("{action:?}") };
            placement.place(action).unwrap();
            let beside = (1..).filter_map(|reach: i32| shape.locate(Point::from(cell).offset(reach % 3, reach / 3)));
            beside.into_iter().find(|&cell| placement.place(Move::Cell(cell)).is_ok());
        }
        let later: Grid = (0..50).fold(placement.into_grid(), |grid, _| reference::next_grid(&grid, Rules::LIFE));
        assert!(later.population().red > 0, "seed {seed}");
        survivors += later.population().red;
    }
    assert!(survivors > 10 * 2 * 20, "on average the 20 cells should at least double: {survivors}");
}

#[test]
fn the_coach_predicts_what_a_press_does() {
    let (mut game, mut engine) = two_blocks(Size::new(48, 32));
    let sample = FieldSample::take(&mut *engine, &mut Random::new(0)).unwrap();
    let [Some(amoeba), Some(gnarl), Some(explode)] = Advice::for_player(&game, &sample, Player::Red) else {
        panic!("all are ready")
    };
    assert_eq!(explode, Advice { gain: 0, wipes_out: false });
    assert_eq!(amoeba, Advice { gain: 0, wipes_out: false }, "three neighbours survive Amoeba");

    game.press(Player::Red, Slot::ALL[1]).unwrap();
    let mut verdicts = Verdicts::default();
    verdicts.judge(&game, &sample, game.presses.list()[0]);
    step_towards(&mut game, &mut *engine, Advice::GENERATIONS as Generation).unwrap();
    assert_eq!(gnarl.gain, game.population.red as i64 - game.population.blue as i64);
    assert_eq!(gnarl.wipes_out, game.population.red == 0);
    assert_eq!(verdicts.iter().map(|verdict| verdict.advice).collect::<Vec<_>>(), [gnarl]);
}

#[test]
fn samples_estimate_a_large_field() {
    let mut placement = Placement::new(Shape::torus(Size::square(1024)), 20_000).unwrap();
    placement.place(Move::Fill { seed: 1 }).unwrap();
    let sample = FieldSample::take(&mut *cpu::start(placement.grid()).unwrap(), &mut Random::new(0)).unwrap();
    let estimate: f64 = sample.patches.iter().map(|(patch, weight)| weight * patch.population().total() as f64).sum();
    assert!(!sample.is_whole() && (estimate - 40_000.0).abs() < 1.0, "{estimate}");
}
