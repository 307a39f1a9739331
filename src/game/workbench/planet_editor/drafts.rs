//! Every planet as it is being edited. Whether an edit comes from a control or from the file, a new
//! look shows at once, and anything else generates the world again in the background.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    Planet, Recipe,
    formats::draft::{PlanetDraft, SaveError},
    game::{
        sim::{Destination, Intent, IntentSystems, Phase, WorldgenRequest},
        ui::{Dialog, Dialogs, Menu, Toasts},
        workbench::files::FilePoller,
    },
    planet::Catalogue,
    worldgen::Land,
};

/// How long an edit must stand before its world is generated.
const DEBOUNCE_SECONDS: f32 = 0.15;

pub fn plugin(app: &mut App) {
    // The menu and the destination get an edit together, before anything compares them. If they
    // differed, the menu would choose the planet anew, which starts the attract mode afresh.
    let systems = (
        reload_files.run_if(has_file_changed),
        (apply_edits, apply_seed_and_size).chain().run_if(not(is_destination_about_to_change)),
    );
    app.add_systems(PreUpdate, systems.chain().before(IntentSystems));
    app.add_systems(Update, regenerate_world);
}

/// A [`PlanetDraft`] of each planet in the catalogue.
#[derive(Resource)]
pub struct Drafts {
    all: Vec<PlanetDraft>,
    /// Where new planets go.
    folder: PathBuf,
    /// The name of a planet that was just saved as new, until it has become the destination's.
    new_planet: Option<String>,
    /// Seconds until the world is generated again, if an edit calls for that.
    regenerate_in: Option<f32>,
    /// The planet as the command line gave it.
    given: Planet,
    /// What the destination is about to be given.
    pub(super) next_seed_and_size: Option<SeedAndSize>,
}

/// What a world is made from, beside its planet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeedAndSize {
    pub seed: u64,
    /// In m; `None` for a heightmap, which has its own.
    pub size: Option<u32>,
}

impl Drafts {
    /// `given` has the command line's changes, which count as edits.
    pub fn open(catalogue: &Catalogue, given: &Planet) -> Self {
        let sources = catalogue.names().map(|name| catalogue.source(&name));
        let all = sources
            .filter_map(|(path, built_in)| {
                PlanetDraft::open(path, built_in.unwrap_or_default()).ok()
            })
            .collect();
        let folder = catalogue.folder.clone();
        let mut drafts = Self {
            all,
            folder,
            new_planet: None,
            regenerate_in: None,
            given: given.clone(),
            next_seed_and_size: None,
        };
        if let Some(draft) = drafts.named(given.name()) {
            draft.planet = given.clone();
        }
        drafts
    }

    /// Adds the planet in this file, in place of any of its name.
    pub(super) fn add_file(&mut self, path: &Path) -> Result<Planet, String> {
        let planet = Planet::from_file(path).map_err(|error| error.to_string())?;
        let is_namesake = |draft: &PlanetDraft| draft.planet.name() == planet.name();
        if self.all.iter().any(|draft| is_namesake(draft) && is_unsaved(draft, &self.given)) {
            return Err(format!(
                "{} is not opened: the planet of that name has unsaved edits.",
                path.display()
            ));
        }
        let draft = PlanetDraft::open(path.into(), "").map_err(|error| error.to_string())?;
        self.all.retain(|draft| !is_namesake(draft));
        self.all.push(draft);
        Ok(planet)
    }

    pub fn named(&mut self, name: &str) -> Option<&mut PlanetDraft> {
        self.all.iter_mut().find(|draft| draft.planet.name() == name)
    }

    /// The draft of the planet in view.
    pub fn current(&mut self, destination: &Destination) -> Option<&mut PlanetDraft> {
        let name = self.new_planet.as_deref().unwrap_or(destination.planet.name());
        self.all.iter_mut().find(|draft| draft.planet.name() == name)
    }

    pub(super) fn seed_and_size(&self, destination: &Destination) -> SeedAndSize {
        let size = if let Land::Generated { size } = destination.land { Some(size) } else { None };
        self.next_seed_and_size.unwrap_or(SeedAndSize { seed: destination.seed, size })
    }

    /// The files of planets that have been edited in the game.
    pub fn unsaved(&self) -> impl Iterator<Item = &Path> {
        self.all
            .iter()
            .filter(|draft| is_unsaved(draft, &self.given))
            .map(|draft| draft.path.as_path())
    }

    pub fn save_all(&mut self) -> Result<(), SaveError> {
        let mut unsaved = self.all.iter_mut().filter(|draft| is_unsaved(draft, &self.given));
        unsaved.try_for_each(|draft| draft.save(false))
    }

