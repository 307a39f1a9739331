//! The one owner of the phases: [`choose_phase`] is the only system that sets the next state. It
//! runs just before Bevy applies state transitions, so a phase is never pending for a frame.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Destination, GeneratedWorld, WorldgenFailed, WorldgenRequest,
    actor::{ActorMotion, Player, despawn_actors},
    jobs::{ActiveExpedition, Verdict},
    lander::{FlightPlan, Start},
    phase::*,
    worldgen::collect_world,
};
use crate::{Planet, Recipe, flight::Motion};

pub fn plugin(app: &mut App) {
    app.add_message::<Intent>().init_resource::<FailureNotice>();
    // Actors cannot go on in a world that was replaced under them.
    app.add_systems(
        First,
        despawn_actors.after(collect_world).run_if(resource_changed_or_removed::<GeneratedWorld>),
    );
    app.add_systems(PreUpdate, choose_phase.in_set(IntentSystems));
}

/// What a player, a command or a test asks of the trip. One that makes no sense in the current
/// phase is ignored.
#[derive(Message, Clone, Debug)]
pub enum Intent {
    /// Make this the [`Destination`], without going there yet.
    Choose(Box<Recipe>),
    /// Change the destination's planet. Its look shows at once, and nothing is generated again.
    EditPlanet(Box<Planet>),
    /// Fly by this plan from the next attempt on.
    Plan(FlightPlan),
    Jump(Box<Recipe>),
    /// Back to the menu, dropping the world.
    TurnBack,
    /// On to the breakout, if all is ready for it, or from there to the flight.
    Skip,
    /// The same flight again, in the same world. An expedition has no second tries.
    Retry,
    Pause(bool),
    /// Start an expedition through these worlds.
    Embark(Vec<Recipe>),
    /// On an expedition: take off again, for this site of the same world.
    LiftOff(usize),
    /// On an expedition: jump to this site of the next world.
    FlyOn(usize),
}

/// Why the game is back at the menu, if not by choice.
#[derive(Resource, Default, Deref)]
pub struct FailureNotice(Option<String>);

/// All that the next phase depends on, and that an [`Intent`] can change.
#[derive(SystemParam)]
struct Trip<'w, 's> {
    commands: Commands<'w, 's>,
    planet_phase: Option<Res<'w, State<PlanetPhase>>>,
    clock: Res<'w, PhaseClock>,
    paused: ResMut<'w, Paused>,
    plan: ResMut<'w, FlightPlan>,
    notice: ResMut<'w, FailureNotice>,
    destination: Option<ResMut<'w, Destination>>,
    expedition: Option<ResMut<'w, ActiveExpedition>>,
    world: Option<Res<'w, GeneratedWorld>>,
    scenery: Res<'w, SceneryStatus>,
    finished_player: Query<'w, 's, &'static ActorMotion, (With<Player>, With<Verdict>)>,
}

fn choose_phase(
    mut trip: Trip,
    mut intents: MessageReader<Intent>,
    mut failures: MessageReader<WorldgenFailed>,
    phase: Res<State<Phase>>,
    mut next_phase: ResMut<NextState<Phase>>,
    mut next_planet_phase: ResMut<NextState<PlanetPhase>>,
) {
    let phase = *phase.get();
    let mut next = trip.next_unasked(phase);
    if let Some(failure) = failures.read().last() {
        next = Some(trip.give_up(failure));
    }
    for intent in intents.read() {
        next = trip.follow(intent, phase, next).or(next);
    }
    match next {
        Some(next) => {
            // `set` enters a state anew even if it is the current one, which is what a retry needs.
            next_phase.set(next);
            next_planet_phase.set(PlanetPhase::Flight);
        }
        None if trip.is_in(PlanetPhase::Flight) && !trip.finished_player.is_empty() => {
            next_planet_phase.set(PlanetPhase::Debrief);
        }
        None => {}
    }
}

impl Trip<'_, '_> {
    fn is_in(&self, phase: PlanetPhase) -> bool {
        self.planet_phase.as_ref().is_some_and(|now| **now == phase)
    }

    fn can_break_out(&self) -> bool {
        self.world.is_some() && self.scenery.is_ready()
    }

