//! Links on the desktop.

use egui_kittest::kittest::Queryable;

use super::harness::Game;
use crate::game::Preset;
use crate::ui::action::Action;

impl Game {
    /// Clicks something, and gives what it copies.
    fn copy_with(&mut self, label: &str) -> String {
        self.harness.get_by_label(label).click_accesskit();
        for _ in 0..100 {
            self.step();
            if let [egui::OutputCommand::CopyText(text)] = &self.harness.output().platform_output.commands[..] {
                return text.clone();
            }
        }
        panic!("{label} copies nothing");
    }
}

#[test]
fn a_link_is_offered_once_the_site_is_known_and_opens_when_it_is_pasted() {
    const ITEM: &str = "Copy a link to the replay";
    let mut game = Game::in_match();
    game.keys(&["KeyW", "Period", "Period"]);
    game.wait_for_generation(2);
    game.key("Escape");
    game.click("Share");
    let is_built_in = option_env!("LIFE_FOR_TWO_SITE").is_some();
    assert_eq!(game.harness.query_by_label(ITEM).is_some(), is_built_in);

    game.gui().preferences.links.site = "https://example.org/life/".into();
    game.see(ITEM);
    let link = game.copy_with(ITEM);
    assert!(link.starts_with("https://example.org/life/#replay=1."), "{link}");
    game.gui().apply(Action::ToSettings);
    game.paste(&format!("Look at this: {link}"));
    game.see("Timeline");

    game.paste("https://example.org/#puzzle=1.2-7-2");
    game.see("Get RED ahead");
    assert_eq!(game.copy_with("Share"), "https://example.org/life/#puzzle=1.2-7-2");
}

#[test]
fn a_pasted_run_with_no_edges_is_reviewed_to_its_end_and_back() {
    let mut game = Game::new(Preset::Classic);
    let replay = include_str!("../../../tests/samples/replay-v5-endless.l42");
    game.paste(replay);
    game.see("Timeline");
    for (key, generation, cells) in [("End", 2400, 96), ("Home", 0, 17)] {
        game.key(key);
        game.wait_for_generation(generation);
        assert_eq!(game.view().population.total(), cells);
    }
}
