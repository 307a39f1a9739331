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

#[test]
fn an_expedition_hops_between_sites_refuels_at_camps_and_carries_its_fuel_on() {
    let mut app = embarked(1);
    let temple = verdict(&mut app).score;
    assert!(expedition(&app).points == 2 * temple && expedition(&app).tank.share() < 0.95);

    send(&mut app, Intent::LiftOff(0));
    let camp = verdict(&mut app).score;
    assert_eq!((expedition(&app).points, expedition(&app).tank.share()), (2 * temple + camp, 1.0));

    send(&mut app, Intent::LiftOff(2));
    assert_eq!(verdict(&mut app).outcome, Outcome::Landed);
    let carried = expedition(&app).tank;
    send(&mut app, Intent::FlyOn(0));
    run_to(&mut app, Phase::OnPlanet);
    assert_eq!(app.world().resource::<GeneratedWorld>().recipe.planet.name(), "rime");
    assert!(carried.share() < 1.0 && lander::<FlightRecord>(&mut app).departure.tank == carried);
    assert!(expedition(&app).next_world().is_none());
}

#[test]
fn a_crash_ends_an_expedition() {
    let mut app = embarked(0);
    run_to(&mut app, Phase::OnPlanet);
    lander::<Engine>(&mut app).tank.left = 0.0;
    assert_eq!(verdict(&mut app).outcome, Outcome::Crashed);
    for intent in [Intent::Retry, Intent::LiftOff(1), Intent::FlyOn(0)] {
        send(&mut app, intent);
        assert!(has_verdict(&app));
    }
}
