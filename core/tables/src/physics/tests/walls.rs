use super::*;
use miniflow_base::{Rng, math};

const SHAPES: [Body; 2] = [Body::rect(10.0, 10.0), Body::circle(5.0)];

#[test]
fn none_of_ten_thousand_shots_passes_a_thin_wall() {
    let column: Vec<_> = (0..20).map(|_| "..........#..........").collect();
    let room = || Rig::new(&[Body::POINT]).with_map(map(&[".".repeat(21).as_str(); 20]));
    let (top, bottom) = (v(150.0, -9.0), v(190.0, 330.0));
    let zigzag = (0..=20u8).map(|i| v(160.0 + f32::from(i % 2) * 14.0, f32::from(i) * 16.0));
    let rigs = [
        (Rig::new(&[Body::POINT]).with_map(map(&column)), v(160.0, 0.0), Vec2::RIGHT),
        (room().with_wall(rect(160.0, 0.0, 160.1, 320.0)), v(160.0, 0.0), Vec2::RIGHT),
        (
            room().with_wall(Wall::polyline([top, bottom])),
            top,
            -top.direction_to(bottom).perpendicular(),
        ),
        (room().with_wall(Wall::polyline(zigzag)), v(174.0, 0.0), Vec2::RIGHT),
    ];
    let mut rng = Rng::new(1);
    for (mut rig, on_wall, through) in rigs {
        for _ in 0..2500 {
            let velocity = Vec2::from_angle(rng.range(-1.5..1.5)) * math::exp(rng.range(6.0..25.0));
            let shot = rig.spawn(0, v(rng.range(100.0..140.0), rng.range(9.0..311.0)), velocity);
            let size = *rng.pick(&[0.0, 0.5, 3.0, 8.0]).unwrap();
            let body =
                if rng.chance(0.5) { Body::circle(size) } else { Body::rect(size, size * 2.0) };
            rig.me(shot).set_body(body.bounciness(*rng.pick(&[0.0, 1.0]).unwrap()));
        }
        let mut hits = 0;
        for _ in 0..4 {
            rig.step();
            for me in rig.space().bodies() {
                assert!((me.position() - on_wall).dot(through) < 0.0, "{me:?} {:?}", me.body());
                hits += usize::from(me.wall_normal().is_some());
            }
        }
        assert!(hits > 4000, "{hits}");
    }
}

