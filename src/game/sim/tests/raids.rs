//! The drones, and the job `relic`.

use bevy::time::TimeUpdateStrategy;
use xxhash_rust::xxh3::Xxh3;

use super::{gauge::length, on_foot::*, *};
use crate::{
    game::sim::drones::drone,
    raid::{
        DroneKind, awareness::Alertness, gait::FootControls, garrison::Post, suit::FULL_SHIELD,
    },
    worldgen::span,
};

/// Every fight event so far.
#[derive(Resource, Default)]
struct Events(Vec<FightEvent>);

pub fn events_while(app: &mut App, act: impl FnOnce(&mut App)) -> Vec<FightEvent> {
    if !app.world().contains_resource::<Events>() {
        let keep =
            |mut new: MessageReader<FightEvent>, mut all: ResMut<Events>| all.0.extend(new.read());
        app.add_systems(FixedLast, keep);
    }
    app.insert_resource(Events::default());
    act(app);
    app.world().resource::<Events>().0.clone()
}

fn raiding(planet: &str, seed: u64, plan: FlightPlan) -> App {
    let mut app = jumping_to(planet, seed, &[]);
    app.insert_resource(FlightPlan { time_limit: Some(600.0), ..plan });
    run_to(&mut app, Phase::OnPlanet);
    app
}

fn ending(app: &mut App) -> Verdict {
    run_until(app, |app| has_verdict(app));
    parked(app)
}

/// A drone on the ground at `feet`, which faces `toward`. A sentry stays put.
pub fn add_drone(app: &mut App, kind: DroneKind, feet: Vec3, toward: Vec3) -> Entity {
    let beat = [feet, feet.move_towards(toward, 0.5)];
    app.world_mut().spawn(drone(Post { kind, beat }, 0.0)).id()
}

fn alarm(app: &mut App, drone: Entity) {
    let at = lander::<Walker>(app).target().centre;
    app.world_mut().get_mut::<DroneAwareness>(drone).unwrap().alarm(at);
}

/// At a camp, on the pad's level ground with the lander well behind.
fn on_open_ground() -> (App, Vec3) {
    let mut app = standing_at("verdant", 1, 0);
    let at =
        app.world().resource::<GeneratedWorld>().sites[0].position() + Vec3::new(-8.0, 0.0, 10.0);
    put(&mut app, at);
    (app, at)
}

#[test]
fn soak_of_raids_the_careful_bot_gets_the_relic_out_and_the_reckless_one_mostly_dies() {
    // A share of 70% needs more than a few raids to show.
    let (raids, reckless_raids) = (length(5, 100), length(20, 100));
    let count_of = |raids: usize, style, outcomes: &[Outcome]| {
        let ends_so = |&raid: &usize| {
            let plan = FlightPlan {
                site: 1 + raid % 2,
                bot: Some(style),
                ..FlightPlan::unattended(Job::Relic)
            };
            outcomes.contains(&ending(&mut raiding(PLANETS[raid % 5], raid as u64, plan)).outcome)
        };
        (0..raids).filter(ends_so).count()
    };
    let escapes = count_of(raids, BotStyle::Careful, &[Outcome::Escaped]);
    // Getting stuck is no credit to the drones.
    let losses = count_of(reckless_raids, BotStyle::Reckless, &[Outcome::Died, Outcome::Crashed]);
    println!("careful: won {escapes} of {raids}; reckless: lost {losses} of {reckless_raids}");
    assert!(100 * escapes >= 95 * raids && 100 * losses >= 70 * reckless_raids);
}

#[test]
fn a_raid_is_the_same_at_30_60_and_144_frames_a_second() {
    #[derive(Resource, Default)]
    struct History(Vec<u64>);

    let raids = [30.0, 60.0, 144.0].map(|fps| {
        let mut app = jumping_to("rime", 4, &[]);
        app.insert_resource(FlightPlan::unattended(Job::Relic)).init_resource::<History>();
        run_until(&mut app, |app| app.world().contains_resource::<GeneratedWorld>());
        app.add_systems(FixedLast, |actors: Query<&ActorMotion>, mut history: ResMut<History>| {
            let mut hasher = Xxh3::new();
            actors.iter().for_each(|it| hasher.update(bytemuck::bytes_of(&it.current.position)));
            history.0.extend((!actors.is_empty()).then(|| hasher.digest()));
        });
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(1.0 / fps)));
        let verdict = ending(&mut app);
        let tally = app.world_mut().query::<&Raid>().single(app.world()).unwrap().tally;
        let mut history = app.world_mut().remove_resource::<History>().unwrap().0;
        history.truncate((64.0 * verdict.seconds) as usize);
        (verdict, tally, history)
    });
    assert!(raids[0].1.shots_at_player > 0 && raids[0].1.destroyed > 0 && raids[0].2.len() > 4000);
    assert!(raids[0] == raids[1] && raids[0] == raids[2], "{:?}", raids.map(|raid| raid.1));
}

