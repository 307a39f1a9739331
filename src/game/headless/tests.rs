//! The simulation and the view together.

use bevy::prelude::*;

use super::OffscreenGame;
use crate::{
    game::{
        sim::{
            FlightPlan, Intent, Start,
            tests::{add_lander, count},
        },
        ui::InterfaceShown,
        view::{CameraOverride, LanderModel},
    },
    worldgen::test_recipe,
};

#[test]
fn another_lander_is_drawn_while_it_exists_and_its_model_is_then_reused() {
    let (data, recipe) = (tempfile::tempdir().unwrap(), test_recipe("dune", 1, 400, &[]));
    let mut game = OffscreenGame::tiny(recipe.clone(), data.path());
    game.set_frame_seconds(0.0);
    game.hold_shader_clock(0.0);
    game.hide_particles();
    let pad = game.land_on(recipe).unwrap().sites[0].position();
    let camera = Transform::from_translation(pad + Vec3::splat(9.0)).looking_at(pad, Vec3::Y);
    game.app.insert_resource(CameraOverride(camera)).insert_resource(InterfaceShown(false));
    let picture = |game: &mut OffscreenGame| {
        game.settle(true).unwrap();
        game.snap().unwrap().0.cells
    };
    let empty_pad = picture(&mut game);
    for _ in 0..2 {
        add_lander(&mut game.app, FlightPlan { start: Start::Drop(1.0), ..default() }, ());
        let changed = picture(&mut game).iter().zip(&empty_pad).filter(|(a, b)| a != b).count();
        assert!(changed > 100, "{changed}");
        game.send(Intent::Retry);
        assert!(picture(&mut game) == empty_pad);
        assert_eq!(count::<LanderModel>(&mut game.app), 2);
    }
}

#[test]
fn a_letter_is_whole_on_the_first_frame_that_it_is_ever_drawn() {
    use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

    #[derive(Resource)]
    struct Text(&'static str);

    let (data, recipe) = (tempfile::tempdir().unwrap(), test_recipe("dune", 1, 400, &[]));
    let mut game = OffscreenGame::tiny(recipe, data.path());
    game.app.insert_resource(InterfaceShown(false)).insert_resource(Text(""));
    game.app.add_systems(EguiPrimaryContextPass, |mut contexts: EguiContexts, text: Res<Text>| {
        let painter = contexts.ctx_mut().unwrap().debug_painter();
        let (screen, font) = (painter.clip_rect(), egui::FontId::monospace(90.0));
        painter.rect_filled(screen, 0, egui::Color32::BLACK);
        painter.text(
            screen.center(),
            egui::Align2::CENTER_CENTER,
            text.0,
            font,
            egui::Color32::WHITE,
        );
    });
    game.settle(false).unwrap();
    for text in ["4.9", "m/s", "over"] {
        game.app.insert_resource(Text(text));
        let [first, second] = [(); 2].map(|()| game.snap().unwrap().0.cells);
        assert!(first == second && first.iter().any(|pixel| pixel[0] > 128), "{text}");
    }
}
