//! Real programs that play each other on loopback.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::{PROGRAM, program, result, stderr};

pub struct End {
    child: Child,
    messages: BufReader<ChildStderr>,
}

impl End {
    pub fn start(home: &Path, arguments: &str) -> Self {
        let mut command = Command::new(PROGRAM);
        command
            .args(arguments.split_whitespace())
            .args(["--no-window", "--json"]);
        command
            .current_dir(home)
            .env("LIFE_FOR_TWO_HOME", home)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Self {
            messages: BufReader::new(child.stderr.take().unwrap()),
            child,
        }
    }

    pub fn invite(&mut self) -> String {
        let mut lines = self.messages.by_ref().lines().map(Result::unwrap);
        lines
            .find_map(|line| Some(line.strip_prefix("invite: ")?.to_owned()))
            .expect("an invite")
    }

    fn end_with(&mut self, status: i32) -> Value {
        let mut messages = String::new();
        self.messages.read_to_string(&mut messages).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(status), "{messages}");
        serde_json::from_reader(self.child.stdout.take().unwrap()).unwrap()
    }

    /// Its result, without `side` and `engine`, which must be these, and without `agreed`, which must be true.
    pub fn finish(mut self, side: impl Into<Value>, engine: &str) -> Value {
        let mut result = self.end_with(0);
        let keys = result.as_object_mut().unwrap();
        assert_eq!(
            (keys.remove("side"), keys.remove("engine")),
            (Some(side.into()), Some(engine.into()))
        );
        assert_eq!(keys.remove("agreed"), Some(true.into()));
        result
    }
}

/// What `replay` says of a network match, without `engine`, and without `agreed`, which must be true.
pub fn replayed(record: &Path) -> Value {
    let mut result = result(program("replay").arg(record));
    assert_eq!(result.as_object_mut().unwrap().remove("agreed"), Some(true.into()));
    result
}

fn assert_is_unconfirmed(result: &Value) {
    let verdict = ["outcome", "reason", "agreed"].map(|key| result[key].clone());
    assert_eq!(verdict, [Value::Null, "abandonment".into(), false.into()]);
}

/// Compares the records of one match, which break off at different generations.
fn assert_same_presses_so_far(records: [String; 3]) {
    let presses = records.each_ref().map(|record| {
        let entries = record.lines().filter_map(|line| Some(line.rsplit_once(" ~")?.0));
        entries.filter(|entry| entry.starts_with("press ")).collect::<Vec<_>>()
    });
    let longest = presses.iter().max_by_key(|list| list.len()).unwrap();
    for list in &presses {
        assert!(!list.is_empty() && longest.starts_with(list), "{presses:?}");
    }
}

impl Drop for End {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}

