//! The arguments that every command shares: which world.

use std::{
    env,
    path::{Path, PathBuf},
};

use super::{Failure, failure::tell, heightmap_args::HeightmapArgs};
use crate::{
    Recipe,
    planet::{
        BLANK_NOTICE, Catalogue,
        data_files::{CHECKOUT_VARIABLE, PLANET_FILES, SHADER_FILES},
    },
    worldgen::{DEFAULT_SIZE, Imported, Land, SIZES},
};

/// The flags that choose a world, and the folder that its planet and shaders are read from.
#[derive(clap::Args)]
#[command(next_help_heading = "World")]
pub struct WorldArgs {
    /// A planet's name, or a planet file; by default verdant, or in the menu your last choice
    #[arg(long, value_name = "NAME|FILE")]
    planet: Option<PathBuf>,
    /// Any number from 0 to 18446744073709551615; by default 1, or in the menu your last choice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The world's side, from 128 to 65536
    #[arg(long, value_name = "METRES", default_value_t = DEFAULT_SIZE, conflicts_with = "heightmap",
        value_parser = clap::value_parser!(u32).range(i64::from(*SIZES.start())..=i64::from(*SIZES.end())))]
    size: u32,
    /// Change a key of the planet file, such as rivers.count=20; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The folder that holds assets/planets/ and shaders/; built-in copies stand in for missing files
    #[arg(long, value_name = "DIR", default_value_os_t = default_data_folder(), value_parser = folder)]
    pub data: PathBuf,
    #[command(flatten)]
    import: HeightmapArgs,
}

impl WorldArgs {
    fn planet(&self) -> &Path {
        self.planet.as_deref().unwrap_or(Path::new("verdant"))
    }

    /// Whether the flags choose a planet, or change the default one.
    pub fn names_planet(&self) -> bool {
        self.planet.is_some() || !self.set.is_empty()
    }

    pub fn catalogue(&self) -> Catalogue {
        let mut catalogue = Catalogue::with_folder(&self.data);
        // `recipe` reports a planet that cannot be read.
        _ = catalogue.resolve(self.planet());
        catalogue
    }

    pub fn recipe(&self) -> Result<Recipe, Failure> {
        let mut planet = Catalogue::with_folder(&self.data).resolve(self.planet())?;
        if planet.is_blank() {
            tell(&format!("{}: {BLANK_NOTICE}", self.planet().display()));
        }
        self.set.iter().try_for_each(|setting| planet.set(setting))?;
        let recipe = Recipe { planet, seed: self.seed.unwrap_or(1), land: self.land()? };
        recipe.layout()?;
        Ok(recipe)
    }

    fn land(&self) -> Result<Land, Failure> {
        let Some(land) = self.import.read()? else {
            return Ok(Land::Generated { size: self.size });
        };
        let key = |setting: &String| {
            setting
                .chars()
                .take_while(|&letter| letter != '=')
                .filter(|letter| !letter.is_whitespace())
                .collect::<String>()
                .to_lowercase()
        };
        Ok(Land::Imported(Imported { asked_for: self.set.iter().map(key).collect(), ..land }))
    }
}

pub fn check_site(site: usize, recipe: &Recipe) -> Result<(), Failure> {
    let count = recipe.site_count()?;
    let problem = || format!("--site {site}: this world has {count} sites, numbered from 0");
    if site < count { Ok(()) } else { Err(Failure::Input(problem())) }
}

/// The working directory; but if that has no shaders or planets, `scripts/play` uses its checkout's,
/// since the copies that it embeds lack the latest edits.
pub fn default_data_folder() -> PathBuf {
    let has_data =
        [SHADER_FILES, PLANET_FILES].iter().any(|files| Path::new(files.folder).is_dir());
    env::var_os(CHECKOUT_VARIABLE).filter(|_| !has_data).unwrap_or(".".into()).into()
}

pub fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

pub fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_png =
        |path: &PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    Some(PathBuf::from(text))
        .filter(is_png)
        .ok_or("the picture is a PNG, so its name must end in .png")
}
