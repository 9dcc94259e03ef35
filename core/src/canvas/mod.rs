//! Drawing: what a scene is given in `clear` and `render`, and how draws become sorted batches.

pub(crate) mod atlas;
pub(crate) mod commands;
pub(crate) mod draw_state;
mod glyphs;
mod grid;
mod lighting;
pub(crate) mod list;
mod mesh;
pub(crate) mod painter;
pub(crate) mod quad_writer;
pub(crate) mod rank;
pub(crate) mod shape;
mod shape_quads;
mod software_gl;
mod sort;
mod spare_targets;
pub(crate) mod sprite;
pub(crate) mod styling;
mod text;

use std::fmt;

use glam::{Affine2, UVec2, Vec2};

use self::commands::DrawKind;
use self::draw_state::{DrawState, DrawTarget, Projection};
use self::list::Item;
use self::quad_writer::{DrawOrigin, QuadWriter};
use self::rank::{DrawStep, Rank, Section};
use self::shape::Shape;
use self::sprite::{NineSlice, Sprite};
use self::styling::Styling;
use crate::assets::{Assets, TextureId};
use crate::color::Color;
use crate::ecs::entity::Entity;
use crate::ecs::resources::Resources;
use crate::ecs::services::Services;
use crate::ecs::world::{SERIAL_LIMIT, World};
use crate::effects::material::Material;
use crate::effects::passes::Target;
use crate::light::Light;
use crate::math::rect::Rect;
use crate::math::transform::Transform;
use crate::text::Text;
use crate::time::Time;
use crate::view::{Layer, View};

/// What a canvas leaves for the engine to do.
#[derive(Default)]
pub(crate) struct Requests {
    /// A state for each time that the current scene's world is to be drawn, and the texture it draws into.
    pub worlds: Vec<(DrawState, Option<TextureId>)>,
    textures: Vec<Target>,
    /// The sections of the drawings into textures that have begun and not ended.
    open_sections: Vec<Section>,
    backdrop: Option<OpeningFill>,
    draws: u32,
}

/// A fill that comes before all else and covers the screen, so that the pass can start with its colour.
#[derive(Clone, Copy)]
struct OpeningFill {
    color: Color,
    item: Item,
    projection: Projection,
}

impl Requests {
    fn clear(&mut self) {
        self.worlds.clear();
        self.textures.clear();
        self.backdrop = None;
        self.draws = 0;
    }
}

/// Gives the transform in the world with which an entity is drawn in this frame.
pub(crate) type Interpolated<'a> = &'a dyn Fn(&World, Entity) -> Option<Transform>;

/// What a scene can read while it draws.
#[derive(Clone, Copy)]
pub(crate) struct DrawContext<'a> {
    pub world: &'a World,
    pub services: &'a Services,
    pub shared: &'a Resources,
    pub time: &'a Time,
    pub alpha: f32,
    pub interpolated: Interpolated<'a>,
    pub camera: View,
    pub player: Option<usize>,
    pub backend: &'a str,
    pub window: UVec2,
}

/// A [`Sprite`], a [`Shape`], a [`Text`] or a [`Light`]. This trait is sealed.
pub trait Drawable: Draw {}

impl<D: Draw> Drawable for D {}

pub trait Draw {
    fn draw_on(&self, canvas: &mut Canvas, matrix: Affine2);
}

impl Draw for Sprite {
    fn draw_on(&self, canvas: &mut Canvas, matrix: Affine2) {
        canvas.sprite(self, None, matrix);
    }
}

impl Draw for Shape {
    fn draw_on(&self, canvas: &mut Canvas, matrix: Affine2) {
        let origin = canvas.next_origin();
        let draw_state = canvas.styled(self.layer);
        canvas.writer.shape(&draw_state, self, matrix, origin);
    }
}

impl Draw for Text {
    fn draw_on(&self, canvas: &mut Canvas, matrix: Affine2) {
        let origin = canvas.next_origin();
        let draw_state = canvas.styled(self.layer.unwrap_or_default());
        canvas.writer.direct_text(&draw_state, self, matrix, origin);
    }
}

