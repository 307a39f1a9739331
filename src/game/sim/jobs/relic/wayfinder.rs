//! The way on foot to the relic and back, as the map gives it. The HUD shows it, and the bot takes it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Raid, Relic};
use crate::game::sim::{
    GeneratedWorld, Ground, actor::ActorMotion, lander::Lander, navigation::Navigation,
};

/// The navmesh may not reach the goal, so there are waypoints this far apart, in m.
const WAYPOINT_METRES: usize = 16;
/// A path's points are about this far apart, in m.
const PATH_POINT_METRES: usize = 2;
/// They follow one of the site's paths if the lander is this near its end, in m.
const NEAR_PATH: f32 = 30.0;

/// A walk to a later waypoint is passed over if it is this much longer than one by way of the
/// others, in m. It could lead so far off that the navmesh would move, and lose that waypoint.
const LONGEST_DETOUR: f32 = 25.0;

/// Finds the way on a raid.
#[derive(SystemParam)]
pub struct Wayfinder<'w, 's> {
    lander: Single<'w, 's, (&'static Lander, &'static ActorMotion), With<Raid>>,
    relics: Query<'w, 's, &'static ActorMotion, With<Relic>>,
    navigation: Res<'w, Navigation>,
    world: Res<'w, GeneratedWorld>,
    ground: Res<'w, Ground>,
}

/// The way on from some place.
pub struct Way {
    pub waypoint: Vec3,
    /// The corners of a walk there, from that place. There are none if the navmesh has no walk.
    pub corners: Vec<Vec3>,
}

impl Wayfinder<'_, '_> {
    /// To the last waypoint that can be walked to directly, or else to the one after the nearest.
    pub fn way_from(&self, feet: Vec3) -> Way {
        let waypoints = self.waypoints();
        let distance = |index: &usize| waypoints[*index].distance(feet);
        let nearest = (0..waypoints.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let next = nearest.map_or(0, |index| (index + 1).min(waypoints.len() - 1));
        let walk = |last: usize| {
            let corners = self.navigation.path(feet, waypoints[last])?;
            let by_waypoints = feet.distance(waypoints[next]) + length(&waypoints[next..=last]);
            let is_direct = last == next || length(&corners) < by_waypoints + LONGEST_DETOUR;
            is_direct.then_some(Way { waypoint: waypoints[last], corners })
        };
        let found = (next..waypoints.len()).rev().find_map(walk);
        found.unwrap_or(Way { waypoint: waypoints[next], corners: Vec::new() })
    }

    /// From the lander by way of the pad to the relic or, once that is taken, back again.
    fn waypoints(&self) -> Vec<Vec3> {
        let (lander, motion) = *self.lander;
        let (pad, parked) = (self.world.sites[lander.target].position(), motion.current.position);
        let paths = self.world.paths(lander.target);
        let mut waypoints = vec![pad];
        match paths.iter().find(|path| path.end().distance(parked) < NEAR_PATH) {
            Some(path) => {
                waypoints.extend(path.points.iter().step_by(WAYPOINT_METRES / PATH_POINT_METRES))
            }
            None => {
                let steps =
                    (0..pad.xz().distance(parked.xz()) as usize).step_by(WAYPOINT_METRES).skip(1);
                let places = steps.map(|metres| pad.xz().move_towards(parked.xz(), metres as f32));
                waypoints.extend(
                    places.map(|at| at.extend(self.ground.surface_at(at).top as f32).xzy()),
                );
            }
        }
        waypoints.push(parked.with_y(motion.current.feet()));
        if let Some(relic) = self.relics.iter().next() {
            waypoints.reverse();
            waypoints.push(relic.current.position - Vec3::Y);
        }
        waypoints
    }
}

fn length(corners: &[Vec3]) -> f32 {
    corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}
