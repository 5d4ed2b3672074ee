//! Holds the indexed queries to brute force.

use alloc::vec::Vec;
use miniflow_core::{Rng, prelude::*};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Field;
    impl Game for Field {}

    #[derive(Clone, Default, Data)]
    struct Ball;
    impl Class for Ball { const BODY: Body = Body::circle(3.0); }

    #[derive(Clone, Default, Data)]
    struct Block;
    impl Class for Block { const BODY: Body = Body::rect(8.0, 4.0).fixed(); }

    #[derive(Clone, Default, Data)]
    struct Marker;
    impl Class for Marker {}

    #[derive(Clone, Default, Data)]
    struct Tagged;
    impl Component for Tagged {}
}

/// Whole numbers make ties and touching edges common.
fn place(rng: &mut Rng, layout: u64) -> Vec2 {
    let whole = Vec2::new(rng.range(0..200) as f32, rng.range(0..200) as f32);
    match layout % 6 {
        0 => whole,
        1 => Vec2::new(rng.unit(), rng.unit()) * 500.0 - Vec2::splat(250.0),
        2 => Vec2::new(whole.x * 5.0, 7.0),
        3 => whole * 0.1 + Vec2::splat(if rng.chance(0.5) { 0.0 } else { 3000.0 }),
        4 if rng.chance(0.02) => rng.direction() * 1e9,
        4 => whole + Vec2::splat(1e6),
        _ => (whole / 100.0).floor(),
    }
}

fn everyone<'a>(cx: &Cx<'a>) -> Vec<Me<'a>> {
    let all = cx.all::<Ball>().chain(cx.all::<Block>()).chain(cx.all::<Marker>());
    all.filter(|me| !me.is_destroyed()).collect()
}

fn spawn(cx: &mut Cx, rng: &mut Rng, layout: u64) {
    let at = place(rng, layout);
    let me = match rng.range(0..5) {
        0 | 1 => cx.spawn(Ball, at),
        2 | 3 => cx.spawn(Block, at),
        _ => cx.spawn(Marker, at),
    };
    me.set_velocity(rng.direction() * 50.0 * (layout % 2) as f32);
    if rng.chance(0.3) {
        cx.attach(me, Tagged);
    }
}

fn disturb(cx: &mut Cx, rng: &mut Rng, layout: u64) {
    let me = *rng.pick(&everyone(cx)).unwrap();
    match rng.range(0..30) {
        0..12 => me.set_position(me.position() + rng.direction() * rng.range(0.0..9.0)),
        12..16 => me.teleport(place(rng, layout)),
        16..19 => me.destroy(),
        19..23 => spawn(cx, rng, layout),
        23 => me.set_scale(Vec2::splat(rng.range(-3.0..30.0))),
        24 => me.set_size(Vec2::splat(rng.range(1.0..200.0))),
        25 | 26 => me.set_layer(rng.range(0..2) as u8),
        27 => me.set_enabled(false),
        28 => cx.attach(me, Tagged),
        _ => _ = cx.detach::<Tagged>(me),
    }
}

/// How far a box is from a body's shape. It is negative where they overlap.
fn gap(me: Me, area: Bounds) -> f32 {
    let (own, radius) = match me.body().is_circle() {
        true => (Bounds::new(me.position(), me.position()), me.size().x * 0.5),
        false => (me.bounds(), 0.0),
    };
    let apart = (own.min - area.max).max(area.min - own.max);
    let inside = apart.x.max(apart.y);
    (if inside < 0.0 { inside } else { apart.max(Vec2::ZERO).length() }) - radius
}

