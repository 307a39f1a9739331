//! Expeditions, and a bot that plays them.

use super::{gauge::length, *};
use crate::{
    flight::{Difficulty, Upgrade, Upgrades},
    jobs::expedition::{Expedition, Finale, LAST_SITE, Offer, Purchase, RELICS_NEEDED},
};

/// The bot wants this much more fuel than a job is said to burn.
const MARGIN: f32 = 1.2;
/// How long a wasteful pilot hovers about before each job, in s.
const DAWDLING_SECONDS: usize = 70;

pub fn expedition(app: &App) -> Expedition {
    Expedition::clone(app.world().resource::<ActiveExpedition>())
}

pub fn embark(app: &mut App, expedition: Expedition) {
    app.insert_resource(FlightPlan {
        time_limit: Some(600.0),
        ..FlightPlan::unattended(Job::Relic)
    })
    .update();
    send(app, Intent::Embark(expedition.into()));
}

/// Mends what matters, fills up, buys an upgrade with what is left while there is time to gain by it,
/// and jumps for a relic that it needs or else for the best pay after fuel.
pub fn shop_and_jump(app: &mut App) {
    let before = expedition(app);
    if !before.damage.faults().is_empty() || before.damage.total() > 0.2 {
        send(app, Intent::Buy(Purchase::Repairs));
    }
    send(app, Intent::Buy(Purchase::Fuel(expedition(app).most_fuel())));
    let wanted =
        [Upgrade::Engine, Upgrade::Shield].into_iter().filter(|_| before.visits.len() < LAST_SITE);
    wanted.for_each(|upgrade| send(app, Intent::Buy(Purchase::Upgrade(upgrade))));
    let (now, star) = (expedition(app), before.star());
    let worth = |offer: &&Offer| {
        let is_needed = offer.job == Job::Relic && now.relics().count() < RELICS_NEEDED;
        let is_in_reach = MARGIN * offer.fuel as f32 + star.jump_fuel as f32 <= now.fuel as f32;
        let gain = i64::from(offer.pay) - i64::from(offer.fuel * star.fuel_price / 100);
        (
            is_in_reach,
            is_in_reach && is_needed,
            if is_in_reach { gain } else { -i64::from(offer.fuel) },
        )
    };
    send(app, Intent::FlyOn(star.offers.iter().max_by_key(worth).unwrap().job));
}

/// Flies the job that is under way, after hovering for this many seconds, and gives it up if it fails.
pub fn do_job(app: &mut App, dawdling: usize) -> f32 {
    skip_to_planet(app);
    if dawdling > 0 {
        (*lander::<Pilot>(app), lander::<LanderControls>(app).0) =
            (Pilot::External, Controls::default());
        tick(app, 64 * dawdling);
        *lander::<Pilot>(app) = Pilot::Autopilot;
    }
    run_until(app, |app| has_verdict(app));
    let seconds = on_foot::parked::<Verdict>(app).seconds;
    send(app, Intent::GiveUp);
    seconds
}

pub fn play(seed: u64, dawdling: usize) -> Expedition {
    let (mut app, mut seconds) = (headless_app(()), 0.0);
    embark(&mut app, Expedition::new(seed, Difficulty::Normal));
    while expedition(&app).finale.is_none() {
        shop_and_jump(&mut app);
        seconds += do_job(&mut app, dawdling);
    }
    let end = expedition(&app);
    let visits: Vec<_> =
        end.visits.iter().map(|it| (it.job, it.score.unwrap_or(0), it.pay, it.burned)).collect();
    println!(
        "{seed}: {:?} in {seconds:.0} s, {} m/s left, {:?} {visits:?}",
        end.finale,
        end.fuel,
        Vec::from(end.upgrades)
    );
    end
}

#[test]
fn soak_of_expeditions_a_careful_bot_finishes_with_little_to_spare() {
    let ends: Vec<_> = (0..length(1, 20) as u64).map(|seed| play(seed, 0)).collect();
    let found: Vec<_> = ends.iter().filter(|end| end.finale == Some(Finale::Found)).collect();
    let spare = found.iter().map(|end| end.tank().share()).sum::<f32>() / found.len() as f32;
    println!(
        "careful: {} of {} found the last site, with {spare:.2} of the tank to spare",
        found.len(),
        ends.len()
    );
    assert!(10 * found.len() >= 8 * ends.len() && spare < 1.0 / 3.0);
}

#[test]
fn soak_of_expeditions_a_wasteful_bot_runs_dry() {
    let ends: Vec<_> = (0..length(1, 10) as u64).map(|seed| play(seed, DAWDLING_SECONDS)).collect();
    let dry = ends.iter().filter(|end| end.finale == Some(Finale::RanDry)).count();
    println!("wasteful: {dry} of {} ran dry", ends.len());
    assert!(10 * dry >= 8 * ends.len());
}

