//! Reading Life pattern files. Every line is read as cells, is plainly prose, or is named in a notice.

mod apgcode;
mod bell;
mod canvas;
mod cell_list;
mod detect;
mod header;
mod life_105;
mod lines;
mod macrocell;
mod marks;
mod mcell;
mod notices;
mod pbm;
mod picture;
mod program;
#[cfg(test)]
mod program_tests;
mod rle;
mod rows;
mod states;
mod tables;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typed_tests;

use std::io::{self, Read};

use canvas::Canvas;
use header::Header;
use lines::{Line, Lines};

use crate::game::Stamp;
use crate::life::{Edges, OutOfMemory, Point, Population, Rule, Shape, Size, SparseGrid};
use crate::slices::{Slices, in_one_go};

/// Dead cells on each side of a pattern that names no field.
const MARGIN: u32 = 64;
/// A glider takes 8,000 generations to cross this.
const WIDE_MARGIN: u32 = 2000;

#[derive(Debug, thiserror::Error)]
pub enum PatternError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the gzip data is damaged or cut off ({0})")]
    Gzip(io::Error),
    #[error("empty file: there is no pattern in it")]
    Empty,
    #[error("the file holds only comments, and no pattern")]
    OnlyComments,
    #[error("no live cell could be read from it{0}")]
    NoLife(String),
    #[error("the file is too long: the limit is 5 GiB, unpacked")]
    TooLong,
    #[error("{}", at_line(*.0, .1))]
    AtLine(u64, String),
    #[error("the pattern does not fit a field of {field}: its live cells span {pattern}{}", if .pattern.fits_in(*.field) { ", but the file puts them over the edge" } else { "" })]
    DoesNotFit { pattern: Size, field: Size },
    #[error("the file asks for a field of {0} × {1}, but each side must be from 3 to 65,536")]
    BadGrid(u64, u64),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

fn at_line(number: u64, cause: &str) -> String {
    if cause.starts_with("line ") {
        cause.into()
    } else {
        format!("line {number}: {cause}")
    }
}

enum Flow {
    More,
    End,
}

/// The reader of one format's data.
trait Body {
    /// Whether a line is surely more of the pattern.
    fn is_data(&self, line: &Line) -> bool;

    /// Tells whether a line that is not data is prose.
    fn is_words(&self, line: &Line) -> bool {
        line.is_remark()
    }

    fn read(&mut self, line: &Line, reading: &mut Reading) -> Result<Flow, String>;

    /// Whether a very long line can be read in pieces.
    fn may_break_anywhere(&self) -> bool {
        false
    }

    /// A number that rises while the text is worth reading.
    fn progress(&self, reading: &Reading) -> u64 {
        reading.canvas.population().total()
    }

    fn finish(&mut self, _: &mut Reading) -> Result<(), String> {
        Ok(())
    }

    /// Whether what was read is a well-formed pattern even with no live cell.
    fn may_be_empty(&self) -> bool {
        false
    }
}

/// What has been read so far.
#[derive(Default)]
struct Reading {
    canvas: Canvas,
    header: Header,
}

/// The size and edges that the user asked for, which win over the file's.
#[derive(Clone, Copy, Debug, Default)]
pub struct FieldChoice {
    pub size: Option<Size>,
    pub edges: Option<Edges>,
}

#[derive(Clone)]
pub struct Pattern {
    canvas: Canvas,
    header: Header,
}

impl Pattern {
    /// A longer file is refused.
    pub const MOST_BYTES: u64 = lines::MOST_BYTES;

    pub fn read(input: impl Read) -> Result<Self, PatternError> {
        in_one_go(Self::read_in_slices(input))
    }

