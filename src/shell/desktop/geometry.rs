//! Where the window opens, and how large: as it was last time, and always clear of the taskbar.

use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowAttributes};

use crate::engine::device::catch_quietly;
use crate::platform::native::Disk;
use crate::play::files::versioned::{Unusable, VersionedFile, parse_json, to_json};
use crate::ui::render::USUAL_WINDOW;

const VERSION: u64 = 1;
const MOST_BYTES: u64 = 4096;
/// The smallest size of the window. All sizes here are in points.
const SMALLEST: [f64; 2] = [360.0, 300.0];
/// The height of the tallest usual taskbar. winit does not tell a monitor's free area, so room is left for that and a
/// title bar.
const TASKBAR_HEIGHT: f64 = 48.0;
const TITLE_BAR_HEIGHT: f64 = 32.0;
/// The file is written once the window has stood still for this long.
const SETTLING_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Geometry {
    /// The size inside the frame, in points.
    size: [f64; 2],
    /// The frame's top-left corner, in the desktop's pixels. Wayland neither tells nor takes one.
    position: Option<[i32; 2]>,
    maximized: bool,
}

#[derive(Clone, Copy)]
struct Monitor {
    corner: [f64; 2],
    pixels: [f64; 2],
    pixels_per_point: f64,
}

impl Monitor {
    /// Describes a monitor. Gives `None` for one that has just been unplugged, at which winit panics on Windows.
    fn of(handle: &MonitorHandle) -> Option<Self> {
        let read = || Self {
            corner: handle.position().into(),
            pixels: handle.size().into(),
            pixels_per_point: handle.scale_factor(),
        };
        catch_quietly(read)
            .ok()
            .filter(|monitor| monitor.pixels[0] >= SMALLEST[0])
    }

    fn contains(self, pixel: [f64; 2]) -> bool {
        [0, 1]
            .into_iter()
            .all(|axis| (0.0..self.pixels[axis]).contains(&(pixel[axis] - self.corner[axis])))
    }

    /// Gives the largest inside that a window can have here, in points.
    fn room(self) -> [f64; 2] {
        let [width, height] = self.pixels.map(|pixels| pixels / self.pixels_per_point);
        [width, height - TASKBAR_HEIGHT - TITLE_BAR_HEIGHT]
    }
}

impl Geometry {
    const USUAL: Self = Self {
        size: [USUAL_WINDOW[0] as f64, USUAL_WINDOW[1] as f64],
        position: None,
        maximized: false,
    };

    /// Brings the window wholly onto the monitor that it was on, or else to the middle of the first.
    fn fitted_to(self, monitors: &[Monitor]) -> Self {
        let home = self.position.and_then(|[x, y]| {
            // A window that is snapped to an edge has its corner just beyond it.
            let title_bar = [f64::from(x) + SMALLEST[0] / 2.0, f64::from(y) + TITLE_BAR_HEIGHT / 2.0];
            monitors.iter().find(|monitor| monitor.contains(title_bar))
        });
        let Some(monitor) = home.or(monitors.first()) else {
            return Self::USUAL;
        };
        let room = monitor.room();
        let size = [0, 1].map(|axis| self.size[axis].min(room[axis]).max(SMALLEST[axis]));
        let position = [0, 1].map(|axis| {
            let slack = (room[axis] - size[axis]).max(0.0) * monitor.pixels_per_point;
            let offset = match (self.position, home) {
                (Some(position), Some(_)) => (f64::from(position[axis]) - monitor.corner[axis]).clamp(0.0, slack),
                _ => slack / 2.0,
            };
            (monitor.corner[axis] + offset) as i32
        });
        Self {
            size,
            position: Some(position),
            ..self
        }
    }
}

/// The file that keeps the window's size and place: `window.json`, beside the preferences.
pub struct GeometryFile {
    /// The file, or `None` if nothing may be written.
    file: Option<VersionedFile>,
    geometry: Geometry,
    save_at: Option<Instant>,
}

