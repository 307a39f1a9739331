//! Writes changed values back into a planet file's text, and leaves the rest of it as it was.

use std::collections::BTreeMap;

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::{
    Choice, Key, Layer, Planet, PlanetConfig, PlanetError, Section, Slot, read::read_file,
};

/// Values as a file would spell them, by the steps of their keys.
pub type Values = BTreeMap<Vec<String>, String>;

impl PlanetConfig {
    /// Every value that has any effect.
    pub fn values(&self) -> Values {
        values_of(self.clone().keys(), &[])
    }
}

impl Layer {
    /// The keys that a layer of this kind reads.
    pub fn own_keys(&mut self) -> Vec<Key<'_>> {
        let kind = self.kind;
        self.keys().into_iter().filter(|key| kind.reads(key.name)).collect()
    }
}

fn values_of(keys: Vec<Key<'_>>, path: &[String]) -> Values {
    let mut values = Values::new();
    for key in keys {
        let path = [path, &[key.name.into()]].concat();
        let below = |step: String| [&path[..], &[step]].concat();
        match key.slot {
            Slot::Table(table) => values.extend(values_of(table.keys(), &path)),
            Slot::Layers(layers) => {
                for (index, layer) in layers.iter_mut().enumerate() {
                    values.extend(values_of(layer.own_keys(), &below(index.to_string())));
                }
            }
            Slot::Free(free) => values
                .extend(free.iter().map(|(name, value)| (below(name.clone()), value.to_string()))),
            slot => values.extend(slot.spelled().map(|value| (path.clone(), value))),
        }
    }
    values
}

/// Makes the changes in `text` that lead from one planet to the other.
pub fn rewrite(text: &str, from: &Planet, to: &Planet) -> Result<String, PlanetError> {
    let invalid = |problem| PlanetError::Invalid { place: to.name.clone(), problem };
    let (written, _) = read_file(text).map_err(|fault| invalid(fault.problem))?;
    let mut document: DocumentMut = text.parse().map_err(|error| invalid(format!("{error}")))?;
    let (old, new) = (from.own_values(), to.own_values());
    let is_in_layer = |path: &[String]| path.get(1).is_some_and(|step| step == "layers");
    let changed = old.keys().chain(new.keys()).filter(|&path| old.get(path) != new.get(path));
    let (in_layers, others): (Vec<_>, Vec<_>) = changed.partition(|path| is_in_layer(path));
    for path in others {
        store(document.as_table_mut(), path, new.get(path));
    }
    if !in_layers.is_empty() {
        let relief = child(document.as_table_mut(), "relief")
            .ok_or_else(|| invalid("`relief` is no table".into()))?;
        let key = spelling(relief, "layers");
        let list = relief.entry(&key).or_insert(Item::None);
        *list =
            rewrite_layers(std::mem::take(list), &written.relief.layers, &to.config.relief.layers);
        // Tables inside an inline table must be inline too.
        document.iter_mut().filter_map(|(_, item)| item.as_inline_table_mut()).for_each(|table| {
            TableLike::iter_mut(table).for_each(|(_, item)| item.make_value());
        });
    }
    // toml_edit keeps neither line ends nor a byte-order mark.
    let mark = if text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(format!("{mark}{}", document.to_string().replace("\r\n", "\n").replace('\n', line_end)))
}

/// A layer keeps its table, with its comments, wherever in the list it ends up.
fn rewrite_layers(list: Item, old: &[Layer], new: &[Layer]) -> Item {
    let tables = list.into_array_of_tables().unwrap_or_default();
    let mut left: Vec<_> = old.iter().zip(tables).collect();
    let mut rewritten = ArrayOfTables::new();
    for (index, layer) in new.iter().enumerate() {
        // While there are tables to spare, one that is not for this layer was removed.
        let spare = left.len().saturating_sub(new.len() - index);
        let removed = left.iter().take(spare + 1).position(|(old, _)| *old == layer);
        left.drain(..removed.unwrap_or(0));
        let (mut before, mut table) = match left.is_empty() {
            true => (Layer::default(), Table::from_iter([("kind", layer.kind.name())])),
            false => (left[0].0.clone(), left.remove(0).1),
        };
        table.retain(|key, _| layer.kind.reads(&key.to_ascii_lowercase()));
        let before = values_of(before.keys(), &[]);
        for (path, value) in values_of(layer.clone().own_keys(), &[]) {
            if before[&path] != value {
                store(&mut table, &path, Some(&value));
            }
        }
        rewritten.push(table);
    }
    if new.is_empty() { toml_edit::value(toml_edit::Array::new()) } else { rewritten.into() }
}

