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
    let printable = |c: char| if c.is_control() { '?' } else { c };
    let mut short: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}

/// Writes 101 as "1:41".
pub fn minutes_and_seconds(seconds: u64) -> String {
    format!("{}:{:02}", with_commas(seconds / 60), seconds % 60)
}
