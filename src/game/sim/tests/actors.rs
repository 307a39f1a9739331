//! Several landers in one simulation, and the order of the tick.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy_rapier3d::prelude::{Collider, PhysicsSet, ReadRapierContext, Velocity};

use super::*;
use crate::game::sim::{
    ground::GroundCollider, jobs::LandingJob, lander::CameToRest, tick::TickSystems,
};

const JOB: LandingJob = LandingJob { time_limit: None };

fn get<C: Component>(app: &App, lander: Entity) -> &C {
    app.world().get(lander).unwrap()
}

#[test]
fn two_landers_land_in_one_simulation_each_with_its_own_pilot_ground_and_verdict() {
    let mut app = jumping_to("verdant", 3, &[]);
    app.insert_resource(autopilot());
    let alone = verdict(&mut app);

    send(&mut app, Intent::Retry);
    let other =
        add_lander(&mut app, FlightPlan { site: 1, start: Start::Drop(60.0), ..default() }, JOB);
    let descent = LanderControls(Controls { climb: -1.0, ..default() });
    app.world_mut().entity_mut(other).insert(descent);
    run_until(&mut app, |app| count::<Verdict>(app) == 1);
    let others = get::<Verdict>(&app, other).clone();
    assert!(
        others.outcome == Outcome::Landed && others.site == 1 && others.miss_m < 5.0,
        "{others:?}"
    );
    assert!(!has_verdict(&app), "only the player's verdict ends the flight");

    // Far apart, the other changes nothing for the player.
    assert_eq!(verdict(&mut app), alone);
    assert!(alone.outcome == Outcome::Landed && alone.site == 0);
    assert!(lander::<FlightRecord>(&mut app).had_autopilot);
    assert!(!get::<FlightRecord>(&app, other).had_autopilot);
    let mut landers =
        app.world_mut().query_filtered::<(&Transform, &GroundCollider), With<Lander>>();
    let distances: Vec<_> = (landers.iter(app.world()))
        .map(|(lander, ground)| {
            let ground = get::<Transform>(&app, ground.iter().next().unwrap());
            ground.translation.xz().distance(lander.translation.xz())
        })
        .collect();
    assert!(distances.len() == 2 && distances.iter().all(|&metres| metres < 25.0), "{distances:?}");

    send(&mut app, Intent::TurnBack);
    assert_eq!(count::<Collider>(&mut app), 0);
}

#[test]
fn a_lander_that_crashes_beside_the_player_touches_only_its_own_ground() {
    let mut app = jumping_to("dune", 0, &[]);
    app.insert_resource(FlightPlan { start: Start::Drop(1.0), ..default() });
    let resting = (verdict(&mut app), lander::<ActorMotion>(&mut app).current);
    let other = add_lander(&mut app, FlightPlan { start: Start::Drop(50.0), ..default() }, JOB);
    let position = resting.1.position + Vec3::new(8.0, 20.0, 0.0);
    let velocity = 20.0 * Vec3::NEG_Y;
    app.world_mut().write_message(LanderRequest::Teleport { lander: other, position, velocity });
    let touched_grounds = move |rapier: ReadRapierContext, landers: Query<&Children>| {
        let rapier = rapier.single().unwrap();
        let touched = landers.get(other).unwrap().iter().flat_map(|part| {
            let pairs =
                rapier.contact_pairs_with(part).filter(|pair| pair.has_any_active_contact());
            let colliders = pairs.flat_map(|pair| [pair.collider1(), pair.collider2()]).flatten();
            colliders.filter(|&collider| collider != part).collect::<Vec<_>>()
        });
        touched.collect::<Vec<_>>()
    };
    let (touched_grounds, mut contacts) = (app.register_system(touched_grounds), 0);
    for _ in 0..256 {
        app.update();
        let own = get::<GroundCollider>(&app, other).iter().next().unwrap();
        let touched = app.world_mut().run_system(touched_grounds).unwrap();
        assert!(touched.iter().all(|&ground| ground == own));
        contacts += touched.len();
    }
    assert!(contacts > 0);
    assert_eq!(get::<Verdict>(&app, other).outcome, Outcome::Crashed);
    assert_eq!((count::<Wreck>(&mut app), verdict(&mut app)), (1, resting.0));
}

#[test]
fn a_new_lander_leaves_the_ground_as_it_is() {
    let (mut app, at) = sand::over_sand(0.0, 60.0);
    lander::<LanderControls>(&mut app).0 = Controls::level(0.0);
    assert_eq!(verdict(&mut app).outcome, Outcome::Crashed);
    tick(&mut app, 200);
    add_lander(&mut app, autopilot(), JOB);
    tick(&mut app, 2);
    assert!(app.world().resource::<Ground>().floor_under(at + Vec3::Y) < at.y - 1.0);
    assert!(!app.world().resource::<Scorches>().is_empty());
}

#[test]
fn with_no_job_coming_to_rest_is_reported_once_and_the_lander_can_take_off_again() {
    #[derive(Resource, Default)]
    struct Rests(Vec<Entity>);

    let mut app = jumping_to("dune", 0, &[]);
    app.init_resource::<Rests>().add_systems(
        Update,
        |mut messages: MessageReader<CameToRest>, mut rests: ResMut<Rests>| {
            rests.0.extend(messages.read().map(|rest| rest.lander));
        },
    );
    run_to(&mut app, Phase::OnPlanet);
    lander::<LanderControls>(&mut app).0 = Controls::default();
    let other = add_lander(&mut app, FlightPlan { start: Start::Drop(5.0), ..default() }, ());
    for (climb, rests) in [(-1.0, 1), (0.2, 1), (-1.0, 2)] {
        app.world_mut().entity_mut(other).insert(LanderControls(Controls { climb, ..default() }));
        tick(&mut app, if climb > 0.0 { 200 } else { 1000 });
        assert_eq!(app.world().resource::<Rests>().0, vec![other; rests]);
        assert_eq!(get::<Instruments>(&app, other).is_down, climb < 0.0);
    }
    assert_eq!(count::<Verdict>(&mut app), 0);
}

#[test]
fn the_player_keeps_their_choice_of_pilot_for_a_retry() {
    let mut app = jumping_to("dune", 0, &[]);
    run_to(&mut app, Phase::OnPlanet);
    let player = player(&mut app);
    app.world_mut()
        .write_message(LanderRequest::SetPilot { lander: player, pilot: Pilot::Autopilot });
    app.update();
    send(&mut app, Intent::Retry);
    assert!(app.world().get_entity(player).is_err() && count::<Lander>(&mut app) == 1);
    assert_eq!(*lander::<Pilot>(&mut app), Pilot::Autopilot);
}

/// Builds the fixed tick, with any ambiguous order an error.
fn is_tick_unambiguous(mut app: App) -> bool {
    app.world_mut().schedule_scope(FixedUpdate, |world, tick| {
        // The order within each of Rapier's own sets is Rapier's affair.
        for set in [PhysicsSet::SyncBackend, PhysicsSet::StepSimulation, PhysicsSet::Writeback] {
            tick.configure_sets(set.clone().ambiguous_with(set));
        }
        tick.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        });
        tick.initialize(world).is_ok()
    })
}

#[test]
fn no_two_systems_of_the_fixed_tick_are_in_an_ambiguous_order() {
    assert!(is_tick_unambiguous(headless_app(attract::plugin)));
    let mut careless = headless_app(());
    careless.add_systems(FixedUpdate, (|_: Query<&mut Velocity>| {}).in_set(TickSystems::Push));
    assert!(!is_tick_unambiguous(careless));
}
