//! How the sticks and buttons on the screen look.

use glam::Vec2;

use super::Z;
use crate::canvas::Canvas;
use crate::canvas::shape::Shape;
use crate::color::Color;
use crate::input::touch::{Feeds, Touch};
use crate::text::Text;
use crate::view::Layer;

/// A stick's knob, as a share of its radius.
const KNOB: f32 = 0.45;

/// Light on dark and see-through, so that they show on anything and hide little.
pub(crate) fn draw(canvas: &mut Canvas, touch: &Touch) {
    for control in touch.controls.iter().filter(|control| control.visible) {
        let finger = touch.fingers().find(|finger| finger.control.is_some_and(|own| own.feeds == control.feeds));
        let light = Color::WHITE.faded(if finger.is_some() { 0.85 } else { 0.5 });
        let circle = |share: f32, color: Color| Shape::circle(control.radius * share, color).layer(Layer::Hud).z(Z);
        canvas.draw(&circle(1.0, Color::BLACK.faded(0.35)), control.center);
        canvas.draw(&circle(1.0, light).outline(control.radius / 20.0), control.center);
        if let Feeds::Axes(_) = control.feeds {
            let push = finger.map_or(Vec2::ZERO, |finger| control.offset(finger.position).clamp_length_max(1.0 - KNOB));
            canvas.draw(&circle(KNOB, light), control.center + push * control.radius);
        }
        if !control.label.is_empty() {
            let label = Text::new(control.label).size(control.radius).color(light).centered();
            canvas.draw(&label.layer(Layer::Hud).z(Z), control.center);
        }
    }
}
