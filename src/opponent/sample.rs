//! What the computer sees: the whole of a small field, or samples of a large one.

use crate::engine::cpu::Patch;
use crate::engine::{Engine, EngineError, Region};
use crate::life::{Grid, Player, Point, Random, Shape, Size, WORD_CELLS};

/// For each colour, so that a player who is nearly gone is still seen.
const SAMPLES_EACH: u64 = 3;

pub struct FieldSample {
    /// Each with the number of such patches that it stands for.
    pub(super) patches: Vec<(Patch, f64)>,
    whole: bool,
}

impl FieldSample {
    pub fn take(engine: &mut dyn Engine, random: &mut Random) -> Result<Self, EngineError> {
        if engine.shape().size.fits_in(Patch::LARGEST) {
            return Ok(Self {
                patches: Patch::new(&engine.read()?).map(|patch| (patch, 1.0)).into_iter().collect(),
                whole: true,
            });
        }
        let (regions, total) = (engine.census()?, engine.population());
        let mut patches = Vec::new();
        for player in Player::BOTH.into_iter().filter(|&player| total[player] > 0) {
            // Live cells at even intervals through the field, so that busy regions are seen more.
            let offset = random.bits() % total[player];
            for index in 0..SAMPLES_EACH {
                let mut rank = (offset + index * total[player] / SAMPLES_EACH) % total[player];
                let holds_rank =
                    |region: &&Region| rank.checked_sub(region.population[player]).map(|rest| rank = rest).is_none();
                let Some(region) = regions.iter().find(holds_rank) else { continue };
                let Some(patch) = Patch::new(&window_around(engine, region, player, rank)?) else { continue };
                // A patch is drawn in proportion to its share of each colour, and weighed by the inverse.
                let share = |player| patch.population()[player] as f64 / total[player].max(1) as f64;
                let weight = 1.0 / (SAMPLES_EACH as f64 * (share(Player::Red) + share(Player::Blue)));
                patches.push((patch, weight));
            }
        }
        Ok(Self { patches, whole: false })
    }

    pub fn is_whole(&self) -> bool {
        self.whole
    }
}

/// The surroundings of a region's `rank`th cell of one colour, closed into a small torus.
fn window_around(engine: &mut dyn Engine, region: &Region, player: Player, mut rank: u64) -> Result<Grid, EngineError> {
    let field = engine.shape();
    let window = field.size.min(Patch::LARGEST);
    let margin = window.height;
    let rows = region.rows.start.saturating_sub(margin)..field.size.height.min(region.rows.end + margin);
    let mut band = Grid::new(Shape { size: Size::new(field.size.width, rows.len() as u32), ..field });
    band.words_mut().copy_from_slice(&engine.read_rows(rows.clone())?);

    let mut centre = Point::default();
    for y in region.rows.clone().map(|y| y - rows.start) {
        let bits = band.row(y)[region.word].bits(player);
        if let Some(bit) = crate::life::set_bits(bits).nth(rank as usize) {
            centre = Point { x: (region.word as u32 * WORD_CELLS + bit).into(), y: y.into() };
            break;
        }
        rank -= u64::from(bits.count_ones());
    }
    let corner = centre.corner_of(window);
    let top = corner.y.clamp(0, (band.size().height - window.height).into());
    Ok(band.crop(Point { y: top, ..corner }, Shape::torus(window)))
}
