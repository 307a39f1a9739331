//! The astronaut's equipment at work: the tool fires bolts, and the shield and the suit take harm.

use bevy::prelude::*;

use super::components::*;
use crate::{
    flight::ending::Injury,
    game::sim::{
        fight::{Bolt, FightEvent, FightEventKind, FightSystems},
        lander::FlightRecord,
    },
    raid::bolt_tool::BOLT_SPEED,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Injured>().add_systems(
        FixedUpdate,
        (
            fire_tools.in_set(FightSystems::ToolsFire),
            take_injuries.in_set(FightSystems::SuitsSuffer),
        ),
    );
}

/// Written for each harm that comes to an astronaut.
#[derive(Message, Clone, Copy)]
pub struct Injured {
    pub astronaut: Entity,
    pub harm: f32,
    /// A point on the side that it came from.
    pub from: Vec3,
    pub injury: Injury,
}

fn fire_tools(
    mut commands: Commands,
    mut astronauts: Query<(&mut AstronautTool, &AstronautControls, &Walker), Without<Dead>>,
    mut events: MessageWriter<FightEvent>,
    time: Res<Time>,
) {
    for (mut tool, controls, walker) in &mut astronauts {
        if tool.run(controls.fire, time.delta_secs()) {
            let (at, aim) = (walker.shoulders(), controls.aim.normalize_or(Vec3::NEG_Z));
            commands.spawn(Bolt::Friendly.fired(at, aim * BOLT_SPEED));
            events.write(FightEventKind::ToolFired.at(at));
            events.write_batch(tool.is_overheated.then_some(FightEventKind::Overheated.at(at)));
        }
    }
}

fn take_injuries(
    mut commands: Commands,
    mut injuries: MessageReader<Injured>,
    mut suits: Query<(&mut AstronautSuit, &Astronaut), Without<Dead>>,
    records: Query<&FlightRecord>,
) -> Result {
    for &Injured { astronaut, harm, injury, .. } in injuries.read() {
        let Ok((mut suit, &Astronaut { lander, .. })) = suits.get_mut(astronaut) else { continue };
        match injury {
            Injury::Bolt | Injury::Blast => {
                suit.take_blow(harm * records.get(lander)?.blow_factor())
            }
            Injury::Lava | Injury::Fall => suit.take(harm),
        }
        if suit.integrity == 0.0 {
            commands.entity(astronaut).insert(Dead(injury));
        }
    }
    Ok(())
}
