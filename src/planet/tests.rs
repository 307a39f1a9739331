use std::fs;

use super::*;

fn parse(text: &str) -> Result<PlanetConfig, String> {
    let planet = Planet::parse(Path::new("x.toml"), text);
    planet.map(|planet| planet.config).map_err(|error| error.to_string())
}

#[test]
fn the_five_built_in_planets_load_in_any_letter_case() {
    let catalogue = Catalogue::built_in();
    assert!(catalogue.names().eq(["atoll", "cinder", "dune", "rime", "verdant"]));
    for name in catalogue.names() {
        assert_eq!(catalogue.load(&name.to_uppercase()).unwrap().name(), name);
    }
}

#[test]
fn omitted_keys_take_their_defaults() {
    assert_eq!(parse("").unwrap(), PlanetConfig::default());
    let config = parse("[[relief.layers]]\nkind = 'sines'").unwrap();
    assert_eq!((config.relief.layers[0].waves, config.ground.snow_line), (40, 0.75));
}

#[test]
fn files_as_people_type_them_read_like_clean_ones() {
    let clean = parse("[rivers]\ncount = 7\nwidth = 9.0\n[liquid]\nkind = \"lava\"\n").unwrap();
    assert_eq!((clean.rivers.count, clean.rivers.width), (7, 9.0));
    for text in [
        "\u{feff}[rivers]\r\ncount = 7\r\n\r\nwidth = 9\r\n[liquid]\r\nkind = \"lava\"",
        "[Rivers]\n  COUNT=7.0\n\twidth = 9 # wide\n[ liquid ]\nKind = ' Lava '\n",
        "rivers = { count = 7, width = 9 }\nliquid.kind = 'lava'",
    ] {
        assert_eq!(parse(text).unwrap(), clean, "{text}");
    }
}

#[test]
fn a_fault_names_its_line_its_key_and_what_is_allowed() {
    for (text, expected) in [
        ("\n[rivers]\ncuont = 3", "x.toml:3: unknown key `rivers.cuont` (did you mean `count`?)"),
        ("[rivers]\ncount = 1001", ":2: `rivers.count` must be a whole number from 0 to 1000"),
        ("[rivers]\ncount = 1.5", "not 1.5"),
        ("flight.air = 'thin'", "`flight.air` must be a number from 0 to 3, not \"thin\""),
        ("flight.air = nan", "not nan"),
        ("flight.air = inf", "not inf"),
        ("look.user.x = nan", "`look.user.x` must be a number"),
        ("liquid.kind = 'milk'", "one of none, water, lava"),
        ("look.sun.color = '#+f0000'", "a colour such as"),
        ("rivers = 3", "`rivers` must be a table"),
        ("[rivers]\ncount = 1\nCount = 2", ":3: `rivers.count` is given twice"),
        ("[[relief.layers]]\nwaves = 4", ":2: a fractal layer has no `waves`"),
        ("moons = 2\nformat = 2", ":2: `format` is 2"),
        ("\n\n[rivers", "x.toml:3: not valid TOML"),
    ] {
        let message = parse(text).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn settings_reach_every_kind_of_key() {
    let mut planet = Planet::built_in("dune").unwrap();
    for setting in [
        "rivers.count = 5",
        "relief.layers.0.waves=400",
        "liquid.kind=LAVA",
        "liquid.sea=True",
        "look.sun.color=102030",
        "look.user.wobble=2",
        "description=1 = 2",
    ] {
        planet.set(setting).unwrap();
    }
    let config = planet.config;
    assert_eq!((config.rivers.count, config.relief.layers[0].waves), (5, 400));
    assert_eq!((config.liquid.kind, config.liquid.sea), (LiquidKind::Lava, true));
    assert_eq!(config.look.sun.color, Rgb([16, 32, 48]));
    assert_eq!(config.look.user["wobble"], UserValue::Number(2.0));
    assert_eq!(config.description, "1 = 2");
}

#[test]
fn a_bad_setting_is_refused_and_changes_nothing() {
    let before = Planet::built_in("verdant").unwrap();
    for setting in [
        "rivers",
        "=",
        "rivers.count=-1",
        "rivers.count.x=1",
        "relief.layers.9.weight=1",
        "relief.layers.0.waves=8",
        "look.user.x=big",
    ] {
        let mut planet = before.clone();
        assert!(planet.set(setting).unwrap_err().to_string().contains(setting));
        assert_eq!(planet, before);
    }
}

#[test]
fn adding_a_file_adds_a_planet() {
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("assets/planets");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("Höhe.TOML"), "flight.gravity = 0.1").unwrap();
    fs::write(folder.join("huge.toml"), "#".repeat(MAX_FILE_BYTES as usize + 1)).unwrap();
    let catalogue = Catalogue::with_folder(data.path());
    assert_eq!(catalogue.load("HÖHE").unwrap().config.flight.gravity, 0.1);
    assert!(catalogue.load("huge").unwrap_err().to_string().contains("1 MiB"));
    assert!(catalogue.load("mars").unwrap_err().to_string().contains("höhe"));
}

#[test]
fn a_mutated_file_is_refused_with_its_name_or_reads_within_every_range() {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
    let (mut rng, mut refused) = (Xoshiro256PlusPlus::seed_from_u64(0), 0);
    let scraps =
        ["", "\n", "[", "]]", "=", "\"", "nan", "-inf", "1e99", "-", "9", "é", ".", "{", "\0", "#"];
    for &(_, text) in (0..600).flat_map(|_| PLANETS) {
        let mut text = text.to_owned();
        let from = text.floor_char_boundary(rng.random_range(0..text.len()));
        let to = text.floor_char_boundary(from + rng.random_range(0..6));
        text.replace_range(from..to, scraps[rng.random_range(0..scraps.len())]);
        match parse(&text) {
            Err(message) => {
                assert!(message.starts_with("x.toml"), "{message}");
                refused += 1;
            }
            Ok(config) => {
                let mut planet = Planet::parse(Path::new("x.toml"), &text).unwrap();
                config.values().iter().for_each(|(key, value)| {
                    planet.set(&format!("{}={value}", key.join("."))).unwrap()
                });
            }
        }
    }
    assert!((1000..2900).contains(&refused), "{refused}");
}
