//! What is heard on foot: boots, the jetpack, and everything that happens in a fight.

use bevy::prelude::*;

use super::{NextMix, effects::SoundEffect};
use crate::{
    game::{
        sim::{Astronaut, AstronautSuit, FightEvent, FightEventKind, Ground, Injured},
        view::{
            SceneCamera,
            actors::{AstronautModel, Footfall},
            effects::softness,
        },
    },
    raid::DroneKind,
};

/// A sound from this far off is half as loud, in m.
const HALF_LOUD_METRES: f32 = 18.0;
/// Harm that comes in smaller parts than this, as from lava, makes no knock.
const LEAST_BLOW: f32 = 2.0;

pub(super) fn mix_astronaut(
    mut mix: ResMut<NextMix>,
    model: Single<&AstronautModel>,
    mut footfalls: MessageReader<Footfall>,
    mut injuries: MessageReader<Injured>,
    suits: Query<&AstronautSuit, With<Astronaut>>,
    ground: Option<Res<Ground>>,
) {
    mix.jetpack = f32::from(model.is_jetting);
    for (footfall, ground) in footfalls.read().filter_map(|it| Some((it, ground.as_ref()?))) {
        let effect = match softness(ground.material_under(footfall.at)) {
            _ if model.depth > 0.0 => SoundEffect::Splash,
            0.0 => SoundEffect::HardStep,
            _ => SoundEffect::SoftStep,
        };
        mix.play(effect, footfall.force);
    }
    if injuries.read().filter(|injured| injured.harm > LEAST_BLOW).count() > 0 {
        let is_holding = suits.iter().any(|suit| suit.shield > 0.0);
        mix.play(if is_holding { SoundEffect::ShieldHit } else { SoundEffect::SuitHit }, 1.0);
    }
}

pub(super) fn mix_fight(
    mut mix: ResMut<NextMix>,
    mut events: MessageReader<FightEvent>,
    listener: Single<&Transform, With<SceneCamera>>,
) {
    for event in events.read() {
        let effect = match event.kind {
            FightEventKind::ToolFired => SoundEffect::Shot,
            FightEventKind::Overheated => SoundEffect::Overheat,
            FightEventKind::Suspicious => SoundEffect::Query,
            FightEventKind::Sighting => SoundEffect::Alarm,
            FightEventKind::WindUp(DroneKind::Crawler) => SoundEffect::Fuse,
            FightEventKind::WindUp(_) => SoundEffect::WindUp,
            FightEventKind::DroneFired => SoundEffect::DroneShot,
            FightEventKind::GroundHit(_) => SoundEffect::Impact,
            FightEventKind::HullHit | FightEventKind::DroneHit => SoundEffect::DroneHit,
            FightEventKind::Deflected => SoundEffect::Ricochet,
            FightEventKind::Destroyed(_) => SoundEffect::Explosion,
            FightEventKind::RelicTaken => SoundEffect::Relic,
        };
        mix.play(effect, 1.0 / (1.0 + event.at.distance(listener.translation) / HALF_LOUD_METRES));
    }
}
