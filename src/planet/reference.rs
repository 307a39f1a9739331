//! Keeps the key reference in `docs/planet-keys.md` equal to the declarations.

use std::{env, fs};

use super::{Layer, PlanetConfig, Section, Slot, schema::Choice};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/planet-keys.md");
const INTRODUCTION: &str = "# Planet keys

Every key of a [planet file](planets.md). A key that is left out takes its default.
This page is made from the declarations in `src/planet/`: `UPDATE_DOCS=1 scripts/test` rewrites it.
";

fn describe(section: &mut dyn Section, path: &str, page: &mut String) {
    let (values, tables): (Vec<_>, Vec<_>) =
        section.keys().into_iter().partition(|key| key.slot.spelled().is_some());
    page.push_str("\n| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n");
    for key in values {
        let (default, allowed) = (key.slot.spelled().unwrap(), key.slot.allowed());
        let kinds = if path == "relief.layers." { kinds_that_read(key.name) } else { None };
        let help = format!("{}{}", key.help.trim(), kinds.unwrap_or_default());
        page.push_str(&format!("| `{}` | `{default}` | {allowed} | {help} |\n", key.name));
    }
    for key in tables {
        let name = format!("{path}{}", key.name);
        let header =
            if matches!(key.slot, Slot::Layers(_)) { format!("[{name}]") } else { name.clone() };
        page.push_str(&format!("\n## `[{header}]`\n\n{}\n", key.help.trim()));
        match key.slot {
            Slot::Table(table) => describe(table, &format!("{name}."), page),
            Slot::Layers(_) => describe(&mut Layer::default(), &format!("{name}."), page),
            free => page.push_str(&format!("It is {}.\n", free.allowed())),
        }
    }
}

fn kinds_that_read(key: &str) -> Option<String> {
    let mut kind = Layer::default().kind;
    let readers: Vec<_> = (0..kind.names().len())
        .filter_map(|index| {
            kind.choose(index);
            kind.reads(key).then(|| kind.name())
        })
        .collect();
    (readers.len() < kind.names().len()).then(|| format!(" For {}.", readers.join(", ")))
}

#[test]
fn the_reference_page_lists_every_key() {
    let mut page = INTRODUCTION.to_owned();
    describe(&mut PlanetConfig::default(), "", &mut page);
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(PAGE, &page).unwrap();
    }
    let written = fs::read_to_string(PAGE).unwrap();
    assert!(written.lines().eq(page.lines()), "run `UPDATE_DOCS=1 scripts/test`");
}
