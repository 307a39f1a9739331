use super::*;

fn outcomes(arguments: &str) -> Vec<Value> {
    reports(Path::new("."), &format!("fly {arguments}"))
        .into_iter()
        .map(|report| report["outcome"].clone())
        .collect()
}

#[test]
fn the_autopilot_lands_and_nobody_does_not() {
    assert_eq!(outcomes("--planet cinder --seed 7"), ["landed"]);
    assert_ne!(outcomes("--planet cinder --seed 7 --pilot none"), ["landed"]);
}

#[test]
fn runs_take_consecutive_seeds_and_a_drop_comes_near_its_bound() {
    let flights =
        reports(Path::new("."), "fly --planet dune --size 400 --seed 4 --runs 2 --drop 500");
    assert_eq!([&flights[0]["seed"], &flights[1]["seed"]], [4, 5]);
    let [bound, used] =
        ["delta_v_bound", "delta_v"].map(|field| flights[0][field].as_f64().unwrap());
    // 0.35 g, and 117.7 kN on the 5,180 kg that the craft weighs with dune's tank.
    assert!((bound - 63.6).abs() < 0.1 && (bound..1.07 * bound).contains(&used), "{bound} {used}");
}

#[test]
fn a_site_that_does_not_exist_is_refused() {
    assert_fails(&mut planetfall(Path::new("."), "fly --site 3"), 2, "3 sites");
}

#[test]
fn thick_air_and_a_gale_are_landed_in_and_only_a_worse_wind_is_warned_of() {
    let flown = |weather: &str| {
        let arguments = format!("fly --size 2048 --seed 900 --json {weather}");
        let output = planetfall(Path::new("."), &arguments).output().unwrap();
        (String::from_utf8_lossy(&output.stdout).contains(r#""outcome":"landed""#), stderr(&output))
    };
    let gale = "--set flight.gravity=0.38 --set flight.wind=20 --set flight.gusts=5";
    for weather in ["--set flight.gravity=0.14 --set flight.air=3 --set flight.wind=5", gale] {
        assert_eq!(flown(weather), (true, String::new()));
    }
    assert!(flown(&format!("{gale} --set flight.air=3")).1.contains("wind of 20 m/s"));
}

#[test]
fn the_bot_does_the_job_relic_and_nobody_does_not() {
    let raid = |pilot: &str| {
        let arguments = format!("fly --job relic --planet rime --size 1400 --pilot {pilot}");
        reports(Path::new("."), &arguments).remove(0)
    };
    let (done, unflown) = (raid("auto"), raid("none"));
    assert!(
        done["job"] == "relic" && done["job_done"] == true && done["site_kind"] == "temple",
        "{done}"
    );
    for field in ["walked_m", "drones", "shots_at_player", "navmesh_ms", "score"] {
        assert!(done[field].as_f64().unwrap() > 0.0, "{field}: {done}");
    }
    assert!(unflown["job_done"] == false && unflown["walked_m"] == 0.0, "{unflown}");
}

#[test]
fn the_bot_does_each_job_nobody_does_not_and_a_world_with_no_place_for_it_is_refused() {
    for (job, outcome) in [("rescue", "rescued"), ("haul", "delivered"), ("run", "finished")] {
        let flown = |pilot: &str| {
            reports(Path::new("."), &format!("fly --job {job} --planet dune --pilot {pilot}"))
                .remove(0)
        };
        let done = flown("auto");
        assert!(
            done["job"] == job && done["job_done"] == true && done["outcome"] == outcome,
            "{done}"
        );
        assert_eq!(flown("none")["job_done"], false);
        let tiny = format!("fly --job {job} --size 128");
        assert_fails(&mut planetfall(Path::new("."), &tiny), 2, "this world has no");
    }
}

#[test]
fn a_ghost_that_cannot_be_read_is_refused_with_its_name() {
    assert_fails(
        &mut planetfall(Path::new("."), "play --ghost Cargo.toml"),
        2,
        "Cargo.toml: it must start",
    );
}
