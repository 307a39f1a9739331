//! The props' models. Each stands on the origin, and covers about a square metre.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::mesh_builder::{Coat, MeshBuilder};
use crate::{game::view::shading::Pigment, voxel::props::PropKind, worldgen::RandomStream};

const fn plant(pigment: Pigment, brightness: [f32; 2]) -> Coat {
    Coat { pigment, brightness, sways: true }
}

const fn solid(pigment: Pigment, brightness: [f32; 2]) -> Coat {
    Coat { pigment, brightness, sways: false }
}

/// The same kind and variant always give the same model. One that is not fine has fewer parts.
pub fn build(kind: PropKind, variant: usize, is_fine: bool) -> Mesh {
    let rng = RandomStream::new(variant as u64, &format!("{kind:?}")).rng();
    let mut model = Modeller { mesh: MeshBuilder::default(), rng, is_fine };
    match kind {
        PropKind::Grass => model.repeat([6, 60], Modeller::grass_blade),
        PropKind::Flowers => {
            let petals = if variant == 0 { Pigment::Accent } else { Pigment::Flower };
            model.repeat([2, 6], |model| model.flower(petals));
        }
        PropKind::Fern => model.fern(),
        PropKind::Reeds => model.repeat([4, 14], Modeller::reed),
        PropKind::Pebbles => {
            model.repeat([2, 6], |model| {
                let radius = 0.05 + 0.2 * model.between(0.0, 1.0).powi(3);
                model.stone(radius);
            });
            if variant == 0 {
                model.stone(0.42);
            }
        }
        PropKind::Log => model.log(),
        PropKind::Shells => model.repeat([1, 2], |model| model.shell(variant == 0)),
        PropKind::Ice => model.repeat([3, 7], |model| model.shard(Pigment::Ice, 1.1)),
        PropKind::Vent => model.vent(),
        PropKind::Crystals => model.repeat([3, 6], |model| model.shard(Pigment::Crystal, 0.7)),
    }
    model.mesh.build()
}

/// A model that is being made, and the dice that vary its parts.
struct Modeller {
    mesh: MeshBuilder,
    rng: Xoshiro256PlusPlus,
    is_fine: bool,
}

impl Modeller {
    fn pick<T>(&self, [plain, fine]: [T; 2]) -> T {
        if self.is_fine { fine } else { plain }
    }

    fn repeat(&mut self, counts: [u8; 2], add: impl Fn(&mut Self)) {
        (0..self.pick(counts)).for_each(|_| add(self));
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.rng.random_range(low..high)
    }

    /// A place on the ground, up to `reach` metres from the middle along x and z.
    fn spot(&mut self, reach: f32) -> Vec3 {
        Vec3::new(self.between(-reach, reach), 0.0, self.between(-reach, reach))
    }

    /// A level direction.
    fn bearing(&mut self) -> Vec3 {
        Quat::from_rotation_y(self.between(0.0, TAU)) * Vec3::X
    }

    /// A blade that leans over by `lean` of its height. Returns its tip.
    fn stalk(&mut self, root: Vec3, height: f32, lean: f32, half_width: f32, coat: Coat) -> Vec3 {
        let out = self.bearing();
        let at = |along: f32| root + (Vec3::Y + out * lean * along) * along * height;
        let spine = self.pick([vec![at(0.0), at(1.0)], vec![at(0.0), at(0.55), at(1.0)]]);
        self.mesh.blade(&spine, out.cross(Vec3::Y) * half_width, coat);
        at(1.0)
    }

    fn grass_blade(&mut self) {
        let (root, tint) = (self.spot(0.48), self.between(0.8, 1.25));
        let (height, lean) = (self.between(0.2, 0.55), self.between(0.1, 0.75));
        let coat = plant(Pigment::Ground, [0.3 * tint, 1.3 * tint]);
        self.stalk(root, height, lean, self.pick([0.055, 0.022]), coat);
    }

    fn flower(&mut self, pigment: Pigment) {
        let (root, height) = (self.spot(0.42), self.between(0.4, 0.7));
        let head = self.stalk(root, height, 0.2, 0.012, plant(Pigment::Leaves, [0.8, 1.4]));
        let (petals, radius) = (self.pick([3_u8, 6]), self.between(0.055, 0.09));
        let tilt = Quat::from_axis_angle(self.bearing(), self.between(0.2, 0.8));
        for petal in 0..petals {
            let turn = tilt * Quat::from_rotation_y(TAU * f32::from(petal) / f32::from(petals));
            let rim = |side: f32| (head + turn * Vec3::new(1.0, 0.35, side) * radius, 1.0);
            let half_width = self.pick([0.9, 0.42]);
            let corners = [(head, 0.0), rim(half_width), rim(-half_width)];
            self.mesh.triangle(corners, plant(pigment, [0.55, 1.0]));
        }
    }

    /// Arching fronds, each a row of leaflets.
    fn fern(&mut self) {
        let (fronds, leaflets) = self.pick([(5_u8, 2_u8), (9, 9)]);
        for frond in 0..fronds {
            let angle = TAU * (f32::from(frond) + self.between(0.0, 0.6)) / f32::from(fronds);
            let out = Quat::from_rotation_y(angle) * Vec3::X;
            let (length, rise) = (self.between(0.55, 1.0), self.between(1.5, 2.4));
            let at = |along: f32| (out * length + Vec3::Y * rise * (1.0 - 0.62 * along)) * along;
            for leaflet in 0..leaflets {
                let [from, to] = [leaflet, leaflet + 1]
                    .map(|joint| 0.15_f32.lerp(1.0, f32::from(joint) / f32::from(leaflets)));
                let side = out.cross(Vec3::Y) * 0.26 * (1.1 - from).sqrt() * (3.0 * to).min(1.0);
                for tip in [at(to) + side, at(to) - side] {
                    let corners = [(at(from), from), (at(to), to), (tip - 0.04 * Vec3::Y, to)];
                    self.mesh.triangle(corners, plant(Pigment::Leaves, [0.6, 1.5]));
                }
            }
        }
    }

