//! Parents and children in the picture.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::sketch::*;

fn family(play: &mut Harness) -> [Entity; 3] {
    let world = play.world_mut();
    let root = world.spawn((Transform::xy(20.0, 20.0).rotated(std::f32::consts::FRAC_PI_2), Sprite::new("white")));
    let arm = world.spawn_child(root, (Transform::xy(10.0, 0.0).scaled(2.0),)).unwrap();
    [root, arm, world.spawn_child(arm, (Transform::xy(0.0, 3.0), Sprite::new("white"))).unwrap()]
}

#[test]
fn transforms_compose_from_the_root_down() {
    let mut play = blank(64, 64);
    let [_, _, hand] = family(&mut play);
    assert_near(shown(&mut play, hand).center(), vec2(14.0, 30.0));
    assert_near(shown(&mut play, hand).size(), vec2(8.0, 8.0));
    assert_near(play.with_context(|cx| cx.bounds(hand)).unwrap().center(), vec2(14.0, 30.0));
    assert_eq!(count(&play.screenshot(), Color::WHITE), 16 + 64);
}

#[test]
fn a_hidden_or_invisible_ancestor_hides_its_descendants() {
    let mut play = blank(64, 64);
    let [root, arm, hand] = family(&mut play);
    play.world_mut().insert(arm, Hidden);
    assert_eq!(drawn(&mut play), [root]);
    play.world_mut().remove::<Hidden>(arm);
    assert_eq!(drawn(&mut play), [root, hand]);
    play.world_mut().insert(root, Sprite::new("white").visible(false));
    assert_eq!(count(&play.screenshot(), Color::WHITE), 0);
}
