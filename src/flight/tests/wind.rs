//! Whole flights, in every wind that a planet file can ask for.

use std::{env, sync::Arc};

use glam::{IVec2, Quat, Vec2, Vec3};

use super::trial::{Faults, Trial, set_flight};
use crate::flight::*;
use crate::{
    Planet,
    planet::Flight,
    worldgen::{RandomStream, SiteKind, World, test_recipe},
};

pub const PLANETS: [&str; 5] = ["verdant", "dune", "rime", "atoll", "cinder"];
const THICK_AIR: [&str; 3] = ["flight.gravity=0.14", "flight.air=3", "flight.wind=5"];
const GALE: [&str; 3] = ["flight.gravity=0.38", "flight.wind=20", "flight.gusts=5"];

/// `short` in an ordinary run, and `full` under `scripts/soak`.
pub fn length(short: usize, full: usize) -> usize {
    if env::var_os("PLANETFALL_SOAK").is_some() { full } else { short }
}

pub fn world(planet: &str, seed: usize, settings: &[&str]) -> Arc<World> {
    let size = length(1024, 2048) as u32;
    Arc::new(test_recipe(planet, seed as u64, size, settings).generate().unwrap())
}

/// The `index`th of an even, seeded spread over the whole range of each key.
fn weather(index: usize) -> Flight {
    let rolls = |row| RandomStream::new(2, "weather").rolls(IVec2::new(index as i32, row));
    let ([gravity, air, wind, gusts], [bearing, ..]) = (rolls(0), rolls(1));
    Flight {
        gravity: 0.05 + 1.45 * gravity,
        air: 3.0 * air,
        wind: 20.0 * wind,
        gusts: 20.0 * gusts,
        wind_bearing: 360.0 * bearing,
        ..Flight::default()
    }
}

fn descent() -> Controls {
    Controls { climb: -1.0, ..Controls::default() }
}

/// Makes a flight in each of `count` weathers that has no warning, and expects 99% to land.
fn sweep(name: &str, count: usize, fly: impl Fn(Trial, usize) -> Result<(), String>) {
    let seeds = 0..length(5, 20);
    let mut worlds: Vec<_> = seeds.map(|seed| world(PLANETS[seed % 5], seed, &[])).collect();
    let unwarned: Vec<_> = (0..count).filter(|&at| weather(at).wind_warning().is_none()).collect();
    let mut lost = 0;
    for &index in &unwarned {
        let (round, which) = (index / worlds.len(), index % worlds.len());
        let world = &mut worlds[which];
        set_flight(world, Flight { updraught: world.planet().flight.updraught, ..weather(index) });
        if let Err(reason) = fly(Trial::new(world, round % 3, Difficulty::Normal), index) {
            println!("{index}: {reason}, in {:?}", weather(index));
            lost += 1;
        }
    }
    let (flown, warned) = (unwarned.len(), count - unwarned.len());
    println!("{name}: {warned} of {count} warned; {} of {flown} landed", flown - lost);
    assert!(100 * lost <= flown && 5 * warned < count);
}

#[test]
fn soak_the_autopilot_lands_99_in_100_flights_that_get_no_warning() {
    sweep("autopilot", length(150, 6000), |mut trial, _| trial.land_by_autopilot());
}

#[test]
fn soak_assisted_lands_99_in_100_descents_that_get_no_warning() {
    sweep("Assisted", length(300, 6000), |trial, index| {
        let mut trial = trial.dropped_from(30.0);
        trial.motion.rotation = Quat::from_rotation_y(index as f32);
        trial.seconds = (index % 300) as f32;
        trial.hold(Controls::default(), 3.0)?;
        trial.land(|_| descent())
    });
}

#[test]
fn soak_thick_air_and_a_gale_get_no_warning_and_the_autopilot_lands_in_them() {
    for seed in 900..900 + length(2, 20) {
        for settings in [THICK_AIR, GALE] {
            let world = world("verdant", seed, &settings);
            assert_eq!(world.planet().flight.wind_warning(), None);
            for site in 0..3 {
                let mut trial = Trial::new(&world, site, Difficulty::Normal);
                assert_eq!(trial.land_by_autopilot(), Ok(()), "{seed} {site} {settings:?}");
            }
        }
    }
}

