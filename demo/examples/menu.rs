//! A menu that the keyboard, the pointer and gamepads can all work.

use phosphor2d::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Item {
    Brightness,
    Scanlines,
    Quit,
}

#[derive(Clone, Debug)]
struct Settings {
    menu: Menu<Item>,
    brightness: f32,
}

impl Settings {
    fn new() -> Self {
        let menu = Menu::new(Rect::new(180.0, 110.0, 280.0, 36.0), 8.0)
            .slider(Item::Brightness, "Brightness", 0.2)
            .toggle(Item::Scanlines, "Scanlines", false)
            .button(Item::Quit, "Quit");
        Self { menu, brightness: 0.2 }
    }
}

impl Scene for Settings {
    fn update(&mut self, cx: &mut Context) -> Result {
        match self.menu.update(cx.input) {
            Some(MenuEvent::Slid(Item::Brightness, value)) => self.brightness = value,
            Some(MenuEvent::Toggled(Item::Scanlines, _)) => cx.effects.toggle(Monitor::new()),
            Some(MenuEvent::Chosen(Item::Quit) | MenuEvent::Back) => cx.scenes.quit(),
            _ => {}
        }
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(Color::BLACK.lerp(Color::GRAY, self.brightness));
    }

    fn render(&self, canvas: &mut Canvas) {
        self.menu.draw(canvas);
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Menu", 640, 360).window_size(1280, 720), Settings::new())),
        phosphor2d_demo::BACKENDS,
    )
}
