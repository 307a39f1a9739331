//! The Assisted mode over real land, with its prompts, its stop marker and its warnings.

use std::collections::VecDeque;

use rand::RngExt;

use super::{
    crashes::{flying_on, put},
    *,
};
use crate::{
    flight::{
        Situation,
        assisted::bearing,
        boundary::Boundary,
        craft::STANCE,
        hazard::Hazard,
        outlook::{Flying, Outlook, Warning},
        prompt::{LATENESS, Prompt, Way},
    },
    worldgen::RandomStream,
};

const PLANETS: [&str; 5] = ["verdant", "cinder", "atoll", "rime", "dune"];
/// A test pilot reads the screen this often.
const TICKS_PER_LOOK: usize = 16;

fn now(app: &mut App) -> Situation {
    lander::<Instruments>(app).0
}

fn outlook(app: &mut App) -> Outlook {
    let (now, controls) = (&now(app), &lander::<LanderControls>(app).0.clone());
    let is_by_hand = *lander::<Pilot>(app) == Pilot::External;
    let limits = lander::<FlightRecord>(app).difficulty.limits();
    let (world, ground) =
        (app.world().resource::<GeneratedWorld>(), app.world().resource::<Ground>());
    Outlook::new(Flying { world, ground, now, controls, is_by_hand, limits })
}

/// A warning takes the prompt's place on screen, and a pilot with no prompt lets go.
fn prompt(app: &mut App) -> Prompt {
    let (now, outlook, target) = (now(app), outlook(app), lander::<Lander>(app).target);
    if outlook.warning.is_some() || lander::<EdgeWarning>(app).0 != Boundary::Clear || now.is_down {
        return Prompt::LetGo;
    }
    let site = &app.world().resource::<GeneratedWorld>().sites[target];
    Prompt::new(site, &now, now.motion.heading(), &outlook.stop.unwrap(), outlook.hazard)
}

/// Does as told until the next look. A tap is one look in every four.
fn obey(app: &mut App, prompt: Prompt, look: usize) {
    let push = |way| match way {
        Way::Forward => Vec2::Y,
        Way::Backward => Vec2::NEG_Y,
        Way::Left => Vec2::NEG_X,
        Way::Right => Vec2::X,
    };
    let (stick, descends) = match prompt {
        Prompt::Fly { way, descends } => (push(way), descends),
        Prompt::Nudge(way) => (push(way) * f32::from(look.is_multiple_of(4)), false),
        Prompt::EaseOff | Prompt::LetGo | Prompt::Turn { .. } => (Vec2::ZERO, false),
        Prompt::Descend | Prompt::Land | Prompt::LandHere => (Vec2::ZERO, true),
    };
    let yaw = match prompt {
        Prompt::Turn { is_left } if look.is_multiple_of(4) => {
            if is_left {
                -1.0
            } else {
                1.0
            }
        }
        _ => 0.0,
    };
    let facing = now(app).motion.heading();
    lander::<LanderControls>(app).0 =
        Controls { stick, yaw, climb: -f32::from(descends), facing, ..default() };
    tick(app, TICKS_PER_LOOK);
}

fn is_red(app: &mut App) -> bool {
    let outlook = outlook(app);
    outlook.is_over.contains(&true) || outlook.warning.is_some_and(Warning::is_danger)
}

#[test]
fn soak_a_pilot_who_only_obeys_the_prompts_three_seconds_late_lands_on_the_pad() {
    let flights = (0..gauge::length(20, 200)).map(|seed| {
        let mut app = headless_app(());
        app.insert_resource(FlightPlan { site: seed % 3, ..default() });
        send(&mut app, Intent::Jump(test_recipe(PLANETS[seed % 5], seed as u64, 2800, &[]).into()));
        run_to(&mut app, Phase::OnPlanet);
        // Every fourth has turned their back on the site.
        if seed % 4 == 3 {
            lander::<Transform>(&mut app).rotate_y(3.0);
        }
        let delay = (LATENESS * 64.0) as usize / TICKS_PER_LOOK;
        let mut read = VecDeque::from(vec![Prompt::LetGo; delay]);
        lander::<LanderControls>(&mut app).0 = Controls::default();
        for look in 0.. {
            if has_verdict(&app) {
                break;
            }
            read.push_back(prompt(&mut app));
            obey(&mut app, read.pop_front().unwrap(), look);
        }
        (seed, verdict(&mut app))
    });
    let (landed, missed): (Vec<_>, Vec<_>) = flights.partition(|(_, flight)| {
        flight.outcome == Outcome::Landed && flight.miss_m < flight.site_kind.pad_radius()
    });
    let seconds: Vec<_> = landed.iter().map(|(_, flight)| flight.seconds as u32).collect();
    println!("{} on the pad, in {seconds:?} s; not: {missed:#?}", landed.len());
    assert!(19 * missed.len() <= landed.len());
}