#[test]
fn soak_the_built_in_planets_get_no_warning_and_every_landing_on_them_is_soft() {
    let mut kinds = Vec::new();
    for seed in 0..length(5, 100) {
        let world = world(PLANETS[seed % 5], seed, &[]);
        assert_eq!(world.planet().flight.wind_warning(), None);
        for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
            for site in 0..3 {
                let mut trial = Trial::new(&world, site, difficulty);
                assert_eq!(trial.land_by_autopilot(), Ok(()), "{seed} {site} {difficulty:?}");
                let sink = -trial.judge.contact.unwrap().velocity.y;
                assert!((0.9..1.6).contains(&sink), "{seed} {site} {sink}");
                assert!(trial.miss() < 3.0, "{seed} {site} {}", trial.miss());
                kinds.push(trial.site.kind);
            }
        }
    }
    println!("built-in planets: all {} landed", kinds.len());
    assert!(SiteKind::ALL.iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn the_warning_names_the_wind_and_the_gusts() {
    let mut planet = Planet::built_in("verdant").unwrap();
    GALE.into_iter().chain(["flight.air=3"]).for_each(|setting| planet.set(setting).unwrap());
    let warning = planet.config.flight.wind_warning().unwrap();
    assert!(warning.contains("wind of 20 m/s") && warning.contains("gusts of 5 m/s"), "{warning}");
    assert_eq!(Flight { air: 0.0, ..planet.config.flight }.wind_warning(), None);
}

#[test]
fn a_landed_craft_stands_still_until_the_wind_is_one_that_is_warned_of() {
    let mut world = world("dune", 1, &[]);
    for (wind, is_warned) in [(15.8, false), (16.5, true)] {
        let flight = Flight { gravity: 0.5, air: 3.0, wind, gusts: 0.0, ..Flight::default() };
        assert_eq!(flight.wind_warning().is_some(), is_warned);
        set_flight(&mut world, flight);
        let mut trial = Trial::new(&world, 0, Difficulty::Normal).dropped_from(-0.08);
        trial.tank.left *= 0.5;
        trial.hold(Controls::level(0.0), 6.0).unwrap();
        assert_eq!(trial.motion.horizontal_speed() > 0.01, is_warned, "{:?}", trial.motion);
    }
}

#[test]
fn a_drop_costs_within_7_percent_of_the_least_possible() {
    let world = world("dune", 0, &[]);
    let mut trial = Trial::new(&world, 0, Difficulty::Normal).dropped_from(500.0);
    let (gravity, thrust) = (world.planet().flight.pull(), trial.tank.thrust());
    let bound = (2.0 * gravity * 500.0 * thrust / (thrust - gravity)).sqrt();
    trial.land_by_autopilot().unwrap();
    let ratio = (trial.tank.full - trial.tank.left) / bound;
    println!("drop: {ratio:.3} times the bound");
    assert!(ratio < 1.07);
}

#[test]
fn assisted_holds_its_place_in_a_gale_right_down_to_the_ground() {
    let world = world("verdant", 900, &GALE);
    for height in [30.0, 5.0, 2.0, 1.0] {
        let mut trial = Trial::new(&world, 0, Difficulty::Normal).dropped_from(height);
        trial.hold(Controls::default(), 30.0).unwrap();
        let now = trial.motion.feet() - trial.site.y;
        assert!(trial.judge.contact.is_none() && trial.miss() < 4.0, "{height} {}", trial.miss());
        assert!((height - 0.5..height.max(3.0) + 0.5).contains(&now), "{height} {now}");
    }
}

#[test]
fn assisted_lands_on_hard_after_a_late_sideways_correction() {
    for planet in PLANETS {
        let world = world(planet, 1, &[]);
        for turn in 0..24_u8 {
            let (late, stick) = (0.5 + f32::from(turn % 6), Vec2::from_angle(turn.into()));
            let mut trial = Trial::new(&world, 0, Difficulty::Hard).dropped_from(15.0);
            while trial.height_over_skyline() > late {
                trial.tick(|_| descent()).unwrap();
            }
            // Assisted holds off for as long as the stick is pushed.
            let push = trial.hold(Controls { stick, ..descent() }, 0.2 + 0.5 * f32::from(turn / 6));
            let landing = push.and_then(|()| trial.land(|_| descent()));
            assert_eq!(landing, Ok(()), "{planet} {late} {stick}");
        }
    }
}

#[test]
fn low_down_the_craft_speeds_up_briskly_but_a_climb_comes_first() {
    let mut world = world("verdant", 1, &[]);
    let mut after = |gravity: f32, wanted: Vec3, seconds: f32| {
        set_flight(&mut world, Flight { gravity, ..Flight::default() });
        let mut motion = Motion { position: Vec3::Y * 3000.0, ..Motion::default() };
        let mut tank = Difficulty::Normal.tank(world.planet().flight.pull());
        for _ in 0..(seconds / par::TICK) as u32 {
            let now = Situation::new(&world, motion, tank, motion.feet() - 6.0, 0.0);
            let thrust = controls::thrust_toward(wanted, &now);
            (motion, tank) = par::coast(&now, &Controls::for_thrust(thrust, &now));
        }
        motion
    };
    let dash = after(0.8, Vec3::X * 40.0, 8.0);
    assert!(dash.velocity.x > 38.0 && (dash.position.y - 3000.0).abs() < 0.5, "{dash:?}");
    let [straight, dashing] = [0.0, 40.0].map(|speed| after(1.3, Vec3::new(speed, 15.0, 0.0), 2.0));
    assert!(dashing.velocity.y > 0.9 * straight.velocity.y, "{straight:?} {dashing:?}");
}

#[test]
fn the_autopilot_lands_a_damaged_craft() {
    let leak = Faults { leak: 0.002, ..Faults::default() };
    let weak = Faults { thrusters_lost: 0.5, ..Faults::default() };
    for seed in 0..length(5, 40) {
        let world = world(PLANETS[seed % 5], seed, &[]);
        let mut lame = Faults::default();
        lame.legs_lost[seed % 4] = 1.0;
        for (site, faults) in [leak, weak, lame].into_iter().enumerate() {
            let mut trial = Trial::new(&world, (site + seed) % 3, Difficulty::Normal);
            trial.faults = faults;
            assert_eq!(trial.land_by_autopilot(), Ok(()), "{seed} {faults:?}");
        }
    }
}

#[test]
fn the_autopilot_takes_over_a_tumbling_craft() {
    for seed in 0..length(5, 40) {
        let mut trial = Trial::new(&world(PLANETS[seed % 5], seed, &[]), 0, Difficulty::Hard);
        let stick = Vec2::from_angle(seed as f32);
        trial.hold(Controls { mode: Mode::Manual, stick, ..Controls::level(0.7) }, 2.6).unwrap();
        assert!(trial.motion.tilt() > 120.0);
        assert_eq!(trial.land_by_autopilot(), Ok(()), "{seed}");
    }
}

#[test]
fn the_autopilot_lifts_off_for_another_site() {
    for seed in 0..length(6, 36) {
        let world = match PLANETS.get(seed % 6) {
            Some(planet) => world(planet, seed, &[]),
            None => world("verdant", seed, &["flight.wind=20", "flight.gravity=0.6"]),
        };
        let mut first = Trial::new(&world, seed / 6 % 3, Difficulty::Easy).dropped_from(10.0);
        first.land_by_autopilot().unwrap();
        let mut second = Trial::new(&world, (seed / 6 + 1) % 3, Difficulty::Easy);
        second.motion = first.motion;
        assert_eq!(second.land_by_autopilot(), Ok(()), "{seed}");
    }
}

/// Whether a craft that keeps its velocity meets anything before it is over the site.
fn is_on_course_to_hit(mut trial: Trial) -> bool {
    let (start, to_go) = (trial.motion, trial.miss());
    let step = start.velocity / start.horizontal_speed();
    (0..=to_go as u32).any(|metres| {
        trial.motion.position = start.position + step * metres as f32;
        trial.is_in_ground()
    })
}

#[test]
fn soak_no_flight_starts_on_course_to_hit_a_peak() {
    let mut checked = 0;
    for seed in 0..length(10, 100) {
        let size = [2048, 512, 1024, length(256, 4096) as u32][seed % 4];
        let recipe = test_recipe(PLANETS[seed % 5], seed as u64, size, &["relief.height=2000"]);
        // Some of these worlds are too steep to have any sites.
        let Ok(mut world) = recipe.generate().map(Arc::new) else { continue };
        for site in 0..world.sites.len() {
            let flight = weather(seed + 1000 * site);
            if flight.wind_warning().is_none() {
                set_flight(&mut world, flight);
            }
            let trial = || Trial::new(&world, site, Difficulty::Normal);
            assert!(!is_on_course_to_hit(trial()), "{seed} {site}");
            checked += 1;
            let mut left_alone = trial();
            assert_eq!(left_alone.hold(Controls::default(), 40.0), Ok(()), "{seed} {site}");
            assert!(left_alone.judge.contact.is_none(), "{seed} {site}");
        }
    }
    println!("starts: all {checked} are clear");
    assert!(checked > 20);
}

#[test]
fn a_start_that_is_too_low_is_seen_to_be_on_course_to_hit() {
    let mut trial = Trial::new(&world("rime", 0, &[]), 0, Difficulty::Normal);
    trial.motion.position.y = trial.site.y + 300.0;
    assert!(is_on_course_to_hit(trial));
}
