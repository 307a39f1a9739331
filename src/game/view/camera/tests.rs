//! The real cameras, following the real simulation, with nothing drawn.

use bevy::prelude::*;

use super::{obstacles::has_room, *};
use crate::{
    flight::{Controls, craft::STANCE, ending::Outcome},
    game::{
        sim::{
            self, ActorMotion, FlightPlan, GeneratedWorld, Ground, Instruments, Intent,
            LanderControls, Phase, PlayerLander, Start, Walker,
            tests::{
                autopilot, crashes, has_verdict, lander, on_foot, run_to, run_until, send, tick,
                verdict,
            },
        },
        view::{ReducedMotion, ShaderClock, actors, sky::transit::Transit},
    },
    jobs::Job,
    worldgen::test_recipe,
};

/// A phone held upright, a square, a monitor, and two side by side.
const ASPECTS: [f32; 4] = [9.0 / 16.0, 1.0, 16.0 / 9.0, 32.0 / 9.0];

/// The models' poses and the camera.
pub fn filming_plugin(aspect_ratio: f32) -> impl Plugin {
    move |app: &mut App| {
        app.add_plugins((actors::poses_plugin, placing_plugin));
        app.init_resource::<Transit>()
            .insert_resource(ShaderClock { seconds: 0.0, speed: 1.0 })
            .init_resource::<ReducedMotion>();
        let lens = Projection::Perspective(PerspectiveProjection { aspect_ratio, ..default() });
        app.world_mut().spawn((SceneCamera, lens, Transform::default()));
    }
}

fn filming(planet: &str, seed: u64, aspect_ratio: f32, plan: FlightPlan) -> App {
    let mut app = sim::headless_app(filming_plugin(aspect_ratio));
    app.insert_resource(plan);
    send(&mut app, Intent::Jump(test_recipe(planet, seed, 2048, &[]).into()));
    run_to(&mut app, Phase::OnPlanet);
    app
}

fn camera(app: &mut App) -> (Transform, Mat4) {
    let mut cameras =
        app.world_mut().query_filtered::<(&Transform, &Projection), With<SceneCamera>>();
    let (pose, lens) = cameras.single(app.world()).unwrap();
    (*pose, lens.get_clip_from_view())
}

fn is_on_screen(app: &mut App, point: Vec3) -> bool {
    let (pose, clip_from_view) = camera(app);
    let clip = clip_from_view * pose.to_matrix().inverse() * point.extend(1.0);
    clip.xy().abs().max_element() < clip.w
}

#[test]
fn the_pad_and_the_craft_are_on_screen_all_the_way_down_and_so_is_the_ground_from_150_metres() {
    let descents = [("verdant", 0), ("cinder", 1), ("rime", 2), ("dune", 1), ("atoll", 0)];
    for (index, (planet, site)) in descents.into_iter().enumerate() {
        for start in [Start::Approach, Start::Drop(400.0)] {
            let aspect = ASPECTS[(index + usize::from(start == Start::Approach)) % 4];
            let mut app = filming(planet, 5, aspect, FlightPlan { site, start, ..autopilot() });
            let pad = app.world().resource::<GeneratedWorld>().sites[site].position();
            run_until(&mut app, |app| {
                let now = lander::<Instruments>(app).0;
                let feet = now.motion.position - Vec3::Y * STANCE;
                let below = feet - Vec3::Y * now.altitude * f32::from(now.altitude <= 150.0);
                for (name, point) in
                    [("pad", pad), ("cabin", feet + 6.0 * Vec3::Y), ("ground", below)]
                {
                    assert!(
                        is_on_screen(app, point),
                        "{name}: {planet} {start:?} {aspect} {now:?} {pad}"
                    );
                }
                has_verdict(app)
            });
            assert_eq!(verdict(&mut app).outcome, Outcome::Landed);
        }
    }
}

#[test]
fn a_pad_that_was_overshot_stays_on_screen_and_what_is_far_behind_does_not() {
    for aspect in ASPECTS {
        let mut app =
            filming("dune", 0, aspect, FlightPlan { start: Start::Drop(46.0), ..default() });
        let pad = app.world().resource::<GeneratedWorld>().sites[0].position();
        lander::<Transform>(&mut app).translation.z -= 25.0;
        lander::<LanderControls>(&mut app).0 = Controls::default();
        sim::tests::tick(&mut app, 200);
        assert!(is_on_screen(&mut app, pad) && !is_on_screen(&mut app, pad + 150.0 * Vec3::Z));
    }
}

#[test]
fn the_camera_stays_in_open_air_and_outside_the_lander_through_every_kind_of_crash() {
    for crash in crashes::ALL {
        for is_belly in [false, true] {
            let mut app = filming(crash.planet, crashes::SEED, 16.0 / 9.0, default());
            if is_belly {
                app.world_mut().resource_mut::<ChaseCamera>().switch();
            }
            crash.stage(&mut app);
            for _ in 0..600 {
                app.update();
                let (eye, craft) =
                    (camera(&mut app).0.translation, lander::<ActorMotion>(&mut app).previous);
                let is_outside = eye.distance(craft.position) > if is_belly { 2.4 } else { 5.5 };
                let is_clear = has_room(app.world().resource::<Ground>(), eye);
                assert!(is_outside && is_clear, "{}: {eye} {craft:?}", crash.name);
            }
        }
    }
}

#[test]
fn the_shoulder_camera_keeps_out_of_walls_roofs_and_the_hull_through_a_whole_raid() {
    for (planet, site) in [("verdant", 1), ("dune", 2)] {
        let mut app =
            filming(planet, 3, 1.8, FlightPlan { site, ..FlightPlan::unattended(Job::Relic) });
        run_until(&mut app, |app| sim::tests::count::<Walker>(app) == 1);
        tick(&mut app, 64);
        let mut landers = app.world_mut().query_filtered::<&ActorMotion, With<PlayerLander>>();
        let (hull, mut shortest) =
            (landers.single(app.world()).unwrap().current.position, f32::MAX);
        run_until(&mut app, |app| {
            let eye = camera(app).0.translation;
            let Ok(walker) = app.world_mut().query::<&Walker>().single(app.world()) else {
                return true;
            };
            let (head, ground) = (walker.shoulders(), app.world().resource::<Ground>());
            assert!(!ground.voxel(eye).is_firm() && eye.distance(hull) > 1.5, "{planet}: {eye}");
            shortest = shortest.min(eye.distance(head));
            has_verdict(app)
        });
        assert!(shortest < 2.5, "nothing was ever in its way");
    }
}

#[test]
fn the_shoulder_camera_stays_on_the_astronauts_side_of_the_water() {
    let mut app = filming("atoll", 0, 1.8, FlightPlan { start: Start::Drop(3.0), ..autopilot() });
    on_foot::climb_out(&mut app);
    for depth in [1, 3] {
        let is_even = |ground: &crate::voxel::VoxelQuery, at: Vec3| {
            let columns = Vec2::AXES
                .map(|axis| [-4.0, 0.0, 4.0].map(|far| ground.surface_at(at.xz() + far * axis)));
            columns.as_flattened().iter().all(|it| it.level == Some(it.top + depth))
        };
        let at = on_foot::find(&app, is_even);
        for pitch in [-3.0, 1.0, 1.0, 1.0] {
            app.world_mut().resource_mut::<ShoulderCamera>().turn(Vec2::Y * pitch);
            on_foot::put(&mut app, at);
            tick(&mut app, 64);
            let eye = camera(&mut app).0.translation;
            assert_eq!(app.world().resource::<Ground>().is_liquid(eye), depth > 2, "{eye} {at}");
        }
    }
}
