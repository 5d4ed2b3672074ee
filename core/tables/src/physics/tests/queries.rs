use super::*;
use core::f32::consts::SQRT_2;
use miniflow_base::{Rng, math::Segment};

fn two_bodies() -> (Rig, Entity, Entity) {
    let mut rig = Rig::new(&[Body::circle(5.0), Body::rect(10.0, 4.0), Body::POINT]);
    let [ball, plank, _] =
        [(0, 0.0), (1, 8.0), (2, 0.0)].map(|(class, x)| rig.spawn(class, v(x, 0.0), Vec2::ZERO));
    (rig, ball, plank)
}

fn entities<'a>(found: impl Iterator<Item = Me<'a>>) -> Vec<Entity> {
    found.map(Me::entity).collect()
}

#[test]
fn points_and_areas_find_bodies_by_their_shapes() {
    let (rig, ball, plank) = two_bodies();
    let space = rig.space();
    assert_eq!(entities(space.bodies_at(v(4.0, 1.0))), [ball, plank]);
    assert_eq!(entities(space.bodies_at(v(4.0, 4.0))), []);
    assert_eq!(entities(space.bodies_in(Bounds::new(v(4.0, 4.0), v(9.0, 9.0)))), []);
    assert_eq!(entities(space.bodies_in(Bounds::new(v(2.0, 4.0), v(9.0, 9.0)))), [ball]);
    assert_eq!(entities(space.bodies_within(v(16.0, 6.0), 4.9)), []);
    assert_eq!(entities(space.bodies_within(v(16.0, 6.0), 5.1)), [plank]);
    let overlap = space.overlap(ball, plank).unwrap();
    assert_eq!((overlap.normal, overlap.depth), (Vec2::LEFT, 2.0));
    assert_eq!(overlap.bounds, Bounds::new(v(3.0, -2.0), v(5.0, 2.0)));
    rig.me(plank).set_scale(v(-0.5, 1.0));
    assert_eq!(space.overlap(ball, plank), None);
}

#[test]
fn a_ray_finds_the_first_wanted_thing() {
    let (mut rig, ball, plank) = two_bodies();
    rig.walls.add(rect(40.0, -9.0, 50.0, 9.0));
    let ray = |from: Vec2, to: f32, unwanted| {
        let hit = rig.space().ray(from, v(to, from.y), |me| me.entity() != unwanted)?;
        Some((hit.entity, (hit.point * 100.0).round() / 100.0, hit.distance.round()))
    };
    assert_eq!(ray(v(-20.0, 3.0), 99.0, plank), Some((Some(ball), v(-4.0, 3.0), 16.0)));
    assert_eq!(ray(v(-20.0, 0.0), 99.0, ball), Some((Some(plank), v(3.0, 0.0), 23.0)));
    assert_eq!(ray(v(4.0, 0.0), 99.0, Entity::NONE), Some((None, v(40.0, 0.0), 36.0)));
    assert_eq!(ray(v(45.0, 0.0), 99.0, Entity::NONE), Some((None, v(45.0, 0.0), 0.0)));
    assert_eq!(ray(v(40.0, 0.0), 99.0, Entity::NONE), Some((None, v(40.0, 0.0), 0.0)));
    assert_eq!(ray(v(40.0, 0.0), 20.0, Entity::NONE), None);
    assert_eq!(ray(v(20.0, 0.0), 39.0, Entity::NONE), None);
}

#[test]
fn rays_agree_with_crossing_every_side() {
    let rig = Rig::new(&[]).with_map(map(&[
        "#./..\\....#.",
        "..[.._......",
        "./\\.#....../",
        "....._...#..",
    ]));
    let (space, mut sides, mut rng) = (rig.space(), Vec::new(), Rng::new(1));
    rig.walls.outlines(rig.walls.edge().unwrap().grow(1.0), |side| sides.push(side));
    let mut agreed = 0;
    for _ in 0..1000 {
        let from = space.free_spot(
            Body::circle(0.5),
            v(rng.range(0.0..192.0), rng.range(0.0..64.0)),
            30.0,
        );
        let ray = Segment::new(from.unwrap(), v(rng.range(-9.0..200.0), rng.range(-9.0..70.0)));
        let crossings = sides.iter().filter_map(|side| ray.intersection(*side));
        let wanted = crossings.map(|it| it.distance(ray.start)).fold(ray.length(), f32::min);
        let hit = space.ray_to_walls(ray.start, ray.end);
        let found = hit.map_or(ray.length(), |hit| hit.distance);
        agreed += usize::from((found - wanted).abs() < 0.01);
        // A ray has a little width, so it may graze a corner that a line passes.
        assert!(found < wanted + 0.06, "{ray:?} {found} {wanted}");
        assert!(
            hit.is_none_or(|hit| sides.iter().any(|side| side.distance(hit.point) < 0.5)),
            "{ray:?}"
        );
    }
    assert!(agreed > 980, "{agreed}");
}