#[test]
fn taking_the_relic_wakes_every_drone_and_its_weight_slows_the_lander() {
    let mut app = raiding("verdant", 1, FlightPlan::unattended(Job::Relic));
    run_until(&mut app, |app| planet_phase(app) == Some(PlanetPhase::OnFoot));
    let engine = |app: &mut App| {
        app.world_mut().query::<&Engine>().single(app.world()).unwrap().tank.thrust()
    };
    let (unladen, guards) = (engine(&mut app), count::<Drone>(&mut app));
    assert_eq!((count::<Verdict>(&mut app), count::<Relic>(&mut app)), (0, 1));
    run_until(&mut app, |app| count::<Relic>(app) == 0);
    tick(&mut app, 2);
    let mut drones = app.world_mut().query::<&DroneAwareness>();
    assert!(drones.iter(app.world()).all(|drone| drone.alertness == Alertness::Hunting));
    let is_attack = |event: &FightEvent| event.kind == FightEventKind::DroneFired;
    assert_eq!(lander::<AstronautSuit>(&mut app).shield, FULL_SHIELD);
    assert!(!events_while(&mut app, |app| tick(app, 128)).iter().any(is_attack));
    run_until(&mut app, |app| count::<Astronaut>(app) == 0);
    tick(&mut app, 2);
    press_use(&mut app);
    assert!(count::<Astronaut>(&mut app) == 0 && engine(&mut app) < 0.92 * unladen);
    assert!(lander::<Raid>(&mut app).tally.drones as usize > guards);
    assert_eq!(ending(&mut app).outcome, Outcome::Escaped);
    let escaped = lander::<Engine>(&mut app).tank;
    tick(&mut app, 640);
    assert!(has_verdict(&app) && (lander::<Engine>(&mut app).tank.left - escaped.left).abs() < 1.0);
}

#[test]
fn sentries_shoot_down_a_lander_that_hovers_close_and_leave_one_in_a_clearing_alone() {
    let plan = FlightPlan { job: Job::Relic, site: 2, start: Start::Drop(14.0), ..default() };
    let mut app = raiding("dune", 1, plan);
    lander::<LanderControls>(&mut app).0 = Controls::default();
    assert_eq!(ending(&mut app).reason, "shot down by sentries");

    let mut app = raiding("dune", 1, FlightPlan { job: Job::Relic, site: 2, ..autopilot() });
    run_until(&mut app, |app| lander::<FlightRecord>(app).has_landed);
    tick(&mut app, 640);
    assert_eq!(lander::<Raid>(&mut app).tally.shots_at_player, 0);
}

#[test]
fn a_sentry_sees_only_ahead_announces_its_shot_and_misses_someone_who_sidesteps() {
    let (mut app, at) = on_open_ground();
    let post = at + Vec3::X * 14.0;
    let turned_away = add_drone(&mut app, DroneKind::Sentry, post, post + Vec3::X);
    assert_eq!(events_while(&mut app, |app| tick(app, 32)), []);
    app.world_mut().despawn(turned_away);

    add_drone(&mut app, DroneKind::Sentry, post, at);
    let has_fired = |app: &mut App| count::<Bolt>(app) > 0;
    let events = events_while(&mut app, |app| run_until(app, has_fired));
    use FightEventKind::*;
    let kinds: Vec<_> = events.iter().map(|event| event.kind).collect();
    assert_eq!(kinds, [Suspicious, Sighting, WindUp(DroneKind::Sentry), DroneFired]);
    hold(&mut app, FootControls { travel: Vec2::Y, ..default() }, 24);
    hold(&mut app, default(), 60);
    assert_eq!(lander::<AstronautSuit>(&mut app).shield, FULL_SHIELD);
    tick(&mut app, 128);
    assert!(lander::<AstronautSuit>(&mut app).shield < FULL_SHIELD);
}

#[test]
fn a_warden_stops_bolts_from_the_front_and_is_hurt_from_behind() {
    let health_after_a_shot = |side: f32| {
        let (mut app, at) = on_open_ground();
        let post = at + Vec3::X * 8.0;
        let warden = add_drone(&mut app, DroneKind::Warden, post, post + side * Vec3::X);
        hold(&mut app, FootControls { aim: Vec3::X, fire: true, ..default() }, 10);
        app.world().get::<Drone>(warden).unwrap().health / DroneKind::Warden.spec().health
    };
    assert!(health_after_a_shot(-1.0) == 1.0 && health_after_a_shot(1.0) < 1.0);
}

