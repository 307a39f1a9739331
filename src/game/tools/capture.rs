//! Stages a [`View`] in the real game, on a stepped clock, and takes pictures of it.

use std::path::PathBuf;

use bevy::prelude::*;

use bevy_rapier3d::prelude::Velocity;

use super::{
    CaptureError, Tool, View,
    stepper::Stepper,
    test_flight::{self, phase},
    views,
    workbench::Workbench,
};
use crate::{
    flight::Controls,
    formats::write_rgb_png,
    game::{
        Settings,
        sim::{
            Autopilot, Earthworks, FlightPlan, GeneratedWorld, Instruments, Lander, LooseGround,
            Par, Paused, PhaseClock, Stick, Voyage,
        },
        ui::{Chart, InterfaceShown, Sheet, Sheets},
        view::{FixedPose, ParticlesShown, Scanner, ShaderClock, TerrainHeld},
    },
};

/// Everything before the picture itself is drawn this small, to save time.
const REHEARSAL: UVec2 = UVec2::new(64, 36);

pub struct Shot {
    pub view: View,
    pub site: usize,
    pub size: UVec2,
    /// One for each frame.
    pub files: Vec<PathBuf>,
    /// The shader clock at the first frame, in s.
    pub time: f64,
    pub fps: f32,
}

pub struct Taken {
    pub triangles: usize,
    /// The current at the centre of the picture, for [`View::Current`].
    pub flow: Option<Vec2>,
}

pub fn take(settings: Settings, shot: &Shot) -> Result<Taken, CaptureError> {
    let recipe = settings.recipe.clone();
    let mut game = Stepper::new(settings, REHEARSAL)?;
    game.app.insert_resource(ShaderClock { seconds: shot.time, is_held: true, speed: 1.0 });
    game.app
        .insert_resource(Autopilot(true))
        .insert_resource(FlightPlan { site: shot.site, ..default() });
    game.app.world_mut().resource_mut::<Workbench>().open = match shot.view {
        View::Profiler => Some(Tool::Profiler),
        View::ShaderLab => Some(Tool::ShaderLab),
        View::PlanetEditor => Some(Tool::PlanetEditor),
        _ => None,
    };
    game.app.insert_resource(ParticlesShown(shot.view != View::Current));
    game.app.insert_resource(TerrainHeld::Frozen);
    game.set_pace(0.0);
    game.step()?;

    let mut flow = None;
    if shot.view != View::Menu {
        game.set_drawing(false);
        let world = test_flight::jump(&mut game.app, recipe).map_err(CaptureError::Failed)?;
        flow = stage(&mut game, shot.view, &world)?;
        game.set_drawing(true);
    }
    rehearse(&mut game, shot)?;

    let is_scenery = game.app.world().contains_resource::<FixedPose>();
    let mut triangles = 0;
    for (frame, file) in shot.files.iter().enumerate() {
        game.app.world_mut().resource_mut::<ShaderClock>().seconds =
            shot.time + frame as f64 / f64::from(shot.fps);
        game.app.insert_resource(Paused(frame == 0 || is_scenery));
        game.set_pace(1.0 / shot.fps.max(if frame == 0 { 60.0 } else { 0.0 }));
        if shot.view == View::Sand {
            // The chunks must catch up with the sand.
            game.step()?;
            game.set_pace(0.0);
            game.set_drawing(false);
            game.settle(true)?;
            game.set_drawing(true);
        }
        let (picture, drawn) = game.snap()?;
        triangles = triangles.max(drawn);
        write_rgb_png(file, &picture)?;
    }
    Ok(Taken { triangles, flow })
}

