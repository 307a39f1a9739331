//! Works out the player's [`Outlook`] once a frame, for the marks, instruments and prompts.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    flight::outlook::{Flying, Outlook},
    game::sim::{
        FlightRecord, GeneratedWorld, Ground, Instruments, LanderControls, Pilot, PlanetPhase,
        Player,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<PlayerOutlook>();
    app.add_systems(Update, look_ahead.run_if(in_state(PlanetPhase::Flight)));
}

/// What the next seconds hold for the player.
#[derive(Resource, Default, Deref)]
pub struct PlayerOutlook(Outlook);

/// What an outlook is drawn from, of a lander.
#[derive(QueryData)]
struct Cockpit {
    pilot: &'static Pilot,
    controls: &'static LanderControls,
    now: &'static Instruments,
    record: &'static FlightRecord,
}

fn look_ahead(
    mut outlook: ResMut<PlayerOutlook>,
    player: Single<Cockpit, With<Player>>,
    world: If<Res<GeneratedWorld>>,
    ground: If<Res<Ground>>,
) {
    outlook.0 = Outlook::new(Flying {
        world: &world,
        ground: &ground,
        now: player.now,
        controls: player.controls,
        is_by_hand: *player.pilot == Pilot::External,
        limits: player.record.difficulty.limits(),
    });
}
