//! Reading the flags from the query of a page's address, where they stand without their dashes.

use clap::{Args, FromArgMatches};

use super::{WindowArgs, WrongCall};
use crate::platform::text::excerpt;

impl WindowArgs {
    /// Reads the flags from a query's pairs. Keys that name no flag are left out, since sites add their own to the
    /// links that they show.
    pub fn from_query(pairs: &[(String, String)]) -> Result<Self, WrongCall> {
        let command = Self::augment_args(clap::Command::new("page").no_binary_name(true).args_override_self(true));
        let mut arguments = Vec::new();
        for (key, value) in pairs {
            let Some(flag) = command.get_arguments().find(|flag| flag.get_long() == Some(key)) else {
                continue;
            };
            match (flag.get_action().takes_values(), value.to_lowercase().as_str()) {
                (true, _) => arguments.push(format!("--{key}={value}")),
                (false, "" | "1" | "true") => arguments.push(format!("--{key}")),
                (false, "0" | "false") if key == "wrap" => arguments.push("--no-wrap".into()),
                (false, "0" | "false") => {}
                (false, _) => return Err(WrongCall(format!("{key} is 1 or 0, not \"{}\"", excerpt(value)))),
            }
        }
        let matches = command.try_get_matches_from(arguments);
        matches
            .and_then(|matches| Self::from_arg_matches(&matches))
            .map_err(in_one_line)
    }
}

fn in_one_line(error: clap::Error) -> WrongCall {
    const LONGEST: usize = 200;
    let text = error.to_string();
    let cause = text
        .trim_start_matches("error: ")
        .split("\n\n")
        .next()
        .unwrap_or_default();
    let words: Vec<_> = cause.split_whitespace().collect();
    WrongCall(words.join(" ").replace("'--", "'").chars().take(LONGEST).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::EngineChoice;
    use crate::game::{Preset, Speed};
    use crate::life::{Shape, Size};

    fn read(query: &str) -> Result<WindowArgs, WrongCall> {
        let pair = |part: &str| {
            let (key, value) = part.split_once('=').unwrap_or((part, ""));
            (key.to_owned(), value.to_owned())
        };
        WindowArgs::from_query(&query.split('&').map(pair).collect::<Vec<_>>())
    }

    #[test]
    fn a_query_gives_what_the_flags_would() {
        let flags =
            read("preset=huge&utm_source=x&preset=large&seed=5&limit=200&speed=0&engine=gpu&turns=0&wrap=0").unwrap();
        assert_eq!((flags.seed, flags.engine), (Some(5), EngineChoice::Gpu));
        let settings = flags.over(Preset::Classic.settings(), false).unwrap();
        assert_eq!(
            (settings.shape, settings.limit, settings.speed, settings.in_turns),
            (
                Shape::plane(Size::square(512)),
                Some(200),
                Some(Speed::Unlimited),
                false
            )
        );
        assert!(read("turns").unwrap().turns);
    }

    #[test]
    fn a_wrong_value_is_named() {
        let cause = |query| read(query).unwrap_err().0;
        assert!(cause("preset=vast").starts_with("invalid value 'vast' for 'preset"));
        assert_eq!(cause("turns=maybe"), "turns is 1 or 0, not \"maybe\"");
    }
}
