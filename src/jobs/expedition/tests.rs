use super::*;
use crate::flight::Upgrade;

/// Takes the first of `wanted` that is on offer, and ends it with this score on 100 m/s of fuel.
fn do_job(expedition: &mut Expedition, wanted: &[Job], score: Option<u32>) {
    expedition.buy(Purchase::Fuel(expedition.most_fuel()));
    assert!(wanted.iter().any(|&job| expedition.jump(job)), "{expedition:?}");
    expedition.settle(score, expedition.fuel as f32 - 100.0, Damage::default());
    assert_eq!(expedition.check(), Ok(()));
}

#[test]
fn every_seed_offers_a_landing_at_each_planet_and_more_relics_than_are_needed() {
    for seed in (0..200).chain([u64::MAX]) {
        let stars: Vec<_> = (0..LAST_SITE).map(|index| Star::of(seed, index)).collect();
        assert!(stars.iter().all(|star| star.offers.len() == 3 && star.offer(Job::Land).is_some()));
        let relics = stars.iter().filter(|star| star.offer(Job::Relic).is_some());
        assert!(relics.count() > RELICS_NEEDED);
        for star in &stars {
            let [cheap, rich] = [star.offers[0], star.offers[1]];
            assert!(rich.pay > cheap.pay && rich.fuel > cheap.fuel);
        }
    }
}

#[test]
fn relics_open_the_last_site_and_without_them_the_way_ends_at_the_fifth_planet() {
    for (wanted, score, jobs, finale) in [
        (&[Job::Relic, Job::Land][..], Some(800), 6, Finale::Found),
        (&[Job::Land], Some(800), 5, Finale::Home),
        (&[Job::Relic, Job::Land], None, 5, Finale::Home),
    ] {
        let mut expedition = Expedition::new(3, Difficulty::Normal);
        while expedition.finale.is_none() {
            do_job(&mut expedition, wanted, score);
        }
        assert_eq!((expedition.visits.len(), expedition.finale), (jobs, Some(finale)));
        assert_eq!(expedition.earnings() > 0, score.is_some());
        assert!(!expedition.jump(Job::Land) && !expedition.buy(Purchase::Fuel(1)));
    }
}

#[test]
fn pay_follows_the_score_and_buys_fuel_repairs_and_one_upgrade_a_jump() {
    let mut expedition = Expedition::new(1, Difficulty::Normal);
    let offer = expedition.star().offers[1];
    assert!(expedition.jump(offer.job) && !expedition.buy(Purchase::Fuel(1)));
    let mut damage = Damage::default();
    (damage.dents, damage.is_holed) = (0.125, true);
    expedition.settle(Some(3 * FAIR_SCORE), 1000.9, damage);
    assert_eq!((expedition.credits, expedition.fuel), (3 * offer.pay, 1000));

    let upgrades = expedition.upgrades_on_offer();
    let absent = Upgrade::ALL.into_iter().find(|it| !upgrades.contains(it)).unwrap();
    assert!(upgrades.len() == 3 && !expedition.buy(Purchase::Upgrade(absent)));
    let wanted = [Purchase::Repairs, Purchase::Upgrade(upgrades[0]), Purchase::Fuel(200)];
    assert_eq!(wanted.map(|purchase| expedition.price(purchase)), [103, 150, 110].map(Some));
    assert!(wanted.into_iter().all(|purchase| expedition.buy(purchase)));
    assert_eq!((expedition.credits, expedition.fuel), (3 * offer.pay - 363, 1200));
    assert!(expedition.damage == Damage::default() && expedition.upgrades.has(upgrades[0]));
    for refused in [Purchase::Repairs, Purchase::Upgrade(upgrades[1]), Purchase::Fuel(5000)] {
        assert!(!expedition.buy(refused));
    }
}

#[test]
fn it_runs_dry_when_no_credits_could_buy_the_next_jump_and_never_by_a_purchase() {
    let stopped_with = |score, fuel| {
        let mut expedition = Expedition::new(1, Difficulty::Normal);
        expedition.jump(Job::Land);
        expedition.settle(score, fuel, Damage::default());
        expedition
    };
    assert_eq!(stopped_with(None, 80.0).finale, Some(Finale::RanDry));
    let mut poor = Expedition { credits: 160, ..stopped_with(Some(800), 0.0) };
    assert!(poor.finale.is_none() && !poor.can_jump());
    assert!(!poor.buy(Purchase::Upgrade(poor.upgrades_on_offer()[0])));
    assert!(poor.buy(Purchase::Fuel(poor.most_fuel())) && poor.can_jump());
}

#[test]
fn one_that_is_abandoned_during_a_job_stays_so_when_the_job_is_done() {
    let mut expedition = Expedition::new(1, Difficulty::Normal);
    expedition.jump(Job::Land);
    expedition.abandon();
    expedition.settle(Some(800), 900.0, Damage::default());
    assert_eq!((expedition.finale, expedition.credits), (Some(Finale::Abandoned), 0));
}
