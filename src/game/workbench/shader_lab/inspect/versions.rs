//! A and B: the planet as it is now, and as it was. B holds the shaders' code as well as the values.

use bevy::prelude::*;

use crate::{
    formats::flow_paint::FlowPaint,
    game::{
        sim::Destination,
        view::{LiveShaders, LookOverride, PipelineHealth, ShaderOverride, ViewSystems},
        workbench::{
            brush::FlowOverride,
            panel::{Tool, Workbench},
            planet_editor::Drafts,
            shader_lab::validator::ShaderValidator,
        },
    },
    planet::Look,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Comparison>();
    app.add_systems(
        Update,
        (keep_b, draw_b).chain().in_set(VersionSystems).before(ViewSystems::Prepare),
    );
}

/// The systems that put B in place of A.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct VersionSystems;

/// Which of the two is on screen.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shown {
    #[default]
    A,
    B,
    /// B to the left of a divider, and A to the right.
    Wipe,
}

/// All that decides how a planet looks.
struct Version {
    planet: String,
    look: Look,
    flow: Option<FlowPaint>,
    shaders: LiveShaders,
}

/// The state of the comparison.
#[derive(Resource, Default)]
pub struct Comparison {
    pub shown: Shown,
    /// Whether B is being drawn for a moment, for the wipe's picture of it.
    pub(super) is_posing: bool,
    /// Counts the versions that have been B.
    pub(super) revision: u32,
    b: Option<Version>,
}

impl Comparison {
    /// Makes the planet as it is now the one to compare with.
    pub fn keep_as_b(&mut self) {
        self.b = None;
    }
}

/// B is first taken when a planet's shaders are drawing and a tool is open, and so before any edit.
fn keep_b(
    mut comparison: ResMut<Comparison>,
    mut drafts: ResMut<Drafts>,
    destination: Res<Destination>,
    live: Res<LiveShaders>,
    validator: Res<ShaderValidator>,
    health: Res<PipelineHealth>,
    workbench: Res<Workbench>,
) {
    if workbench.open != Some(Tool::ShaderLab) {
        comparison.shown = Shown::A;
    }
    let planet = destination.planet.name();
    comparison.b.take_if(|b| b.planet != planet);
    let is_drawing = validator.has_approved_all(&live) || !validator.faults.is_empty();
    if comparison.b.is_none()
        && workbench.open.is_some()
        && is_drawing
        && !validator.is_busy(&health)
    {
        let flow = drafts.named(planet).and_then(|draft| draft.flow.paint.clone());
        let look = destination.planet.config.look.clone();
        comparison.b = Some(Version { planet: planet.into(), look, flow, shaders: live.clone() });
        comparison.revision += 1;
    }
}

fn draw_b(
    mut commands: Commands,
    comparison: Res<Comparison>,
    mut shaders: ResMut<ShaderOverride>,
    mut flow: ResMut<FlowOverride>,
    mut drawn: Local<Option<u32>>,
) {
    let b = comparison.b.as_ref().filter(|_| comparison.shown == Shown::B || comparison.is_posing);
    let wanted = b.map(|_| comparison.revision);
    if wanted != std::mem::replace(&mut *drawn, wanted) {
        (shaders.0, flow.0) = (b.map(|b| b.shaders.clone()), b.map(|b| b.flow.clone()));
        match b {
            Some(b) => commands.insert_resource(LookOverride(b.look.clone())),
            None => commands.remove_resource::<LookOverride>(),
        }
    }
}
