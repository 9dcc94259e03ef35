//! From the simulation to a frame, and to sound.

mod ancestry;
pub(crate) mod bounds;
mod brightness;
pub(crate) mod hidden;
pub(crate) mod inputs;
mod poses;
mod previous;
mod scenes;
mod shown;
pub(crate) mod sound;
mod sprite_order;
mod sprite_store;
mod sprites;
#[cfg(test)]
mod tests;
mod texts;
mod world_painter;

use glam::{IVec2, UVec2, Vec2};

use self::inputs::{FrameInputs, Overlay, ShownScene};
use self::scenes::ScenePainter;
use crate::canvas::commands::DrawCommand;
use crate::canvas::draw_state::DrawTarget;
use crate::canvas::painter::Painter;
use crate::diagnostics::Diagnostics;
use crate::effects::Effect;
use crate::error::Result;
use crate::frame::Frame;
use crate::image::Image;
use crate::view::scaling::{Placement, Scaling};

/// How a run is shown. The simulation sees none of it.
pub(crate) struct Display {
    pub scaling: Scaling,
    /// In physical pixels.
    pub window: UVec2,
    /// Where the backend last said that the window is.
    pub position: Option<IVec2>,
    pub minimized: bool,
    pub backend: String,
    /// Whether the renderer is GL that runs on the CPU.
    pub is_software_gl: bool,
    /// Shown in place of the game's effects.
    pub effects: Option<Vec<Effect>>,
}

impl Display {
    pub fn resize(&mut self, size: UVec2) {
        self.window = size.min(UVec2::splat(Image::MAX_SIDE));
    }

    pub fn placement(&self, screen: Vec2) -> Placement {
        Placement::new(self.scaling, screen, self.window)
    }

    /// A pixel-art camera needs the window's own pixels to shift its picture by, whatever the scaling.
    fn drawn_placement(&self, inputs: &FrameInputs) -> Placement {
        let placement = self.placement(inputs.screen);
        Placement { target: if inputs.pixel_art { placement.viewport.size() } else { placement.target }, ..placement }
    }
}

/// Builds frames, and keeps what lasts from one to the next.
pub(crate) struct Presenter {
    pub display: Display,
    painter: Painter,
    /// Draws frames that are only looked at, so that the renderer misses no upload.
    inspector: Option<Box<Painter>>,
    diagnostics: Diagnostics,
}

impl Presenter {
    pub fn new(scaling: Scaling, window: UVec2, diagnostics: Diagnostics) -> Self {
        let display = Display {
            scaling,
            window,
            position: None,
            minimized: false,
            backend: "headless".to_owned(),
            is_software_gl: false,
            effects: None,
        };
        Self { display, painter: Painter::new(diagnostics.clone(), false), inspector: None, diagnostics }
    }

    /// The picture `alpha` of the way through the last tick, with whatever `overlay` draws on top.
    pub fn frame<'a>(
        &mut self,
        inputs: FrameInputs,
        scenes: impl Iterator<Item = ShownScene<'a>>,
        alpha: f32,
        overlay: Option<&Overlay>,
    ) -> Result<&Frame> {
        let seconds = (inputs.tick as f64 + f64::from(alpha) - 1.0) / f64::from(inputs.tick_rate);
        self.painter.begin(inputs.assets, seconds.max(0.0));
        let display = &self.display;
        if display.window.min_element() > 0 {
            scene_painter(display, inputs, alpha).draw_all(&mut self.painter, scenes, overlay)?;
            let effects = display.effects.as_ref().unwrap_or(&inputs.effects.chain);
            self.painter.finish(inputs.assets, effects, display.drawn_placement(&inputs), display.window);
            if display.is_software_gl {
                self.painter.simplify();
            }
        }
        Ok(&self.painter.frame)
    }

    /// What [`frame`](Self::frame) would draw, from back to front.
    pub fn draw_commands<'a>(
        &mut self,
        inputs: FrameInputs,
        scenes: impl Iterator<Item = ShownScene<'a>>,
        alpha: f32,
    ) -> Result<Vec<DrawCommand>> {
        let inspector = self.inspector.get_or_insert_with(|| Box::new(Painter::new(self.diagnostics.clone(), true)));
        inspector.begin(inputs.assets, 0.0);
        scene_painter(&self.display, inputs, alpha).draw_all(inspector, scenes, None)?;
        Ok(inspector.list.sorted_commands())
    }

    /// Forgets what the renderer has been sent.
    pub fn reset_renderer(&mut self) {
        self.painter = Painter::new(self.diagnostics.clone(), false);
    }

    /// Those of the last frame.
    pub fn draw_calls(&self) -> usize {
        self.painter.frame.draw_calls()
    }
}

fn scene_painter<'a>(display: &'a Display, inputs: FrameInputs<'a>, alpha: f32) -> ScenePainter<'a> {
    let placement = display.drawn_placement(&inputs);
    let target = DrawTarget { size: placement.screen, pixels: placement.target };
    ScenePainter { inputs, target, alpha, backend: &display.backend, window: display.window }
}