    pub async fn read_in_slices(input: impl Read) -> Result<Self, PatternError> {
        let mut lines = Lines::new(input)?;
        let mut reading = Reading::default();
        let mut body = detect::detect(&mut lines, &mut reading)?;
        if let Some(body) = &mut body {
            read_body(&mut **body, &mut lines, &mut reading).await?;
        }
        lines.finish()?;
        let Reading { canvas, header } = reading;
        if canvas.bounds().is_none() && !body.is_some_and(|body| body.may_be_empty()) {
            let doubt = header.notices.list().first().map(|notice| format!(": {notice}"));
            return Err(PatternError::NoLife(doubt.unwrap_or_default()));
        }
        Ok(Self { canvas, header })
    }

    /// Gives the name from a `#N` or `!Name:` line.
    pub fn name(&self) -> Option<&str> {
        self.header.name.as_deref()
    }

    pub fn population(&self) -> Population {
        self.canvas.population()
    }

    pub fn has_both_colours(&self) -> bool {
        !self.population().has_extinction()
    }

    /// What the user should know, such as that the pattern was made for another rule.
    pub fn notices(&self) -> Vec<String> {
        self.notices_under(Rule::LIFE)
    }

    /// The same, for a field that runs by this rule.
    pub fn notices_under(&self, rule: Rule) -> Vec<String> {
        let other = self
            .header
            .other_rule
            .as_deref()
            .or((rule != Rule::LIFE).then_some("B3/S23"));
        let differs = other.filter(|&name| header::rule_named(name) != Some(rule));
        let of_rule =
            differs.map(|name| format!("this pattern was made for the rule {name}, and will evolve differently here"));
        of_rule.into_iter().chain(self.header.notices.list()).collect()
    }

    /// Gives the file's own rule if a sandbox can run it, and else Life's.
    pub fn base_rule(&self) -> Rule {
        let own = self.header.other_rule.as_deref().and_then(header::rule_named);
        own.and_then(|rule| rule.as_base().ok()).unwrap_or(Rule::LIFE)
    }

    pub fn comments(&self) -> &[String] {
        &self.header.comments
    }

    pub fn into_stamp(self) -> Result<Stamp, PatternError> {
        self.into_cells().map(Stamp::new)
    }

    /// Gives the live cells in their colours, with no room around them.
    pub fn into_cells(self) -> Result<SparseGrid, PatternError> {
        let (corner, size) = self.canvas.bounds().unwrap_or((Point::default(), Size::square(1)));
        draw(self.canvas, corner, Shape::plane(size))
    }

    /// The field comes from the choice, else from the file, else it is a torus with a margin.
    pub fn into_field(self, choice: FieldChoice) -> Result<SparseGrid, PatternError> {
        self.into_field_with(choice, MARGIN, Edges::Torus)
    }

    /// The same, but a pattern that names no field gets walls, far away. So what it sends out never comes round.
    pub fn into_roomy_field(self, choice: FieldChoice) -> Result<SparseGrid, PatternError> {
        self.into_field_with(choice, WIDE_MARGIN, Edges::Plane)
    }

    fn into_field_with(self, choice: FieldChoice, margin: u32, usual_edges: Edges) -> Result<SparseGrid, PatternError> {
        let (first, extent) = self.canvas.bounds().unwrap_or((Point::default(), Size::square(0)));
        let named = self.header.grid;
        let [named_width, named_height] = named.map_or([0, 0], |grid| grid.sides);
        let side = |named: u64, extent: u32| match named {
            0 => Ok((extent + 2 * margin).min(Size::LONGEST_SIDE)),
            _ => Size::check_side(named).map_err(|_| PatternError::BadGrid(named_width, named_height)),
        };
        let size = match choice.size {
            Some(size) => size,
            None => Size::new(side(named_width, extent.width)?, side(named_height, extent.height)?),
        };
        let edges = choice.edges.or(named.map(|grid| grid.edges)).unwrap_or(usual_edges);

        // Both are the field's top-left cell, in the coordinates of the data.
        let centred = first.offset(extent.width / 2, extent.height / 2).corner_of(size);
        let stated = self.header.origin().map_or(centred, |origin| {
            Point {
                x: -origin.x,
                y: -origin.y,
            }
            .corner_of(size)
        });
        let corner = if named.is_none() && choice.size.is_some() && self.canvas.fits(stated, size) {
            stated
        } else {
            // A position means something only along an axis that the file bounds.
            Point {
                x: if named_width > 0 { stated.x } else { centred.x },
                y: if named_height > 0 { stated.y } else { centred.y },
            }
        };
        draw(self.canvas, corner, Shape { size, edges })
    }
}

