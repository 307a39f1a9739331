//! Plays a [`View`]'s script in the real game, on a stepped clock, and takes pictures of it.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    HeadlessError, OffscreenGame, fight,
    trip::{self, phase, planet_phase, player},
    views::{Moment, Overlay, Script, Stunt, View},
};
use crate::{
    Recipe,
    flight::craft::STANCE,
    formats::{gif_loop, write_rgb_png},
    game::{
        Settings,
        sim::{
            FlightPlan, GeneratedWorld, GroundRequest, Instruments, Intent, Lander, LanderRequest,
            PhaseClock, Pilot, PlanetPhase, RaidRequest, Run, Start, Winch,
        },
        ui::{Dialog, Dialogs, InterfaceShown, MapImage},
        view::{CameraOverride, Scanner},
        workbench::{
            Workbench,
            viewpoints::{self, Viewpoint},
        },
    },
    jobs::Job,
};

/// Everything before the picture itself is drawn this small, to save time.
const WARM_UP_SIZE: UVec2 = UVec2::new(64, 36);
/// The length of a frame on the way to the view's moment.
const FAST_FORWARD_SECONDS: f32 = 0.2;
/// The same in a fight, when a moment is soon missed.
const FIGHT_FRAME_SECONDS: f32 = 1.0 / 32.0;
/// How far [`Stunt::Siege`] drops the lander onto the pad, and the drones that it keeps in the fight.
const RAID_DROP_METRES: f32 = 1.0;
const SIEGE_DRONES: usize = 11;
/// How high above the pad [`Stunt::Hover`] puts the lander.
const HOVER_METRES: f32 = 60.0;

/// The pictures that are asked for.
pub struct Shot {
    pub view: View,
    pub site: usize,
    pub size: UVec2,
    pub output: Output,
    /// The shader clock at the first frame, in s.
    pub time: f64,
    pub fps: f32,
}

/// Where the frames go.
pub enum Output {
    /// One file for each.
    Pngs(Vec<PathBuf>),
    /// A loop of this many.
    Gif(PathBuf, usize),
}

/// What was in the pictures.
pub struct ShotReport {
    /// The most in any frame.
    pub triangles: usize,
    /// The current at the centre of the picture, for [`View::Current`].
    pub flow: Option<Vec2>,
}

pub fn take(settings: Settings, shot: &Shot) -> Result<ShotReport, HeadlessError> {
    let (recipe, script) = (settings.recipe.clone(), shot.view.script());
    let mut game = OffscreenGame::new(settings, WARM_UP_SIZE)?;
    game.hold_shader_clock(shot.time);
    if !script.has_particles {
        game.hide_particles();
    }
    if let Overlay::Tool(tool) = script.overlay {
        game.app.world_mut().resource_mut::<Workbench>().open = Some(tool);
    }
    let (job, start) = match script.moment {
        Moment::InFight => (Job::Relic, Start::Drop(RAID_DROP_METRES)),
        Moment::Hauling(_) => (Job::Haul, Start::Approach),
        Moment::BeforeGate(..) => (Job::Run, Start::Approach),
        _ => (Job::Land, Start::Approach),
    };
    game.send(Intent::Plan(FlightPlan { site: shot.site, start, ..FlightPlan::unattended(job) }));
    game.staging().stops_streaming = true;
    game.set_frame_seconds(0.0);
    game.step()?;

    let has_world = script.moment != Moment::Menu;
    if has_world {
        game.set_drawing(false);
        play_script(&mut game, recipe, &script)?;
        game.set_drawing(true);
    }
    warm_up(&mut game, shot.size, has_world)?;
    let flow = (shot.view == View::Current).then(|| {
        let camera = game.get::<CameraOverride>().0.translation;
        game.get::<GeneratedWorld>().column_at(camera.xz()).flow
    });
    Ok(ShotReport { triangles: film(&mut game, shot, &script)?, flow })
}

