//! The file of one sketch.

use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::versioned::{Unusable, VersionedFile, parse_json, to_json};
use crate::formats::pattern::{BadCells, grid_from_rle_data};
use crate::formats::rle_data;
use crate::game::sketch::{About, Course, Sketch};
use crate::game::{PowerUps, Press, Presses, Refusal, Settings, Slot};
use crate::life::{BadRule, BadSize, Edges, Generation, Player, Point, Rule, Shape, Size, SparseGrid, UnknownPlayer};
use crate::platform::Storage;
use crate::platform::sync::lock;
use crate::platform::text::on_one_line;

const VERSION: u64 = 2;
const MOST_BYTES: u64 = 1 << 30;
/// How far a field may lie from the plane's middle, so that no sum of positions overflows.
const FURTHEST: u64 = 1 << 62;

/// Why a file gives no sketch.
#[derive(Debug, thiserror::Error)]
pub enum BadSketch {
    #[error("it is no longer there")]
    Gone,
    #[error("it is broken ({0})")]
    Broken(#[from] Nonsense),
    #[error(transparent)]
    Unreadable(io::Error),
    #[error("it {0}")]
    Unusable(Unusable),
}

/// A value that is well-formed JSON, but cannot be part of a sketch.
#[derive(Debug, thiserror::Error)]
pub enum Nonsense {
    #[error("a field with no edges cannot wrap")]
    EndlessWraps,
    #[error("its field lies too far out")]
    TooFarOut,
    #[error("its generations are out of order, or too high")]
    Generations,
    #[error("there is no such power-up")]
    UnknownPowerUp,
    #[error("a press is not possible: {0}")]
    Press(#[from] Refusal),
    #[error(transparent)]
    Size(#[from] BadSize),
    #[error(transparent)]
    Rule(#[from] BadRule),
    #[error(transparent)]
    Player(#[from] UnknownPlayer),
    #[error(transparent)]
    Cells(#[from] BadCells),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedField {
    width: u32,
    height: u32,
    wrap: bool,
    /// Where the top-left cell of a field with no edges lies on the plane. No other field has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    corner: Option<[i64; 2]>,
    /// One line of RLE data.
    cells: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedSketch {
    name: Option<String>,
    #[serde(default)]
    authors: Vec<String>,
    comments: Vec<String>,
    rule: String,
    generation: Generation,
    power_ups: PowerUps,
    /// The last press of each power-up: its generation, its player and its place among the three.
    presses: Vec<(Generation, String, usize)>,
    field: SavedField,
    /// The field at generation 0. It is left out while the sketch is there.
    start: Option<SavedField>,
}

/// The start of the last sketch that was written. It rarely changes, and is often most of the work of saving.
#[derive(Clone, Default)]
pub struct KnownStart(Arc<Mutex<Option<WrittenField>>>);

/// A field, and what it is saved as.
type WrittenField = (Weak<SparseGrid>, SavedField);

impl KnownStart {
    fn saved(&self, start: &Arc<SparseGrid>) -> SavedField {
        let (field, mut known) = (Arc::downgrade(start), lock(&self.0));
        known.take_if(|(earlier, _)| !earlier.ptr_eq(&field));
        known.get_or_insert_with(|| (field, SavedField::of(start))).1.clone()
    }
}

impl SavedField {
    fn of(field: &SparseGrid) -> Self {
        let shape @ Shape { size, edges } = field.shape();
        Self {
            width: size.width,
            height: size.height,
            wrap: edges.wraps(),
            corner: shape.is_endless().then(|| [shape.corner().x, shape.corner().y]),
            cells: rle_data(field),
        }
    }

    fn read(&self) -> Result<Arc<SparseGrid>, Nonsense> {
        let size = Size::new(
            Size::check_side(self.width.into())?,
            Size::check_side(self.height.into())?,
        );
        let edges = match self.corner {
            None => Edges::wrapping(self.wrap),
            Some(_) if self.wrap => return Err(Nonsense::EndlessWraps),
            Some([x, y]) if x.unsigned_abs().max(y.unsigned_abs()) > FURTHEST => return Err(Nonsense::TooFarOut),
            Some([x, y]) => Edges::Endless { corner: Point { x, y } },
        };
        let field = grid_from_rle_data(&self.cells, Shape { size, edges }, u64::MAX)?;
        Ok(Arc::new(without_spare_room(field)))
    }
}

/// Shrinks a field with no edges to what its cells need. It never shrinks while it is open, so it may be far larger.
fn without_spare_room(field: SparseGrid) -> SparseGrid {
    if !field.shape().is_endless() {
        return field;
    }
    let snug = field.extent().map_or(Sketch::blank_shape(), Shape::endless_around);
    if snug.size.area() < field.size().area() {
        field.reframed(snug)
    } else {
        field
    }
}

impl SavedSketch {
    fn of(Sketch { about, field, course }: &Sketch, known: &KnownStart) -> Self {
        let last_of = |player| Slot::ALL.map(|slot| course.presses.last_of(player, slot, course.generation));
        let mut presses: Vec<Press> = Player::BOTH.into_iter().flat_map(last_of).flatten().collect();
        presses.sort_by_key(|press| press.generation);
        Self {
            name: about.name.clone(),
            authors: about.authors.clone(),
            comments: about.comments.clone(),
            rule: course.presses.base_rule.to_string(),
            generation: course.generation,
            power_ups: course.presses.power_ups().clone(),
            presses: presses
                .iter()
                .map(|press| (press.generation, press.player.id().into(), press.slot.index()))
                .collect(),
            field: SavedField::of(field),
            start: (course.generation > 0).then(|| known.saved(&course.start)),
        }
    }

    fn read(self) -> Result<Sketch, Nonsense> {
        let generation = self.generation;
        if generation > Settings::MOST_GENERATIONS
            || !self.presses.iter().map(|press| press.0).chain([generation]).is_sorted()
        {
            return Err(Nonsense::Generations);
        }
        let mut presses = Presses::new(self.power_ups);
        presses.base_rule = self.rule.parse::<Rule>()?.as_base()?;
        for (generation, player, index) in self.presses {
            let slot = *Slot::ALL.get(index).ok_or(Nonsense::UnknownPowerUp)?;
            presses.add(Press::new(generation, player.parse()?, slot))?;
        }
        let field = self.field.read()?;
        let start = self.start.map_or(Ok(field.clone()), |start| start.read())?;
        let about = About {
            name: self.name.as_deref().map(on_one_line),
            authors: self.authors.iter().map(|author| on_one_line(author)).collect(),
            comments: self.comments.iter().map(|comment| on_one_line(comment)).collect(),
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

/// Tells a sketch of any version from other JSON, by its keys. Only plain files are looked at.
pub fn is_sketch(storage: &dyn Storage, path: &Path) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        #[serde(rename = "version")]
        _version: u64,
        #[serde(rename = "rule")]
        _rule: String,
        #[serde(rename = "power_ups")]
        _power_ups: IgnoredAny,
        #[serde(rename = "field")]
        _field: IgnoredAny,
    }
    let has_keys = |file| serde_json::from_reader::<_, Keys>(BufReader::new(Read::take(file, MOST_BYTES))).is_ok();
    storage.is_file(path) && storage.open(path).is_ok_and(has_keys)
}

/// Reads a sketch. A file that cannot be used is left as it is.
pub fn read(storage: &dyn Storage, path: &Path) -> Result<Sketch, BadSketch> {
    let file = VersionedFile {
        path: path.into(),
        most_bytes: MOST_BYTES,
    };
    match file.load(storage, |text| parse_json::<SavedSketch>(text, VERSION)) {
        Ok(saved) => Ok(saved.ok_or(BadSketch::Gone)?.read()?),
        Err(Unusable::Unreadable(error)) => Err(BadSketch::Unreadable(error)),
        Err(why) => Err(BadSketch::Unusable(why)),
    }
}

/// Saves a sketch, and gives the length of its file.
pub fn write(storage: &dyn Storage, path: &Path, sketch: &Sketch, known: &KnownStart) -> io::Result<usize> {
    let too_long = || io::Error::other("it would take over 1 GiB");
    let start = (sketch.course.generation > 0).then_some(&sketch.course.start);
    if fewest_letters(&sketch.field) + start.map_or(0, |start| fewest_letters(start)) > MOST_BYTES {
        return Err(too_long());
    }
    let text = to_json(&SavedSketch::of(sketch, known), VERSION);
    if text.len() as u64 > MOST_BYTES {
        return Err(too_long());
    }
    storage.write_whole(path, &mut |out| out.write_all(text.as_bytes()))?;
    Ok(text.len())
}

/// Gives a lower bound for a field's RLE, which has a letter wherever a live cell and a dead one meet in a word.
fn fewest_letters(field: &SparseGrid) -> u64 {
    let meetings = |live: u64| u64::from(((live ^ live >> 1) << 1).count_ones());
    field.live_words().map(|(_, word)| meetings(word.live())).sum()
}
