//! The computer's moves are legal and sane, and the coach tells the truth.

use super::*;
use crate::engine::device::test_gpu;
use crate::engine::gpu::GpuEngine;
use crate::engine::{AtExtinction, EngineChoice};
use crate::game::{Checkpoint, Entry, MatchLog, Move, PowerUps, Preset, Settings, Sowing, Spread, Start, stamps};
use crate::life::{Cell, Grid, PerPlayer, Point, Rules, Shape, Size, reference};
use crate::platform::native::Wait;

struct Table {
    game: Game,
    engine: Engine,
}

impl Table {
    fn new(mut settings: Settings, grid: &Grid, engine: EngineChoice) -> Self {
        settings.shape = grid.shape();
        let mut game = Game::new(MatchLog::new(settings, Start::Placement));
        game.population = grid.population();
        game.apply(Entry::Checkpoint(Checkpoint {
            generation: 0,
            population: game.population,
            checksum: None,
        }))
        .unwrap();
        let mut engine: Engine = match engine {
            EngineChoice::Gpu => GpuEngine::start(&test_gpu(), grid.shape()).wait().unwrap().into(),
            other => other.start_without_gpu(grid.shape()).unwrap().into(),
        };
        engine.write_rows(0, grid.words()).wait().unwrap();
        Self { game, engine }
    }

    /// Sets up a big field of soup.
    fn big(settings: Settings) -> Self {
        Self::new(settings, filled(Size::square(320), 4000).grid(), EngineChoice::Cpu)
    }

    fn step(&mut self, generations: Generation) {
        let now = self.game.generation;
        let schedule = self.game.presses().schedule(now..now + generations);
        self.game.generation += self.engine.run(&schedule, AtExtinction::Stop).wait().unwrap() as Generation;
        self.game.population = self.engine.population();
    }

    /// Makes a press, and fails if it is not legal.
    fn press(&mut self, player: Player, slot: Slot) {
        let press = Press::new(self.game.generation, player, slot);
        self.game.apply(Entry::Press(press)).unwrap();
    }

    fn play_out(&mut self, players: &mut PerPlayer<Computer>) -> Vec<Press> {
        let mut planned = Vec::new();
        while self.game.ending().is_none() {
            for player in Player::BOTH {
                planned.extend(players[player].act(&self.game, &mut self.engine, &[]).wait().unwrap());
            }
            let now = self.game.generation;
            for deed in planned.extract_if(.., |deed| deed.generation() == now) {
                self.game.apply(deed.into()).unwrap();
            }
            self.step(1);
        }
        self.game.presses().list().to_vec()
    }
}

fn limited(preset: Preset, limit: Generation) -> Settings {
    Settings {
        limit: Some(limit),
        ..preset.settings()
    }
}

fn power_ups(texts: [&str; 2]) -> PowerUps {
    Vec::from(texts.map(String::from)).try_into().unwrap()
}

fn computers(red: Seat, blue: Seat, seed: u64) -> PerPlayer<Computer> {
    PerPlayer::from_fn(|player| Computer::new(player, PerPlayer { red, blue }[player], seed))
}

fn move_of(computer: &mut Computer, placement: &Placement) -> Move {
    let Act::Place(action) = computer.place(placement, Seat::Human).act else {
        panic!("not a move")
    };
    action
}

fn filled(size: Size, cells: u64) -> Placement {
    let mut placement = Placement::new(Shape::torus(size), cells).unwrap();
    placement.place(Move::Fill { seed: 1 }).unwrap();
    placement
}

