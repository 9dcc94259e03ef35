//! Words that announce what comes, and fade.

use phosphor2d::Sequence;
use phosphor2d::prelude::*;

use super::look::{LARGE, shadowed};
use crate::SCREEN;
use crate::palette::WHITE;

pub fn show(cx: &mut Context, words: &str) {
    let banner = cx.world.spawn((Transform::xy(SCREEN.center().x, 80.0), shadowed(words, LARGE, WHITE).centered()));
    let fade = move |cx: &mut Context, opacity: f32| -> Result {
        cx.world.require_mut::<Text>(banner)?.color = WHITE.faded(opacity);
        Ok(())
    };
    let life = Sequence::new().wait(2.0).tween(Tween::new(1.0, 0.0, 0.6), fade);
    cx.world.insert(banner, life.call(move |cx| _ = cx.world.despawn(banner)));
}