impl GeometryFile {
    /// Reads the file in a folder. A file that cannot be understood only costs the window its place.
    pub fn open(folder: Option<&Path>) -> Self {
        let file = folder.map(|folder| VersionedFile {
            path: folder.join("window.json"),
            most_bytes: MOST_BYTES,
        });
        let loaded = file
            .as_ref()
            .map(|file| file.load(&Disk, |text| parse_json(text, VERSION)));
        let (file, geometry) = match loaded {
            Some(Ok(Some(geometry))) => (file, geometry),
            Some(Err(Unusable::Newer(_))) => (None, Geometry::USUAL),
            _ => (file, Geometry::USUAL),
        };
        Self {
            file,
            geometry,
            save_at: None,
        }
    }

    pub fn apply(&self, attributes: WindowAttributes, event_loop: &ActiveEventLoop) -> WindowAttributes {
        let handles = event_loop
            .primary_monitor()
            .into_iter()
            .chain(event_loop.available_monitors());
        let monitors: Vec<_> = handles.filter_map(|handle| Monitor::of(&handle)).collect();
        let fitted = self.geometry.fitted_to(&monitors);
        let attributes = attributes
            .with_inner_size(LogicalSize::<f64>::from(fitted.size))
            .with_min_inner_size(LogicalSize::<f64>::from(SMALLEST))
            .with_maximized(fitted.maximized);
        // Other desktops find a good place for a new window, while Windows steps each one further down.
        match fitted.position {
            Some(position) if cfg!(windows) || self.geometry.position.is_some() => {
                attributes.with_position(PhysicalPosition::<i32>::from(position))
            }
            _ => attributes,
        }
    }

    /// Notes that the window has moved or changed its size. Gives the time at which to call
    /// [`save_if_due`](Self::save_if_due).
    pub fn note_change(&mut self) -> Instant {
        *self.save_at.insert(Instant::now() + SETTLING_TIME)
    }

    /// Saves a change that has settled. Gives the time at which to call it again, if one is still waiting.
    pub fn save_if_due(&mut self, window: &Window) -> Option<Instant> {
        if self.save_at.is_some_and(|time| time <= Instant::now()) {
            self.save(window);
        }
        self.save_at
    }

    pub fn save(&mut self, window: &Window) {
        if self.save_at.take().is_none() || window.fullscreen().is_some() || window.is_minimized() == Some(true) {
            return;
        }
        self.geometry.maximized = window.is_maximized();
        if !self.geometry.maximized {
            self.geometry.size = window.inner_size().to_logical::<f64>(window.scale_factor()).into();
            self.geometry.position = window.outer_position().ok().map(Into::into);
        }
        let Some(file) = &self.file else { return };
        if let Err(error) = file.save(&Disk, &to_json(&self.geometry, VERSION)) {
            log::info!("cannot keep the window's place: {error}");
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const LAPTOP: Monitor = Monitor {
        corner: [0.0; 2],
        pixels: [1920.0, 1080.0],
        pixels_per_point: 1.5,
    };
    const SECOND: Monitor = Monitor {
        corner: [1920.0, 0.0],
        pixels: [2560.0, 1440.0],
        pixels_per_point: 1.0,
    };

    fn open(text: &str) -> GeometryFile {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("window.json"), text).unwrap();
        GeometryFile::open(Some(folder.path()))
    }

    #[test]
    fn a_new_window_is_centred_and_clear_of_the_taskbar() {
        let fitted = Geometry::USUAL.fitted_to(&[LAPTOP, SECOND]);
        assert_eq!((fitted.size, fitted.position), ([1120.0, 640.0], Some([120, 0])));
    }

    #[test]
    fn the_frozen_version_1_keeps_its_place_until_its_monitor_is_gone() {
        let kept = open(include_str!("../../../tests/samples/window-v1.json")).geometry;
        assert_eq!(
            kept,
            Geometry {
                size: [1400.0, 900.0],
                position: Some([2000, 50]),
                maximized: true
            }
        );
        assert_eq!(kept.fitted_to(&[LAPTOP, SECOND]), kept);
        let moved = kept.fitted_to(&[LAPTOP]);
        assert_eq!((moved.size, moved.position), ([1280.0, 640.0], Some([0, 0])));
    }

    #[test]
    fn a_broken_file_gives_the_usual_window_and_a_newer_one_is_left_alone() {
        let (broken, newer) = (open("[1, 2"), open(r#"{"version": 2}"#));
        assert_eq!([broken.geometry, newer.geometry], [Geometry::USUAL; 2]);
        assert_eq!([broken.file.is_some(), newer.file.is_some()], [true, false]);
    }
}
