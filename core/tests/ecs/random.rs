//! Random numbers. Saved replays break if a pinned value changes.

use std::collections::BTreeSet;

use phosphor2d::{Rect, Rng, vec2};

fn draws<T: Ord>(draw: impl Fn(&mut Rng) -> T) -> Vec<T> {
    let mut rng = Rng::new(1);
    (0..1000).map(|_| draw(&mut rng)).collect::<BTreeSet<T>>().into_iter().collect()
}

#[test]
fn the_bits_for_a_seed_never_change() {
    let first_bits = |seed: u64| -> [u32; 3] {
        let mut rng = Rng::new(seed);
        [(); 3].map(|()| rng.bits())
    };
    assert_eq!(first_bits(0), [0x72bd_b8d4, 0xfae1_0fc9, 0x5f45_050c]);
    assert_eq!(first_bits(1), [0x80e3_526f, 0x9c5f_e029, 0x85ab_a87c]);
    assert_eq!(first_bits(u64::MAX), [0xf2c1_488e, 0xf7c3_5239, 0x6bc7_0928]);
}

#[test]
fn ranges_shuffles_and_forks_never_change() {
    let mut rng = Rng::new(7);
    assert_eq!([(); 8].map(|()| rng.range(1..=6)), [1, 2, 4, 1, 3, 1, 4, 2]);
    assert_eq!(rng.unit() * 16_777_216.0, 16_425_661.0);
    let mut cards: [u8; 6] = [0, 1, 2, 3, 4, 5];
    rng.shuffle(&mut cards);
    assert_eq!(cards, [3, 0, 1, 2, 4, 5]);
    assert_eq!(rng.fork().bits(), 0x5498_27bd);
}

#[test]
fn an_integer_range_gives_every_value_in_it_and_no_other() {
    assert_eq!(draws(|rng| rng.range(-2..2)), [-2, -1, 0, 1]);
    assert_eq!(draws(|rng| rng.range(253..=u8::MAX)), [253, 254, 255]);
    assert_eq!(draws(|rng| rng.range(i64::MIN..=i64::MAX).signum()), [-1, 1]);
    assert_eq!(draws(|rng| rng.range(0..=u64::MAX) >> 63), [0, 1]);
}

#[test]
fn an_empty_or_backward_range_gives_its_start() {
    let mut rng = Rng::new(1);
    for end in [5, 2] {
        assert_eq!((rng.range(5..end), rng.range(5..=end)), (5, 5));
        assert_eq!((rng.range(5.0..end as f32), rng.range(5.0..=end as f32)), (5.0, 5.0));
    }
    assert_eq!(rng.pick::<u8>(&[]), None);
}

#[test]
fn a_float_range_is_covered_and_never_gives_its_open_end() {
    assert_eq!(draws(|rng| rng.range(-2.0f32..2.0).floor() as i32), [-2, -1, 0, 1]);
    assert_eq!(draws(|rng| rng.range(1.0..1.0f32.next_up()).to_bits()), [1.0f32.to_bits()]);
}

#[test]
fn chances_directions_and_points_stay_in_bounds() {
    let mut rng = Rng::new(1);
    let area = Rect { min: vec2(10.0, 20.0), max: vec2(30.0, 25.0) };
    for _ in 0..1000 {
        let point = rng.point_in(area);
        assert_eq!(point, point.clamp(area.min, area.max));
        assert!(rng.direction().is_normalized() && rng.chance(1.0) && !rng.chance(0.0));
    }
    assert!((2300..2700).contains(&(0..10_000).filter(|_| rng.chance(0.25)).count()));
}
