//! Undo and redo, for the planet's keys, its painted flow, the seed and size, and the ground.
//!
//! Controls need do nothing to take part: once the pointer is let go, any difference from the last
//! state is a step.

use bevy::{ecs::system::SystemParam, input::keyboard::Key, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::drafts::{Drafts, SeedAndSize};
use crate::{
    Planet,
    formats::flow_paint::FlowPaint,
    game::{
        sim::{Destination, GeneratedWorld, Ground, GroundRequest},
        ui::{InputCapture, Panels},
        workbench::panel::{Tool, Workbench},
    },
    voxel::sand::GroundEdits,
};

/// So many steps can be undone. A stroke of flow costs a megabyte.
const MOST_STEPS: usize = 200;

pub fn plugin(app: &mut App) {
    let is_at_work = |workbench: Res<Workbench>| workbench.open.is_some();
    app.init_resource::<History>();
    app.add_systems(Update, forget_ground.run_if(resource_changed_or_removed::<GeneratedWorld>));
    app.add_systems(
        EguiPrimaryContextPass,
        (read_keys.run_if(is_at_work), note_edits, travel).chain().after(Panels),
    );
}

/// Which way to go through the history.
#[derive(Clone, Copy, PartialEq)]
pub enum Travel {
    Undo,
    Redo,
}

/// The earlier and later states of the planet in view.
#[derive(Resource, Default)]
pub struct History {
    pub request: Option<Travel>,
    earlier: Vec<Step>,
    later: Vec<Step>,
    /// The state since the last step.
    settled: Option<Box<Edits>>,
}

/// What one step puts back.
enum Step {
    Edits(Box<Edits>),
    Ground(GroundEdits),
}

/// All that the controls change, but for the ground.
#[derive(Clone, PartialEq)]
struct Edits {
    planet: Planet,
    flow: Option<FlowPaint>,
    world: SeedAndSize,
}

impl History {
    pub fn can(&self, travel: Travel) -> bool {
        match travel {
            Travel::Undo => !self.earlier.is_empty(),
            Travel::Redo => !self.later.is_empty(),
        }
    }

    /// Call this before the ground is changed on purpose.
    pub fn note_ground(&mut self, ground: &Ground) {
        self.push(Step::Ground(ground.edits().clone()));
    }

    fn push(&mut self, step: Step) {
        self.earlier.push(step);
        self.earlier.drain(..self.earlier.len().saturating_sub(MOST_STEPS));
        self.later.clear();
    }
}

/// Reads and writes the present [`Edits`].
#[derive(SystemParam)]
struct Present<'w> {
    drafts: ResMut<'w, Drafts>,
    destination: Res<'w, Destination>,
}

impl Present<'_> {
    fn get(&mut self) -> Option<Box<Edits>> {
        let world = self.drafts.seed_and_size(&self.destination);
        let draft = self.drafts.current(&self.destination)?;
        Some(Edits { planet: draft.planet.clone(), flow: draft.flow.paint.clone(), world }.into())
    }

    fn set(&mut self, Edits { planet, flow, world }: Edits) {
        if world != self.drafts.seed_and_size(&self.destination) {
            self.drafts.next_seed_and_size = Some(world);
        }
        if let Some(draft) = self.drafts.current(&self.destination) {
            (draft.planet, draft.flow.paint) = (planet, flow);
        }
    }
}

fn forget_ground(mut history: ResMut<History>) {
    let is_kept = |step: &Step| matches!(step, Step::Edits(_));
    history.earlier.retain(is_kept);
    history.later.retain(is_kept);
}

/// A text field has an undo of its own.
fn read_keys(
    mut history: ResMut<History>,
    keys: Res<ButtonInput<Key>>,
    capture: Res<InputCapture>,
) {
    let has_typed = |letter: &str| {
        let is_letter =
            |key: &Key| matches!(key, Key::Character(it) if it.eq_ignore_ascii_case(letter));
        keys.get_just_pressed().any(is_letter)
    };
    if !capture.is_typing && keys.any_pressed([Key::Control, Key::Super]) {
        match (has_typed("z"), keys.pressed(Key::Shift)) {
            (true, false) => history.request = Some(Travel::Undo),
            (is_z, _) if is_z || has_typed("y") => history.request = Some(Travel::Redo),
            _ => {}
        }
    }
}

