mod gamepads;
mod keyboards;

use std::collections::VecDeque;

use bevy::{
    app::Plugins,
    input::{
        InputPlugin,
        gamepad::{GamepadConnection, GamepadConnectionEvent},
    },
};

use super::*;
use crate::{
    flight::{Controls, Mode, Situation, approach::clear_height, ending::Outcome},
    game::sim::{
        self, GeneratedWorld, Instruments, Intent, LanderControls, Phase, Pilot,
        tests::{has_verdict, lander, run_to, run_until, send, tick, verdict},
    },
    worldgen::test_recipe,
};

pub fn flying_with<M>(planet: &str, seed: u64, extras: impl Plugins<M>) -> App {
    let mut app = sim::headless_app(((InputPlugin, actions_plugin, piloting::plugin), extras));
    send(&mut app, Intent::Jump(test_recipe(planet, seed, 2800, &[]).into()));
    run_to(&mut app, Phase::OnPlanet);
    app
}

fn flying(planet: &str, seed: u64) -> App {
    flying_with(planet, seed, ())
}

pub fn connect_gamepad(app: &mut App) -> Entity {
    let pad = app.world_mut().spawn_empty().id();
    let connection =
        GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
    app.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
    tick(app, 2);
    pad
}

fn actions<A: ActionSet>(app: &mut App) -> &ActionState<A> {
    let world = app.world_mut();
    world.query::<&ActionState<A>>().single(world).unwrap()
}

/// What `read` finds on the frame that each binding is pushed so far. They are then let go.
fn read_while<T>(app: &mut App, pushes: &[(Binding, f32)], read: impl Fn(&mut App) -> T) -> T {
    pushes.iter().for_each(|(binding, amount)| binding.set_value(app.world_mut(), *amount));
    tick(app, 1);
    let found = read(app);
    pushes.iter().for_each(|(binding, _)| binding.release(app.world_mut()));
    tick(app, 1);
    found
}

pub fn controls_while(app: &mut App, pushes: &[(Binding, f32)]) -> Controls {
    read_while(app, pushes, |app| lander::<LanderControls>(app).0)
}

pub fn switches_camera(app: &mut App, binding: Binding) -> bool {
    read_while(app, &[(binding, 1.0)], |app| actions(app).just_pressed(&CameraAction::Switch))
}

fn hold(app: &mut App, key: KeyCode, is_held: bool) {
    if is_held { key.press(app.world_mut()) } else { key.release(app.world_mut()) }
}

/// What a person would press: toward the site, letting go early, and down once it is safe.
fn keys_for(world: &GeneratedWorld, seen: &Situation) -> [(KeyCode, bool); 6] {
    let (site, motion) = (world.sites[0], seen.motion);
    let offset = site.position() - motion.position;
    let ahead = motion.heading().inverse()
        * (offset - motion.velocity * (2.0 + 0.6 * motion.horizontal_speed() / seen.gravity));
    let slack = 4.0 + 0.08 * seen.altitude;
    let room = motion.feet() + 3.0 * motion.velocity.y
        - clear_height(world, motion.position.xz(), site.centre());
    let is_over = offset.xz().length() < 15.0;
    [
        (KeyCode::KeyW, ahead.z < -slack),
        (KeyCode::KeyS, ahead.z > slack),
        (KeyCode::KeyA, ahead.x < -slack),
        (KeyCode::KeyD, ahead.x > slack),
        (KeyCode::ShiftLeft, is_over || room > 0.15 * offset.xz().length()),
        (KeyCode::Space, !is_over && room < -15.0),
    ]
}

#[test]
fn a_pilot_who_only_presses_keys_300_ms_late_lands_on_the_pad_in_assisted_mode() {
    let planets = ["verdant", "cinder", "atoll", "rime", "dune"].into_iter().cycle();
    let flights = planets.zip(0..10).map(|(planet, seed)| {
        let mut app = flying(planet, seed);
        let (world, mut sights) =
            (app.world().resource::<GeneratedWorld>().clone(), VecDeque::new());
        run_until(&mut app, |app| {
            sights.push_back(lander::<Instruments>(app).0);
            // 20 ticks are 312 ms.
            if sights.len() > 20 {
                for (key, is_held) in keys_for(&world, &sights.pop_front().unwrap()) {
                    hold(app, key, is_held);
                }
            }
            has_verdict(app)
        });
        verdict(&mut app)
    });
    let missed: Vec<_> = flights
        .filter(|flight| flight.outcome != Outcome::Landed || flight.miss_m > 20.0)
        .collect();
    assert!(missed.len() <= 1, "{missed:#?}");
}

