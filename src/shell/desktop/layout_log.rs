//! Logging where each labelled widget is, under `RUST_LOG=layout=debug`. The window tests find their buttons by it.

const TARGET: &str = "layout";

/// Switches on what is told to screen readers if the log wants the places, since they come from that.
pub fn prepare(ctx: &egui::Context) {
    if log::log_enabled!(target: TARGET, log::Level::Debug) {
        ctx.enable_accesskit();
    }
}

/// Logs the centre of each widget, in pixels.
pub fn write(output: &egui::PlatformOutput, pixels_per_point: f32) {
    let scale = f64::from(pixels_per_point);
    for (_, node) in output.accesskit_update.iter().flat_map(|update| &update.nodes) {
        if let Some((label, bounds)) = node.label().zip(node.bounds()) {
            let (x, y) = (
                scale * (bounds.x0 + bounds.x1) / 2.0,
                scale * (bounds.y0 + bounds.y1) / 2.0,
            );
            log::debug!(target: TARGET, "{label:?} is at {x:.0} {y:.0}");
        }
    }
}
