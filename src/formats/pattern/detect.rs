//! The one place that decides between the formats, from a file's first lines.

use super::apgcode::Apgcode;
use super::bell::Bell;
use super::cell_list::{CellList, is_size_of, leading_pair, noted_pair};
use super::header::Header;
use super::life_105::Life105;
use super::lines::{Line, Lines};
use super::macrocell::Macrocell;
use super::marks::CellMarks;
use super::mcell::MCell;
use super::pbm::Pbm;
use super::picture::TypedPicture;
use super::printed::Printed;
use super::rle::Rle;
use super::table::CsvTable;
use super::{Body, Defect, Pattern, PatternError, program};
use crate::platform::text::excerpt;

/// The most lines that are looked at, comments apart, in a file that does not name its format.
const SAMPLE_LINES: usize = 2000;
const SAMPLE_BYTES: usize = 1 << 20;

type Reader = Box<dyn Body>;

/// Reads up to the first line of data, and gives the reader for that data.
/// A format that can be read only whole is read here, and then there is no reader.
pub fn detect(lines: &mut Lines<'_>, pattern: &mut Pattern) -> Result<Option<Reader>, PatternError> {
    let header = &mut pattern.header;
    let mut sample: Vec<Line> = Vec::new();
    let mut bytes = 0;
    let mut has_comment = false;
    while sample.len() < SAMPLE_LINES
        && bytes < SAMPLE_BYTES
        && let Some(line) = lines.next()?
    {
        refuse_other_formats(&line)?;
        if let Some(reader) = named_by(&line) {
            // In source code, such a line sets a variable.
            if !Header::is_rle_header(&line.text) || !program::is_evident(&sample) {
                leave_out_above_header(&sample, header);
                return reader(line, lines, header).map(Some);
            }
            lines.put_back(line);
            break;
        }
        if line.text.starts_with('#') && Life105::block_start(&line.text).is_none() {
            header
                .read_comment(&line.text)
                .map_err(|defect| defect.at(line.number))?;
        }
        header.read_description(&line.text);
        has_comment |= line.is_comment();
        // A lone "!" may be the end of RLE data.
        let could_end_rle = line.text == "!" && !sample.is_empty();
        if (could_end_rle || !is_plain_comment(&line)) && (!line.text.is_empty() || !sample.is_empty()) {
            bytes += line.text.len();
            sample.push(line);
        }
    }
    if program::is_evident(&sample) {
        return program::read(sample, lines, pattern).map(|()| None);
    }
    if let Some(printed) = Printed::of(&sample) {
        sample.extend(lines.rest()?);
        return printed.read(&sample, pattern).map(|()| None);
    }
    let is_other_rows =
        Pbm::start_in(&sample).is_some() || sample.iter().any(|line| Life105::block_start(&line.text).is_some());
    if !is_other_rows && let Some((start, table)) = CsvTable::start_in(&sample, &mut header.notices) {
        sample.drain(start..).rev().for_each(|line| lines.put_back(line));
        return Ok(Some(Box::new(table)));
    }
    let mut filled = sample.iter().filter(|line| !line.text.is_empty());
    if let (Some(only), None) = (filled.next(), filled.next())
        && only.text.contains([',', ';', '\t'])
        && !only.text.contains(char::is_numeric)
        && CsvTable::could_be_heading(&only.text)
    {
        return Err(Defect::OnlyHeading.at(only.number));
    }
    let (start, reader) = guess(&sample, header).ok_or_else(|| refusal(&sample, has_comment))?;
    for line in sample[..start].iter().filter(|line| line.may_hold_cells()) {
        header.notices.leave_out(line);
    }
    sample.drain(start..).rev().for_each(|line| lines.put_back(line));
    Ok(Some(reader))
}

/// Whether a line is a comment that cannot also be a row of `#` marks, or a heading as numpy writes it.
fn is_plain_comment(line: &Line) -> bool {
    let is_words = line.is_comment() && line.is_remark() && line.text.contains(' ');
    let is_heading = || line.text.starts_with("# ") && CsvTable::could_be_heading(&line.text);
    line.text.starts_with('!') || (is_words && !line.starts_like_a_row_of_hashes() && !is_heading())
}

