//! Fields, their two colours, and patterns from files.

use std::fmt;
use std::io::{BufWriter, Read, Write};

use super::error::{Error, ErrorKind};
use super::rules::Rule;
use crate::formats::pattern::{self, FieldChoice, UsualField};
use crate::formats::{Label, write_rle};
use crate::game::{Move, Placement, Settings};
use crate::life::{self, Cell, Grid, Shape, Size};

/// One of the two colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// RED, which is also the colour of a pattern that has only one.
    Red,
    /// BLUE.
    Blue,
}

impl Player {
    /// Gives the other colour.
    pub fn rival(self) -> Self {
        Self::of(self.inner().rival())
    }

    pub(super) fn of(player: life::Player) -> Self {
        match player {
            life::Player::Red => Self::Red,
            life::Player::Blue => Self::Blue,
        }
    }

    pub(super) fn inner(self) -> life::Player {
        match self {
            Self::Red => life::Player::Red,
            Self::Blue => life::Player::Blue,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(f)
    }
}

/// The number of live cells of each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Population {
    /// RED's live cells.
    pub red: u64,
    /// BLUE's live cells.
    pub blue: u64,
}

impl Population {
    /// Gives one player's live cells.
    pub fn of(self, player: Player) -> u64 {
        match player {
            Player::Red => self.red,
            Player::Blue => self.blue,
        }
    }

    pub(super) fn new(life::Population { red, blue }: life::Population) -> Self {
        Self { red, blue }
    }
}

/// What lies beyond a field's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Opposite edges meet.
    Torus,
    /// Everything outside stays dead.
    Plane,
    /// There are none. The field is a part of an endless plane, and a [sandbox](crate::Settings::sandbox) grows it.
    Endless,
}

pub(super) fn shape_of(width: u32, height: u32, edges: Edges) -> Result<Shape, Error> {
    let side = |length: u32| Size::check_side(length.into()).map_err(Error::invalid);
    let size = Size::new(side(width)?, side(height)?);
    Ok(match edges {
        Edges::Torus => Shape::torus(size),
        Edges::Plane => Shape::plane(size),
        Edges::Endless => Shape::endless(size),
    })
}

/// A rectangle of cells, each dead, RED or BLUE. It takes two bits a cell, and `(0, 0)` is at the top left.
///
/// ```
/// use life_for_two::{Edges, Field, Player};
///
/// let mut field = Field::new(8, 8, Edges::Torus)?;
/// field.set(2, 3, Some(Player::Blue))?;
/// assert_eq!(field.get(2, 3), Some(Player::Blue));
/// assert_eq!(field.population().blue, 1);
/// # Ok::<(), life_for_two::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Field(pub(super) Grid);

impl Field {
    /// Makes an empty field. Each side must be from 3 to 65,536 cells.
    pub fn new(width: u32, height: u32, edges: Edges) -> Result<Self, Error> {
        Grid::try_new(shape_of(width, height, edges)?)
            .map(Self)
            .map_err(Error::too_large)
    }

    /// Makes a fair start, as "Fill the rest" does: each player gets `cells` cells, in mirrored random colonies.
    pub fn mirrored(width: u32, height: u32, edges: Edges, cells: u64, seed: u64) -> Result<Self, Error> {
        let shape = shape_of(width, height, edges)?;
        Settings::check_starting_cells(cells, shape.size).map_err(Error::invalid)?;
        let mut placement = Placement::new(shape, cells).map_err(Error::too_large)?;
        placement.place(Move::Fill { seed }).map_err(Error::invalid)?;
        Ok(Self(placement.into_grid()))
    }

    /// Gives the number of columns.
    pub fn width(&self) -> u32 {
        self.0.size().width
    }

    /// Gives the number of rows.
    pub fn height(&self) -> u32 {
        self.0.size().height
    }

    /// Tells what lies beyond the edges.
    pub fn edges(&self) -> Edges {
        match self.0.shape().edges {
            life::Edges::Torus => Edges::Torus,
            life::Edges::Plane => Edges::Plane,
            life::Edges::Endless { .. } => Edges::Endless,
        }
    }

    /// Gives where the cell `(0, 0)` lies on the plane, as in Golly. Add it to a cell's position for one that stays the
    /// same while a field with no edges grows.
    pub fn origin(&self) -> (i64, i64) {
        let corner = self.0.shape().corner();
        (corner.x, corner.y)
    }

    /// Gives a cell's colour. It is `None` for a dead cell, and for a position outside the field.
    pub fn get(&self, x: u32, y: u32) -> Option<Player> {
        self.0.get(self.cell_at(x, y)?).map(Player::of)
    }

    /// Gives a cell a colour, or with `None` kills it. A position outside the field is an error.
    pub fn set(&mut self, x: u32, y: u32, owner: Option<Player>) -> Result<(), Error> {
        let outside = || Error::invalid(format!("({x}, {y}) is outside a field of {}", self.0.size()));
        let cell = self.cell_at(x, y).ok_or_else(outside)?;
        self.0.set(cell, owner.map(Player::inner));
        Ok(())
    }