#[test]
fn typing_never_flies_the_craft() {
    let mut app = flying("dune", 0);
    for is_typing in [true, false] {
        app.world_mut().resource_mut::<InputCapture>().is_typing = is_typing;
        hold(&mut app, KeyCode::KeyW, true);
        tick(&mut app, 2);
        assert_eq!(lander::<LanderControls>(&mut app).stick.y, f32::from(!is_typing));
        hold(&mut app, KeyCode::KeyW, false);
        tick(&mut app, 2);
    }
}

#[test]
fn a_tap_within_one_frame_counts_once_and_the_lever_starts_at_a_hover() {
    let mut app = flying("dune", 0);
    tick(&mut app, 2);
    hold(&mut app, KeyCode::KeyG, true);
    hold(&mut app, KeyCode::KeyG, false);
    tick(&mut app, 5);
    let hover = lander::<Instruments>(&mut app).hover_throttle();
    let stick = lander::<LanderControls>(&mut app).0;
    assert!(stick.mode == Mode::Stabilised && (stick.throttle - hover).abs() < 0.01, "{stick:?}");
}

#[test]
fn a_gamepad_flies_by_degrees_and_follows_its_bindings() {
    let mut app = flying("dune", 0);
    let pad = connect_gamepad(&mut app);
    GamepadControlAxis::LEFT_X.set_value_as_gamepad(app.world_mut(), -0.6, Some(pad));
    GamepadButton::LeftTrigger2.set_value_as_gamepad(app.world_mut(), 0.5, Some(pad));
    tick(&mut app, 2);
    let stick = lander::<LanderControls>(&mut app).0;
    assert!(
        (-0.6..-0.4).contains(&stick.stick.x) && (-0.6..-0.4).contains(&stick.climb),
        "{stick:?}"
    );

    let left = Binding::Minus(GamepadAxis::LeftStickX);
    app.world_mut().resource_mut::<Bindings>().bind(Control::Forward, left);
    tick(&mut app, 2);
    assert_eq!(lander::<LanderControls>(&mut app).stick, Vec2::new(0.0, -stick.stick.x));

    // Unplugged with the stick still pushed.
    app.world_mut()
        .write_message(GamepadConnectionEvent::new(pad, GamepadConnection::Disconnected));
    tick(&mut app, 3);
    let stick = lander::<LanderControls>(&mut app).0;
    assert_eq!((stick.stick, stick.climb), (Vec2::ZERO, 0.0));
}

#[test]
fn each_direction_of_each_axis_has_its_sign_on_the_keyboard_and_the_gamepad() {
    let app = &mut flying("dune", 0);
    connect_gamepad(app);
    for (control, expected) in [
        (Control::Forward, (Vec2::Y, 0.0, 0.0, Vec2::ZERO)),
        (Control::Backward, (Vec2::NEG_Y, 0.0, 0.0, Vec2::ZERO)),
        (Control::Left, (Vec2::NEG_X, 0.0, 0.0, Vec2::ZERO)),
        (Control::Right, (Vec2::X, 0.0, 0.0, Vec2::ZERO)),
        (Control::TurnLeft, (Vec2::ZERO, -1.0, 0.0, Vec2::ZERO)),
        (Control::TurnRight, (Vec2::ZERO, 1.0, 0.0, Vec2::ZERO)),
        (Control::Climb, (Vec2::ZERO, 0.0, 1.0, Vec2::ZERO)),
        (Control::Descend, (Vec2::ZERO, 0.0, -1.0, Vec2::ZERO)),
        (Control::LookUp, (Vec2::ZERO, 0.0, 0.0, Vec2::Y)),
        (Control::LookDown, (Vec2::ZERO, 0.0, 0.0, Vec2::NEG_Y)),
        (Control::LookLeft, (Vec2::ZERO, 0.0, 0.0, Vec2::NEG_X)),
        (Control::LookRight, (Vec2::ZERO, 0.0, 0.0, Vec2::X)),
    ] {
        for device in Device::ALL {
            let found = read_while(app, &[(Bindings::default().of(control, device), 1.0)], |app| {
                let Controls { stick, yaw, climb, .. } = lander::<LanderControls>(app).0;
                (stick, yaw, climb, actions(app).axis_pair(&CameraAction::Look))
            });
            assert_eq!(found, expected, "{control:?} on the {device:?}");
        }
    }
}

