//! Hearing that the program is to end: Ctrl+C, a closed terminal or console, or an ordinary `kill`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long a start is given to answer a signal. One that takes longer is stuck in a driver.
const START_PATIENCE: Duration = Duration::from_secs(3);
/// The time in which a second signal counts as the same. A terminal that closes sends its signal twice, and so does
/// `timeout`.
const ECHO_TIME: Duration = Duration::from_secs(1);
/// The exit status that shells give a program that was interrupted.
const INTERRUPTED: i32 = 130;

/// Whether the event loop is answering. It is to be set when the window is open.
pub static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Calls `close` at the first such signal. A later one ends the program at once.
pub fn listen(close: impl Fn() + Send + 'static) {
    let mut first_signal: Option<Instant> = None;
    let on_signal = move || {
        if first_signal.get_or_insert_with(Instant::now).elapsed() > ECHO_TIME {
            std::process::exit(INTERRUPTED);
        }
        close();
        if !IS_OPEN.load(Ordering::Relaxed) {
            std::thread::sleep(START_PATIENCE);
        }
        if !IS_OPEN.load(Ordering::Relaxed) {
            end_stuck_program();
        }
    };
    if let Err(error) = call_on_each_signal(on_signal) {
        log::info!("cannot listen for signals: {error}");
    }
}

/// Ends the program at once. `exit` would wait for a driver that hangs while it is being loaded.
#[cfg(unix)]
fn end_stuck_program() {
    signal_hook::low_level::exit(INTERRUPTED);
}

#[cfg(windows)]
fn end_stuck_program() {
    std::process::abort();
}

#[cfg(unix)]
fn call_on_each_signal(mut on_signal: impl FnMut() + Send + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::spawn(move || signals.forever().for_each(|_| on_signal()));
    Ok(())
}

/// Whether the program was started to outlive a signal, as `nohup` does. Only Linux tells.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

#[cfg(windows)]
fn call_on_each_signal(mut on_signal: impl FnMut() + Send + 'static) -> std::io::Result<()> {
    use std::task::Poll;

    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
    let (mut interrupt, mut stop, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    let listen = std::future::poll_fn(move |context| {
        while interrupt.poll_recv(context).is_ready()
            || stop.poll_recv(context).is_ready()
            || close.poll_recv(context).is_ready()
        {
            on_signal();
        }
        Poll::<()>::Pending
    });
    std::thread::spawn(move || crate::platform::native::Wait::wait(listen));
    Ok(())
}