/// Plays the voyage up to the view's moment, and pauses there.
fn stage(
    game: &mut Stepper,
    view: View,
    world: &GeneratedWorld,
) -> Result<Option<Vec2>, CaptureError> {
    let mut flow = None;
    let after = |goal: Voyage, seconds: f32| {
        move |app: &mut App| phase(app) == goal && app.world().resource::<PhaseClock>().0 >= seconds
    };
    if !matches!(view, View::Hyperspace | View::Entry) {
        game.app.world_mut().resource_mut::<NextState<Voyage>>().set(Voyage::Flight);
    }
    match view {
        View::Menu => {}
        View::Hyperspace => play_until(game, 0.2, after(Voyage::Hyperspace, 3.9))?,
        View::Entry => play_until(game, 0.2, after(Voyage::Entry, 1.2))?,
        View::Approach | View::Profiler | View::Map => {
            play_until(game, 0.2, after(Voyage::Flight, 14.0))?
        }
        View::Crater => {
            crash(game, world)?;
            play_until(game, 0.2, after(Voyage::Debrief, 7.0))?;
            game.app.insert_resource(InterfaceShown(false));
        }
        View::Survey => {
            game.app.insert_resource(InterfaceShown(false));
            let mut scanner = game.app.world_mut().resource_mut::<Scanner>();
            (scanner.place, scanner.has_crt) = (Some(Rect::new(-1.0, -1.0, 1.0, 1.0)), true);
        }
        View::Debrief => play_until(game, 0.2, after(Voyage::Debrief, 1.0))?,
        View::Touchdown => play_until(game, 0.2, |app| {
            let low = app
                .world_mut()
                .query::<&Instruments>()
                .iter(app.world())
                .any(|instruments| instruments.altitude < 5.0);
            (low && after(Voyage::Flight, 1.0)(app)) || phase(app) == Voyage::Debrief
        })?,
        _ => {
            let pose = views::pose(view, world, game.get::<FlightPlan>().site(world))
                .map_err(CaptureError::NoSubject)?;
            flow = (view == View::Current).then(|| world.column_at(pose.translation.xz()).flow);
            game.app.insert_resource(FixedPose(pose));
            if game.get::<Workbench>().open.is_some() {
                game.app.world_mut().resource_mut::<Sheets>().open(Sheet::Photo);
            } else {
                game.app.insert_resource(InterfaceShown(false));
            }
            game.step()?;
        }
    }
    game.app.insert_resource(Paused(true));
    if view == View::Sand
        && let Some(face) = world.loose_slope(views::SLIP_FACE)
    {
        let mut loose = game.app.world_mut().resource_mut::<LooseGround>();
        loose.runner.order(move |sand| sand.crater(face + Vec3::Y, 6.0));
        game.app.insert_resource(Earthworks(true));
    }
    if view == View::Map {
        game.app.world_mut().resource_mut::<Sheets>().open(Sheet::Map);
    }
    play_until(game, 0.0, |app| {
        let is_par_pending = matches!(app.world().get_resource(), Some(Par::Pending(_)));
        !is_par_pending && !app.world().resource::<Chart>().is_being_drawn()
    })?;
    Ok(flow)
}

fn crash(game: &mut Stepper, world: &GeneratedWorld) -> Result<(), CaptureError> {
    game.app.insert_resource(Autopilot(false)).update();
    let ground = views::crash_site(world);
    let mut landers = game
        .app
        .world_mut()
        .query_filtered::<(&mut Transform, &mut Velocity, &mut Stick), With<Lander>>();
    for (mut place, mut velocity, mut stick) in landers.iter_mut(game.app.world_mut()) {
        (place.translation, velocity.linear, stick.0) =
            (ground + 20.0 * Vec3::Y, 30.0 * Vec3::NEG_Y, Controls::level(0.0));
    }
    game.step()
}

fn play_until(
    game: &mut Stepper,
    pace: f32,
    mut is_there: impl FnMut(&mut App) -> bool,
) -> Result<(), CaptureError> {
    game.set_pace(pace);
    while !is_there(&mut game.app) {
        game.step()?;
    }
    Ok(())
}

/// Builds the terrain, sets the particles going, and lets the interface lay itself out.
fn rehearse(game: &mut Stepper, shot: &Shot) -> Result<(), CaptureError> {
    let has_world = shot.view != View::Menu;
    game.app.insert_resource(TerrainHeld::Hidden);
    game.set_pace(0.0);
    game.settle(has_world)?;
    // Long steps fill the air with weather; short ones then give the plume its shape.
    for (frames, pace) in [(24, 0.125), (20, 1.0 / 60.0)] {
        game.set_pace(pace);
        (0..frames).try_for_each(|_| game.step())?;
    }
    game.set_pace(0.0);
    game.resize(shot.size);
    game.settle(has_world)?;
    game.app.insert_resource(TerrainHeld::Free);
    game.step()?;
    while game.is_compiling() {
        game.step()?;
    }
    Ok(())
}