fn note_edits(
    mut contexts: EguiContexts,
    mut history: ResMut<History>,
    mut present: Present,
    workbench: Res<Workbench>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let is_midway = context.input(|input| input.pointer.any_down()) || context.text_edit_focused();
    if workbench.open.is_none() || (is_midway && history.request.is_none()) {
        return Ok(());
    }
    let Some(now) = present.get() else { return Ok(()) };
    match history.settled.replace(now.clone()) {
        Some(old) if old.planet.name() != now.planet.name() => {
            (history.earlier, history.later) = default()
        }
        Some(old) if old != now => history.push(Step::Edits(old)),
        _ => {}
    }
    Ok(())
}

fn travel(
    mut history: ResMut<History>,
    mut present: Present,
    mut workbench: ResMut<Workbench>,
    ground: Option<Res<Ground>>,
    mut requests: MessageWriter<GroundRequest>,
) {
    let History { request, earlier, later, settled } = &mut *history;
    let (from, to) = match request.take() {
        Some(Travel::Undo) => (earlier, later),
        Some(Travel::Redo) => (later, earlier),
        None => return,
    };
    match from.pop() {
        Some(Step::Edits(edits)) => {
            to.extend(settled.replace(edits.clone()).map(Step::Edits));
            present.set(*edits);
        }
        Some(Step::Ground(edits)) => {
            to.extend(ground.map(|ground| Step::Ground(ground.edits().clone())));
            requests.write(GroundRequest::edit(move |sand| sand.revert_to(&edits)));
            // Only under the brush does the ground change during a pause.
            workbench.open = Some(Tool::Brush);
        }
        None => {}
    }
}

#[test]
fn keys_flow_seed_and_ground_are_undone_and_redone_in_order_until_a_new_edit() {
    use crate::{game::headless::OffscreenGame, worldgen::test_recipe};
    let (data, recipe) = (tempfile::tempdir().unwrap(), test_recipe("dune", 1, 400, &[]));
    let mut game = OffscreenGame::tiny(recipe.clone(), data.path());
    game.set_frame_seconds(0.1);
    game.land_on(recipe).unwrap();
    game.hold_back_terrain();
    game.app.insert_resource(Workbench { open: Some(Tool::Brush) });
    let mut after = |change: &dyn Fn(&mut World)| {
        change(game.app.world_mut());
        (0..8).for_each(|_| game.step().unwrap());
        game.step_until(|game| {
            game.get::<GeneratedWorld>().recipe.seed == game.get::<Destination>().seed
        })
        .unwrap();
        let is_painted = game
            .app
            .world_mut()
            .resource_mut::<Drafts>()
            .named("dune")
            .unwrap()
            .flow
            .paint
            .is_some();
        let (destination, edits) = (game.get::<Destination>(), game.get::<Ground>().edits());
        (
            destination.seed,
            destination.planet.config.look.sun.halo,
            is_painted,
            edits.has_changed(IVec2::splat(40)),
        )
    };
    let halo = |value: &'static str| {
        move |world: &mut World| {
            world.resource_mut::<Drafts>().named("dune").unwrap().planet.set(value).unwrap()
        }
    };
    let go =
        |travel| move |world: &mut World| world.resource_mut::<History>().request = Some(travel);
    let states = [
        after(&|_| {}),
        after(&|world| {
            world.resource_mut::<Drafts>().next_seed_and_size =
                Some(SeedAndSize { seed: 2, size: Some(400) })
        }),
        after(&halo("look.sun.halo=3")),
        after(&|world| {
            world.resource_mut::<Drafts>().named("dune").unwrap().flow.paint = Some(default())
        }),
        after(&|world| {
            world.resource_scope(|world, mut history: Mut<History>| {
                history.note_ground(world.resource())
            });
            let floor = world.resource::<Ground>().floor_under(Vec3::new(40.5, 900.0, 40.5));
            world.write_message(GroundRequest::edit(move |sand| {
                sand.build(Vec3::new(40.5, floor, 40.5), 3.0)
            }));
        }),
    ];
    assert_eq!(states[4], (2, 3.0, true, true));
    assert!(states.windows(2).all(|pair| pair[0] != pair[1]));
    for (travel, index) in
        [3, 2].map(|it| (Travel::Undo, it)).into_iter().chain([3, 4].map(|it| (Travel::Redo, it)))
    {
        assert_eq!(after(&go(travel)), states[index]);
    }
    for index in [3, 2, 1, 0, 0] {
        assert_eq!(after(&go(Travel::Undo)), states[index]);
    }
    let fresh = after(&halo("look.sun.halo=0.25"));
    assert_eq!(after(&go(Travel::Redo)), fresh);
}
