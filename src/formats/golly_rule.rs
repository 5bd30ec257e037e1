//! The rule file with which Golly runs exported fields.

use super::RULE_NAME;
use crate::life::Rule;
#[cfg(feature = "desktop")]
use crate::life::colours;
#[cfg(feature = "desktop")]
use crate::life::{PerPlayer, Player, Rules, reference};

/// Gives what Golly calls a base rule when two colours play by it. It is also the name of a file, and so has no slash.
pub fn two_colour_name(rule: Rule) -> String {
    if rule == Rule::LIFE {
        RULE_NAME.into()
    } else {
        format!("{RULE_NAME}-B{}S{}", rule.birth, rule.survival)
    }
}

/// Writes the rule by asking the reference step about every neighbourhood, so that the two cannot drift apart.
#[cfg(feature = "desktop")]
pub fn golly_rule(rule: Rule) -> String {
    let name = two_colour_name(rule);
    const STATES: [Option<Player>; 3] = [None, Some(Player::Red), Some(Player::Blue)];
    let number = |state: Option<Player>| state.map_or(0, |player| player as u8 + 1);
    let mut text = format!(
        "@RULE {name}\n\nLife for Two: state 1 is RED and state 2 is BLUE. A live cell counts only its own colour.\n\
         A dead cell counts both, and is born in the colour of the majority.\n\n\
         @TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\n"
    );
    for state in STATES {
        for (red, blue) in (0..=8).flat_map(|red| (0..=8 - red).map(move |blue| (red, blue))) {
            let next = reference::next_state(state, PerPlayer { red, blue }, Rules::both(rule));
            if next != state {
                let neighbours =
                    [("1,", red), ("2,", blue), ("0,", 8 - red - blue)].map(|(cell, count)| cell.repeat(count.into()));
                text += &format!("{},{}{}\n", number(state), neighbours.concat(), number(next));
            }
        }
    }
    text += "\n@COLORS\n";
    for state in STATES {
        let [red, green, blue] = state.map_or(colours::DEAD, colours::of);
        text += &format!("{} {red} {green} {blue}\n", number(state));
    }
    text
}