type Opener = fn(Line, &mut Lines<'_>, &mut Header) -> Result<Reader, PatternError>;

/// Gives the reader for a line that names a format.
fn named_by(line: &Line) -> Option<Opener> {
    let start: String = line
        .text
        .chars()
        .filter(|c| !c.is_whitespace())
        .take(9)
        .collect::<String>()
        .to_ascii_lowercase();
    Some(match start.as_str() {
        _ if Header::is_rle_header(&line.text) => open_rle,
        _ if start.starts_with("#life1.0") => open_life,
        _ if start.starts_with("[m2]") => |_, _, _| Ok(Box::new(Macrocell::default())),
        _ if start.starts_with("#mcell") => |_, _, _| Ok(Box::new(MCell::default())),
        _ => return None,
    })
}

/// Gives a notice of each line above a header that may hold cells, unless it is a lone number or a rule of stars.
fn leave_out_above_header(above: &[Line], header: &mut Header) {
    let doubtful: Vec<_> = above.iter().filter(|line| line.may_hold_cells()).collect();
    let is_ornament = |text: &str| {
        text.parse::<u16>().is_ok() || text.chars().all(|c| c.is_ascii_punctuation() && text.starts_with(c))
    };
    if !matches!(doubtful[..], [only] if is_ornament(&only.text)) {
        doubtful.into_iter().for_each(|line| header.notices.leave_out(line));
    }
}

/// Gives the reader for Life 1.05 or 1.06. Their files often carry each other's number, so the data decides.
fn open_life(_: Line, lines: &mut Lines<'_>, header: &mut Header) -> Result<Reader, PatternError> {
    let mut block = None;
    while let Some(line) = lines.next()? {
        if Life105::block_start(&line.text).is_some() {
            block = Some(line);
        } else if line.is_comment() {
            header.read_description(&line.text);
            header
                .read_comment(&line.text)
                .map_err(|defect| defect.at(line.number))?;
        } else if Header::is_rle_header(&line.text) {
            return open_rle(line, lines, header);
        } else if !line.text.is_empty() {
            let is_rows = Life105::is_row(&line.text);
            lines.put_back(line);
            block.into_iter().for_each(|line| lines.put_back(line));
            return Ok(if is_rows {
                Box::new(Life105::default())
            } else {
                Box::new(CellList)
            });
        }
    }
    Ok(Box::new(CellList))
}

/// Finds, in a file with no header, the line at which the data starts and the reader for it.
fn guess(sample: &[Line], header: &mut Header) -> Option<(usize, Reader)> {
    let first = |test: &dyn Fn(&str) -> bool| sample.iter().position(|line| test(&line.text));
    let data: Vec<usize> = (0..sample.len())
        .filter(|&index| sample[index].may_hold_cells())
        .collect();
    if let Some(start) = Pbm::start_in(sample) {
        return Some((start, Box::new(Pbm::default())));
    }
    if let Some(start) = Apgcode::start_in(sample) {
        return Some((start, Box::new(Apgcode)));
    }
    if let Some(evident) = first(&|text| Rle::is_evident(text) && !Bell::is_evident(text)) {
        // A line break may have cut the data too early for its start to be evident.
        let is_fragment = |line: &Line| line.text.is_empty() || (Rle::is_plausible(&line.text) && !line.is_prose());
        let start = start_of_run(&sample[..evident], is_fragment);
        if !data
            .iter()
            .any(|&index| index < start && Life105::is_row(&sample[index].text) && sample[index].text.len() > 3)
        {
            return Some((start, Box::new(Rle::new(header.states))));
        }
    }
    if let Some(evident) = first(&Bell::is_evident) {
        return Some((
            data.first().map_or(evident, |&start| start.min(evident)),
            Box::new(Bell::default()),
        ));
    }
    if let Some((block, row)) = first(&|text| Life105::block_start(text).is_some()).zip(first(&Life105::is_row)) {
        return Some((block.min(row), Box::new(Life105::default())));
    }
    if let Some((start, list)) = guess_cell_list(sample, &data, header) {
        return Some((start, Box::new(list)));
    }
    let rows_from = end_of_size_lines(sample, &data);
    let marks = CellMarks::learn(&sample[rows_from..], &mut header.notices)?;
    if is_mostly_other_text(&sample[rows_from..], &marks) {
        return None;
    }
    let is_start = |line: &Line| {
        !line.is_fence()
            && (marks.is_row(&line.text) || line.text.starts_with(|c| marks.is_mark(c)) || line.may_hold_cells())
    };
    let mut start = rows_from + sample[rows_from..].iter().position(is_start)?;
    // What stands before a fence around the rows is no part of them.
    let first_row = rows_from + sample[rows_from..].iter().position(|line| marks.is_row(&line.text))?;
    start = sample[..first_row]
        .iter()
        .rposition(Line::is_fence)
        .map_or(start, |fence| start.max(fence + 1));
    Some((start, Box::new(TypedPicture::new(marks))))
}

/// Gives the place from which all lines to the end pass a test.
fn start_of_run(lines: &[Line], test: impl Fn(&Line) -> bool) -> usize {
    lines.iter().rposition(|line| !test(line)).map_or(0, |other| other + 1)
}

/// Gives the line of the first cell, if most of the data are pairs.
fn guess_cell_list(sample: &[Line], data: &[usize], header: &mut Header) -> Option<(usize, CellList)> {
    let could_be_row = |line: &&Line| line.is_comment() && !line.text.contains(char::is_alphabetic);
    let pairs: Vec<_> = sample
        .iter()
        .enumerate()
        .filter_map(|(index, line)| Some((index, noted_pair(&line.text)?)))
        .collect();
    let (&(first, first_pair), others) = pairs.split_first()?;
    if 2 * pairs.len() <= data.len() + sample.iter().filter(could_be_row).count() {
        return None;
    }
    let start = start_of_run(&sample[..first], |line| leading_pair(&line.text).is_some());
    let could_be_heading =
        |line: &&Line| line.text.contains([',', ';', '\t']) && line.text.len() < 24 && !line.is_comment();
    if let Some(heading) = sample[..start].iter().rfind(could_be_heading) {
        header.notices.add(format!(
            "{} names no known columns, so the pairs were read as x, y",
            heading.named()
        ));
    }
    if start == first && is_size_of(first_pair, others.iter().map(|&(_, cell)| cell)) {
        return Some((start + 1, CellList));
    }
    if pairs
        .iter()
        .all(|(_, cell)| (0..=1).contains(&cell.x) && (0..=1).contains(&cell.y))
    {
        header.notices.add(format!(
            "{} and the rest were read as x y pairs, though they could be rows",
            sample[start].named()
        ));
    }
    Some((start, CellList))
}

/// Whether the lines that could be rows are no pattern, because they stand among more code, or are in odd marks.
fn is_mostly_other_text(lines: &[Line], marks: &CellMarks) -> bool {
    let (rows, others): (Vec<&Line>, Vec<&Line>) = lines
        .iter()
        .filter(|line| !line.text.is_empty() && !line.is_fence())
        .partition(|line| marks.is_row(&line.text));
    let code = others
        .iter()
        .filter(|line| line.text.contains(['{', '}', '[', ']', '=', '<']) && !line.is_comment());
    let has_brackets_for_cells = "[]{}()".chars().any(|bracket| marks.is_mark(bracket));
    has_brackets_for_cells || code.count() > rows.len() || (!marks.is_sure() && others.len().max(1) >= rows.len())
}

/// Gives where a picture starts, after any size on its first line or two. "10 10" could be a row of 0 and 1, unless the
/// others are longer, or grouped otherwise.
fn end_of_size_lines(sample: &[Line], data: &[usize]) -> usize {
    let digits = |index: usize| sample[index].text.bytes().filter(u8::is_ascii_digit).count();
    let groups = |index: usize| {
        sample[index]
            .text
            .split(|c: char| !c.is_ascii_digit())
            .filter(|group| !group.is_empty())
            .count()
    };
    let is_size = |&&index: &&usize| {
        let numbers: Vec<_> = sample[index]
            .text
            .split([' ', '\t', ',', ';', 'x', '×'])
            .filter(|part| !part.is_empty())
            .collect();
        let is_number = |text: &&str| text.parse::<u16>().is_ok() && !text.starts_with('0');
        let could_be_row = !sample[index].text.contains(|c| ('2'..='9').contains(&c))
            && data.last().is_some_and(|&last| {
                digits(last) > 0 && groups(last) == groups(index) && digits(last) <= digits(index) + 1
            });
        (1..=2).contains(&numbers.len()) && numbers.iter().all(is_number) && !could_be_row
    };
    data.iter()
        .take(2)
        .take_while(is_size)
        .last()
        .map_or(0, |index| index + 1)
}

fn refusal(sample: &[Line], has_comment: bool) -> PatternError {
    let mut stray = sample
        .iter()
        .filter(|line| !line.text.is_empty() && !line.is_comment() && !line.is_fence());
    match stray.clone().find(|line| line.may_hold_cells()).or(stray.next()) {
        Some(line) => Defect::UnknownFormat(excerpt(&line.text)).at(line.number),
        None if has_comment => PatternError::OnlyComments,
        None => PatternError::Empty,
    }
}

fn refuse_other_formats(line: &Line) -> Result<(), PatternError> {
    let start: String = line.text.chars().take(24).collect::<String>().to_ascii_lowercase();
    let starts = |marks: &[&str]| marks.iter().any(|mark| start.starts_with(mark));
    let cause = if starts(&["<!doctype", "<html", "<head", "<body", "<?xml"]) {
        "this is an HTML page, not a pattern: save the raw file instead"
    } else if starts(&["pk\x03\x04"]) {
        "this is a zip archive, not a pattern: unpack it first"
    } else if starts(&["{\\rtf"]) {
        "this is rich text, not a pattern: save it as plain text"
    } else if starts(&[crate::formats::REPLAY_MAGIC]) {
        "this is a replay, not a pattern: open it in the window or with the replay command"
    } else if line.text.contains('\0') {
        "this is a binary file, or UTF-16 with no byte order mark: save it as UTF-8"
    } else {
        return Ok(());
    };
    Err(Defect::OtherFormat(cause).at(line.number))
}

/// Reads a header, which may be wrapped. One with nothing after it is a file cut short, not an empty field.
fn open_rle(mut line: Line, lines: &mut Lines<'_>, header: &mut Header) -> Result<Reader, PatternError> {
    let cut_off = Defect::OnlyHeader.at(line.number);
    loop {
        if Header::is_rle_header(&line.text) {
            line.text = header
                .read_rle_header(&line.text)
                .map_err(|defect| defect.at(line.number))?
                .to_owned();
        }
        if !(line.text.is_empty() || line.text.starts_with('#') || line.is_fence()) {
            lines.put_back(line);
            return Ok(Box::new(Rle::new(header.states)));
        }
        header.read_description(&line.text);
        let Some(next) = lines.next()? else { return Err(cut_off) };
        line = next;
    }
}
