//! The readers on real files, on the ways in which text gets mangled, and on export.

mod programs;
mod rules;
mod tables;
mod typed;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use serde_json::Value;

use super::*;
use crate::engine::tests::{check, random_field, shapes};
use crate::formats::{Label, write_rle, written};
use crate::life::{Cell, Edges, Grid, Player, Random, Size};

const GLIDERS: [&str; 5] = [
    "#N Glider\n#C by Richard Guy\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "bo$2bo$3o\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    "#Life 1.05\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n1 1\n",
];

/// The x and y of the red cells and of the blue ones, each sorted.
type Colours = [Vec<[u32; 2]>; 2];

fn sorted_by_colour(cells: impl Iterator<Item = (Cell, Player)>) -> Colours {
    let mut colours = Colours::default();
    cells.for_each(|(cell, owner)| colours[owner.index()].push([cell.x, cell.y]));
    colours.iter_mut().for_each(|cells| cells.sort_unstable());
    colours
}

/// Gives the cells that an entry of `expected.json` lists, either as `red` and `blue` or as plain `cells`.
fn colours_in(expected: &Value) -> Colours {
    [expected.get("cells").unwrap_or(&expected["red"]), &expected["blue"]].map(|list| {
        let mut cells: Vec<[u32; 2]> = serde_json::from_value::<Option<_>>(list.clone())
            .unwrap()
            .unwrap_or_default();
        cells.sort_unstable();
        cells
    })
}

fn glider() -> Colours {
    [vec![[0, 2], [1, 0], [1, 2], [2, 1], [2, 2]], vec![]]
}

/// Gives a file's cells and its notices.
fn read(bytes: impl AsRef<[u8]>) -> Result<(Colours, Vec<String>), PatternError> {
    let pattern = Pattern::read(bytes.as_ref())?;
    pattern.check_states()?;
    let notices = pattern.notices();
    Ok((sorted_by_colour(pattern.into_cells()?.owned_cells()), notices))
}

/// Gives the cells and the notices of a file that must be accepted.
fn accepted(bytes: impl AsRef<[u8]>) -> (Colours, Vec<String>) {
    read(&bytes).unwrap_or_else(|error| panic!("{error} in {:?}", String::from_utf8_lossy(bytes.as_ref())))
}

fn assert_is_glider(bytes: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    assert_eq!(accepted(&bytes), (glider(), vec![]), "{shown:?}");
}

fn pattern(text: impl AsRef<[u8]>) -> Pattern {
    Pattern::read(text.as_ref()).unwrap()
}

fn field(text: impl AsRef<[u8]>, choice: FieldChoice) -> Grid {
    pattern(text).into_field(choice).unwrap().to_grid().unwrap()
}

fn sized(side: u32) -> FieldChoice {
    FieldChoice {
        size: Some(Size::square(side)),
        ..FieldChoice::default()
    }
}

fn assert_is_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let field = Pattern::read(bytes.as_ref()).and_then(|pattern| pattern.into_field(FieldChoice::default()));
    let message = field.expect_err(cause).to_string();
    assert!(message.contains(cause), "{message:?} lacks {cause:?}");
}

fn assert_none_changed_in_silence(texts: &[String]) {
    let some = &texts[..texts.len().min(20)];
    assert!(
        texts.is_empty(),
        "{} changed in silence, such as {some:#?}",
        texts.len()
    );
}

/// Gives a text as UTF-8, gzipped, and as both kinds of UTF-16.
fn encodings(text: &str) -> [Vec<u8>; 4] {
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    [
        text.into(),
        gzipped(text.as_bytes()),
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
    ]
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Gives each file in a folder of `tests/patterns`, with its entry in `expected.json`.
fn samples(folder: &str) -> Vec<(PathBuf, Value)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/patterns")
        .join(folder);
    let expected: serde_json::Map<_, _> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(expected.len() + 1, fs::read_dir(&folder).unwrap().count());
    expected
        .into_iter()
        .map(|(name, expected)| (folder.join(name), expected))
        .collect()
}

#[test]
fn the_sample_files_give_their_cells_and_a_doubtful_one_names_a_line() {
    for (path, expected) in ["accept", "typed"].into_iter().flat_map(samples) {
        let bytes = fs::read(&path).unwrap();
        let (mut found, notices) = accepted(&bytes);
        // The typed samples list their cells without colours.
        if expected.get("cells").is_some() {
            found = [found.concat(), vec![]];
            found[0].sort_unstable();
        }
        let is_excused = expected["ambiguous"] == true && notices.iter().any(|notice| notice.starts_with("line "));
        assert!(found == colours_in(&expected) || is_excused, "{path:?}: {found:?}");
        field(bytes, FieldChoice::default());
    }
}

#[test]
fn the_bad_sample_files_are_refused_with_their_cause() {
    for (path, cause) in samples("reject") {
        assert_is_refused(fs::read(path).unwrap(), cause.as_str().unwrap());
    }
}