/// Plays the trip up to the script's moment, and pauses there.
fn play_script(
    game: &mut OffscreenGame,
    recipe: Recipe,
    script: &Script,
) -> Result<(), HeadlessError> {
    let world = trip::jump(&mut game.app, recipe)?;
    if !matches!(script.moment, Moment::InTransit(..)) {
        trip::skip_to_planet(&mut game.app);
    }
    if !script.viewpoints.is_empty() {
        let site = game.get::<FlightPlan>().site(&world);
        let pose = Viewpoint::find_first(script.viewpoints, &world, site);
        game.app.insert_resource(CameraOverride(pose.map_err(HeadlessError::NoSubject)?));
    }
    match script.stunt {
        Some(Stunt::Crash) => {
            let above = viewpoints::crash_site(&world) + 20.0 * Vec3::Y;
            let lander = place_lander(game, above, 30.0 * Vec3::NEG_Y)?;
            game.send(LanderRequest::Drain { lander });
        }
        Some(Stunt::Hover) => {
            let pad = game.get::<FlightPlan>().site(&world).position();
            place_lander(game, pad + Vec3::Y * (HOVER_METRES + STANCE), Vec3::ZERO)?;
        }
        Some(Stunt::Blast) => {
            let face =
                viewpoints::slip_face(&world).ok_or(HeadlessError::NoSubject("loose ground"))?;
            game.send(GroundRequest::edit(move |sand| sand.crater(face + Vec3::Y, 6.0)));
            game.send(GroundRequest::RunInPause(true));
        }
        Some(Stunt::Siege) => besiege(game)?,
        None => {}
    }
    game.set_frame_seconds(FAST_FORWARD_SECONDS);
    game.step_until(|game| has_come(script.moment, &game.app))?;
    game.set_frame_seconds(0.0);
    game.send(Intent::Pause(true));
    show_overlay(game.app.world_mut(), script);
    game.step()?;
    game.step_until(|game| !game.get::<MapImage>().is_being_drawn())
}

/// Keeps the siege up, and the bot alive, until the fight is in view.
fn besiege(game: &mut OffscreenGame) -> Result<(), HeadlessError> {
    game.set_frame_seconds(FAST_FORWARD_SECONDS);
    game.step_until(|game| {
        planet_phase(&game.app) == Some(PlanetPhase::OnFoot) || is_over(&game.app)
    })?;
    game.set_frame_seconds(FIGHT_FRAME_SECONDS);
    while !has_come(Moment::InFight, &game.app) {
        game.send(RaidRequest::Besiege { drones: SIEGE_DRONES });
        game.send(RaidRequest::Mend);
        game.step()?;
    }
    Ok(())
}

fn has_come(moment: Moment, app: &App) -> bool {
    let seconds = app.world().resource::<PhaseClock>().seconds();
    match moment {
        Moment::Menu => true,
        Moment::InTransit(wanted, after) => phase(app) == wanted && seconds >= after,
        Moment::OnPlanet(wanted, after) => planet_phase(app) == Some(wanted) && seconds >= after,
        Moment::AtAltitude(metres) => {
            let instruments = player(app).and_then(|player| player.get::<Instruments>());
            let is_low = instruments.is_some_and(|instruments| instruments.altitude < metres);
            (is_low && seconds >= 1.0) || is_over(app)
        }
        Moment::Hauling(metres) => {
            let is_hauling =
                player(app).and_then(|it| it.get::<Winch>()).is_some_and(|it| it.line.is_some());
            (is_hauling && distance_to_go(app) < metres) || is_over(app)
        }
        Moment::BeforeGate(gate, metres) => {
            let next = player(app).and_then(|player| player.get::<Run>()).map_or(0, |run| run.next);
            next > gate || (next == gate && distance_to_go(app) < metres) || is_over(app)
        }
        Moment::InFight => (seconds >= 2.0 && fight::is_in_view(app)) || is_over(app),
    }
}

