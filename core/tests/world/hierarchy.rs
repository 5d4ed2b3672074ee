use super::support::ticks;
use alloc::string::ToString;
use miniflow_core::prelude::*;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Family;
    impl Game for Family {}

    #[derive(Clone, Default, Data)]
    struct Crate;
    impl Class for Crate { const BODY: Body = Body::rect(10.0, 4.0); }
}

/// Grandparent, parent and child, ten pixels apart and born youngest first.
fn family() -> (World, [Entity; 3]) {
    let mut world = World::default();
    let [child, parent, top] = world.with(|cx| {
        let all = [20.0, 10.0, 0.0].map(|x| cx.spawn(Crate, Vec2::new(x, 0.0)).entity());
        cx.set_parent(all[0], all[1]).and(cx.set_parent(all[1], all[2])).unwrap();
        all
    });
    (world, [top, parent, child])
}

fn xs(world: &World, all: [Entity; 3]) -> [f32; 3] {
    all.map(|entity| world.body(entity).unwrap().position().x)
}

#[test]
fn a_move_takes_the_children_or_leaves_them() {
    let (mut world, all) = family();
    world.with(|cx| cx.body(all[0]).unwrap().set_position(Vec2::new(100.0, 0.0)));
    assert_eq!(xs(&world, all), [100.0, 110.0, 120.0]);
    world.with(|cx| cx.move_alone(all[1], Vec2::new(50.0, 0.0)));
    assert_eq!(xs(&world, all), [100.0, 50.0, 120.0]);
    world.with(|cx| {
        cx.remove_parent(all[2]);
        cx.body(all[0]).unwrap().set_velocity(Vec2::RIGHT * 50.0);
        cx.body(all[1]).unwrap().set_velocity(Vec2::RIGHT * 100.0);
    });
    ticks(&mut world, 10);
    assert_eq!(xs(&world, all), [110.0, 80.0, 120.0]);
}

#[test]
fn a_child_does_not_drift() {
    let (mut world, all) = family();
    world.with(|cx| cx.body(all[0]).unwrap().set_velocity(Vec2::RIGHT * 7777.7));
    ticks(&mut world, 500);
    world.with(|cx| cx.body(all[0]).unwrap().set_position(Vec2::ZERO));
    assert_eq!(xs(&world, all), [0.0, 10.0, 20.0]);
}

#[test]
fn destroying_and_disabling_take_the_children() {
    let (mut world, all) = family();
    world.with(|cx| [all[0], all[2]].map(|it| cx.body(it).unwrap().set_enabled(false)));
    assert_eq!(world.all::<Crate>().len(), 0);
    world.with(|cx| cx.body(all[0]).unwrap().set_enabled(true));
    assert_eq!(all.map(|it| world.body(it).unwrap().is_enabled()), [true, true, false]);
    world.with(|cx| {
        assert!(cx.children(all[0]).map(Me::entity).eq([all[1]]));
        assert_eq!(cx.parent(all[2]).unwrap().entity(), all[1]);
        cx.destroy(all[1]);
    });
    assert_eq!(all.map(|it| world.body(it).is_some()), [true, false, false]);
}

#[test]
fn a_cycle_is_an_error() {
    let (mut world, all) = family();
    world.with(|cx| {
        for parent in all {
            assert!(
                cx.set_parent(all[0], parent)
                    .unwrap_err()
                    .to_string()
                    .ends_with("its own ancestor")
            );
        }
        assert!(cx.set_parent(all[0], Entity::NONE).is_err() && cx.parent(all[0]).is_none());
    });
}

#[test]
fn scale_changes_the_collider() {
    let (mut world, all) = family();
    world.with(|cx| cx.body(all[0]).unwrap().set_scale(Vec2::new(2.0, 3.0)));
    assert_eq!(world.body(all[0]).unwrap().bounds().size(), Vec2::new(20.0, 12.0));
}