#[test]
fn sliding_along_tiles_never_snags() {
    let mut rng = Rng::new(2);
    let solid = "#".repeat(40);
    let rim = format!("#{}#", ".".repeat(38));
    let mut rows = [rim.as_str(); 40];
    (rows[0], rows[39]) = (&solid, &solid);
    for offset in [0.0, 0.3, 65_000.0] {
        let layer =
            tile_layer(&rows, &format!(r#"{SOLID}, "offsetx": {offset}, "offsety": {offset}"#));
        let mut rig = Rig::new(&SHAPES).with_map(map_of(40, 40, ORTHOGONAL, &layer));
        rig.walls.set_edge(None);
        let sliders: Vec<_> = (0..48)
            .map(|i| {
                let into = [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT][i / 2 % 4];
                let along = into.perpendicular() * *rng.pick(&[-140.0, -50.0, 4.0, 77.7]).unwrap();
                let start = Vec2::splat(320.0 + offset) + into * 299.0;
                (
                    rig.spawn(i % 2, start, Vec2::ZERO),
                    along,
                    into * *rng.pick(&[0.0, 0.1, 60.0, 3000.0]).unwrap(),
                )
            })
            .collect();
        for _ in 0..100 {
            let before: Vec<_> = sliders.iter().map(|it| rig.at(it.0)).collect();
            sliders.iter().for_each(|(it, along, into)| rig.me(*it).set_velocity(*along + *into));
            rig.step();
            for ((slider, along, into), before) in sliders.iter().zip(before) {
                let (me, step) = (rig.me(*slider), along.normalize());
                assert_eq!(
                    me.velocity().dot(step),
                    along.dot(step),
                    "{me:?} {into} {:?}",
                    me.body()
                );
                assert_near(me.position(), before + *along * DT, 0.06);
            }
        }
    }
}

#[test]
fn a_body_stops_exactly_at_a_wall_and_fits_a_gap_of_its_own_width() {
    let mut rig = Rig::new(&[Body::rect(16.0, 16.0), Body::circle(8.0)])
        .with_map(map(&["#####", "....#", "#####"]));
    for class in 0..2 {
        let body = rig.spawn(class, v(8.0, 24.0), Vec2::ZERO);
        rig.me(body).set_acceleration(v(333.0, 70.0));
        rig.run(50);
        assert_eq!((rig.at(body), rig.me(body).velocity()), (v(56.0, 24.0), Vec2::ZERO));
        assert!(rig.me(body).wall_normal().is_some() && !rig.me(body).is_on_ground());
    }
}

#[test]
fn wanderers_never_enter_a_wall_or_jump() {
    let mut rng = Rng::new(3);
    let room = ["#/..\\._#", "..[.../.", "./\\.#...", "...._.\\.", "#...#../"];
    let wedge = Wall::polyline([v(0.0, 100.0), v(120.0, 110.0), v(0.0, 125.0)]);
    let classes = [Body::rect(6.0, 9.0), Body::circle(3.0), Body::circle(0.1)];
    let mut rig = Rig::new(&classes).with_map(map(&room)).with_wall(wedge);
    rig.walls.set_edge(Bounds::new(Vec2::ZERO, v(128.0, 140.0)));
    for i in 0..30 {
        let near =
            if i % 2 == 0 { v(9.0, 112.0) } else { v(rng.range(0.0..128.0), rng.range(0.0..80.0)) };
        let spot = rig.space().free_spot(classes[i % 3], near, 40.0).unwrap();
        rig.spawn(i % 3, spot, Vec2::ZERO);
    }
    for step in 0..400 {
        let before: Vec<_> = rig.space().bodies().map(|me| me.position()).collect();
        if step % 20 == 0 {
            let push = |rng: &mut Rng| (rng.direction() + Vec2::RIGHT * 0.5) * 900.0;
            rig.space().bodies().for_each(|me| me.set_acceleration(push(&mut rng)));
        }
        let speeds: Vec<_> = rig.space().bodies().map(|me| me.velocity().length() + 28.0).collect();
        rig.step();
        for ((me, before), speed) in rig.space().bodies().zip(before).zip(speeds) {
            let shrunk =
                me.body().shaped(me.body().collider.shape, me.size() * 0.5 - Vec2::splat(0.02));
            assert!(rig.space().fits(shrunk, me.position()), "{step} {me:?} {}", me.size());
            assert!(
                me.position().distance(before) <= speed * DT + 0.1,
                "{step} {me:?} from {before}"
            );
        }
    }
}

#[test]
fn a_body_in_a_wall_is_put_beside_it() {
    let cup = [
        v(0.0, 0.0),
        v(0.0, 90.0),
        v(90.0, 90.0),
        v(90.0, 0.0),
        v(60.0, 0.0),
        v(60.0, 60.0),
        v(30.0, 60.0),
        v(30.0, 0.0),
    ];
    for shape in SHAPES {
        let mut rig = Rig::new(&[shape]);
        let [buried, within] =
            [v(45.0, 70.0), v(45.0, 30.0)].map(|at| rig.spawn(0, at, Vec2::ZERO));
        rig.step();
        let wall = rig.walls.add(Wall::polygon(cup));
        rig.step();
        assert_near(rig.at(buried), v(45.0, 55.0), 0.02);
        assert_eq!(rig.at(within), v(45.0, 30.0));
        rig.walls.remove(wall);
        rig.me(buried).set_velocity(v(0.0, 500.0));
        rig.step();
        assert_near(rig.at(buried), v(45.0, 65.0), 0.02);
    }
}

#[test]
fn many_added_walls_are_all_found() {
    let mut rig = Rig::new(&[]);
    let corner = |i: u16| v(f32::from(i * 7 % 600), f32::from(i % 9)) * 10.0;
    let wall = |i| Wall::rect(Bounds::from_corner(corner(i), Vec2::ONE));
    let ids: Vec<_> = (0..600).map(|i| rig.walls.add(wall(i))).collect();
    assert!((0..600).all(|i| rig.space().is_wall(corner(i))));
    ids.iter().step_by(3).for_each(|id| rig.walls.remove(*id));
    assert!((0..600).all(|i| rig.space().is_wall(corner(i)) == (i % 3 != 0)));
}