/// `found` has all the bodies that are clearly in, none that is clearly out, and their order.
#[track_caller]
fn assert_found<'a>(
    found: impl Iterator<Item = Me<'a>>,
    all: &[Me],
    gap: impl Fn(Me) -> f32,
) -> usize {
    let mut found = found.map(Me::entity).peekable();
    let mut count = 0;
    for me in all.iter().filter(|me| me.size() != Vec2::ZERO) {
        let slack = 1e-3 + me.position().length() * 3e-7;
        let is_found = found.next_if_eq(&me.entity()).is_some();
        assert!(if is_found { gap(*me) <= slack } else { gap(*me) >= -slack }, "{me:?} {is_found}");
        count += usize::from(is_found);
    }
    assert_eq!(found.next(), None);
    count
}

fn ask(cx: &mut Cx, rng: &mut Rng, layout: u64) -> usize {
    let (all, at, radius) = (everyone(cx), place(rng, layout), rng.range(0..40) as f32);
    let (point, area) = (Bounds::new(at, at), Bounds::from_center(at, Vec2::new(radius, 30.0)));
    let (by_class, by_tag, by_layer) = (rng.chance(0.4), rng.chance(0.3), rng.chance(0.1));
    let asker = all[0].entity();
    let query = || {
        let query = cx.query().except(asker);
        let query = if by_class { query.class::<Block>().class::<Marker>() } else { query };
        let query = if by_tag { query.with::<Tagged>() } else { query };
        if by_layer { query.layer(1) } else { query }
    };
    let passes = |me: &&Me| {
        (!by_class || !cx.is::<Ball>(**me))
            && (!by_tag || cx.has::<Tagged>(**me))
            && (!by_layer || me.layer() == Some(1))
    };
    let some: Vec<_> = all[1..].iter().filter(passes).copied().collect();
    let distance = |me: &&Me| (me.position() - at).length();
    let nearest = |all: Vec<&Me>| {
        all.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|me| me.entity())
    };
    let reach = if rng.chance(0.5) { radius } else { f32::INFINITY };
    let wanted = nearest(some.iter().filter(|me| distance(me) <= reach).collect());
    assert_eq!(query().nearest(at, reach).map(Me::entity), wanted);
    let wanted = nearest(all.iter().filter(|me| cx.is::<Ball>(**me)).collect());
    assert_eq!(cx.nearest::<Ball>(at).map(Me::entity), wanted);

    let (to, ball) = (at + rng.direction() * 60.0, Body::circle(2.0));
    let alone = |me: &Me| cx.space().cast(ball, at, to, |it| it.entity() == me.entity());
    let hits = some
        .iter()
        .filter(|me| gap(**me, point) < 70.0)
        .take(if layout % 6 == 1 { 999 } else { 0 })
        .filter_map(alone);
    if let Some(first) = hits.min_by(|a, b| a.distance.total_cmp(&b.distance)) {
        let touched =
            gap(cx.body(first.entity.unwrap()).unwrap(), Bounds::new(first.point, first.point));
        assert!((touched - 2.0).abs() < 0.01 && query().cast(ball, at, to) == Some(first));
    }
    if layout % 6 == 1 {
        let stop = query().cast(ball, at, to).map_or(to, |hit| hit.point);
        let way =
            (0..30).map(|step| at.lerp(stop, step as f32 / 30.0)).map(|it| Bounds::new(it, it));
        let clear = some
            .iter()
            .filter(|me| me.size() != Vec2::ZERO && (2.01..70.0).contains(&gap(**me, point)));
        assert!(clear.flat_map(|me| way.clone().map(|it| gap(*me, it))).all(|gap| gap > 1.99));
    }
    assert_found(cx.space().bodies_at(at), &all, |me| gap(me, point))
        + assert_found(cx.space().bodies_in(area), &all, |me| gap(me, area))
        + assert_found(cx.space().bodies_within(at, radius), &all, |me| gap(me, point) - radius)
        + assert_found(query().bodies_in(area), &some, |me| gap(me, area))
        + assert_found(query().bodies_within(at, radius), &some, |me| gap(me, point) - radius)
}

fn crowd(rng: &mut Rng, layout: u64) -> World {
    let mut world = World::default();
    world.with(|cx| (0..250).for_each(|_| spawn(cx, rng, layout)));
    world
}

