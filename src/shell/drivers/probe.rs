//! Doing something risky with a driver in a child process, and seeing how that process ends.
//!
//! The child is this program with the same arguments, and its task is in an environment variable. So it also gets
//! there in a program that calls `life_for_two::run` itself. It answers with one line of JSON for each step.

use std::fmt;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::device::{AdapterDescription, Backend};

const TASK_VARIABLE: &str = "LIFE_FOR_TWO_PROBE";
/// How long a driver may take to answer. A sleeping laptop card takes a few seconds to wake.
const DRIVER_PATIENCE: Duration = Duration::from_secs(15);
/// How long a kernel may take to compile. Microsoft's older shader compiler takes seconds for one kernel, and more on a
/// busy machine.
const COMPILER_PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum ProbeTask {
    /// Goes through a back end as a start would. It succeeds if the process lives, whatever the adapters say.
    Start {
        backend: Backend,
        with_window: bool,
    },
    List(Backend),
    /// Compares every kernel variant with the reference, on one of the adapters that `List` gave.
    Check {
        backend: Backend,
        index: usize,
    },
}

/// What a probe is doing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Stage {
    Loading,
    OpeningDevice,
    /// Checking the kernel variant of this name.
    Checking(String),
    Drawing,
}

impl Stage {
    fn patience(&self) -> Duration {
        match self {
            Self::Loading | Self::OpeningDevice => DRIVER_PATIENCE,
            Self::Checking(_) | Self::Drawing => COMPILER_PATIENCE,
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loading => f.write_str("loading"),
            Self::OpeningDevice => f.write_str("opening a device"),
            Self::Checking(variant) => write!(f, "running {variant}"),
            Self::Drawing => f.write_str("drawing"),
        }
    }
}

/// What a probe that lived has found.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    pub adapters: Vec<AdapterDescription>,
    pub problem: Option<String>,
}

#[derive(Serialize, Deserialize)]
enum ProbeOutput {
    Doing(Stage),
    Done(Findings),
}

#[derive(Debug, thiserror::Error)]
pub enum ProbeError {
    #[error("crashed while {stage} ({status})")]
    Crashed { stage: Stage, status: ExitStatus },
    #[error("hung while {0}")]
    Hung(Stage),
    #[error("was not tried to the end, because its process was killed")]
    Killed,
    #[error("could not be tried in a process of its own: {0}")]
    CannotRun(#[from] io::Error),
}

/// Carries out a task in a child process. `progress` is told of each stage.
pub fn run(task: ProbeTask, progress: &dyn Fn(&Stage)) -> Result<Findings, ProbeError> {
    log::info!("probing: {task:?}");
    let mut child = spawn(task)?;
    let result = follow(&mut child, progress);
    // Unloading a driver can crash or hang too, and that is of no interest. Nor can a stuck process be waited for.
    child.kill().ok();
    std::thread::spawn(move || child.wait());
    result
}

fn spawn(task: ProbeTask) -> io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(std::env::args_os().skip(1))
        .env(TASK_VARIABLE, serde_json::to_string(&task)?);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command.spawn()
}

fn follow(child: &mut Child, progress: &dyn Fn(&Stage)) -> Result<Findings, ProbeError> {
    let lines = read_lines(child);
    // Until the child has spoken, no driver is to blame for anything.
    let mut stage: Option<Stage> = None;
    let silent = || ProbeError::CannotRun(io::Error::other("it gave no answer"));
    loop {
        match lines.recv_timeout(stage.as_ref().map_or(DRIVER_PATIENCE, Stage::patience)) {
            Ok(ProbeOutput::Doing(next)) => progress(stage.insert(next)),
            Ok(ProbeOutput::Done(findings)) => return Ok(findings),
            Err(RecvTimeoutError::Timeout) => return Err(stage.map_or_else(silent, ProbeError::Hung)),
            Err(RecvTimeoutError::Disconnected) => {
                let stage = stage.ok_or_else(silent)?;
                let status = child.wait()?;
                return Err(if was_killed(status) {
                    ProbeError::Killed
                } else {
                    ProbeError::Crashed { stage, status }
                });
            }
        }
    }
}

fn read_lines(child: &mut Child) -> Receiver<ProbeOutput> {
    let (sender, lines) = mpsc::channel();
    let output = BufReader::new(child.stdout.take().expect("the output is piped"));
    std::thread::spawn(move || {
        // Some drivers print lines of their own.
        let bytes = output.split(b'\n').map_while(Result::ok);
        bytes
            .filter_map(|line| serde_json::from_slice(&line).ok())
            .try_for_each(|line| sender.send(line))
    });
    lines
}

/// Whether somebody else ended the process.
#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
    matches!(
        std::os::unix::process::ExitStatusExt::signal(&status),
        Some(SIGHUP | SIGINT | SIGKILL | SIGTERM)
    )
}

/// Whether somebody else ended the process. Task Manager and `taskkill` give a process that they end the status 1.
#[cfg(not(unix))]
fn was_killed(status: ExitStatus) -> bool {
    status.code() == Some(1)
}

/// The task of this process, if it is a probe.
pub fn own_task() -> Option<ProbeTask> {
    serde_json::from_str(&std::env::var(TASK_VARIABLE).ok()?).ok()
}

pub fn is_inside_one() -> bool {
    own_task().is_some()
}

/// Tells the parent what comes next, if this process is a probe.
pub fn announce(stage: Stage) {
    if is_inside_one() {
        say(&ProbeOutput::Doing(stage));
    }
}

fn say(line: &ProbeOutput) {
    let text = serde_json::to_string(line).expect("a line is plain data");
    // It starts a new line, in case a driver has left one open.
    if writeln!(io::stdout(), "\n{text}").is_err() {
        // The parent is gone.
        std::process::exit(1);
    }
}

/// Does a probe's work, and reports what it found to the parent.
pub fn serve(work: impl FnOnce() -> Findings) {
    std::thread::spawn(end_if_orphaned);
    let findings = work();
    say(&ProbeOutput::Done(findings));
}

/// Ends this process once its parent is gone. A probe that hangs in a driver must not outlive a parent that was killed.
/// The parent holds standard input open.
fn end_if_orphaned() {
    io::copy(&mut io::stdin(), &mut io::sink()).ok();
    // A healthy probe ends itself at its next line. In a stuck one, even `exit` could wait for the driver.
    std::thread::sleep(DRIVER_PATIENCE);
    std::process::abort();
}
