//! The defaults under `[look.liquid]` follow `liquid.kind`, and a value that was given never does.
//! A given value may equal a default, so a planet remembers which keys were given.

use std::collections::BTreeSet;

use super::{LiquidKind, LiquidLook, Planet, PlanetConfig, Rgb, Section, rewrite::Values};

/// The names of some keys of `[look.liquid]`.
pub type LiquidKeys = BTreeSet<&'static str>;

impl LiquidLook {
    fn default_for(kind: LiquidKind) -> Self {
        match kind {
            LiquidKind::None | LiquidKind::Water => Self::default(),
            LiquidKind::Lava => Self::lava(),
        }
    }

    /// The defaults for lava.
    pub fn lava() -> Self {
        Self {
            shallow: Rgb::hex(0xff2c04),
            deep: Rgb::hex(0x241010),
            bright: Rgb::hex(0xffb018),
            cycle: 4.0,
            scale: 3.2,
            ..Self::default()
        }
    }

    fn keys_unlike(&self, other: &Self) -> LiquidKeys {
        let (mut own, mut other) = (self.clone(), other.clone());
        let pairs = own.keys().into_iter().zip(other.keys());
        pairs.filter(|(a, b)| a.slot.spelled() != b.slot.spelled()).map(|(a, _)| a.name).collect()
    }
}

impl Planet {
    /// Changes any keys in place, as the planet editor does. Those that change count as given.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut PlanetConfig)) {
        let (mut given, before) = (self.own_liquid_keys(), self.config.look.liquid.clone());
        change(&mut self.config);
        given.extend(self.config.look.liquid.keys_unlike(&before));
        self.given_liquid_keys = given;
        self.follow_liquid_kind(&[]);
    }

    /// Counts these dotted keys as given, and gives all that never were the defaults of the kind.
    pub(super) fn follow_liquid_kind(&mut self, given: &[String]) {
        let mut defaults = LiquidLook::default_for(self.config.liquid.kind);
        for (key, default) in self.config.look.liquid.keys().into_iter().zip(defaults.keys()) {
            let path = format!("look.liquid.{}", key.name);
            if given.iter().any(|given| given.eq_ignore_ascii_case(&path)) {
                self.given_liquid_keys.insert(key.name);
            } else if !self.given_liquid_keys.contains(key.name) {
                key.slot.copy_from(default.slot);
            }
        }
    }

    /// The keys that were given, or have been moved off their defaults since.
    pub(super) fn own_liquid_keys(&self) -> LiquidKeys {
        let defaults = LiquidLook::default_for(self.config.liquid.kind);
        &self.given_liquid_keys | &self.config.look.liquid.keys_unlike(&defaults)
    }

    /// Its values, without those that only follow the liquid's kind.
    pub(super) fn own_values(&self) -> Values {
        let (mut values, own) = (self.config.values(), self.own_liquid_keys());
        values.retain(|path, _| match &path[..] {
            [look, liquid, key] if look == "look" && liquid == "liquid" => own.contains(&**key),
            _ => true,
        });
        values
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::planet::rewrite;

    const LAVA: &str = "liquid.kind = 'lava'";
    /// Water's default, so that only having been given can keep it.
    const WHITE: &str = "Look.Liquid.Bright = '#ffffff'";

    fn parse(text: &str) -> Planet {
        Planet::parse(Path::new("test.toml"), text).unwrap()
    }

    fn white_hot_lava() -> LiquidLook {
        LiquidLook { bright: Rgb::hex(0xffffff), ..LiquidLook::lava() }
    }

    #[test]
    fn the_kind_alone_gives_lava_its_colours_and_water_its_own_back() {
        assert_eq!(parse(LAVA).config.look.liquid, LiquidLook::lava());
        let mut planet = parse("");
        planet.set(LAVA).unwrap();
        assert_eq!(planet, parse(LAVA));
        planet.set("liquid.kind=water").unwrap();
        assert_eq!(planet, parse(""));
    }

    #[test]
    fn a_given_colour_wins_in_any_order_from_a_file_or_a_setting() {
        let inline = "look = { liquid = { bright = '#ffffff' } }";
        for lines in [[LAVA, WHITE], [WHITE, LAVA], [LAVA, inline], [inline, LAVA]] {
            for in_file in 0..=2 {
                let mut planet = parse(&lines[..in_file].join("\n"));
                lines[in_file..].iter().for_each(|setting| planet.set(setting).unwrap());
                assert_eq!(planet.config.look.liquid, white_hot_lava(), "{lines:?} {in_file}");
            }
        }
    }

    #[test]
    fn in_the_editor_the_defaults_follow_the_kind_and_a_picked_colour_stays() {
        let (mut planet, green) = (parse(""), Rgb::hex(0x00ff00));
        planet.edit(|config| config.look.liquid.deep = green);
        // The shader lab writes to the look directly.
        planet.config.look.liquid.shallow = green;
        planet.edit(|config| config.liquid.kind = LiquidKind::Lava);
        let expected = LiquidLook { deep: green, shallow: green, ..LiquidLook::lava() };
        assert_eq!(planet.config.look.liquid, expected);
    }

    #[test]
    fn saving_writes_the_colours_that_were_given_and_no_others() {
        let mut planet = parse("");
        planet.edit(|config| config.liquid.kind = LiquidKind::Lava);
        assert_eq!(rewrite("", &parse(""), &planet).unwrap().trim(), "[liquid]\nkind = \"lava\"");
        planet.set(WHITE).unwrap();
        let saved = rewrite("", &parse(""), &planet).unwrap();
        assert_eq!(parse(&saved), planet);
        assert_eq!(planet.config.look.liquid, white_hot_lava());
        assert!(!saved.contains("shallow"), "{saved}");
    }
}
