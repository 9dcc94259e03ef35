//! Tags and user data as events, and slices.

use super::writer::*;
use crate::AnimationEvent;
use crate::prelude::*;
use crate::testing::Harness;

#[derive(Clone, Debug)]
struct Empty;

impl Scene for Empty {}

/// Four frames of 8×4, of about six ticks each.
fn playing(tag: &str) -> Harness {
    let tags = tags(&[("attack", 0, 2, 0, 1), ("hit", 1, 1, 0, 0), ("recover", 2, 3, 0, 0)]);
    let sword = slice("sword", &[[1, 5, 1, 3, 2, 1, 0], [2, 0, 0, 0, 0, 0, 0]]);
    let first =
        vec![layer(), user_data("of a layer"), tags, user_data("shout"), user_data(""), user_data("sigh"), sword];
    let frames = [first, vec![], vec![cel(0, &[0; 4]), user_data(" step ")], vec![]];
    let bytes: &[u8] = file([8, 4], 32, 1, &frames).leak();
    let mut play = Harness::new(move |_| {
        let assets = crate::EmbeddedAssets::new(vec![("a.ase", bytes)].leak());
        Ok(Engine::new(Config::default().assets(assets), Empty))
    });
    play.with_context(|cx| {
        cx.assets.load("a.ase").unwrap();
        let animation = Animation::new(cx.assets.clip("a.ase", tag).unwrap());
        cx.world.spawn((animation.sprite(), animation));
    });
    play
}

fn heard(tag: &str, ticks: u64) -> Vec<String> {
    let mut play = playing(tag);
    let read = |world: &mut World| world.events::<AnimationEvent>();
    let mut names = Vec::new();
    for _ in 0..ticks {
        names.extend(play.world_mut().run(read).iter().map(|event| event.name().to_owned()));
        play.step(1);
    }
    names
}

#[test]
fn a_clip_sends_the_tags_within_it_and_the_user_data_of_its_tags_and_cels() {
    assert_eq!(heard("attack", 60), ["shout", "hit", "step"]);
    assert_eq!(heard("recover", 20), ["sigh", "step", "sigh", "step"]);
    assert_eq!(heard("", 20), ["attack", "shout", "hit", "recover", "sigh", "step"]);
}

#[test]
fn a_slice_follows_its_keys_and_the_sprites_origin_and_flip() {
    let mut play = playing("attack");
    let sword = |play: &Harness, sprite: Sprite| play.single::<Animation>().slice("sword", &sprite);
    let sprite = *play.single::<Sprite>();
    assert_eq!(sword(&play, sprite), None);

    let plain = sword(play.step(8), sprite).unwrap();
    assert_eq!((plain.area, plain.pivot), (Rect::new(1.0, -1.0, 3.0, 2.0), vec2(2.0, -1.0)));
    assert_eq!(sword(&play, sprite.flip_x(true)).unwrap().area, Rect::new(-4.0, -1.0, 3.0, 2.0));
    assert_eq!(sword(&play, sprite.origin(plain.origin)).unwrap().pivot, Vec2::ZERO);
    assert_eq!(sword(play.step(6), sprite), None);
}
