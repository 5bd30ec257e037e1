//! The words that `--workload` takes, and what `--help` says of each.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::shell::bench::Workload;

impl ValueEnum for Workload {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Soup => PossibleValue::new("soup").help("A torus with 20 % red and 20 % blue cells"),
            Self::Power => {
                PossibleValue::new("power").help("Soup, with both players firing every power-up as it becomes ready")
            }
            Self::Sparse => PossibleValue::new("sparse").help("200 colonies of 64 × 64 in empty space"),
            Self::Match => PossibleValue::new("match")
                .help("The huge preset with both players firing, played and drawn as in the window"),
        })
    }
}
