//! Tries the real `build.rs`, `scripts/play` and package list on a crate that builds in a moment.

use std::{collections::BTreeMap, fs, os::unix::fs::symlink, path::PathBuf};

use tempfile::{TempDir, tempdir};
use toml_edit::DocumentMut;

use super::*;

const PLANETS: [&str; 5] = ["atoll.toml", "cinder.toml", "dune.toml", "rime.toml", "verdant.toml"];

/// Prints each embedded file as `name=text`.
const MAIN: &str = r#"fn main() {
    let shaders: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
    let planets: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/planets.rs"));
    shaders.iter().chain(planets).for_each(|(name, text)| println!("{name}={text}"));
}"#;

/// A stand-in for the project, in which `sky.wgsl` and the five planets each hold the text `good`.
struct Checkout(TempDir);

/// What came of building and running a [`Checkout`].
struct Build {
    has_compiled: bool,
    /// The text of each embedded file, by name.
    embedded: BTreeMap<String, String>,
}

impl Checkout {
    fn new() -> Self {
        let checkout = Self(tempdir().unwrap());
        let project = Path::new(env!("CARGO_MANIFEST_DIR"));
        for file in ["build.rs", "src/planet/data_files.rs", "scripts/play"] {
            fs::copy(project.join(file), checkout.path(file)).unwrap();
        }
        symlink("/usr/bin/true", checkout.path("scripts/system-packages")).unwrap();
        let manifest: DocumentMut = include_str!("../../Cargo.toml").parse().unwrap();
        let exclude = &manifest["package"]["exclude"];
        let package = "[package]\nname = 'planetfall'\nversion = '0.0.0'\nedition = '2024'";
        checkout.write("Cargo.toml", &format!("{package}\nexclude = {exclude}\n[workspace]"));
        checkout.write("src/main.rs", MAIN);
        checkout.write("shaders/sky.wgsl", "good");
        for name in PLANETS {
            checkout.write(&format!("assets/planets/{name}"), "good");
        }
        checkout.run(env!("CARGO"), "generate-lockfile --offline");
        checkout
    }

    /// Where `file` goes, with its folder made.
    fn path(&self, file: &str) -> PathBuf {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    fn edit_rust(&self) {
        self.write("src/main.rs", &(fs::read_to_string(self.path("src/main.rs")).unwrap() + "\n"));
    }

    fn add_strays_and_a_planet(&self) {
        for file in [
            "shaders/.DS_Store",
            "shaders/lighting.wgsl~",
            "shaders/#sky.wgsl#",
            "shaders/._sky.wgsl",
            "shaders/folder.wgsl/inner.wgsl",
            "assets/planets/.dune.toml.swp",
            "assets/planets/mine.toml",
            "src/.main.rs.swp",
        ] {
            self.write(file, "stray");
        }
        symlink("me@host.123", self.path("shaders/.#sky.wgsl")).unwrap();
    }

    fn commit(&self) {
        self.run("git", "init");
        self.run("git", "add Cargo.toml src shaders assets");
        self.run("git", "-c user.name=test -c user.email=test@example.com commit -m test");
    }

    fn run(&self, program: impl AsRef<Path>, arguments: &str) -> Output {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        // Under a git hook these would point at the project's own repository.
        for variable in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            command.env_remove(variable);
        }
        command.env("GIT_CONFIG_GLOBAL", "/dev/null").env("CARGO_TERM_QUIET", "false");
        let output = command.env("CARGO_TARGET_DIR", self.path("target")).output().unwrap();
        assert!(output.status.success(), "{command:?}: {}", stderr(&output));
        output
    }

    fn build(&self, program: impl AsRef<Path>, arguments: &str) -> Build {
        let output = self.run(program, arguments);
        let has_compiled = stderr(&output).contains("Compiling");
        let stdout = String::from_utf8(output.stdout).unwrap();
        let files = stdout.lines().map(|line| line.split_once('=').unwrap());
        let embedded = files.map(|(name, text)| (name.to_owned(), text.to_owned())).collect();
        Build { has_compiled, embedded }
    }

    fn play(&self) -> Build {
        self.build(self.path("scripts/play"), "")
    }

    fn cargo_run(&self) -> Build {
        self.build(env!("CARGO"), "run --release")
    }
}

/// The files of a new [`Checkout`], with these changed or added.
fn good_files_with(changes: &[(&str, &str)]) -> BTreeMap<String, String> {
    let good = PLANETS.into_iter().chain(["sky.wgsl"]).map(|name| (name, "good"));
    good.chain(changes.iter().copied()).map(|(name, text)| (name.into(), text.into())).collect()
}

#[test]
fn scripts_play_compiles_only_for_changed_rust_and_embeds_the_committed_files() {
    let checkout = Checkout::new();
    checkout.commit();
    checkout.write("shaders/sky.wgsl", "broken");
    let first = checkout.play();
    assert!(first.has_compiled);
    assert_eq!(first.embedded, good_files_with(&[]));

    checkout.write("shaders/sky.wgsl", "newer");
    checkout.commit();
    checkout.write("shaders/sky.wgsl", "broken");
    checkout.write("shaders/added.wgsl", "uncommitted");
    checkout.write("assets/planets/dune.toml", "broken");
    fs::remove_file(checkout.path("assets/planets/rime.toml")).unwrap();
    checkout.add_strays_and_a_planet();
    assert!(!checkout.play().has_compiled);

    checkout.edit_rust();
    let expected = good_files_with(&[("sky.wgsl", "newer"), ("added.wgsl", "uncommitted")]);
    assert_eq!(checkout.play().embedded, expected);
}

#[test]
fn without_git_scripts_play_keeps_its_last_embedded_files_whatever_cargo_builds_between() {
    let checkout = Checkout::new();
    checkout.play();
    checkout.write("shaders/sky.wgsl", "broken");
    assert_eq!(checkout.cargo_run().embedded["sky.wgsl"], "broken");
    assert!(!checkout.play().has_compiled && !checkout.cargo_run().has_compiled);

    checkout.edit_rust();
    let build = checkout.play();
    assert!(build.has_compiled);
    assert_eq!(build.embedded, good_files_with(&[]));
}

#[test]
fn cargo_embeds_the_working_files_as_they_change_but_no_stray_and_no_sixth_planet() {
    let checkout = Checkout::new();
    checkout.commit();
    checkout.add_strays_and_a_planet();
    assert_eq!(checkout.cargo_run().embedded, good_files_with(&[]));
    for (folder, name) in
        [("shaders", "sky.wgsl"), ("shaders", "added.wgsl"), ("assets/planets", "dune.toml")]
    {
        checkout.write(&format!("{folder}/{name}"), "edited");
        assert_eq!(checkout.cargo_run().embedded[name], "edited");
    }
    fs::remove_file(checkout.path("shaders/added.wgsl")).unwrap();
    assert!(!checkout.cargo_run().embedded.contains_key("added.wgsl"));
}

#[test]
fn a_package_holds_the_shaders_and_the_five_planets_and_no_stray() {
    let checkout = Checkout::new();
    let list = || checkout.run(env!("CARGO"), "package --list --allow-dirty --offline").stdout;
    checkout.commit();
    let clean = String::from_utf8(list()).unwrap();
    assert!(good_files_with(&[]).keys().all(|name| clean.contains(name)), "{clean}");
    checkout.add_strays_and_a_planet();
    assert_eq!(String::from_utf8(list()).unwrap(), clean);
}
