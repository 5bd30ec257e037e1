//! The task that drives a match or a sandbox, so that no frame waits for a step, a search, a compiler or a disk.
//!
//! A [`Worker`] does the work in the task. A screen or a command holds its [`Handle`], sends it mail, and reads the
//! latest [`TaskFrame`].

mod backlog;
mod handle;
mod shared;

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use async_channel::{Receiver, RecvError};
use futures_lite::FutureExt;
use futures_lite::future::{pending, poll_once, yield_now};

pub use backlog::{Backlog, EndangeredMatch};
pub use handle::{Closing, FieldUnavailable, Handle};
pub use shared::{Shared, TaskFrame};

use super::PlayError;
use crate::platform::Wake;

/// The shortest time between two frames of a worker that is busy.
const VIEW_INTERVAL: Duration = Duration::from_millis(15);

/// What a task drives: a match's session or a sandbox.
pub trait Worker: Sized + 'static {
    /// What a player asks for.
    type Request;
    /// A request, or anything else that the worker is sent.
    type Mail: From<Self::Request> + Send;
    /// What a screen shows of the work.
    type View: Clone + Send + Sync;
    /// What the worker tells a screen once.
    type Event: Send;

    /// What an error message calls the work.
    const NAME: &'static str;
    /// Whether a request waits for the next tick. If it does, all that has arrived shares that tick. If not, it is
    /// carried out and shown before the next step.
    const QUEUES_REQUESTS: bool;

    /// Waits for mail that does not come from the handle.
    async fn other_mail(&self) -> Self::Mail {
        pending().await
    }

    async fn handle(&mut self, mail: Self::Mail) -> Result<(), PlayError>;

    /// Does one short piece of what is due, and says when there is more.
    async fn tick(&mut self) -> Result<Wake, PlayError>;

    /// Brings the frame up to date.
    async fn publish(&mut self) -> Result<(), PlayError>;

    /// Deals with the loss of the graphics device, and says whether the work can go on.
    fn survives_loss(&mut self) -> bool;

    /// Saves the work, and shows the last frame.
    async fn close(self, failure: Option<PlayError>);
}

/// Drives a worker until its handle hangs up or something fails.
async fn serve<W: Worker>(mut worker: W, inbox: &Receiver<W::Mail>, shared: &Shared<W>) {
    let result = AssertUnwindSafe(run(&mut worker, inbox, shared)).catch_unwind().await;
    let failure = result.unwrap_or(Err(PlayError::Panicked(W::NAME))).err();
    worker.close(failure).await;
}

async fn run<W: Worker>(worker: &mut W, inbox: &Receiver<W::Mail>, shared: &Shared<W>) -> Result<(), PlayError> {
    let (mut wake, mut shown_at) = (Wake::Now, shared.now());
    loop {
        let has_caught_up = match next_mail(worker, inbox, shared, wake).await {
            Some(Ok(mail)) => {
                worker.handle(mail).await.or_else(|error| survive(worker, error))?;
                wake = Wake::Now;
                if W::QUEUES_REQUESTS {
                    continue;
                }
                inbox.is_empty()
            }
            Some(Err(RecvError)) if W::QUEUES_REQUESTS => return tick(worker).await.map(drop),
            Some(Err(RecvError)) => return Ok(()),
            None => {
                wake = tick(worker).await?;
                wake != Wake::Now
            }
        };
        if has_caught_up || shared.now().since(shown_at) >= VIEW_INTERVAL {
            worker.publish().await.or_else(|error| survive(worker, error))?;
            shown_at = shared.now();
        }
        // Where tasks share a thread, a busy one must not keep it.
        yield_now().await;
    }
}

/// Gives the next mail, or `None` once it is time for a tick. The error means that the handle has hung up.
async fn next_mail<W: Worker>(
    worker: &W,
    inbox: &Receiver<W::Mail>,
    shared: &Shared<W>,
    wake: Wake,
) -> Option<Result<W::Mail, RecvError>> {
    let mail = inbox.recv().or(async { Ok(worker.other_mail().await) });
    match wake {
        Wake::Now => poll_once(mail).await,
        Wake::OnRequest => Some(mail.await),
        Wake::At(moment) => {
            let timeout = async {
                shared.sleep_until(moment).await;
                None
            };
            async { Some(mail.await) }.or(timeout).await
        }
    }
}

/// Ticks a worker. After a loss that it survives, it is due again at once.
pub async fn tick(worker: &mut impl Worker) -> Result<Wake, PlayError> {
    let result = worker.tick().await;
    result.or_else(|error| survive(worker, error).map(|()| Wake::Now))
}

fn survive(worker: &mut impl Worker, error: PlayError) -> Result<(), PlayError> {
    if error.is_loss() && worker.survives_loss() {
        Ok(())
    } else {
        Err(error)
    }
}
