//! What people do by the way: a key held down, another window, a name without its ending.

use super::harness::Game;
use crate::game::Preset;
use crate::play::files::FieldFormat;
use crate::ui::action::Action;
use crate::ui::file_choice::FilePurpose;

#[test]
fn a_bare_name_in_the_path_box_gets_its_extension_and_replaces_nothing_unasked() {
    let mut game = Game::new(Preset::Classic);
    game.click("CONTINUE");
    game.begin_match();
    let bare = game.folder.path().join("kept");
    for verb in ["Save", "Replace"] {
        game.gui().apply(Action::Choose(FilePurpose::SaveField(FieldFormat::Rle)));
        game.see("Path of the file");
        game.type_path(&bare);
        game.click(verb);
        game.wait_until("the file", |_| bare.with_extension("rle").exists());
    }
    assert!(!bare.exists());
}
