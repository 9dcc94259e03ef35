//! The first screen: a form, before a level from LDtk.

use phosphor2d::prelude::*;
use phosphor2d::{Anchor, Style};

use super::cliff::Cliff;
use super::{Profile, witness};

#[derive(Clone, Debug, Default)]
pub struct Camp {
    profile: Profile,
    pace: usize,
    is_brave: bool,
}

impl Scene for Camp {
    fn init(&mut self, cx: &mut Context) -> Result {
        self.profile = cx.saves.load_value("profile")?.unwrap_or_default();
        let is_gone = cx.saves.load("old")?.is_none();
        witness(cx, (is_gone, self.profile.visits.len()));
        let level = cx.map("tree.ldtk")?;
        cx.world.spawn((Transform::IDENTITY, MapView::new("tree.ldtk").only("Look")));
        for object in level.objects() {
            witness(cx, (object.class.as_str(), object.position));
        }
        cx.camera.zoom = 0.5;
        cx.camera.center = vec2(300.0, 500.0);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.ui.panel(Style::column().anchor(Anchor::Right).width(170.0).padding(10.0, 8.0));
        let greeting = cx.ui.text("Hail, [color=#ffc145]{name}[/] [icon=coin.png 0 0 12 12]").markup();
        let greeting = greeting.fill("name", &self.profile.name).outline(1.0, Color::BLACK);
        cx.ui.label(greeting.reveal(cx.time.tick() as usize / 2));
        cx.ui.field("Name", &mut self.profile.name, 12);
        cx.ui.slider("Volume", &mut self.profile.volume, 0.0..=1.0);
        cx.ui.choice("Pace", &mut self.pace, &["Slow", "Fast"]);
        cx.ui.toggle("Brave", &mut self.is_brave);
        cx.ui.binding("Dig", "dig", cx.input);
        if cx.ui.button("Climb") {
            self.profile.visits.push((cx.input.pointer(), Some(Color::CYAN)));
            cx.saves.store_value("profile", &self.profile)?;
            cx.audio.set_bus_volume("effects", self.profile.volume);
            cx.scenes.fade(0.2).switch(Cliff::new(1));
        }
        witness(cx, (cx.input.name(Key::W), cx.window.is_fullscreen()));
        witness(cx, (self.pace, self.is_brave, self.profile.volume));
        Ok(())
    }
}
