//! Hands the planet's painted flow map to the shaders, if it was painted for the world in view.

use bevy::prelude::*;

use crate::{
    formats::{draft::PlanetDraft, flow_paint::FlowPaint, texture::Texels},
    game::{
        sim::{Destination, GeneratedWorld},
        ui::Toasts,
        view::{ActiveLook, UserImages, ViewSystems},
        workbench::planet_editor::Drafts,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FlowOverride>().add_systems(
        Update,
        (show_paint, warn_if_ignored).after(ViewSystems::Prepare).before(ViewSystems::Describe),
    );
}

/// An earlier painting, or the lack of one, that for now shows in place of the planet's.
#[derive(Resource, Default)]
pub struct FlowOverride(pub Option<Option<FlowPaint>>);

/// Why the planet's flow map does not show in `world`, if it has one and it does not.
pub fn why_ignored(draft: &PlanetDraft, world: &GeneratedWorld) -> Option<String> {
    let place = Some(&draft.planet.config.look.flow_map).filter(|place| place.is_set())?;
    if !place.is_for(world.recipe.seed, world.size()) {
        let (seed, width, height) = (&place.seed, place.world_width, place.world_height);
        let name = draft.planet.name();
        return Some(format!(
            "The flow map of {name} was painted for seed {seed} at {width} × {height} m, so it is ignored in this world."
        ));
    }
    let missing = || format!("the flow map {} is missing", draft.flow.path.display());
    draft.flow.problem.clone().or_else(|| draft.flow.paint.is_none().then(missing))
}

fn show_paint(
    mut images: ResMut<UserImages>,
    mut drafts: ResMut<Drafts>,
    destination: Res<Destination>,
    overriding: Res<FlowOverride>,
    look: Res<ActiveLook>,
    world: Option<Res<GeneratedWorld>>,
    mut shown: Local<Option<FlowPaint>>,
) {
    let fits = world.is_some_and(|world| look.flow_map.is_for(world.recipe.seed, world.size()));
    let own = drafts.current(&destination).and_then(|draft| draft.flow.paint.as_ref());
    let paint = overriding.0.as_ref().map_or(own, Option::as_ref).filter(|_| fits);
    if paint != shown.as_ref() {
        images.painted_flow = paint.map(|paint| Texels::plain(&paint.0, false).into());
        *shown = paint.cloned();
    }
}

fn warn_if_ignored(
    mut drafts: ResMut<Drafts>,
    world: If<Res<GeneratedWorld>>,
    mut toasts: ResMut<Toasts>,
    mut told: Local<Option<String>>,
) {
    let notice =
        drafts.named(world.recipe.planet.name()).and_then(|draft| why_ignored(draft, &world));
    if notice != *told {
        notice.iter().for_each(|notice| toasts.warn(notice.clone()));
        *told = notice;
    }
}
