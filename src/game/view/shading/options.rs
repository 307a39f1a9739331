//! What is compiled into the shaders or out of them, since a software renderer runs every branch.

use std::collections::BTreeSet;

use bevy::{asset::uuid::Uuid, ecs::system::SystemParam, prelude::*};
use clap::ValueEnum;

use super::{
    ActiveLook, DebugView, MaterialKind,
    own_shaders::ShaderRole,
    shader_files::{self, DrawnShaders, install_shaders},
    user_images::UserImages,
};
use crate::{
    game::{
        sim::GeneratedWorld,
        view::{Quality, ViewSystems},
    },
    planet::LiquidKind,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ShaderOptions>().init_resource::<Inspection>();
    app.add_systems(Update, choose_options.after(install_shaders).in_set(ViewSystems::Describe));
}

/// What the shader lab asks of the shaders, to look into them.
#[derive(Resource, Default)]
pub struct Inspection {
    /// The point at which they report their values, from 0 to 1 across and down the screen.
    pub probe: Option<Vec2>,
    /// What this file would draw is drawn plain black, to learn what its shading costs.
    pub unshaded: Option<&'static str>,
}

/// All that picks a pipeline, beside the [`MaterialKind`]. When it changes, so does every material.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ShaderOptions {
    pub(super) quality: Quality,
    debug_view: DebugView,
    stars: bool,
    giant: bool,
    clouds: bool,
    /// Whether the land reads the flow map, for lava's glow and the shade of valleys.
    valleys: bool,
    painted_flow: bool,
    probe: bool,
    pub(super) unshaded: Option<&'static str>,
    /// The planet's own shader for each [`ShaderRole`].
    own_shaders: [Option<Uuid>; 3],
}

impl ShaderOptions {
    /// Only those that this kind's shader reads, so that the others never recompile it.
    pub(super) fn read_by(self, kind: MaterialKind) -> Self {
        let Self {
            quality, debug_view, stars, giant, clouds, valleys, painted_flow, probe, ..
        } = self;
        let unshaded = self.unshaded.filter(|&file| file == kind.file_name());
        let mut basic = Self { quality, probe, unshaded, ..default() };
        if let Some(role) = kind.role() {
            basic.own_shaders[role as usize] = self.own_shaders[role as usize];
        }
        match (kind.role(), kind) {
            (Some(ShaderRole::Terrain), _) | (_, MaterialKind::Props) => Self { valleys, ..basic },
            (Some(ShaderRole::Liquid), _) => Self { debug_view, painted_flow, ..basic },
            (Some(ShaderRole::Sky), _) => Self { stars, giant, clouds, ..basic },
            (None, _) => basic,
        }
    }

    pub(super) fn own_shader(self, kind: MaterialKind) -> Option<Handle<Shader>> {
        self.own_shaders[kind.role()? as usize].map(Into::into)
    }

    pub(super) fn shader_defs(self, kind: MaterialKind) -> Vec<&'static str> {
        let switches = [
            ("FINE", self.quality != Quality::Low),
            (self.debug_view.shader_def(), true),
            ("STARS", self.stars),
            ("GIANT", self.giant),
            ("CLOUDS", self.clouds),
            ("VALLEYS", self.valleys),
            ("PAINTED_FLOW", self.painted_flow),
            ("PROBE", self.probe),
            ("DISTANT", kind.is_distant()),
            ("VERTEX_LIT", kind.is_distant() && self.quality == Quality::Low),
            ("SHORELINE", kind.is_shoreline()),
            ("IN_SPACE", kind == MaterialKind::TransitInSpace),
        ];
        switches.into_iter().filter_map(|(name, is_on)| is_on.then_some(name)).collect()
    }

    /// Each set of shader defs that a planet and a quality can give this kind; and at each quality,
    /// each debug view and the probe.
    pub fn variants(kind: MaterialKind) -> BTreeSet<Vec<&'static str>> {
        let at_quality = |quality: Quality| {
            let basic = Self { quality, valleys: quality != Quality::Low, ..default() };
            let planets = (0..32_u8).map(move |bits| {
                let [stars, giant, clouds, painted_flow, has_lava] =
                    [1, 2, 4, 8, 16].map(|bit| bits & bit != 0);
                Self {
                    stars,
                    giant,
                    clouds,
                    painted_flow,
                    valleys: basic.valleys || has_lava,
                    ..basic
                }
            });
            let views = DebugView::value_variants().iter();
            let views = views.map(move |&debug_view| Self { debug_view, ..basic });
            planets.chain(views).chain([Self { probe: true, ..basic }])
        };
        let all = [Quality::Low, Quality::High].into_iter().flat_map(at_quality);
        all.map(|options| options.read_by(kind).shader_defs(kind)).collect()
    }
}

/// What the player and the workbench have asked for.
#[derive(SystemParam)]
pub struct Requests<'w> {
    quality: Res<'w, Quality>,
    debug_view: Res<'w, DebugView>,
    inspection: Res<'w, Inspection>,
    images: Res<'w, UserImages>,
}

pub fn choose_options(
    mut options: ResMut<ShaderOptions>,
    Requests { quality, debug_view, inspection, images }: Requests,
    look: Res<ActiveLook>,
    shaders: DrawnShaders,
    world: Option<Res<GeneratedWorld>>,
) {
    let has_lava = world.is_some_and(|world| world.planet().liquid.kind == LiquidKind::Lava);
    options.set_if_neq(ShaderOptions {
        quality: *quality,
        debug_view: *debug_view,
        stars: look.sky.stars > 0.0,
        giant: look.sky.giant > 0.0,
        clouds: look.sky.clouds > 0.0,
        valleys: *quality != Quality::Low || has_lava,
        painted_flow: images.painted_flow.is_some(),
        probe: inspection.probe.is_some(),
        unshaded: inspection.unshaded,
        own_shaders: ShaderRole::ALL
            .map(|role| shaders.get().own_shader(role, &look).map(|file| shader_files::id(&file))),
    });
    // New textures need new bind groups.
    if images.is_changed() {
        options.set_changed();
    }
}
