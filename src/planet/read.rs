//! Fills the declared keys from TOML text or from a `KEY=VALUE` setting.

use std::ops::{Range, RangeInclusive};

use toml_edit::{Document, Item, TableLike, Value};

use super::{
    Layer, PlanetConfig, UserValue,
    schema::{Choice, Key, MAX_LAYERS, Rgb, Section, Slot},
    typing_slips::{SINGLE_BRACKETS, slip_in},
};

/// What is wrong, and at which bytes of the text.
pub struct ReadError {
    pub span: Option<Range<usize>>,
    pub problem: String,
}

impl From<String> for ReadError {
    fn from(problem: String) -> Self {
        Self { span: None, problem }
    }
}

/// The dotted keys that have been given a value.
type Given = Vec<String>;

pub fn read_file(text: &str) -> Result<(PlanetConfig, Given), ReadError> {
    let document = Document::parse(text).map_err(|error| {
        let before = text.get(..error.span().unwrap_or_default().start).unwrap_or_default();
        let line = text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next();
        let cause = line.and_then(slip_in).unwrap_or(error.message().trim());
        ReadError {
            span: error.span(),
            problem: format!("not valid TOML: {}", cause.replace('\n', "; ")),
        }
    })?;
    let mut config = PlanetConfig::default();
    // A newer file's other keys may mean nothing to us, so its version is the fault to report.
    if let Some(format) = document.get("format")
        && let Some(version) = format.as_integer().filter(|&found| found > config.format.into())
    {
        let known = config.format;
        let problem = format!("`format` is {version}, but this planetfall reads format {known}");
        return Err(ReadError { span: format.span(), problem });
    }
    let given = fill_table(&mut config, document.as_table(), "")?;
    Ok((config, given))
}

pub fn read_setting(config: &mut PlanetConfig, setting: &str) -> Result<Given, ReadError> {
    let Some((path, text)) = setting.split_once('=') else {
        return Err(String::from("expected KEY=VALUE, such as rivers.count=20").into());
    };
    let steps: Vec<&str> = path.split('.').map(str::trim).collect();
    follow(Slot::Table(config), &steps, "", text.trim())
}

/// Walks down `steps` from `slot`, and stores `text` where they end.
fn follow(slot: Slot<'_>, steps: &[&str], path: &str, text: &str) -> Result<Given, ReadError> {
    let Some((&step, rest)) = steps.split_first() else {
        // Shells eat quotes, so words and colours may come without them.
        let wants_text = matches!(slot, Slot::Text(_) | Slot::Color(_) | Slot::Choice(_));
        let value = text.parse::<Value>().ok().filter(|value| value.is_str() || !wants_text);
        return fill(slot, &Item::Value(value.unwrap_or_else(|| text.into())), path);
    };
    let below = join(path, step);
    match slot {
        Slot::Table(section) => follow(find(section, step, path)?.slot, rest, &below, text),
        Slot::Layers(layers) => {
            let count = layers.len();
            let layer = step.parse().ok().and_then(|index: usize| layers.get_mut(index));
            let layer = layer.ok_or_else(|| {
                format!("no `{below}`: the planet has {count} layers, numbered from 0")
            })?;
            let given = follow(Slot::Table(layer), rest, &below, text)?;
            rest.first().map_or(Ok(()), |key| check_layer_reads(layer, key))?;
            Ok(given)
        }
        Slot::Free(values) if rest.is_empty() => {
            let item = Item::Value(text.parse().unwrap_or_else(|_| text.into()));
            values.insert(step.to_lowercase(), read_user_value(&item, &below)?);
            Ok(vec![below])
        }
        _ => Err(format!("unknown key `{below}`: `{path}` is {}", slot.allowed()).into()),
    }
}

fn fill_table(
    section: &mut dyn Section,
    table: &dyn TableLike,
    path: &str,
) -> Result<Given, ReadError> {
    let (mut seen, mut given) = (Vec::new(), Given::new());
    for (name, item) in table.iter() {
        let at_key =
            |problem| ReadError { span: table.key(name).and_then(|key| key.span()), problem };
        let key = find(section, name, path).map_err(at_key)?;
        let below = join(path, key.name);
        if seen.contains(&key.name) {
            return Err(at_key(format!("`{below}` is given twice")));
        }
        seen.push(key.name);
        given.extend(fill(key.slot, item, &below)?);
    }
    Ok(given)
}

