//! A player that is a program.

use std::any::Any;
use std::fmt;

use glam::Vec2;

use crate::assets::Assets;
use crate::collision::Collisions;
use crate::ecs::resources::Resources;
use crate::ecs::world::World;
use crate::error::Result;
use crate::input::action::Control;
use crate::input::button::Button;
use crate::input::event::Event;
use crate::input::queue::EventQueue;
use crate::input::state::Input;
use crate::map::{MapId, TileMap};
use crate::scene::Scene;
use crate::simulation::global::Global;
use crate::simulation::scene_state::SceneState;

/// What a bot sees before each tick, and its hands on the controls. See
/// [`Engine::with_bot`](crate::Engine::with_bot).
///
/// It cannot change the game. What it presses is ordinary input, and is recorded as a player's is.
pub struct Bot<'a> {
    pub(super) top: &'a SceneState,
    pub(super) global: &'a Global,
    pub(super) assets: &'a Assets,
    /// What it has pressed so far.
    pub(super) controls: &'a Input,
    pub(super) player: Option<usize>,
    pub(super) queue: &'a mut EventQueue,
}

impl<'a> Bot<'a> {
    /// The top scene's world.
    pub fn world(&self) -> &'a World {
        &self.top.world
    }

    /// The top scene's colliders, for looking ahead.
    pub fn collisions(&self) -> &'a Collisions {
        &self.top.collisions
    }

    /// A map as it is now in the top scene, for finding a way.
    ///
    /// # Errors
    /// If it is neither loaded nor set.
    pub fn map(&self, map: impl Into<MapId>) -> Result<TileMap> {
        self.top.maps.get(map.into(), self.assets)
    }

    /// The top scene, if it is an `S`.
    pub fn scene<S: Scene>(&self) -> Option<&'a S> {
        (&*self.top.scene as &dyn Any).downcast_ref()
    }

    /// The state that all scenes share.
    pub fn shared(&self) -> &'a Resources {
        &self.global.shared
    }

    /// The number of the last tick.
    pub fn tick(&self) -> u64 {
        self.global.tick
    }

    /// The player that it is in an online match, whose bindings its actions then have.
    pub fn player(&self) -> Option<usize> {
        self.player
    }

    /// Whether a control was down in the last tick.
    pub fn is_holding(&self, control: impl Control) -> bool {
        match self.player {
            Some(_) => self.button_for(control).is_some_and(|button| self.controls.held(button)),
            None => self.controls.held(control),
        }
    }

    /// Holds a key, a button, or the first button of an action or of half an axis such as `"x+"` down, or lets it go.
    pub fn hold(&mut self, control: impl Control, down: bool) {
        let change = self.button_for(control).filter(|&button| self.controls.held(button) != down);
        if let Some(event) = change.and_then(|button| Event::for_button(button, down)) {
            self.queue.push(event);
        }
    }

    /// Presses a control in the next tick and lets it go in the one after, unless it is down already.
    pub fn tap(&mut self, control: impl Control) {
        if let Some(button) = self.button_for(control).filter(|&button| !self.controls.held(button)) {
            [true, false]
                .into_iter()
                .filter_map(|down| Event::for_button(button, down))
                .for_each(|event| self.queue.push(event));
        }
    }

    /// Moves the pointer to a point in reference units.
    pub fn move_pointer(&mut self, to: Vec2) {
        self.queue.push(Event::PointerMoved(to));
    }

    fn button_for(&self, control: impl Control) -> Option<Button> {
        self.global.input.as_bound_for(self.player).button_for(control)
    }
}

impl fmt::Debug for Bot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bot(tick {})", self.tick())
    }
}