#[test]
fn no_prompt_does_harm_if_it_is_obeyed_at_once_and_for_three_seconds_too_long() {
    let (mut rng, mut landings) = (RandomStream::new(0, "prompts").rng(), 0);
    for planet in PLANETS {
        let mut app = flying_on(planet);
        for case in 0..12 {
            app.insert_resource(FlightPlan { site: case, ..default() });
            send(&mut app, Intent::Retry);
            let site = app.world().resource::<GeneratedWorld>().sites[case % 3];
            let [place, way] = [(); 2].map(|()| Vec2::from_angle(rng.random_range(0.0..6.3)));
            // The first crosses the very middle of the pad at speed.
            let (out, speed) = [(0.0, 25.0), (3.0, 0.5), (30.0, 9.0), (90.0, 16.0)][case % 4];
            let at = site.centre() + place * out;
            let clear = crate::flight::approach::clear_height(
                app.world().resource::<GeneratedWorld>(),
                at,
                at + 4.0 * way * speed,
            );
            put(
                &mut app,
                at.extend(clear).xzy(),
                (way * speed).extend(0.0).xzy(),
                Controls::default(),
            );
            tick(&mut app, 1);
            let first = prompt(&mut app);
            assert!(first != Prompt::Land || speed < 3.0);
            let looks = if first == Prompt::Land { 200 } else { 12 };
            (0..looks).for_each(|look| obey(&mut app, first, look));
            (0..40).for_each(|look| obey(&mut app, Prompt::LetGo, look));
            assert_eq!(lander::<LanderDamage>(&mut app).total(), 0.0, "{planet} {case} {first:?}");
            if first == Prompt::Land {
                assert_eq!(verdict(&mut app).outcome, Outcome::Landed);
                landings += 1;
            }
        }
    }
    assert!(landings >= 10, "{landings}");
}

#[test]
fn short_of_fuel_the_pilot_is_told_to_land_on_good_ground_and_never_over_water_however_high() {
    let mut app = flying_on("atoll");
    for (is_target, is_told) in
        [(crashes::is_plain as fn(&_, _) -> _, true), (crashes::is_deep, false)]
    {
        for height in [60.0, 500.0] {
            send(&mut app, Intent::Retry);
            let above = crashes::find(&app, is_target) + Vec3::Y * height;
            put(&mut app, above, Vec3::ZERO, Controls::default());
            lander::<Engine>(&mut app).tank.left = 9.81 * (13.0 + height / 12.0);
            tick(&mut app, 2);
            let told = prompt(&mut app);
            assert_eq!(
                matches!(told, Prompt::LandHere | Prompt::Land),
                is_told,
                "{height} {told:?}"
            );
            if is_told {
                obey(&mut app, told, 0);
                assert_eq!(verdict(&mut app).outcome, Outcome::Landed, "{height}");
            }
        }
    }
}

#[test]
fn nothing_is_red_in_a_safe_landing_and_a_fall_is_red_before_it_ends() {
    for planet in PLANETS {
        let mut app = flying_on(planet);
        for (pilot, start, controls, is_safe) in [
            (Pilot::Autopilot, Start::Approach, Controls::default(), true),
            (Pilot::Autopilot, Start::Drop(200.0), Controls::default(), true),
            (Pilot::External, Start::Drop(200.0), Controls { climb: -1.0, ..default() }, true),
            (Pilot::External, Start::Drop(200.0), Controls::level(0.0), false),
        ] {
            app.insert_resource(FlightPlan { pilot, start, ..default() });
            send(&mut app, Intent::Retry);
            lander::<LanderControls>(&mut app).0 = controls;
            let mut red_ticks = 0;
            while !has_verdict(&app) {
                red_ticks += 4 * usize::from(is_red(&mut app));
                tick(&mut app, 4);
            }
            assert_eq!(verdict(&mut app).outcome == Outcome::Landed, is_safe);
            assert!(
                if is_safe { red_ticks == 0 } else { red_ticks > 128 },
                "{planet} {pilot:?} {red_ticks}"
            );
        }
    }
}

