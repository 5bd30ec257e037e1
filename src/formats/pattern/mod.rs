//! Reading Life pattern files. Every line is read as cells, is plainly prose, or is named in a notice.

mod apgcode;
mod bell;
mod canvas;
mod cell_list;
mod detect;
mod entries;
mod error;
mod header;
mod life_105;
mod lines;
mod macrocell;
mod marks;
mod mcell;
mod notices;
mod pbm;
mod picture;
mod printed;
mod program;
mod rle;
mod rows;
mod rule;
mod run;
mod states;
mod table;
#[cfg(test)]
mod tests;

use std::io::Read;

use canvas::CellCanvas;
use header::Header;
use lines::{Line, Lines};

pub use error::{BadCells, Defect, PatternError};
pub use rule::Unsupported;
#[cfg(program)]
pub use rule::{TypedRule, read_rule};
pub use run::{FieldChoice, UsualField};

#[cfg(program)]
use crate::game::Stamp;
#[cfg(program)]
use crate::game::sketch::About;
use crate::life::{Extent, Point, Population, Shape, SparseGrid};
use crate::platform::slices::{Slices, in_one_go};
use crate::platform::text::excerpt;

/// Whether a pattern's data goes on after a line.
enum Flow {
    More,
    End,
}

/// The reader of one format's data.
trait Body {
    /// Whether a line is surely more of the pattern.
    fn is_data(&self, line: &Line) -> bool;

    /// Whether a line that is not data is prose.
    fn is_words(&self, line: &Line) -> bool {
        line.is_remark()
    }

    fn read(&mut self, line: &Line, pattern: &mut Pattern) -> Result<Flow, Defect>;

    /// Whether a very long line can be read in pieces.
    fn may_break_anywhere(&self) -> bool {
        false
    }

    /// Gives a number that rises while the text is worth reading.
    fn progress(&self, pattern: &Pattern) -> u64 {
        pattern.canvas.population().total()
    }

    fn finish(&mut self, _: &mut Pattern) -> Result<(), Defect> {
        Ok(())
    }

    /// Whether what was read is a well-formed pattern even with no live cell.
    fn may_be_empty(&self) -> bool {
        false
    }
}

/// The live cells of a pattern file, with all else that the file says.
#[derive(Clone, Default)]
pub struct Pattern {
    canvas: CellCanvas,
    header: Header,
}

impl Pattern {
    /// The length of the longest file that is read.
    #[cfg(program)]
    pub const MOST_BYTES: u64 = lines::MOST_BYTES;

    pub fn read(input: impl Read) -> Result<Self, PatternError> {
        in_one_go(Self::read_in_slices(input))
    }

    pub async fn read_in_slices(input: impl Read) -> Result<Self, PatternError> {
        let mut lines = Lines::new(input)?;
        let mut pattern = Self::default();
        let mut body = detect::detect(&mut lines, &mut pattern)?;
        if let Some(body) = &mut body {
            let read = read_body(&mut **body, &mut lines, &mut pattern).await;
            pattern.header.commented_rule = lines.commented_rule.clone();
            read.map_err(|error| run::blame_the_rule(error, &pattern.header))?;
        }
        pattern.header.commented_rule = lines.commented_rule.take();
        lines.finish()?;
        if pattern.canvas.bounds().is_none() && !body.is_some_and(|body| body.may_be_empty()) {
            let notice = pattern.header.notices.list().into_iter().next();
            return Err(PatternError::NoLife { notice });
        }
        Ok(pattern)
    }

    /// Gives the name from a `#N` or `!Name:` line, cut to the length of a title.
    pub fn name(&self) -> Option<String> {
        self.header.about.name.as_deref().map(excerpt)
    }

    /// Gives the whole name, the authors and the comments.
    #[cfg(program)]
    pub fn about(&self) -> &About {
        &self.header.about
    }

    pub fn population(&self) -> Population {
        self.canvas.population()
    }

    pub fn has_both_colours(&self) -> bool {
        !self.population().has_extinction()
    }

    #[cfg(program)]
    pub fn into_stamp(self) -> Result<Stamp, PatternError> {
        self.into_cells().map(Stamp::new)
    }

    /// Gives the live cells in their colours, with no room around them.
    #[cfg(program)]
    pub fn into_cells(self) -> Result<SparseGrid, PatternError> {
        let Extent { corner, size } = self.canvas.bounds().unwrap_or(Extent::of_cell(Point::default()));
        draw(self.canvas, corner, Shape::plane(size))
    }
}

fn draw(canvas: CellCanvas, corner: Point, shape: Shape) -> Result<SparseGrid, PatternError> {
    if let Some(Extent { size: pattern, .. }) = canvas.bounds()
        && !canvas.fits(corner, shape.size)
    {
        return Err(PatternError::DoesNotFit {
            pattern,
            field: shape.size,
        });
    }
    Ok(canvas.draw(corner, shape)?)
}

async fn read_body(body: &mut dyn Body, lines: &mut Lines<'_>, pattern: &mut Pattern) -> Result<(), PatternError> {
    let mut last_number = 1;
    let mut words = None;
    let mut bytes = Slices::of(1 << 18);
    while let Some(line) = lines.next()? {
        bytes.count(1 + line.text.len()).await;
        let before = body.progress(pattern);
        let is_words =
            before > 0 && !line.text.starts_with(['#', '!', '@']) && !body.is_data(&line) && body.is_words(&line);
        if line.is_fence() || is_words {
            words = is_words.then_some(line);
            break;
        }
        if line.continued && !body.may_break_anywhere() {
            return Err(Defect::LineTooLong.at(line.number));
        }
        if !line.text.is_empty() {
            last_number = line.number;
        }
        if let Flow::End = body.read(&line, pattern).map_err(|defect| defect.at(line.number))? {
            break;
        }
        if body.progress(pattern) != before {
            lines.note_progress();
        }
    }
    body.finish(pattern).map_err(|defect| defect.at(last_number))?;
    look_after_the_end(body, words, lines, &mut pattern.header)
}

/// Reads what follows a pattern. More data after words makes those words damage. After any other end, it gets a notice.
fn look_after_the_end(
    body: &dyn Body,
    words: Option<Line>,
    lines: &mut Lines<'_>,
    header: &mut Header,
) -> Result<(), PatternError> {
    /// After the end mark, Golly may keep a whole rule file.
    const RULE_FILE: &str = "@RULE";
    while let Some(line) = lines.next()?.filter(|line| !line.text.starts_with(RULE_FILE)) {
        if let Some(words) = words.as_ref()
            && body.is_data(&line)
        {
            return Err(Defect::Interruption(excerpt(&words.text)).at(words.number));
        }
        let could_be_cells = body.is_data(&line)
            || Header::is_rle_header(&line.text)
            || (life_105::Life105::is_row(&line.text) && line.text.contains('O'));
        let may_hold_cells = words.is_some() && line.may_hold_cells();
        if could_be_cells || may_hold_cells {
            let notice = || {
                format!(
                    "{} and what follows were left out, because the pattern had ended",
                    line.named()
                )
            };
            header.notices.add_once(notice);
        }
    }
    Ok(())
}

/// Reads bare RLE data onto a field of a known shape.
pub fn grid_from_rle_data(data: &str, shape: Shape, most_cells: u64) -> Result<SparseGrid, BadCells> {
    let mut canvas = CellCanvas::default();
    match rle::Rle::default().feed(data, &mut canvas)? {
        Flow::End if canvas.population().total() > most_cells => Err(BadCells::TooMany),
        Flow::End => Ok(draw(canvas, Point::default(), shape)?),
        Flow::More => Err(BadCells::CutOff),
    }
}
