mod expeditions;
mod ghosts;

use std::{fmt::Debug, fs};

use bevy::prelude::*;
use leafwing_input_manager::prelude::Buttonlike;

use super::*;
use crate::{
    flight::Difficulty,
    formats::saved::{Saved, load, update},
    game::{
        Screen,
        sim::{
            Lander, LanderControls,
            tests::{lander, tick},
        },
        ui::{
            input::{
                Binding, Bindings, Control, Device,
                tests::{connect_gamepad, controls_while, flying_with, switches_camera},
            },
            toasts::Toasts,
        },
        view::Quality,
    },
    jobs::Job,
};

/// Opens a copy of a file that release 5d9a64d wrote, and checks that saving it loses nothing.
fn open_released<T: Saved + Debug + PartialEq>(name: &str) -> T {
    let released = format!("{}/tests/released/5d9a64d/{name}", env!("CARGO_MANIFEST_DIR"));
    let (folder, mut warnings) = (tempfile::tempdir().unwrap(), Vec::new());
    let copy = folder.path().join(name);
    fs::write(&copy, fs::read(released).unwrap()).unwrap();
    let contents: T = load(&copy, &mut warnings);
    update(&copy, &mut warnings, |_: &mut T| {}).unwrap();
    assert_eq!(load::<T>(&copy, &mut warnings), contents);
    assert_eq!(warnings, Vec::<String>::new());
    contents
}

#[test]
fn the_released_settings_open_with_every_value() {
    let read: Preferences = open_released("settings.toml");
    for &control in Control::ALL {
        use Binding::*;
        let expected = match control {
            Control::Forward => [Key(KeyCode::ArrowUp), Plus(GamepadAxis::LeftStickY)],
            Control::Descend => [Key(KeyCode::ControlLeft), Pad(GamepadButton::LeftTrigger2)],
            Control::FullThrust => [Key(KeyCode::KeyF), Pad(GamepadButton::West)],
            // It came later, and this player has its key for full thrust.
            Control::ClimbOut => [Unbound, Pad(GamepadButton::DPadRight)],
            Control::NextSite => [Mouse(MouseButton::Middle), Pad(GamepadButton::South)],
            Control::Camera => [Key(KeyCode::KeyB), Unbound],
            _ => Device::ALL.map(|device| Bindings::default().of(control, device)),
        };
        assert_eq!(Device::ALL.map(|device| read.bindings.of(control, device)), expected);
    }
    let expected = Preferences {
        volume: 35,
        music_volume: 35,
        ghosts: true,
        quality: Some(Quality::Low),
        full_screen: false,
        interface_scale: 110,
        reduced_motion: true,
        prompts: false,
        crt: false,
        bindings: read.bindings.clone(),
    };
    assert_eq!(read, expected);
}

#[test]
fn the_released_settings_rebound_inputs_drive_the_actions_and_the_defaults_no_longer_do() {
    let settings = |app: &mut App| {
        app.insert_resource(open_released::<Preferences>("settings.toml"))
            .insert_resource(UserFolders::of(Screen::Offscreen(UVec2::ONE)))
            .init_resource::<Toasts>()
            .add_plugins(preferences::plugin);
    };
    let app = &mut flying_with("dune", 0, settings);
    connect_gamepad(app);
    for (key, stick, climb) in [
        (KeyCode::ArrowUp, Vec2::Y, 0.0),
        (KeyCode::ControlLeft, Vec2::ZERO, -1.0),
        (KeyCode::KeyF, Vec2::ZERO, 1.0),
        (KeyCode::KeyW, Vec2::ZERO, 0.0),
        (KeyCode::ShiftLeft, Vec2::ZERO, 0.0),
        (KeyCode::KeyZ, Vec2::ZERO, 0.0),
    ] {
        let controls = controls_while(app, &[(Binding::Key(key), 1.0)]);
        assert_eq!((controls.stick, controls.climb), (stick, climb), "{key:?}");
    }
    Binding::Key(KeyCode::KeyF).press(app.world_mut());
    tick(app, 1);
    assert_eq!(lander::<LanderControls>(app).throttle, 1.0);

    for (binding, target) in
        [(Binding::Key(KeyCode::Tab), 0), (Binding::Mouse(MouseButton::Middle), 1)]
    {
        controls_while(app, &[(binding, 1.0)]);
        assert_eq!(lander::<Lander>(app).target, target);
    }
    assert!(switches_camera(app, Binding::Key(KeyCode::KeyB)));
    assert!(!switches_camera(app, Binding::Key(KeyCode::KeyC)));
    assert!(!switches_camera(app, Binding::Pad(GamepadButton::North)));
}

#[test]
fn all_35_released_control_names_can_be_bound_in_a_settings_file() {
    let names = "forward backward left right turn_left turn_right climb descend full_thrust \
                 cut_engine flight_mode autopilot next_site retry next_planet pause camera orbit \
                 look_up look_down look_left look_right photo_camera save_picture map help menu_up \
                 menu_down menu_left menu_right confirm roll_seed save_survey crt cancel";
    let (folder, mut warnings) = (tempfile::tempdir().unwrap(), Vec::new());
    let path = folder.path().join("settings.toml");
    let mut bound = Vec::new();
    for name in names.split(' ') {
        fs::write(&path, format!("format = 1\n[bindings]\n{name} = ['F9', 'None']")).unwrap();
        let bindings = load::<Preferences>(&path, &mut warnings).bindings;
        let is_bound = |&control: &Control| {
            bindings.of(control, Device::Keyboard) == Binding::Key(KeyCode::F9)
        };
        bound.extend(Control::ALL.iter().copied().filter(is_bound));
    }
    assert_eq!(warnings, Vec::<String>::new());
    let released: Vec<_> =
        Control::ALL.iter().copied().filter(|it| it.is_in_first_release()).collect();
    assert_eq!((bound.len(), bound), (35, released));
}

