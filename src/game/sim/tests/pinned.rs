//! Whole flights, hashed tick by tick. A change that is not meant to alter flying must leave these
//! alone; one that is meant to puts in the hashes that the failure prints.

use xxhash_rust::xxh3::Xxh3;

use super::{sand::over_sand, *};

/// How long the lander and the ground are still watched after the verdict.
const AFTERMATH_TICKS: usize = 256;

fn hash_flight(mut app: App) -> (Outcome, String) {
    let mut hasher = Xxh3::new();
    let mut record = |app: &mut App| {
        let motion = lander::<ActorMotion>(app).current;
        let fuel = lander::<Engine>(app).tank.left;
        let scorches: Vec<_> = (app.world().resource::<Scorches>().iter())
            .map(|scorch| (scorch.centre, scorch.radius, scorch.darkness))
            .collect();
        let moving_grains = app.world().resource::<SandSimulation>().moving;
        let motion = (motion.position, motion.rotation, motion.velocity, motion.spin);
        hasher.update(format!("{motion:?} {fuel} {scorches:?} {moving_grains}").as_bytes());
    };
    run_until(&mut app, |app| {
        record(app);
        has_verdict(app)
    });
    for _ in 0..AFTERMATH_TICKS {
        app.update();
        record(&mut app);
    }
    (verdict(&mut app).outcome, format!("{:016x}", hasher.digest()))
}

#[test]
fn whole_flights_keep_their_hashes() {
    let mut approach = jumping_to("verdant", 3, &[]);
    approach.insert_resource(autopilot());
    run_to(&mut approach, Phase::OnPlanet);
    let onto_sand = |slope, height, controls| {
        let (mut app, _) = over_sand(slope, height);
        lander::<LanderControls>(&mut app).0 = controls;
        app
    };
    let descent = Controls { climb: -1.0, ..default() };
    let flights = [
        approach,
        onto_sand(0.0, 25.0, descent),
        onto_sand(0.72, 25.0, descent),
        onto_sand(0.2, 130.0, Controls::level(0.0)),
    ];
    let pinned = [
        (Outcome::Landed, "cbb3f9f08d063633"),
        (Outcome::Landed, "f4631d374d5bafa4"),
        (Outcome::Crashed, "a66f00bc7e74a30d"),
        (Outcome::Crashed, "43509ec30834f2f9"),
    ];
    assert_eq!(flights.map(hash_flight), pinned.map(|(outcome, hash)| (outcome, hash.to_owned())));
}