    /// The phase that follows when time is up, or when the world was replaced.
    fn next_unasked(&mut self, phase: Phase) -> Option<Phase> {
        let has_lasted = |seconds: f32| self.clock.seconds() >= seconds && !self.paused.get();
        match phase {
            Phase::Hyperspace if has_lasted(TUNNEL_SECONDS) => Some(Phase::Entry),
            Phase::Entry if has_lasted(MIN_ENTRY_SECONDS) && self.can_break_out() => {
                Some(Phase::Breakout)
            }
            Phase::Breakout if has_lasted(BREAKOUT_SECONDS) => Some(Phase::OnPlanet),
            Phase::OnPlanet if self.world.as_ref().is_some_and(Res::is_changed) => {
                if matches!(self.plan.start, Start::Standing(_)) {
                    self.plan.start = Start::Approach;
                }
                Some(Phase::OnPlanet)
            }
            _ => None,
        }
    }

    /// Acts on `intent`, and returns the phase that it leads to, if any. `pending` is where
    /// something earlier in this frame has led.
    fn follow(&mut self, intent: &Intent, phase: Phase, pending: Option<Phase>) -> Option<Phase> {
        // A jump asked for in this frame has yet to drop the old world.
        let is_ready = self.can_break_out() && pending != Some(Phase::Hyperspace);
        let is_debrief = self.is_in(PlanetPhase::Debrief) && pending.is_none();
        match (intent, pending.unwrap_or(phase)) {
            (Intent::Choose(recipe), _) => self.choose(recipe),
            (Intent::EditPlanet(planet), _) => {
                // A change that was noticed would start the attract mode afresh.
                self.destination.as_mut()?.bypass_change_detection().0.planet.clone_from(planet);
            }
            (Intent::Plan(plan), _) => self.plan.clone_from(plan),
            (Intent::Pause(pause), _) => self.paused.0 = *pause,
            (Intent::Jump(recipe), _) => return Some(self.jump(recipe)),
            (Intent::TurnBack, _) => return Some(self.turn_back()),
            (Intent::Skip, Phase::Hyperspace | Phase::Entry) if is_ready => {
                return Some(Phase::Breakout);
            }
            (Intent::Skip, Phase::Breakout) => return Some(Phase::OnPlanet),
            (Intent::Retry, Phase::OnPlanet) if self.expedition.is_none() => {
                return Some(Phase::OnPlanet);
            }
            (Intent::Embark(worlds), _) => return self.embark(worlds),
            (&Intent::LiftOff(site), _) if is_debrief => return self.lift_off(site),
            (&Intent::FlyOn(site), _) if is_debrief => return self.fly_on(site),
            (Intent::Skip | Intent::Retry | Intent::LiftOff(_) | Intent::FlyOn(_), _) => {}
        }
        None
    }

    fn choose(&mut self, recipe: &Recipe) {
        match &mut self.destination {
            Some(destination) => destination.0.clone_from(recipe),
            None => self.commands.insert_resource(Destination(recipe.clone())),
        }
    }

    /// The world goes now, so that no system sees the new phase with the old world.
    fn leave_world(&mut self, request: WorldgenRequest) {
        self.commands.remove_resource::<GeneratedWorld>();
        self.commands.write_message(request);
    }

    fn jump(&mut self, recipe: &Recipe) -> Phase {
        self.choose(recipe);
        self.notice.0 = None;
        self.leave_world(WorldgenRequest::Generate(recipe.clone().into()));
        Phase::Hyperspace
    }

    fn turn_back(&mut self) -> Phase {
        self.leave_world(WorldgenRequest::Cancel);
        Phase::Menu
    }

    fn give_up(&mut self, failure: &WorldgenFailed) -> Phase {
        let seed = self.destination.as_ref().map_or(0, |destination| destination.seed);
        self.notice.0 = Some(format!("Seed {seed}: {}", **failure));
        self.turn_back()
    }

    fn embark(&mut self, worlds: &[Recipe]) -> Option<Phase> {
        let first = worlds.first()?;
        let expedition = ActiveExpedition::new(worlds.to_vec(), self.plan.difficulty);
        self.plan.tank = Some(expedition.tank);
        self.commands.insert_resource(expedition);
        Some(self.jump(first))
    }

    fn lift_off(&mut self, site: usize) -> Option<Phase> {
        let resting = self.finished_player.single().ok()?.current;
        let tank = self.expedition.as_ref().filter(|active| active.can_lift_off())?.tank;
        let start = Start::Standing(Motion { velocity: Vec3::ZERO, spin: Vec3::ZERO, ..resting });
        *self.plan = FlightPlan { site, start, tank: Some(tank), ..*self.plan };
        Some(Phase::OnPlanet)
    }

    fn fly_on(&mut self, site: usize) -> Option<Phase> {
        let expedition = self.expedition.as_mut()?;
        let next_world = expedition.fly_on()?;
        let tank = Some(expedition.tank);
        *self.plan = FlightPlan { site, start: Start::Approach, tank, ..*self.plan };
        Some(self.jump(&next_world))
    }
}
