use std::path::Path;

use super::*;
use crate::{
    game::sim::{self, tests::expedition as bot},
    jobs::expedition::{Expedition, Finale},
};

/// The game as it starts with its files in `folder`.
fn started_in(folder: &Path) -> App {
    let folder = folder.to_owned();
    let mut app = sim::headless_app(move |app: &mut App| {
        app.insert_resource(UserFolders::under(&folder)).init_resource::<Toasts>();
        app.add_plugins(expedition::plugin);
    });
    app.update();
    app
}

/// A new run of the game, which continues whatever `folder` holds.
fn continued(folder: &Path) -> App {
    let mut app = started_in(folder);
    let saved = app.world().resource::<SavedExpedition>().unfinished().unwrap().clone();
    bot::embark(&mut app, saved);
    app
}

#[test]
fn an_expedition_that_is_stopped_and_continued_at_every_jump_ends_as_one_that_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = started_in(folder.path());
    bot::embark(&mut app, Expedition::new(u64::MAX, Difficulty::Normal));
    while bot::expedition(&app).finale.is_none() {
        app = continued(folder.path());
        bot::shop_and_jump(&mut app);
        app = continued(folder.path());
        bot::do_job(&mut app, 0);
    }
    assert_eq!(bot::expedition(&app), bot::play(u64::MAX, 0));
    assert_eq!(bot::expedition(&app).finale, Some(Finale::Found));
    assert!(started_in(folder.path()).world().resource::<SavedExpedition>().unfinished().is_none());
}

#[test]
fn a_save_that_is_cut_short_impossible_or_newer_is_kept_aside_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    bot::embark(&mut started_in(folder.path()), Expedition::new(7, Difficulty::Hard));
    let path = folder.path().join("expedition.toml");
    let whole = fs::read_to_string(&path).unwrap();
    let cases = [
        (whole[..whole.len() / 2].to_owned(), "expedition.toml"),
        ("format = 1\n".into(), "no `[expedition]`"),
        (whole.replace("format = 1", "format = 2"), "newer"),
        (whole.replace("fuel = 1226", "fuel = 9000"), "more than the tank holds"),
        (whole.replace("dents = 0.0", "dents = nan"), "`dents`"),
        (whole.replace("\"7\"", "\"seven\""), "not a seed"),
    ];
    for (count, (text, cause)) in (1..).zip(cases) {
        fs::write(&path, &text).unwrap();
        let app = started_in(folder.path());
        assert!(app.world().resource::<SavedExpedition>().unfinished().is_none());
        assert!(app.world().resource::<Toasts>().texts().contains(cause), "{text}");
        assert_eq!(
            fs::read_to_string(folder.path().join(format!("expedition.kept-{count}.toml")))
                .unwrap(),
            text
        );
    }
    fs::write(&path, whole.to_uppercase().replace('\n', "\r\n\r\n")).unwrap();
    assert_eq!(bot::expedition(&continued(folder.path())), Expedition::new(7, Difficulty::Hard));
}