#[test]
fn the_borderline_sample_files_load_and_say_what_differs() {
    // The product's own tests open the largest, under a limit on the memory.
    for (path, _) in samples("decide").into_iter().filter(|(path, _)| !is_huge(path)) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let run = pattern(fs::read(&path).unwrap()).into_run(FieldChoice::default(), false, UsualField::SMALL_TORUS);
        let found = run.map_err(|error| error.to_string()).map(|run| {
            assert_eq!((run.field.population().blue, run.notices), (0, vec![]), "{name}");
            (run.rule.to_string(), run.field.population().red)
        });
        match name {
            "klein_bottle.rle" => assert!(found.unwrap_err().contains(":K30*,20 is a Klein bottle")),
            "other_rule.rle" => assert_eq!(found, Ok(("B36/S23".into(), 5))),
            "rule_in_comment.cells" => assert_eq!(found, Ok(("B36/S23".into(), 12))),
            "no_live_cells.rle" => assert_eq!(found, Ok(("B3/S23".into(), 0))),
            "corners.rle" => assert_eq!(found, Ok(("B3/S23".into(), 2))),
            _ => assert_eq!(found, Ok(("B3/S23".into(), 5)), "{name}"),
        }
    }
}

fn is_huge(path: &Path) -> bool {
    path.ends_with("pairs-32MiB.json.gz")
}

#[test]
fn every_format_survives_every_way_of_saving_and_pasting() {
    let pastes: [fn(&str) -> String; 12] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', "\r\r\n"),
        |text| text.replace('\n', "\u{2028}"),
        |text| format!("\u{feff}\n \n{}", text.trim_end()),
        |text| {
            text.lines()
                .map(|line| format!("\u{a0}\t {} \u{200b}\n", line.replace(' ', "\u{a0}")))
                .collect()
        },
        |text| text.lines().map(|line| format!("> {line}\n")).collect(),
        |text| format!("Here is my café pattern:\n```text\n{text}```\nIt costs $5!"),
        |text| format!("[code]{}[/code]", text.trim_end()),
        |text| format!("{text}\nEnjoy, and tell me what you think.\nBob\n"),
        |text| text.replace('-', "\u{2212}"),
    ];
    for text in GLIDERS.iter().flat_map(|text| pastes.map(|paste| paste(text))) {
        encodings(&text).iter().for_each(assert_is_glider);
    }
}

#[test]
fn a_byte_of_another_encoding_changes_no_cell_in_silence() {
    let unmarked: Vec<u8> = GLIDERS[0].encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_is_refused(unmarked, "byte order mark");
    let named = b"!Name: Andr\xe9\n.O\n..O\nOOO";
    assert_eq!(pattern(named).name().unwrap(), "Andr\u{fffd}");
    assert_is_glider(named);
    assert_eq!(accepted(b"\xb7O\xb7\n\xb7\xb7O\nOOO").0, glider());
    // In Windows-1252 these are a dash and three dots.
    assert_is_refused(b"#Life 1.06\n0 0\n\x961 0\n1 1", "line 3");
    assert_is_refused(b"OO..\n\x85O\n.OOO", "line 2");
    assert_is_glider(b"#C Andr\xe9\nx\xa0=\xa03, y = 3\nbo$2bo$3o!");
}

#[test]
fn headers_may_be_spelled_in_many_ways() {
    for header in [
        "X=3,Y=3,RULE=b3/s23\n",
        "x = 3, y = 3, rule = Life ",
        "x = 3, y = 3 ",
        "x=0, y=0, rule = S23 / B3\n",
        "#r 23/3\n#R -1 -1\n#P 0 0\n",
        "x = 3, y = 3, rule = B3/S23:t64, 64\n",
        "x = 99999999999999999999999, y = 1, rule = 23/3\n",
    ] {
        assert_is_glider(format!("{header}bo$2bo$3o!"));
    }
}

#[test]
fn short_remarks_around_a_pattern_are_not_cells() {
    for remark in ["***", "Bob!", "1.", "1970", "..."] {
        assert_is_glider(format!("{remark}\n{}", GLIDERS[0]));
    }
    for remark in ["by JHC, 1970", "Wow!", "--", "1970."] {
        assert_is_glider(format!("{}\n{remark}\n", GLIDERS[2]));
    }
}

#[test]
fn rle_may_break_anywhere() {
    let data = "12bo$13bo$11b3o!";
    for (header, at) in ["", "x = 14, y = 3\n", "x = 14, y = 3,\nrule = B3/S23\n"]
        .into_iter()
        .flat_map(|header| (0..data.len()).map(move |at| (header, at)))
    {
        assert_is_glider(format!("{header}{}\n\n{}", &data[..at], &data[at..]));
    }
}

#[test]
fn data_may_start_on_the_line_of_the_header() {
    assert_is_glider(b"x = 3, y = 3 bo\n$2bo$3o!");
    assert_is_glider(b"x = 3, y = 3, rule = B3/S23 bo\n$2bo$3o!");
}

