//! The state hash. Saved replays break if a pinned value changes.

use phosphor2d::{StateHash, StateHasher, World, vec2};

fn hash(value: impl StateHash) -> u64 {
    StateHasher::default().add(&value).finish()
}

#[test]
fn the_hashes_of_fixed_values_never_change() {
    assert_eq!(hash(0u8), 0xe220_a839_7b1d_cdaf);
    assert_eq!(hash(-1i32), 0xde0a_564c_bcd0_60c4);
    assert_eq!(hash(vec2(1.5, -2.0)), 0xe806_5a13_dc41_d1d3);
    assert_eq!(hash("ab"), 0x33bb_ecaa_be3e_a3f6);
    assert_eq!(hash((true, Some(7u64), None::<u8>)), 0x71b2_a913_c735_2f16);
    assert_eq!(hash(World::new().spawn(())), 0x19ba_2418_afbb_fae1);
}

#[test]
fn what_platforms_disagree_on_makes_no_difference() {
    assert_eq!(hash(0.0f32), hash(-0.0f32));
    assert_eq!(hash(f32::NAN), hash(-f32::NAN));
    assert_eq!(hash(7usize), hash(7u32));
}

#[test]
fn order_and_grouping_make_a_difference() {
    assert_ne!(hash((1, 2)), hash((2, 1)));
    assert_ne!(hash(("ab", "c")), hash(("a", "bc")));
}

#[test]
fn the_macro_hashes_the_listed_fields_in_order() {
    struct Ship {
        lives: u8,
        score: u32,
        _flash: f32,
    }
    phosphor2d::state_hash!(Ship { lives, score, .. });
    assert_eq!(hash(Ship { lives: 3, score: 40, _flash: 0.5 }), hash((3, 40)));
}
