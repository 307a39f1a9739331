//! Which `[look]` is in force: the colours, the light and the weather.

use bevy::prelude::*;

use crate::{
    Planet,
    game::{
        sim::{Destination, GeneratedWorld},
        view::ViewSystems,
    },
    planet::{Look, Rgb},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ActiveLook>().add_systems(Update, choose_look.in_set(ViewSystems::Prepare));
}

/// The look that is drawn this frame, with its sky darkened if the sun has set.
#[derive(Resource, Default, Deref)]
pub struct ActiveLook(Look);

impl ActiveLook {
    /// The light on a cloud of particles: the sky's, and the sun's on its lit side.
    pub fn daylight(&self) -> Vec3 {
        (0.8 * linear(self.sky.ambient) + 0.22 * self.sunlight()) * self.exposure
    }

    /// The sun's colour times its strength, which is nothing once it has set.
    pub fn sunlight(&self) -> Vec3 {
        linear(self.sun.color) * self.sun.strength * self.sun.share_risen()
    }
}

/// While this resource exists, the world is drawn with another planet's `[look]`. Nothing is
/// generated again, so it can be replaced on every frame.
///
/// ```
/// # use bevy::prelude::*;
/// # use planetfall::{LookOverride, Planet};
/// fn thicken_the_air(mut commands: Commands) -> Result {
///     let mut planet = Planet::built_in("verdant")?;
///     planet.set("look.sky.haze=0.9")?;
///     commands.insert_resource(LookOverride::of(&planet));
///     Ok(())
/// }
/// ```
#[derive(Resource)]
pub struct LookOverride(pub(crate) Look);

impl LookOverride {
    /// The look of `planet`. The rest of it is ignored.
    pub fn of(planet: &Planet) -> Self {
        Self(planet.config.look.clone())
    }
}

/// A planet file's sRGB colour as linear RGB.
pub fn linear(Rgb([red, green, blue]): Rgb) -> Vec3 {
    Color::srgb_u8(red, green, blue).to_linear().to_vec3()
}

/// The destination comes before the world, since it has the edits made since that was generated.
fn choose_look(
    mut active: ResMut<ActiveLook>,
    overriding: Option<Res<LookOverride>>,
    destination: Option<Res<Destination>>,
    world: Option<Res<GeneratedWorld>>,
) {
    let look = (overriding.as_ref().map(|overriding| &overriding.0))
        .or(destination.as_ref().map(|destination| &destination.planet.config.look))
        .or(world.as_ref().map(|world| &world.planet().look));
    if let Some(look) = look.map(Look::at_its_hour).filter(|look| *look != active.0) {
        active.0 = look;
    }
}