/// What a job earns after its fuel and repairs, in credits, with these upgrades.
fn gain(seed: u64, job: Job, upgrades: Upgrades) -> i64 {
    let mut start = Expedition::new(seed, Difficulty::Normal);
    start.upgrades = upgrades;
    let mut app = headless_app(());
    embark(&mut app, start);
    send(&mut app, Intent::FlyOn(job));
    do_job(&mut app, 0);
    let end = expedition(&app);
    let costs = end.visits[0].burned * end.star().fuel_price / 100
        + end.price(Purchase::Repairs).unwrap_or(0);
    i64::from(end.credits) - i64::from(costs)
}

#[test]
fn soak_of_upgrades_the_best_one_depends_on_the_job() {
    let jobs = &[Job::Land, Job::Relic, Job::Haul, Job::Rescue, Job::Run][..length(2, 5)];
    let best = |&job: &Job| {
        let seeds =
            (0..).filter(|&seed| Expedition::new(seed, default()).star().offer(job).is_some());
        let seeds: Vec<_> = seeds.take(length(1, 3)).collect();
        let mean = |upgrades| {
            seeds.iter().map(|&seed| gain(seed, job, upgrades)).sum::<i64>() / seeds.len() as i64
        };
        let (bare, gains) =
            (mean(Upgrades::default()), Upgrade::ALL.map(|it| mean(Upgrades::default().with(it))));
        println!(
            "{job:?}: {bare} bare; {:?} add {:?}",
            Upgrade::ALL,
            gains.map(|gain| gain - bare)
        );
        (0..gains.len()).max_by_key(|&index| gains[index])
    };
    let winners: Vec<_> = jobs.iter().map(best).collect();
    assert!(winners.iter().any(|&winner| winner != winners[0]), "{winners:?}");
}

#[test]
fn fuel_damage_and_upgrades_are_carried_from_job_to_job() {
    let mut app = headless_app(());
    embark(&mut app, Expedition::new(1, Difficulty::Normal));
    assert_eq!(phase(&app), Phase::Menu);
    send(&mut app, Intent::FlyOn(Job::Land));
    skip_to_planet(&mut app);
    lander::<LanderDamage>(&mut app).dents = 0.3;
    let landed = verdict(&mut app);
    let (after, left) = (expedition(&app), lander::<Engine>(&mut app).tank.left);
    assert!(landed.is_final && after.credits > 0 && after.is_practice && after.fuel == left as u32);

    app.world_mut().resource_mut::<ActiveExpedition>().0.upgrades =
        Upgrades::default().with(Upgrade::Legs);
    send(&mut app, Intent::FlyOn(Job::Land));
    assert_eq!(planet_phase(&app), Some(PlanetPhase::Departure));
    skip_to_planet(&mut app);
    let record = lander::<FlightRecord>(&mut app).clone();
    assert_eq!(record.departure.tank.left as u32, after.fuel - after.star().jump_fuel);
    assert_eq!((record.departure.damage.dents, record.limits().vertical), (0.3, 6.75));
}

#[test]
fn a_wreck_ends_an_expedition_unless_it_is_taken_back_as_practice() {
    let wrecked = || {
        let mut app = headless_app(());
        embark(&mut app, Expedition::new(1, Difficulty::Normal));
        app.insert_resource(FlightPlan::default());
        send(&mut app, Intent::FlyOn(Job::Land));
        skip_to_planet(&mut app);
        lander::<LanderControls>(&mut app).0 = Controls::level(0.0);
        assert_eq!(verdict(&mut app).outcome, Outcome::Crashed);
        app
    };
    let mut app = wrecked();
    for intent in [Intent::Retry, Intent::FlyOn(Job::Land)] {
        send(&mut app, intent);
        assert!(has_verdict(&app) && !expedition(&app).is_practice);
    }
    let at_the_wreck = expedition(&app);
    send(&mut app, Intent::GiveUp);
    send(&mut app, Intent::Rewind);
    assert!(has_verdict(&app) && !expedition(&app).is_practice);
    assert_eq!(expedition(&app).finale, Some(Finale::Lost));

    let (mut rewound, mut resumed) = (wrecked(), headless_app(()));
    send(&mut rewound, Intent::Rewind);
    embark(&mut resumed, at_the_wreck);
    for app in [rewound, resumed] {
        assert!(expedition(&app).is_practice && !expedition(&app).is_wrecked);
    }
}