#[test]
fn the_released_logbook_opens_with_every_value() {
    let entry = |planet: &str, score| Entry {
        planet: Some(planet.into()),
        job: Some(Job::Land),
        par: None,
        difficulty: Difficulty::Normal,
        score,
        seed: "1".into(),
        date: "2026-12-27".into(),
    };
    let logbook: Logbook = open_released("logbook.toml");
    assert_eq!(logbook.best, [entry("cinder", 288), entry("verdant", 598)]);
}

#[test]
fn a_settings_file_of_format_1_opens_whole_and_is_written_back_the_same() {
    let (folder, mut warnings) = (tempfile::tempdir().unwrap(), Vec::new());
    let path = folder.path().join("settings.toml");
    let text = "format = 1\nvolume = 30\nquality = 'Medium'\nfull_screen = true\ninterface_scale = 120\n\
                calm = true\nprompts = false\n[bindings]\nturn_left = ['Mouse Back', 'Pad North']\n";
    std::fs::write(&path, text).unwrap();
    let read: Preferences = update(&path, &mut warnings, |_| {}).unwrap();
    assert_eq!(
        Device::ALL.map(|device| read.bindings.of(Control::TurnLeft, device)),
        [Binding::Mouse(MouseButton::Back), Binding::Pad(GamepadButton::North)]
    );
    let expected = Preferences {
        volume: 30,
        music_volume: 30,
        ghosts: true,
        quality: Some(Quality::Medium),
        full_screen: true,
        interface_scale: 120,
        reduced_motion: true,
        prompts: false,
        crt: true,
        bindings: read.bindings,
    };
    assert_eq!((load::<Preferences>(&path, &mut warnings), warnings.len()), (expected, 0));

    std::fs::write(&path, "format = 1\ninterface_scale = 5").unwrap();
    assert_eq!(load::<Preferences>(&path, &mut warnings), Preferences::default());
    assert!(warnings[0].contains("`interface_scale` must be from 70 to 150"));
}

#[test]
fn a_logbook_of_format_1_opens_whole_and_keeps_the_best_of_each_kind() {
    let (folder, mut warnings) = (tempfile::tempdir().unwrap(), Vec::new());
    let path = folder.path().join("logbook.toml");
    let text = "format = 1\n[[best]]\ndifficulty = 'hard'\nscore = 4100\nseed = '18446744073709551615'\ndate = '2026-01-02'";
    std::fs::write(&path, text).unwrap();
    let expedition = load::<Logbook>(&path, &mut warnings).best.remove(0);
    let flight = |score| Entry { planet: Some("a \"b\"".into()), score, ..expedition.clone() };
    for (score, is_best) in [(0, false), (500, true), (400, false), (700, true)] {
        update(&path, &mut warnings, |logbook: &mut Logbook| {
            assert_eq!(logbook.record(&flight(score)), is_best)
        });
    }
    // Neither another job nor an expedition of mixed jobs takes the place of an old entry.
    let others = [
        Entry { job: None, score: 9000, ..expedition.clone() },
        Entry { job: Some(Job::Run), ..flight(900) },
    ];
    update(&path, &mut warnings, |logbook: &mut Logbook| {
        others.iter().for_each(|it| assert!(logbook.record(it)))
    });
    let [mixed, run] = others;
    assert_eq!(
        load::<Logbook>(&path, &mut warnings).best,
        [mixed, expedition.clone(), flight(700), run]
    );
    std::fs::write(
        &path,
        "FORMAT = 1\nbest = [{ difficulty = 'easy', score = 1, seed = '1', date = '' }]",
    )
    .unwrap();
    assert_eq!(load::<Logbook>(&path, &mut warnings).best[0].job, Some(Job::Land));
    assert_eq!(
        (expedition.seed.parse(), expedition.score, warnings.len()),
        (Ok(u64::MAX), 4100, 0)
    );
}

#[test]
fn a_landing_by_hand_is_logged_but_not_a_hop_or_a_rewound_flight() {
    use crate::game::sim::{self, FlightPlan, Intent, Phase, Start, tests::*};
    let mut app = sim::headless_app(|app: &mut App| {
        app.insert_resource(UserFolders::of(Screen::Offscreen(UVec2::ONE)));
        app.init_resource::<Toasts>().add_plugins(logbook::plugin);
    });
    app.insert_resource(FlightPlan { start: Start::Drop(40.0), ..default() });
    send(&mut app, Intent::Jump(crate::worldgen::test_recipe("dune", 0, 400, &[]).into()));
    run_to(&mut app, Phase::OnPlanet);
    let fly = |app: &mut App, climb| {
        lander::<LanderControls>(app).0 = crate::flight::Controls { climb, ..default() }
    };
    let is_landing_logged = |app: &mut App| {
        fly(app, -1.0);
        assert!(verdict(app).score > 0);
        tick(app, 2);
        !std::mem::take(&mut app.world_mut().resource_mut::<Logbook>().best).is_empty()
    };
    assert_eq!(verdict(&mut app).score, 0);
    send(&mut app, Intent::Rewind);
    assert!(!is_landing_logged(&mut app));
    send(&mut app, Intent::Retry);
    assert!(is_landing_logged(&mut app));
    fly(&mut app, 1.0);
    run_until(&mut app, |app| !has_verdict(app));
    assert!(!is_landing_logged(&mut app));
}
