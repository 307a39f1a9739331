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

#[test]
fn the_interface_keeps_one_size_on_any_screen_at_any_scale_factor() {
    use bevy::camera::RenderTarget;
    use bevy_egui::EguiContext;

    let (data, recipe) = (tempfile::tempdir().unwrap(), test_recipe("dune", 1, 400, &[]));
    let mut game = OffscreenGame::tiny(recipe, data.path());
    game.app.insert_resource(InterfaceShown(false));
    game.step().unwrap();
    game.set_drawing(false);
    let mut zooms = |size: UVec2, scale_factor: f32| {
        let world = game.app.world_mut();
        for mut target in world.query::<&mut RenderTarget>().iter_mut(world) {
            if let RenderTarget::Image(image) = &mut *target {
                image.scale_factor = scale_factor;
            }
        }
        game.resize((size.as_vec2() * scale_factor).as_uvec2());
        let [_, _, _, settled @ ..] = [(); 6].map(|()| {
            game.step().unwrap();
            let world = game.app.world_mut();
            world.query::<&mut EguiContext>().single_mut(world).unwrap().get_mut().zoom_factor()
        });
        settled
    };
    let mut last = 0.0;
    for width in (640..=1920).step_by(160) {
        for height in [width * 9 / 16, 1080].map(|height| height / 4 * 4) {
            let size = UVec2::new(width, height);
            let found = [1.0, 1.25, 1.5, 2.0].map(|scale_factor| zooms(size, scale_factor));
            assert!(found.as_flattened().iter().all(|&it| it == found[0][0]), "{size}: {found:?}");
            assert!(found[0][0] >= last, "{size}: {found:?}");
            last = found[0][0];
        }
    }
    assert_eq!(last, 1.5);
}

#[test]
fn a_model_has_the_same_outline_60_km_from_the_origin() {
    use crate::game::view::MaterialKind;

    let (data, recipe) = (tempfile::tempdir().unwrap(), test_recipe("dune", 1, 400, &[]));
    let mut game = OffscreenGame::tiny(recipe.clone(), data.path());
    game.set_frame_seconds(0.0);
    game.hold_shader_clock(0.0);
    game.hide_particles();
    game.land_on(recipe).unwrap();
    game.hold_back_terrain();
    game.resize(UVec2::new(320, 320));
    game.app.insert_resource(InterfaceShown(false));
    let ball = Sphere::new(0.3).mesh().uv(12, 6).with_removed_attribute(Mesh::ATTRIBUTE_UV_0);
    let black = vec![Vec4::ZERO; ball.count_vertices()];
    let ball = Mesh3d(
        game.app.world_mut().add_asset(ball.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, black)),
    );
    let mut outline = |place: Vec3| {
        // This offset is exact at either place, so only the shaders can round.
        let camera = Transform::from_translation(place + Vec3::new(0.5, -0.75, 0.625));
        game.app.insert_resource(CameraOverride(camera.looking_at(place, Vec3::Y)));
        let picture = |game: &mut OffscreenGame| {
            game.settle(false).unwrap();
            game.snap().unwrap().0.cells
        };
        let sky = picture(&mut game);
        let model = (ball.clone(), MaterialKind::Craft, Transform::from_translation(place));
        let model = game.app.world_mut().spawn(model).id();
        let covered: Vec<_> = picture(&mut game).iter().zip(&sky).map(|(a, b)| a != b).collect();
        game.app.world_mut().despawn(model);
        covered
    };
    let [near, far] = [0.0, 60_000.0].map(|out| outline(Vec3::new(out, 2048.0, out)));
    let (area, moved) = (
        near.iter().filter(|&&it| it).count(),
        near.iter().zip(far).filter(|&(&a, b)| a != b).count(),
    );
    assert!((10_000..50_000).contains(&area) && moved <= 2, "{moved} of {area}");
}

#[test]
fn once_hyperspace_has_played_nothing_that_can_be_shown_needs_a_new_pipeline() {
    use bevy::camera::visibility::NoFrustumCulling;
    use bevy_hanabi::ParticleEffect;

    use crate::game::view::{MaterialKind, PipelineHealth, Quality};

    type Drawable = Or<(With<MaterialKind>, With<ParticleEffect>)>;
    fn show_everything(mut commands: Commands, all: Query<Entity, Drawable>) {
        all.iter().for_each(|it| {
            _ = commands.entity(it).try_insert((Visibility::Visible, NoFrustumCulling))
        });
    }

    let (data, recipe) = (tempfile::tempdir().unwrap(), test_recipe("cinder", 1, 400, &[]));
    let mut game = OffscreenGame::tiny(recipe.clone(), data.path());
    game.app.insert_resource(Quality::Medium);
    game.allow_warm_up();
    game.set_frame_seconds(0.0);
    super::trip::jump(&mut game.app, recipe).unwrap();
    (0..2).for_each(|_| game.settle(true).unwrap());
    let early = game.get::<PipelineHealth>().labels.len();
    super::trip::skip_to_planet(&mut game.app);
    game.settle(true).unwrap();
    game.app.add_systems(PostUpdate, show_everything.before(TransformSystems::Propagate));
    game.settle(true).unwrap();
    assert_eq!(game.get::<PipelineHealth>().labels[early..], [""; 0]);
}
