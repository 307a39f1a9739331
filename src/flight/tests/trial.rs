//! For tests: whole flights to a verdict, with the game's forces and judge but no physics engine.

use std::sync::Arc;

use glam::{Quat, Vec3, Vec3Swizzles};

use crate::flight::{
    Controls, Difficulty, Mode, Motion, Situation, Tank, approach,
    boundary::{self, Boundary},
    craft::{INERTIA, PAD_RADIUS, PADS},
    ending::Ending,
    guidance,
    legs::{Support, TRAVEL},
    lookout::Lookout,
    par::{self, TICK},
    touchdown::{Touch, TouchdownJudge},
};
use crate::{
    planet::Flight,
    voxel::VoxelQuery,
    worldgen::{Site, World},
};

/// The same limit as `planetfall fly` has, in s.
const TIME_LIMIT: f32 = 600.0;
/// Half the size of the hull's box, and the top of the cabin above its centre; in m.
const HULL: Vec3 = Vec3::new(1.7, 0.9, 1.7);
const CABIN_TOP: f32 = 3.4;
/// A pad that is this far inside the ground has run into a wall, in m.
const PAD_BURIED: f32 = TRAVEL + 0.3;
/// Higher than this above the grid there are no voxels to ask about, in m.
const OPEN_AIR: f32 = 150.0;

/// What is wrong with the craft.
#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    /// The fuel that leaks each second, as a share of a full tank.
    pub leak: f32,
    /// The share of their strength that the attitude thrusters have lost.
    pub thrusters_lost: f32,
    /// How much shorter each leg is, in m.
    pub legs_lost: [f32; 4],
}

/// One flight in progress.
pub struct Trial {
    world: Arc<World>,
    ground: VoxelQuery,
    edge: Boundary,
    pub site: Site,
    pub motion: Motion,
    pub tank: Tank,
    pub faults: Faults,
    pub judge: TouchdownJudge,
    pub seconds: f32,
}

/// Gives a world other `[flight]` keys, which shape none of its land.
pub fn set_flight(world: &mut Arc<World>, flight: Flight) {
    Arc::get_mut(world).expect("no trial is under way").recipe.planet.config.flight = flight;
}

impl Trial {
    /// At the start of the approach to a site.
    pub fn new(world: &Arc<World>, site: usize, difficulty: Difficulty) -> Self {
        let site = world.sites[site];
        Self {
            world: world.clone(),
            ground: VoxelQuery::new(world.clone()),
            edge: Boundary::Clear,
            site,
            motion: approach::start(world, &site),
            tank: difficulty.tank(world.planet().flight.pull()),
            faults: Faults::default(),
            judge: TouchdownJudge::new(difficulty.limits()),
            seconds: 0.0,
        }
    }

    /// At rest, this many metres above the site.
    pub fn dropped_from(self, height: f32) -> Self {
        Self { motion: approach::drop_start(&self.site, height), ..self }
    }

    /// How far the craft is from the middle of the pad, in m.
    pub fn miss(&self) -> f32 {
        self.motion.position.xz().distance(self.site.centre())
    }

    pub fn land_by_autopilot(&mut self) -> Result<(), String> {
        let (world, site) = (self.world.clone(), self.site);
        self.land(|now| guidance::steer(&world, &site, now))
    }

    /// Flies until the craft is at rest on the site's pad. The error says why it never was.
    pub fn land(&mut self, pilot: impl Fn(&Situation) -> Controls) -> Result<(), String> {
        while self.seconds < TIME_LIMIT {
            if self.tick(&pilot)? {
                let is_on_pad = self.miss() < self.site.kind.pad_radius();
                return if is_on_pad { Ok(()) } else { Err("came to rest off the pad".into()) };
            }
        }
        Err("ran out of time".into())
    }

    /// Flies for this long, unless the craft is lost first.
    pub fn hold(&mut self, controls: Controls, seconds: f32) -> Result<(), String> {
        (0..(seconds / TICK) as u32).try_for_each(|_| self.tick(|_| controls).map(drop))
    }

