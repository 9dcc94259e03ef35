//! What the keys and buttons do.

use phosphor2d::Input;
use phosphor2d::prelude::*;

pub fn bind(input: &mut Input) {
    input.bind_axis("x", Key::Left, Key::Right).bind_axis("x", Key::A, Key::D);
    input.bind_axis("y", Key::Up, Key::Down).bind_axis("y", Key::W, Key::S);
    input.bind_axis("x", PadButton::Left, PadButton::Right).bind_stick("x", PadAxis::LeftX);
    input.bind_axis("y", PadButton::Up, PadButton::Down).bind_stick("y", PadAxis::LeftY);
    input.bind("fire", Key::Space).bind("fire", PadButton::South).bind("fire", MouseButton::Left);
    input.bind("jump", Key::Space).bind("jump", Key::Up).bind("jump", Key::W).bind("jump", PadButton::South);
    input
        .bind("pause", Key::Escape)
        .bind("pause", Key::P)
        .bind("pause", PadButton::Start)
        .bind("pause", MouseButton::Right);
}
