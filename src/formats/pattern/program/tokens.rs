//! Source code cut into the few kinds of token that all usual languages share.

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    /// An opening bracket, with the one that would close it.
    Open(char),
    Close(char),
    Comma,
    Semicolon,
    /// What stands between a key and its value.
    Assign,
    Number(f64),
    Text(&'a str),
    Word(&'a str),
    Other,
}

/// What starts a comment that runs to the end of the line, in one language or another.
pub const COMMENT_MARKS: [&str; 4] = ["#", "//", "-- ", "%"];

/// Gives each token with its line. Comments are left out.
pub struct Tokens<'a> {
    rest: &'a str,
    comment_marks: &'a [&'a str],
    line: u32,
    /// Whether the last token ended in a letter or a digit, with no blank after it.
    is_after_word: bool,
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str, comment_marks: &'a [&'a str]) -> Self {
        Self {
            rest: text,
            comment_marks,
            line: 1,
            is_after_word: false,
        }
    }

    fn take_bytes(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.matches('\n').count() as u32;
        taken
    }

    fn length_until(&self, is_end: impl Fn(char) -> bool) -> usize {
        self.rest.find(is_end).unwrap_or(self.rest.len())
    }

    fn skip_blanks_and_comments(&mut self) {
        loop {
            let length = match self.rest.strip_prefix("/*") {
                Some(comment) => comment.find("*/").map_or(self.rest.len(), |end| end + 4),
                None if self.comment_marks.iter().any(|mark| self.rest.starts_with(mark)) => {
                    self.length_until(|c| matches!(c, '\n' | '\r'))
                }
                // Bars are part of the brackets in some languages.
                None => self.length_until(|c| !c.is_whitespace() && c != '|'),
            };
            if length == 0 {
                return;
            }
            self.take_bytes(length);
            self.is_after_word = false;
        }
    }

    /// Gives the text in the quotes that the rest starts with, and the length of it all.
    /// A quote that is not closed on its line is an apostrophe.
    fn quoted(&self, opening: char) -> Option<(&'a str, usize)> {
        const QUOTES: [&[char]; 2] = [&['"', '“', '”'], &['\'', '‘', '’']];
        let quotes = QUOTES
            .into_iter()
            .find(|quotes| quotes.contains(&opening) && !self.is_after_word)?;
        let inside = &self.rest[opening.len_utf8()..];
        let (end, closing) = inside
            .char_indices()
            .find(|(_, c)| quotes.contains(c) || matches!(c, '\n' | '\r'))?;
        quotes
            .contains(&closing)
            .then(|| (&inside[..end], opening.len_utf8() + end + closing.len_utf8()))
    }

    /// Gives the length of the text in triple quotes that the rest starts with, quotes and all.
    fn triple_quoted(&self) -> Option<usize> {
        let quotes = ["\"\"\"", "'''"]
            .into_iter()
            .find(|quotes| self.rest.starts_with(quotes))?;
        Some(self.rest[quotes.len()..].find(quotes)? + 2 * quotes.len())
    }

    /// Gives the next token and its length.
    fn peek(&self, first: char) -> (Token<'a>, usize) {
        if let Some(length) = self.triple_quoted() {
            // Its lines have lost their indentation here, so a picture in it is for the reader of pictures.
            return (Token::Other, length);
        }
        if let Some((text, length)) = self.quoted(first) {
            return (Token::Text(text), length);
        }
        let unsigned = self
            .rest
            .strip_prefix('-')
            .filter(|_| !self.is_after_word)
            .unwrap_or(self.rest);
        if unsigned.starts_with(|c: char| c.is_ascii_digit()) {
            let digits = unsigned.find(|c| !is_in_word(c) && c != '.').unwrap_or(unsigned.len());
            // An exponent may have a sign, as in 1.0e+00.
            let (mantissa, rest) = unsigned.split_at(digits);
            let exponent = rest.strip_prefix(['+', '-']).filter(|_| mantissa.ends_with(['e', 'E']));
            let digits = digits + exponent.map_or(0, |rest| 1 + rest.bytes().take_while(u8::is_ascii_digit).count());
            let number = &self.rest[..self.rest.len() - unsigned.len() + digits];
            // Digits after a zero are a row of cells, or octal, but not the number that they spell.
            let is_padded = unsigned.starts_with('0') && unsigned[1..].starts_with(|c: char| c.is_ascii_digit());
            let token = if is_padded {
                Token::Other
            } else {
                number.parse().map_or(Token::Other, Token::Number)
            };
            return (token, number.len());
        }
        let token = match first {
            _ if is_in_word(first) => {
                let word = &self.rest[..self.length_until(|c| !is_in_word(c) && !matches!(c, '.' | '!'))];
                return (Token::Word(word), word.len());
            }
            _ if self.rest.starts_with("::") => return (Token::Word("::"), 2),
            _ if self.rest.starts_with("=>") || self.rest.starts_with(":=") => return (Token::Assign, 2),
            '&' | '@' => Token::Word("&"),
            '[' => Token::Open(']'),
            '{' => Token::Open('}'),
            '(' => Token::Open(')'),
            ']' | '}' | ')' => Token::Close(first),
            ',' => Token::Comma,
            ';' => Token::Semicolon,
            '=' | ':' => Token::Assign,
            _ => Token::Other,
        };
        (token, first.len_utf8())
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (u32, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_blanks_and_comments();
        let (token, length) = self.peek(self.rest.chars().next()?);
        self.is_after_word = self.take_bytes(length).ends_with(is_in_word);
        Some((self.line, token))
    }
}
