//! Works out the player's [`Outlook`] once a frame, for the marks, instruments and prompts.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    flight::outlook::{Flown, Outlook},
    game::sim::{
        FlightRecord, GeneratedWorld, Ground, Instruments, LanderControls, LanderDamage, Pilot,
        PlanetPhase, Player,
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
struct Flying {
    pilot: &'static Pilot,
    controls: &'static LanderControls,
    now: &'static Instruments,
    damage: &'static LanderDamage,
    record: &'static FlightRecord,
}

fn look_ahead(
    mut outlook: ResMut<PlayerOutlook>,
    player: Single<Flying, With<Player>>,
    world: If<Res<GeneratedWorld>>,
    ground: If<Res<Ground>>,
) {
    let flown = match player.pilot {
        Pilot::External => Flown::ByHand(player.controls),
        Pilot::Autopilot => Flown::ByAutopilot(player.controls),
    };
    let limits = player.record.difficulty.limits();
    outlook.0 = Outlook::new((&world, &ground), flown, player.now, player.damage, limits);
}
