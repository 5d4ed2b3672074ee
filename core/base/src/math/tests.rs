use super::*;
use crate::Rng;
use alloc::{format, string::ToString, vec::Vec};

#[test]
fn roots_and_roundings_have_the_bits_of_libm() {
    let mut rng = Rng::new(1);
    let edges = [0.0, 0.5, 0.5f32.next_down(), 1.5, 2.5, 8_388_607.5, 8_388_609.0, f32::INFINITY];
    let mut numbers: Vec<f32> = edges.iter().flat_map(|x| [*x, -x]).collect();
    numbers.extend((0..20_000).map(|_| f32::from_bits(rng.bits() as u32)).filter(|x| !x.is_nan()));
    numbers.extend((0..20_000).map(|_| rng.range(-100.0..100.0)));
    for x in numbers {
        let ours = [trunc(x), floor(x), ceil(x), round(x), sqrt(x.abs())];
        let theirs = [libm::truncf, libm::floorf, libm::ceilf, libm::roundf].map(|f| f(x));
        assert_eq!(ours.map(f32::to_bits)[..4], theirs.map(f32::to_bits), "{x}");
        assert_eq!(ours[4].to_bits(), simd::portable::sqrt(x.abs()).to_bits(), "{x}");
    }
}

#[test]
fn numbers_wrap_and_approach() {
    assert_eq!([wrap(-1.0, 4.0), wrap(9.0, 4.0), wrap(-1e-20, 4.0)], [3.0, 1.0, 0.0]);
    assert_eq!([move_toward(1.0, -4.0, 2.0), move_toward(1.0, 1.5, 2.0)], [-1.0, 1.5]);
    assert_eq!([lerp(1e8, 0.1, 1.0), lerp(2.0, 4.0, 0.5)], [0.1, 3.0]);
    assert!((angle_between(0.1, TAU - 0.1) + 0.2).abs() < 1e-5);
}

#[test]
fn vectors_give_known_answers() {
    let v = Vec2::new(3.0, -4.0);
    assert_eq!((v.length(), v.normalize(), v.abs()), (5.0, [0.6, -0.8].into(), (3.0, 4.0).into()));
    assert_eq!((v.dot(Vec2::ONE), Vec2::RIGHT.cross(Vec2::DOWN)), (-1.0, 1.0));
    assert_eq!((v.clamp_length(10.0), v.clamp_length(2.5)), (v, 0.5 * v));
    assert_eq!(Vec2::ZERO.clamp_length(0.0), Vec2::ZERO);
    assert_eq!((Vec2::ZERO.move_toward(v, 9.0), v.move_toward(v * 3.0, 5.0)), (v, v * 2.0));
    assert_eq!((v.reflect(Vec2::DOWN), Vec2::RIGHT.perpendicular()), (v.abs(), Vec2::DOWN));
    assert!(Vec2::UP.rotate(PI / 2.0).distance(Vec2::RIGHT) < 1e-6);
    assert!((Vec2::from_angle(2.0).angle() - 2.0).abs() < 1e-6);
    for x in [0.0, 1e-30, f32::NAN, f32::INFINITY] {
        assert_eq!(Vec2::new(x, 0.0).normalize(), Vec2::ZERO);
    }
}

#[test]
fn vectors_survive_text() {
    let mut rng = Rng::new(2);
    for _ in 0..500 {
        let v = rng.direction() * exp(rng.range(-60.0..60.0));
        assert_eq!(v.to_string().parse::<Vec2>().unwrap(), v);
    }
    assert_eq!(format!("{:.1}", Vec2::new(1.26, -2.0)), "(1.3, -2.0)");
    assert!(["", "1", "1 2 3", "nan 1", "1, inf"].iter().all(|text| text.parse::<Vec2>().is_err()));
}

/// On so small a lattice, parallel, overlapping and zero-length cases are common.
fn lattice_point(rng: &mut Rng) -> Vec2 {
    Vec2::new(rng.range(0..4) as f32, rng.range(0..4) as f32)
}

