//! The folder in which the sandbox keeps its work: one file for each sketch, which is never replaced by another.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::shelf::plain_name;
use super::versioned::{Unusable, VersionedFile, parse_json, to_json};
use crate::formats::pattern::grid_from_rle_data;
use crate::formats::rle_data;
use crate::game::sketch::{About, Course, Sketch};
use crate::game::{PowerUps, Press, Presses, Settings, Slot};
use crate::life::{Edges, Generation, Player, Rule, Shape, Size, SparseGrid};
use crate::platform::storage::{ClaimedFile, IfMissing, is_claim_refusal, numbered};
use crate::platform::{Platform, Storage};
use crate::sync::lock;
use crate::text::one_line;

const VERSION: u64 = 1;
const MOST_BYTES: u64 = 1 << 30;
const EXTENSION: &str = "json";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedField {
    width: u32,
    height: u32,
    wrap: bool,
    /// One line of RLE data.
    cells: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedSketch {
    name: Option<String>,
    comments: Vec<String>,
    rule: String,
    generation: Generation,
    power_ups: PowerUps,
    /// The last press of each power-up: its generation, its player and its place among the three.
    presses: Vec<(Generation, String, usize)>,
    field: SavedField,
    /// It is left out at generation 0.
    start: Option<SavedField>,
}

impl SavedField {
    fn of(field: &SparseGrid) -> Self {
        let Shape { size, edges } = field.shape();
        Self {
            width: size.width,
            height: size.height,
            wrap: edges.wraps(),
            cells: rle_data(field),
        }
    }

    fn read(&self) -> Result<Arc<SparseGrid>, String> {
        let size = Size::new(
            Size::check_side(self.width.into())?,
            Size::check_side(self.height.into())?,
        );
        grid_from_rle_data(
            &self.cells,
            Shape {
                size,
                edges: Edges::wrapping(self.wrap),
            },
            u64::MAX,
        )
        .map(Arc::new)
    }
}

impl SavedSketch {
    fn of(Sketch { about, field, course }: &Sketch) -> Self {
        let last_of = |player| Slot::ALL.map(|slot| course.presses.last_of(player, slot, course.generation));
        let mut presses: Vec<Press> = Player::BOTH.into_iter().flat_map(last_of).flatten().collect();
        presses.sort_by_key(|press| press.generation);
        Self {
            name: about.name.clone(),
            comments: about.comments.clone(),
            rule: course.presses.base_rule.to_string(),
            generation: course.generation,
            power_ups: course.presses.power_ups().clone(),
            presses: presses
                .iter()
                .map(|press| (press.generation, press.player.id().into(), press.slot.index()))
                .collect(),
            field: SavedField::of(field),
            start: (course.generation > 0).then(|| SavedField::of(&course.start)),
        }
    }

    fn read(self) -> Result<Sketch, String> {
        let generation = self.generation;
        if generation > Settings::MOST_GENERATIONS
            || !self.presses.iter().map(|press| press.0).chain([generation]).is_sorted()
        {
            return Err("its generations are out of order, or too high".into());
        }
        let mut presses = Presses::new(self.power_ups);
        presses.base_rule = self.rule.parse::<Rule>()?.as_base()?;
        for (generation, player, index) in self.presses {
            let slot = *Slot::ALL.get(index).ok_or("there is no such power-up")?;
            presses
                .add(Press {
                    generation,
                    player: player.parse()?,
                    slot,
                })
                .map_err(|refusal| format!("a press is not possible: {refusal}"))?;
        }
        let field = self.field.read()?;
        let start = self.start.map_or(Ok(field.clone()), |start| start.read())?;
        let about = About {
            name: self.name.as_deref().map(one_line),
            authors: Vec::new(),
            comments: self.comments.iter().map(|comment| one_line(comment)).collect(),
        };
        Ok(Sketch {
            about: Arc::new(about),
            field,
            course: Course {
                generation,
                presses,
                start,
            },
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SketchEntry {
    pub name: String,
    pub path: PathBuf,
}

/// A sketch that its file has not taken.
struct Unsaved {
    sketch: Sketch,
    cause: String,
}

/// A handle that all the sandboxes of one window share.
#[derive(Clone)]
pub struct SketchFolder {
    /// It is `None` where the platform has no data folder.
    folder: Option<PathBuf>,
    platform: Platform,
    /// They stay in memory, and open from there, until a save works.
    unsaved: Arc<Mutex<BTreeMap<PathBuf, Unsaved>>>,
}

/// The place of one sketch. No other window writes there while it lives.
pub struct SketchPlace {
    pub path: PathBuf,
    claim: Option<Box<dyn ClaimedFile>>,
    platform: Platform,
}

fn lock_of(path: &Path) -> PathBuf {
    path.with_extension("lock")
}

impl Drop for SketchPlace {
    fn drop(&mut self) {
        if self.claim.take().is_some() {
            // One that is left behind does no harm.
            self.platform.storage().remove_unless_claimed(&lock_of(&self.path)).ok();
        }
    }
}

impl SketchFolder {
    pub fn new(folder: Option<PathBuf>, platform: Platform) -> Self {
        Self {
            folder,
            platform,
            unsaved: Arc::default(),
        }
    }

    fn storage(&self) -> &dyn Storage {
        self.platform.storage()
    }

    /// Gives the one that was changed last first.
    pub fn list(&self) -> Vec<SketchEntry> {
        let mut files = self
            .folder
            .as_ref()
            .map(|folder| self.storage().files_in(folder, 1, usize::MAX))
            .unwrap_or_default();
        let mut paths: Vec<PathBuf> = lock(&self.unsaved).keys().rev().cloned().collect();
        files.retain(|file| {
            file.path.extension().is_some_and(|ending| ending == EXTENSION) && !paths.contains(&file.path)
        });
        files.sort_by(|one, other| (other.modified, &other.path).cmp(&(one.modified, &one.path)));
        paths.extend(files.into_iter().map(|file| file.path));
        let entry = |path: PathBuf| SketchEntry {
            name: one_line(&path.file_stem().unwrap_or_default().to_string_lossy()),
            path,
        };
        paths.into_iter().map(entry).collect()
    }

    /// A file that cannot be opened is left as it is.
    pub fn load(&self, path: &Path) -> Result<Sketch, String> {
        if let Some(unsaved) = lock(&self.unsaved).get(path) {
            return Ok(unsaved.sketch.clone());
        }
        let file = VersionedFile {
            path: path.into(),
            most_bytes: MOST_BYTES,
        };
        match file.load(self.storage(), |text| parse_json::<SavedSketch>(text, VERSION)) {
            Ok(Some(saved)) => saved.read().map_err(|cause| format!("it is broken ({cause})")),
            Ok(None) => Err("it is no longer there".into()),
            Err(Unusable::TooLong) => Err("it is over 1 GiB".into()),
            Err(Unusable::Unreadable(error)) => Err(error.to_string()),
            Err(Unusable::Newer(version)) => Err(format!("it has format version {version}, from a newer Life for Two")),
            Err(Unusable::Broken { cause, .. }) => Err(format!("it is broken ({cause})")),
        }
    }

    /// Takes the place that a sketch came from or, if it has none or another window is at work there, a new one.
    pub fn take_place(&self, earlier: Option<PathBuf>, about: &About) -> SketchPlace {
        let time = self.platform.date_and_time().strftime("%Y-%m-%d %H%M").to_string();
        let stem = format!("{time} {}", plain_name(about.name.as_deref().unwrap_or("Drawing")));
        let first = self
            .folder
            .clone()
            .unwrap_or_default()
            .join(stem.trim())
            .with_extension(EXTENSION);
        let is_new = |path: &PathBuf| !self.storage().exists(path) && !lock(&self.unsaved).contains_key(path);
        let mut paths = earlier.into_iter().chain(numbered(&first).filter(is_new));
        paths.find_map(|path| self.claim(path)).expect("numbers do not run out")
    }

    /// Gives `None` if another window has it. Any other failure shows when the sketch is saved.
    fn claim(&self, path: PathBuf) -> Option<SketchPlace> {
        let claim = self
            .make_folder()
            .and_then(|()| self.storage().claim(&lock_of(&path), IfMissing::Create));
        if claim.as_ref().is_err_and(is_claim_refusal) {
            return None;
        }
        Some(SketchPlace {
            path,
            claim: claim.ok(),
            platform: self.platform.clone(),
        })
    }

    fn make_folder(&self) -> io::Result<()> {
        self.storage().create_folder(
            self.folder
                .as_ref()
                .ok_or_else(|| io::Error::other("there is no data folder"))?,
        )
    }

    /// Gives the cause if it fails.
    pub fn save(&self, path: &Path, sketch: Sketch) -> Result<(), String> {
        let text = to_json(&SavedSketch::of(&sketch), VERSION);
        let written = if text.len() as u64 > MOST_BYTES {
            Err(io::Error::other("it would take over 1 GiB"))
        } else {
            self.make_folder().and_then(|()| {
                self.storage()
                    .write_whole(path, &mut |out| out.write_all(text.as_bytes()))
            })
        };
        let result = written.map_err(|error| error.to_string());
        match result.clone() {
            Ok(()) => lock(&self.unsaved).remove(path),
            Err(cause) => lock(&self.unsaved).insert(path.into(), Unsaved { sketch, cause }),
        };
        result
    }

    /// Deletes a sketch, unless another window has it open.
    pub fn delete(&self, path: &Path) -> io::Result<()> {
        let _place = self
            .claim(path.into())
            .ok_or_else(|| io::Error::other("it is open in another window"))?;
        lock(&self.unsaved).remove(path);
        if self.storage().exists(path) {
            self.storage().remove(path)?;
        }
        Ok(())
    }

    /// Tries once more to save what could not be.
    pub fn try_again(&self) {
        let sketches: Vec<_> = lock(&self.unsaved)
            .iter()
            .map(|(path, unsaved)| (path.clone(), unsaved.sketch.clone()))
            .collect();
        for (path, sketch) in sketches {
            self.save(&path, sketch).ok();
        }
    }

    /// Gives why some work is saved nowhere, if any is.
    pub fn failure(&self) -> Option<String> {
        lock(&self.unsaved).values().next().map(|unsaved| unsaved.cause.clone())
    }
}