#[test]
fn damage_is_refused_with_its_line() {
    for (text, message) in [
        ("x = 3, y = 3\nbo$\n2b?o$3o!", "line 3: RLE data cannot hold"),
        (
            "x = 3, y = 3\nbo$\nsome lines are missing\n2bo$3o!",
            "line 3: \"some lines are missing\" stands in the middle",
        ),
        ("x = 3, y = 3\n", "line 1: data cut off"),
        (".O\n..X\nOOO", "line 2: \"..X\" is not a row"),
        (".O\n..O\nOO?", "line 3: \"OO?\" is not a row"),
        ("x = 3, y = 3\n3b$3b", "no live cell"),
        ("AAB.\nABC.", "line 2: \"ABC.\" is not a row"),
        ("x = 3, y = 3, rule = B3/S23:T2,2\no!", "each side must be from 3"),
        ("#CXRLE Pos=3,0\nx = 3, y = 1, rule = B3/S23:P8,8\n3o!", "does not fit"),
        ("#Life 1.06\n0 0\n0 65536", "line 3: pattern too large"),
        ("\x1b[2Jhello there", "\"?[2Jhello there\""),
    ] {
        assert_is_refused(text, message);
    }
    let packed = gzipped(GLIDERS[0].as_bytes());
    assert_is_refused(&packed[..packed.len() - 6], "gzip");
    assert_is_refused(gzipped(&vec![b' '; 40 << 20]), "32 MiB");
}

#[test]
fn the_field_comes_from_the_choice_then_the_file_then_a_margin() {
    let first_cell = |grid: Grid| (grid.shape(), grid.live_cells().next().unwrap().0);
    let bounded = "x = 3, y = 1, rule = B3/S23:P9,6\n3o!";
    assert_eq!(
        first_cell(field(bounded, FieldChoice::default())),
        (Shape::plane(Size::new(9, 6)), Cell { x: 3, y: 3 })
    );
    let choice = FieldChoice {
        edges: Some(Edges::Torus),
        ..sized(20)
    };
    assert_eq!(
        first_cell(field(bounded, choice)),
        (Shape::torus(Size::square(20)), Cell { x: 9, y: 10 })
    );
    let loose = "#CXRLE Pos=900,900\nx = 3, y = 1\n3o!";
    assert_eq!(
        first_cell(field(loose, FieldChoice::default())),
        (Shape::torus(Size::new(131, 129)), Cell { x: 64, y: 64 })
    );
    assert_eq!(first_cell(field(loose, choice)).1, Cell { x: 9, y: 10 });
}

#[test]
fn mangled_files_never_panic() {
    let mut originals: Vec<Vec<u8>> = ["accept", "reject", "decide", "typed", "programs", "tables"]
        .into_iter()
        .flat_map(samples)
        .filter(|(path, _)| !is_huge(path))
        .map(|(path, _)| fs::read(path).unwrap())
        .collect();
    originals.extend(GLIDERS.map(Vec::from));
    let scraps = [
        "$",
        "!",
        "\n",
        "\r",
        "#P ",
        "#r ",
        ":",
        ":T",
        ",",
        "-",
        "999",
        "9223372036854775807",
        "é",
        "\u{a0}",
        "x=",
        "rule=",
        "p",
        "`",
        "\0",
        "\n5 1 1 1 1\n",
        "#L ",
        "[",
        "]",
        "{",
        ")",
        "\"",
        "'",
        "/*",
        ";",
        "=",
        "\t",
        " ",
    ];
    check(
        4000,
        (prop::sample::select(originals), any::<u64>()),
        |(mut bytes, seed)| {
            let mut random = Random::new(seed);
            for _ in 0..=random.below(4) {
                let at = random.below(bytes.len() as u32 + 1) as usize;
                let end = bytes.len().min(at + random.below(4) as usize);
                let scrap = if random.one_in(4) {
                    vec![random.bits() as u8]
                } else {
                    Vec::from(*random.pick(&scraps).unwrap())
                };
                bytes.splice(at..end, scrap);
            }
            match Pattern::read(&bytes[..]) {
                Ok(pattern) => {
                    let population = pattern.population();
                    let field = pattern.into_field(sized(300));
                    assert!(field.is_err() || field.is_ok_and(|grid| grid.population() == population));
                }
                Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
            }
        },
    );
}

#[test]
fn export_and_import_round_trip_exactly() {
    check(200, (shapes(Size::new(1400, 30)), any::<u64>()), |(shape, seed)| {
        let mut grid = random_field(shape, &mut Random::new(seed));
        (seed as u32 % 3..shape.size.width).for_each(|x| grid.set(Cell { x, y: 1 }, Some(Player::Blue)));
        let text = written(|out| write_rle(&grid, Label::OF_MATCH, out));
        let is_tidy = |line: &str| line.len() <= 70 && !line.ends_with(|c: char| c.is_ascii_digit());
        assert!(text.lines().skip(2).all(is_tidy));
        assert!(field(text, FieldChoice::default()) == grid);
    });
}

#[test]
fn a_line_of_megabytes_is_read_in_pieces() {
    let text = format!("x = 1, y = 1\n{}!", format!("{}$", "10b12o".repeat(2000)).repeat(200));
    assert_eq!(pattern(text).population().red, 12 * 2000 * 200);
}
