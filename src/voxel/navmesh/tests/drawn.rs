//! Small scenes, given as the floors of each column, in which the right answer is plain.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, vec3};

use super::walker::length;
use crate::voxel::navmesh::{Floor, Navmesh};

fn open(height: i32) -> Floor {
    Floor { height, ceiling: Floor::SKY }
}

fn mesh_of(floors_at: impl Fn(IVec2) -> Vec<Floor>) -> Navmesh {
    Navmesh::from_floors(Vec2::ZERO, |at, floors| floors.extend(floors_at(at)))
}

/// Whether the ground west of x = 0 is joined to that east of it.
fn can_cross(floors_at: impl Fn(IVec2) -> Vec<Floor>) -> bool {
    let [from, to] = [-9, 9].map(|x| vec3(x as f32, floors_at(IVec2::X * x)[0].height as f32, 0.0));
    mesh_of(floors_at).path(from, to).is_some()
}

#[test]
fn a_door_must_be_2_m_wide_wherever_it_is_in_its_tile() {
    for (wall, door) in [(0, 0), (0, -1), (-1, 15), (1, 7)] {
        let with_door = |width: i32| {
            move |at: IVec2| {
                let is_wall = at.x == wall && !(door..door + width).contains(&at.y);
                vec![open(if is_wall { 5 } else { 0 })]
            }
        };
        assert!(can_cross(with_door(2)) && !can_cross(with_door(1)), "{wall}, {door}");
    }
}

#[test]
fn a_step_must_be_at_most_1_m_and_have_headroom_over_its_top() {
    let step = |rise, ceiling| {
        move |at: IVec2| vec![if at.x < 0 { Floor { height: 0, ceiling } } else { open(rise) }]
    };
    assert!(can_cross(step(1, 3)) && can_cross(step(-1, 2)));
    assert!(!can_cross(step(1, 2)) && !can_cross(step(2, 9)) && !can_cross(step(-2, 9)));
}

#[test]
fn a_path_over_open_ground_is_one_straight_line() {
    let mesh = mesh_of(|at| vec![open(at.x.div_euclid(3))]);
    for z in (-80..80).step_by(7) {
        let path = mesh.path(vec3(-59.25, -20.0, z as f32), vec3(30.25, 10.0, 3.0));
        assert_eq!(path, Some(vec![vec3(-59.25, -20.0, z as f32), vec3(30.25, 10.0, 3.0)]));
    }
}

#[test]
fn two_levels_in_one_column_are_joined_only_by_their_stair() {
    // A deck 3 m up, with a stair 2 m wide off its east side.
    let mesh = mesh_of(|at| match (at.x, at.y) {
        (-20..20, -5..5) => vec![Floor { height: 0, ceiling: 2 }, open(3)],
        (20..22, 0..2) => vec![open(22 - at.x)],
        _ => vec![open(0)],
    });
    let (under, over) = (vec3(-10.0, 0.0, 1.0), vec3(-10.0, 3.0, 1.0));
    assert_eq!(mesh.nearest(under + 1.7 * Vec3::Y, 1.0), Some(under));
    assert_eq!(mesh.nearest(over + 1.7 * Vec3::Y, 1.0), Some(over));
    let path = mesh.path(under, over).unwrap();
    assert_eq!([path[0], path[path.len() - 1]], [under, over]);
    assert!((64.0..70.0).contains(&length(&path)), "{path:?}");
}

#[test]
fn the_nearest_point_is_half_a_metre_from_a_drop_and_within_reach() {
    let mesh = mesh_of(|at| if at.x < 0 { vec![open(0)] } else { Vec::new() });
    let nearest = mesh.nearest(vec3(2.0, 0.0, 4.0), 3.0).unwrap();
    assert!(nearest.xz().distance(Vec2::new(-0.5, 4.0)) < 0.05, "{nearest}");
    assert_eq!(mesh.nearest(vec3(2.0, 0.0, 4.0), 2.0), None);
    let is_found = |height| mesh.nearest(vec3(-5.0, height, 0.0), 1.0).is_some();
    assert_eq!([-2.5, -1.5, 3.5, 4.5].map(is_found), [false, true, true, false]);
}

#[test]
fn points_that_are_far_off_or_not_numbers_have_no_path() {
    let mesh = mesh_of(|_| vec![open(0)]);
    for bad in [200.0, -1e30, f32::INFINITY, f32::NAN] {
        for point in [Vec3::ZERO.with_x(bad), Vec3::ZERO.with_y(bad), Vec3::splat(bad)] {
            assert_eq!((mesh.nearest(point, 3.0), mesh.path(Vec3::ZERO, point)), (None, None));
        }
        assert_eq!(Navmesh::from_floors(Vec2::splat(bad), |_, _| {}).path(Vec3::X, Vec3::Z), None);
    }
}

#[test]
fn equal_ways_round_pillars_are_chosen_alike_by_every_build() {
    let paths = || {
        let mesh = mesh_of(|at| vec![open(if at.x % 8 == 0 && at.y % 8 == 0 { 5 } else { 0 })]);
        let ends = (1..40).map(|far| vec3(2.0 * far as f32, 0.0, (far % 3 * far) as f32));
        ends.map(|end| mesh.path(0.5 - end, 0.5 + end).unwrap()).collect::<Vec<_>>()
    };
    let first = paths();
    assert!((0..4).all(|_| paths() == first));
}