#[test]
fn the_craft_stops_where_the_marker_says() {
    for planet in PLANETS {
        let mut app = flying_on(planet);
        let facing = now(&mut app).motion.heading();
        lander::<LanderControls>(&mut app).0 = Controls { stick: Vec2::Y, facing, ..default() };
        tick(&mut app, 640);
        let (from, marked) =
            (now(&mut app).motion.position.xz(), outlook(&mut app).landing_point.xz());
        lander::<LanderControls>(&mut app).0 = Controls::default();
        tick(&mut app, 64 * 25);
        let stopped = now(&mut app).motion.position.xz();
        assert!(
            from.distance(stopped) > 30.0 && stopped.distance(marked) < 4.0,
            "{planet} {from} {marked} {stopped}"
        );
    }
}

#[test]
fn the_craft_turns_to_face_a_new_site_unless_the_pilot_steers() {
    for (stick, turns) in [(Vec2::ZERO, true), (0.01 * Vec2::X, false)] {
        let mut app = flying_on("dune");
        let site = app.world().resource::<GeneratedWorld>().sites[1].position();
        let away = Transform::from_translation(site + Vec3::new(0.0, 400.0, -300.0));
        put(&mut app, away.translation, Vec3::ZERO, Controls { stick, ..default() });
        let lander = player(&mut app);
        app.world_mut().write_message(LanderRequest::NextDestination { lander });
        tick(&mut app, 64 * 6);
        assert_eq!(bearing(&now(&mut app).motion, site).abs() < 0.1, turns);
    }
}

#[test]
fn a_descent_warns_of_what_lies_under_it_and_a_cave_of_its_roof_and_walls() {
    for (crash, hazard) in [(1, Hazard::Trees), (4, Hazard::Water), (5, Hazard::Lava)] {
        let crash = &crashes::ALL[crash];
        let mut app = flying_on(crash.planet);
        crash.stage(&mut app);
        let position = lander::<Transform>(&mut app).translation;
        put(&mut app, position, Vec3::NEG_Y, Controls { climb: -0.2, ..default() });
        tick(&mut app, 2);
        assert_eq!(outlook(&mut app).warning, Some(Warning::Hazard { hazard, is_danger: false }));
    }
    let mut app = flying_on("dune");
    let pad = app.world().resource::<GeneratedWorld>().sites[0].position();
    put(
        &mut app,
        pad + Vec3::Y * (STANCE + 20.0),
        Vec3::NEG_Y,
        Controls { climb: -0.2, ..default() },
    );
    tick(&mut app, 2);
    assert_eq!((outlook(&mut app).warning, outlook(&mut app).hazard), (None, None));

    crashes::ALL[6].stage(&mut app);
    let cave = lander::<Transform>(&mut app).translation;
    let mut seen = Vec::new();
    for (stick, climb) in [(Vec2::ZERO, 1.0), (Vec2::X, 0.0), (Vec2::Y, 0.0), (Vec2::NEG_X, 0.0)] {
        put(&mut app, cave, Vec3::ZERO, Controls { stick, climb, ..default() });
        for _ in 0..24 {
            tick(&mut app, 16);
            seen.extend(outlook(&mut app).warning);
        }
        assert_eq!(
            lander::<LanderDamage>(&mut app).total(),
            0.0,
            "{stick} {climb} {:?}",
            lander::<LanderDamage>(&mut app).0
        );
    }
    for hazard in [Hazard::Roof, Hazard::Wall] {
        assert!(seen.contains(&Warning::Hazard { hazard, is_danger: false }), "{hazard:?}");
    }
}

#[test]
fn on_ground_that_will_tip_the_craft_a_warning_takes_the_place_of_every_prompt() {
    let (mut app, _) = sand::over_sand(0.72, 10.0);
    lander::<LanderControls>(&mut app).0 = Controls { climb: -1.0, ..default() };
    run_until(&mut app, |app| now(app).is_down);
    for _ in 0..64 {
        let warning = outlook(&mut app).warning;
        assert!(
            matches!(warning, Some(Warning::Hazard { hazard: Hazard::Slope, .. })),
            "{warning:?}"
        );
        app.update();
    }
}
