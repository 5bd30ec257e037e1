//! Numbers and foreign text, as messages show them.

/// Writes 1234567 as "1,234,567".
pub fn with_commas(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Makes foreign text safe to quote in a message: short, and free of control characters.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let printable = |c: char| if c.is_control() || is_invisible(c) { '?' } else { c };
    let mut short: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}

/// Writes 101 as "1:41".
#[cfg(program)]
pub fn minutes_and_seconds(seconds: u64) -> String {
    format!("{}:{:02}", with_commas(seconds / 60), seconds % 60)
}

/// Whether a character shows nothing itself, and may hide or reorder the text around it.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
        | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}'
        | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e0fff}')
}

/// Spells control characters and invisible ones out, as JSON does, so that the text is one line and moves no cursor.
#[cfg(program)]
pub fn escape_invisible(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c.is_control() || is_invisible(c) {
            escaped.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Gives text from a file as one line of a few hundred characters at most, with a space for whatever cannot be seen.
#[cfg(program)]
pub fn one_line(text: &str) -> String {
    const LONGEST: usize = 400;
    on_one_line(text.trim()).chars().take(LONGEST).collect()
}

/// Gives text as one line of any length, with a space for whatever cannot be seen.
pub fn on_one_line(text: &str) -> String {
    let shown = |c: char| {
        if c.is_control() || c.is_whitespace() || is_invisible(c) {
            ' '
        } else {
            c
        }
    };
    text.chars().map(shown).collect()
}

#[test]
fn escaped_json_means_the_same_and_holds_nothing_invisible() {
    let name = "a\u{202e}b\u{e0041}炸";
    let json = escape_invisible(&serde_json::json!(name).to_string());
    assert_eq!(json, r#""a\u202eb\udb40\udc41炸""#);
    assert_eq!(serde_json::from_str::<String>(&json).unwrap(), name);
}