#[test]
fn neither_a_diagonal_nor_two_devices_at_once_give_more_than_a_full_push() {
    let app = &mut flying("dune", 0);
    connect_gamepad(app);
    let pushes: Vec<_> = [Control::Forward, Control::Right, Control::TurnRight, Control::Descend]
        .into_iter()
        .flat_map(|control| {
            Device::ALL.map(|device| (Bindings::default().of(control, device), 1.0))
        })
        .collect();
    let controls = controls_while(app, &pushes);
    assert!(controls.stick.abs_diff_eq(Vec2::ONE.normalize(), 1e-5), "{controls:?}");
    assert_eq!((controls.yaw, controls.climb), (1.0, -1.0));
}

#[test]
fn a_stick_keeps_its_dead_zone_and_a_trigger_its_travel_when_rebound_to_another_axis() {
    let app = &mut flying("dune", 0);
    connect_gamepad(app);
    let stick = Binding::Minus(GamepadAxis::RightStickX);
    let trigger = Binding::Pad(GamepadButton::RightTrigger2);
    let mut bindings = app.world_mut().resource_mut::<Bindings>();
    bindings.bind(Control::TurnRight, stick);
    bindings.bind(Control::Backward, trigger);
    for (push, yaw) in [(0.14, 0.0), (0.575, 0.5), (1.0, 1.0), (-1.0, 0.0)] {
        let controls = controls_while(app, &[(stick, push)]);
        assert!((controls.yaw - yaw).abs() < 1e-5, "{push}: {controls:?}");
    }
    let controls = controls_while(app, &[(trigger, 0.4)]);
    assert_eq!((controls.stick, controls.climb), (Vec2::new(0.0, -0.4), 0.0));
}

#[test]
fn a_tap_of_a_mouse_or_pad_button_counts_once_and_so_does_a_trigger_held_half_way() {
    let app = &mut flying("dune", 0);
    connect_gamepad(app);
    for (binding, amounts, pilot) in [
        (Binding::Mouse(MouseButton::Back), &[1.0, 0.0][..], Pilot::Autopilot),
        (Binding::Pad(GamepadButton::DPadDown), &[1.0, 0.0], Pilot::External),
        (Binding::Pad(GamepadButton::LeftTrigger2), &[0.5], Pilot::Autopilot),
    ] {
        app.world_mut().resource_mut::<Bindings>().bind(Control::Autopilot, binding);
        amounts.iter().for_each(|&amount| binding.set_value(app.world_mut(), amount));
        for _ in 0..4 {
            tick(app, 1);
            assert_eq!(*lander::<Pilot>(app), pilot, "{binding}");
        }
    }
}

#[test]
fn what_is_chosen_as_a_binding_does_nothing_until_it_is_pressed_again() {
    let app = &mut flying("dune", 0);
    let key = Binding::Key(KeyCode::KeyW);
    key.press(app.world_mut());
    for is_rebinding in [true, false] {
        app.world_mut().resource_mut::<InputCapture>().is_rebinding = is_rebinding;
        tick(app, 2);
        assert_eq!(lander::<LanderControls>(app).stick, Vec2::ZERO);
    }
    key.release(app.world_mut());
    tick(app, 1);
    assert_eq!(controls_while(app, &[(key, 1.0)]).stick, Vec2::Y);
}

#[test]
fn every_binding_has_a_name_of_its_own_in_any_case_or_spacing() {
    assert!(Binding::all().count() > 200);
    for binding in Binding::all() {
        assert_eq!(binding.to_string().to_uppercase().replace(' ', "_").try_into(), Ok(binding));
    }
    assert!(Binding::try_from("Spcae".to_owned()).unwrap_err().contains("`Spcae`"));
}

#[test]
fn binding_a_key_that_is_taken_swaps_the_two_but_menus_may_share() {
    let mut bindings = Bindings::default();
    bindings.bind(Control::Forward, Binding::Key(KeyCode::KeyS));
    bindings.bind(Control::Left, Binding::Key(KeyCode::ArrowLeft));
    let names = [Control::Forward, Control::Backward, Control::Left, Control::MenuLeft]
        .map(|control| bindings.of(control, Device::Keyboard).to_string());
    assert_eq!(names, ["S", "W", "Arrow Left", "Arrow Left"]);
}

#[test]
fn a_rewind_goes_back_to_the_mode_of_its_moment_and_a_retry_keeps_the_last() {
    let mut app = flying("atoll", 0);
    for (intent, mode) in [(Intent::Rewind, Mode::Assisted), (Intent::Retry, Mode::Stabilised)] {
        tick(&mut app, 64 * 12);
        for key in [KeyCode::KeyG, KeyCode::KeyX] {
            controls_while(&mut app, &[(Binding::Key(key), 1.0)]);
        }
        lander::<Transform>(&mut app).translation =
            app.world().resource::<GeneratedWorld>().sites[0].position() + 40.0 * Vec3::Y;
        assert_eq!(verdict(&mut app).outcome, Outcome::Crashed);
        send(&mut app, intent);
        assert_eq!(lander::<LanderControls>(&mut app).mode, mode);
    }
}