    /// Returns whether the craft has landed, or why it is lost.
    pub fn tick(&mut self, pilot: impl Fn(&Situation) -> Controls) -> Result<bool, String> {
        let floor_under = |point| self.floor_under(point);
        let legs = Support::new(&self.motion, self.faults.legs_lost, floor_under);
        let mut now = self.instruments(&legs);
        self.edge = self.edge.next(&self.world, &self.motion);
        let controls = match self.edge {
            Boundary::TurningBack => boundary::turn_back(&self.world, &now),
            _ => pilot(&now),
        };
        if controls.mode == Mode::Assisted {
            now.lookout = Lookout::new(&self.world, &self.ground, &controls, &now);
        }
        self.advance(&now, &controls, &legs.against(now.drag));
        if self.tank.left <= 0.0 {
            return Err("ran dry".into());
        }
        if self.is_in_ground() || self.is_in_liquid() {
            return Err("the hull struck, or a pad went under".into());
        }
        let touch = Touch { legs: legs.touches(), ..Touch::default() };
        match self.judge.watch(&now.motion, &self.motion, touch, TICK) {
            None => Ok(false),
            Some(Ending::Landed) => Ok(true),
            Some(ending) => Err(ending.to_string()),
        }
    }

    /// From the pads down to the ground, a treetop or liquid, in m.
    pub fn height_over_skyline(&self) -> f32 {
        let position = self.motion.position;
        self.motion.feet()
            - self.ground.floor_under(position).max(self.ground.liquid_under(position))
    }

    /// Whether any of the craft is inside solid voxels, beyond what its legs can give.
    pub fn is_in_ground(&self) -> bool {
        let Motion { position, rotation, .. } = self.motion;
        let is_solid = |point: Vec3| self.ground.voxel(position + rotation * point).is_solid();
        let corners = PADS.into_iter().flat_map(|pad| [pad.signum() * HULL, -pad.signum() * HULL]);
        let ankles = (0..4).map(|leg| self.sole(leg) + Vec3::Y * PAD_BURIED);
        !self.is_in_open_air() && corners.chain(ankles).chain([Vec3::Y * CABIN_TOP]).any(is_solid)
    }

    fn is_in_open_air(&self) -> bool {
        self.motion.feet() > self.world.rough_height(self.motion.position.xz()) + OPEN_AIR
    }

    /// Columns of voxels are slow to make, so far above them the grid answers instead.
    fn floor_under(&self, point: Vec3) -> f32 {
        if self.is_in_open_air() {
            self.world.rough_height(point.xz())
        } else {
            self.ground.floor_under(point)
        }
    }

    fn sole(&self, leg: usize) -> Vec3 {
        PADS[leg] + Vec3::Y * (self.faults.legs_lost[leg] - PAD_RADIUS)
    }

    fn instruments(&self, legs: &Support) -> Situation {
        let surface = self
            .floor_under(self.motion.position)
            .max(self.ground.liquid_under(self.motion.position));
        Situation {
            clearance: (self.motion.feet() - surface.max(legs.floor)).max(0.0),
            is_down: self.judge.is_down(),
            ..Situation::new(&self.world, self.motion, self.tank, surface, self.seconds)
        }
    }

    fn advance(&mut self, now: &Situation, controls: &Controls, legs: &Support) {
        let (free, tank) = par::coast(now, controls);
        let lost_spin = (free.spin - now.motion.spin) * self.faults.thrusters_lost;
        self.motion.velocity = free.velocity + legs.push * TICK;
        self.motion.spin = free.spin - lost_spin + legs.spin_up * TICK;
        for leg in (0..4).filter(|&leg| legs.squeeze[leg] == TRAVEL) {
            self.bottom_out(leg);
        }
        let Motion { position, rotation, velocity, spin } = &mut self.motion;
        *position += *velocity * TICK;
        *rotation = (Quat::from_scaled_axis(*spin * TICK) * *rotation).normalize();
        self.tank = Tank { left: tank.left - self.faults.leak * tank.full * TICK, ..tank };
        self.seconds += TICK;
    }

    /// Stops a pad that has used all its travel, as its collider does in the game.
    fn bottom_out(&mut self, leg: usize) {
        let arm = self.motion.rotation * self.sole(leg);
        let sink = -(self.motion.velocity + self.motion.spin.cross(arm)).y;
        let impulse = Vec3::Y * sink.max(0.0) / (1.0 + arm.xz().length_squared() / INERTIA);
        self.motion.velocity += impulse;
        self.motion.spin += arm.cross(impulse) / INERTIA;
    }

    fn is_in_liquid(&self) -> bool {
        let Motion { position, rotation, .. } = self.motion;
        let is_wet = |&pad: &Vec3| self.ground.is_liquid(position + rotation * pad);
        !self.is_in_open_air() && PADS.iter().any(is_wet)
    }
}
