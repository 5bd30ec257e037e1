//! The library against the game itself: the reference step, the tournament and the frozen replays.

use super::*;
use crate::game::Preset;
use crate::life::{PerPlayer, Rules, reference};
use crate::platform::native::Wait;

fn soup() -> Field {
    Field::mirrored(130, 70, Edges::Torus, 900, 3).unwrap()
}

fn kind_of<T: std::fmt::Debug>(result: Result<T, Error>) -> ErrorKind {
    result.unwrap_err().kind()
}

#[test]
fn both_engines_give_the_cells_of_the_reference_step() {
    let mut expected = soup().0;
    for generation in 0..40 {
        let mut rules = Rules::LIFE;
        if (5..7).contains(&generation) {
            rules.red = crate::life::Rule::GNARL;
        }
        let before = expected.clone();
        reference::step(&before, rules, &mut expected);
    }
    for engine in [Engine::Cpu, Engine::Gpu] {
        let mut game = Match::new(&soup(), &Settings::default().with_limit(40).unwrap(), engine).unwrap();
        game.advance(5).unwrap();
        game.fire(Player::Red, "gnarl").unwrap();
        assert_eq!((game.advance(u64::MAX).unwrap(), game.engine()), (35, engine));
        assert!(game.field().unwrap().0 == expected, "{engine:?}");
        assert_eq!(kind_of(game.fire(Player::Blue, "Gnarl")), ErrorKind::MatchOver);
    }
}

#[test]
fn the_computers_play_the_same_matches_as_in_the_games_own_tournament() {
    for names in [["easy", "random"], ["rhythm", "level-7"], ["greedy", "gnarl"]] {
        let [red, blue] = names.map(|name| name.parse().unwrap());
        let settings = crate::game::Settings {
            limit: Some(540),
            has_closing_stretch: false,
            seats: PerPlayer { red, blue },
            ..Preset::Classic.settings()
        };
        let games_own = crate::play::Tournament {
            settings,
            seed: 1,
            starts: crate::play::Starts::AsDrawn,
        };
        let [mut red, mut blue] = names.map(|name| name.parse::<Computer>().unwrap());
        for number in 1..=3 {
            let expected = games_own.play_between_computers(number).wait().unwrap();
            let played = Tournament::default().play_match(number, &mut red, &mut blue).unwrap();
            let found = played.referee.game();
            assert_eq!(
                (found.generation, found.population),
                (expected.generation, expected.population),
                "{names:?}"
            );
            assert_eq!(found.presses().list(), expected.presses().list());
        }
    }
}

#[test]
fn a_forecast_comes_true_and_a_resting_bot_is_not_asked() {
    #[derive(Default)]
    struct Forecaster {
        foreseen: Vec<Population>,
        seen: Vec<Population>,
    }
    impl Bot for Forecaster {
        fn take_turn(&mut self, turn: &mut Turn<'_>) -> Result<(), Error> {
            self.seen.push(turn.population());
            let choice = turn.is_ready("Amoeba").then_some("Amoeba");
            self.foreseen.push(turn.forecast(choice, 10)?);
            choice.map(|name| turn.fire(name)).transpose()?;
            turn.rest(10);
            Ok(())
        }
    }
    let mut game = Match::new(&soup(), &Settings::default().with_limit(45).unwrap(), Engine::Cpu).unwrap();
    let mut forecaster = Forecaster::default();
    game.play(&mut "idle".parse::<Computer>().unwrap(), &mut forecaster, 1)
        .unwrap();
    forecaster.seen.push(game.population());
    assert_eq!(
        (forecaster.foreseen.len(), &forecaster.foreseen[..]),
        (5, &forecaster.seen[1..])
    );
    assert_eq!(game.referee.game().presses().list().len(), 3);
}

#[test]
fn released_replays_open_branch_and_are_written_again() {
    for text in [
        include_str!("../../../tests/samples/replay-v1.l42"),
        include_str!("../../../tests/samples/replay-v2.l42"),
    ] {
        let replay = Replay::read(text.as_bytes()).unwrap();
        let mut whole = replay.play(Engine::Cpu).unwrap();
        assert_eq!(
            (whole.generation(), whole.advance(1).unwrap()),
            (replay.generations(), 0)
        );

        let mut branch = replay.play_to(1, Engine::Cpu).unwrap();
        branch.advance(1).unwrap();
        let outcome = branch.stop();
        let mut file = Vec::new();
        branch.replay().unwrap().write(&mut file).unwrap();
        let again = Replay::read(&file[..]).unwrap().play(Engine::Cpu).unwrap();
        assert_eq!((again.generation(), again.outcome()), (2, Some(outcome)));
    }
}

