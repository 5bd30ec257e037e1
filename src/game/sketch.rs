//! The work in a sandbox, and the matches that can start from it.

use std::sync::Arc;

use super::{PowerUps, Presses, Settings, Stamp};
use crate::life::{Area, Generation, Player, Point, Rule, Shape, Size, SparseGrid, Transform};

/// What a pattern's file says of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub name: Option<String>,
    /// Who found it and when, from its `#O` lines.
    pub authors: Vec<String>,
    pub comments: Vec<String>,
}

/// All that a sandbox's future depends on, apart from its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    pub generation: Generation,
    /// They hold the base rule too.
    pub presses: Presses,
    /// The field at generation 0, as it was when it last began to run.
    pub start: Arc<SparseGrid>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub about: Arc<About>,
    pub field: Arc<SparseGrid>,
    pub course: Course,
}

impl Sketch {
    const BLANK_SIZE: Size = Size::square(1024);

    pub fn new(about: About, field: SparseGrid, rule: Rule, power_ups: PowerUps) -> Self {
        let (field, mut presses) = (Arc::new(field), Presses::new(power_ups));
        presses.base_rule = rule;
        Self {
            about: Arc::new(about),
            course: Course {
                generation: 0,
                presses,
                start: field.clone(),
            },
            field,
        }
    }

    pub fn blank(power_ups: PowerUps) -> Self {
        Self::new(
            About::default(),
            SparseGrid::empty(Shape::plane(Self::BLANK_SIZE)),
            Rule::LIFE,
            power_ups,
        )
    }

    pub fn rule(&self) -> Rule {
        self.course.presses.base_rule
    }
}

/// Dead cells on each side of a pattern for which a match's field has to grow.
const ROOM: u32 = 12;

/// Gives the field of the settings, made larger where it cannot hold this much.
fn field_for(settings: &Settings, needed: Size) -> Option<Shape> {
    let side = |usual: u32, needed: u32| {
        if needed < usual {
            usual
        } else {
            (needed + 2 * ROOM).min(Size::LONGEST_SIDE)
        }
    };
    let usual = settings.shape.size;
    let size = Size::new(side(usual.width, needed.width), side(usual.height, needed.height));
    needed.fits_in(size).then_some(Shape { size, ..settings.shape })
}

/// Puts trimmed cells in the middle of the field of the settings.
pub fn centred_opening(cells: &SparseGrid, settings: &Settings) -> Option<SparseGrid> {
    cells.refitted(field_for(settings, cells.size())?).ok()
}

/// Gives RED some trimmed cells in the western half of a field, and BLUE the same after a half turn.
pub fn mirrored_opening(cells: &SparseGrid, settings: &Settings) -> Option<SparseGrid> {
    const GAP: u32 = 4;
    let shape = field_for(settings, Size::new(2 * (cells.size().width + GAP), cells.size().height))?;
    let western_half = Area::whole(Size::new(shape.size.width / 2, shape.size.height));
    let corner: Point = western_half.middle().corner_of(cells.size());
    let turned = |cell| {
        [Transform::FlipLeftRight, Transform::FlipTopBottom]
            .into_iter()
            .fold(cell, |cell, flip| flip.place_of(cell, shape.size))
    };
    let own = cells.placed(shape, corner);
    Some(SparseGrid::from_cells(
        shape,
        own.live_cells()
            .flat_map(|cell| [(cell, Player::Red), (turned(cell), Player::Blue)]),
    ))
}

/// Gives settings under which each player has the room and the cells to place a stamp.
pub fn settings_for_stamp(stamp: &Stamp, settings: &Settings) -> Option<Settings> {
    let shape = field_for(settings, Size::new(2 * stamp.size().width, stamp.size().height))?;
    Some(Settings {
        shape,
        starting_cells: settings.starting_cells.max(stamp.cost()),
        ..settings.clone()
    })
}

#[test]
fn a_mirrored_opening_is_fair_and_the_field_grows_only_for_a_large_pattern() {
    let settings = super::Preset::Classic.settings();
    for (picture, size) in [
        (".O. ..O OOO".to_owned(), Size::new(48, 32)),
        ("O".repeat(36), Size::new(104, 32)),
    ] {
        let stamp = Stamp::from_picture(&picture);
        let field = mirrored_opening(stamp.grid(), &settings).unwrap();
        let mut turned = field.transformed(Transform::Rotate).transformed(Transform::Rotate);
        turned.swap_colours();
        assert_eq!(
            (field.size(), field.population().red, &turned),
            (size, stamp.cost(), &field)
        );
    }
}