#[test]
fn every_level_presses_and_every_move_and_press_is_legal() {
    let mut random = Random::new(4);
    let mut presses_by_level = [0; Level::COUNT];
    for level in (0..10).flat_map(|_| Level::all()) {
        let size = *random
            .pick(&[Size::square(3), Size::new(7, 4), Size::new(48, 32), Size::new(150, 70)])
            .unwrap();
        let shape = if random.one_in(2) {
            Shape::torus(size)
        } else {
            Shape::plane(size)
        };
        let cells = (size.area() / 2).min(*random.pick(&[1, 12, 300]).unwrap());
        let mut settings = limited(Preset::Classic, 40);
        if random.one_in(2) {
            settings.power_ups = power_ups(["Long=B2/S:50:0", "Quick=B36/S23:1:0"]);
        }
        let mut players = PerPlayer::from_fn(|player| Computer::new(player, Seat::Level(level), random.bits()));
        let mut placement = Placement::new(shape, cells).unwrap();
        while let Some(mover) = placement.mover() {
            placement.place(move_of(&mut players[mover], &placement)).unwrap();
        }
        assert_eq!(placement.grid().population(), PerPlayer::both(cells));
        presses_by_level[level.index()] += Table::new(settings, placement.grid(), EngineChoice::Cpu)
            .play_out(&mut players)
            .len();
    }
    assert!(
        presses_by_level.iter().all(|&presses| presses >= 5),
        "{presses_by_level:?}"
    );
}

#[test]
fn a_seed_gives_the_same_play_on_every_engine() {
    let placement = filled(Size::new(300, 600), 4000);
    let engines = [EngineChoice::Cpu, EngineChoice::Gpu, EngineChoice::Reference];
    let [on_cpu, on_gpu, by_reference] = engines.map(|engine| {
        let mut table = Table::new(limited(Preset::Classic, 60), placement.grid(), engine);
        table.play_out(&mut computers(Seat::Hard, Seat::Normal, 5))
    });
    assert!(on_cpu.len() >= 4);
    assert_eq!([&on_gpu, &by_reference], [&on_cpu; 2]);
}

#[test]
fn no_level_makes_a_plainly_fatal_press() {
    let mut settings = Preset::Classic.settings();
    settings.power_ups = power_ups(["Amoeba=B357/S1358:3:15", "Fatal=B8/S8:1:1"]);
    let on_each_field = |seat| [(seat, Size::new(48, 32)), (seat, Size::square(300))];
    for (seat, size) in Level::all().map(Seat::Level).flat_map(on_each_field) {
        let mut blocks = Placement::new(Shape::torus(size), 4).unwrap();
        for x in [5, 25] {
            let block = stamps::named("Block").stamp();
            blocks.place(Move::Stamp(Cell { x, y: 10 }, block)).unwrap();
        }
        let Table { mut game, mut engine } = Table::new(settings.clone(), blocks.grid(), EngineChoice::Cpu);
        let mut computer = Computer::new(Player::Red, seat, 1);
        while game.generation < 200 {
            let deeds = computer.act(&game, &mut engine, &[]).wait().unwrap();
            let is_fatal = |deed: &Deed| matches!(deed, Deed::Press(press) if press.slot == Slot::ALL[1]);
            assert!(!deeds.iter().any(is_fatal), "{seat}");
            game.generation += 1;
        }
    }
}

#[test]
fn openings_live_although_the_rival_drops_cells_into_them() {
    let mut survivors = 0;
    for seed in 0..10 {
        let shape = Preset::Classic.settings().shape;
        let mut placement = Placement::new(shape, 20).unwrap();
        let mut computer = Computer::new(Player::Red, Seat::Normal, seed);
        while placement.mover().is_some() {
            let action = move_of(&mut computer, &placement);
            let Move::Cell(cell) = action else { panic!("{action:?}") };
            placement.place(action).unwrap();
            let mut beside =
                (1..).filter_map(|reach: i32| shape.locate(Point::from(cell).offset(reach % 3, reach / 3)));
            beside.find(|&cell| placement.place(Move::Cell(cell)).is_ok());
        }
        let later: Grid = (0..50).fold(placement.grid().clone(), |grid, _| {
            reference::next_grid(&grid, Rules::LIFE)
        });
        assert!(later.population().red > 0, "seed {seed}");
        survivors += later.population().red;
    }
    assert!(
        survivors > 10 * 2 * 20,
        "on average the 20 cells should at least double: {survivors}"
    );
}

