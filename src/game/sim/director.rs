//! The one owner of the phases: [`choose_phase`] is the only system that sets the next state. It
//! runs just before Bevy applies state transitions, so a phase is never pending for a frame.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::{
    Destination, GeneratedWorld, WorldgenFailed, WorldgenRequest,
    actor::{Player, PlayerLander, despawn_actors},
    departure::{CLIMB_SECONDS, Departure, FADE_SECONDS},
    jobs::{ActiveExpedition, LandingPoint, Rewind, RewindPoint, Verdict},
    lander::{Engine, FlightPlan, LanderDamage, Wreck},
    phase::*,
    worldgen::collect_world,
};
use crate::{
    Planet, Recipe,
    jobs::{
        Job,
        expedition::{Expedition, Purchase},
    },
};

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
    /// The same, but from a planet the lander climbs away first.
    Depart(Box<Recipe>),
    /// Back to the menu, dropping the world.
    TurnBack,
    /// On to the breakout if all is ready for it, from there to the flight, or from a departure to
    /// its jump.
    Skip,
    /// The same flight again, in the same world. An expedition has no second tries.
    Retry,
    /// After a failure: back to a little before it, as practice. On foot: back to the landing.
    Rewind,
    Pause(bool),
    /// From the menu: take up this expedition, new or saved. A job that was under way starts again.
    Embark(Box<Expedition>),
    /// On an expedition, between jobs: buy this, or jump to the next star for this job.
    Buy(Purchase),
    FlyOn(Job),
    /// On an expedition: leave the job undone. After a wreck, that is the end.
    GiveUp,
    /// End the expedition where it stands.
    Abandon,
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
    departure: Option<Res<'w, Departure>>,
    player: Query<'w, 's, PlayerState, With<PlayerLander>>,
}

/// What the trip depends on, of the player's lander.
#[derive(QueryData)]
struct PlayerState {
    engine: &'static Engine,
    damage: &'static LanderDamage,
    verdict: Option<&'static Verdict>,
    rewind_point: Option<&'static RewindPoint>,
    landing_point: Option<&'static LandingPoint>,
    is_wrecked: Has<Wreck>,
    is_crewed: Has<Player>,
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
        next = Some(trip.fail((**failure).to_string()));
    }
    for intent in intents.read() {
        next = trip.follow(intent, phase, next).or(next);
    }
    if let Some(next) = next {
        // `set` enters a state anew even if it is the current one, which is what a retry needs.
        next_phase.set(next);
        next_planet_phase.set(PlanetPhase::Flight);
        trip.commands.remove_resource::<Departure>();
    } else if phase == Phase::OnPlanet && !trip.is_in(trip.due_planet_phase()) {
        next_planet_phase.set(trip.due_planet_phase());
    }
}

impl Trip<'_, '_> {
    fn is_in(&self, phase: PlanetPhase) -> bool {
        self.planet_phase.as_ref().is_some_and(|now| **now == phase)
    }

    fn due_planet_phase(&self) -> PlanetPhase {
        if self.departure.is_some() {
            return PlanetPhase::Departure;
        }
        let Ok(lander) = self.player.single() else { return PlanetPhase::Flight };
        match lander.verdict {
            Some(verdict) if lander.is_crewed || verdict.is_failure(lander.is_wrecked) => {
                PlanetPhase::Debrief
            }
            None if lander.is_crewed => PlanetPhase::Flight,
            _ => PlanetPhase::OnFoot,
        }
    }

    fn can_break_out(&self) -> bool {
        self.has_place().is_some() && self.scenery.is_ready()
    }

    /// Whether the world has a place for the job; `None` until both have been worked out.
    fn has_place(&self) -> Option<bool> {
        self.world.as_ref()?.has_place(self.plan.job)
    }

    /// The phase that follows when time is up, or when the world was replaced.
    fn next_unasked(&mut self, phase: Phase) -> Option<Phase> {
        let has_lasted = |seconds: f32| self.clock.seconds() >= seconds && !self.paused.get();
        match phase {
            // An expedition cannot turn back, so there the job becomes a landing.
            Phase::Hyperspace | Phase::Entry
                if self.has_place() == Some(false) && self.expedition.is_none() =>
            {
                Some(self.fail(format!("this world has no {}", self.plan.job.spec().needs)))
            }
            Phase::Hyperspace if has_lasted(TUNNEL_SECONDS) => Some(Phase::Entry),
            Phase::Entry if has_lasted(MIN_ENTRY_SECONDS) && self.can_break_out() => {
                Some(Phase::Breakout)
            }
            Phase::Breakout if has_lasted(BREAKOUT_SECONDS) => Some(Phase::OnPlanet),
            Phase::OnPlanet if self.is_in(PlanetPhase::Departure) => {
                let is_over =
                    self.departure.as_ref().is_some_and(|climb| has_lasted(climb.seconds));
                if is_over { self.end_departure() } else { None }
            }
            Phase::OnPlanet if self.world.as_ref().is_some_and(Res::is_changed) => {
                Some(self.try_again())
            }
            _ => None,
        }
    }