/// The length of the shortest way from the top left cell to the bottom right, by relaxation.
fn shortest(open: &[[bool; 10]; 10]) -> Option<f32> {
    let mut costs = [[f32::INFINITY; 10]; 10];
    costs[0][0] = 0.0;
    for (x, y) in (0..4000).map(|i: usize| (i % 10, i / 10 % 10)) {
        for (to_x, to_y) in
            (0..9).map(|i| ((x + i % 3).wrapping_sub(1), (y + i / 3).wrapping_sub(1)))
        {
            if to_x < 10 && to_y < 10 && open[to_y][to_x] && open[y][to_x] && open[to_y][x] {
                let step = if to_x != x && to_y != y { SQRT_2 } else { 1.0 };
                costs[to_y][to_x] = costs[to_y][to_x].min(costs[y][x] + step * 16.0);
            }
        }
    }
    Some(costs[9][9]).filter(|cost| cost.is_finite())
}

#[test]
fn paths_are_the_shortest_and_cut_no_corner() {
    let (mut rng, mut path, mut ways) = (Rng::new(2), Vec::new(), 0);
    for _ in 0..60 {
        let mut open = [(); 10].map(|()| [(); 10].map(|()| rng.chance(0.75)));
        (open[0][0], open[9][9]) = (true, true);
        let rows = open
            .map(|row| row.iter().map(|open| if *open { '.' } else { '#' }).collect::<String>());
        let rig = Rig::new(&[]).with_map(map(&rows.each_ref().map(String::as_str)));
        let (from, to) = (v(8.0, 8.0), v(152.0, 152.0));
        for body in [Body::rect(16.0, 16.0), Body::circle(3.0)] {
            assert_eq!(rig.space().find_path(body, from, to, &mut path), shortest(&open).is_some());
            let legs = core::iter::once(&from).chain(&path).zip(&path);
            let length: f32 = legs.map(|(a, b)| a.distance(*b)).sum();
            assert!((length - shortest(&open).unwrap_or(0.0)).abs() < 0.01, "{rows:#?} {path:?}");
            ways += usize::from(path.last() == Some(&to));
        }
    }
    assert!((40..110).contains(&ways), "{ways}");
}

#[test]
fn a_path_suits_the_size_of_the_body_and_can_be_walked() {
    let rows = ["........", "........", "#.###..#", "#.###..#", "........", "........"];
    let (small, large) = (Body::rect(10.0, 10.0), Body::rect(22.0, 22.0));
    let mut rig = Rig::new(&[small, large]).with_map(map(&rows));
    let (from, to, mut path) = (v(24.0, 12.0), v(24.0, 84.0), Vec::new());
    for (class, body, goes_around) in [(0, small, false), (1, large, true)] {
        assert!(rig.space().find_path(body, from, to, &mut path));
        assert_eq!(path.iter().any(|point| point.x > 80.0), goes_around);
        let walker = rig.spawn(class, from, Vec2::ZERO);
        for point in &path {
            rig.me(walker).set_velocity((*point - rig.at(walker)) / DT);
            rig.step();
            assert_near(rig.at(walker), *point, 0.02);
        }
    }
}

#[test]
fn a_search_with_no_map_goes_around_lines_and_gives_up_on_a_closed_ring() {
    let ring = Bounds::from_center(v(300.0, 0.0), v(60.0, 60.0)).corners();
    let mut rig = Rig::new(&[]).with_wall(Wall::polyline([v(50.0, -90.0), v(50.0, 90.0)]));
    rig.walls.add(Wall::polyline(ring.into_iter().cycle().take(5)));
    let (mut path, body) = (Vec::new(), Body::circle(2.0));
    assert!(!rig.space().find_path(body, Vec2::ZERO, v(300.0, 0.0), &mut path));
    assert!(rig.space().find_path(body, Vec2::ZERO, v(99.0, 0.0), &mut path));
    assert!(path.iter().any(|point| point.y.abs() > 90.0));
}