#[test]
fn samples_foretell_what_a_press_does_to_a_large_field() {
    let placement = filled(Size::square(1024), 20_000);
    let start = || {
        let mut table = Table::new(Preset::Classic.settings(), placement.grid(), EngineChoice::Cpu);
        table.step(10);
        table
    };
    let lead_after = |slot: Option<Slot>| {
        let mut table = start();
        if let Some(slot) = slot {
            table.press(Player::Red, slot);
        }
        table.step(Advice::GENERATIONS);
        table.game.population.red as f64 - table.game.population.blue as f64
    };
    let gnarl = Slot::ALL[1];
    let true_gain = lead_after(Some(gnarl)) - lead_after(None);
    let mut table = start();
    let estimate = |seed| {
        let sample = FieldSample::take(&mut table.engine, &mut Random::new(seed)).wait();
        let steps = Lookahead::new(&table.game, sample.unwrap()).step(PerPlayer::both(true));
        steps.red.advice[gnarl.index()].unwrap().gain as f64
    };
    let mean = (0..30).map(estimate).sum::<f64>() / 30.0;
    assert!((mean / true_gain - 1.0).abs() < 0.25, "{mean} against {true_gain}");
}

#[test]
fn the_rhythm_yardstick_follows_gnarl_with_explode_whenever_it_can() {
    let mut table = Table::big(limited(Preset::Large, 85));
    let presses = table.play_out(&mut computers(Seat::Rhythm, Seat::Idle, 3));
    let presses: Vec<_> = presses
        .into_iter()
        .map(|press| table.game.presses().describe(press))
        .collect();
    assert_eq!(
        presses.join(" "),
        "0:red:gnarl 2:red:explode 22:red:gnarl 44:red:gnarl 46:red:explode 66:red:gnarl"
    );
}

#[test]
fn on_a_big_field_hard_steps_in_just_before_the_rivals_beat_and_wins() {
    let mut table = Table::big(limited(Preset::Large, 500));
    let presses = table.play_out(&mut computers(Seat::Hard, Seat::Gnarl, 3));
    let is_late_beat = |press: &&Press| {
        press.player == Player::Red && press.slot == Slot::ALL[1] && (200..480).contains(&press.generation)
    };
    let leads: Vec<_> = presses
        .iter()
        .filter(is_late_beat)
        .map(|press| 22 - press.generation % 22)
        .collect();
    assert!(
        leads.len() >= 12 && leads.iter().all(|lead| (1..=7).contains(lead)),
        "{leads:?}"
    );
    assert!(table.game.population.red > 2 * table.game.population.blue);
}

#[test]
fn on_a_big_field_the_lane_is_green_before_the_rivals_beat_and_red_after_it() {
    let mut table = Table::big(Preset::Large.settings());
    let gnarl = Slot::ALL[1];
    table.press(Player::Blue, gnarl);
    table.step(5);
    let tempo = Tempo::of(&table.game, Player::Red).unwrap();
    let gain_at = |generation| tempo.lane_step(generation).advice[gnarl.index()].unwrap().gain;
    assert!(gain_at(18) > 0 && gain_at(26) < 0 && gain_at(40) == gain_at(18));
}

#[test]
fn on_a_big_field_the_computer_sows_open_land_and_answers_an_intruder() {
    let Settings {
        shape, starting_cells, ..
    } = Preset::Large.settings();
    let mut placement = Placement::new(shape, starting_cells).unwrap();
    let mut computer = Computer::new(Player::Blue, Seat::Normal, 1);
    let mut answer_to = |centre: Cell, seed| {
        let wide = Sowing::new(Spread::Wide, shape.size, starting_cells, seed);
        placement.place(Move::Sow(centre, wide)).unwrap();
        let action = move_of(&mut computer, &placement);
        placement.place(action.clone()).unwrap();
        let Move::Sow(at, sowing) = action else {
            panic!("{action:?}")
        };
        (at, shape.distance(at, centre), sowing.diameter < wide.diameter)
    };
    let (home, distance, is_narrow) = answer_to(Cell { x: 100, y: 100 }, 1);
    assert!(distance > 204 && !is_narrow, "{distance}");
    assert_eq!(answer_to(home, 2), (home, 0, true));
}