    fn reed(&mut self) {
        let (root, height, lean) =
            (self.spot(0.42), self.between(1.2, 2.2), self.between(0.03, 0.25));
        let tip = self.stalk(root, height, lean, 0.028, plant(Pigment::Reed, [0.5, 1.25]));
        if self.is_fine && lean < 0.11 {
            let cattail = [(0.0, -0.3), (0.035, -0.27), (0.035, -0.03), (0.0, 0.0)];
            let place = Transform::from_translation(tip);
            self.mesh.lathe(place, 4, &cattail, plant(Pigment::Wood, [0.8, 1.2]));
        }
    }

    fn stone(&mut self, radius: f32) {
        let tint = self.between(0.7, 1.35);
        let place = Transform {
            translation: self.spot(0.48 - radius),
            rotation: Quat::from_euler(EulerRot::YXZ, self.between(0.0, TAU), 0.25, 0.0),
            scale: Vec3::new(1.0, self.between(0.6, 1.0), self.between(0.65, 1.0)) * radius,
        };
        let rounded: &[(f32, f32)] = &[(0.8, -0.25), (1.0, 0.35), (0.6, 0.85), (0.0, 1.0)];
        let profile = self.pick([&[(1.0, -0.25), (0.0, 1.0)], rounded]);
        self.mesh.lathe(
            place,
            self.pick([4, 6]),
            profile,
            solid(Pigment::Rock, [0.6 * tint, 1.2 * tint]),
        );
    }

    /// It lies along x, with pale broken ends, moss on its back and the stump of a branch.
    fn log(&mut self) {
        let (radius, half) = (self.between(0.22, 0.32), self.between(1.1, 1.45));
        let lying = Transform::from_xyz(0.0, 0.8 * radius, 0.0)
            .with_rotation(Quat::from_rotation_z(FRAC_PI_2));
        let (sides, bark) = (self.pick([5, 8]), solid(Pigment::Wood, [0.75, 1.15]));
        self.mesh.lathe(lying, sides, &[(radius, -half), (0.9 * radius, half)], bark);
        for (radius, end) in [(radius, -half), (0.9 * radius, half)] {
            let heartwood = solid(Pigment::Wood, [3.2, 1.6]);
            self.mesh.lathe(lying, sides, &[(radius, end), (0.0, 0.93 * end)], heartwood);
        }
        let moss =
            [(0.0, -0.6 * half), (0.8 * radius, -0.3 * half), (0.7 * radius, 0.2), (0.0, 0.7)];
        let back = lying.with_translation(Vec3::Y * 1.15 * radius);
        self.mesh.lathe(back, sides, &moss, solid(Pigment::Leaves, [0.7, 1.1]));
        let branch =
            Transform::from_xyz(-0.6 * half, radius, 0.0).with_rotation(Quat::from_rotation_x(0.6));
        self.mesh.lathe(branch, 5, &[(0.09, 0.0), (0.06, 0.6), (0.0, 0.65)], bark);
    }

    /// A starfish, or else a whelk on its side.
    fn shell(&mut self, is_starfish: bool) {
        let (at, turn) = (self.spot(0.3), Quat::from_rotation_y(self.between(0.0, TAU)));
        let lying = |turn: Quat| {
            Transform::from_translation(at + 0.03 * Vec3::Y)
                .with_rotation(turn * Quat::from_rotation_z(FRAC_PI_2))
        };
        if is_starfish {
            for arm in 0..5_u8 {
                let place = lying(turn * Quat::from_rotation_y(TAU * f32::from(arm) / 5.0));
                self.mesh.lathe(
                    place,
                    4,
                    &[(0.045, 0.0), (0.0, 0.19)],
                    solid(Pigment::Accent, [1.0, 0.7]),
                );
            }
        } else {
            let whorls = [(0.0, -0.12), (0.08, -0.03), (0.05, 0.03), (0.055, 0.05), (0.0, 0.16)];
            self.mesh.lathe(lying(turn), 6, &whorls, solid(Pigment::Flower, [0.7, 1.1]));
        }
    }

    /// A pointed prism of up to `longest` metres, which leans away from the middle.
    fn shard(&mut self, pigment: Pigment, longest: f32) {
        let (root, length) = (self.spot(0.2), longest * self.between(0.3, 1.0));
        let lean = Quat::from_rotation_arc(Vec3::Y, (Vec3::Y + 3.0 * root).normalize());
        let place =
            Transform::from_translation(root).with_rotation(lean).with_scale(Vec3::splat(length));
        let profile = [(0.1, -0.1), (0.15, 0.72), (0.0, 1.0)];
        self.mesh.lathe(place, self.pick([3, 5]), &profile, solid(pigment, [0.35, 1.3]));
    }

    /// A spatter cone with a glowing throat.
    fn vent(&mut self) {
        let (place, height) = (Transform::IDENTITY, self.between(0.45, 0.8));
        let cone = [(0.5, 0.0), (0.33, 0.4 * height), (0.24, 0.8 * height)];
        self.mesh.lathe(place, 7, &cone, solid(Pigment::Rock, [0.6, 1.0]));
        let rim = [cone[2], (0.2, height), (0.13, 0.95 * height), (0.0, 0.7 * height)];
        self.mesh.lathe(place, 7, &rim, solid(Pigment::Ember, [0.0, 1.5]));
    }
}
