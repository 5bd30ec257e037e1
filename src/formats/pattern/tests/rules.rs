//! A file runs under its own rule and on its own grid, or is refused by name. Its export says the same again.

use super::*;
use crate::formats::pattern::run::PatternRun;
use crate::formats::write_labelled_field;
use crate::life::Rule;

const ONE_COLOUR: &str = "bo$2bo$3o!";
const TWO_COLOURS: &str = "A.A$BAB!";

fn under(rule: &str, data: &str) -> String {
    format!("x = 3, y = 3, rule = {rule}\n{data}")
}

fn run(text: &str, choice: FieldChoice, wants_sandbox: bool) -> Result<PatternRun, PatternError> {
    Pattern::read(text.as_bytes())?.into_run(choice, wants_sandbox, UsualField::SMALL_TORUS)
}

fn by_default(text: &str) -> PatternRun {
    run(text, FieldChoice::default(), false).unwrap_or_else(|error| panic!("{error} in {text}"))
}

/// Gives the message, and whether the cells alone are on offer.
fn refused(text: &str, choice: FieldChoice, wants_sandbox: bool) -> (String, bool) {
    match run(text, choice, wants_sandbox) {
        Err(PatternError::Unsupported { what, opens_as_cells }) => (what.to_string(), opens_as_cells),
        other => panic!("{other:?} from {text}"),
    }
}

fn with_rule(rule: Rule) -> FieldChoice {
    FieldChoice {
        rule: Some(rule),
        ..FieldChoice::default()
    }
}

fn cells_only() -> FieldChoice {
    FieldChoice {
        cells_only: true,
        ..FieldChoice::default()
    }
}

#[test]
fn a_rule_may_be_typed_in_any_usual_way() {
    for (text, rule) in [
        ("HighLife", "B36/S23"),
        (" life ", "B3/S23"),
        ("Conway's Life", "B3/S23"),
        ("B3 / S23", "B3/S23"),
        ("day and night", "B3678/S34678"),
        ("23/36", "B36/S23"),
        ("B36/S23:T0,0", "B36/S23"),
    ] {
        let typed = read_rule(text).unwrap();
        assert_eq!((typed.rule.to_string(), typed.shape), (rule.into(), None), "{text}");
    }
    assert_eq!(
        read_rule("B36/S23:T20, 30").unwrap().shape,
        Some(Shape::torus(Size::new(20, 30)))
    );
    for text in ["", "B9/S2", "B3/S23:T2,2", "B3/S23:Tx", "B3/S23:é"] {
        assert!(read_rule(text).is_err(), "{text}");
    }
}

#[test]
fn what_the_game_lacks_is_refused_by_name_and_opens_only_by_choice() {
    for (rule, name, is_of_grid) in [
        ("345/2/4", "Generations", false),
        ("B2/S/C3", "Generations", false),
        ("B2-a/S12", "isotropic", false),
        ("B2cek3i_S12cei", "isotropic", false),
        ("B2/S013V", "von Neumann", false),
        ("B2/S34H", "hexagonal", false),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life", false),
        ("WireWorld", "WireWorld is a rule table", false),
        ("B013/S23", "B0", false),
        ("Immigration", "Immigration", false),
        ("B3/S23:K10*,10", "Klein bottle", true),
        ("B3/S23:C10,10", "cross-surface", true),
        ("B3/S23:S10", "sphere", true),
        ("B3/S23:T30+7,20", "shift", true),
        ("B3/S23:T0,68", "one way", true),
    ] {
        assert!(read_rule(rule).unwrap_err().to_string().contains(name), "{rule}");
        let (opens, does_not_open) = match is_of_grid {
            true => (sized(20), with_rule(Rule::LIFE)),
            false => (with_rule(Rule::LIFE), sized(20)),
        };
        for text in [under(rule, ONE_COLOUR), format!("!Rule: {rule}\n.O\n..O\nOOO")] {
            for choice in [FieldChoice::default(), does_not_open] {
                let (message, opens_as_cells) = refused(&text, choice, false);
                assert!(message.contains(name) && opens_as_cells, "{text}: {message}");
            }
            assert_eq!(run(&text, opens, false).unwrap().field.population().red, 5);
            let opened = run(&text, cells_only(), false).unwrap();
            assert!(opened.rule == Rule::LIFE && opened.field.shape().is_endless(), "{text}");
        }
    }
}

#[test]
fn a_dying_cell_is_never_blue() {
    assert_is_refused(under("345/2/4", "ABC!"), "345/2/4 is a Generations rule");
    for text in [
        under("/2/3", TWO_COLOURS),
        "#MCell 4.20\n#RULE 345/2/4\n#L AB$BA".into(),
        format!("#C [[ RULE B2/S/C3 ]]\n{TWO_COLOURS}"),
    ] {
        for choice in [FieldChoice::default(), with_rule(Rule::LIFE), cells_only()] {
            let (message, opens_as_cells) = refused(&text, choice, false);
            assert!(message.contains("Generations") && !opens_as_cells, "{message}");
        }
    }
    assert!(!refused(&format!("#C Rule: LifeHistory\n{TWO_COLOURS}"), cells_only(), false).1);
    let history = by_default(&under("LifeHistory", TWO_COLOURS));
    assert_eq!(history.field.population().total(), 3);
}

