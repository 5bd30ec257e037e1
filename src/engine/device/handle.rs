//! A device whose failures are values, not panics.

use std::cell::Cell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::{AdapterDescription, AdapterKind, GpuError};
use crate::platform::sync::lock;
use crate::platform::{LocalFuture, Platform};

/// How long a wait sleeps between polls, at least and at most.
/// A browser says by itself when the work is done.
const NAPS: [Duration; 2] = if cfg!(target_family = "wasm") {
    [Duration::from_millis(8); 2]
} else {
    [Duration::from_micros(20), Duration::from_micros(500)]
};
/// How long a wait polls before it sleeps. On Windows the shortest sleep takes half a millisecond, which is longer than
/// a small step. So a wait there first polls for this long without sleeping.
const BUSY_WAIT: Duration = Duration::from_millis(if cfg!(windows) { 1 } else { 0 });

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread is about to become a [`GpuError`], and so needs no report.
#[cfg(feature = "desktop")]
pub fn is_guarded_panic() -> bool {
    GUARDED.get()
}

pub fn catch_quietly<T>(work: impl FnOnce() -> T) -> std::thread::Result<T> {
    let outer = GUARDED.replace(true);
    let result = catch_unwind(AssertUnwindSafe(work));
    GUARDED.set(outer);
    result
}

/// A way to have a pipeline compiled beside the device's other work, where wgpu's call would hold that up. It is given
/// that call, and gives the pipeline or the compiler's complaint.
pub type CompileAside =
    fn(Box<dyn Fn() -> wgpu::ComputePipeline>) -> LocalFuture<'static, Result<wgpu::ComputePipeline, String>>;

/// Work that the device has been given.
pub struct Submission {
    index: wgpu::SubmissionIndex,
    /// A channel on which nothing is sent, and which closes when the work is done.
    running: async_channel::Receiver<()>,
}

/// A graphics device whose failures are errors. It is a cheap handle, shared by the threads that step and draw.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub platform: Platform,
    presents: bool,
    failure: Arc<OnceLock<String>>,
    turn: Arc<Mutex<()>>,
    memory_turn: Arc<Mutex<()>>,
    /// A second device that keeps to the memory budget. It is made when it is first needed.
    pub(super) gauge: Arc<OnceLock<Gpu>>,
    pub(super) pipelines: Arc<Mutex<HashMap<String, wgpu::ComputePipeline>>>,
    /// A desktop needs none, since there each task compiles on a thread of its own.
    pub compile_aside: Option<CompileAside>,
    /// What the adapter is. It is the last field, so that it outlives the others in every handle. See
    /// [`Gpu::is_shared`].
    pub description: Arc<AdapterDescription>,
}