/// The key as the file has it, in whatever letter case.
fn spelling(table: &dyn TableLike, name: &str) -> String {
    let similar = || table.iter().map(|(key, _)| key).find(|key| key.to_lowercase() == name);
    if table.contains_key(name) { name } else { similar().unwrap_or(name) }.to_owned()
}

fn child<'a>(table: &'a mut dyn TableLike, name: &str) -> Option<&'a mut dyn TableLike> {
    let key = spelling(table, name);
    if !table.contains_key(&key) {
        let mut blank = Table::new();
        blank.set_implicit(true);
        table.insert(&key, blank.into());
    }
    table.get_mut(&key)?.as_table_like_mut()
}

fn store(table: &mut dyn TableLike, path: &[String], spelled: Option<&String>) -> Option<()> {
    let (name, above) = path.split_last()?;
    let table = above.iter().try_fold(table, |table, step| child(table, step))?;
    let key = spelling(table, name);
    let Some(spelled) = spelled else { return table.remove(&key).map(drop) };
    let mut value: Value = spelled.parse().ok()?;
    match table.get_mut(&key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(&key, value.into())),
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use rand::RngExt;

    use super::*;
    use crate::planet::{LayerKind, PLANETS, Rgb, UserValue};

    fn parse(text: &str) -> Planet {
        Planet::parse(Path::new("test.toml"), text)
            .unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    fn changed(text: &str, change: impl FnOnce(&mut Planet)) -> String {
        let mut planet = parse(text);
        change(&mut planet);
        let rewritten = rewrite(text, &parse(text), &planet).unwrap();
        assert_eq!(parse(&rewritten).config.values(), planet.config.values(), "{rewritten}");
        rewritten
    }

    fn scramble(section: &mut dyn Section, rng: &mut impl RngExt) {
        for key in section.keys() {
            match key.slot {
                Slot::Table(table) => scramble(table, rng),
                _ if rng.random_bool(0.5) => {}
                Slot::Number(value, range) => *value = rng.random_range(range),
                Slot::Count(value, range) => *value = rng.random_range(range),
                Slot::Flag(value) => *value ^= true,
                Slot::Text(value) => *value = "a \"b\"\n# c \\ é".into(),
                Slot::Color(value) => *value = Rgb(rng.random()),
                Slot::Choice(value) => value.choose(rng.random_range(0..value.names().len())),
                Slot::Free(values) => {
                    let vector = UserValue::Vector(rng.random::<[f32; 3]>().into());
                    let number = UserValue::Number(rng.random());
                    *values = [("a.b c".into(), number), ("x".into(), vector)].into();
                }
                Slot::Layers(layers) => {
                    layers.resize(rng.random_range(0..4), Layer::default());
                    layers.iter_mut().for_each(|layer| scramble(layer, rng));
                }
            }
        }
    }

    #[test]
    fn any_change_reads_back_from_a_file_in_any_style() {
        let styles = [
            "",
            "Relief.Height = 3\nlook.sun.bearing = 4\nlook.user.x = 1",
            "relief = { layers = [{ kind = 'sines', waves = 4 }] }\nlook = { sun = {} }",
            "[relief]\nlayers = [{ kind = 'island' }, { kind = 'ridged' }]",
        ];
        let mut rng = <rand::rngs::Xoshiro256PlusPlus as rand::SeedableRng>::seed_from_u64(1);
        for text in PLANETS.iter().map(|&(_, text)| text).chain(styles) {
            assert_eq!(changed(text, |_| {}).trim(), text.trim());
            for _ in 0..20 {
                changed(text, |planet| scramble(&mut planet.config, &mut rng));
            }
        }
    }

    #[test]
    fn comments_case_and_line_ends_are_kept() {
        let text = "\u{feff}# Top\r\n[Rivers]\r\n# Above\r\nCOUNT = 5  # beside\r\n";
        assert_eq!(
            changed(text, |planet| planet.set("rivers.count=6").unwrap()),
            text.replace('5', "6")
        );
    }

    #[test]
    fn a_layer_keeps_its_own_comment() {
        let [a, b] = ["# A\n[[relief.layers]]\nwarp = 1\n", "# B\n[[relief.layers]]\nwarp = 2\n"];
        let both = format!("{a}{b}");
        assert_eq!(changed(&both, |planet| _ = planet.config.relief.layers.remove(0)), b);
        let sines = changed(&both, |planet| planet.config.relief.layers[1].kind = LayerKind::Sines);
        assert_eq!(sines, both.replace("warp = 2", "kind = \"sines\""));
    }
}