#[test]
fn a_rule_in_a_comment_counts_and_a_sentence_about_rules_does_not() {
    for (comment, rule) in [
        ("!Rule: B36/S23", "B36/S23"),
        ("! rule = 23/36", "B36/S23"),
        ("#C Rule B36/S23", "B36/S23"),
        ("#C Rule: HighLife (the one with a replicator)", "B36/S23"),
        ("#C Rule: Life without Death", "B3/S012345678"),
        ("#C Rules: a cousin of Life (B36/S23).", "B36/S23"),
        ("#C [[ ZOOM 4 RULE B36/S23 ]]", "B36/S23"),
        ("Rule: B36/S23", "B36/S23"),
        ("#C Rule 110 unit cell", "B3/S23"),
        ("#C Rules: born with 3, survives with 2/3", "B3/S23"),
        ("#C Ruler of the glider", "B3/S23"),
        ("#C It also works in B36/S23", "B3/S23"),
    ] {
        for text in [
            format!("{comment}\n.O\n..O\nOOO"),
            format!("x = 3, y = 3\n{ONE_COLOUR}\n{comment}"),
        ] {
            let run = by_default(&text);
            assert_eq!(
                (run.rule.to_string(), run.field.population().red),
                (rule.into(), 5),
                "{text}"
            );
        }
    }
    let torn = by_default(&format!("#C [[ RULE B36/S23 ]]\n{}", under("B3/S23", ONE_COLOUR)));
    assert!(torn.rule == Rule::LIFE && torn.notices[0].contains("B36/S23"));
}

#[test]
fn only_two_colours_under_life_make_a_match() {
    let high_life = read_rule("HighLife").unwrap().rule;
    let usual = FieldChoice::default();
    for (rule, data, choice, expected) in [
        ("B3/S23", ONE_COLOUR, usual, (true, Rule::LIFE)),
        ("B36/S23", ONE_COLOUR, usual, (true, high_life)),
        ("B36/S23", ONE_COLOUR, with_rule(Rule::LIFE), (true, Rule::LIFE)),
        ("LifeForTwo", TWO_COLOURS, usual, (false, Rule::LIFE)),
        ("Immigration", TWO_COLOURS, usual, (false, Rule::LIFE)),
        ("LifeForTwo", TWO_COLOURS, with_rule(high_life), (true, high_life)),
        ("LifeForTwo-B36S23", TWO_COLOURS, usual, (true, high_life)),
        ("B36/S23", TWO_COLOURS, with_rule(Rule::LIFE), (false, Rule::LIFE)),
    ] {
        let run = run(&under(rule, data), choice, false).unwrap();
        assert_eq!((run.is_sandbox, run.rule), expected, "{rule} {data}");
        assert_eq!(run.field.shape().is_endless(), run.is_sandbox);
    }
    let immigration = under("Immigration", TWO_COLOURS);
    assert!(refused(&immigration, usual, true).0.contains("Immigration"));
    assert!(run(&immigration, with_rule(Rule::LIFE), true).unwrap().is_sandbox);
}

#[test]
fn a_sandbox_has_edges_only_from_its_file_or_its_user() {
    let walled = FieldChoice {
        edges: Some(Edges::Plane),
        ..FieldChoice::default()
    };
    assert!(by_default(&under("B3/S23:T0,0", ONE_COLOUR)).field.shape().is_endless());
    assert_eq!(
        by_default(&under("B3/S23:T9,8", ONE_COLOUR)).field.shape(),
        Shape::torus(Size::new(9, 8))
    );
    assert_eq!(
        run(ONE_COLOUR, walled, true).unwrap().field.shape(),
        Shape::plane(Size::square(131))
    );
}

#[test]
fn an_export_with_no_edges_keeps_its_position_its_rule_and_its_whole_description() {
    let (name, long) = ("A long name ".repeat(9), "and so on ".repeat(90));
    let many: String = (0..150).map(|line| format!("#C line {line}\n")).collect();
    let text = format!(
        "#CXRLE Pos=-5000000,70\n#N {name}.\n#O Ada, 1970\n#C {long}.\n#C\n#C   indented\n{many}{}\n",
        under("B36/S23", ONE_COLOUR)
    );
    let about = pattern(&text).about().clone();
    let PatternRun { field, rule, .. } = by_default(&text);
    let grown = Shape::endless_with_margins(field.extent().unwrap(), Size::square(999), Size::square(0));
    for field in [field.reframed(grown), field] {
        let write = |out: &mut Vec<u8>| in_one_go(write_labelled_field(&field, Label::new(rule, &about), out));
        assert_eq!(written(write), text);
    }
}
