//! The tables against a naive list, under random changes.

use alloc::vec::Vec;
use miniflow_core::{Rng, prelude::*};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Model;
    impl Game for Model {}

    #[derive(Clone, Default, Data)]
    struct Ant(u32);
    impl Class for Ant {}

    #[derive(Clone, Default, Data)]
    struct Bee(u32);
    impl Class for Bee {}

    #[derive(Clone, Default, Data)]
    struct Red(u32);
    impl Component for Red {}

    #[derive(Clone, Default, Data)]
    struct Blue(u32);
    impl Component for Blue {}
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Record {
    position: Vec2,
    z: i16,
    enabled: bool,
    ant: Option<u32>,
    bee: Option<u32>,
    red: Option<u32>,
    blue: Option<u32>,
}

fn observe(cx: &Cx, entity: Entity) -> Option<Record> {
    let me = cx.body(entity).filter(|me| !me.is_destroyed())?;
    Some(Record {
        position: me.position(),
        z: me.z(),
        enabled: me.is_enabled(),
        ant: cx.get::<Ant>(me).map(|it| it.0),
        bee: cx.get::<Bee>(me).map(|it| it.0),
        red: cx.component::<Red>(me).map(|it| it.0),
        blue: cx.component::<Blue>(me).map(|it| it.0),
    })
}

fn change(cx: &mut Cx, model: &mut Vec<(Entity, Option<Record>)>, rng: &mut Rng) {
    let number = rng.range(0..1000);
    if model.is_empty() || rng.chance(0.3) {
        let position = Vec2::splat(number as f32);
        let plain = Record { position, z: 64, enabled: true, ..Record::default() };
        let (me, record) = match number % 3 {
            0 => (cx.spawn(Ant(number), position), Record { ant: Some(number), ..plain }),
            1 => (cx.spawn(Bee(number), position), Record { bee: Some(number), ..plain }),
            _ => (cx.spawn_with(Red(number), position), Record { red: Some(number), ..plain }),
        };
        assert!(model.iter().all(|(known, _)| *known != me.entity()), "a handle came twice");
        return model.push((me.entity(), Some(record)));
    }
    let index = rng.range(0..model.len());
    let (entity, alive) = &mut model[index];
    let Some(record) = alive else { return cx.attach(*entity, Blue(number)) };
    let me = cx.body(*entity).unwrap();
    match rng.range(0..7) {
        0 | 1 => (me.destroy(), *alive = None).0,
        2 => (cx.attach(me, Red(number)), record.red = Some(number)).0,
        3 => (cx.attach(me, Blue(number)), record.blue = Some(number)).0,
        4 => assert_eq!(cx.detach::<Red>(me).map(|it| it.0), record.red.take()),
        5 => (me.set_z(number as i16), record.z = number as i16).0,
        _ => {
            (me.set_enabled(number.is_multiple_of(2)), record.enabled = number.is_multiple_of(2)).0
        }
    }
}

#[test]
fn tables_agree_with_a_naive_model() {
    for seed in 0..12 {
        let (mut world, mut model, mut rng) = (World::default(), Vec::new(), Rng::new(seed));
        for _ in 0..30 {
            let agree = |cx: &Cx, model: &[(Entity, Option<Record>)]| {
                model.iter().for_each(|(entity, record)| {
                    assert_eq!(observe(cx, *entity), *record, "seed {seed}")
                });
            };
            world.with(|cx| {
                (0..rng.range(0..120)).for_each(|_| change(cx, &mut model, &mut rng));
                agree(cx, &model);
            });
            world.with(|cx| agree(cx, &model));
            let living = || model.iter().filter_map(|(_, record)| *record);
            let playing =
                |has: fn(&Record) -> bool| living().filter(|it| it.enabled && has(it)).count();
            assert_eq!(world.entity_count(), living().count());
            assert_eq!(world.all::<Ant>().len(), playing(|it| it.ant.is_some()));
            assert_eq!(world.having::<Blue>().count(), playing(|it| it.blue.is_some()));
        }
    }
}
