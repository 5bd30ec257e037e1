//! Measures reinforcements: whether the place of a drop matters, and what drops cost on the huge field.
//!
//! `cargo bench --bench drops -- [classic] [large] [huge] [SEED]` runs the parts that are named, or else all.

use std::time::{Duration, Instant};

use life_for_two::{Bot, Computer, Edges, Engine, Error, Field, Match, Player, Settings, Tournament, Turn};

/// A bot that leaves its drops to `random`, and then fires as Hard does.
struct DropsAtRandom {
    random: Computer,
    hard: Computer,
}

impl Bot for DropsAtRandom {
    fn start(&mut self, player: Player, seed: u64) {
        self.random.start(player, !seed);
        self.hard.start(player, seed);
    }

    fn take_turn(&mut self, turn: &mut Turn<'_>) -> Result<(), Error> {
        if turn.saved(turn.player()) > 0 {
            self.random.take_turn(turn)?;
        }
        // Its presses take the place of any that `random` has made.
        self.hard.take_turn(turn)
    }
}

/// Plays Hard against that bot, each as RED in half of the matches.
fn compare_places(name: &str, mut tournament: Tournament) -> Result<(), Error> {
    let mut hard: Computer = "hard".parse()?;
    let mut careless = DropsAtRandom {
        random: "random".parse()?,
        hard: hard.clone(),
    };
    let (matches, seed) = (tournament.matches, tournament.seed);
    tournament.matches /= 2;
    let as_red = tournament.run(&mut hard, &mut careless)?.red_wins;
    tournament.seed = !seed;
    let wins = as_red + tournament.run(&mut careless, &mut hard)?.blue_wins;
    println!("{name}, seed {seed}: Hard wins {wins} of {matches} against itself with random drops");
    Ok(())
}

/// Hard's drops, with a stopwatch. It fires on a fixed beat, so that the matches differ in their drops alone.
struct Timed {
    hard: Computer,
    rhythm: Computer,
    longest_answer: Duration,
    /// When it made its last drop, until that has landed.
    dropped_at: Option<Instant>,
    longest_landing: Duration,
}

impl Bot for Timed {
    fn start(&mut self, player: Player, seed: u64) {
        self.hard.start(player, seed);
        self.rhythm.start(player, seed);
    }

    fn take_turn(&mut self, turn: &mut Turn<'_>) -> Result<(), Error> {
        let landing = self.dropped_at.take().map(|at| at.elapsed());
        self.longest_landing = self.longest_landing.max(landing.unwrap_or_default());
        let (began, saved) = (Instant::now(), turn.saved(turn.player()));
        self.hard.take_turn(turn)?;
        if turn.saved(turn.player()) < saved {
            self.longest_answer = self.longest_answer.max(began.elapsed());
            self.dropped_at = Some(Instant::now());
        }
        self.rhythm.take_turn(turn)?;
        // A window shows every generation.
        turn.rest(1);
        Ok(())
    }
}

/// Plays the huge preset's first 20 seconds a generation at a time, with reinforcements and without, three times each.
fn time_huge(seed: u64) -> Result<(), Error> {
    const GENERATIONS: u64 = 600;
    let field = Field::mirrored(16_384, 16_384, Edges::Torus, 4_000_000, seed)?;
    let plain = Settings::default().with_limit(GENERATIONS)?;
    let both = [plain.clone(), plain.with_reinforcements(150)?];
    let rhythm: Computer = "rhythm".parse()?;
    let timed = |hard| Timed {
        hard,
        rhythm: rhythm.clone(),
        longest_answer: Duration::ZERO,
        dropped_at: None,
        longest_landing: Duration::ZERO,
    };
    let [mut red, mut blue] = ["hard".parse()?, "hard".parse()?].map(timed);
    let mut quickest = [Duration::MAX; 2];
    for round in 0..6 {
        let mut game = Match::new(&field, &both[round % 2], Engine::Auto)?;
        let began = Instant::now();
        game.play(&mut red, &mut blue, seed)?;
        quickest[round % 2] = quickest[round % 2].min(began.elapsed());
    }
    let [without, with] = quickest.map(|time| GENERATIONS as f64 / time.as_secs_f64());
    println!(
        "huge: {with:.1} generations a second with drops and {without:.1} without, a ratio of {:.3}",
        with / without
    );
    let (answer, landing) = (red.longest_answer.max(blue.longest_answer), blue.longest_landing);
    println!(
        "huge: Hard drops within {answer:.0?}, and both players' drops have landed and stepped {landing:.0?} later"
    );
    Ok(())
}

fn main() -> Result<(), Error> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let seed = words.iter().find_map(|word| word.parse().ok()).unwrap_or(1612);
    let is_named = |part: &str| words.iter().any(|word| word == part);
    let is_wanted = |part| is_named(part) || !["classic", "large", "huge"].into_iter().any(is_named);
    let clock = |limit, period| {
        Settings::default()
            .with_limit(limit)?
            .with_closing_stretch()
            .with_reinforcements(period)
    };
    let mut tournament = Tournament::default();
    tournament.seed = seed;
    if is_wanted("classic") {
        (tournament.matches, tournament.settings) = (400, clock(540, 30)?);
        compare_places("classic", tournament.clone())?;
    }
    if is_wanted("large") {
        (tournament.width, tournament.height, tournament.starting_cells) = (512, 512, 5000);
        (tournament.matches, tournament.settings) = (100, clock(1800, 75)?);
        compare_places("large", tournament)?;
    }
    if is_wanted("huge") {
        time_huge(seed)?;
    }
    Ok(())
}
