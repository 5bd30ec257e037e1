//! Tables from spreadsheets and programs: the right cells in their colours, or a message that names the doubt.

use super::*;

#[test]
fn a_glider_is_read_from_any_usual_table() {
    for (text, has_doubt) in [
        // pandas, R and numpy.
        (",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1", false),
        ("   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1", false),
        ("0,1,2\n0,1,0\n0,0,1\n1,1,1", true),
        ("0,0,1,0\n1,0,0,1\n2,1,1,1", true),
        (
            "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
            false,
        ),
        (
            "\"V1\" \"V2\" \"V3\"\n\"1\" FALSE TRUE FALSE\n\"2\" FALSE FALSE TRUE\n\"3\" TRUE TRUE TRUE",
            false,
        ),
        (
            "\"x\" \"y\"\n\"1\" 1 0\n\"2\" 2 1\n\"3\" 0 2\n\"4\" 1 2\n\"5\" 2 2",
            false,
        ),
        (",x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2", false),
        (",0,1\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2", true),
        ("1e0 0e0\n2e0 1e0\n0e0 2e0\n1e0 2e0\n2e0 2e0", false),
        ("# row col alive\n0 1 1\n0 0 0\n1 2 1\n2 0 1\n2 1 1\n2 2 1", false),
        ("10.0,10.0\n1.0,0.0\n2.0,1.0\n0.0,2.0\n1.0,2.0\n2.0,2.0", true),
        // Spreadsheets.
        (",A,B,C\n1,,x,\n2,,,x\n3,x,x,x", false),
        ("\t1\n\t\t1\n1\t1\t1", false),
        ("FALSCH;WAHR;FALSCH\nFALSCH;FALSCH;WAHR\nWAHR;WAHR;WAHR", false),
        ("0,1,0\n\n0,0,1\n\n1,1,1", true),
        (
            "Generation 0\n0 1 0\n0 0 1\n1 1 1\nGeneration 1\n1 0 1\n0 1 1\n0 1 0",
            true,
        ),
        ("010\n001\n111\n\n101\n011\n010", true),
        // Further columns.
        ("x,y,colour\n1,0,red\n0,0,\n2,1,red\n0,2,red\n1,2,red\n2,2,red", true),
        (
            "id,Y,X,Status\n7,0,1,alive\n8,0,0,dead\n9,1,2,alive\n10,2,0,alive\n11,2,1,alive\n12,2,2,alive",
            false,
        ),
        ("x,y,is_dead\n1,0,no\n0,0,yes\n2,1,no\n0,2,no\n1,2,no\n2,2,no", false),
        ("x,y,z\n1,0,1\n0,0,0\n2,1,1\n0,2,1\n1,2,1\n2,2,1", true),
        ("x,y,note\n1,0,\"the tail, behind\"\n2,1,\n0,2,\n1,2,\n2,2,nose", true),
        (
            "x,y,colour\n1,0,black\n2,1,black\n0,2,black\n1,2,black\n2,2,black",
            true,
        ),
        ("gen,x,y\n0,1,0\n0,2,1\n0,0,2\n1,0,1\n0,1,2\n0,2,2", true),
        ("x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n\nx,y\n9,9", true),
        ("11,10,1\n10,10,0\n12,11,1\n10,12,1\n11,12,1\n12,12,1", true),
        ("[[11,10,1],[10,10,0],[12,11,1],[10,12,1],[11,12,1],[12,12,1]]", true),
        ("[[\"0\",\"1\",\"0\"],[\"0.0\",\"0\",\"1.0\"],[1e0,1,1]]", false),
        (
            "g = [[0, 1, 0], [0, 0, 1], [1.0e+00, 1, 1]]\nat = (x % 3, y % 3)  # wraps (twice",
            false,
        ),
        (
            "K = [[1,1,1],[1,0,1],[1,1,1]]\nG = [[0,1,0,0,0,0,0],[0,0,1,0,0,0,0],[1,1,1,0,0,0,0]]",
            true,
        ),
    ] {
        let (found, notices) = accepted(text);
        assert_eq!(found, glider(), "{text}");
        assert_eq!(!notices.is_empty(), has_doubt, "{notices:?} in {text}");
    }
}

