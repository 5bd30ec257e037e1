//! The words that flags take, and what `--help` says of each.

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::engine::EngineChoice;
use crate::game::{Preset, Seat};

impl ValueEnum for Preset {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Classic => PossibleValue::new("classic").help("48 × 32, 20 cells each"),
            Self::Large => PossibleValue::new("large").help("512 × 512, 5,000 cells each"),
            Self::Huge => PossibleValue::new("huge").help("16,384 × 16,384, 4,000,000 cells each"),
        })
    }
}

impl ValueEnum for EngineChoice {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Auto, Self::Gpu, Self::Cpu, Self::Reference]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Auto => PossibleValue::new("auto").help("A hardware GPU if there is one, else what is fastest"),
            Self::Gpu => PossibleValue::new("gpu").help("Any graphics adapter, software ones too"),
            Self::Cpu => PossibleValue::new("cpu").help("Vector instructions on all cores"),
            Self::Reference => {
                PossibleValue::new("reference").help("The plain, slow step that the others are tested against")
            }
        })
    }
}

pub fn seats(allowed: impl Iterator<Item = Seat>) -> impl TypedValueParser<Value = Seat> {
    PossibleValuesParser::new(allowed.map(Seat::id)).try_map(|id| id.parse::<Seat>())
}
