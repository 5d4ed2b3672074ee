use super::*;
use crate::physics::Phase::{self, Enter, Exit, Stay};
use alloc::collections::BTreeSet;
use miniflow_base::Rng;

fn phases(contacts: &[Contact]) -> Vec<Phase> {
    contacts.iter().map(|contact| contact.phase).collect()
}

fn trigger(response: Response) -> (Rig, Entity, Entity) {
    let classes = [Body::circle(2.0), Body::rect(4.0, 4.0).fixed()];
    let mut rig = Rig::new(&classes).with_pair(0, 1, response);
    let walker = rig.spawn(0, v(-7.5, 0.0), v(100.0, 0.0));
    let zone = rig.spawn(1, Vec2::ZERO, Vec2::ZERO);
    (rig, walker, zone)
}

#[test]
fn a_sensed_contact_enters_stays_and_exits() {
    let (mut rig, walker, zone) = trigger(Response::Sense);
    let story: Vec<_> = (0..7).map(|_| (rig.step(), rig.contacts().first().copied()).1).collect();
    let wanted = [None, Some(Enter), Some(Stay), Some(Stay), Some(Stay), Some(Exit), None];
    assert!(story.iter().map(|it| it.map(|contact| contact.phase)).eq(wanted));
    let first = story[1].unwrap();
    assert_eq!(
        (first.active, first.passive, first.normal, first.depth),
        (walker, zone, Vec2::LEFT, 0.5)
    );
}

#[test]
fn a_blocking_contact_lasts_until_they_part() {
    let (mut rig, walker, _) = trigger(Response::Block);
    let mut story = Vec::new();
    for speed in [100.0, 100.0, 100.0, 0.0, 0.0, -100.0, -100.0] {
        rig.walk(walker, speed);
        story.extend(phases(rig.contacts()));
    }
    assert_eq!(story, [Enter, Stay, Stay, Stay, Exit]);
}

#[test]
fn a_fast_body_is_sensed_on_its_way_through() {
    let (mut rig, walker, _) = trigger(Response::Sense);
    rig.walk(walker, 1e5);
    assert_eq!((phases(rig.contacts()), rig.contacts()[0].normal), ([Enter].into(), Vec2::LEFT));
    rig.step();
    assert_eq!(phases(rig.contacts()), [Exit]);
}

#[test]
fn nothing_is_sensed_beyond_the_wall_that_stopped_a_body() {
    let (mut rig, walker, _) = trigger(Response::Sense);
    rig.walls.add(rect(-4.0, -9.0, -3.0, 9.0));
    rig.walk(walker, 1e5);
    assert!(rig.contacts().is_empty());
}

#[test]
fn a_destroyed_or_disabled_side_exits_once() {
    for response in [Response::Sense, Response::Block] {
        let (mut rig, _, zone) = trigger(response);
        rig.run(2);
        rig.me(zone).destroy();
        rig.remove_dead();
        assert_eq!(
            (phases(rig.physics.destroy_exits(0)), rig.physics.destroy_exits(0)[0].passive),
            ([Exit].into(), zone)
        );
        rig.remove_dead();
        assert!(rig.physics.destroy_exits(0).is_empty());
        // The newcomer takes the same slot and row.
        rig.spawn(1, Vec2::ZERO, Vec2::ZERO);
        rig.step();
        assert_eq!(phases(rig.contacts()), [Enter]);

        rig.me(rig.contacts()[0].passive).set_enabled(false);
        rig.settle();
        rig.step();
        assert_eq!(phases(rig.contacts()), [Exit]);
        rig.step();
        assert!(rig.contacts().is_empty());
    }
}

#[test]
fn only_declared_pairs_meet_and_a_layer_replaces_the_class() {
    let mut rig = Rig::new(&[Body::circle(2.0); 3]).with_pair(0, 1, Response::Sense);
    let [a, b, c] = [0, 1, 2].map(|class| rig.spawn(class, Vec2::ZERO, Vec2::ZERO));
    let touching = |rig: &mut Rig| {
        rig.step();
        let contacts = rig.space().contacts().filter(|it| it.phase != Exit);
        contacts.map(|it| (it.active, it.passive)).collect::<Vec<_>>()
    };
    assert_eq!(touching(&mut rig), [(a, b)]);
    rig.me(b).set_layer(7);
    rig.me(c).set_layer(200);
    assert_eq!(touching(&mut rig), []);
    rig.physics.declare_layers(200, 7, Response::Sense);
    assert_eq!(touching(&mut rig), [(c, b)]);
    assert_eq!(phases(rig.space().layer_contacts(200, 7)), [Enter]);
    rig.me(b).set_layer(None);
    assert_eq!(touching(&mut rig), [(a, b)]);
}

#[test]
fn contacts_are_the_overlaps_among_all_pairs() {
    let mut rng = Rng::new(1);
    for round in 0..40 {
        let classes = [Body::circle(5.0), Body::rect(9.0, 6.0), Body::rect(4.0, 4.0).fixed()];
        let pairs = [(0, 0), (0, 1), (2, 1)];
        let mut rig = pairs
            .iter()
            .fold(Rig::new(&classes), |rig, it| rig.with_pair(it.0, it.1, Response::Sense));
        let all = [0, 1, 2].map(|class| {
            let count = *rng.pick(&[1, 5, 30, 150]).unwrap();
            let mut spawn = |i: usize| {
                let town = v((i % 2 * (round % 3)) as f32 * 3e5, 0.0);
                let entity =
                    rig.spawn(class, town + rng.direction() * rng.range(0.0..150.0), Vec2::ZERO);
                if round % 2 == 0 {
                    rig.me(entity)
                        .set_scale(Vec2::splat(miniflow_base::math::exp(rng.range(-3.0..3.0))));
                }
                entity
            };
            (0..count).map(&mut spawn).collect::<Vec<_>>()
        });
        rig.step();
        for (pair, (active, passive)) in pairs.into_iter().enumerate() {
            let each = all[active].iter().flat_map(|a| all[passive].iter().map(move |b| (*a, *b)));
            let overlap =
                |&(a, b): &_| (active != passive || a < b) && rig.space().overlap(a, b).is_some();
            let wanted: BTreeSet<_> = each.filter(overlap).collect();
            assert!(
                rig.physics.contacts(pair).iter().map(|it| (it.active, it.passive)).eq(wanted),
                "{round}"
            );
        }
    }
}
