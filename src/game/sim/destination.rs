//! The world that the player has chosen, whether or not it has been generated yet.

use bevy::prelude::*;

use crate::Recipe;

/// Where the player is going, or would go from the menu.
#[derive(Resource)]
pub struct Destination(pub(super) Recipe);

impl Destination {
    pub fn new(recipe: Recipe) -> Self {
        Self(recipe)
    }
}

impl std::ops::Deref for Destination {
    type Target = Recipe;

    fn deref(&self) -> &Recipe {
        &self.0
    }
}
