//! The third level's weather.

use phosphor2d::prelude::*;
use phosphor2d::{Light, Sequence};

const GLOOM: Color = Color::hex(0x8088b8);
const LIGHTNING: Color = Color::hex(0xd8e4ff);
const DAWN: Color = Color::hex(0xffe4d0);
const RAIN: Color = Color::hex(0x9098b8);

/// Marks the entity with the sky's light and the rain.
#[derive(Clone, Debug)]
struct Storm;

pub(super) fn gather(cx: &mut Context) {
    let rain = ScrollingBackground::new("runner/rain.png", vec2(-90.0, 270.0)).tint(RAIN.faded(0.6));
    let lightning = Sequence::new()
        .wait(5.0)
        .tween(Tween::new(LIGHTNING, GLOOM, 0.9).ease(Ease::Out), set_daylight)
        .call(|cx| _ = cx.audio.play("sound/explode_big.wav").pitch(0.4).volume(0.4))
        .wait(4.0)
        .looping();
    cx.world.spawn((Storm, Light::ambient(GLOOM), rain.parallax(Vec2::ONE).layer(Layer::Game).z(2), lightning));
}

/// The rain stops, and the day breaks.
pub(super) fn clear_up() -> Sequence {
    let calm = |cx: &mut Context| -> Result {
        let storm = cx.world.entity::<Storm>()?;
        cx.world.remove::<Sequence>(storm);
        Ok(())
    };
    Sequence::new().call(calm).tween(Tween::new(0.0, 1.0, 2.5), |cx, day| {
        set_daylight(cx, GLOOM.lerp(DAWN, day));
        for mut rain in cx.world.query::<&mut ScrollingBackground>().with::<Storm>() {
            rain.tint = RAIN.faded(0.6 * (1.0 - day));
        }
    })
}

fn set_daylight(cx: &mut Context, color: Color) {
    cx.world.query::<&mut Light>().with::<Storm>().for_each(|mut light| light.color = color);
}
