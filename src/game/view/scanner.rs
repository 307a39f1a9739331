//! The survey scanner's screen. It draws the chosen world's relief at once, and draws it again with
//! its valleys and rivers when the whole world has been made. `shaders/crt.wgsl` shows it.

use bevy::{
    camera::{
        CameraOutputMode,
        visibility::{NoFrustumCulling, RenderLayers},
    },
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    pbr::{ExtendedMaterial, MaterialExtension},
    prelude::*,
    render::{
        render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat},
        view::NoIndirectDrawing,
    },
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{
    Canvas, SceneCamera, ViewSystems,
    shading::{
        MaterialKind,
        material::{self, SceneMaterial},
    },
    visibility,
};
use crate::{
    formats::survey::{self, Survey},
    game::sim::{Destination, GeneratedWorld},
    worldgen::overview::{CELLS, Overview},
};

const ROWS_PER_SECOND: f32 = 60.0;

pub fn plugin(app: &mut App) {
    app.add_plugins(material::extension_plugin::<CrtPicture>);
    app.init_resource::<Scanner>().add_systems(Startup, spawn_screen);
    let systems = (start_scan, collect_scan, draw_scan, show_screen, switch_camera).chain();
    app.add_systems(Update, systems.in_set(ViewSystems::Describe));
}

/// Where the scanner is shown, and what it has scanned.
#[derive(Resource, Default)]
pub struct Scanner {
    /// From -1 to 1 across the screen and up it; `None` while it is off.
    pub place: Option<Rect>,
    pub has_crt: bool,
    pub survey: Option<Survey>,
    wanted: Option<Scan>,
    task: Option<Task<Option<Survey>>>,
    /// How many rows of the survey should show by now.
    rows: f32,
}

impl Scanner {
    pub fn is_scanning(&self) -> bool {
        self.place.is_some() && (self.wanted.is_some() || self.task.is_some())
    }
}

/// What a scan is made from.
#[derive(PartialEq)]
enum Scan {
    Relief,
    FinishedWorld,
}

/// The data that only the scanner's material has.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct CrtPicture {
    #[texture(4)]
    picture: Handle<Image>,
}

impl MaterialExtension for CrtPicture {
    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}

/// On the rectangle that the scanner is drawn on: the picture that it shows.
#[derive(Component)]
struct ScannerScreen(Handle<Image>);

/// Marks a camera that draws only the scanner, at the full resolution, under the interface. There is
/// one if the scene may be at another scale.
#[derive(Component)]
pub struct ScannerCamera;

fn spawn_screen(
    mut commands: Commands,
    scene_camera: Single<Entity, With<SceneCamera>>,
    canvas: Res<Canvas>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<ExtendedMaterial<SceneMaterial, CrtPicture>>>,
) {
    let picture = images.add(Image::new_fill(
        Extent3d { width: survey::SIZE.x, height: survey::SIZE.y, ..default() },
        TextureDimension::D2,
        &[0; 4],
        TextureFormat::Rgba8UnormSrgb,
        default(),
    ));
    let material = materials.add(ExtendedMaterial {
        base: SceneMaterial::new(MaterialKind::Crt, default()),
        extension: CrtPicture { picture: picture.clone() },
    });
    let (mut camera, mut layers) = (*scene_camera, RenderLayers::default());
    if canvas.scaled_scene.is_some() {
        layers = RenderLayers::layer(1);
        // It shares its texture with the interface's camera, which takes that to the screen.
        let settings = Camera {
            order: 1,
            clear_color: Color::NONE.into(),
            output_mode: CameraOutputMode::Skip,
            ..default()
        };
        let own = commands.spawn((
            (Name::new("Scanner camera"), ScannerCamera, layers.clone()),
            (Camera3d::default(), settings, canvas.screen_target(), Msaa::Off, NoIndirectDrawing),
            (Tonemapping::None, DebandDither::Disabled, ClusterConfig::None),
        ));
        camera = own.id();
    }
    commands.spawn((
        Name::new("Scanner"),
        ScannerScreen(picture),
        (Mesh3d(meshes.add(Rectangle::new(1.0, 1.0))), MeshMaterial3d(material), NoFrustumCulling),
        // Its place only sorts it in front of everything else.
        (Transform::from_xyz(0.0, 0.0, -0.6), ChildOf(camera), layers),
    ));
}

fn start_scan(
    mut scanner: ResMut<Scanner>,
    destination: Res<Destination>,
    world: Option<Res<GeneratedWorld>>,
) {
    if destination.is_changed() {
        scanner.wanted = Some(Scan::Relief);
    } else if world.as_ref().is_some_and(Res::is_changed) {
        scanner.wanted = Some(Scan::FinishedWorld);
    }
    if scanner.place.is_some()
        && let Some(scan) = scanner.wanted.take()
    {
        let recipe = destination.clone();
        let world = world.filter(|_| scan == Scan::FinishedWorld).map(|world| world.clone());
        scanner.task = Some(AsyncComputeTaskPool::get().spawn(async move {
            let overview = world
                .map(|world| Overview::of_world(&world))
                .or_else(|| Overview::of_relief(&recipe).ok())?;
            Some(Survey::new(overview, &recipe.planet.config))
        }));
    }
}

fn collect_scan(mut scanner: ResMut<Scanner>) {
    if let Some(survey) = scanner.task.as_mut().and_then(check_ready) {
        (scanner.survey, scanner.task, scanner.rows) = (survey, None, 0.0);
    }
}

fn draw_scan(
    mut scanner: ResMut<Scanner>,
    screen: Single<&ScannerScreen>,
    mut images: ResMut<Assets<Image>>,
    time: Res<Time>,
) {
    scanner.rows += ROWS_PER_SECOND * time.delta_secs();
    let rows = scanner.rows as i32;
    if let Some(survey) = scanner.survey.as_mut().filter(|survey| survey.rows_drawn < CELLS)
        && let Some(mut image) = images.get_mut(&screen.0)
    {
        survey.draw_rows(rows);
        let colors = survey.palette.map(|[red, green, blue]| [red, green, blue, 255]);
        let pixels = survey.picture.cells.iter().flat_map(|&index| colors[usize::from(index)]);
        image.data = Some(pixels.collect());
    }
}

fn show_screen(scanner: Res<Scanner>, mut screen: Single<&mut Visibility, With<ScannerScreen>>) {
    screen.set_if_neq(visibility(scanner.place.is_some()));
}

fn switch_camera(scanner: Res<Scanner>, mut camera: Single<&mut Camera, With<ScannerCamera>>) {
    camera.is_active = scanner.place.is_some();
}
