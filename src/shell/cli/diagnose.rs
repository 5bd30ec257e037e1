//! `diagnose`: what this computer's graphics adapters can do.

use anyhow::ensure;
use serde_json::{Value, json};

use super::output::{print, progress_bar};
use crate::engine::device::{AdapterKind, GpuError, PassedOver};
use crate::shell::desktop::Folders;
use crate::shell::drivers::{Examined, examine_adapters};
use crate::ui::report;

pub fn run(is_json: bool) -> anyhow::Result<()> {
    let bar = progress_bar(0, "{elapsed:>3} {wide_msg}");
    let examined = examine_adapters(&|doing| bar.set_message(doing));
    drop(bar);
    let (folders, passed_over) = (Folders::find(), super::drivers().passed_over());
    if is_json {
        print(as_json(&examined, folders.as_ref(), &passed_over))?;
    } else {
        print(as_text(&examined, folders.as_ref(), &passed_over))?;
    }
    ensure!(
        examined.iter().any(|adapter| adapter.problem.is_none()),
        GpuError::NoAdapter(String::new())
    );
    Ok(())
}

fn as_json(examined: &[Examined], folders: Option<&Folders>, passed_over: &[PassedOver]) -> Value {
    let describe = |Examined { adapter, problem }: &Examined| {
        json!({
            "name": adapter.name,
            "backend": adapter.backend,
            "hardware": adapter.kind == AdapterKind::Hardware,
            "driver": adapter.driver,
            "verified": problem.is_none(),
            "problem": problem,
            "passed_over": passed_over.iter().any(|failure| failure.backend == adapter.backend),
        })
    };
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "folders": {
            "config": folders.map(|folders| folders.config.to_string_lossy()),
            "data": folders.map(|folders| folders.data.to_string_lossy()),
        },
        "adapters": examined.iter().map(describe).collect::<Vec<_>>(),
    })
}

fn as_text(examined: &[Examined], folders: Option<&Folders>, passed_over: &[PassedOver]) -> String {
    let mut lines = vec![report::heading()];
    if let Some(Folders { config, data }) = folders {
        lines.push(format!("Preferences: {}", config.display()));
        lines.push(format!("Data: {}", data.display()));
    }
    lines.push(String::new());
    for Examined { adapter, problem } in examined {
        let verdict = problem.as_deref().unwrap_or("verified");
        lines.push(format!("{}: {verdict}", report::describe(adapter)));
    }
    lines.extend(passed_over.iter().map(PassedOver::to_string));
    lines.join("\n")
}
