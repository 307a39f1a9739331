//! Views of the workings of the flow, for whoever edits its shaders, and of the navmesh.

use bevy::prelude::*;

/// What is shown in place of the usual look.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum DebugView {
    /// The usual look
    #[default]
    Off,
    /// The current, as arrows
    Flow,
    /// The pattern's UVs before the current moves them
    BaseUv,
    /// The UVs of both phases, as blended
    DisplacedUv,
    /// The weights of the phases, in orange and blue
    Weights,
    /// Distance to the shore, with a line every 2 m
    Shore,
    /// One phase alone, to show the pop that the other hides
    SinglePhase,
    /// The polygons of the navmesh, while the player is on foot
    Navmesh,
}

impl DebugView {
    /// The shader def that `shaders/liquid.wgsl` knows it by.
    pub fn shader_def(self) -> &'static str {
        match self {
            Self::Off | Self::Navmesh => "PLAIN",
            Self::Flow => "FLOW",
            Self::BaseUv => "BASE_UV",
            Self::DisplacedUv => "DISPLACED_UV",
            Self::Weights => "WEIGHTS",
            Self::Shore => "SHORE",
            Self::SinglePhase => "SINGLE_PHASE",
        }
    }
}
