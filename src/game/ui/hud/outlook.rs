//! Works out the player's [`Outlook`], for the marks, instruments and prompts.

use std::time::Duration;

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    flight::outlook::{Flying, Outlook},
    game::{
        sim::{
            FlightRecord, GeneratedWorld, Ground, Instruments, LanderControls, Pilot, PlanetPhase,
            Player,
        },
        view::TickFraction,
    },
};

/// Forecasting a sprint is costly, so there is a new outlook only after this many ticks.
const TICKS_APART: u32 = 2;

pub fn plugin(app: &mut App) {
    app.init_resource::<PlayerOutlook>().init_resource::<Guides>();
    app.add_systems(OnEnter(PlanetPhase::Flight), forget_outlook);
    let systems = (look_ahead, place_guides).chain();
    app.add_systems(Update, systems.run_if(in_state(PlanetPhase::Flight)));
}

/// What the next seconds hold for the player.
#[derive(Resource, Default, Deref)]
pub struct PlayerOutlook {
    #[deref]
    latest: Outlook,
    /// The fixed clock's time when it was worked out.
    made_at: Option<Duration>,
    /// The one before it, and its time.
    earlier: Option<(Outlook, Duration)>,
}

/// The places in an outlook, as they are drawn: between the last two, as actors are between ticks.
#[derive(Resource, Default)]
pub struct Guides {
    pub path: Vec<Vec3>,
    /// Where the path meets the ground, if it does.
    pub impact: Option<Vec3>,
    pub landing_point: Vec3,
}

/// What an outlook is drawn from, of a lander.
#[derive(QueryData)]
struct OutlookInputs {
    pilot: &'static Pilot,
    controls: &'static LanderControls,
    now: &'static Instruments,
    record: &'static FlightRecord,
}

fn forget_outlook(mut outlook: ResMut<PlayerOutlook>) {
    *outlook = default();
}

fn look_ahead(
    mut outlook: ResMut<PlayerOutlook>,
    player: Single<OutlookInputs, With<Player>>,
    world: If<Res<GeneratedWorld>>,
    ground: If<Res<Ground>>,
    clock: Res<Time<Fixed>>,
) {
    if outlook.made_at.is_some_and(|at| clock.elapsed() < at + TICKS_APART * clock.timestep()) {
        return;
    }
    let latest = Outlook::new(Flying {
        world: &world,
        ground: &ground,
        now: player.now,
        controls: player.controls,
        is_by_hand: *player.pilot == Pilot::External,
        limits: player.record.limits(),
    });
    let earlier = std::mem::replace(&mut outlook.latest, latest);
    outlook.earlier = outlook.made_at.replace(clock.elapsed()).map(|at| (earlier, at));
}

fn place_guides(
    mut guides: ResMut<Guides>,
    outlook: Res<PlayerOutlook>,
    clock: Res<Time<Fixed>>,
    fraction: TickFraction,
) {
    let (latest, tick) = (&outlook.latest, clock.timestep().as_secs_f32());
    let (earlier, share) = match outlook.earlier.as_ref().zip(outlook.made_at) {
        Some(((earlier, earlier_at), made_at)) => {
            let age = (clock.elapsed() - made_at).as_secs_f32() + fraction.get() * tick;
            let to_go = (TICKS_APART as f32 * tick - age).max(0.0);
            (earlier, 1.0 - to_go / (made_at - *earlier_at).as_secs_f32())
        }
        None => (latest, 1.0),
    };
    let blend = |from: Option<Vec3>, to: Vec3| from.map_or(to, |from| from.lerp(to, share));
    let impact = |outlook: &Outlook| outlook.ahead.impact_in.map(|_| outlook.ahead.spot());
    let path = latest.ahead.path.iter().enumerate();
    *guides = Guides {
        path: path.map(|(index, &to)| blend(earlier.ahead.path.get(index).copied(), to)).collect(),
        impact: impact(latest).map(|to| blend(impact(earlier), to)),
        landing_point: blend(Some(earlier.landing_point), latest.landing_point),
    };
}

#[test]
fn the_path_moves_evenly_on_a_screen_that_is_faster_than_the_ticks() {
    use bevy::time::TimeUpdateStrategy;
    use leafwing_input_manager::prelude::Buttonlike;

    use crate::game::{sim::tests::tick, ui::input::tests::flying_with};
    let mut app = flying_with("dune", 0, plugin);
    KeyCode::KeyW.press(app.world_mut());
    tick(&mut app, 64 * 4);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 144));
    let mut first_point = || {
        app.update();
        app.world().resource::<Guides>().path[0]
    };
    let points: Vec<_> = (0..72).map(|_| first_point()).collect();
    let steps: Vec<_> = points.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
    let is_even = |pair: &[f32]| pair[0] > 0.01 && (0.9..1.1).contains(&(pair[1] / pair[0]));
    assert!(steps.windows(2).all(is_even), "{steps:?}");
}
