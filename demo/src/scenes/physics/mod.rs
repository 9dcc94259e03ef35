//! A toy for the physics add-on: a stack, a rope bridge and other things to drag with the pointer.

pub(crate) mod bot;
mod things;

use phosphor2d::collision::ALL_LAYERS;
use phosphor2d::prelude::*;
use phosphor2d_physics::{JointEnd, Physics, RigidContactBegan, Rope, Spring, body_at};

use crate::palette::{CREAM, CYAN, SLATE, STEEL};
use crate::ui::Game;
use crate::ui::look::{SMALL, label};
use crate::ui::pause::Pause;
use crate::{SCREEN, controls, settings};

/// A hit at this speed or more knocks and raises dust, in units a second.
const HARD_HIT: f32 = 160.0;

/// The most that the grip stretches, which limits its pull.
const REACH: f32 = 48.0;

/// The plugin that [`Playground`] needs.
pub fn plugin() -> Physics {
    Physics::new(vec2(0.0, 600.0))
}

/// The toy.
#[derive(Clone, Debug)]
pub struct Playground;

/// Marks the spring between the pointer and what it holds.
#[derive(Clone, Debug)]
struct Grip;

impl Scene for Playground {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio.fade_to_music("sound/title.ogg", 0.5);
        let hint = label("Drag anything. R starts again.", SMALL, STEEL);
        cx.world.spawn((Transform::xy(10.0, 8.0), hint));
        things::spawn(cx.world)
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule.add(settings::toggle_effects).add(drag).add_late(raise_dust);
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::R) {
            cx.scenes.replace_all(Self);
        }
        controls::offer_touch(cx, Game::Physics);
        Pause::on_request(cx, Game::Physics);
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.draw(&Sprite::new("runner/sky.png"), canvas.size() / 2.0);
    }

    fn render(&self, canvas: &mut Canvas) {
        let world = canvas.world();
        world.read::<&Rope>().for_each(|rope| draw_cord(canvas, rope.shown(canvas), CREAM));
        world.read::<&Spring>().for_each(|spring| draw_cord(canvas, spring.shown(canvas), CYAN));
    }
}

fn drag(cx: &mut Context) -> Result {
    let pointer = SCREEN.clamp(cx.input.pointer());
    if let Ok(grip) = cx.world.entity::<Grip>() {
        let held = cx.world.require::<Spring>(grip)?.ends[1].position(cx.world).unwrap_or(pointer);
        cx.world.require_mut::<Spring>(grip)?.ends[0].point = held.move_towards(pointer, REACH);
        if !cx.input.held(MouseButton::Left) {
            cx.world.despawn(grip);
        }
    } else if cx.input.pressed(MouseButton::Left)
        && let Some(body) = body_at(cx.world, pointer, ALL_LAYERS)
    {
        let handle = JointEnd::at(cx.world, body, pointer);
        cx.world.spawn((Grip, Spring::new(pointer, handle, 0.0).frequency(4.0).damping(1.0)));
    }
    Ok(())
}

fn raise_dust(cx: &mut Context) {
    let dust = Emitter::new().speed(10.0..=50.0).lifetime(0.2..=0.5).sizes(2.0, 1.0).colors(STEEL, SLATE);
    for hit in cx.world.events::<RigidContactBegan>().into_iter().filter(|hit| hit.speed >= HARD_HIT) {
        cx.particles.burst(&dust, hit.point, 6);
        cx.audio.play("sound/hit.wav").volume((hit.speed / (4.0 * HARD_HIT)).min(0.7)).pitch(0.6).at(hit.point);
    }
}

fn draw_cord(canvas: &mut Canvas, ends: Option<[Vec2; 2]>, color: Color) {
    if let Some([from, to]) = ends {
        canvas.draw(&Shape::line(from, to, 1.0, color), Vec2::ZERO);
    }
}
