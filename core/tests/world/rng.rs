use miniflow_core::{Rng, Vec2};

#[test]
fn it_is_splitmix64() {
    let mut rng = Rng::new(0);
    assert_eq!([rng.bits(), rng.bits()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
}

#[test]
fn a_range_that_does_not_divide_the_word_has_no_bias() {
    // By remainder the first third would come half of the time; by scaling, each multiple of 3.
    const THIRD: u64 = 1 << 62;
    let mut rng = Rng::new(1);
    let draws = [(); 3000].map(|()| rng.range(0..3 * THIRD));
    for count in [
        draws.iter().filter(|it| **it < THIRD).count(),
        draws.iter().filter(|it| *it % 3 == 0).count(),
    ] {
        assert!((900..1100).contains(&count), "{count}");
    }
}

#[test]
#[allow(clippy::reversed_empty_ranges)]
fn odd_ranges_stay_in_bounds() {
    let mut rng = Rng::new(2);
    assert_eq!(
        (rng.range(5..5), rng.range(9..=2), rng.range(0u8..0), rng.range(2.0..1.0)),
        (5, 9, 0, 2.0)
    );
    assert_eq!(rng.pick::<u8>(&[]), None);
    let bytes = [(); 3000].map(|()| rng.range(i8::MIN..=i8::MAX));
    assert!(bytes.contains(&i8::MIN) && bytes.contains(&i8::MAX));
    assert!(
        (0..1000).all(|_| rng.chance(1.0) && !rng.chance(0.0) && rng.range(1e8..1e8 + 8.0) == 1e8)
    );
}

#[test]
fn shuffles_and_directions_are_even() {
    let (mut rng, mut orders, mut sum) = (Rng::new(3), [0; 9], Vec2::ZERO);
    for _ in 0..6000 {
        let mut items = [0, 1, 2];
        rng.shuffle(&mut items);
        orders[items[0] * 3 + items[1]] += 1;
        let direction = rng.direction();
        assert!((direction.length() - 1.0).abs() < 1e-6);
        sum += direction;
    }
    assert_eq!(orders.iter().filter(|count| (900..1100).contains(*count)).count(), 6);
    assert!(sum.length() < 200.0);
}
