//! What is said on the field itself: the countdown, active power-ups, hints and progress.

use egui::{Align2, Area, Color32, Id, Mesh, Pos2, ProgressBar, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::screen::TableScreen;
use crate::life::{Generation, Player};
use crate::play::{Phase, PlacingView, Request, Task, View};
use crate::text::with_commas;
use crate::ui::action::Action;
use crate::ui::theme;
use crate::ui::widgets::Viewport;

/// A seek shorter than this is over before a progress bar could be read.
const NOTICEABLE_SEEK_SECONDS: f32 = 0.3;

/// A short text on a rounded plate. It takes no clicks.
pub(in crate::ui) fn draw_pill(ui: &Ui, at: Pos2, anchor: Align2, text: &str, ink: Color32, fill: Color32) {
    let galley = ui.painter().layout_no_wrap(text.into(), theme::bold(13.0), ink);
    let rect = anchor.anchor_size(at, galley.size() + vec2(22.0, 12.0));
    ui.painter().rect_filled(rect, 14, fill);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
    ui.interact(rect, ui.scope_id().with(("pill", anchor)), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}

/// Light that falls in from the edges of a rectangle. `left` and `right` are its colours on each side.
pub(in crate::ui) fn draw_glow(ui: &Ui, rect: Rect, left: Color32, right: Color32) {
    let (mut mesh, inner) = (Mesh::default(), rect.shrink((rect.size().min_elem() / 4.0).min(30.0)));
    let corners = |rect: Rect| [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    for (index, colour) in [left, right, right, left].into_iter().enumerate() {
        mesh.colored_vertex(corners(rect)[index], colour);
        mesh.colored_vertex(corners(inner)[index], Color32::TRANSPARENT);
        let (this, next) = (2 * index as u32, 2 * (index as u32 + 1) % 8);
        mesh.add_triangle(this, next, this + 1);
        mesh.add_triangle(next, next + 1, this + 1);
    }
    ui.painter().add(mesh);
}

impl TableScreen<'_> {
    pub(in crate::ui) fn show_overlays(&mut self, ui: &mut Ui, view: &View, viewport: Viewport) {
        let rect = viewport.rect.intersect(viewport.field_rect(view.settings.shape.size));
        let hint = |ui: &Ui, text: &str| {
            draw_pill(
                ui,
                viewport.rect.center_bottom() - vec2(0.0, 20.0),
                Align2::CENTER_BOTTOM,
                text,
                theme::TEXT,
                theme::CONTROL,
            )
        };
        let is_seeking = matches!(view.phase, Phase::Review { target, .. } if view.paused && target != view.generation);
        let is_slow_seek = ui.animate_value_with_time(
            Id::unique("seeking"),
            is_seeking.into(),
            if is_seeking { NOTICEABLE_SEEK_SECONDS } else { 0.0 },
        ) == 1.0;
        match (view.task, &view.phase) {
            (_, Phase::Over(_)) | (None, _) => {}
            (Some(Task::WaitingForEngine | Task::SettingUp), _) => return hint(ui, "Setting up the field…"),
            (Some(Task::Filling { progress }), _) => {
                return hint(ui, &format!("Filling the field… {:.0} %", 100.0 * progress));
            }
            (Some(Task::CatchingUp { generation, target }), _) => {
                return self.show_progress(ui, "Catching up", generation, target, Action::ToSettings);
            }
        }
        match view.phase {
            Phase::Placing(PlacingView { peeking: true, .. }) => hint(ui, "Peeking ahead. Nothing is placed for good."),
            Phase::Preparing | Phase::Placing(_) | Phase::Countdown { until: None } => {}
            Phase::Countdown { until: Some(_) } => {
                if let Some((number, share)) = self.session.countdown() {
                    draw_countdown(ui, viewport.rect, number, share);
                }
            }
            Phase::Playing { .. } if view.paused => hint(ui, "Paused. Space resumes."),
            Phase::Playing { .. } if self.session.pursuit.is_some() => {}
            Phase::Playing { .. } if view.settings.last_seconds(view.generation).is_some() => {
                draw_last_seconds(ui, view, viewport.rect)
            }
            Phase::Playing { settled: true } if !view.settings.sandbox && !self.session.has_fixed_pace() => {
                hint(ui, "The field has settled. A power-up or Esc will decide it.")
            }
            Phase::Playing { .. } => {}
            Phase::Over(ending) => return self.draw_result_glow(ui, view, ending, rect),
            Phase::Review { target, .. } if is_slow_seek => {
                self.show_progress(ui, "Seeking", view.generation, target, Request::CancelSeek.into())
            }
            Phase::Review { .. } => {}
        }
        self.draw_active_power_ups(ui, view, viewport.rect, rect);
    }

    fn draw_active_power_ups(&self, ui: &Ui, view: &View, area: Rect, field: Rect) {
        let is_calm = self.preferences.display.reduce_flashing;
        let [red, blue] = Player::BOTH.map(|player| {
            let strength = ui.animate_bool_with_time(
                Id::unique(("glow", player)),
                view.active(player).is_some(),
                if is_calm { 0.6 } else { 0.1 },
            );
            theme::colour(player).gamma_multiply(strength * if is_calm { 0.25 } else { 0.55 })
        });
        if red.a() > 0 || blue.a() > 0 {
            // One player's light runs all the way round, and is strongest on their own side.
            let side = |own: Color32, other: Color32| if own.a() > 0 { own } else { other.gamma_multiply(0.4) };
            draw_glow(ui, field, side(red, blue), side(blue, red));
        }
        for (player, anchor, offset) in [(Player::Red, Align2::RIGHT_TOP, -6.0), (Player::Blue, Align2::LEFT_TOP, 6.0)]
        {
            if let Some(slot) = view.active(player) {
                let text = format!("{player}: {}", theme::name_of(ui.ctx(), &view.settings.power_ups[slot]));
                draw_pill(
                    ui,
                    area.center_top() + vec2(offset, 20.0),
                    anchor,
                    &text,
                    theme::BACKGROUND,
                    theme::colour(player),
                );
            }
        }
    }

    fn show_progress(&mut self, ui: &Ui, doing: &str, generation: Generation, target: Generation, cancel: Action) {
        Area::new(Id::unique("progress")).anchor(Align2::CENTER_CENTER, [0.0, -40.0]).show(ui.ctx(), |ui| {
            theme::card().show(ui, |ui| {
                ui.set_width(340.0);
                ui.label(format!("{doing}: generation {} of {}", with_commas(generation), with_commas(target)));
                ui.add(
                    ProgressBar::new(generation as f32 / target.max(1) as f32).desired_height(8.0).fill(theme::ACCENT),
                )
                .accessible_name(doing);
                self.actions.on(ui.button("Cancel"), cancel);
            });
        });
    }
}

/// A fuse along the top of the field burns in from both ends. It only ever shrinks, so it cannot flash.
fn draw_last_seconds(ui: &Ui, view: &View, area: Rect) {
    let Some((limit, rate)) = view.settings.limit.zip(view.settings.rate()) else { return };
    let share = limit.saturating_sub(view.generation) as f32 / (10 * rate) as f32;
    let fuse = Rect::from_center_size(area.center_top() + vec2(0.0, 4.0), vec2(share * area.width(), 6.0));
    ui.painter().rect_filled(fuse, 3, theme::WARNING);
}

fn draw_countdown(ui: &Ui, rect: Rect, number: u8, share: f32) {
    let (number, centre) = (number.to_string(), rect.center());
    ui.painter().circle_filled(centre, 58.0, theme::CARD.gamma_multiply(0.92));
    let on_ring =
        |step: u8| centre + 56.0 * egui::Vec2::angled(std::f32::consts::TAU * (f32::from(step) / 48.0 * share - 0.25));
    ui.painter().line((0..=48).map(on_ring).collect(), egui::Stroke::new(4.0, theme::ACCENT));
    let text = ui.painter().text(centre, Align2::CENTER_CENTER, &number, theme::bold(64.0), theme::TEXT);
    ui.interact(text, Id::unique("countdown"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Starting in {number}")));
    ui.request_repaint();
}
