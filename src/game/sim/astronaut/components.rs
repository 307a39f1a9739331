//! What an astronaut is made of, and so what the rest of the game can read on one.

use bevy::prelude::*;

use crate::{
    flight::{Upgrades, ending::Injury},
    raid::{
        aiming::Target,
        bolt_tool::BoltTool,
        footing::{HEIGHT, SHOULDERS},
        gait::{FootControls, Gait},
        suit::Suit,
    },
};

/// The radius of the ball that bolts hit, in m.
const TARGET_RADIUS: f32 = 0.6;

/// Marks an astronaut.
#[derive(Component)]
#[require(AstronautControls, AstronautTool, UseButton, InReach)]
pub struct Astronaut {
    /// The lander that they climbed out of.
    pub lander: Entity,
    pub upgrades: Upgrades,
}

/// The only way to move an astronaut. The keyboard, a gamepad, the bot and tests all write this.
#[derive(Component, Default, Deref, DerefMut)]
pub struct AstronautControls(pub FootControls);

/// On a lander or an astronaut: set it to use what is [`InReach`]. The next tick clears it, so that
/// a press counts once at any frame rate.
#[derive(Component, Default)]
pub struct UseButton(pub bool);

/// On a lander or an astronaut: what the [`UseButton`] would act on.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub enum InReach {
    #[default]
    Nothing,
    Hatch,
    Relic,
}

/// Where an astronaut is, and how they are moving.
#[derive(Component, Default, Deref)]
pub struct Walker {
    #[deref]
    pub gait: Gait,
    pub feet: Vec3,
    /// How far liquid comes up from the soles, in m.
    pub depth: f32,
    /// The feet take a step at once, and the body follows: this is how far behind it is, in m.
    pub step_lag: f32,
    /// For how much longer the world's edge is turning them back, in s.
    pub turning_back: f32,
}

impl Walker {
    /// Where bolts start from, and what drones look for.
    pub fn shoulders(&self) -> Vec3 {
        self.feet + Vec3::Y * SHOULDERS
    }

    pub fn target(&self) -> Target {
        let centre = self.feet + Vec3::Y * 0.6 * HEIGHT;
        Target { centre, velocity: self.velocity, radius: TARGET_RADIUS }
    }
}

/// An astronaut's suit and shield. While they are aboard, their lander has it.
#[derive(Component, Clone, Copy, Default, Deref, DerefMut)]
pub struct AstronautSuit(pub Suit);

/// An astronaut's bolt tool.
#[derive(Component, Default, Deref, DerefMut)]
pub struct AstronautTool(pub BoltTool);

/// On an astronaut, and then on the lander that they board: the relic is with it.
#[derive(Component)]
pub struct HasRelic;

/// On an astronaut who has died: of what.
#[derive(Component)]
pub struct Dead(pub Injury);