#[test]
fn segments_agree_with_sampling() {
    let mut rng = Rng::new(3);
    for _ in 0..1000 {
        let [a, b] =
            [(); 2].map(|()| Segment::new(lattice_point(&mut rng), lattice_point(&mut rng)));
        let samples = |s: Segment| (0..=200).map(move |i| s.start.lerp(s.end, i as f32 / 200.0));
        let to_start = samples(a).map(|point| point.distance(b.start)).fold(f32::MAX, min);
        assert!((a.distance(b.start) - to_start).abs() < 0.02, "{a:?} {b:?}");
        let apart = samples(a).map(|point| b.distance(point)).fold(f32::MAX, min);
        assert!((a.distance_to_segment(b) - apart).abs() < 0.02, "{a:?} {b:?}");
        assert_eq!(a.intersection(b).is_some(), apart < 0.02, "{a:?} {b:?}");
        if let Some(met) = a.intersection(b) {
            let first = samples(a).find(|point| b.distance(*point) < 0.011).unwrap();
            assert!(a.distance(met) + b.distance(met) < 1e-5 && met.distance(first) < 0.2);
        }
    }
}

#[test]
fn lines_meet_where_both_are() {
    let mut rng = Rng::new(4);
    for _ in 0..2000 {
        let [a, b] =
            [(); 2].map(|()| Line::through(lattice_point(&mut rng), lattice_point(&mut rng)));
        match a.intersection(b) {
            Some(met) => assert!(a.distance(met) + b.distance(met) < 1e-4, "{a:?} {b:?}"),
            None => assert!(a.direction.cross(b.direction) == 0.0 && a.distance_to_line(b) > 0.1),
        }
    }
    let level = |y| Line { point: Vec2::new(y * 7.0, y), direction: Vec2::LEFT };
    assert_eq!(level(1.0).distance_to_line(level(4.0)), 3.0);
}

#[test]
fn bounds_agree_with_their_points() {
    let mut rng = Rng::new(5);
    let points = || (0..64).map(|i| Vec2::new((i % 8) as f32, (i / 8) as f32) + Vec2::HALF);
    for _ in 0..500 {
        let [a, b] = [(); 2].map(|()| {
            Bounds::from_corner(lattice_point(&mut rng), lattice_point(&mut rng) + Vec2::ONE)
        });
        let shared = Bounds::from_points(points().filter(|p| a.contains(*p) && b.contains(*p)));
        assert_eq!(a.intersection(b), shared.map(|bounds| bounds.grow(0.5)));
        assert_eq!(a.encloses(b), points().all(|p| a.contains(p) || !b.contains(p)));
        assert_eq!(a.union(b), b.corners().into_iter().fold(a, Bounds::extend));
    }
}

#[test]
fn words_compare_alike_on_every_processor() {
    let mut rng = Rng::new(6);
    for _ in 0..500 {
        let (words, limits) =
            ([[(); 8]; 2].map(|run| run.map(|()| rng.bits() as u32)), rng.bits() as u32);
        let words = words.each_ref();
        assert_eq!(
            simd::bytes_le_mask(words, limits),
            simd::portable::bytes_le_mask(words, limits)
        );
    }
}

#[test]
fn running_totals_agree_with_plain_sums() {
    let mut rng = Rng::new(7);
    for count in 0..20 {
        let numbers: Vec<u32> = (0..count).map(|_| rng.range(0..1000)).collect();
        for prefix_sum in [simd::prefix_sum, simd::portable::prefix_sum] {
            let mut totals = numbers.clone();
            prefix_sum(&mut totals);
            assert!((0..count).all(|last| totals[last] == numbers[..=last].iter().sum()));
        }
    }
}

#[test]
fn four_numbers_get_the_bits_that_each_would_alone() {
    use simd::{F32x4, Lanes, portable};
    fn results<T: Lanes>(a: T, b: T) -> [T; 6] {
        [a + b, a - b, a * b, -a, a.lane_min(b), a.lane_max(b)]
    }
    let rows = [[0.0, -0.0, 1e-40, 0.1], [-0.0, 0.0, 3e11, -7.3], [0.0, -0.0, 0.5, 9.0], [-0.0; 4]];
    for (a, b) in rows.into_iter().flat_map(|a| rows.map(|b| (a, b))) {
        for lane in 0..4 {
            let together = results(F32x4(a), F32x4(b)).map(|it| it.0[lane].to_bits());
            assert_eq!(together, results(a[lane], b[lane]).map(f32::to_bits));
            let [sum, difference, product, _, least, most] = together;
            let each = [portable::add, portable::sub, portable::mul, portable::min, portable::max];
            assert_eq!(
                each.map(|f| f(a, b)[lane].to_bits()),
                [sum, difference, product, least, most]
            );
        }
    }
    assert_eq!(F32x4::transpose(rows)[3].0, rows.map(|row| row[3]));
    assert_eq!(F32x4::transpose(rows).map(|it| it.0), portable::transpose(rows));
}
