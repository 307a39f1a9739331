//! Where in a world each job is done. A search takes up to a second, so each is made once.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering},
};

use super::{Course, Job, Spot, haul::Depot, rescue::Stranding};
use crate::{
    flight::{Motion, approach},
    raid::roaming::WalkQuery,
    voxel::VoxelQuery,
    worldgen::World,
};

/// A job with more flying to come starts with this share of the usual approach.
const APPROACH_SHARE: f32 = 0.5;

/// What a job has found in the terrain.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// It is done at a site, which every world has.
    Site,
    Stranding(Stranding),
    Depot(Depot),
    Course(Course),
}

impl Place {
    /// Where to make for first, unless that is a site.
    pub fn first_spot(&self) -> Option<Spot> {
        match self {
            Self::Site => None,
            Self::Stranding(stranding) => Some(stranding.people[0].landing),
            Self::Depot(depot) => Some(depot.spots[0]),
            Self::Course(course) => Some(course.gates[0].spot()),
        }
    }

    /// The craft as control is handed over, unless the job is at a site.
    pub fn start(&self, world: &World) -> Option<Motion> {
        match self {
            Self::Course(course) => Some(course.start),
            _ => Some(start_for(world, self.first_spot()?)),
        }
    }
}

pub(super) fn start_for(world: &World, first: Spot) -> Motion {
    approach::shortened_start(world, &first.as_site(world), APPROACH_SHARE)
}

/// The place of each job in one world, as far as they have been looked for.
#[derive(Default)]
pub struct Places {
    found: [OnceLock<Option<Place>>; Job::ALL.len()],
    is_claimed: [AtomicBool; Job::ALL.len()],
}

impl Places {
    /// The place for `job`, if the world has one. This waits for the search.
    pub fn find(&self, world: &Arc<World>, job: Job) -> Option<&Place> {
        let search = || {
            let ground = VoxelQuery::new(world.clone());
            let walking = WalkQuery { world, ground: &ground };
            match job {
                Job::Land | Job::Relic => Some(Place::Site),
                Job::Rescue => Stranding::find(walking).map(Place::Stranding),
                Job::Haul => Depot::find(walking).map(Place::Depot),
                Job::Run => Course::find(walking).map(Place::Course),
            }
        };
        self.found[job as usize].get_or_init(search).as_ref()
    }

    /// True for the first caller alone, who should then start the search.
    pub fn claim(&self, job: Job) -> bool {
        !self.is_claimed[job as usize].swap(true, Ordering::Relaxed)
    }

    /// Whether there is one, or `None` until the search is over.
    pub fn has(&self, job: Job) -> Option<bool> {
        match job {
            Job::Land | Job::Relic => Some(true),
            _ => self.found[job as usize].get().map(Option::is_some),
        }
    }
}