/// From the player's lander to what it is making for, over the ground; in m.
fn distance_to_go(app: &App) -> f32 {
    let lander =
        player(app).and_then(|player| player.get::<Lander>().zip(player.get::<Instruments>()));
    lander.map_or(f32::INFINITY, |(lander, now)| {
        lander
            .destination(app.world().resource::<GeneratedWorld>())
            .centre()
            .distance(now.motion.position.xz())
    })
}

fn is_over(app: &App) -> bool {
    planet_phase(app) == Some(PlanetPhase::Debrief)
}

/// Takes the lander from the autopilot and moves it. Nobody then touches its controls.
fn place_lander(
    game: &mut OffscreenGame,
    position: Vec3,
    velocity: Vec3,
) -> Result<Entity, HeadlessError> {
    let no_lander = || HeadlessError::Failed("there is no lander to place".into());
    let lander = player(&game.app).ok_or_else(no_lander)?.id();
    game.send(LanderRequest::SetPilot { lander, pilot: Pilot::External });
    game.send(LanderRequest::Teleport { lander, position, velocity });
    game.step().map(|()| lander)
}

fn show_overlay(world: &mut World, script: &Script) {
    match script.overlay {
        Overlay::Nothing => world.insert_resource(InterfaceShown(false)),
        Overlay::Map => world.resource_mut::<Dialogs>().open(Dialog::Map),
        // A tool has its free camera as the photo camera, which puts the HUD away.
        Overlay::Tool(_) if !script.viewpoints.is_empty() => {
            world.resource_mut::<Dialogs>().open(Dialog::Photo);
        }
        Overlay::Tool(_) | Overlay::Interface => {}
        Overlay::Scanner => {
            world.insert_resource(InterfaceShown(false));
            let mut scanner = world.resource_mut::<Scanner>();
            (scanner.place, scanner.has_crt) = (Some(Rect::new(-1.0, -1.0, 1.0, 1.0)), true);
        }
    }
}

/// Builds the terrain, sets the particles going, and lets the interface lay itself out.
fn warm_up(game: &mut OffscreenGame, size: UVec2, has_world: bool) -> Result<(), HeadlessError> {
    game.staging().stops_streaming = false;
    game.staging().hides_chunks = true;
    game.settle(has_world)?;
    // Long frames fill the air with weather; short ones then give the plume its shape.
    for (frames, seconds) in [(24, 0.125), (20, 1.0 / 60.0)] {
        game.set_frame_seconds(seconds);
        (0..frames).try_for_each(|_| game.step())?;
    }
    game.set_frame_seconds(0.0);
    game.resize(size);
    game.settle(has_world)?;
    game.staging().hides_chunks = false;
    game.step()?;
    game.step_until(|game| !game.is_compiling())
}

/// Writes each frame, and returns the most triangles in one.
fn film(game: &mut OffscreenGame, shot: &Shot, script: &Script) -> Result<usize, HeadlessError> {
    let (mut most_triangles, mut filmed) = (0, Vec::new());
    let frames = match &shot.output {
        Output::Pngs(files) => files.len(),
        Output::Gif(_, length) => gif_loop::frames_to_film(*length),
    };
    for frame in 0..frames {
        game.hold_shader_clock(shot.time + frame as f64 / f64::from(shot.fps));
        // The lander flies on only where the camera follows it.
        game.send(Intent::Pause(frame == 0 || !script.viewpoints.is_empty()));
        game.set_frame_seconds(1.0 / if frame == 0 { shot.fps.max(60.0) } else { shot.fps });
        if script.stunt == Some(Stunt::Blast) {
            // The chunks must catch up with the sand.
            game.step()?;
            game.set_frame_seconds(0.0);
            game.set_drawing(false);
            game.settle(true)?;
            game.set_drawing(true);
        }
        let (picture, triangles) = game.snap()?;
        most_triangles = most_triangles.max(triangles);
        match &shot.output {
            Output::Pngs(files) => write_rgb_png(&files[frame], &picture)?,
            Output::Gif(..) => filmed.push(picture),
        }
    }
    if let Output::Gif(file, length) = &shot.output {
        gif_loop::write(file, filmed, *length, shot.fps)?;
    }
    Ok(most_triangles)
}