    /// Acts on `intent`, and returns the phase that it leads to, if any. `pending` is where
    /// something earlier in this frame has led.
    fn follow(&mut self, intent: &Intent, phase: Phase, pending: Option<Phase>) -> Option<Phase> {
        // A jump asked for in this frame has yet to drop the old world.
        let is_ready = self.can_break_out() && pending != Some(Phase::Hyperspace);
        let is_staying = self.departure.is_none();
        match (intent, pending.unwrap_or(phase)) {
            (Intent::Choose(recipe), _) => self.choose(recipe),
            // The edit was meant for the planet that has just been left.
            (Intent::EditPlanet(_), _) if pending == Some(Phase::Hyperspace) => {}
            (Intent::EditPlanet(planet), _) => {
                // A change that was noticed would start the attract mode afresh.
                self.destination.as_mut()?.bypass_change_detection().0.planet.clone_from(planet);
            }
            (Intent::Plan(plan), _) => self.plan.clone_from(plan),
            (Intent::Pause(pause), _) => self.paused.0 = *pause,
            (Intent::Depart(recipe), Phase::OnPlanet) if pending.is_none() => {
                self.depart(Recipe::clone(recipe), self.plan.clone());
            }
            (Intent::Jump(recipe) | Intent::Depart(recipe), _) => return Some(self.jump(recipe)),
            (Intent::TurnBack, _) => return Some(self.turn_back()),
            (Intent::Skip, Phase::Hyperspace | Phase::Entry) if is_ready => {
                return Some(Phase::Breakout);
            }
            (Intent::Skip, Phase::Breakout) => return Some(Phase::OnPlanet),
            (Intent::Skip, Phase::OnPlanet) if pending.is_none() => return self.end_departure(),
            (Intent::Retry, Phase::OnPlanet) if self.expedition.is_none() => {
                return Some(Phase::OnPlanet);
            }
            (Intent::Embark(expedition), Phase::Menu) if pending.is_none() => {
                return self.embark(expedition);
            }
            (&Intent::Buy(purchase), _) => _ = self.expedition.as_mut()?.0.buy(purchase),
            (Intent::GiveUp, Phase::OnPlanet) if is_staying => self.give_up(),
            (Intent::Abandon, _) => self.expedition.as_mut()?.0.abandon(),
            (Intent::Rewind, Phase::OnPlanet) if is_staying && pending.is_none() => {
                return self.rewind();
            }
            (&Intent::FlyOn(job), Phase::Menu | Phase::OnPlanet) if pending.is_none() => {
                return self.fly_on(job, phase);
            }
            (Intent::Skip | Intent::Retry | Intent::Rewind, _) => {}
            (Intent::Embark(_) | Intent::FlyOn(_) | Intent::GiveUp, _) => {}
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
        self.commands.remove_resource::<Rewind>();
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

    fn fail(&mut self, cause: String) -> Phase {
        let seed = self.destination.as_ref().map_or(0, |destination| destination.seed);
        self.notice.0 = Some(format!("Seed {seed}: {cause}"));
        self.turn_back()
    }

    fn embark(&mut self, expedition: &Expedition) -> Option<Phase> {
        let mut active = ActiveExpedition(expedition.clone());
        if active.is_wrecked {
            active.0.try_again();
        }
        let plan = active.plan(&self.plan);
        self.commands.insert_resource(active);
        *self.plan = plan?;
        Some(self.jump(&expedition.star().recipe()))
    }

    fn rewind(&mut self) -> Option<Phase> {
        // A job that has been settled is over for good.
        let is_open = self.expedition.as_ref().is_none_or(|active| active.underway.is_some());
        let lander = self.player.single().ok().filter(|_| is_open)?;
        let landing = lander.landing_point.filter(|_| !lander.is_crewed);
        let point = landing.map(|landing| &landing.0).or(lander.rewind_point)?;
        self.commands.insert_resource(Rewind(point.clone()));
        Some(self.try_again())
    }

    /// Another try on an expedition makes it practice.
    fn try_again(&mut self) -> Phase {
        if let Some(expedition) = &mut self.expedition {
            expedition.0.try_again();
        }
        Phase::OnPlanet
    }

    fn give_up(&mut self) {
        if let (Some(active), Ok(lander)) = (&mut self.expedition, self.player.single()) {
            active.0.settle(None, lander.engine.tank.left, lander.damage.0);
        }
    }

    fn fly_on(&mut self, job: Job, phase: Phase) -> Option<Phase> {
        let active = self.expedition.as_mut()?;
        let plan = active.0.jump(job).then(|| active.plan(&self.plan))??;
        let recipe = active.star().recipe();
        if phase == Phase::OnPlanet {
            self.depart(recipe, plan);
            return None;
        }
        *self.plan = plan;
        Some(self.jump(&recipe))
    }

    fn depart(&mut self, recipe: Recipe, plan: FlightPlan) {
        let can_climb = |player: PlayerStateItem| {
            player.is_crewed && !player.is_wrecked && player.engine.tank.left > 0.0
        };
        let seconds = if self.player.iter().any(can_climb) { CLIMB_SECONDS } else { FADE_SECONDS };
        self.commands.insert_resource(Departure { recipe, plan, seconds });
    }

    fn end_departure(&mut self) -> Option<Phase> {
        let departure = self.departure.as_ref()?;
        let recipe = departure.recipe.clone();
        self.plan.clone_from(&departure.plan);
        Some(self.jump(&recipe))
    }
}
