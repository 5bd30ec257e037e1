//! `--benchmark`.

use anyhow::ensure;

use super::args::Cli;
use super::output::{print, progress_bar};
use crate::platform::terminal::notice;
use crate::shell::bench::{self, CardReport, Options};

pub fn run(cli: &Cli) -> anyhow::Result<()> {
    if cli.bench.tuning {
        return time_tunings(cli);
    }
    let options = Options {
        size: cli.window.rules.field.size,
        generations: cli.bench.generations,
        workload: cli.bench.workload,
        engine: cli.window.engine,
        seed: cli.window.seed.unwrap_or(1),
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

fn time_tunings(cli: &Cli) -> anyhow::Result<()> {
    let bar = progress_bar(0, "{elapsed:>3} timing the tunings");
    let report = CardReport::measure(&super::drivers().open_headless()?, cli.window.rules.field.size)?;
    drop(bar);
    print(if cli.bench.json {
        serde_json::to_string(&report)?
    } else {
        report.to_string()
    })?;
    ensure!(
        report.is_verified(),
        "the copy kernel gave wrong bytes, so its timing means nothing"
    );
    Ok(())
}
