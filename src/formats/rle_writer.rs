//! Writing a field as RLE.

use std::io::{self, Write};

use super::golly_rule::two_colour_name;
use super::text::written;
#[cfg(program)]
use crate::game::Settings;
use crate::game::sketch::About;
use crate::life::{Cell, Edges, Grid, Player, Point, Rule, Shape, Size, SparseGrid, WORD_CELLS, Word, set_bits};
use crate::platform::slices::{Slices, in_one_go};
use crate::platform::text::on_one_line;

const LONGEST_LINE: usize = 70;

/// The letters for a dead cell, a red one and a blue one.
type Letters = [u8; 3];
const TWO_COLOURS: Letters = *b".AB";
/// The letters for one colour, which any Life program reads.
const ONE_COLOUR: Letters = *b"boB";

/// What an export says besides its cells.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    rule: Rule,
    about: Option<&'a About>,
    /// Whether the rule for two colours is named even when no blue cell is left.
    has_two_colours: bool,
}

impl<'a> Label<'a> {
    pub const OF_MATCH: Self = Self {
        rule: Rule::LIFE,
        about: None,
        has_two_colours: true,
    };

    #[cfg(program)]
    pub fn new(rule: Rule, about: &'a About) -> Self {
        Self {
            about: Some(about),
            ..Self::of_rule(rule)
        }
    }

    /// Makes the label for cells under a rule. With no blue cell, it names the rule as any Life program knows it.
    pub fn of_rule(rule: Rule) -> Self {
        Self {
            rule,
            about: None,
            has_two_colours: false,
        }
    }

    /// Makes the label for a field that is played with these settings.
    #[cfg(program)]
    pub fn of_settings(settings: &Settings) -> Self {
        if settings.is_open_ended {
            Self::of_rule(settings.base_rule)
        } else {
            Self::OF_MATCH
        }
    }
}

/// Writes a whole field with its position and edges, so that it opens again exactly as it is.
pub fn write_rle(grid: &Grid, label: Label<'_>, out: &mut dyn Write) -> io::Result<()> {
    in_one_go(write_rle_in_slices(grid, label, out))
}

pub async fn write_rle_in_slices(grid: &Grid, label: Label<'_>, out: &mut dyn Write) -> io::Result<()> {
    if grid.shape().is_endless() {
        return write_labelled_field(&SparseGrid::from_grid(grid).map_err(io::Error::other)?, label, out).await;
    }
    let bounds = write_position(grid.shape(), out)?;
    write_labelled(grid.size(), || grid.live_words(), label, &bounds, out).await
}

/// Writes a sparse field with its position and edges. With no edges only its live cells are written.
pub async fn write_labelled_field(field: &SparseGrid, label: Label<'_>, out: &mut dyn Write) -> io::Result<()> {
    let trimmed = field.shape().is_endless().then(|| {
        let nothing = Shape::endless(Size::square(1));
        field.reframed(field.extent().map_or(nothing, Shape::covering))
    });
    let field = trimmed.as_ref().unwrap_or(field);
    let bounds = write_position(field.shape(), out)?;
    write_labelled(field.size(), || field.live_words(), label, &bounds, out).await
}

/// Writes cells that belong to no field.
#[cfg(program)]
pub fn write_pattern(cells: &SparseGrid, label: Label<'_>, out: &mut dyn Write) -> io::Result<()> {
    in_one_go(write_labelled(cells.size(), || cells.live_words(), label, "", out))
}

/// Writes the first line, and gives what must follow the rule's name.
fn write_position(shape: Shape, out: &mut dyn Write) -> io::Result<String> {
    let (Point { x, y }, Size { width, height }) = (shape.corner(), shape.size);
    writeln!(out, "#CXRLE Pos={x},{y}")?;
    Ok(match shape.edges {
        Edges::Torus => format!(":T{width},{height}"),
        Edges::Plane => format!(":P{width},{height}"),
        Edges::Endless { .. } => String::new(),
    })
}

async fn write_labelled<Words: Iterator<Item = (Cell, Word)>>(
    Size { width, height }: Size,
    live_words: impl Fn() -> Words,
    label: Label<'_>,
    bounds: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    if let Some(about) = label.about {
        for (tag, lines) in [
            ("#N", about.name.as_slice()),
            ("#O", &about.authors),
            ("#C", &about.comments),
        ] {
            for line in lines {
                writeln!(out, "{}", format!("{tag} {}", on_one_line(line)).trim_end())?;
            }
        }
    }
    let (rule, letters) = if label.has_two_colours || live_words().any(|(_, word)| word.blue != 0) {
        (two_colour_name(label.rule), TWO_COLOURS)
    } else {
        (label.rule.to_string(), ONE_COLOUR)
    };
    writeln!(out, "x = {width}, y = {height}, rule = {rule}{bounds}")?;
    write_data(live_words(), letters, LONGEST_LINE, out).await?;
    writeln!(out)
}

/// Gives a field's RLE data with no header, on one line.
pub fn rle_data(grid: &SparseGrid) -> String {
    written(|out| in_one_go(write_data(grid.live_words(), TWO_COLOURS, usize::MAX, out)))
}

/// Writes the runs of a field, given its words that hold a live cell, in reading order.
async fn write_data(
    words: impl Iterator<Item = (Cell, Word)>,
    letters: Letters,
    longest_line: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let symbol = |state: Option<Player>| letters[state.map_or(0, |player| 1 + player.index())];
    let mut runs = Runs {
        out,
        longest_line,
        line: Vec::new(),
    };
    // The run that is not written yet, and the end of the last word.
    let mut state = None;
    let mut start = 0;
    let mut end = Cell::default();
    let mut slices = Slices::of(1 << 14);
    for (west, word) in words {
        slices.count(1).await;
        if west != end && state.is_some() {
            runs.put(end.x - start, symbol(state.take()))?;
            start = end.x;
        }
        if west.y > end.y {
            runs.put(west.y - end.y, b'$')?;
            start = 0;
        }
        // A run starts wherever a cell differs from the one to its west.
        let changes = |player| word.bits(player) ^ (word.bits(player) << 1 | u64::from(state == Some(player)));
        for bit in set_bits(changes(Player::Red) | changes(Player::Blue)) {
            runs.put(west.x + bit - start, symbol(state))?;
            state = word.owner(bit);
            start = west.x + bit;
        }
        end = west.offset(WORD_CELLS, 0);
    }
    if state.is_some() {
        runs.put(end.x - start, symbol(state))?;
    }
    runs.put(1, b'!')?;
    runs.out.write_all(&runs.line)
}

/// Writes runs into lines, which break between runs and never inside one.
struct Runs<'a> {
    out: &'a mut dyn Write,
    longest_line: usize,
    line: Vec<u8>,
}

impl Runs<'_> {
    fn put(&mut self, count: u32, symbol: u8) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let digits = if count == 1 { 0 } else { count.ilog10() + 1 };
        if self.line.len() + digits as usize >= self.longest_line {
            self.line.push(b'\n');
            self.out.write_all(&self.line)?;
            self.line.clear();
        }
        self.line.extend(
            (0..digits)
                .rev()
                .map(|place| b'0' + (count / 10u32.pow(place) % 10) as u8),
        );
        self.line.push(symbol);
        Ok(())
    }
}
