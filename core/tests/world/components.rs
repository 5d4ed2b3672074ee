use alloc::vec::Vec;
use miniflow_core::prelude::*;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Arena;
    impl Game for Arena {}

    #[derive(Clone, Default, Data)]
    struct Rat;
    impl Class for Rat {}

    #[derive(Clone, Debug, Default, PartialEq, Data)]
    struct Health(i32);
    impl Component for Health {}

    #[derive(Clone, Default, Data)]
    struct Poison(i32);
    impl Component for Poison {}

    /// Cures another entity, once.
    #[derive(Clone, Default, Data)]
    struct Healer(Entity);
    impl Component for Healer {}

    #[system]
    fn sicken(me: Me, health: &mut Health, poison: &Poison, cx: &mut Cx) {
        health.0 -= poison.0;
        if health.0 <= 0 {
            me.destroy();
            cx.spawn_with((Health(100), Poison(1)), me.position());
        }
    }

    #[system(order = -1)]
    fn heal(cx: &mut Cx, healer: &Healer, me: Me) {
        cx.detach::<Poison>(healer.0);
        cx.detach::<Healer>(healer.0);
        cx.detach::<Healer>(me);
        cx.attach(me, Health(-5));
    }
}

fn healths(world: &World) -> Vec<i32> {
    let mut all: Vec<_> = world.having::<Health>().map(|(_, health)| health.0).collect();
    all.sort_unstable();
    all
}

#[test]
fn a_system_runs_across_classes_on_entities_with_all_its_components() {
    let mut world = World::default();
    world.with(|cx| {
        let rat = cx.spawn(Rat, Vec2::ZERO);
        cx.attach(rat, (Health(10), Poison(1)));
        cx.spawn_with((Poison(2), (Health(20),)), Vec2::ZERO);
        cx.spawn_with(Health(30), Vec2::ZERO);
        cx.spawn_with(Poison(4), Vec2::ZERO);
        cx.spawn_with((Health(50), Poison(5)), Vec2::ZERO).set_enabled(false);
    });
    world.tick();
    assert_eq!(healths(&world), [9, 18, 30]);
}

#[test]
fn what_a_system_spawns_waits_for_the_next_tick() {
    let mut world = World::default();
    let dying = world.with(|cx| cx.spawn_with((Health(1), Poison(1)), Vec2::ZERO).entity());
    world.tick();
    assert_eq!((healths(&world), world.component::<Health>(dying)), ([100].into(), None));
}

#[test]
fn a_system_may_detach_its_own_component_and_those_of_entities_still_to_come() {
    let mut world = World::default();
    world.with(|cx| {
        let (healer, patient) =
            (cx.spawn_with((), Vec2::ZERO), cx.spawn_with((Health(9), Poison(1)), Vec2::ZERO));
        cx.attach(healer, Healer(patient.entity()));
        cx.attach(patient, Healer(Entity::NONE));
    });
    world.tick();
    assert_eq!((healths(&world), world.having::<Healer>().count()), ([-5, 9].into(), 0));
}