#[test]
fn queries_agree_with_brute_force_through_moves_spawns_removals_and_snapshots() {
    for layout in 0..6 {
        let rng = &mut Rng::new(layout);
        let mut world = crowd(rng, layout);
        let (snapshot, mut found) = (world.clone(), 0);
        for round in 0..12 {
            world.with(|cx| {
                for _ in 0..25 {
                    found += ask(cx, rng, layout);
                    if rng.chance(0.6) {
                        disturb(cx, rng, layout);
                    }
                }
            });
            match round % 4 {
                0 => {}
                3 => world.clone_from(&snapshot),
                _ => _ = world.tick(),
            }
        }
        assert!(found > 500, "layout {layout}: {found}");
    }
}

#[test]
fn a_loop_over_a_space_sees_what_it_moves_as_a_loop_over_every_body_would() {
    for seed in 0..40 {
        let area = Bounds::from_center(Vec2::splat(100.0), Vec2::splat(20.0 + seed as f32 * 4.0));
        let [indexed, linear] = [true, false].map(|is_indexed| {
            let rng = &mut Rng::new(seed);
            crowd(rng, 0).with(|cx| {
                (0..4).for_each(|_| _ = cx.space().bodies_in(area).count());
                let (all, space) = (everyone(cx), cx.space());
                let visit = |me: Me| {
                    let other = rng.pick(&all).unwrap();
                    match rng.range(0..9) {
                        0..4 => other.set_position(area.center()),
                        4..7 => other.set_position(other.position() + Vec2::splat(5.0)),
                        7 => other.set_scale(Vec2::splat(9.0)),
                        _ => other.destroy(),
                    }
                    me.entity()
                };
                match is_indexed {
                    true => space.bodies_in(area).map(visit).collect::<Vec<_>>(),
                    false => space.bodies().filter(|me| gap(*me, area) < 0.0).map(visit).collect(),
                }
            })
        });
        assert!(!indexed.is_empty() && indexed == linear, "seed {seed}");
    }
}

#[test]
fn a_query_changes_no_hash_and_survives_any_numbers() {
    let mut world = crowd(&mut Rng::new(1), 0);
    let before = world.hash();
    world.with(|cx| {
        let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -5.0, 0.0, 100.0];
        for (a, b) in odd.into_iter().flat_map(|a| odd.map(|b| (a, b))) {
            let (point, other) = (Vec2::new(a, b), Vec2::new(b, a));
            assert!(cx.nearest::<Ball>(point).is_some());
            assert!(cx.query().nearest(point, b).is_none() || point.is_finite());
            assert!(cx.query().bodies_in(Bounds::new(point, other)).count() <= 250);
            assert!(cx.query().bodies_within(point, a).count() <= 250);
            assert!(cx.query().ray(point, other).is_none_or(|hit| hit.point.is_finite()));
        }
        let in_sight =
            |me: Me| cx.query().class::<Block>().ray(Vec2::ZERO, me.position()).is_none();
        assert!(cx.query().nearest_where(Vec2::ZERO, 99.0, in_sight).is_some_and(in_sight));
    });
    assert_eq!(world.hash(), before);
}

#[test]
fn a_shape_cast_stops_at_a_wall_unless_the_body_passes_walls() {
    World::default().with(|cx| {
        cx.walls().add(Wall::rect(Bounds::new(Vec2::new(50.0, 3.0), Vec2::splat(99.0))));
        let (body, to) = (Body::rect(8.0, 8.0), Vec2::new(99.0, 0.0));
        let hit = cx.query().cast(body, Vec2::ZERO, to).unwrap();
        assert_eq!(
            (hit.point.round(), hit.normal, hit.entity),
            (Vec2::new(46.0, 0.0), Vec2::LEFT, None)
        );
        assert_eq!(cx.query().ray(Vec2::ZERO, to), None);
        assert_eq!(cx.query().cast(body.blocked_by_walls(false), Vec2::ZERO, to), None);
    });
}
