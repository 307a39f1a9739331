//! Decides which edits may draw, by dry runs.

use std::collections::{BTreeMap, BTreeSet};

use super::{dry_run::DryRun, fault::ShaderFault};
use crate::{
    game::view::{LiveShaders, OwnShader, ShaderFiles, shader_files},
    planet::did_you_mean,
};

/// Shaders by file name: the text, or why there is none.
pub type FolderContents = BTreeMap<String, Result<String, String>>;

/// The result of validating the folder.
pub struct Verdict {
    /// The last good files, with every edit that passed.
    pub accepted: LiveShaders,
    pub faults: Vec<ShaderFault>,
}

/// `wanted` are the shaders that the planet names.
pub fn validate(
    dry_run: &DryRun,
    good: LiveShaders,
    contents: FolderContents,
    wanted: BTreeSet<OwnShader>,
) -> Verdict {
    let (files, mut faults) = validate_files(dry_run, good.files, contents);
    let mut approved = BTreeSet::new();
    for own in wanted {
        let result = if !files.contains_key(&own.file) {
            let hint = did_you_mean(&own.file, files.keys().map(String::as_str));
            let message = format!(
                "`look.shaders.{}` names this file, but there is none{hint}",
                own.role.key()
            );
            Err(ShaderFault::new(&own.file, "", 0, message))
        } else if good.approved.contains(&own) && dry_run.is_in_use(&own.file) {
            Ok(true)
        } else {
            dry_run.check_own(&own, &files)
        };
        match result {
            Ok(is_proven) => approved.extend(is_proven.then_some(own)),
            Err(fault) if faults.iter().all(|known| known.file != fault.file) => faults.push(fault),
            Err(_) => {}
        }
    }
    Verdict { accepted: LiveShaders { files, approved }, faults }
}

/// Tries the edits all together, since they may need each other, and failing that one at a time.
fn validate_files(
    dry_run: &DryRun,
    mut good: ShaderFiles,
    on_disk: FolderContents,
) -> (ShaderFiles, Vec<ShaderFault>) {
    let (mut edited, mut faults) = (good.clone(), Vec::new());
    edited.retain(|name, _| shader_files::is_built_in(name) || on_disk.contains_key(name));
    for (name, text) in on_disk {
        match text {
            Ok(text) => drop(edited.insert(name, text)),
            Err(problem) => faults.push(ShaderFault::new(&name, "", 0, problem)),
        }
    }
    let Err(joint_fault) = dry_run.check(&good, &edited) else {
        return (edited, faults);
    };
    edited.retain(|name, text| good.get(name) != Some(text));
    let single_faults =
        if edited.len() > 1 { accept_one_by_one(dry_run, &mut good, edited) } else { Vec::new() };
    if joint_fault.is_guess && !single_faults.is_empty() {
        faults.extend(single_faults);
    } else {
        faults.push(joint_fault);
    }
    (good, faults)
}

/// Moves each of `edited` that passes into `good`, and returns the faults of the rest.
fn accept_one_by_one(
    dry_run: &DryRun,
    good: &mut ShaderFiles,
    edited: ShaderFiles,
) -> Vec<ShaderFault> {
    let mut faults = Vec::new();
    for (name, text) in edited {
        let mut candidate = good.clone();
        candidate.insert(name, text);
        match dry_run.check(good, &candidate) {
            Ok(()) => *good = candidate,
            Err(fault) => faults.push(fault),
        }
    }
    faults
}
