//! Files that programs write: the right cells, or a message that names the doubt.

use super::*;

/// Gives the same text with other line ends, encodings and indentation.
fn saved_again(text: &str) -> Vec<Vec<u8>> {
    let each_line = |change: fn(&str) -> String| text.lines().map(change).collect::<String>();
    let mut texts = vec![
        text.to_owned(),
        text.trim_end().replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\u{2028}"),
        format!("\u{feff}\n{text}\n\n"),
        format!("Here it is, from the café's PC:\n```json\n{text}```\nEnjoy it!\n"),
        each_line(|line| format!("\t  {line} \n")),
        each_line(|line| format!("{}\n", line.trim())),
        each_line(|line| format!("> {}\n", line.replace(' ', "\u{a0}"))),
    ];
    texts.extend(serde_json::from_str::<serde_json::Value>(text).map(|json| json.to_string()));
    texts.iter().flat_map(|text| encodings(text)).collect()
}

/// Gives a CSV file as other spreadsheets export it.
fn exported_again(text: &str) -> [String; 5] {
    let quoted = |line: &str| format!("\"{}\"\n", line.replace(',', "\",\""));
    [
        text.replace(',', "\t"),
        text.replace(',', ", "),
        format!("sep=;\n{}", text.replace(',', ";").replace('.', ",")),
        text.lines().map(quoted).collect(),
        format!("My pattern,,\n,,\n{},,\n", text.replace('\n', ",,\n")),
    ]
}

#[test]
fn the_samples_of_programs_and_tables_give_their_cells_however_they_are_saved() {
    for (path, expected) in ["programs", "tables"].into_iter().flat_map(samples) {
        let text = fs::read_to_string(&path).unwrap();
        let mut forms = saved_again(&text);
        let is_table = path.parent().unwrap().ends_with("tables");
        if is_table && path.extension().is_some_and(|extension| extension == "csv") {
            forms.extend(exported_again(&text).map(String::into_bytes));
        }
        // Writing JSON again sorts its keys, which makes another pattern the first.
        let has_several = path.ends_with("first-of-several.json");
        forms.retain(|bytes| !has_several || bytes.starts_with(b"{\n"));
        for bytes in forms {
            let shown = format!("{path:?} as {:?}", String::from_utf8_lossy(&bytes));
            match read(&bytes) {
                Err(error) => {
                    let names_a_line = error.to_string().starts_with("line ");
                    assert!(
                        expected["refused"] == true && (names_a_line || is_table),
                        "{error}: {shown}"
                    );
                }
                Ok((found, notices)) => {
                    assert!(
                        expected["refused"] != true && found == colours_in(&expected),
                        "{found:?}: {shown}"
                    );
                    let is_in_doubt = expected["ambiguous"] == true || has_several;
                    assert_eq!(!notices.is_empty(), is_in_doubt, "{notices:?}: {shown}");
                }
            }
        }
    }
}

#[test]
fn a_glider_is_read_in_any_usual_language() {
    for text in [
        "import numpy as np\n# It's a glider [sic]\nglider = np.array([[0, 1, 0],  # top\n  [0, 0, 1],\n  [1, 1, 1]], dtype=np.uint8)\nprint(glider[0][1])",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "let g: Vec<Vec<bool>> = vec![vec![false, true, false], vec![false, false, true], vec![true, true, true]];",
        "const G: &[&[u8]] = &[&[0, 1, 0], &[0, 0, 1], &[1, 1, 1]];",
        "class A {\n  /* [1, 1] */\n  int[][] g = new int[][] {\n    new int[] {0, 1, 0},\n    new int[] {0, 0, 1},\n    new int[] {1, 1, 1},\n  };\n}",
        "export const glider = { name: 'Glider', cells: [{x: 1, y: 0}, {x: 2, y: 1}, {x: 0, y: 2}, {x: 1, y: 2}, {x: 2, y: 2}] };",
        "cells = listOf(Cell(row = 0, col = 1), Cell(row = 1, col = 2), Cell(row = 2, col = 0), Cell(row = 2, col = 1), Cell(row = 2, col = 2))",
        "NEAR = [(-1,-1), (-1,0), (-1,1), (0,-1), (0,1), (1,-1), (1,0), (1,1)]\nG = {(1,0), (2,1), (0,2), (1,2), (2,2)}\nx = 0",
        "g = [0 1 0; 0 0 1; 1 1 1];",
        "let g = [| [|0;1;0|]; [|0;0;1|]; [|1;1;1|] |]",
        "(def g [[0 1 0] [0 0 1] [1 1 1]])",
        "g = [[_, X, _], [_, _, X], [X, X, X]]",
        "g = [“ * ”, “  *”, “***”]",
        "int g[] = {\n0, 1, 0,\n0, 0, 1,\n1, 1, 1\n};",
        r#"{"width": 3, "cells": [0, 1, 0, 0, 0, 1, 1, 1, 1]}"#,
        r#"{"frames": [[[0, 1, 0], [0, 0, 1], [1, 1, 1]], [[1, 0, 1], [0, 1, 1], [0, 1, 0]]]}"#,
        r#"[{"x":1,"y":0,"alive":true},{"x":0,"y":0,"alive":false},{"x":2,"y":1},{"x":0,"y":2},{"x":1,"y":2},{"x":2,"y":2}]"#,
        r#"{"live": ["1,0", "2,1", "0,2", "1,2", "2,2"]}"#,
        r#"{"rle": "bo$2bo$3o!"}"#,
        r#"{"picture": ".O.\n..O\nOOO"}"#,
        "| 0 | 1 | 0 |\n|---|---|---|\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "P1 # by hand\n3\n3 0 1 0 0 0 1 1 1 1",
        "https://catagolue.hatsya.com/object/xq4_456/b3s23",
        "1 0 the tail\n2 1\n0 2\n1 2\n2 2 // the nose",
        // These were never a program's.
        "It starts at [(1, 0), (2, 1)] and moves on:\n.O.\n..O\nOOO",
        "xq4_153\n.O.\n..O\nOOO",
        "P1\n.O.\n..O\nOOO",
    ] {
        assert_eq!(accepted(text).0, glider(), "{text}");
    }
}