impl Gpu {
    pub(super) fn new(
        description: AdapterDescription,
        adapter: wgpu::Adapter,
        device: wgpu::Device,
        queue: wgpu::Queue,
        platform: Platform,
    ) -> Self {
        let failure = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (failure.clone(), failure.clone());
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| format!("device lost {}", one_line(&message)).trim().to_owned());
        });
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| one_line(&error.to_string()));
        }));
        Self {
            adapter,
            device,
            queue,
            description: Arc::new(description),
            platform,
            presents: false,
            failure,
            turn: Arc::default(),
            memory_turn: Arc::default(),
            gauge: Arc::default(),
            pipelines: Arc::default(),
            compile_aside: None,
        }
    }

    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        let kind = if self.is_software() { ", software" } else { "" };
        format!("{} ({:?}{kind})", info.name, info.backend)
    }

    pub fn kind(&self) -> AdapterKind {
        self.description.kind
    }

    pub fn is_software(&self) -> bool {
        self.kind() == AdapterKind::Software
    }

    /// Gives the device's first error, if it has had one. Nothing made on it can be trusted after that.
    pub fn check(&self) -> Result<(), GpuError> {
        self.failure
            .get()
            .map_or(Ok(()), |reason| Err(GpuError::Lost(reason.clone())))
    }

    /// Keeps other threads from submitting. A frame needs that between choosing a texture and
    /// drawing it, and a surface cannot be configured while work arrives.
    pub fn take_turn(&self) -> MutexGuard<'_, ()> {
        lock(&self.turn)
    }

    /// Keeps other threads from making a field. One that only tries whether memory is free would take it from another.
    pub fn take_memory_turn(&self) -> MutexGuard<'_, ()> {
        lock(&self.memory_turn)
    }

    /// Runs wgpu calls, some of which panic on a lost device.
    pub fn guarded<T>(&self, work: impl FnOnce() -> T) -> Result<T, GpuError> {
        self.check()?;
        let result = catch_quietly(work)
            .map_err(|panic| self.give_up(panic.downcast_ref::<String>().map_or("no reason given", String::as_str)));
        self.check().and(result)
    }

    /// Makes large resources. Running out of memory here leaves the device usable.
    pub fn allocate<T>(&self, make: impl FnOnce() -> T) -> Result<T, GpuError> {
        let (made, out_of_memory, invalid) = self.guarded(|| {
            // Using what could not be allocated raises validation errors too.
            let validation = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
            let memory = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
            (make(), error_so_far(memory), error_so_far(validation))
        })?;
        match (out_of_memory, invalid) {
            (Some(_), _) => Err(GpuError::OutOfMemory),
            (None, Some(error)) => Err(GpuError::Lost(one_line(&error.to_string()))),
            (None, None) => Ok(made),
        }
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Submits work, and runs `then` before any frame can follow it.
    pub fn submit(&self, encoder: wgpu::CommandEncoder, then: impl FnOnce()) -> Result<Submission, GpuError> {
        self.guarded(|| {
            let (is_running, running) = async_channel::bounded(1);
            encoder.on_submitted_work_done(move || drop(is_running));
            let commands = encoder.finish();
            let _turn = self.take_turn();
            let index = self.queue.submit([commands]);
            then();
            Submission { index, running }
        })
    }

    /// Waits until the device has done the work.
    pub async fn wait(&self, Submission { index, running }: Submission) -> Result<(), GpuError> {
        let poll = |how| {
            self.guarded(|| self.device.poll(how))?
                .map(drop)
                .map_err(|error| self.give_up(error))
        };
        // A poll that blocks holds a lock that presenting needs, so beside a window the task naps between polls.
        // A short timeout would not do: wgpu 30 panics if another thread retires the work just as it runs out.
        let block = || {
            poll(wgpu::PollType::Wait {
                submission_index: Some(index.clone()),
                timeout: None,
            })
        };
        if !self.presents
            && let Some(result) = self.platform.run_blocking(block)
        {
            return result;
        }
        let started = self.platform.now();
        loop {
            poll(wgpu::PollType::Poll)?;
            if running.is_closed() {
                return Ok(());
            }
            let waited = self.platform.now().since(started);
            if waited < BUSY_WAIT {
                futures_lite::future::yield_now().await;
            } else {
                let nap = self.platform.sleep((waited / 16).clamp(NAPS[0], NAPS[1]));
                futures_lite::future::or(nap, async { running.recv().await.unwrap_or(()) }).await;
            }
            // Left alone, Firefox looks for finished work only ten times a second.
            if cfg!(target_family = "wasm") && !running.is_closed() {
                self.queue.submit([]);
            }
        }
    }

    /// Submits work, and is ready once it is done.
    pub async fn finish(&self, encoder: wgpu::CommandEncoder) -> Result<(), GpuError> {
        self.wait(self.submit(encoder, || ())?).await
    }

    /// Reads a `MAP_READ` buffer, once the submission that fills it is done.
    pub async fn read<T>(
        &self,
        submission: Submission,
        buffer: &wgpu::Buffer,
        reader: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, GpuError> {
        let (sender, mapped) = async_channel::bounded(1);
        self.guarded(|| buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.try_send(result))))?;
        self.wait(submission).await?;
        // Another thread may be the one that runs the callback.
        mapped
            .recv()
            .await
            .map_err(|error| self.give_up(error))?
            .map_err(|error| self.give_up(error))?;
        let result = reader(&buffer.get_mapped_range(..).map_err(|error| self.give_up(error))?);
        self.guarded(|| buffer.unmap())?;
        Ok(result)
    }

    /// Marks the device as lost, for every thread.
    pub fn give_up(&self, reason: impl ToString) -> GpuError {
        GpuError::Lost(self.failure.get_or_init(|| one_line(&reason.to_string())).clone())
    }
}

#[cfg(program)]
impl Gpu {
    /// Marks the device as one that shows frames in a window.
    pub fn presenting(self) -> Self {
        Self { presents: true, ..self }
    }

    /// Whether there is another handle to this device.
    #[cfg(not(target_family = "wasm"))]
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.description) > 1
    }

    pub fn can_compute(&self) -> bool {
        can_compute(&self.adapter)
    }

    /// Records and submits work with no other submission in between, so that what it reads stays where it is.
    pub fn submit_in_turn(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) -> Result<(), GpuError> {
        self.guarded(|| {
            let _turn = self.take_turn();
            let mut encoder = self.encoder();
            record(&mut encoder);
            self.queue.submit([encoder.finish()]);
        })
    }

    /// Reads a whole colour texture, row by row.
    #[cfg(not(target_family = "wasm"))]
    pub async fn read_texture<T>(
        &self,
        texture: &wgpu::Texture,
        reader: impl FnOnce(&mut dyn Iterator<Item = &[u8]>) -> T,
    ) -> Result<T, GpuError> {
        let row_bytes = texture.width()
            * texture
                .format()
                .block_copy_size(None)
                .expect("a colour format has a size");
        let pitch = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.allocate(|| {
            self.buffer(
                "texture copy",
                u64::from(pitch) * u64::from(texture.height()),
                wgpu::BufferUsages::MAP_READ,
            )
        })?;
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(pitch),
            ..Default::default()
        };
        let mut encoder = self.encoder();
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            texture.size(),
        );
        self.read(self.submit(encoder, || ())?, &buffer, |bytes| {
            reader(&mut bytes.chunks(pitch as usize).map(|row| &row[..row_bytes as usize]))
        })
        .await
    }
}

pub(super) fn can_compute(adapter: &wgpu::Adapter) -> bool {
    let needed = wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::INDIRECT_EXECUTION;
    adapter.get_downlevel_capabilities().flags.contains(needed)
}

/// Ends an error scope without waiting. A desktop's back ends know their errors at once.
fn error_so_far(scope: wgpu::ErrorScopeGuard) -> Option<wgpu::Error> {
    match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(error) => error,
        Poll::Pending => None,
    }
}

/// Frees a texture at once on a page. A browser would keep a texture that is dropped until it next collects its
/// garbage.
pub fn free_in_browser(view: &wgpu::TextureView) {
    if cfg!(target_family = "wasm") {
        view.texture().destroy();
    }
}

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