fn wait_for_generation(record: &Path, wanted: u64) {
    let reached = |text: String| {
        text.lines()
            .rev()
            .find_map(|line| line.strip_prefix("at ")?.split(' ').next()?.parse().ok())
    };
    let deadline = Instant::now() + Duration::from_secs(90);
    while std::fs::read_to_string(record).ok().and_then(reached) < Some(wanted) {
        assert!(
            Instant::now() < deadline,
            "{} never reached generation {wanted}",
            record.display()
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn the_shader_and_the_processor_play_the_same_match_and_a_spectator_sees_it() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let flags = "--listen 127.0.0.1:0 --side blue --preset large --speed 120 --limit 300 --seat hard --engine gpu --record host.l42";
    let mut host = End::start(home, &format!("--preset huge host {flags}"));
    let invite = host.invite();
    let spectator = End::start(home, &format!("join {invite} --watch --engine cpu --record seen.l42"));
    let guest = End::start(
        home,
        &format!("join {invite} --seat rhythm --engine cpu --record guest.l42"),
    );

    let hosts = host.finish("blue", "gpu");
    assert_eq!([&hosts["width"], &hosts["generation"]], [512, 300]);
    assert!(
        hosts["reason"] == "limit" && hosts["presses"].as_array().unwrap().len() > 20,
        "{hosts}"
    );
    assert_eq!(guest.finish("red", "cpu"), hosts);
    assert_eq!(spectator.finish(Value::Null, "cpu"), hosts);
    for name in ["host.l42", "guest.l42", "seen.l42"] {
        assert_eq!(replayed(&home.join(name)), hosts);
        assert!(!crate::read(home.join(name)).contains(invite.split_once('/').unwrap().1));
        assert!(!home.join(name).with_added_extension("seat").exists());
    }
}

#[test]
fn the_same_command_carries_on_after_a_kill_and_nobody_else_gets_the_seat() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    // Where a press lands depends on the timing, so the field is one on which nobody can die out.
    let hosting =
        "host --listen 127.0.0.1:0 --preset large --speed 30 --limit 150 --seat gnarl --engine cpu --record host.l42";
    let mut host = End::start(home, hosting);
    let invite = host.invite();
    let joining = format!("join {invite} --seat normal --engine cpu --record guest.l42");
    let guest = End::start(home, &joining);

    wait_for_generation(&home.join("guest.l42"), 20);
    drop(guest);
    let usurper = stderr(&mut program(&format!("join {invite} --seat hard --no-window")), 1);
    assert!(usurper.contains("the game is full"), "{usurper}");
    let guest = End::start(home, &joining);

    wait_for_generation(&home.join("host.l42"), 70);
    drop(host);
    let mut host = End::start(home, hosting);
    assert_eq!(host.invite(), invite);

    let hosts = host.finish("red", "cpu");
    assert_eq!(
        (&hosts["generation"], &guest.finish("blue", "cpu")),
        (&150.into(), &hosts)
    );
    for name in ["host.l42", "guest.l42"] {
        assert_eq!(replayed(&home.join(name)), hosts);
    }
}

#[test]
fn the_replay_of_an_unconfirmed_match_names_no_winner() {
    let replay = || program("replay replays/unconfirmed.l42");
    assert_is_unconfirmed(&result(&mut replay()));
    replay()
        .assert()
        .success()
        .stdout("Unconfirmed (abandonment) at generation 6: RED 43, BLUE 43\n");
    let file = std::fs::File::open(crate::fixture("replays/unconfirmed.l42")).unwrap();
    let played = life_for_two::Replay::read(file)
        .unwrap()
        .play(life_for_two::Engine::Cpu);
    assert_eq!(played.unwrap().outcome(), None);
}

#[test]
#[ignore = "it waits out the minute after which a match is given up, so only tests/run.sh --all runs it"]
fn whoever_is_left_when_the_other_player_is_gone_names_no_winner_and_exits_with_3() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let cases = ["--speed 30", "--turns"].map(|pace| [(pace, "host"), (pace, "guest")]);
    let records_of = |number| ["host", "guest", "seen"].map(|end| format!("{end}-{number}.l42"));
    let mut left = Vec::new();
    for (number, (pace, gone)) in cases.as_flattened().iter().enumerate() {
        let field = format!("--preset large {pace} --limit 100000");
        let mut host = End::start(
            home,
            &format!("host --listen 127.0.0.1:0 {field} --seat gnarl --engine cpu --record host-{number}.l42"),
        );
        let invite = host.invite();
        left.push(End::start(
            home,
            &format!("join {invite} --watch --engine cpu --record seen-{number}.l42"),
        ));
        let guest = End::start(
            home,
            &format!("join {invite} --seat gnarl --engine cpu --record guest-{number}.l42"),
        );
        for record in records_of(number) {
            wait_for_generation(&home.join(record), 12);
        }
        left.push(if *gone == "host" { guest } else { host });
    }
    for mut end in left {
        assert_is_unconfirmed(&end.end_with(3));
    }
    for number in 0..cases.as_flattened().len() {
        assert_same_presses_so_far(records_of(number).map(|record| crate::read(home.join(record))));
    }
}

#[test]
fn a_failure_to_get_in_names_its_cause() {
    let home = tempfile::tempdir().unwrap();
    let mut host = End::start(home.path(), "host --listen 127.0.0.1:0 --code sesame-opens --seat easy");
    let invite = host.invite();
    let (address, _) = invite.split_once('/').unwrap();
    let unanswered = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let cases = [
        (format!("join {address} --code sesame-closes --watch"), 1, "wrong code"),
        (format!("join {unanswered}/sesame-opens --watch"), 1, "nobody is there"),
        (format!("host --listen {address} --seat easy"), 1, "cannot listen"),
        (format!("join {address} --watch"), 2, "code is missing"),
        (format!("join {invite}"), 2, "needs a computer"),
        (
            "host --listen 127.0.0.1:0 --seat easy --code short".into(),
            2,
            "8 to 64",
        ),
    ];
    for (arguments, status, cause) in cases {
        let message = stderr(program(&arguments).arg("--no-window"), status);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn both_are_told_when_the_guest_cannot_hold_the_field() {
    let home = tempfile::tempdir().unwrap();
    let mut host = End::start(
        home.path(),
        "host --listen 127.0.0.1:0 --size 65536x65536 --seat easy --engine cpu",
    );
    let script = format!(
        "ulimit -v 1000000; exec '{PROGRAM}' join {} --seat easy --engine cpu --no-window",
        host.invite()
    );
    let mut guest = assert_cmd::Command::new("sh");
    let message = stderr(guest.args(["-c", &script]).env("LIFE_FOR_TWO_HOME", home.path()), 1);
    assert!(message.contains("memory"), "{message}");

    let mut message = String::new();
    host.messages.read_to_string(&mut message).unwrap();
    assert!(message.contains("the guest's device cannot hold"), "{message}");
    assert!(!home.path().join("matches").exists());
}

#[cfg(not(feature = "internet"))]
#[test]
fn the_plain_build_says_how_to_get_one_for_the_internet() {
    let invites = crate::read(crate::fixture("samples/invite-v1.txt"));
    let joining = invites.lines().map(|invite| format!("join {invite}"));
    for arguments in joining.chain(["host --internet".into()]) {
        let message = stderr(program(&arguments).args(["--seat", "easy", "--no-window"]), 1);
        assert!(message.contains("--features internet"), "{arguments}: {message}");
    }
}
