use super::*;

const HEROES: [Body; 2] = [Body::rect(8.0, 12.0).walker(), Body::circle(6.0).walker()];

#[test]
fn a_walker_crosses_a_hill_at_an_even_pace_without_leaving_the_ground() {
    let hill = ["............", "..../##\\....", ".../####\\...", "############"];
    for (hero, speed) in
        HEROES.into_iter().flat_map(|hero| [40.0, 130.0, -130.0].map(|it| (hero, it)))
    {
        let mut rig = Rig::new(&[hero]).with_gravity().with_map(map(&hill));
        let walker = rig.spawn(0, v(if speed > 0.0 { 10.0 } else { 182.0 }, 42.0), Vec2::ZERO);
        let mut highest = f32::MAX;
        for _ in 0..(170.0 / DT / f32::abs(speed)) as usize {
            let before = rig.at(walker).x;
            rig.walk(walker, speed);
            let me = rig.me(walker);
            assert!(
                me.is_on_ground() && (me.position().x - before - speed * DT).abs() < 0.02,
                "{me:?} {speed} {hero:?}"
            );
            highest = highest.min(me.position().y);
        }
        assert!((highest - 10.0).abs() < 0.02 && (rig.at(walker).y - 42.0).abs() < 0.02);
    }
}

#[test]
fn on_a_slope_walkers_and_rough_boxes_stand_and_smooth_boxes_slide() {
    let classes =
        [HEROES[0], Body::rect(8.0, 12.0).friction(0.6), Body::rect(8.0, 12.0).friction(0.4)];
    let mut rig = Rig::new(&classes)
        .with_gravity()
        .with_wall(Wall::polyline([v(-900.0, -450.0), v(900.0, 450.0)]));
    let all = [0, 1, 2].map(|class| rig.spawn(class, v(4.0, -6.0), Vec2::ZERO));
    rig.run(50);
    let normal = v(1.0, -2.0).normalize();
    for still in &all[..2] {
        assert_near(rig.at(*still), v(4.0, -6.0), 0.01);
        assert_near(rig.me(*still).ground_normal().unwrap(), normal, 1e-5);
    }
    let speed = GRAVITY * (normal.x + 0.4 * normal.y);
    assert_near(rig.me(all[2]).velocity(), normal.perpendicular() * speed, 0.1);
}

#[test]
fn a_walker_cannot_climb_a_cliff() {
    for hero in HEROES {
        let mut rig = Rig::new(&[hero])
            .with_floor()
            .with_wall(Wall::polyline([v(20.0, 0.0), v(70.0, -100.0)]));
        let walker = rig.spawn(0, v(0.0, -6.0), Vec2::ZERO);
        for _ in 0..50 {
            rig.walk(walker, 150.0);
            assert!(
                rig.me(walker).is_on_ground() && rig.at(walker).y > -6.1,
                "{:?}",
                rig.me(walker)
            );
        }
        assert!(rig.me(walker).wall_normal().unwrap().x < -0.8);
    }
}

#[test]
fn a_one_way_platform_is_passed_from_below_and_the_side_and_stood_on() {
    let ledge = [v(0.0, 32.0), v(0.0, 48.0), v(48.0, 48.0), v(40.0, 32.0)];
    for (hero, kind) in HEROES.into_iter().flat_map(|hero| [0, 1, 2, 3].map(|kind| (hero, kind))) {
        let classes = [hero, Body::rect(48.0, 16.0).fixed().one_way()];
        let mut rig = Rig::new(&classes).with_gravity().with_pair(0, 1, Response::Block);
        match kind {
            0 => rig = rig.with_map(map(&["...", "...", "---", "..."])),
            1 => _ = rig.walls.add(Wall::polygon(ledge).one_way()),
            2 => _ = rig.walls.add(Wall::polyline([ledge[3], ledge[0]]).one_way()),
            _ => _ = rig.spawn(1, v(24.0, 40.0), Vec2::ZERO),
        }
        rig.walls.set_edge(Bounds::new(Vec2::splat(-99.0), v(99.0, 64.0)));
        let starts = [
            (v(24.0, 58.0), v(0.0, -330.0)),
            (v(24.0, 58.0), v(0.0, -220.0)),
            (v(-9.0, 36.0), v(99.0, 0.0)),
        ];
        let [high, low, aside] = starts.map(|(at, velocity)| rig.spawn(0, at, velocity));
        rig.run(50);
        assert_near(rig.at(high), v(24.0, 26.0), 0.02);
        assert!(rig.me(high).is_on_ground());
        assert_near(rig.at(low), v(24.0, 58.0), 0.02);
        assert_near(rig.at(aside), v(90.0, 58.0), 0.02);
    }
}

#[test]
fn a_platform_carries_its_rider_however_code_moves_it() {
    for (by_position, one_way) in [(false, false), (false, true), (true, false), (true, true)] {
        let lift = Body::rect(60.0, 8.0).kinematic();
        let classes = [HEROES[0], if one_way { lift.one_way() } else { lift }];
        let mut rig = Rig::new(&classes).with_gravity().with_pair(0, 1, Response::Block);
        let (rider, lift) =
            (rig.spawn(0, v(0.0, -10.0), Vec2::ZERO), rig.spawn(1, Vec2::ZERO, Vec2::ZERO));
        rig.step();
        for step in 0..120 {
            let velocity = [v(80.0, -120.0), v(-50.0, 200.0), v(0.0, -300.0)][step / 10 % 3];
            match by_position {
                true => rig.me(lift).set_position(rig.at(lift) + velocity * DT),
                false => rig.me(lift).set_velocity(velocity),
            }
            rig.walk(rider, 5.0);
            assert_near(rig.at(rider) - rig.at(lift), v((step + 1) as f32 * 0.1, -10.0), 0.02);
            assert_near(rig.me(rider).velocity(), v(5.0, 0.0), 0.01);
            assert_eq!(rig.me(rider).ground_entity(), Some(lift));
        }
        rig.me(rider).set_velocity(v(0.0, -200.0));
        rig.step();
        assert!(!rig.me(rider).is_on_ground());
    }
}

#[test]
fn a_body_that_lands_on_a_rising_platform_does_not_hop() {
    let classes = [Body::rect(8.0, 12.0), Body::rect(60.0, 8.0).kinematic()];
    let mut rig = Rig::new(&classes).with_gravity().with_pair(0, 1, Response::Block);
    let (rider, lift) =
        (rig.spawn(0, v(0.0, -40.0), Vec2::ZERO), rig.spawn(1, Vec2::ZERO, v(0.0, -90.0)));
    while !rig.me(rider).is_on_ground() {
        rig.step();
    }
    for _ in 0..20 {
        rig.step();
        assert_near(rig.at(rider) - rig.at(lift), v(0.0, -10.0), 0.02);
    }
}