fn on_foot() -> App {
    let mut app =
        flying_with("verdant", 1, (walking::plugin, crate::game::view::filming_plugin(1.8)));
    app.insert_resource(sim::FlightPlan {
        start: sim::Start::Drop(3.0),
        ..sim::tests::autopilot()
    });
    send(&mut app, Intent::Retry);
    verdict(&mut app);
    read_while(&mut app, &[(Binding::Key(KeyCode::KeyF), 1.0)], |_| ());
    tick(&mut app, 64);
    app
}

#[test]
fn keys_and_the_mouse_climb_out_run_jump_fire_and_climb_in_and_can_be_rebound() {
    let app = &mut on_foot();
    let pressed = |app: &mut App, bindings: &[Binding]| {
        let pushes: Vec<_> = bindings.iter().map(|&binding| (binding, 1.0)).collect();
        read_while(app, &pushes, |app| lander::<sim::AstronautControls>(app).0)
    };
    let (click, space) = (Binding::Mouse(MouseButton::Left), Binding::Key(KeyCode::Space));
    let controls = pressed(app, &[Binding::Key(KeyCode::KeyW), click]);
    assert!(controls.fire && !controls.jump && controls.travel.dot(controls.aim.xz()) > 0.9);
    app.world_mut().resource_mut::<Bindings>().bind(Control::Fire, space);
    assert!(pressed(app, &[space]).fire && pressed(app, &[click]).jump);
    assert_eq!(app.world().resource::<Bindings>().of(Control::Climb, Device::Keyboard), space);
    read_while(app, &[(Binding::Key(KeyCode::KeyF), 1.0)], |_| ());
    tick(app, 4);
    assert!(has_verdict(app));
}

#[test]
fn a_gamepad_is_helped_onto_a_drone_near_the_crosshair_and_a_mouse_is_not() {
    let app = &mut on_foot();
    connect_gamepad(app);
    let sight = app.world().resource::<crate::game::view::ShoulderCamera>().line_of_sight();
    let (muzzle, ground) =
        (lander::<sim::Walker>(app).shoulders(), lander::<sim::Walker>(app).feet.y);
    let feet = (sight.get_point(12.0) + 1.6 * sight.direction.cross(Vec3::Y)).with_y(ground);
    let drone = sim::tests::raids::add_drone(app, crate::raid::DroneKind::Crawler, feet, muzzle);
    let centre = app.world().get::<sim::ActorMotion>(drone).unwrap().current.position;
    let misses = Device::ALL.map(|device| {
        let trigger = Bindings::default().of(Control::Fire, device);
        let aim =
            read_while(app, &[(trigger, 1.0)], |app| lander::<sim::AstronautControls>(app).aim);
        (centre - muzzle).reject_from(aim).length()
    });
    assert!(misses[0] > 1.0 && misses[1] < 0.1, "{misses:?}");
}

#[test]
fn no_two_controls_that_act_together_share_a_binding_however_they_are_rebound() {
    use rand::RngExt;
    let (mut bindings, mut rng) =
        (Bindings::default(), crate::worldgen::RandomStream::new(0, "keys").rng());
    for _ in 0..300 {
        for (index, &first) in Control::ALL.iter().enumerate() {
            for (&second, device) in
                Control::ALL[..index].iter().flat_map(|it| Device::ALL.map(|on| (it, on)))
            {
                let binding = bindings.of(first, device);
                let is_shared =
                    binding != Binding::Unbound && binding == bindings.of(second, device);
                assert!(!(is_shared && first.clashes_with(second)), "{first:?} and {second:?}");
            }
        }
        let [control, giver] =
            [(); 2].map(|()| Control::ALL[rng.random_range(0..Control::ALL.len())]);
        let binding = bindings.of(giver, Device::ALL[rng.random_range(0..2)]);
        bindings.bind(control, binding);
        assert_eq!(bindings.of(control, binding.device()), binding);
    }
}

#[test]
fn a_newer_control_gives_up_a_default_that_older_settings_use_for_something_else() {
    let bindings: Bindings = toml_edit::de::from_str("retry = ['R', 'Pad Right']").unwrap();
    let climb_out = Device::ALL.map(|device| bindings.of(Control::ClimbOut, device));
    assert_eq!(climb_out, [Binding::Key(KeyCode::KeyF), Binding::Unbound]);
}
