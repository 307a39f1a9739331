use std::path::Path;

use super::*;
use crate::{
    flight::Controls,
    formats::{ghost::Ghost, saved},
    game::{
        sim::{
            self, FlightPlan, Intent, Phase, Start,
            tests::{run_to, send, verdict},
        },
        view::{GhostKind, ShownGhosts},
    },
    worldgen::test_recipe,
};

fn dropped_on(seed: u64, folder: &Path, rival: Option<Ghost>) -> App {
    let folder = folder.to_owned();
    let mut app = sim::headless_app(move |app: &mut App| {
        app.insert_resource(UserFolders::under(&folder)).init_resource::<Toasts>();
        app.init_resource::<Preferences>().add_plugins(super::super::ghosts::plugin);
    });
    rival.into_iter().for_each(|ghost| _ = app.insert_resource(RivalGhost::new(ghost)));
    app.insert_resource(FlightPlan { start: Start::Drop(20.0), ..default() });
    send(&mut app, Intent::Jump(test_recipe("dune", seed, 400, &[]).into()));
    run_to(&mut app, Phase::OnPlanet);
    tick(&mut app, 2);
    app
}

fn shown(app: &App) -> Vec<GhostKind> {
    app.world().resource::<ShownGhosts>().0.iter().map(|ghost| ghost.0).collect()
}

#[test]
fn the_best_flight_becomes_a_ghost_that_a_friend_can_race_even_in_another_world() {
    let (mine, friends) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut app = dropped_on(0, mine.path(), None);
    assert_eq!(shown(&app), []);
    let scores = [-0.6, -1.0].map(|climb| {
        lander::<LanderControls>(&mut app).0 = Controls { climb, ..default() };
        let score = verdict(&mut app).score;
        send(&mut app, Intent::Retry);
        score
    });
    let files: Vec<_> =
        fs::read_dir(mine.path().join("ghosts")).unwrap().map(|it| it.unwrap().path()).collect();
    let ghost: Ghost = saved::read(&files[0]).unwrap();
    assert!(scores[0] != scores[1] && files.len() == 1 && ghost.score == scores[0].max(scores[1]));
    assert!(
        ghost.poses.pose_at(0.0).unwrap().0.y
            > ghost.poses.pose_at(ghost.poses.seconds() - 0.2).unwrap().0.y + 19.0
    );
    assert_eq!(shown(&dropped_on(0, mine.path(), None)), [GhostKind::Best]);
    assert_eq!(shown(&dropped_on(1, mine.path(), None)), []);

    for (seed, is_foreign) in [(0, false), (1, true)] {
        let app = dropped_on(seed, friends.path(), Some(ghost.clone()));
        assert_eq!(shown(&app), [GhostKind::Rival]);
        assert_eq!(app.world().resource::<Toasts>().texts().contains("another world"), is_foreign);
    }
}
