//! The UI.

mod controls;
mod dialogue;
mod focus;
mod layout;
mod scrolling;

use phosphor2d::DrawKind;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::fixtures::note;

#[derive(Clone, Debug, Default, PartialEq)]
struct Values {
    on: bool,
    amount: f32,
    number: usize,
    line: String,
}

#[derive(Clone, Debug)]
struct Form(fn(&mut Context, &mut Values), Values);

impl Scene for Form {
    fn update(&mut self, cx: &mut Context) -> Result {
        (self.0)(cx, &mut self.1);
        Ok(())
    }

    fn shows_below(&self) -> bool {
        true
    }
}

/// A 400×300 screen, after its first tick.
fn form(describe: fn(&mut Context, &mut Values)) -> Harness {
    let mut play = Harness::for_scene(400, 300, Form(describe, Values::default()));
    play.step(1);
    play
}

fn values(play: &Harness) -> &Values {
    &play.scene::<Form>().1
}

/// Adds a button that notes its name.
fn button(cx: &mut Context, name: impl ToString) {
    if cx.ui.button(name.to_string()) {
        note(name.to_string());
    }
}

#[track_caller]
fn place_of(play: &mut Harness, words: &str) -> Rect {
    let is_it = |kind: &DrawKind| matches!(kind, DrawKind::Text { content, .. } if content == words);
    play.draw_commands().into_iter().find(|command| is_it(&command.kind)).expect("it is drawn").bounds
}

/// The shapes of one colour.
fn boxes(play: &mut Harness, wanted: Color) -> Vec<Rect> {
    let is_it = |kind: &DrawKind| matches!(kind, DrawKind::Shape { color, .. } if *color == wanted);
    play.draw_commands().into_iter().filter(|command| is_it(&command.kind)).map(|command| command.bounds).collect()
}

/// Where the focus is after each press.
fn walk<C: phosphor2d::Control + Copy>(play: &mut Harness, presses: &[C]) -> String {
    presses.iter().map(|&press| play.press(press).focused().unwrap().to_owned()).collect::<Vec<_>>().join(" ")
}
