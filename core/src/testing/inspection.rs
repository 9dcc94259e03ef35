//! Reading and arranging a game in a test.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Harness;
use crate::assets::Assets;
use crate::canvas::commands::{DrawCommand, DrawKind};
use crate::ecs::Component;
use crate::ecs::entity::Entity;
use crate::ecs::resources::Resources;
use crate::ecs::world::World;
use crate::error::{name_of, short_name};
use crate::frame::Renderer;
use crate::image::Image;
use crate::save::data::SaveData;
use crate::scene::Scene;
use crate::scene::context::Context;
use crate::simulation::scene_state::SceneState;
use crate::text::Text;
use crate::view::View;

/// State and pixels.
impl Harness {
    /// The number of ticks that have run.
    pub fn ticks(&self) -> u64 {
        self.engine.ticks()
    }

    /// Whether the game has not quit.
    pub fn is_running(&self) -> bool {
        self.engine.is_running()
    }

    /// See [`Engine::state_hash`](crate::Engine::state_hash).
    pub fn state_hash(&self) -> u64 {
        self.engine.state_hash()
    }

    /// The top scene's world.
    pub fn world(&self) -> &World {
        &self.top().world
    }

    /// The top scene's world, to arrange.
    pub fn world_mut(&mut self) -> &mut World {
        self.engine.arrange_world()
    }

    /// Gives `body` what the top scene's `update` gets, to arrange or to read. Commands, sounds and scene
    /// changes take effect at once.
    #[track_caller]
    pub fn with_context<R>(&mut self, body: impl FnOnce(&mut Context) -> R) -> R {
        match self.engine.arrange(body) {
            Ok(result) => result,
            Err(error) => self.fail(error),
        }
    }

    /// The one `T` in the top scene's world.
    ///
    /// # Panics
    /// Unless exactly one entity has a `T`.
    #[track_caller]
    pub fn single<T: Component>(&self) -> &T {
        self.get(self.entity::<T>())
    }

    /// The one entity that has a `T`.
    ///
    /// # Panics
    /// Unless there is exactly one.
    #[track_caller]
    pub fn entity<T: Component>(&self) -> Entity {
        match self.world().entity::<T>() {
            Ok(entity) => entity,
            Err(error) => self.fail(error),
        }
    }

    /// An entity's component.
    ///
    /// # Panics
    /// If it has none.
    #[track_caller]
    pub fn get<T: Component>(&self, entity: Entity) -> &T {
        match self.world().require(entity) {
            Ok(component) => component,
            Err(error) => self.fail(error),
        }
    }

    /// How many entities have a `T`.
    pub fn count<T: Component>(&self) -> usize {
        self.world().count::<T>()
    }

    /// The state that all scenes share.
    pub fn shared(&self) -> &Resources {
        &self.engine.simulation().global().shared
    }

    /// The top scene's view, to turn a point of its world into one to [tap](Self::tap) or click. With seats, it is that
    /// of the first one that is shown.
    pub fn view(&self) -> View {
        self.top().shown_cameras(self.engine.simulation().services().player).next().unwrap_or(&self.top().camera).view()
    }

    /// The game's assets.
    pub fn assets(&self) -> &Assets {
        &self.engine.simulation().services().assets
    }

    /// The names of the scenes on the stack, from the bottom.
    pub fn scene_names(&self) -> Vec<&str> {
        self.engine.simulation().state().scene_names()
    }

    /// Whether the top scene is an `S`.
    pub fn is_in<S: Scene>(&self) -> bool {
        (&*self.top().scene as &dyn Any).is::<S>()
    }

    /// The topmost `S` on the stack.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn scene<S: Scene>(&self) -> &S {
        self.topmost::<S>().0
    }

    /// The world of the topmost `S` on the stack, such as a level under its pause menu.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn world_of<S: Scene>(&self) -> &World {
        self.topmost::<S>().1
    }

    #[track_caller]
    fn topmost<S: Scene>(&self) -> (&S, &World) {
        let mut from_top = self.engine.simulation().state().stack.iter().rev();
        match from_top.find_map(|entry| Some(((&*entry.scene as &dyn Any).downcast_ref()?, &entry.world))) {
            Some(found) => found,
            None => self.fail(format_args!("expected the scene `{}`", name_of::<S>())),
        }
    }

    /// What the engine has skipped or worked around. Problems with drawing show once something is drawn.
    pub fn diagnostics(&self) -> Vec<String> {
        self.engine.diagnostics().messages()
    }

    /// What the game last stored, or has loaded, under `name`.
    pub fn saved(&self, name: &str) -> Option<&SaveData> {
        self.engine.simulation().global().saves.get(name)?.as_ref()
    }

    /// What is drawn now, from back to front.
    #[track_caller]
    pub fn draw_commands(&mut self) -> Vec<DrawCommand> {
        match self.engine.draw_commands() {
            Ok(commands) => commands,
            Err(error) => self.fail(error),
        }
    }

    /// The strings that are drawn now, from back to front.
    #[track_caller]
    pub fn texts(&mut self) -> Vec<String> {
        let content =
            |command: DrawCommand| if let DrawKind::Text { content, .. } = command.kind { Some(content) } else { None };
        self.draw_commands().into_iter().filter_map(content).collect()
    }

    /// Checks that a string which is drawn now, or one of its lines, is exactly `expected`. To look for a
    /// part of one, use [`texts`](Self::texts).
    ///
    /// # Panics
    /// If none is.
    #[track_caller]
    pub fn assert_text(&mut self, expected: &str) -> &mut Self {
        let texts = self.texts();
        if !texts.iter().any(|text| text == expected || text.lines().any(|line| line == expected)) {
            self.fail(format_args!("expected the text {expected:?}, and these are drawn: {texts:?}"));
        }
        self
    }

    /// The window's picture, effects included, from the CPU renderer.
    #[track_caller]
    pub fn screenshot(&mut self) -> Image {
        let drawn = self.engine.frame().map(|frame| self.renderer.render(frame));
        if let Err(error) = drawn {
            self.fail(error);
        }
        self.renderer.read_pixels(self.engine.display().window)
    }

    /// Checks that the picture is exactly `tests/screenshots/<name>.png`. See [`check_screenshot`](super::check_screenshot).
    ///
    /// # Panics
    /// If it is not, or that file is missing.
    #[track_caller]
    pub fn assert_screenshot(&mut self, name: &str) -> &mut Self {
        let package: PathBuf = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into();
        if let Err(error) =
            super::check_screenshot(&self.screenshot(), package.join("tests/screenshots").join(format!("{name}.png")))
        {
            self.fail(error);
        }
        self
    }

    pub(super) fn top(&self) -> &SceneState {
        self.engine
            .simulation()
            .state()
            .stack
            .last()
            .expect("no scene is left, since the `init` of the one switched to failed")
    }

    /// The first few of the UI's and of the world's, found without drawing.
    pub(super) fn some_texts(&self) -> Vec<&str> {
        let of_world = self.world().read::<&Text>().map(|text| text.content.as_str());
        self.uis().flat_map(|ui| ui.screen.texts()).take(10).chain(of_world.take(10)).collect()
    }

    /// How many there are of each component.
    pub(super) fn census(&self) -> String {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        self.world().components().for_each(|(_, name, _)| *counts.entry(name).or_default() += 1);
        let counts: Vec<String> =
            counts.into_iter().map(|(name, count)| format!("{count} {}", short_name(name))).collect();
        format!("{} entities: {}", self.world().len(), counts.join(", "))
    }
}
