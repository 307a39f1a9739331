//! The views that `shot` knows, as data. `shot.rs` plays a view's [`Script`] out in the real game.

use crate::{
    SiteKind,
    game::{
        sim::{Phase, PlanetPhase},
        workbench::{Tool, viewpoints::Viewpoint},
    },
};

/// A picture that can be asked for by name. The comments are its help.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum View {
    /// The menu
    Menu,
    /// In the tunnel
    Hyperspace,
    /// In the plasma, breaking into cloud
    Entry,
    /// Early in the flight
    Approach,
    /// Still, 60 m above the pad, staged by putting the lander there
    Hover,
    /// Just above the pad
    Touchdown,
    /// After the landing
    Debrief,
    /// The landscape from a height
    Vista,
    /// Along a broad river
    River,
    /// Across the largest lake
    Lake,
    /// Facing a high fall
    Waterfall,
    /// From inside a cave, toward its mouth
    Cave,
    /// A slide of sand or snow, staged by a blast on a slip face
    Sand,
    /// A wreck in its crater, staged by throwing the lander at the ground
    Crater,
    /// The survey scanner alone
    Survey,
    /// The landing site
    Site,
    /// The full map, on the approach
    Map,
    /// The approach, with the profiler open
    Profiler,
    /// A river, or else the vista, with the shader lab open
    ShaderLab,
    /// The vista, with the planet editor open
    PlanetEditor,
    /// Straight down on a broad river, north up, with no particles
    Current,
    /// At eye height, in the wild near the site
    Ground,
    /// The nearest camp, from outside
    Camp,
    /// The nearest temple, from outside
    Temple,
    /// The nearest lair, from outside
    Lair,
    /// The inner chamber of the nearest temple
    Interior,
    /// From under the surface of a broad river
    Underwater,
    /// A fight on foot in the yard of a temple or lair, staged by landing on its pad and calling down reserves
    Raid,
    /// Carrying a crate in to the camp
    Haul,
    /// Racing through the gates of a run
    Run,
}

/// How a view comes about.
pub struct Script {
    pub moment: Moment,
    /// The camera takes the first of these that the world has. With none, it follows the lander.
    pub viewpoints: &'static [Viewpoint],
    pub overlay: Overlay,
    pub stunt: Option<Stunt>,
    pub has_particles: bool,
}

/// When, on a trip that the autopilot flies, the picture is taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Menu,
    /// This many seconds into a phase on the way to the planet.
    InTransit(Phase, f32),
    /// This many seconds into a phase on it.
    OnPlanet(PlanetPhase, f32),
    /// When the pads are down to this many metres above the ground.
    AtAltitude(f32),
    /// When the bot, on the job `relic`, first trades fire with drones that are close ahead.
    InFight,
    /// On the job `haul`, with a crate on the rope, this many metres from the pad.
    Hauling(f32),
    /// On the job `run`, before the gate with this index, and this many metres from it.
    BeforeGate(usize, f32),
}

/// What is shown over the scene.
#[derive(Clone, Copy, PartialEq)]
pub enum Overlay {
    Nothing,
    /// Whatever the player has at that moment.
    Interface,
    Map,
    Tool(Tool),
    /// The survey scanner, over the whole screen.
    Scanner,
}

/// Something that is made to happen for the picture. The view's help must say so.
#[derive(Clone, Copy, PartialEq)]
pub enum Stunt {
    /// The lander is thrown at level ground.
    Crash,
    /// The lander is left to hover over the pad.
    Hover,
    /// A crater is blown in a slip face, and the sand runs on through the pause.
    Blast,
    /// The bot climbs out on the pad, reserves come down, and every drone hunts it.
    Siege,
}

impl View {
    pub fn script(self) -> Script {
        let at = |moment| Script {
            moment,
            viewpoints: &[],
            overlay: Overlay::Interface,
            stunt: None,
            has_particles: true,
        };
        let scenery = |viewpoints| Script {
            viewpoints,
            overlay: Overlay::Nothing,
            ..at(Moment::OnPlanet(PlanetPhase::Flight, 0.0))
        };
        let approach = at(Moment::OnPlanet(PlanetPhase::Flight, 14.0));
        match self {
            Self::Menu => at(Moment::Menu),
            Self::Hyperspace => at(Moment::InTransit(Phase::Hyperspace, 3.9)),
            Self::Entry => at(Moment::InTransit(Phase::Entry, 1.2)),
            Self::Approach => approach,
            Self::Hover => Script {
                stunt: Some(Stunt::Hover),
                ..at(Moment::OnPlanet(PlanetPhase::Flight, 5.0))
            },
            Self::Touchdown => at(Moment::AtAltitude(5.0)),
            Self::Debrief => at(Moment::OnPlanet(PlanetPhase::Debrief, 1.0)),
            Self::Raid => Script { stunt: Some(Stunt::Siege), ..at(Moment::InFight) },
            Self::Haul => at(Moment::Hauling(60.0)),
            Self::Run => at(Moment::BeforeGate(4, 50.0)),
            Self::Vista => scenery(&[Viewpoint::Vista]),
            Self::River => scenery(&[Viewpoint::River]),
            Self::Lake => scenery(&[Viewpoint::Lake]),
            Self::Waterfall => scenery(&[Viewpoint::Waterfall]),
            Self::Cave => scenery(&[Viewpoint::Cave]),
            Self::Site => scenery(&[Viewpoint::Site]),
            Self::Ground => scenery(&[Viewpoint::Ground]),
            Self::Camp => scenery(&[Viewpoint::Structure(SiteKind::Camp)]),
            Self::Temple => scenery(&[Viewpoint::Structure(SiteKind::Temple)]),
            Self::Lair => scenery(&[Viewpoint::Structure(SiteKind::Lair)]),
            Self::Interior => scenery(&[Viewpoint::Interior]),
            Self::Underwater => scenery(&[Viewpoint::Underwater]),
            Self::Current => Script { has_particles: false, ..scenery(&[Viewpoint::AboveRiver]) },
            Self::Sand => Script { stunt: Some(Stunt::Blast), ..scenery(&[Viewpoint::SlipFace]) },
            Self::Crater => Script {
                stunt: Some(Stunt::Crash),
                overlay: Overlay::Nothing,
                ..at(Moment::OnPlanet(PlanetPhase::Debrief, 7.0))
            },
            Self::Survey => Script { overlay: Overlay::Scanner, ..scenery(&[]) },
            Self::Map => Script { overlay: Overlay::Map, ..approach },
            Self::Profiler => Script { overlay: Overlay::Tool(Tool::Profiler), ..approach },
            Self::ShaderLab => Script {
                overlay: Overlay::Tool(Tool::ShaderLab),
                ..scenery(&[Viewpoint::River, Viewpoint::Vista])
            },
            Self::PlanetEditor => Script {
                overlay: Overlay::Tool(Tool::PlanetEditor),
                ..scenery(&[Viewpoint::Vista])
            },
        }
    }
}

#[test]
fn a_view_that_is_staged_says_so_in_its_help() {
    use clap::ValueEnum;
    for view in View::value_variants() {
        let help = view.to_possible_value().unwrap().get_help().unwrap().to_string();
        assert_eq!(help.contains("staged"), view.script().stunt.is_some(), "{view:?}");
    }
}
