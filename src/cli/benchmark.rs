//! `--benchmark`.

use anyhow::ensure;

use super::args::Cli;
use super::output::{print, progress_bar};
use crate::bench::{self, Options};
use crate::terminal::notice;

pub fn run(cli: &Cli) -> anyhow::Result<()> {
    let options = Options {
        size: cli.rules.field.size,
        generations: cli.bench.generations,
        workload: cli.bench.workload,
        engine: cli.engine,
        seed: cli.seed.unwrap_or(1),
    };
    let bar = progress_bar(100, "[{bar:30}] {elapsed:>3} {msg}");
    let report = bench::run(&options, &super::drivers(), &|label, share| {
        if !bar.is_hidden() {
            bar.set_message(label.to_owned());
            bar.set_position((share * 100.0) as u64);
        }
    })?;
    drop(bar);
    report.notices.iter().for_each(notice);
    if cli.bench.json {
        print(serde_json::to_string(&report)?)?
    } else {
        print(report.to_string().trim_end())?
    }
    ensure!(
        report.results.iter().all(|result| result.verified),
        "an engine computed a wrong field, so its timing means nothing"
    );
    Ok(())
}
