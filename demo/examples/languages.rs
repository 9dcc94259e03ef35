//! Words its HUD from `assets/examples/languages.ron`. Space takes the next language.

use phosphor2d::Wording;
use phosphor2d::prelude::*;

#[derive(serde::Deserialize)]
struct Language {
    name: String,
    score: String,
    lives: String,
    hint: String,
}

#[derive(Clone, Debug, Default)]
struct Languages {
    chosen: usize,
    hint: Text,
}

impl Scene for Languages {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.world.spawn((Transform::xy(16.0, 8.0), Text::default(), Score(1200)));
        cx.world.spawn((Transform::xy(16.0, 40.0), Text::default(), Lives { current: 2, max: 3 }));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let all: &Vec<Language> = cx.assets.load_data("examples/languages.ron")?;
        self.chosen += usize::from(cx.input.pressed(Key::Space));
        let words = all.iter().cycle().nth(self.chosen).ok_or("the file has no language")?;
        cx.world.insert(cx.world.entity::<Score>()?, Wording::new(&words.score));
        cx.world.insert(cx.world.entity::<Lives>()?, Wording::new(&words.lives));
        self.hint = Text::new(&words.hint).markup().span(&format!("\n{}", words.name), Color::GRAY).centered();
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.draw(&self.hint, canvas.size() / 2.0);
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Languages", 640, 360).window_size(1280, 720), Languages::default())),
        phosphor2d_demo::BACKENDS,
    )
}