#[test]
fn a_field_is_written_and_read_back_whole() {
    let mut text = Vec::new();
    soup().write_rle(&mut text).unwrap();
    assert_eq!(Pattern::read(&text[..]).unwrap().into_field().unwrap(), soup());
    assert!(
        soup()
            .live_cells()
            .all(|(x, y, player)| soup().get(x, y) == Some(player))
    );
}

#[test]
fn each_mistake_has_its_kind_and_names_its_cause() {
    use ErrorKind::*;
    let seeds = || PowerUp::new("Seeds", "B2/S".parse().unwrap(), 1, 1).unwrap();
    let glider = Pattern::read(&b"x = 5, y = 1\n5o!"[..]).unwrap();
    let mut game = Match::new(&soup(), &Settings::default(), Engine::Cpu).unwrap();
    let usual = Settings::default;
    let invalid = [
        (Field::new(2, 9, Edges::Plane).err(), "from 3 to 65,536"),
        (Field::mirrored(4, 4, Edges::Torus, 9, 1).err(), "half of the field"),
        (soup().set(130, 0, None).err(), "outside"),
        (PowerUp::new("Zero", "B0/S".parse().unwrap(), 1, 1).err(), "B0"),
        (usual().with_power_ups([seeds(), seeds()]).err(), "both called"),
        (usual().with_limit(0).err(), "from 1"),
        ("human".parse::<Computer>().err(), "level-10"),
        (game.fire(Player::Red, "Seeds").err(), "amoeba, gnarl, explode"),
        (glider.into_field_of(3, 3, Edges::Torus).err(), "does not fit"),
    ];
    let invalid = invalid.map(|(error, cause)| (error, InvalidArgument, cause));
    let others = [
        (Pattern::read(&b""[..]).err(), BadData, "empty"),
        (Replay::read(&b"life-for-two replay 99\n"[..]).err(), NewerFormat, "99"),
        (soup().write_rle(&mut [0; 8][..]).err(), Io, "write"),
    ];
    for (error, kind, cause) in invalid.into_iter().chain(others) {
        let error = error.expect(cause);
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error:?}");
    }
}

#[test]
fn a_pattern_runs_under_its_own_rule_with_no_edges_and_its_replay_does_the_same() {
    let replicator = Pattern::read(&b"!Rule: HighLife\n..OOO\n.O..O\nO...O\nO..O.\nOOO.."[..]).unwrap();
    let rule = replicator.rule().unwrap();
    assert!(replicator.notices_under(rule).is_empty() && replicator.notices_under(Rule::LIFE).len() == 1);
    let start = replicator.into_sandbox_field().unwrap();
    assert_eq!(start.edges(), Edges::Endless);
    let refused = Match::new(&start, &Settings::default(), Engine::Cpu);
    assert_eq!(kind_of(refused), ErrorKind::InvalidArgument);

    let settings = Settings::default().with_base_rule(rule).unwrap();
    let mut run = Match::new(&start, &settings, Engine::Cpu).unwrap();
    // After each power of two times 12 generations there are two replicators, a sixth of that from the start.
    run.advance(12 * 256).unwrap();
    let end = run.field().unwrap();
    let first_on_plane = |field: &Field| {
        let ((x, y, _), (left, top)) = (field.live_cells().next().unwrap(), field.origin());
        (left + i64::from(x), top + i64::from(y))
    };
    assert_eq!(
        (first_on_plane(&start), first_on_plane(&end)),
        ((2, 0), (2 - 512, -512))
    );
    assert_eq!(end.population().red, 24);

    let replay = run.replay().unwrap();
    assert_eq!(replay.settings().base_rule(), rule);
    assert_eq!(replay.play(Engine::Cpu).unwrap().field().unwrap(), end);
    let mut text = Vec::new();
    end.write_rle_under(rule, &mut text).unwrap();
    let again = Pattern::read(&text[..]).unwrap();
    assert_eq!(again.rule().unwrap(), rule);
    assert_eq!(
        first_on_plane(&again.into_sandbox_field().unwrap()),
        first_on_plane(&end)
    );
}

#[test]
fn what_the_game_lacks_is_an_error_only_of_the_calls_that_ask_for_it() {
    let read = |rule: &str| Pattern::read(format!("x = 3, y = 1, rule = {rule}\n3o!").as_bytes()).unwrap();
    assert_eq!(kind_of(read("B2-a/S12").rule()), ErrorKind::Unsupported);
    assert_eq!(
        kind_of(read("B3/S23:K9*,9").into_sandbox_field()),
        ErrorKind::Unsupported
    );
    for rule in ["B2-a/S12", "B3/S23:K9*,9"] {
        assert_eq!(read(rule).notices().len(), 1);
        let field = read(rule).into_field().unwrap();
        assert_eq!((field.width(), field.edges()), (131, Edges::Torus));
    }
    assert!(Settings::default().with_base_rule("B03/S23".parse().unwrap()).is_err());
}
