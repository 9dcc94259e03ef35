//! What the HUD shows beside the score and the lives: banners, power-ups and the boss's strength.

use phosphor2d::prelude::*;

use super::boss;
use super::level::Progress;
use super::pickups::Pickup;
use super::ship::Ship;
use crate::SCREEN;
use crate::palette::{CYAN, GOLD, INK, NAVY, ORANGE, STEEL, WHITE};
use crate::ui::look::{LARGE, NORMAL, draw_bar, shadowed};

const BOSS_BAR: Rect = Rect::new(220.0, 13.0, 200.0, 6.0);

pub(super) fn draw(canvas: &mut Canvas) {
    let world = canvas.world();
    let (small, large, timer) = &world.resource::<Progress>().banner;
    if !timer.finished() {
        let opacity = (timer.progress().min(1.0 - timer.progress()) * 6.0).min(1.0);
        let accent = if world.find::<boss::Boss>().is_some() { ORANGE } else { CYAN };
        canvas.draw(&shadowed(small, NORMAL, accent.faded(opacity)).centered(), vec2(SCREEN.center().x, 62.0));
        canvas.draw(&shadowed(*large, LARGE, WHITE.faded(opacity)).centered(), vec2(SCREEN.center().x, 90.0));
    }
    if let Some(strength) = boss::strength(world) {
        draw_bar(canvas, BOSS_BAR.grown(2.0), STEEL);
        draw_bar(canvas, BOSS_BAR.grown(1.0), INK);
        draw_meter(canvas, BOSS_BAR, strength, ORANGE);
    }
    for ship in world.read::<&Ship>() {
        let running = [(Pickup::Spread, ship.spread), (Pickup::Rapid, ship.rapid)]
            .into_iter()
            .filter(|(_, timer)| !timer.finished());
        for ((pickup, timer), x) in running.zip([19.0, 43.0]) {
            canvas.draw(&pickup.icon().layer(Layer::Hud), vec2(x, 338.0));
            draw_meter(canvas, Rect::new(x - 9.0, 350.0, 18.0, 2.0), 1.0 - timer.progress(), GOLD);
        }
    }
}

fn draw_meter(canvas: &mut Canvas, area: Rect, share: f32, color: Color) {
    draw_bar(canvas, area, NAVY);
    draw_bar(canvas, Rect::from_corner(area.min, area.size() * vec2(share, 1.0)), color);
}
