//! What a lander does to the ground: its engine scours it, its pads start slides, and a crash digs
//! a crater.

use bevy::prelude::*;

use super::{
    components::{Engine, Instruments, Legs, Wreck},
    record::FlightRecord,
};
use crate::{
    flight::craft::{PADS, STANCE},
    game::sim::{
        actor::ActorMotion,
        ground::{Ground, SandSimulation, Scorch, Scorches},
        tick::TickSystems,
    },
    voxel::sand::STEP_SECONDS,
    worldgen::ramp,
};

/// The engine's blast reaches this far below the pads.
const BLAST_METRES: f32 = 14.0;
/// Grains that it lifts in a step of the sand, at full throttle and no height.
const BLAST_GRAINS: f32 = 6.0;
/// A pad loosens the ground this far round it.
const PAD_SHOCK_METRES: f32 = 2.5;

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (blast_ground, press_ground, dig_craters).chain().in_set(TickSystems::Disturb),
    );
}

fn blast_ground(
    landers: Query<(&Engine, &Instruments)>,
    ground: Res<Ground>,
    mut sand: ResMut<SandSimulation>,
    mut scorches: ResMut<Scorches>,
) {
    for (engine, instruments) in &landers {
        let (motion, altitude) = (instruments.motion, instruments.altitude);
        let force = engine.output.sqrt()
            * ramp(BLAST_METRES, 2.0, altitude)
            * ramp(0.5, 0.8, motion.up().y);
        if force == 0.0 || !sand.has_just_stepped() {
            continue;
        }
        let struck = motion.position - motion.up() * (altitude + STANCE) / motion.up().y;
        let centre = struck.with_y(ground.firm_floor_under(struck.with_y(motion.position.y)));
        if !ground.is_liquid(centre + Vec3::Y * 0.5) {
            let grains = (BLAST_GRAINS * force).round() as u32;
            sand.thread.order(move |sand| sand.scour(centre, grains));
            scorches.add(Scorch { centre, radius: 4.5, darkness: 0.3 * force * STEP_SECONDS });
        }
    }
}

fn press_ground(landers: Query<(&ActorMotion, &Legs)>, mut sand: ResMut<SandSimulation>) {
    for (motion, legs) in &landers {
        for (pad, _) in PADS.iter().zip(legs.just_touched).filter(|&(_, touched)| touched) {
            let pad = motion.current.position + motion.current.rotation * *pad;
            sand.thread.order(move |sand| sand.set_off(pad, PAD_SHOCK_METRES));
        }
    }
}

fn dig_craters(
    wrecks: Query<(&Wreck, &ActorMotion, &FlightRecord), Added<Wreck>>,
    mut sand: ResMut<SandSimulation>,
    mut scorches: ResMut<Scorches>,
) {
    for (_, motion, record) in wrecks.iter().filter(|(wreck, ..)| **wreck == Wreck::BrokenUp) {
        let impact = record.contact.unwrap_or(motion.current);
        let speed = impact.velocity.y.abs().hypot(impact.horizontal_speed());
        let radius = (3.0 + 0.14 * speed).min(9.0);
        let centre = motion.current.position - Vec3::Y;
        sand.thread.order(move |sand| sand.crater(centre, radius));
        scorches.add(Scorch { centre, radius: 2.0 * radius + 3.0, darkness: 1.0 });
    }
}
