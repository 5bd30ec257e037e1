//! The window's graphics device: getting the first, and another when it is lost or a better one becomes usable.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::engine::device::{AdapterDescription, Backend, Gpu, GpuError, catch_quietly};
use crate::platform::terminal::notice;
use crate::shell::drivers::{Client, Drivers, StartMark};
use crate::ui::render::{Pipelines, Surface};
use crate::ui::{NewDevice, RecentLosses};

/// How long the same adapter is waited for. A driver's reset takes seconds, during which its adapter is missing or
/// gives no device.
const RESET_PATIENCE: Duration = Duration::from_secs(10);
/// How long tasks are given to let go of a device. One that takes longer is stuck in its driver.
const TASK_PATIENCE: Duration = Duration::from_secs(10);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

/// A device that is gone, and has no successor yet.
struct Outage {
    adapter: AdapterDescription,
    /// Why the device was lost, or `None` if it was given up for a better one.
    loss: Option<GpuError>,
    /// The time until which only the same adapter is asked.
    patience_ends: Instant,
    next_try: Instant,
}

/// The window's device and surface, and what is known of the adapters that have failed.
pub struct Graphics {
    drivers: Drivers,
    display: OwnedDisplayHandle,
    window: Arc<Window>,
    /// The surface with its device, or `None` during an outage.
    pub screen: Option<Surface>,
    outage: Option<Outage>,
    /// The mark that a driver is being started. It is kept until the device has shown a frame, because drawing can
    /// crash a driver too.
    pub start_mark: Option<StartMark>,
    /// The recent losses of the adapter in use.
    losses: RecentLosses,
    /// The adapters that are not tried again.
    failed_adapters: Vec<AdapterDescription>,
    /// What the player has yet to be told.
    notices: RefCell<Vec<String>>,
}

impl Graphics {
    pub fn open(
        drivers: Drivers,
        display: OwnedDisplayHandle,
        window: &Arc<Window>,
    ) -> Result<(Self, NewDevice), GpuError> {
        let mut graphics = Self {
            drivers,
            display,
            window: window.clone(),
            screen: None,
            outage: None,
            start_mark: None,
            losses: RecentLosses::default(),
            failed_adapters: Vec::new(),
            notices: RefCell::default(),
        };
        let device = graphics.open_screen(None)?;
        graphics.drivers.passed_over().into_iter().for_each(notice);
        Ok((graphics, device))
    }

    /// Opens on the best adapter that has not failed, or on just the one that is named.
    fn open_screen(&mut self, only: Option<&AdapterDescription>) -> Result<NewDevice, GpuError> {
        // The driver's version is not compared, because installing a new driver is one way to lose a device.
        let accepts = |adapter: &AdapterDescription| {
            !self.failed_adapters.contains(adapter) && only.is_none_or(|only| only.name == adapter.name)
        };
        let tell = |text: String| {
            notice(&text);
            self.notices.borrow_mut().push(text);
        };
        let backends = only.map_or_else(Backend::in_order, |only| vec![only.backend]);
        let client = WindowClient {
            display: self.display.clone(),
            window: &self.window,
            accepts: &accepts,
        };
        let opened = self.drivers.open(&backends, &client, &tell)?;
        let (screen, pipelines) = opened.product;
        self.screen = Some(screen);
        self.start_mark = Some(opened.mark);
        let notices = self.notices.take();
        Ok(NewDevice { pipelines, notices })
    }

    /// Lets go of the device, so that [`recover`](Self::recover) looks for another. The screens must have let go of it by now.
    pub fn begin_outage(&mut self) {
        let Some(old) = &self.screen else { return };
        let adapter = AdapterDescription::clone(&old.gpu.description);
        let (loss, now) = (old.gpu.check().err(), Instant::now());
        let mut patience_ends = now;
        if loss.is_some() {
            if self.losses.is_one_too_many(old.gpu.platform.now()) || !old.has_presented {
                self.failed_adapters.push(adapter.clone());
                self.losses = RecentLosses::default();
            } else {
                patience_ends += RESET_PATIENCE;
            }
        }
        self.outage = Some(Outage {
            adapter,
            loss,
            patience_ends,
            next_try: now,
        });
        // A window can have only one surface at a time.
        self.discard_screen();
    }

    /// Gives the time at which to call [`recover`](Self::recover) again, during an outage.
    pub fn next_try(&self) -> Option<Instant> {
        self.outage.as_ref().map(|outage| outage.next_try)
    }

    /// Asks for a device once, if there is an outage and a try is due. It fails once no adapter is left to wait for.
    pub fn recover(&mut self) -> anyhow::Result<Option<NewDevice>> {
        let now = Instant::now();
        let Some(outage) = self.outage.take_if(|outage| outage.next_try <= now) else {
            return Ok(None);
        };
        // Taking another adapter too soon would leave the rest of the match to a slower one.
        let is_patient = now < outage.patience_ends;
        match self.open_screen(is_patient.then_some(&outage.adapter)) {
            Ok(mut device) => {
                let successor: &AdapterDescription = &device.pipelines.gpu.description;
                device.notices.push(match outage.loss {
                    None => format!("the game now draws with {successor}"),
                    Some(_) if *successor == outage.adapter => {
                        "the graphics device was lost, and the game carries on with a new one".into()
                    }
                    Some(_) => format!("the graphics device was lost, and the game carries on with {successor}"),
                });
                Ok(Some(device))
            }
            Err(error) if is_patient => {
                log::info!("no new device yet: {error}");
                let next_try = Instant::now() + RETRY_INTERVAL;
                self.outage = Some(Outage { next_try, ..outage });
                Ok(None)
            }
            Err(error) => {
                log::info!("no new device: {error}");
                anyhow::bail!("{}, and could not be started again", outage.loss.unwrap_or(error))
            }
        }
    }

    /// Waits until no task holds the device, and lets go of it.
    /// DirectX 12 gives no new device before that, and no driver may be unloaded under a task that is using it.
    pub fn discard_screen(&mut self) {
        let gpu = self.screen.as_ref().map(|screen| screen.gpu.clone());
        // Letting go of a lost device can panic.
        catch_quietly(|| self.screen = None).ok();
        let started = Instant::now();
        while gpu.as_ref().is_some_and(Gpu::is_shared) && started.elapsed() < TASK_PATIENCE {
            std::thread::sleep(Duration::from_millis(2));
        }
        catch_quietly(|| drop(gpu)).ok();
        self.start_mark = None;
    }
}

/// A window that wants a device to draw with.
pub struct WindowClient<'a> {
    pub display: OwnedDisplayHandle,
    pub window: &'a Arc<Window>,
    pub accepts: &'a dyn Fn(&AdapterDescription) -> bool,
}

impl Client for WindowClient<'_> {
    type Product = (Surface, Pipelines);
    const HAS_WINDOW: bool = true;

    fn instance_descriptor(&self) -> wgpu::InstanceDescriptor {
        let display = Box::new(self.display.clone());
        wgpu::InstanceDescriptor::new_with_display_handle(display)
    }

    fn accepts(&self, adapter: &AdapterDescription) -> bool {
        (self.accepts)(adapter)
    }

    fn build(&self, gpu: Gpu, instance: &wgpu::Instance) -> anyhow::Result<Self::Product> {
        let open = || {
            let surface = instance.create_surface(self.window.clone())?;
            Surface::open(&gpu.presenting(), surface, self.window.inner_size().into())
        };
        open().context("cannot draw to the window")
    }
}
