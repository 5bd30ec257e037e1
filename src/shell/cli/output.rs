//! Results to standard output and files, and progress to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::OutputArgs;
use super::{Unconfirmed, WrongCall};
use crate::engine::{Engine, EngineKind};
use crate::formats::pattern::PatternError;
use crate::formats::{Label, write_labelled_field, write_png, write_rle};
use crate::game::{CellDrop, Ending, Game, MatchLog, Outcome, Press, Reason, Start, Venue};
use crate::life::{Player, Rule};
use crate::net::{Invite, Reach};
use crate::platform::Storage;
use crate::platform::native::{Disk, Wait, is_same_file};
use crate::platform::slices::in_one_go;
use crate::platform::terminal::tell;
use crate::platform::text::{escape_invisible, with_commas};
use crate::play::LinkView;
use crate::play::files::Site;

/// Prints to standard output. A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    let lines: Vec<_> = text.to_string().split('\n').map(escape_invisible).collect();
    match writeln!(io::stdout(), "{}", lines.join("\n")) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write to standard output")
        }
        _ => Ok(()),
    }
}

/// Gives a bar that is shown only on a terminal, and goes when it is dropped.
pub fn progress_bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template)
        .expect("a valid template")
        .progress_chars("=> ");
    let bar = ProgressBar::new(length)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

pub fn generations_bar(length: u64) -> ProgressBar {
    progress_bar(length, "[{bar:30}] generation {human_pos} of {human_len}, {eta} left")
}

pub fn cannot_read(path: &Path) -> String {
    if path == Path::new("-") {
        "cannot read standard input".into()
    } else {
        format!("cannot read {}", path.display())
    }
}

/// Gives the advice that ends the message about a refused pattern, if a flag would open it.
pub fn flag_that_opens(refusal: &PatternError) -> &'static str {
    match refusal {
        PatternError::Unsupported {
            what,
            opens_as_cells: true,
        } if what.is_of_grid() => ". --size WxH opens its cells on another field",
        PatternError::Unsupported {
            opens_as_cells: true, ..
        } => ". --rule B3/S23 opens its cells under Life's rule",
        _ => "",
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes the file that a flag names, if it was given.
pub fn write_if_named(
    path: Option<&Path>,
    mut write: impl FnMut(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    Disk.write_whole(path, &mut write).with_context(|| cannot_write(path))
}

pub fn refuse_to_replace<'a>(written: &Path, kept: impl IntoIterator<Item = &'a Path>) -> Result<(), WrongCall> {
    if kept.into_iter().any(|kept| is_same_file(written, kept)) {
        return Err(WrongCall(format!(
            "{} is named twice, and one file would replace the other",
            written.display()
        )));
    }
    Ok(())
}

impl OutputArgs {
    /// Catches a mistyped path before a long run rather than after it. `other` is one more output, and
    /// `input` may be replaced only by `--out`, and only if it is a pattern too.
    pub fn check_paths(&self, input: &Path, input_is_pattern: bool, other: Option<&PathBuf>) -> anyhow::Result<()> {
        let paths: Vec<_> = self.png.iter().chain(other).chain(&self.out).collect();
        for (index, path) in paths.iter().enumerate() {
            let is_same_kind = input_is_pattern && self.out.is_some() && index + 1 == paths.len();
            let kept = paths[..index]
                .iter()
                .map(|path| path.as_path())
                .chain((!is_same_kind).then_some(input));
            refuse_to_replace(path, kept)?;
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            ensure!(
                folder.is_none_or(Path::is_dir),
                "{}: its folder does not exist",
                cannot_write(path)
            );
            ensure!(!path.is_dir(), "{}: it is a folder", cannot_write(path));
        }
        Ok(())
    }

    /// Writes the files and prints the result. One that fails does not stop the others.
    pub fn report(&self, game: &Game, ending: Option<Ending>, engine: &mut Engine) -> anyhow::Result<()> {
        let label = label_of(game.log());
        let rle = write_if_named(self.out.as_deref(), |out| {
            if engine.shape().is_endless() {
                let cells = engine.read_sparse().wait().map_err(io::Error::other)?;
                return in_one_go(write_labelled_field(&cells, label, out));
            }
            write_rle(&engine.read().wait().map_err(io::Error::other)?, label, out)
        });
        let png = write_if_named(self.png.as_deref(), |out| {
            in_one_go(write_png(&engine.read().wait().map_err(io::Error::other)?, out))
        });
        if self.json {
            let mut json = as_json(game, ending, engine.kind());
            // A field with no edges has grown since the start.
            json["width"] = engine.shape().size.width.into();
            json["height"] = engine.shape().size.height.into();
            if game.log().venue() != Venue::Here {
                json["agreed"] = game.log().ending().is_some_and(|end| end.outcome.is_some()).into();
            }
            print(json)?
        } else {
            print(as_text(game, ending))?
        }
        rle.and(png)
    }
}

/// Gives the rule that an exported field names. A run under Life that began with two colours keeps theirs, whichever
/// are left.
fn label_of(log: &MatchLog) -> Label<'static> {
    let had_blue = !matches!(log.start(), Start::Field(field) if field.population().blue == 0);
    if had_blue && log.settings().base_rule == Rule::LIFE {
        Label::OF_MATCH
    } else {
        Label::of_settings(log.settings())
    }
}