fn draw(canvas: Canvas, corner: Point, shape: Shape) -> Result<SparseGrid, PatternError> {
    if let Some((_, pattern)) = canvas.bounds()
        && !canvas.fits(corner, shape.size)
    {
        return Err(PatternError::DoesNotFit {
            pattern,
            field: shape.size,
        });
    }
    Ok(canvas.draw(corner, shape)?)
}

async fn read_body(body: &mut dyn Body, lines: &mut Lines<'_>, reading: &mut Reading) -> Result<(), PatternError> {
    let mut last_number = 1;
    let mut words = None;
    let mut bytes = Slices::of(1 << 18);
    while let Some(line) = lines.next()? {
        bytes.count(1 + line.text.len()).await;
        let before = body.progress(reading);
        let is_words =
            before > 0 && !line.text.starts_with(['#', '!', '@']) && !body.is_data(&line) && body.is_words(&line);
        if line.is_fence() || is_words {
            words = is_words.then_some(line);
            break;
        }
        if line.continued && !body.may_break_anywhere() {
            return Err(line.error("pattern too large: the line is far longer than a field is wide"));
        }
        if !line.text.is_empty() {
            last_number = line.number;
        }
        if let Flow::End = body.read(&line, reading).map_err(|cause| line.error(cause))? {
            break;
        }
        if body.progress(reading) != before {
            lines.note_progress();
        }
    }
    body.finish(reading)
        .map_err(|cause| PatternError::AtLine(last_number, cause))?;
    look_after_the_end(body, words, lines, &mut reading.header)
}

/// Words end a pattern, unless more of it follows: then they are damage. After any other end, more data gets a notice.
fn look_after_the_end(
    body: &dyn Body,
    words: Option<Line>,
    lines: &mut Lines<'_>,
    header: &mut Header,
) -> Result<(), PatternError> {
    /// After the end mark, Golly may keep a whole rule file.
    const RULE_FILE: &str = "@RULE";
    let mut has_notice = false;
    while let Some(line) = lines.next()?.filter(|line| !line.text.starts_with(RULE_FILE)) {
        if let Some(words) = words.as_ref()
            && body.is_data(&line)
        {
            return Err(words.error(format!(
                "\"{}\" stands in the middle of the pattern",
                crate::text::excerpt(&words.text)
            )));
        }
        let could_be_cells = body.is_data(&line)
            || Header::is_rle_header(&line.text)
            || (life_105::Blocks::is_row(&line.text) && line.text.contains('O'));
        let is_doubtful = words.is_some() && line.is_doubtful();
        if (could_be_cells || is_doubtful) && !std::mem::replace(&mut has_notice, true) {
            header.notices.add(format!(
                "{} and what follows were left out, because the pattern had ended",
                line.named()
            ));
        }
    }
    Ok(())
}

/// Reads bare RLE data onto a field of a known shape.
pub fn grid_from_rle_data(data: &str, shape: Shape, most_cells: u64) -> Result<SparseGrid, String> {
    let mut canvas = Canvas::default();
    match rle::Rle::default().feed(data, &mut canvas)? {
        Flow::End if canvas.population().total() > most_cells => {
            Err("it has more cells than a player can place".into())
        }
        Flow::End => draw(canvas, Point::default(), shape).map_err(|error| error.to_string()),
        Flow::More => Err("the cells are cut off".into()),
    }
}
