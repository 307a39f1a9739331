//! Translates the shaders for Direct3D and Metal with naga, as wgpu does on Windows and macOS.

use std::collections::BTreeSet;

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use naga::{
    Module,
    back::{hlsl, msl},
    valid::{Capabilities, ValidationFlags, Validator},
};

use super::{Renderer, changes::Changes, variants::defs_of};
use crate::{
    game::{
        headless::OffscreenGame,
        view::{MaterialKind, Quality, ShaderOptions, shader_files},
    },
    worldgen::test_recipe,
};

/// The oldest versions that wgpu runs on, which allow the least.
const SHADER_MODEL: hlsl::ShaderModel = hlsl::ShaderModel::V5_1;
const METAL_VERSION: (u8, u8) = (2, 0);

fn translate(module: &Module) -> Result {
    let validate = |capabilities: Capabilities| {
        Validator::new(ValidationFlags::all(), capabilities).validate(module).map_err(Box::new)
    };
    let (options, all_stages) =
        (hlsl::Options { shader_model: SHADER_MODEL, ..default() }, default());
    let info = validate(hlsl::supported_capabilities())?;
    let for_direct3d =
        hlsl::Writer::new(String::new(), &options, &all_stages).write(module, &info, None)?;
    for_direct3d.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;

    let options = msl::Options { lang_version: METAL_VERSION, ..default() };
    let info = validate(msl::supported_capabilities())?;
    let (_, for_metal) = msl::write_string(module, &info, &options, &default())?;
    Ok(for_metal.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?)
}

#[test]
fn every_variant_of_every_shader_translates_to_hlsl_and_msl() {
    let data = tempfile::tempdir().unwrap();
    let mut game = OffscreenGame::tiny(test_recipe("dune", 1, 300, &[]), data.path());
    // For the pipelines of shadow maps.
    game.app.insert_resource(Quality::High);
    game.allow_warm_up();
    game.settle(false).unwrap();
    let snapshot = |renderer: Renderer| renderer.dry_run(&default());
    let dry_run = game.app.world_mut().run_system_once(snapshot).unwrap();
    let files = shader_files::built_in();
    let mut compiler = dry_run.compiler(Changes { good: &files, edited: &files }).unwrap();

    // As the renderer has them, and then with every other set of shader defs.
    let mut uses: Vec<_> =
        dry_run.uses(&files).map(|(file, it)| (file, dry_run.shader_defs(it))).collect();
    let others = [
        ("example_acid.wgsl", MaterialKind::Water),
        ("example_contours.wgsl", MaterialKind::Terrain),
        ("unshaded.wgsl", MaterialKind::Craft),
    ];
    let mut tried = BTreeSet::new();
    for (file, kind) in
        MaterialKind::ALL.map(|kind| (kind.file_name(), kind)).into_iter().chain(others)
    {
        let variants = ShaderOptions::variants(kind).into_iter();
        for variant in variants.filter(|variant| tried.insert((file, variant.clone()))) {
            uses.push((file, defs_of(&dry_run, kind, &variant).unwrap()));
        }
    }
    // The public `FlowMaterial` is drawn on a host's own mesh, which has UVs.
    let on_plane = defs_of(&dry_run, MaterialKind::Craft, &["VERTEX_UVS", "VERTEX_UVS_A"]);
    uses.push(("flow_material.wgsl", on_plane.unwrap()));
    for (file, text) in &files {
        let has_stage = text.contains("@vertex") || text.contains("@fragment");
        assert!(!has_stage || uses.iter().any(|(used, _)| used == file), "{file} is left out");
    }
    for (file, defs) in &uses {
        let module = compiler.compile(file, defs, file).unwrap_or_else(|fault| panic!("{fault}"));
        translate(&module).unwrap_or_else(|error| panic!("{file} with {defs:?}: {error}"));
    }
    println!("{} variants", uses.len());
}

#[test]
fn a_shader_that_metal_cannot_run_fails_to_translate() {
    let with_type = |name: &str| {
        let text = format!("@fragment fn fragment() {{ var value: {name}; }}");
        translate(&naga::front::wgsl::parse_str(&text).unwrap())
    };
    assert!(with_type("f32").is_ok() && with_type("f64").is_err());
}
