//! The scene that opens a new game: the camera closes in, and the hero gets its orders.

use phosphor2d::prelude::*;

use super::tuning::ZOOM;
use crate::palette::{CYAN, INK, WHITE};
use crate::ui::look::{NORMAL, SMALL, label, shadowed};

const FILE: &str = "runner/intro.ron";
const CLOSE_ZOOM: f32 = 3.0;
const GRAPHEMES_PER_SECOND: f32 = 45.0;

/// A resource: the line that is being spoken.
#[derive(Clone, Debug)]
struct Speech {
    speaker: String,
    line: Text,
    typed: f32,
}

pub(super) fn start(cx: &mut Context) -> Result {
    let lines: &Vec<(String, String)> = cx.assets.load_data(FILE)?;
    let zoom =
        |from, to| Sequence::new().tween(Tween::new(from, to, 0.8).ease(Ease::InOut), |cx, zoom| cx.camera.zoom = zoom);
    let talk = lines.iter().cloned().fold(Sequence::new(), |talk, (speaker, words)| {
        talk.call(move |cx| speak(cx, &speaker, &words)).until(is_heard)
    });
    let hush = |cx: &mut Context| _ = cx.world.resources_mut().remove::<Speech>();
    cx.world.spawn((zoom(ZOOM, CLOSE_ZOOM).then(talk).call(hush).then(zoom(CLOSE_ZOOM, ZOOM)),));
    Ok(())
}

pub(super) fn is_playing(world: &World) -> bool {
    world.count::<Sequence>() > 0
}

fn speak(cx: &mut Context, speaker: &str, words: &str) {
    let jump = cx.input.hint("jump").unwrap_or("the right button".to_owned());
    let line = shadowed(words, NORMAL, WHITE).markup().fill("jump", jump);
    cx.world.insert_resource(Speech { speaker: speaker.to_owned(), line, typed: 0.0 });
}

/// Types the line on. One press shows all of it, and the next ends it.
fn is_heard(cx: &mut Context) -> bool {
    let goes_on = cx.input.pressed("fire") || cx.input.pressed(Key::Enter);
    let speech: &mut Speech = cx.world.resource_mut();
    let length = speech.line.graphemes() as f32;
    let was_whole = speech.typed >= length;
    speech.typed = if goes_on { length } else { speech.typed + GRAPHEMES_PER_SECOND * cx.time.dt() };
    goes_on && was_whole
}

/// Shows the line, and lets the player skip the rest.
pub(super) fn show(cx: &mut Context) {
    if let Some(Speech { speaker, line, typed }) = cx.world.resources().get() {
        cx.ui.panel(Style::column().anchor(Anchor::Bottom).margin(52.0).size(500.0, 84.0));
        cx.ui.label(label(speaker, SMALL, CYAN));
        cx.ui.label(line.clone().reveal(*typed as usize));
        cx.ui.end();
    }
    let skip = cx.input.hint("pause").map_or("Skip".to_owned(), |button| format!("Skip: {button}"));
    let corner = Style::column().anchor(Anchor::BottomRight).margin(8.0).padding(14.0, 10.0).pointer_only();
    if cx.ui.style(corner).button(label(skip, NORMAL, WHITE).outline(2.0, INK)) || cx.input.pressed("pause") {
        cx.world.query::<&mut Sequence>().for_each(|mut story| story.skip());
    }
}
