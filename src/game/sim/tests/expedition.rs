use super::*;

fn embarked(site: usize) -> App {
    let mut app = headless_app(());
    app.insert_resource(FlightPlan { site, ..autopilot() }).update();
    send(
        &mut app,
        Intent::Embark(["dune", "rime"].map(|planet| test_recipe(planet, 1, 900, &[])).into()),
    );
    app
}

fn expedition(app: &App) -> &ActiveExpedition {
    app.world().resource()
}

/// Has the autopilot lift off for another site, and land there.
fn hop(app: &mut App, site: usize) -> Verdict {
    let lander = player(app);
    app.world_mut().write_message(LanderRequest::MakeFor { lander, site });
    run_until(app, |app| !has_verdict(app));
    verdict(app)
}

#[test]
fn an_expedition_hops_between_sites_is_refitted_at_camps_and_carries_fuel_and_damage_on() {
    let mut app = embarked(1);
    let temple = verdict(&mut app).score;
    assert!(
        expedition(&app).points == 2 * temple && lander::<Engine>(&mut app).tank.share() < 0.95
    );

    lander::<LanderDamage>(&mut app).dents = 0.4;
    let camp = hop(&mut app, 0).score;
    assert_eq!(
        (expedition(&app).points, lander::<Engine>(&mut app).tank.share()),
        (2 * temple + camp, 1.0)
    );
    assert_eq!(lander::<LanderDamage>(&mut app).total(), 0.0);

    lander::<LanderDamage>(&mut app).dents = 0.3;
    let lair = hop(&mut app, 2);
    assert_eq!((lair.outcome, lair.site), (Outcome::Landed, 2));
    let carried = lander::<Engine>(&mut app).tank;
    send(&mut app, Intent::FlyOn(0));
    run_to(&mut app, Phase::Hyperspace);
    run_to(&mut app, Phase::OnPlanet);
    assert_eq!(app.world().resource::<GeneratedWorld>().recipe.planet.name(), "rime");
    assert!(carried.share() < 1.0 && lander::<FlightRecord>(&mut app).departure.tank == carried);
    assert_eq!(lander::<LanderDamage>(&mut app).dents, 0.3);
    assert!(expedition(&app).next_world().is_none());
}

#[test]
fn a_wreck_ends_an_expedition_unless_it_is_rewound_as_practice() {
    let mut app = embarked(0);
    app.world_mut().resource_mut::<FlightPlan>().pilot = Pilot::External;
    run_to(&mut app, Phase::OnPlanet);
    lander::<LanderControls>(&mut app).0 = Controls::level(0.0);
    assert_eq!(verdict(&mut app).outcome, Outcome::Crashed);
    for intent in [Intent::Retry, Intent::FlyOn(0)] {
        send(&mut app, intent);
        assert!(has_verdict(&app) && !expedition(&app).is_practice);
    }
    send(&mut app, Intent::Rewind);
    assert_eq!(planet_phase(&app), Some(PlanetPhase::Flight));
    lander::<LanderControls>(&mut app).0 = Controls::level(0.0);
    verdict(&mut app);
    assert!(expedition(&app).is_practice);
}

#[test]
fn a_crash_forfeits_its_site_even_if_the_craft_hops_and_lands_there_after_all() {
    let mut app = embarked(1);
    run_to(&mut app, Phase::OnPlanet);
    let pad = app.world().resource::<GeneratedWorld>().sites[1].position();
    *lander::<Pilot>(&mut app) = Pilot::External;
    crashes::put(
        &mut app,
        pad + 2.8 * Vec3::Y,
        5.5 * Vec3::NEG_Y,
        Controls { climb: 0.3, ..default() },
    );
    assert_eq!(verdict(&mut app).outcome, Outcome::Crashed);
    run_until(&mut app, |app| !has_verdict(app));
    lander::<LanderControls>(&mut app).climb = -1.0;
    let hop = verdict(&mut app);
    assert_eq!((hop.outcome, hop.site, expedition(&app).points), (Outcome::Landed, 1, 0));
}
