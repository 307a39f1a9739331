//! What an expedition can buy for its craft and its astronaut, and what each thing changes.

use serde::{Deserialize, Serialize};

use crate::flight::Limits;

/// One improvement. Each can be fitted once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Upgrade {
    Engine,
    Tank,
    Legs,
    Winch,
    Shield,
    Jetpack,
}

impl Upgrade {
    pub const ALL: [Self; 6] =
        [Self::Engine, Self::Tank, Self::Legs, Self::Winch, Self::Shield, Self::Jetpack];

    /// What it does, in a line for the player.
    pub fn benefit(self) -> &'static str {
        match self {
            Self::Engine => "a quarter more thrust, on a little less fuel",
            Self::Tank => "a third more room for cheap, early fuel",
            Self::Legs => "landings may be half as fast again, and count as softer",
            Self::Winch => "steadies a crate, on a rope that is twice as strong",
            Self::Shield => "bolts and blasts do half the harm, to suit and hull",
            Self::Jetpack => "burns twice as long, and speeds a run on foot",
        }
    }
}

/// The upgrades that are fitted. It is stored as a list of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Upgrade>", into = "Vec<Upgrade>")]
pub struct Upgrades([bool; Upgrade::ALL.len()]);

impl Upgrades {
    pub fn has(self, upgrade: Upgrade) -> bool {
        self.0[upgrade as usize]
    }

    pub fn with(mut self, upgrade: Upgrade) -> Self {
        self.0[upgrade as usize] = true;
        self
    }

    fn factor(self, upgrade: Upgrade, if_fitted: f32) -> f32 {
        if self.has(upgrade) { if_fitted } else { 1.0 }
    }

    pub fn thrust_factor(self) -> f32 {
        self.factor(Upgrade::Engine, 1.25)
    }

    /// For the fuel that a change of speed takes.
    pub fn thirst_factor(self) -> f32 {
        self.factor(Upgrade::Engine, 0.96)
    }

    pub fn capacity_factor(self) -> f32 {
        self.factor(Upgrade::Tank, 4.0 / 3.0)
    }

    /// The limits of a landing, given those of the difficulty.
    pub fn limits(self, usual: Limits) -> Limits {
        let factor = self.factor(Upgrade::Legs, 1.5);
        Limits { vertical: usual.vertical * factor, horizontal: usual.horizontal * factor, ..usual }
    }

    /// For the rope's strength, and for how hard Assisted works against a swing.
    pub fn winch_factor(self) -> f32 {
        self.factor(Upgrade::Winch, 2.0)
    }

    /// For the harm from bolts and blasts.
    pub fn harm_factor(self) -> f32 {
        self.factor(Upgrade::Shield, 0.5)
    }

    /// For how long the jetpack burns.
    pub fn burn_factor(self) -> f32 {
        self.factor(Upgrade::Jetpack, 2.0)
    }

    /// For the speed of a run on foot.
    pub fn pace_factor(self) -> f32 {
        self.factor(Upgrade::Jetpack, 1.2)
    }
}

impl From<Vec<Upgrade>> for Upgrades {
    fn from(list: Vec<Upgrade>) -> Self {
        list.into_iter().fold(Self::default(), Self::with)
    }
}

impl From<Upgrades> for Vec<Upgrade> {
    fn from(fitted: Upgrades) -> Self {
        Upgrade::ALL.into_iter().filter(|&upgrade| fitted.has(upgrade)).collect()
    }
}