/// Prints the result of a match over the network, as far as it got. An unconfirmed one is an error too.
///
/// `is_cut_off` says that this end has given up on a match under way, whose end it never heard.
pub fn report_linked(
    log: MatchLog,
    link: &LinkView,
    engine: EngineKind,
    is_cut_off: bool,
    is_json: bool,
) -> anyhow::Result<()> {
    let last = log.checkpoints().last().copied();
    let mut game = Game::new(log);
    if let Some(last) = last {
        game.generation = last.generation;
        game.population = last.population;
    }
    let mut ending = game.log().ending();
    let is_unconfirmed = is_cut_off || (ending.is_some() && !link.is_agreed());
    if is_unconfirmed {
        // It counts as abandoned, whatever its log says. The output does not name the absentee.
        let reason = Reason::Abandonment(link.side.map_or(Player::Red, Player::rival));
        ending = Some(Ending { outcome: None, reason });
    }
    if is_json {
        let mut json = as_json(&game, ending, engine);
        json["side"] = link.side.map(Player::id).into();
        json["agreed"] = link.is_agreed().into();
        print(json)?;
    } else {
        print(as_text(&game, ending))?;
    }
    ensure!(!is_unconfirmed, Unconfirmed);
    Ok(())
}

fn as_json(game: &Game, ending: Option<Ending>, engine: EngineKind) -> serde_json::Value {
    let is_past = |press: &&Press| press.generation < game.generation;
    let presses = game.presses().list().iter().take_while(is_past);
    let drops = game.drops().within(0..game.generation).iter();
    serde_json::json!({
        "width": game.settings().shape.size.width,
        "height": game.settings().shape.size.height,
        "wrap": game.settings().shape.edges.wraps(),
        "generation": game.generation,
        "red": game.population.red,
        "blue": game.population.blue,
        "outcome": ending.and_then(|ending| ending.outcome).map(Outcome::id),
        "reason": ending.map(|ending| ending.reason.id()),
        "presses": presses.map(|&press| game.presses().describe(press)).collect::<Vec<_>>(),
        "drops": drops.map(CellDrop::describe).collect::<Vec<_>>(),
        "engine": engine.id(),
    })
}

fn as_text(game: &Game, ending: Option<Ending>) -> String {
    let verdict = match ending.map(|ending| (ending.outcome, ending.reason.id())) {
        Some((_, reason)) if game.settings().is_open_ended => format!("Stopped ({reason})"),
        Some((Some(Outcome::Win(player)), reason)) => format!("{player} wins ({reason})"),
        Some((Some(Outcome::Draw), reason)) => format!("A draw ({reason})"),
        Some((None, reason)) => format!("Unconfirmed ({reason})"),
        None if game.settings().is_open_ended => "Sandbox".into(),
        None => "Undecided".into(),
    };
    let [generation, red, blue] = [game.generation, game.population.red, game.population.blue].map(with_commas);
    format!("{verdict} at generation {generation}: RED {red}, BLUE {blue}")
}

/// Prints the invite. A link comes with it for a game on the internet, since a page can follow no other.
pub fn tell_invite(invite: &Invite, site: Option<&Site>) {
    tell(format_args!("invite: {invite}"));
    if let Some(site) = site.filter(|_| invite.address.reach() == Reach::Internet) {
        tell(format_args!("link: {}", site.link_to_game(invite)));
    }
}