#[test]
fn a_table_may_say_whose_each_cell_is() {
    for text in [
        "1,0,0,2\n0,0,0,0\n0,2,0,0",
        "x,y,player\n0,0,1\n3,0,2\n1,2,2\n1,1,0",
        "colour;x;y\nRED;0;0\nBlue;3;0\nB;1;2",
        "x,y,alive,team\n0,0,1,red\n3,0,1,blue\n1,2,1,blue\n2,2,0,",
        "0,0,red\n3,0,blue\n1,2,blue",
        r#"[{"x":0,"y":0,"player":1},{"x":3,"y":0,"player":2},{"x":1,"y":2,"player":"2"}]"#,
        r#"["1002","0000","0200"]"#,
    ] {
        assert_eq!(accepted(text).0, [vec![[0, 0]], vec![[1, 2], [3, 0]]], "{text}");
    }
}

#[test]
fn a_row_that_cannot_be_read_refuses_the_file() {
    for (text, message) in [
        ("#N/A, 1, 0\n0, 0, 1\n1, 1, 1", "line 1: the table has \"#N/A\""),
        ("0,1,0\n0,0,1\n#DIV/0!,#DIV/0!,#DIV/0!", "line 3: "),
        (",1,#REF!,\n1,,,1\n,1,1,", "line 1: "),
        ("0,1,0\n0,0.5,1\n1,1,1", "line 2: the table has \"0.5\""),
        ("0,1,0\n0,NA,1\n1,1,1", "line 2: "),
        ("0,1,0\n0,7,1\n1,1,1", "line 2: "),
        ("0,1,0\n0,O,1\n1,1,1", "line 2: "),
        ("x,y\n1,0\n2,\n3,4", "line 3: the table has a blank"),
        ("x,y\n1,\n2,\n3,", "line 2: the table has a blank"),
        ("x,y\n", "no rows"),
        (
            r#"{"version": 1, "power_ups": [], "field": {"cells": "A$A!"}}"#,
            "a sketch",
        ),
        ("x;y\n1;0\n1,000;2\n3;4", "line 3: "),
        ("x,y,alive\n1,0,1\n2,2,maybe\n3,4,1", "line 3: the table has \"maybe\""),
        ("x,y,colour\n1,0,red\n2,2,green", "line 3: the table has \"green\""),
        ("1 0\n#VALUE! 4\n3 4\n5 6", "line 2"),
        (
            r#"[{"x":1,"y":0,"colour":"red"},{"x":2,"y":2,"colour":"green"}]"#,
            "line 1: ",
        ),
    ] {
        assert_is_refused(text, message);
    }
}

#[test]
fn a_stray_character_in_a_table_changes_no_cell_in_silence() {
    const SCRAPS: [&str; 9] = ["?", "q", "é", "~", "\"", "#N/A", " ? ", "\n", "\n\n"];
    let mut random = Random::new(1);
    let mut silent = Vec::new();
    for (path, expected) in samples("tables") {
        let original = fs::read_to_string(&path).unwrap();
        let Ok((_, known_notices)) = read(&original) else {
            continue;
        };
        // Where dead cells are blank, a line break makes another good table. In Python, # starts a good comment.
        let is_harmless = |scrap: &&str| {
            (scrap.contains('\n') && path.ends_with("blank-dead-cells.csv"))
                || (scrap.contains('#') && path.extension().is_some_and(|extension| extension == "py"))
        };
        let scraps: Vec<&str> = SCRAPS.into_iter().filter(|scrap| !is_harmless(scrap)).collect();
        for _ in 0..300 {
            let mut text = original.clone();
            text.insert_str(random.below(text.len() as u32) as usize, random.pick(&scraps).unwrap());
            if read(&text).is_ok_and(|(found, notices)| found != colours_in(&expected) && notices == known_notices) {
                silent.push(text);
            }
        }
    }
    assert_none_changed_in_silence(&silent);
}

#[test]
fn a_grid_is_read_past_the_lines_that_showed_its_layout() {
    let rows: String = (0..3000).map(|row| format!("{row},0,1,0,2\n")).collect();
    let population = pattern(format!(",a,b,c,d\n{rows}")).population();
    assert_eq!((population.red, population.blue), (3000, 3000));
}
