//! The benchmark's results, as a table or as JSON.

use std::fmt;

use serde::Serialize;

use super::Workload;
use crate::life::{Generation, Size};

#[derive(Clone, Debug, Serialize)]
pub struct Measurement {
    pub engine: &'static str,
    pub workload: Workload,
    pub width: u32,
    pub height: u32,
    pub generations: Generation,
    pub seconds: f64,
    pub generations_per_second: f64,
    pub cell_updates_per_second: f64,
    pub times_baseline: Option<f64>,
    pub verified: bool,
    /// The most generations that the shader took in one sweep.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deepest_sweep: Option<u32>,
    #[serde(flatten)]
    pub played: Option<Played>,
}

/// What a played match adds. The shares are of its time, from 0 to 1.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Played {
    pub pictures_per_second: f64,
    pub stepping_share: f64,
    pub summarising_share: f64,
    pub drawing_share: f64,
}

impl Measurement {
    fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub adapter: String,
    pub results: Vec<Measurement>,
    #[serde(skip)]
    pub notices: Vec<String>,
}

impl Report {
    fn find(&self, engine: &str, workload: Workload, size: Size) -> Option<&Measurement> {
        self.results
            .iter()
            .find(|result| (result.engine, result.workload, result.size()) == (engine, workload, size))
    }

    pub(super) fn has_baseline(&self, workload: Workload, size: Size) -> bool {
        self.find("baseline", workload, size).is_some()
    }

    pub(super) fn add(&mut self, result: Measurement) {
        self.results.push(result);
        let baseline = |result: &&Measurement| {
            result.engine == "baseline" && Some(result.workload) == self.results.last().map(|last| last.workload)
        };
        let baseline_rate = self
            .results
            .iter()
            .rfind(baseline)
            .map(|baseline| baseline.cell_updates_per_second);
        if let Some(result) = self.results.last_mut() {
            result.times_baseline = baseline_rate.map(|rate| result.cell_updates_per_second / rate);
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Adapter: {}\nCPU threads: {}\n",
            self.adapter,
            rayon::current_num_threads()
        )?;
        let mut row = |cells: [&str; 8]| {
            let [workload, size, engine, generations, rate, updates, ratio, verified] = cells;
            writeln!(
                f,
                "{workload:<9}{size:<13}{engine:<10}{generations:>11}{rate:>15}{updates:>18}{ratio:>12}  {verified}"
            )
        };
        row([
            "workload",
            "field",
            "engine",
            "generations",
            "generations/s",
            "G cell updates/s",
            "x baseline",
            "verified",
        ])?;
        for result in &self.results {
            row([
                &format!("{:?}", result.workload).to_lowercase(),
                &format!("{}x{}", result.width, result.height),
                result.engine,
                &result.generations.to_string(),
                &format!("{:.1}", result.generations_per_second),
                &format!("{:.3}", result.cell_updates_per_second / 1e9),
                &result.times_baseline.map_or("-".into(), |ratio| format!("{ratio:.1}")),
                if result.verified { "yes" } else { "NO" },
            ])?;
        }
        let mut separator = "\n";
        for result in self.results.iter().filter(|result| result.engine != "baseline") {
            let (engine, size, small) = (result.engine, result.size(), Workload::Soup.usual_size());
            let against = |size| {
                self.find(engine, Workload::Soup, size)
                    .map(|soup| result.cell_updates_per_second / soup.cell_updates_per_second)
            };
            let line = match result.workload {
                Workload::Sparse => against(size)
                    .map(|ratio| format!("a sparse generation is {ratio:.1} times as fast as soup of that size")),
                Workload::Soup if size != small => against(small).map(|ratio| {
                    format!("a cell of soup takes {:+.0} % time on {size}, against {small}", 100.0 / ratio - 100.0)
                }),
                _ => result.played.map(|played| {
let [stepping, summarising, drawing] = [played.stepping_share, played.summarising_share, played.drawing_share].map(|share| 100.0 * share);
format!("a match shows {:.1} pictures a second; {stepping:.0} % of its time is stepping, {summarising:.0} % summarising and {drawing:.0} % drawing", played.pictures_per_second)
}),
            };
            if let Some(line) = line {
                writeln!(f, "{}{engine}: {line}", std::mem::take(&mut separator))?;
            }
        }
        Ok(())
    }
}
