//! Makes a finished frame cheaper for GL that runs on the CPU, where each pixel and each instruction of a shader
//! counts. On a GPU, looking through the quads would cost more than it saves.

use glam::Vec2;

use crate::effects::programs::{Job, Programs};
use crate::frame::program::ProgramKey;
use crate::frame::quad::Quad;
use crate::frame::{Filter, Frame};
use crate::math::rect::Rect;

/// In pixels to a texel. An upright quad's edges are at least 1/64 px from any pixel's centre, and up to this scale
/// that is further than rounding and the bias of nearest sampling can move a sample.
const MAX_SCALE: f32 = 8.0;

pub(super) fn simplify(frame: &mut Frame, programs: &mut Programs) {
    skip_the_copy(frame);
    use_plain_program(frame, programs);
}

/// A scene that would only be copied to the window, pixel for pixel, is drawn there at once.
fn skip_the_copy(frame: &mut Frame) {
    let [.., scene, present] = &mut frame.passes[..] else { return };
    let shown = frame.quads[frame.batches[present.batches.start].instances()][0].bounds();
    let is_whole = scene.size == present.size && shown == Rect::from_corner(Vec2::ZERO, present.size.as_vec2());
    if scene.name == "scene" && is_whole {
        scene.target = None;
        // The window's rows count from the bottom.
        for batch in &mut frame.batches[scene.batches.clone()] {
            batch.clip.y = (scene.size.y as u16).saturating_sub(batch.clip.y + batch.clip.height);
        }
        frame.passes.pop();
    }
}

/// For the batches that need no clamp and no flash.
fn use_plain_program(frame: &mut Frame, programs: &mut Programs) {
    for index in 0..frame.batches.len() {
        let batch = &frame.batches[index];
        let view = batch.view.matrix2;
        let is_upright = view.x_axis.y == 0.0 && view.y_axis.x == 0.0;
        // A kept map is not looked through in every frame.
        let may_be_plain = batch.program == ProgramKey::SPRITE && frame.lasting_key(batch).is_none();
        // The usual program can also take the nearest texels of a linear texture.
        let is_nearest = frame.texture(batch.textures[0]).is_some_and(|texture| texture.filter == Filter::Nearest);
        let scale = Vec2::new(view.x_axis.x, view.y_axis.y);
        if may_be_plain && is_upright && is_nearest && frame.quads_of(batch).iter().all(|quad| is_plain(quad, scale)) {
            frame.batches[index].program = programs.plain(frame, Job::PlainSprite);
        }
    }
}

fn is_plain(quad: &Quad, scale: Vec2) -> bool {
    let [across, down] = quad.axes;
    let pixels = (Vec2::new(across.x, down.y) * scale).abs();
    let texels = Vec2::new(quad.source[2].into(), quad.source[3].into());
    // A quad with no texture passes only if it has no area either.
    across.y == 0.0
        && down.x == 0.0
        && quad.flash.a == 0
        && !quad.is_triangle()
        && pixels.cmple(texels * MAX_SCALE).all()
}
