//! Each waterfall and lavafall, as sheets that follow the arc of liquid thrown from its lip.

use bevy::{
    asset::RenderAssetUsages, camera::visibility::VisibilityRange, mesh::Indices, prelude::*,
};

use crate::{
    flight::craft::EARTH_GRAVITY,
    game::{
        sim::GeneratedWorld,
        view::{Quality, ViewSystems, shading::MaterialKind, terrain::TerrainShown, visibility},
    },
    planet::LiquidKind,
    worldgen::rivers::Fall,
};

/// Rows of quads from the lip to the pool.
const ROWS: u16 = 10;
/// A sheet begins this far upstream of the lip, in m, and fades in from the level liquid there.
const RUN_UP: f32 = 1.5;
/// It lies this far under the top of the liquid's voxel, in m: just over the liquid as it is drawn.
const SINK: f32 = 0.14;
/// It reaches this far into the pool, in m.
const PLUNGE: f32 = 0.5;
/// The share of the liquid's speed that each sheet is thrown at, from the back to the front.
const THROWS: [f32; 2] = [0.45, 1.0];
/// A fall is drawn from this many of its heights away.
const RANGE_IN_HEIGHTS: f32 = 60.0;

pub fn plugin(app: &mut App) {
    let is_outdated =
        resource_changed_or_removed::<GeneratedWorld>.or_eager(resource_changed::<Quality>);
    app.add_systems(Update, replace_sheets.run_if(is_outdated).in_set(ViewSystems::Prepare));
    app.add_systems(Update, show_sheets.in_set(ViewSystems::Stream));
}

/// Marks the parent of all the world's sheets.
#[derive(Component)]
struct Sheets;

/// Where the liquid from the middle of a fall's lip meets its pool.
pub fn landing_place(fall: &Fall, gravity: f32) -> Vec3 {
    let seconds = seconds_to_fall((fall.top - fall.bottom) as f32, gravity);
    let at = fall.lip[fall.lip.len() / 2] + fall.heading * fall.speed * seconds;
    Vec3::new(at.x, fall.bottom as f32, at.y)
}

/// `gravity` is in Earth gravities.
fn seconds_to_fall(height: f32, gravity: f32) -> f32 {
    (2.0 * height / (gravity * EARTH_GRAVITY)).sqrt()
}

fn replace_sheets(
    mut commands: Commands,
    old: Query<Entity, With<Sheets>>,
    world: Option<Res<GeneratedWorld>>,
    quality: Res<Quality>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    old.iter().for_each(|sheets| commands.entity(sheets).despawn());
    let Some(world) = world else { return };
    let is_lava = world.planet().liquid.kind == LiquidKind::Lava;
    let kind = if is_lava { MaterialKind::Lavafall } else { MaterialKind::Waterfall };
    let throws = if *quality == Quality::Low { &THROWS[1..] } else { &THROWS[..] };
    let gravity = world.planet().flight.gravity;
    let sheets: Vec<_> = world
        .falls()
        .map(|fall| {
            let (origin, height) = (landing_place(&fall, gravity), (fall.top - fall.bottom) as f32);
            let mesh =
                Mesh3d(meshes.add(sheet_mesh(&fall, gravity, throws).translated_by(-origin)));
            let range = VisibilityRange::abrupt(0.0, RANGE_IN_HEIGHTS * height);
            (mesh, kind, Transform::from_translation(origin), range)
        })
        .collect();
    let parent = (Name::new("Falls"), Sheets, Transform::default(), Visibility::Hidden);
    commands.spawn((parent, Children::spawn(sheets)));
}

fn show_sheets(mut sheets: Single<&mut Visibility, With<Sheets>>, shown: Res<TerrainShown>) {
    sheets.set_if_neq(visibility(shown.0));
}

/// The vertex colour holds what `Sheet` in `shaders/falls.wgsl` calls `place`.
fn sheet_mesh(fall: &Fall, gravity: f32, throws: &[f32]) -> Mesh {
    let (mut positions, mut normals, mut places) = (Vec::new(), Vec::new(), Vec::new());
    let mut indices = Vec::new();
    let (heading, width) = (fall.heading.extend(0.0).xzy(), fall.lip.len() as u32);
    let duration = seconds_to_fall((fall.top - fall.bottom) as f32 + PLUNGE, gravity);
    let pull = Vec3::NEG_Y * gravity * EARTH_GRAVITY;
    for &throw in throws {
        let velocity = heading * fall.speed * throw;
        // The rows are closest at the lip, where the sheet bends most.
        let times = (0..=ROWS).map(|row| duration * (f32::from(row) / f32::from(ROWS)).powf(1.5));
        for (row, seconds) in [-RUN_UP / velocity.length()].into_iter().chain(times).enumerate() {
            let (falling_for, first) = (seconds.max(0.0), positions.len() as u32);
            let offset = velocity * seconds + 0.5 * pull * falling_for * falling_for;
            let normal = heading.cross(Vec3::Y).cross(velocity + pull * falling_for).normalize();
            for (column, lip) in (0..).zip(&fall.lip) {
                positions.push(Vec3::new(lip.x, fall.top as f32 - SINK, lip.y) + offset);
                normals.push(normal);
                let from_bank = column.min(width - 1 - column) as f32;
                places.push([
                    column as f32 + 100.0 * throw,
                    seconds,
                    from_bank,
                    seconds / duration,
                ]);
                if row > 0 && column > 0 {
                    let corner = first + column;
                    indices
                        .extend([0, 1, width + 1, 0, width + 1, width].map(|back| corner - back));
                }
            }
        }
    }
    Mesh::new(default(), RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, places)
        .with_inserted_indices(Indices::U32(indices))
}
