//! Finds things worth looking at in any world, for the workbench's bookmarks and for `shot`. Each
//! search scores many candidates and takes the best.

mod framing;
mod land;
mod liquids;
mod sites;
mod slopes;

use bevy::prelude::*;

pub use slopes::{crash_site, slip_face};

use crate::{Site, SiteKind, World};

/// A kind of place to put the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    River,
    Lake,
    Waterfall,
    Vista,
    Site,
    SlipFace,
    Cave,
    AboveRiver,
    Underwater,
    Ground,
    Structure(SiteKind),
    Interior,
}

impl Viewpoint {
    /// The camera's pose, or else the name of what the world lacks.
    pub fn find(self, world: &World, site: &Site) -> Result<Transform, &'static str> {
        match self {
            Self::River => liquids::river(world).ok_or("river"),
            Self::AboveRiver => liquids::above_river(world).ok_or("river"),
            Self::Lake => liquids::lake(world).ok_or("lake"),
            Self::Waterfall => liquids::waterfall(world).ok_or("waterfall"),
            Self::SlipFace => slopes::beside_slip_face(world).ok_or("loose ground"),
            Self::Cave => land::cave(world, site).ok_or("cave near the site"),
            Self::Underwater => liquids::underwater(world).ok_or("river of water"),
            Self::Ground => sites::ground(world, site).ok_or("open ground near the site"),
            Self::Structure(kind) => sites::structure(world, kind, site).ok_or(kind.name()),
            Self::Interior => sites::interior(world, site).ok_or("room in its temple"),
            Self::Vista => Ok(land::vista(world)),
            Self::Site => Ok(framing::orbit(
                world,
                site.position(),
                2.6 * site.kind.yard_radius(),
                0.42,
                None,
            )),
        }
    }

    /// The first of `choices` that the world has, or else what it lacks for the last.
    pub fn find_first(
        choices: &[Self],
        world: &World,
        site: &Site,
    ) -> Result<Transform, &'static str> {
        let none = Err("viewpoint");
        choices.iter().fold(none, |found, choice| found.or_else(|_| choice.find(world, site)))
    }
}
