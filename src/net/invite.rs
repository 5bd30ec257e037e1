//! An invite: as the host writes it, and as people pass it on.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::address::{BadAddress, USUAL_PORT, internet_parts};
use super::secrets::BadCode;
use super::{Address, Code};
use crate::platform::text::is_invisible;

const LINK_MARK: &str = "#join=";
const LABEL: &str = "invite:";
const OPENING_MARKS: [char; 11] = ['"', '\'', '`', '<', '(', '“', '”', '‘', '„', '«', '»'];
const CLOSING_MARKS: [char; 11] = ['"', '\'', '`', '>', ')', '“', '”', '‘', '’', '«', '»'];
const PUNCTUATION: [char; 4] = ['.', ',', ';', '!'];

/// All that somebody needs to get into a game: where it is, and its code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub address: Address,
    pub code: Code,
}

/// Why a text is not an invite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadInvite {
    #[error("that is too long for an invite")]
    TooLong,
    #[error("the code is missing: it follows a / at the end, so paste all of the invite")]
    NoCode,
    #[error(transparent)]
    Address(#[from] BadAddress),
    #[error(transparent)]
    Code(#[from] BadCode),
}

impl Invite {
    /// The longest text in which an invite is looked for.
    pub const LONGEST_TEXT: usize = 2000;

    /// Gives what follows a page's address in a link to this game.
    pub fn fragment(&self) -> String {
        let code = utf8_percent_encode(self.code.as_str(), NON_ALPHANUMERIC);
        format!("{LINK_MARK}{}/{code}", self.address)
    }

    /// Whether a paste can only be meant as a way into a game, and not as a pattern.
    pub fn is_plainly_in(text: &str) -> bool {
        let is_one_line = !text.trim().contains('\n');
        let is_plain = |word: &str| {
            word.contains(LINK_MARK) || is_internet_invite(word) || (is_one_line && is_numeric_invite(word))
        };
        text.len() <= Self::LONGEST_TEXT && text.split_whitespace().any(is_plain)
    }

    /// Gives all that a text may mean, the likeliest first. A code that is given apart wins, and is exact.
    ///
    /// A made-up code survives capitals, spaces and punctuation. A chosen one may hold any of these, so it is tried as
    /// it stands too.
    pub fn readings(text: &str, code: Option<Code>) -> Result<Vec<Self>, BadInvite> {
        if text.len() > Self::LONGEST_TEXT {
            return Err(BadInvite::TooLong);
        }
        let in_link = from_link(text);
        let text = in_link.as_deref().unwrap_or_else(|| without_lead_in(text));
        let (address, written) = text.split_once('/').unzip();
        let address = read_address(address.unwrap_or(text))?;
        let codes = match (code, written) {
            (Some(code), _) => vec![code],
            (None, Some(written)) => read_codes(written)?,
            (None, None) => return Err(BadInvite::NoCode),
        };
        let invite = |code| Self {
            address: address.clone(),
            code,
        };
        Ok(codes.into_iter().map(invite).collect())
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.code)
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

fn from_link(text: &str) -> Option<String> {
    let (_, rest) = text.split_once(LINK_MARK)?;
    let is_foreign = |c: char| !c.is_ascii_alphanumeric() && !"%-_./:[]".contains(c);
    let data = rest.split(is_foreign).next()?.trim_end_matches('.');
    Some(percent_decode_str(data).decode_utf8_lossy().into_owned())
}

fn is_internet_invite(word: &str) -> bool {
    unwrapped(word).split('/').next().and_then(internet_parts).is_some()
}

fn is_numeric_invite(word: &str) -> bool {
    let is_numeric = |address: &str| address.parse::<SocketAddr>().is_ok() || address.parse::<IpAddr>().is_ok();
    unwrapped(word)
        .split_once('/')
        .is_some_and(|(address, _)| is_numeric(address))
}

/// An invite may come in the middle of a sentence.
fn without_lead_in(text: &str) -> &str {
    let text = unwrapped(text);
    let mut words = text.split_whitespace();
    let invite = words.find(|word| is_internet_invite(word) || is_numeric_invite(word));
    let start = invite.and_then(|word| text.find(word));
    start.map_or(text, |start| unwrapped(&text[start..]))
}

/// Takes off the label that the program prints, and quotes or brackets around the whole.
fn unwrapped(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_blank);
        text = if let Some(rest) = without_label(text) {
            rest
        } else if let Some(rest) = text.strip_prefix(OPENING_MARKS) {
            let before_punctuation = rest.trim_end_matches(is_blank).trim_end_matches(PUNCTUATION);
            before_punctuation.strip_suffix(CLOSING_MARKS).unwrap_or(rest)
        } else {
            return text;
        };
    }
}

fn without_label(text: &str) -> Option<&str> {
    let (label, rest) = text.split_at_checked(LABEL.len())?;
    // A computer may be called so.
    let is_port = rest.split('/').next()?.parse::<u16>().is_ok();
    (label.eq_ignore_ascii_case(LABEL) && !is_port).then_some(rest)
}

fn read_address(text: &str) -> Result<Address, BadAddress> {
    let text = text.replace(is_blank, "");
    let text = text.trim_end_matches(PUNCTUATION);
    text.parse().or_else(|cause| match text.parse::<Ipv6Addr>() {
        _ if internet_parts(text).is_some() => Err(cause),
        Ok(ip) => format!("[{ip}]:{USUAL_PORT}").parse(),
        Err(_) => format!("{text}:{USUAL_PORT}").parse(),
    })
}

fn as_made_up_code(written: &str) -> Option<Code> {
    let bare = written.replace(is_blank, "").to_lowercase();
    let bare = bare.trim_matches(|c: char| !c.is_alphanumeric());
    bare.parse().ok().filter(Code::looks_made_up)
}

fn read_codes(written: &str) -> Result<Vec<Code>, BadCode> {
    let tidy = as_made_up_code(written).or_else(|| as_made_up_code(written.split_whitespace().next()?));
    let mut codes: Vec<Code> = [tidy, written.trim().parse().ok(), written.parse().ok()]
        .into_iter()
        .flatten()
        .collect();
    codes.dedup();
    if codes.is_empty() {
        codes.push(written.parse()?);
    }
    Ok(codes)
}