impl Draw for Light {
    fn draw_on(&self, canvas: &mut Canvas, matrix: Affine2) {
        let origin = canvas.next_origin();
        canvas.writer.light(&canvas.draw_state, self, matrix, origin);
    }
}

/// What a scene draws with. It can read the simulation, and cannot change it.
///
/// Draws join the same order as entities: by layer, then z, then y where the layer asks for it. Where
/// those are equal, they go on top of entities, and later draws on top of earlier ones.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # fn render(canvas: &mut Canvas) {
/// canvas.draw(&Shape::circle(8.0, Color::RED), vec2(100.0, 50.0));
/// canvas.draw(&Text::new("Paused").centered().layer(Layer::Hud), canvas.size() / 2.0);
/// # }
/// ```
pub struct Canvas<'a> {
    writer: QuadWriter<'a>,
    requests: &'a mut Requests,
    context: DrawContext<'a>,
    draw_state: DrawState,
    /// The state that `reset_view` goes back to.
    home: DrawState,
    material: Option<Material>,
    is_unlit: bool,
    next_view: u32,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(
        writer: QuadWriter<'a>,
        requests: &'a mut Requests,
        context: DrawContext<'a>,
        draw_state: DrawState,
    ) -> Self {
        Self {
            writer,
            requests,
            context,
            draw_state,
            home: draw_state,
            material: None,
            is_unlit: false,
            next_view: Rank::FIRST_VIEW,
        }
    }

    /// Draws a sprite, a shape, a text or a light at a position or a [`Transform`].
    pub fn draw(&mut self, drawable: &impl Drawable, at: impl Into<Transform>) {
        drawable.draw_on(self, at.into().matrix());
    }

    /// Draws a sprite at any size, with its corners unstretched.
    pub fn draw_nine_slice(&mut self, sprite: &Sprite, slices: &NineSlice, at: impl Into<Transform>) {
        self.sprite(sprite, Some(slices), at.into().matrix());
    }

    /// Covers the current view with a colour, behind everything else that is drawn through it. In
    /// [`Scene::clear`](crate::Scene::clear) that is the whole screen.
    pub fn fill(&mut self, color: Color) {
        let draw_state = self.draw_state.off_grid(self.writer.list);
        let draw_state = self.writer.styled(&draw_state, Layer::Background, Styling::new(None, self.is_unlit, None));
        let projection = draw_state.world;
        let origin = self.next_origin();
        let Rank { phase, part, .. } = self.writer.list.rank_of(projection.section);
        let whole = self.draw_state.clip.is_none() && projection.view.viewport == self.home.hud.view.viewport;
        if whole
            && color.a == 255
            && (phase, part) == (DrawStep::Scene, Rank::BACKDROP)
            && self.writer.list.items.is_empty()
        {
            let item = self.writer.item(&draw_state, (Layer::Background, i32::MIN), 0.0, origin);
            self.requests.backdrop = Some(OpeningFill { color, item: Item { order: 0, ..item }, projection });
            self.writer.record(item, &projection, (Layer::Background, i32::MIN), projection.visible, origin, || {
                DrawKind::Shape { color }
            });
        } else if projection.visible.is_finite() {
            let cover = Shape::area(projection.visible.grown(1.0), color).layer(Layer::Background).z(i32::MIN);
            self.writer.shape(&draw_state, &cover, Affine2::IDENTITY, origin);
        }
    }

    /// Makes the draws that follow, outside the Hud layer, go through `view`.
    pub fn set_view(&mut self, view: View) {
        let rank = *self.writer.list.rank(self.draw_state.world.section);
        let section = self.writer.list.add_section(rank);
        self.requests.open_sections.extend(self.writer.target.map(|_| section));
        view.check(&self.writer.frame.diagnostics);
        self.draw_state = self.draw_state.changed(self.writer.list, section, view, self.draw_state.clip);
    }

    /// Goes back to the view that this canvas started with: in `render`, the scene's camera.
    pub fn reset_view(&mut self) {
        self.draw_state = self.draw_state.changed(
            self.writer.list,
            self.home.world.section,
            self.home.world.view,
            self.draw_state.clip,
        );
    }

    /// Limits the draws that follow to a rectangle of the screen, or lifts the limit.
    pub fn set_clip(&mut self, clip: Option<Rect>) {
        // A seat's draws stay in its part of the screen.
        let clip = clip.into_iter().chain(self.home.clip).reduce(|own, seat| own.intersection(seat));
        self.draw_state =
            self.draw_state.changed(self.writer.list, self.draw_state.world.section, self.draw_state.world.view, clip);
    }

    /// Colours the sprites, shapes and texts that follow with a shader, or stops doing so.
    pub fn set_material(&mut self, material: Option<Material>) {
        self.material = material;
    }

    /// Makes the draws that follow keep their colours whatever the light, as [`Unlit`](crate::Unlit) does for an entity.
    pub fn set_unlit(&mut self, is_unlit: bool) {
        self.is_unlit = is_unlit;
    }

    /// Draws the scene's entities and particles through the current view and clip.
    ///
    /// A scene that never calls this has its world drawn through its camera. Call it once for each
    /// view of a split screen or a minimap: each view, with what else is drawn through it, covers the
    /// views before it. Entities in the Hud layer are drawn once, over all of them.
    ///
    /// A call inside [`draw_into`](Self::draw_into) counts too, so to have the world both in a texture
    /// and on the screen, call it in both.
    pub fn draw_world(&mut self) {
        self.writer.list.rank(self.draw_state.world.section).part = self.next_view;
        self.next_view += 1;
        self.requests.worlds.push((self.draw_state, self.writer.target));
    }

    /// Clears a texture from [`Assets::add_render_texture`] and draws into it, one unit to a pixel,
    /// before anything is drawn to the screen.
    ///
    /// The texture keeps its picture, but frames can be skipped, so draw it on every frame that shows it. It
    /// has one picture in a frame: drawing into it twice leaves a diagnostic.
    pub fn draw_into(&mut self, texture: impl Into<TextureId>, draw: impl FnOnce(&mut Canvas)) {
        let id: TextureId = texture.into();
        let is_target = self.writer.assets.texture(id).is_some_and(|texture| texture.image.is_none());
        let Some(placed) =
            is_target.then(|| self.writer.atlas.place(id, self.writer.assets, self.writer.frame)).flatten()
        else {
            let diagnostics = &self.writer.frame.diagnostics;
            return diagnostics
                .report(format_args!("drawing into {id:?} is skipped: it is not from `add_render_texture`"));
        };
        if self.requests.textures.iter().any(|earlier| earlier.key == placed.key) {
            let problem = "is drawn into twice in one frame, and the screen shows only the last picture";
            self.writer.frame.diagnostics.report(format_args!("the texture {id:?} {problem}"));
        }
        let draw_target = DrawTarget { size: placed.region.size().as_vec2(), pixels: placed.region.size() };
        let sections = [Rank::FIRST_VIEW, Rank::HUD]
            .map(|part| self.writer.list.add_section(Rank { phase: DrawStep::Texture(0), scene: 0, part }));
        let first_section = self.requests.open_sections.len();
        self.requests.open_sections.extend(sections);
        let draw_state = DrawState {
            y_sorted: self.draw_state.y_sorted,
            ..DrawState::new(self.writer.list, sections, draw_target, View::screen(draw_target.size), None)
        };
        let writer = QuadWriter { target: Some(id), ..self.writer.reborrow() };
        draw(&mut Canvas::new(writer, self.requests, self.context, draw_state));

        // Passes run in the order in which drawings end, so that one can show another that it holds.
        let phase = DrawStep::Texture(self.requests.textures.len() as u32);
        self.requests.textures.push(Target { key: placed.key, size: draw_target.pixels });
        for section in self.requests.open_sections.drain(first_section..) {
            self.writer.list.rank(section).phase = phase;
        }
    }

    /// The size of the screen in reference units, or of the texture that is being drawn into.
    pub fn size(&self) -> Vec2 {
        self.draw_state.draw_target.size
    }

    /// How far real time has got from the last tick to the next, from 0 to just under 1. It is 1 when
    /// the picture shows a tick exactly: in a frozen scene, in a test and in a run's last frame.
    pub fn alpha(&self) -> f32 {
        self.context.alpha
    }

    /// Where an entity is shown in this frame: its transform, blended by [`alpha`](Self::alpha) and taken through
    /// its ancestors into the world. Draw at this to stay attached to an entity that moves.
    ///
    /// It is `None` if the entity has no [`Transform`]. A `Transform` cannot hold a skew, so for a turned child of
    /// an unevenly stretched parent only the position is exact.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// # fn render(canvas: &mut Canvas, hero: Entity) {
    /// if let Some(shown) = canvas.interpolated(hero) {
    ///     canvas.draw(&Text::new("You").centered(), shown.position - vec2(0.0, 20.0));
    /// }
    /// # }
    /// ```
    pub fn interpolated(&self, entity: Entity) -> Option<Transform> {
        (self.context.interpolated)(self.context.world, entity)
    }

    /// The scene's camera, or the seat's, blended by [`alpha`](Self::alpha).
    pub fn camera(&self) -> View {
        self.context.camera
    }

    /// The scene's world.
    pub fn world(&self) -> &'a World {
        self.context.world
    }

    /// The scene's services, such as the registries of render sync.
    pub fn services(&self) -> &'a Services {
        self.context.services
    }

    /// The state that all scenes share.
    pub fn shared(&self) -> &'a Resources {
        self.context.shared
    }

    /// The game's assets, for measuring.
    pub fn assets(&self) -> &'a Assets {
        self.writer.assets
    }

    /// The scene's clock.
    pub fn time(&self) -> &'a Time {
        self.context.time
    }

    /// The player for whom this is drawn: that of a [`Seat`](crate::Seat), or else the one at this machine in an online
    /// match or a replay of one. A tick cannot know the latter, since every machine must compute the same.
    pub fn player(&self) -> Option<usize> {
        self.context.player
    }

    /// The backend's name, such as `sdl2` or `headless`.
    pub fn backend(&self) -> &'a str {
        self.context.backend
    }

    /// The window's size in physical pixels.
    pub fn window_size(&self) -> UVec2 {
        self.context.window
    }

    /// Lets `draw` use a canvas for one player's seat, whose camera shows `view`.
    pub(crate) fn for_player(&mut self, player: usize, view: View, draw: impl FnOnce(&mut Canvas)) {
        self.set_view(view);
        self.set_clip(Some(view.viewport));
        self.writer.list.rank(self.draw_state.world.section).part = self.next_view;
        let context = DrawContext { camera: view, player: Some(player), ..self.context };
        let worlds = self.requests.worlds.len();
        let mut own = Canvas {
            next_view: self.next_view,
            ..Canvas::new(self.writer.reborrow(), self.requests, context, self.draw_state)
        };
        draw(&mut own);
        if own.requests.worlds.len() == worlds {
            own.draw_state = own.home;
            own.draw_world();
        }
        self.next_view = own.next_view;
    }

    /// Makes the draws that follow lie in the order in which they are made, even in a layer that is sorted by y.
    pub(crate) fn keep_order(&mut self) {
        self.draw_state.y_sorted = [false; 3];
    }

    fn sprite(&mut self, sprite: &Sprite, slices: Option<&NineSlice>, matrix: Affine2) {
        let origin = self.next_origin();
        let draw_state = self.styled(sprite.layer);
        self.writer.sprite(&draw_state, sprite, slices, matrix, origin);
    }

    fn styled(&mut self, layer: Layer) -> DrawState {
        self.writer.styled(&self.draw_state, layer, Styling::new(self.material.as_ref(), self.is_unlit, None))
    }

    fn next_origin(&mut self) -> DrawOrigin {
        self.requests.draws += 1;
        DrawOrigin { serial: SERIAL_LIMIT + self.requests.draws, entity: None }
    }
}

impl fmt::Debug for Canvas<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canvas").field("size", &self.size()).field("view", &self.draw_state.world.view).finish()
    }
}