    /// Moves the edits of the planet `from` to a new planet, which becomes the one in view.
    pub(super) fn save_as(&mut self, from: &str, new_name: &str) -> Result<(), SaveError> {
        let taken: Vec<_> = self.all.iter().map(|draft| draft.planet.name()).collect();
        let Some(index) = taken.iter().position(|&name| name == from) else { return Ok(()) };
        let new = self.all[index].save_as(&self.folder, new_name, &taken)?;
        self.all[index].reset();
        self.new_planet = Some(new.planet.name().to_owned());
        self.all.push(new);
        Ok(())
    }
}

fn is_unsaved(draft: &PlanetDraft, given: &Planet) -> bool {
    let is_as_given = draft.planet.name() == given.name() && draft.planet.config == given.config;
    draft.flow.has_edits() || (draft.has_edits() && !is_as_given)
}

fn has_file_changed(drafts: Res<Drafts>, mut poller: FilePoller<bool>) -> bool {
    let prepare = || {
        let watchers: Vec<_> = drafts.all.iter().map(PlanetDraft::watcher).collect();
        move || watchers.iter().any(|has_changed| has_changed())
    };
    poller.poll(prepare) == Some(true)
}

fn reload_files(mut drafts: ResMut<Drafts>, mut menu: ResMut<Menu>, mut toasts: ResMut<Toasts>) {
    for draft in &mut drafts.all {
        match (draft.follow_file(), &draft.problem) {
            (true, Some(problem)) => toasts.warn(format!("{problem}. The planet stays as it was.")),
            (true, None) => menu.offer(&draft.planet),
            (false, _) => {}
        }
    }
}

/// An edit that was sent after one of these would put the old planet in the new destination.
fn is_destination_about_to_change(mut intents: MessageReader<Intent>) -> bool {
    use Intent::{Choose, Depart, Embark, FlyOn, Jump};
    let changes =
        |intent: &&Intent| matches!(intent, Choose(_) | Jump(_) | Embark(_) | FlyOn(_) | Depart(_));
    intents.read().filter(changes).count() > 0
}

fn apply_edits(
    mut drafts: ResMut<Drafts>,
    destination: Res<Destination>,
    mut menu: ResMut<Menu>,
    mut intents: MessageWriter<Intent>,
) {
    let shown = &destination.planet;
    let edited = drafts.current(&destination).map(|draft| &draft.planet);
    let Some(edited) = edited.filter(|&edited| edited != shown).cloned() else { return };
    menu.offer(&edited);
    if drafts.new_planet.take().is_some() {
        // The world in view was generated with the new planet's values, and the old one is reset.
        menu.choose(edited.name());
        if let Some(old) = drafts.named(shown.name()) {
            menu.offer(&old.planet);
        }
    } else if !edited.makes_same_world(shown) {
        drafts.regenerate_in = Some(DEBOUNCE_SECONDS);
    }
    intents.write(Intent::EditPlanet(edited.into()));
}

fn apply_seed_and_size(
    mut drafts: ResMut<Drafts>,
    destination: Res<Destination>,
    mut menu: ResMut<Menu>,
    mut intents: MessageWriter<Intent>,
) {
    let Some(SeedAndSize { seed, size }) = drafts.next_seed_and_size.take() else { return };
    let land = size.map_or(destination.land.clone(), |size| Land::Generated { size });
    let planet =
        drafts.current(&destination).map_or(&destination.planet, |draft| &draft.planet).clone();
    menu.set_seed(seed);
    menu.set_land(land.clone());
    intents.write(Intent::Choose(Recipe { planet, seed, land }.into()));
    drafts.regenerate_in = Some(DEBOUNCE_SECONDS);
}

fn regenerate_world(
    mut drafts: ResMut<Drafts>,
    destination: Res<Destination>,
    phase: Res<State<Phase>>,
    time: Res<Time>,
    mut dialogs: ResMut<Dialogs>,
    mut requests: MessageWriter<WorldgenRequest>,
) {
    drafts.regenerate_in = drafts.regenerate_in.map(|left| left - time.delta_secs());
    if drafts.regenerate_in.take_if(|left| *left <= 0.0).is_some() {
        requests.write(WorldgenRequest::Replace(Recipe::clone(&destination).into()));
        // The flight will start over, and only the photo camera does not follow it.
        if *phase == Phase::OnPlanet && !dialogs.holds(Dialog::Photo) {
            dialogs.open(Dialog::Photo);
        }
    }
}
