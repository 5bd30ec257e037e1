//! Typed pictures, macrocell, MCell and David Bell's format: the right cells, or a message.

use super::*;

/// Rows of cells, with a live one on each of the four sides.
type TypedRows = Vec<Vec<Option<Player>>>;

fn random_rows(random: &mut Random, colours: &[Player]) -> TypedRows {
    let [width, height] = [(); 2].map(|()| 3 + random.below(6) as usize);
    let mut cell = || {
        let colour = random.pick(colours).copied();
        if random.one_in(3) { colour } else { None }
    };
    let mut rows: TypedRows = (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect();
    rows[0][0] = Some(Player::Red);
    rows[0][1] = None;
    rows[height - 1][width - 1] = Some(Player::Red);
    rows
}

fn typed(rows: &TypedRows, [dead, red, blue]: [&str; 3], separator: &str, row_end: &str) -> String {
    let mark = |cell: &Option<Player>| cell.map_or(dead, |player| if player == Player::Red { red } else { blue });
    rows.iter()
        .map(|row| row.iter().map(mark).collect::<Vec<_>>().join(separator) + row_end)
        .collect()
}

fn live_cells(rows: &TypedRows) -> impl Iterator<Item = (Cell, Player)> {
    let numbered = rows.iter().zip(0..);
    numbered.flat_map(|(row, y)| {
        row.iter()
            .zip(0..)
            .filter_map(move |(&owner, x)| Some((Cell { x, y }, owner?)))
    })
}

fn in_a_random_form(random: &mut Random) -> (TypedRows, String) {
    const MARKS: [[&str; 2]; 9] = [
        [".", "O"],
        [".", "*"],
        ["0", "1"],
        [".", "X"],
        [".", "#"],
        ["-", "@"],
        [".", "0"],
        [" ", "*"],
        ["□", "■"],
    ];
    let form = random.below(12);
    let rows = random_rows(random, &Player::BOTH[..if form < 2 { 2 } else { 1 }]);
    let text = match form {
        0 => typed(&rows, [".", "A", "B"], "", "\n"),
        1 => format!("x = 0, y = 0\n{}!\n", typed(&rows, [".", "A", "B"], "", "$")),
        2 => format!("x = 9, y = 9\n{}!\n", typed(&rows, ["b", "x", ""], "", "$\n")),
        3 => format!(
            "#MCell 4.20\n#RULE 23/3\n#L {}\n",
            typed(&rows, [".", "A", ""], "", "$")
        ),
        4 => format!("[M2]\n{}\n4 0 0 0 1\n", typed(&rows, [".", "*", ""], "", "$")),
        5 => format!(
            "! a pattern\n2k3h@!\n{}",
            typed(&rows, [".", "O", ""], "", "\n")
                .replace("...", "3.")
                .replace("OO", "2O")
        ),
        6 => live_cells(&rows)
            .map(|(Cell { x, y }, _)| format!("{x},{y}\n"))
            .collect(),
        _ => {
            let [dead, live] = *random.pick(&MARKS).unwrap();
            let separator = if dead == " " {
                ""
            } else {
                random.pick(&["", "", ",", ";", " ", "\t", ", "]).unwrap()
            };
            let (width, height) = (rows[0].len(), rows.len());
            let size = [
                String::new(),
                format!("{width} {height}\n"),
                format!("{height}\n{width}\n"),
            ];
            format!(
                "{}{}",
                random.pick(&size).unwrap(),
                typed(&rows, [dead, live, ""], separator, "\n")
            )
        }
    };
    (rows, text)
}

#[test]
fn a_random_pattern_in_any_form_with_prose_around_it_gives_the_same_cells_or_a_message() {
    const BEFORE: [&str; 5] = [
        "",
        "Look at this one:\n",
        "Hi,\n\nI found it in\n2019.\n\n",
        "My pattern\n```\n",
        "----------\n",
    ];
    const AFTER: [&str; 5] = ["", "\nEnjoy!\n", "-- \nAda\n", "```\nWhat do you think?\n", "\n* * *\n"];
    const CASES: usize = 6000;
    let mut random = Random::new(1);
    let (mut right, mut misread) = (0, Vec::new());
    for _ in 0..CASES {
        let (rows, text) = in_a_random_form(&mut random);
        let text = format!(
            "{}{text}{}",
            random.pick(&BEFORE).unwrap(),
            random.pick(&AFTER).unwrap()
        );
        let Ok((found, notices)) = read(&text) else { continue };
        let is_right = found == sorted_by_colour(live_cells(&rows));
        misread.extend((!is_right && notices.is_empty()).then_some(text));
        right += usize::from(is_right);
    }
    assert_none_changed_in_silence(&misread);
    assert!(right > CASES * 85 / 100, "only {right} were read right");
}

#[test]
fn a_macrocell_file_that_is_too_large_is_refused_from_its_tree() {
    let doubled = |leaf: &str, levels: u32| {
        let nodes = (1..=levels).map(|node| format!("{} {node} {node} {node} {node}\n", node + 3));
        format!("[M2]\n{leaf}\n{}", nodes.collect::<String>())
    };
    assert_is_refused(doubled("*$", 40), "must fit in 65,536");
    assert_is_refused(gzipped(doubled("**$", 13).as_bytes()), "100,000,000 live cells");
    assert_is_refused(
        "[M2]\n*$\n4 0 0 0 2",
        "line 3: a macrocell node must name earlier nodes",
    );
    assert_eq!(pattern(doubled("*$", 5)).population().red, 1024);
}

#[test]
fn a_macrocell_file_may_have_two_colours() {
    assert_eq!(
        accepted("[M2]\n#R LifeForTwo\n1 1 0 0 2\n2 0 1 0 0\n").0,
        [[[0, 0]], [[1, 1]]]
    );
}

#[test]
fn a_second_pattern_is_named_in_a_notice() {
    assert!(accepted("x = 2, y = 1\n2o!\n\nx = 3, y = 1\n3o!").1[0].starts_with("line 4 "));
}

#[test]
fn a_size_of_ones_and_zeros_is_not_a_row() {
    for text in ["10 10\n0 0 1\n0 1 1\n1 0 0", "11\n0011\n0110", "2 2\n##\n##"] {
        let ([red, _], notices) = accepted(text);
        assert!(red.len() == 4 && notices[0].starts_with("line 1 "), "{text}");
    }
}

#[test]
fn a_row_of_hashes_with_a_note_is_no_comment() {
    for (text, doubts) in [
        (".##\n##.\n#..   last line", 1),
        ("#..   first line\n##.\n.##", 1),
        ("## A title\nO..\nOO.\n.OO", 0),
    ] {
        let ([red, _], notices) = accepted(text);
        assert_eq!((red.len(), notices.len()), (5, doubts), "{text}");
    }
}