    /// Counts the live cells.
    pub fn population(&self) -> Population {
        Population::new(self.0.population())
    }

    /// Gives the column, the row and the colour of each live cell, row by row.
    pub fn live_cells(&self) -> impl Iterator<Item = (u32, u32, Player)> + '_ {
        self.0
            .live_cells()
            .map(|(cell, player)| (cell.x, cell.y, Player::of(player)))
    }

    /// Writes the field as RLE. The game, Golly and [`Pattern::read`] open that with the same size, edges and cells.
    pub fn write_rle(&self, out: impl Write) -> Result<(), Error> {
        self.write_labelled(Label::OF_MATCH, out)
    }

    /// Writes the field as RLE that names a base rule. With no BLUE cell, any Life program can run that.
    pub fn write_rle_under(&self, rule: Rule, out: impl Write) -> Result<(), Error> {
        self.write_labelled(Label::of_rule(rule.0), out)
    }

    fn write_labelled(&self, label: Label<'_>, out: impl Write) -> Result<(), Error> {
        let mut out = BufWriter::new(out);
        write_rle(&self.0, label, &mut out)?;
        Ok(out.flush()?)
    }

    fn cell_at(&self, x: u32, y: u32) -> Option<Cell> {
        (x < self.width() && y < self.height()).then_some(Cell { x, y })
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Field({}, {:?}, {:?})",
            self.0.size(),
            self.edges(),
            self.population()
        )
    }
}

/// The cells of a pattern file, before they are put on a field.
///
/// ```
/// use life_for_two::{Edges, Pattern};
///
/// let glider = Pattern::read("#N Glider\nx = 3, y = 3\nbo$2bo$3o!".as_bytes())?;
/// assert_eq!(glider.name(), Some("Glider"));
/// let field = glider.into_field_of(64, 64, Edges::Torus)?;
/// assert_eq!(field.population().red, 5);
/// # Ok::<(), life_for_two::Error>(())
/// ```
pub struct Pattern {
    cells: pattern::Pattern,
    name: Option<String>,
}

impl Pattern {
    /// Reads any format that the game opens, such as RLE, plain text, Life 1.06 or macrocell, gzipped or not.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let cells = pattern::Pattern::read(input).map_err(Error::of_pattern)?;
        let name = cells.name();
        Ok(Self { cells, name })
    }

    /// Gives the name that the file states.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Gives what a person should be told, such as that the pattern was made for another rule.
    pub fn notices(&self) -> Vec<String> {
        self.cells.notices()
    }

    /// Gives the same for a field that runs by this base rule. It knows of a rule that only a comment names, too.
    pub fn notices_under(&self, rule: Rule) -> Vec<String> {
        self.cells.notices_under(rule.0)
    }

    /// Gives the rule that the file names, in its header or in a comment, and else [`Rule::LIFE`].
    ///
    /// A rule that is not Life-like, or that has B0, is an error of the kind [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn rule(&self) -> Result<Rule, Error> {
        let rule = self.cells.rule();
        rule.map(Rule).map_err(|what| Error::new(ErrorKind::Unsupported, what))
    }

    /// Puts the pattern on the field that its file names, or else on one with [no edges](Edges::Endless).
    ///
    /// A topology that the game lacks is an error, and so are cells in states that only another family of rules has.
    pub fn into_sandbox_field(self) -> Result<Field, Error> {
        // The rule is the caller's to choose.
        let choice = FieldChoice {
            rule: Some(life::Rule::LIFE),
            ..FieldChoice::default()
        };
        let run = self.cells.into_run(choice, true, UsualField::SMALL_TORUS);
        let cells = run.map_err(Error::of_pattern)?.field;
        cells.to_grid().map(Field).map_err(Error::too_large)
    }

    /// Puts the pattern on the field that its file names, or else on a torus with 64 dead cells on each side.
    pub fn into_field(self) -> Result<Field, Error> {
        self.place(FieldChoice::default())
    }

    /// Puts the pattern on a field of this size. If the file names no position, it goes in the middle.
    pub fn into_field_of(self, width: u32, height: u32, edges: Edges) -> Result<Field, Error> {
        let shape = shape_of(width, height, edges)?;
        self.place(FieldChoice {
            size: Some(shape.size),
            edges: Some(shape.edges),
            ..FieldChoice::default()
        })
    }

    fn place(self, choice: FieldChoice) -> Result<Field, Error> {
        let cells = self.cells.into_field(choice).map_err(Error::of_pattern)?;
        cells.to_grid().map(Field).map_err(Error::too_large)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Pattern({:?}, {:?})",
            self.name(),
            Population::new(self.cells.population())
        )
    }
}
