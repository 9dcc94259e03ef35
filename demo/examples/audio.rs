//! Looping music with a cross-fade, and a sound whose pitch and pan follow the pointer.

use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Jukebox;

impl Scene for Jukebox {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load_all(["sound/title.ogg", "sound/stage.ogg", "sound/coin.wav"])?;
        cx.audio.set_music_volume(0.5);
        cx.audio.play_music("sound/title.ogg");
        cx.world.spawn((
            Transform::at(cx.screen.center()),
            Text::new("Click for a sound\nSpace changes the music").centered(),
        ));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(MouseButton::Left) {
            let place = cx.input.pointer() / cx.screen.size();
            cx.audio.play("sound/coin.wav").pan(place.x * 2.0 - 1.0).pitch(2.0 - 1.5 * place.y);
        }
        if cx.input.pressed(Key::Space) {
            let calm = cx.audio.music().is_some_and(|music| music == "sound/title.ogg");
            cx.audio.fade_to_music(if calm { "sound/stage.ogg" } else { "sound/title.ogg" }, 1.5);
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Audio", 640, 360).window_size(1280, 720), Jukebox)),
        phosphor2d_demo::BACKENDS,
    )
}
