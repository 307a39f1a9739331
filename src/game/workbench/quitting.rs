//! Ends the game when asked to, but asks first if edits would be lost.

use bevy::{ecs::system::SystemParam, prelude::*, window::WindowCloseRequested};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Modal, RichText},
};

use super::{planet_editor::Drafts, shader_lab::ShaderDrafts};
use crate::game::{
    sim::Phase,
    ui::{Dialog, Dialogs, QuitRequested, theme},
};

pub fn plugin(app: &mut App) {
    let is_asked = on_message::<QuitRequested>.or_eager(on_message::<WindowCloseRequested>);
    app.add_systems(Update, quit_or_ask.run_if(is_asked));
    app.add_systems(EguiPrimaryContextPass, show_question.run_if(resource_exists::<Question>));
}

/// While this exists, the question is on screen.
#[derive(Resource, Default)]
struct Question {
    /// Why saving failed, if it has.
    failure: Option<String>,
}

/// All that can have unsaved edits.
#[derive(SystemParam)]
struct Work<'w> {
    planets: ResMut<'w, Drafts>,
    shaders: ResMut<'w, ShaderDrafts>,
}

impl Work<'_> {
    fn unsaved(&self) -> Vec<String> {
        let paths = self.planets.unsaved().chain(self.shaders.unsaved());
        paths.map(|path| path.display().to_string()).collect()
    }
}

fn quit_or_ask(
    mut commands: Commands,
    work: Work,
    phase: Res<State<Phase>>,
    mut dialogs: ResMut<Dialogs>,
) {
    if work.unsaved().is_empty() {
        commands.write_message(AppExit::Success);
        return;
    }
    commands.insert_resource(Question::default());
    if *phase != Phase::Menu && dialogs.top().is_none() {
        dialogs.open(Dialog::Pause);
    }
}

fn show_question(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut question: ResMut<Question>,
    mut work: Work,
) -> Result {
    Modal::new("quit".into()).frame(theme::panel_frame()).show(contexts.ctx_mut()?, |ui| {
        ui.set_width(460.0);
        ui.label(RichText::new("Save before quitting?").heading());
        work.unsaved().into_iter().for_each(|path| _ = ui.small(path));
        if let Some(failure) = &question.failure {
            ui.colored_label(theme::WARNING, format!("NOT SAVED  {failure}"));
        }
        ui.horizontal(|ui| {
            if theme::main_button(ui, "Save and quit") {
                match work.shaders.save_all().and(work.planets.save_all()) {
                    Ok(()) => _ = commands.write_message(AppExit::Success),
                    Err(error) => question.failure = Some(error.to_string()),
                }
            }
            if ui.button("Quit without saving").clicked() {
                commands.write_message(AppExit::Success);
            }
            if ui.button("Cancel").clicked() {
                commands.remove_resource::<Question>();
            }
        });
    });
    Ok(())
}

#[test]
fn quitting_asks_after_an_edit_but_not_for_what_the_command_line_set() {
    use crate::{game::headless::OffscreenGame, worldgen::test_recipe};
    let data = tempfile::tempdir().unwrap();
    let mut game =
        OffscreenGame::tiny(test_recipe("dune", 1, 300, &["look.sun.halo=0.5"]), data.path());
    let mut exits_after = |edit: &str| {
        let mut drafts = game.app.world_mut().resource_mut::<Drafts>();
        drafts.named("dune").unwrap().planet.set(edit).unwrap();
        game.send(QuitRequested);
        game.step().unwrap();
        (
            game.app.should_exit().is_some(),
            game.app.world_mut().remove_resource::<Question>().is_some(),
        )
    };
    assert_eq!(exits_after("look.sun.halo=2"), (false, true));
    assert_eq!(exits_after("look.sun.halo=0.5"), (true, false));
}
