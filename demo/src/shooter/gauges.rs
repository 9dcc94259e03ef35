//! What the HUD shows beside the score and the lives: banners, power-ups and the boss's strength.

use phosphor2d::prelude::*;

use super::boss;
use super::level::Progress;
use super::pickups::Pickup;
use super::ship::{Ship, TINTS};
use crate::SCREEN;
use crate::palette::{CYAN, GOLD, INK, NAVY, ORANGE, STEEL, WHITE};
use crate::ui::look::{LARGE, NORMAL, SMALL, draw_bar, shadowed};

const BOSS_BAR: Rect = Rect::new(220.0, 13.0, 200.0, 6.0);
const POINTING_SECONDS: f32 = 5.0;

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
    for (entity, ship) in world.read::<(Entity, &Ship)>() {
        // Online, each player sees only their own.
        match canvas.player() {
            None => draw_powers(canvas, ship, ship.pilot),
            Some(player) if player == ship.pilot => {
                draw_powers(canvas, ship, 0);
                point_out(canvas, entity, TINTS[player]);
            }
            Some(_) => {}
        }
    }
}

fn draw_powers(canvas: &mut Canvas, ship: &Ship, place: usize) {
    let running =
        [(Pickup::Spread, ship.spread), (Pickup::Rapid, ship.rapid)].into_iter().filter(|(_, timer)| !timer.finished());
    for ((pickup, timer), x) in running.zip([19.0, 43.0].map(|x| x + 72.0 * place as f32)) {
        canvas.draw(&pickup.icon().layer(Layer::Hud), vec2(x, 338.0));
        draw_meter(canvas, Rect::new(x - 9.0, 350.0, 18.0, 2.0), 1.0 - timer.progress(), GOLD);
    }
}

/// Tells a player, as the game begins, which ship is theirs.
fn point_out(canvas: &mut Canvas, ship: Entity, color: Color) {
    let opacity = (POINTING_SECONDS - canvas.time().elapsed() as f32).min(1.0);
    if let Some(ship) = canvas.interpolated(ship).filter(|_| opacity > 0.0) {
        canvas.draw(&shadowed("YOU", SMALL, color.faded(opacity)).centered(), ship.position - Vec2::Y * 18.0);
    }
}

fn draw_meter(canvas: &mut Canvas, area: Rect, share: f32, color: Color) {
    draw_bar(canvas, area, NAVY);
    draw_bar(canvas, Rect::from_corner(area.min, area.size() * vec2(share, 1.0)), color);
}
