//! Compiles edited shaders with every set of shader defs, and not only those in use, so that a slip
//! under `#ifdef FINE` is seen at low quality. What is found does not keep an edit from drawing.

use std::{collections::BTreeSet, sync::LazyLock};

use bevy::tasks::futures_lite::future::yield_now;
use naga_oil::compose::ShaderDefValue;

use super::{changes::Changes, compiler::ShaderDefs, dry_run::DryRun, fault::ShaderFault};
use crate::game::view::{LiveShaders, MaterialKind, ShaderOptions, shader_files};

/// The first fault in each shader that differs from the built-in one, or imports something that does.
pub async fn check(dry_run: &DryRun, live: &LiveShaders) -> Vec<ShaderFault> {
    let (built_in, mut faults) = (shader_files::built_in(), Vec::<ShaderFault>::new());
    let Ok(mut compiler) = dry_run.compiler(Changes { good: &built_in, edited: &live.files })
    else {
        return faults;
    };
    let mut tried = BTreeSet::new();
    for kind in MaterialKind::ALL {
        let own = live.approved.iter().filter(|own| Some(own.role) == kind.role());
        let files: Vec<_> = own.map(|own| own.file.as_str()).chain([kind.file_name()]).collect();
        for file in files {
            let Some(suspect) = compiler.first_change_under(file) else { continue };
            let mut variants = Vec::from_iter(ShaderOptions::variants(kind));
            // The fewest first, so that a fault is reported with only the defs that it needs.
            variants.sort_by_key(|variant| (!variant.contains(&"PLAIN"), variant.len()));
            variants.retain(|variant| tried.insert((file, variant.clone())));
            for variant in variants {
                // Lets a newer edit cancel this.
                yield_now().await;
                let Some(defs) = defs_of(dry_run, kind, &variant) else { break };
                if let Err(mut fault) = compiler.compile(file, &defs, suspect) {
                    fault.message += &format!(" ({})", describe(&variant));
                    if faults.iter().all(|known| known.location() != fault.location()) {
                        faults.push(fault);
                    }
                    break;
                }
            }
        }
    }
    faults
}

/// The engine's shader defs for this kind, with those of `variant` in place of the game's own.
pub fn defs_of(dry_run: &DryRun, kind: MaterialKind, variant: &[&str]) -> Option<ShaderDefs> {
    static OURS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        MaterialKind::ALL.into_iter().flat_map(ShaderOptions::variants).flatten().collect()
    });
    let mut defs = dry_run.defs_like(kind)?;
    defs.retain(|name, _| !OURS.contains(name.as_str()));
    defs.extend(variant.iter().map(|&name| (name.into(), ShaderDefValue::Bool(true))));
    Some(defs)
}

fn describe(variant: &[&str]) -> String {
    let named: Vec<_> = variant.iter().copied().filter(|&name| name != "PLAIN").collect();
    match named.is_empty() {
        true => "without FINE".into(),
        false => format!("with {}", named.join(" and ")),
    }
}