#[test]
fn an_apgcode_has_runs_of_empty_columns_and_further_strips() {
    let cells = vec![[0, 0], [0, 6], [3, 0], [7, 0], [12, 0], [18, 0]];
    assert_eq!(accepted("xp2_1w1x1y01y11z2").0, [cells, vec![]]);
}

#[test]
fn what_is_not_a_whole_pattern_is_refused_with_its_line() {
    for (text, message) in [
        (
            "[[0,1,0],\n[0,\n7,1],\n[1,1,1]]",
            "line 3: this cannot be read as a row",
        ),
        ("g = [\n[0,1],\n[1,1],\nmake_row(1),\n[1,1]]", "line 4: "),
        ("g = [[0,1,0],\n[0,0,1],\n[0]*3]", "line 3: "),
        ("g = [[0,1,0],\n[0,0,1],\n[1,1,1],", "line 3: "),
        ("[[1,5],\n[2,6],\nnull]", "line 3: this cannot be read as an x, y pair"),
        (
            "[\".O.\",\n\"..X\",\n\"OOO\"]",
            "line 2: \"X\" is not one of the two marks",
        ),
        ("TRUE,FALSE\nTRUE,MAYBE\nTRUE,TRUE\nFALSE,TRUE", "line 2: "),
        (
            "P1\n3 3\n010 001 11",
            "line 3: data cut off: the picture has 8 of its 9 bits",
        ),
        ("P1\n2 1\n01\n1", "line 4: the picture has more bits"),
        ("row,col\nn/a,0\n1,1\n2,1\n2,2\n0,2", "line 2: "),
        ("xs5_33", "of 5 cells, but holds 4"),
        ("xq4_15y", "not a whole apgcode"),
        ("#Life 1.05\n.*\n..*\n***  the last row", "line 4: "),
        (".O?\n..O\nOOO", "line 1: "),
        ("int main() {\n  int a[3];\n  return 0;\n}\n*", "not a pattern"),
        ("[[0,0],[1,70000]]", "must fit in 65,536"),
    ] {
        assert_is_refused(text, message);
    }
    assert_is_refused("[".repeat(5_000_000), "the limit is 120 levels");
    assert_is_refused(
        format!("{}1{}", r#"{"a":"#.repeat(121), "}".repeat(121)),
        "the limit is 120 levels",
    );
    assert_is_refused(
        gzipped(format!("[{}", "[0,1,0],\n".repeat(4_000_000)).as_bytes()),
        "32 MiB",
    );
}

/// A wrong line end or a lost digit may make another good pattern. Stray characters and lost lines of brackets must not.
#[test]
fn a_mangled_file_gives_the_same_cells_or_a_message() {
    const SCRAPS: [&str; 12] = [
        "?",
        "q",
        "é",
        "\u{7}",
        "~",
        "[",
        "]",
        "}",
        "\"",
        "<",
        " ? ",
        "\nfoo(1)\n",
    ];
    let mut random = Random::new(1);
    let mut silent = Vec::new();
    for (path, expected) in samples("programs")
        .into_iter()
        .filter(|(_, expected)| expected["refused"] != true)
    {
        let original = fs::read_to_string(&path).unwrap();
        let known_notices = accepted(&original).1.len();
        for _ in 0..400 {
            let mut text = original.clone();
            let at = random.below(text.len() as u32) as usize;
            if random.one_in(4) && original.contains('[') {
                text.truncate(at);
            } else {
                text.insert_str(at, random.pick(&SCRAPS).unwrap());
            }
            // An apgcode has no redundancy, so one more letter is one more column.
            let is_other_code =
                original.starts_with('x') && text.trim().chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            if let Ok((found, notices)) = read(&text)
                && found != colours_in(&expected)
                && notices.len() <= known_notices
                && !is_other_code
            {
                silent.push(text);
            }
        }
    }
    assert_none_changed_in_silence(&silent);
}

#[test]
fn the_name_the_comments_and_the_rule_come_with_the_cells() {
    for text in [
        "#N Pair\n#C Two\u{1b}cells\nx = 2, y = 2, rule = HighLife\n2o$2o!",
        r#"{"name": "Pair", "description": "Two\ncells", "rule": "23/36", "rows": ["**", "**"]}"#,
    ] {
        let pattern = pattern(text);
        let (rule, about) = (pattern.rule().unwrap(), pattern.about());
        assert_eq!(
            (about.name.as_deref(), &about.comments[..], rule.to_string()),
            (Some("Pair"), &["Two cells".to_owned()][..], "B36/S23".into())
        );
        assert_eq!((pattern.notices().len(), pattern.notices_under(rule).len()), (1, 0));
    }
}
