//! The jobs `rescue` and `run`, and what all jobs share.

use bevy::time::TimeUpdateStrategy;

use super::{gauge::length, on_foot::PLANETS, *};

const NEW_JOBS: [Job; 3] = [Job::Rescue, Job::Haul, Job::Run];

fn survivors(app: &mut App) -> Vec<(Vec3, crate::jobs::rescue::Person, SurvivorState)> {
    let mut all = app.world_mut().query::<(&ActorMotion, &Survivor)>();
    all.iter(app.world()).map(|(at, it)| (at.current.position, it.person, it.state)).collect()
}

fn crash(app: &mut App) -> Verdict {
    *lander::<Pilot>(app) = Pilot::External;
    lander::<LanderControls>(app).0 = Controls::level(0.0);
    verdict(app)
}

#[test]
fn soak_of_jobs_the_autopilot_does_each_and_nobody_does_none() {
    let seeds = length(5, 50);
    for job in NEW_JOBS {
        let mut failures = Vec::new();
        for seed in 0..seeds {
            let mut app = starting(PLANETS[seed % 5], seed as u64, FlightPlan::unattended(job));
            let flown = verdict(&mut app);
            failures.extend((!flown.outcome.is_success()).then_some((seed, flown.reason)));
            send(&mut app, Intent::Retry);
            assert!(!crash(&mut app).outcome.is_success());
        }
        println!("{job:?}: failed {failures:?} of {seeds}");
        assert!(20 * failures.len() <= seeds, "{job:?}");
    }
}

#[test]
fn each_job_is_the_same_at_any_frame_rate_and_in_its_rehearsal() {
    for job in NEW_JOBS {
        let mut app = starting("rime", 2, FlightPlan::unattended(job));
        let (stepped, track) = (verdict(&mut app), lander::<FlightRecord>(&mut app).track.clone());

        let mut app = headless_app(rehearsal::plugin);
        app.insert_resource(FlightPlan::unattended(job));
        send(
            &mut app,
            Intent::Jump(crate::Recipe::new(crate::Planet::built_in("rime").unwrap(), 2).into()),
        );
        skip_to_planet(&mut app);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(
            1.0 / 23.0,
        )));
        assert_eq!(verdict(&mut app), stepped);
        run_until(&mut app, |app| {
            thread::sleep(Duration::from_millis(2));
            app.world().resource::<Rehearsal>().run().is_some()
        });
        let rehearsed = app.world().resource::<Rehearsal>().run().unwrap();
        assert_eq!(
            (rehearsed.score, rehearsed.track.pose_at(30.0)),
            (stepped.score, track.pose_at(30.0))
        );
    }
}

#[test]
fn a_jump_to_a_world_with_no_place_for_its_job_turns_back_and_says_why() {
    let mut app = headless_app(());
    app.insert_resource(FlightPlan::unattended(Job::Run));
    send(&mut app, Intent::Jump(test_recipe("verdant", 1, 128, &[]).into()));
    run_to(&mut app, Phase::Menu);
    let notice = Option::clone(app.world().resource::<FailureNotice>());
    assert!(notice.unwrap().contains("no river or valley"));
}

#[test]
fn people_walk_to_a_lander_that_is_down_weigh_on_it_and_stay_aboard_through_a_rewind() {
    let mut app = starting("verdant", 1, FlightPlan::unattended(Job::Rescue));
    let waiting = survivors(&mut app);
    run_until(&mut app, |app| lander::<FlightRecord>(app).has_landed);
    let still = survivors(&mut app).into_iter().zip(&waiting);
    assert!(
        still.filter(|(now, then)| now.0.distance(then.0) < 0.5).count() == 3 && !has_verdict(&app)
    );
    run_until(&mut app, |app| lander::<Rescue>(app).aboard() == 1);
    tick(&mut app, 64 * 16);
    assert!(lander::<Engine>(&mut app).tank.cargo > 100.0 && count::<Survivor>(&mut app) == 2);

    assert!(!crash(&mut app).outcome.is_success());
    send(&mut app, Intent::Rewind);
    assert_eq!((lander::<Rescue>(&mut app).aboard(), count::<Survivor>(&mut app)), (1, 2));
    assert_eq!(verdict(&mut app).outcome, Outcome::Rescued);
    send(&mut app, Intent::Retry);
    assert_eq!((lander::<Rescue>(&mut app).aboard(), count::<Survivor>(&mut app)), (0, 3));
}

#[test]
fn landing_at_the_camp_with_people_left_behind_ends_nothing() {
    let mut app = starting("dune", 1, FlightPlan { job: Job::Rescue, ..default() });
    let pad = app.world().resource::<GeneratedWorld>().sites[0].position();
    crashes::put(&mut app, pad + 5.0 * Vec3::Y, Vec3::ZERO, Controls { climb: -1.0, ..default() });
    run_until(&mut app, |app| lander::<FlightRecord>(app).has_landed);
    tick(&mut app, 200);
    assert!(
        !has_verdict(&app) && survivors(&mut app).iter().all(|it| it.2 == SurvivorState::Waiting)
    );
}

#[test]
fn a_run_that_flies_over_its_gates_fails_and_one_that_skips_them_cannot_finish() {
    let mut app = starting("cinder", 1, FlightPlan { job: Job::Run, ..default() });
    let course = app.world().resource::<GeneratedWorld>().course().unwrap().clone();
    let landing = Controls { climb: -1.0, ..default() };
    crashes::put(&mut app, course.finish.position + 5.0 * Vec3::Y, Vec3::ZERO, landing);
    run_until(&mut app, |app| lander::<FlightRecord>(app).has_landed);
    assert!(!has_verdict(&app) && lander::<Run>(&mut app).next == 0);
    for gate in course.gates.iter().take(course.gates.len() / 2 + 1) {
        assert!(!has_verdict(&app));
        let (position, velocity) = (gate.centre + 70.0 * Vec3::Y - gate.way, 30.0 * gate.way);
        crashes::put(&mut app, position, velocity, Controls::default());
        tick(&mut app, 8);
    }
    assert_eq!(verdict(&mut app).outcome, Outcome::Failed);
}