fn fill(slot: Slot<'_>, item: &Item, path: &str) -> Result<Given, ReadError> {
    let allowed = slot.allowed();
    let refuse = || refusal(item, path, &allowed);
    match slot {
        Slot::Number(value, range) => {
            let number = number(item).map(|number| number as f32);
            *value = number.filter(|number| range.contains(number)).ok_or_else(refuse)?;
        }
        Slot::Count(value, range) => *value = count(item, &range).ok_or_else(refuse)?,
        Slot::Flag(value) => *value = flag(item).ok_or_else(refuse)?,
        Slot::Text(value) => *value = item.as_str().ok_or_else(refuse)?.to_owned(),
        Slot::Color(value) => *value = item.as_str().and_then(Rgb::parse).ok_or_else(refuse)?,
        Slot::Choice(value) => {
            let word = item.as_str().ok_or_else(refuse)?.trim();
            let index = value.names().iter().position(|name| name.eq_ignore_ascii_case(word));
            value.choose(index.ok_or_else(refuse)?);
        }
        Slot::Table(section) => {
            return fill_table(section, item.as_table_like().ok_or_else(refuse)?, path);
        }
        Slot::Layers(_) if item.is_table() => {
            return Err(ReadError { span: item.span(), problem: SINGLE_BRACKETS.into() });
        }
        Slot::Layers(layers) => {
            let tables = tables(item).filter(|all| all.len() <= MAX_LAYERS).ok_or_else(refuse)?;
            let read = |(index, table)| read_layer(table, &format!("{path}.{index}"));
            *layers = tables.into_iter().enumerate().map(read).collect::<Result<_, _>>()?;
        }
        Slot::Free(values) => {
            values.clear();
            for (name, item) in item.as_table_like().ok_or_else(refuse)?.iter() {
                if values.contains_key(&name.to_lowercase()) {
                    return Err(ReadError {
                        span: item.span(),
                        problem: format!("`{}` is given twice", join(path, name)),
                    });
                }
                values.insert(name.to_lowercase(), read_user_value(item, &join(path, name))?);
            }
        }
    }
    Ok(vec![path.to_owned()])
}

fn refusal(item: &Item, path: &str, allowed: &str) -> ReadError {
    let found = match item.as_value() {
        Some(value) if !value.is_array() && !value.is_inline_table() => {
            value.clone().decorated("", "").to_string()
        }
        _ => format!("this {}", item.type_name()),
    };
    let slip = slip_in(&found).map(|cause| format!("; {cause}")).unwrap_or_default();
    ReadError {
        span: item.span(),
        problem: format!("`{path}` must be {allowed}, not {found}{slip}"),
    }
}

fn read_user_value(item: &Item, path: &str) -> Result<UserValue, ReadError> {
    let value = item.as_value().and_then(UserValue::from_toml);
    value.ok_or_else(|| refusal(item, path, &UserValue::allowed()))
}

fn read_layer(table: &dyn TableLike, path: &str) -> Result<Layer, ReadError> {
    let mut layer = Layer::default();
    fill_table(&mut layer, table, path)?;
    for (name, item) in table.iter() {
        check_layer_reads(&layer, name)
            .map_err(|problem| ReadError { span: item.span(), problem })?;
    }
    Ok(layer)
}

fn check_layer_reads(layer: &Layer, key: &str) -> Result<(), String> {
    if layer.kind.reads(&key.to_ascii_lowercase()) {
        return Ok(());
    }
    let mut blank = Layer::default();
    let read: Vec<_> =
        blank.keys().iter().map(|key| key.name).filter(|name| layer.kind.reads(name)).collect();
    Err(format!("a {} layer has no `{key}`; its keys are {}", layer.kind.name(), read.join(", ")))
}

fn find<'a>(section: &'a mut dyn Section, name: &str, path: &str) -> Result<Key<'a>, String> {
    let keys = section.keys();
    let names: Vec<_> = keys.iter().map(|key| key.name).collect();
    keys.into_iter().find(|key| key.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let close = names.iter().find(|known| strsim::damerau_levenshtein(known, name) <= 2);
        let hint = close.map(|known| format!(" (did you mean `{known}`?)")).unwrap_or_default();
        format!("unknown key `{}`{hint}; the keys here are {}", join(path, name), names.join(", "))
    })
}

fn number(item: &Item) -> Option<f64> {
    item.as_float().or(item.as_integer().map(|whole| whole as f64))
}

fn count(item: &Item, range: &RangeInclusive<u32>) -> Option<u32> {
    let range = f64::from(*range.start())..=f64::from(*range.end());
    number(item).filter(|found| found.fract() == 0.0 && range.contains(found)).map(|n| n as u32)
}

fn flag(item: &Item) -> Option<bool> {
    item.as_bool().or_else(|| item.as_str()?.trim().to_ascii_lowercase().parse().ok())
}

/// The tables of `[[name]]` or of `name = [{ … }]`.
fn tables(item: &Item) -> Option<Vec<&dyn TableLike>> {
    match item.as_array_of_tables() {
        Some(tables) => Some(tables.iter().map(|table| table as _).collect()),
        None => item.as_array()?.iter().map(|value| Some(value.as_inline_table()? as _)).collect(),
    }
}

fn join(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}
