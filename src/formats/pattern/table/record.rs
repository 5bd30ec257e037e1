//! A line of a table, cut into its fields.

use std::collections::VecDeque;

use crate::formats::pattern::Line;
use crate::formats::pattern::entries::TableEntry;
use crate::life::Point;

/// What may stand between the fields, the surest first. Any run of blanks counts as one space.
pub const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b' '];

/// Cuts lines at one delimiter. The lines come one by one, since prose and quoting may surround a table.
pub struct Splitter {
    pub delimiter: u8,
    reader: csv::Reader<VecDeque<u8>>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .terminator(csv::Terminator::Any(b'\n'))
            .from_reader(VecDeque::new());
        Self { delimiter, reader }
    }

    fn fields_of(&mut self, text: &str, leading_tabs: usize) -> Option<csv::StringRecord> {
        let mut fields = csv::StringRecord::new();
        if text.trim().is_empty() {
            return Some(fields);
        }
        let input = self.reader.get_mut();
        match self.delimiter {
            b' ' => input.extend(text.split_whitespace().collect::<Vec<_>>().join(" ").as_bytes()),
            // The line has lost the blank fields that it starts with.
            b'\t' => input.extend(std::iter::repeat_n(b'\t', leading_tabs).chain(text.bytes())),
            _ => input.extend(text.as_bytes()),
        }
        input.push_back(b'\n');
        if self.reader.read_record(&mut fields).is_err() || fields.as_slice().contains('\n') {
            // An open quote has taken the reader to the end of its input.
            *self = Self::new(self.delimiter);
            return None;
        }
        Some(fields)
    }

    pub fn split(&mut self, line: &Line) -> Record {
        // A quote that is never closed is a slip, since no value of a pattern has a line break in it.
        let fields = self.fields_of(&line.text, line.leading_tabs);
        let fields = fields.or_else(|| self.fields_of(&line.text.replace('"', ""), line.leading_tabs));
        let fields = fields.unwrap_or_default();
        let mut entries: Vec<TableEntry> = fields.iter().map(TableEntry::of).collect();
        while entries.pop_if(|last| *last == TableEntry::Blank).is_some() {}
        let is_commented_out = line.is_comment() && entries.first() == Some(&TableEntry::Text);
        let mut record = Record {
            fields,
            entries,
            is_row: false,
        };
        record.is_row = !is_commented_out && !line.is_fence() && record.looks_like_a_row(self.delimiter);
        record
    }
}

/// One line of a table, as fields.
pub struct Record {
    pub fields: csv::StringRecord,
    /// What the fields hold, without any blank ones at the end.
    pub entries: Vec<TableEntry>,
    /// Whether it is meant as values, though some may be damaged.
    pub is_row: bool,
}

impl Record {
    pub fn entry(&self, column: usize) -> TableEntry {
        self.entries.get(column).copied().unwrap_or(TableEntry::Blank)
    }

    pub fn text(&self, column: usize) -> &str {
        self.fields
            .get(column)
            .unwrap_or_default()
            .trim_matches([' ', '\t', '"', '\''])
    }

    /// Gives the whole numbers in this column and the next as an x and a y.
    pub fn pair(&self, column: usize) -> Option<Point> {
        let (x, y) = (self.entry(column).number()?, self.entry(column + 1).number()?);
        Some(Point { x, y })
    }

    /// Gives the number of columns up to the last that is not blank.
    pub fn width(&self) -> usize {
        self.entries.len()
    }

    pub fn filled(&self) -> impl Iterator<Item = TableEntry> {
        self.entries.iter().copied().filter(|&entry| entry != TableEntry::Blank)
    }

    fn looks_like_a_row(&self, delimiter: u8) -> bool {
        if self.fields.len() == 1 {
            return matches!(self.text(0), "0" | "1" | "2")
                || matches!(self.entry(0), TableEntry::Mark(_) if delimiter == b'\t');
        }
        let texts = self.filled().filter(|&entry| entry == TableEntry::Text).count();
        let values = self.filled().count() - texts;
        // Where dead cells are blank, a row may have one live cell beside its label or its damage.
        let is_sparse =
            delimiter != b' ' && self.fields.len() > 2 && self.filled().any(|entry| entry.state().is_some());
        values > texts || (values == texts && is_sparse)
    }
}
