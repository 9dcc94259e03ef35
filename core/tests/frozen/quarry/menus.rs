//! The title, and the pause that hands a result back.

use phosphor2d::prelude::*;

use super::level::Level;
use super::witness;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Item {
    Volume,
    Glow,
    Play,
}

#[derive(Clone, Debug)]
pub struct Title(Menu<Item>);

impl Title {
    pub fn new() -> Self {
        let menu = Menu::new(Rect::new(58.0, 60.0, 140.0, 18.0), 4.0).slider(Item::Volume, "Music", 0.5);
        Self(menu.toggle(Item::Glow, "Glow", false).button(Item::Play, "Play"))
    }
}

impl Scene for Title {
    fn init(&mut self, cx: &mut Context) -> Result {
        super::prepare(cx)?;
        let best: i64 = cx.saves.load("progress")?.unwrap_or_default().get_or("best", 0);
        witness(cx, best);
        cx.world.spawn((Transform::xy(128.0, 28.0), Text::new(format!("Quarry\nbest {best}")).size(16.0).centered()));
        cx.audio.fade_to_music("music.ogg", 0.4);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        match self.0.update(cx.input) {
            Some(MenuEvent::Slid(_, volume)) => cx.audio.set_music_volume(volume),
            Some(MenuEvent::Toggled(..)) => cx.effects.toggle(Bloom::new().threshold(0.6)),
            Some(MenuEvent::Chosen(_)) => cx.scenes.fade(0.4).switch(Level::default()),
            _ => {}
        }
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(Color::hex(0x202838));
    }

    fn render(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0);
    }
}

#[derive(Clone, Debug)]
pub struct Pause;

impl Scene for Pause {
    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Escape) {
            cx.scenes.pop_with(cx.time.elapsed());
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        let panel = Sprite::new("panel.png").tint(Color::WHITE.faded(0.8)).layer(Layer::Hud);
        canvas.draw_nine_slice(&panel, &NineSlice::new(vec2(120.0, 44.0), 4), canvas.size() / 2.0);
        canvas
            .draw(&Text::new("PAUSED").font("pixel.ttf").size(16.0).centered().layer(Layer::Hud), canvas.size() / 2.0);
    }

    fn shows_below(&self) -> bool {
        true
    }
}
