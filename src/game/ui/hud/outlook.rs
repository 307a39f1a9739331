//! Works out the player's [`Outlook`], for the marks, instruments and prompts.

use std::time::Duration;

use bevy::{ecs::query::QueryData, prelude::*, time::common_conditions::on_timer};

use crate::{
    flight::outlook::{Flying, Outlook},
    game::sim::{
        FlightRecord, GeneratedWorld, Ground, Instruments, LanderControls, Pilot, PlanetPhase,
        Player,
    },
};

/// Forecasting a sprint is costly, so a fast screen does not get a new outlook on every frame.
const INTERVAL: Duration = Duration::from_millis(33);

pub fn plugin(app: &mut App) {
    let is_due = on_timer(INTERVAL).or_eager(state_changed::<PlanetPhase>);
    app.init_resource::<PlayerOutlook>();
    app.add_systems(Update, look_ahead.run_if(in_state(PlanetPhase::Flight).and_then(is_due)));
}

/// What the next seconds hold for the player.
#[derive(Resource, Default, Deref)]
pub struct PlayerOutlook(Outlook);

/// What an outlook is drawn from, of a lander.
#[derive(QueryData)]
struct OutlookInputs {
    pilot: &'static Pilot,
    controls: &'static LanderControls,
    now: &'static Instruments,
    record: &'static FlightRecord,
}

fn look_ahead(
    mut outlook: ResMut<PlayerOutlook>,
    player: Single<OutlookInputs, With<Player>>,
    world: If<Res<GeneratedWorld>>,
    ground: If<Res<Ground>>,
) {
    outlook.0 = Outlook::new(Flying {
        world: &world,
        ground: &ground,
        now: player.now,
        controls: player.controls,
        is_by_hand: *player.pilot == Pilot::External,
        limits: player.record.limits(),
    });
}