#[test]
fn a_crawler_finds_its_way_through_doors_and_up_stairs_to_explode_by_the_astronaut() {
    let mut app = standing_at("verdant", 1, 2);
    let (world, ground) = world_and_ground(&app);
    let upstairs = world.structure(2).rooms.iter().max_by_key(|room| room.min.y).unwrap();
    let at =
        (upstairs.min + upstairs.max).as_vec3().with_y(0.0) / 2.0 + Vec3::Y * upstairs.min.y as f32;
    put(&mut app, at);
    tick(&mut app, 128);
    let gate = world.structure(2).entrance;
    assert!(
        at.y > gate.y + 1.5
            && ground.raycast(gate + Vec3::Y, at - gate, at.distance(gate)).is_some()
    );
    let crawler = add_drone(&mut app, DroneKind::Crawler, gate, at);
    let events = events_while(&mut app, |app| {
        for _ in 0..64 * 40 {
            if app.world().get_entity(crawler).is_ok() {
                alarm(app, crawler);
                app.update();
            }
        }
    });
    let blast = events.last().unwrap();
    assert!(
        blast.kind == FightEventKind::Destroyed(DroneKind::Crawler) && blast.at.distance(at) < 3.0,
        "{events:?}"
    );
    assert!(lander::<AstronautSuit>(&mut app).shield < 0.5 * FULL_SHIELD);
}

#[test]
fn a_crawler_that_is_shot_leaves_a_crater_takes_its_neighbours_along_and_renews_the_navmesh() {
    let mut app = standing_at("dune", 0, 0);
    let at = find(&app, is_level_sand);
    put(&mut app, at);
    tick(&mut app, 128);
    let (_, ground) = world_and_ground(&app);
    let on_ground = |place: Vec3| place.with_y(ground.floor_under(place + 5.0 * Vec3::Y));
    let post = on_ground(at + Vec3::X * 12.0);
    add_drone(&mut app, DroneKind::Crawler, post, at);
    add_drone(&mut app, DroneKind::Crawler, on_ground(post + Vec3::Z * 2.0), at);
    let navmesh = |app: &App| app.world().resource::<Navigation>().navmesh.clone().unwrap();
    let before = navmesh(&app);
    let aim = (post + 0.7 * Vec3::Y - lander::<Walker>(&mut app).shoulders()).normalize();
    hold(&mut app, FootControls { aim, fire: true, ..default() }, 1);
    hold(&mut app, default(), 200);
    assert_eq!((count::<Drone>(&mut app), count::<Bolt>(&mut app)), (0, 0));
    let dug = |aside: IVec2| {
        let above = post + aside.as_vec2().extend(5.0).xzy();
        ground.floor_under(above) - app.world().resource::<Ground>().floor_under(above)
    };
    let deepest = span(IVec2::splat(-3), IVec2::splat(3)).map(dug).fold(0.0, f32::max);
    assert!(deepest > 0.4, "{deepest}");
    run_until(&mut app, |app| app.world().resource::<SandSimulation>().is_at_rest());
    tick(&mut app, 128);
    let (after, (_, cratered)) = (navmesh(&app), world_and_ground(&app));
    let fresh = crate::voxel::navmesh::Navmesh::build(&cratered, after.centre());
    assert!(!std::sync::Arc::ptr_eq(&before, &after) && after.polygons().eq(fresh.polygons()));
}

#[test]
fn a_raid_that_lands_with_too_little_fuel_to_leave_ends_there_with_the_hatch_shut() {
    let tank = Some(crate::flight::Tank { left: 60.0, full: 1000.0, ..default() });
    let plan = FlightPlan { job: Job::Relic, start: Start::Drop(1.0), tank, ..autopilot() };
    let mut app = raiding("verdant", 1, plan);
    assert_eq!(ending(&mut app).outcome, Outcome::Stranded);
    press_use(&mut app);
    assert_eq!(count::<Astronaut>(&mut app), 0);
}

#[test]
fn a_retry_from_a_landing_on_the_pad_stays_there_and_remembers_who_saw_it() {
    let mut app = raiding("dune", 1, FlightPlan { job: Job::Relic, site: 2, ..autopilot() });
    while lander::<Lander>(&mut app).spot.is_some() {
        let lander = player(&mut app);
        app.world_mut().write_message(LanderRequest::NextDestination { lander });
        app.update();
    }
    climb_out(&mut app);
    send(&mut app, Intent::Rewind);
    assert!(lander::<Raid>(&mut app).tally.sightings > 0);
    let start = lander::<ActorMotion>(&mut app).current.position;
    tick(&mut app, 200);
    assert!(
        lander::<FlightRecord>(&mut app).has_landed && lander::<Lander>(&mut app).spot.is_none()
    );
    assert!(lander::<ActorMotion>(&mut app).current.position.distance(start) < 0.5);
}
