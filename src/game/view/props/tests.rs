//! Moves a viewer over a world with no renderer, and watches the props' entities.

use std::{collections::HashSet, sync::Arc};

use super::*;
use crate::worldgen::test_recipe;

#[test]
fn a_prop_comes_and_goes_only_beyond_its_reach_where_it_has_no_size() {
    let world = Arc::new(test_recipe("verdant", 3, 640, &[]).generate().unwrap());
    let mut app = App::new();
    app.add_plugins(plugin).add_message::<GroundChanged>();
    app.init_resource::<Assets<Mesh>>().init_resource::<ActiveLook>();
    app.insert_resource(Quality::Low).insert_resource(TerrainShown(true));
    app.insert_resource(GeneratedWorld::of(world.clone()));
    app.configure_sets(Update, (ViewSystems::Prepare, ViewSystems::Stream).chain());
    let viewer = app.world_mut().spawn(TerrainViewer).id();

    let (mut last, mut changes) = (None::<(Vec3, HashSet<_>)>, 0);
    for frame in 0..200_u8 {
        // It comes down from 60 m, and then skims the ground.
        let at = Vec2::new(2.0, 1.3) * (f32::from(frame) - 100.0);
        let eye = at.extend(world.rough_height(at) + (60.0 - f32::from(frame)).max(2.0)).xzy();
        app.world_mut().entity_mut(viewer).insert(Transform::from_translation(eye));
        app.update();
        let mut props = app.world_mut().query::<(&Transform, &VisibilityRange)>();
        let describe = |(place, range): (&Transform, &VisibilityRange)| {
            ((2.0 * place.translation).as_ivec3(), range.end_margin.end as i32)
        };
        let now: HashSet<_> = props.iter(app.world()).map(describe).collect();
        if let Some((last_eye, before)) = last.replace((eye, now.clone())) {
            let came = now.difference(&before).map(|prop| (prop, last_eye));
            for (&(doubled_foot, reach), eye) in
                came.chain(before.difference(&now).map(|prop| (prop, eye)))
            {
                assert!(eye.distance(doubled_foot.as_vec3() / 2.0) >= reach as f32, "{frame}");
                changes += 1;
            }
        }
    }
    assert!(changes > 1000, "{changes}");
}
