//! The scenes that open and close the game: the camera closes in, and the hero talks to its base.

use phosphor2d::prelude::*;
use phosphor2d::{Anchor, Sequence, Style};

use super::storm;
use super::tuning::ZOOM;
use crate::palette::{CYAN, INK, WHITE};
use crate::ui::look::{NORMAL, SMALL, label, shadowed};

const CLOSE_ZOOM: f32 = 3.0;

/// Marks a scene's `Sequence`.
#[derive(Clone, Debug)]
struct Story;

/// A resource: the line that is being spoken.
#[derive(Clone, Debug)]
struct Speech {
    speaker: String,
    line: Text,
    is_typed: bool,
    is_heard: bool,
}

/// A resource: the last scene is over.
#[derive(Clone, Debug)]
struct Told;

pub(super) fn open(cx: &mut Context) -> Result {
    let talk = talk(cx, "runner/intro.ron")?;
    cx.world.spawn((Story, zoom(ZOOM, CLOSE_ZOOM).then(talk).then(zoom(CLOSE_ZOOM, ZOOM))));
    Ok(())
}

pub(super) fn close(cx: &mut Context) -> Result {
    let scene = Sequence::new().together([talk(cx, "runner/ending.ron")?, storm::clear_up(), zoom(ZOOM, CLOSE_ZOOM)]);
    cx.world.spawn((Story, scene.call(|cx| cx.world.insert_resource(Told))));
    Ok(())
}

pub(super) fn is_playing(world: &World) -> bool {
    is_told(world) || world.read::<&Sequence>().with::<Story>().next().is_some()
}

pub(super) fn is_told(world: &World) -> bool {
    world.resources().get::<Told>().is_some()
}

fn zoom(from: f32, to: f32) -> Sequence {
    Sequence::new().tween(Tween::new(from, to, 0.8).ease(Ease::InOut), |cx, zoom| cx.camera.zoom = zoom)
}

fn talk(cx: &mut Context, file: &str) -> Result<Sequence> {
    let mut talk = Sequence::new();
    for (speaker, words) in cx.assets.load_data::<Vec<(String, String)>>(file)?.clone() {
        talk = talk.call(move |cx| speak(cx, &speaker, &words)).until(|cx| cx.world.resource::<Speech>().is_heard);
    }
    Ok(talk.call(|cx| _ = cx.world.resources_mut().remove::<Speech>()))
}

fn speak(cx: &mut Context, speaker: &str, words: &str) {
    let jump = cx.input.hint("jump").unwrap_or("the right button".to_owned());
    let line = shadowed(words, NORMAL, WHITE).markup().fill("jump", jump);
    cx.world.insert_resource(Speech { speaker: speaker.to_owned(), line, is_typed: false, is_heard: false });
}

/// Shows the line, and lets the player go on or skip the rest.
pub(super) fn show(cx: &mut Context) {
    if let Some(speech) = cx.world.resources_mut().get_mut::<Speech>() {
        cx.ui.panel(Style::column().anchor(Anchor::Bottom).margin(52.0).size(500.0, 84.0));
        cx.ui.label(label(&speech.speaker, SMALL, CYAN));
        // The press that hurries a line does not end it too.
        speech.is_heard = speech.is_typed && (cx.input.pressed("fire") || cx.input.pressed(Key::Enter));
        speech.is_typed = cx.ui.typewriter(speech.line.clone());
        cx.ui.end();
    }
    let skip = cx.input.hint("pause").map_or("Skip".to_owned(), |button| format!("Skip: {button}"));
    let corner = Style::column().anchor(Anchor::BottomRight).margin(8.0).padding(14.0, 10.0).pointer_only();
    if cx.ui.style(corner).button(label(skip, NORMAL, WHITE).outline(2.0, INK)) || cx.input.pressed("pause") {
        cx.world.query::<&mut Sequence>().with::<Story>().for_each(|mut story| story.skip());
    }
}
