//! Scenes: what a game is made of.

pub(crate) mod context;
pub(crate) mod copy;
pub(crate) mod debug;
pub(crate) mod schedule;
pub(crate) mod seats;
pub(crate) mod stack;
pub(crate) mod timings;
pub(crate) mod window;

use std::any::{Any, type_name};
use std::fmt::Debug;

use self::context::Context;
use self::schedule::Schedule;
use self::stack::Outcome;
use crate::canvas::Canvas;
use crate::error::Result;
use crate::hash::StateHasher;
use crate::input::event::Event;

/// One screen of a game, with its own world, camera and particles. Every method has a default.
///
/// After [`init`](Self::init), each tick runs [`handle_event`](Self::handle_event) for each input,
/// then [`update`](Self::update), then the tick [`schedule`](Self::schedule). Each frame runs the
/// frame schedule, [`clear`](Self::clear) and [`render`](Self::render). An error from any of them ends
/// the run with its message.
///
/// ```
/// # use phosphor2d::prelude::*;
/// #[derive(Clone, Debug)]
/// struct Follow;
///
/// impl Scene for Follow {
///     fn init(&mut self, cx: &mut Context) -> Result {
///         cx.world.spawn((Transform::at(cx.resolution() / 2.0), Shape::circle(100.0, Color::GREEN)));
///         Ok(())
///     }
///
///     fn update(&mut self, cx: &mut Context) -> Result {
///         for mut transform in cx.world.query::<&mut Transform>() {
///             transform.position = cx.input.pointer();
///         }
///         Ok(())
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Scene: Clone + Debug + 'static {
    /// The scene's name, which is part of the state hash. The default is its type's.
    fn name(&self) -> &str {
        let path = type_name::<Self>().split('<').next().unwrap_or_default();
        path.rsplit("::").next().unwrap_or(path)
    }

    /// Runs once, when the scene joins the stack.
    fn init(&mut self, cx: &mut Context) -> Result {
        Ok(())
    }

    /// Lists the scene's systems. It is asked once, before `init`.
    fn schedule(&self, schedule: &mut Schedule) {}

    /// Runs for each input of a tick, before `update`.
    fn handle_event(&mut self, cx: &mut Context, event: Event) -> Result {
        Ok(())
    }

    /// Runs once a tick, while the scene is on top of the stack.
    fn update(&mut self, cx: &mut Context) -> Result {
        Ok(())
    }

    /// Runs when a scene is pushed on top of this one, before that one's `init`.
    fn suspend(&mut self, cx: &mut Context) -> Result {
        Ok(())
    }

    /// Runs when the scene above this one is popped, with what that handed back.
    fn resume(&mut self, cx: &mut Context, outcome: Outcome) -> Result {
        Ok(())
    }

    /// Draws the background, in screen space and behind all layers: [`Canvas::fill`], or anything
    /// else. The default leaves it black.
    fn clear(&self, canvas: &mut Canvas) {}

    /// Draws whatever is not an entity. Entities are drawn with no code.
    fn render(&self, canvas: &mut Canvas) {}

    /// Whether the scene below is drawn, frozen, behind this one: true for a pause menu.
    fn shows_below(&self) -> bool {
        false
    }

    /// Adds the scene's own fields to the state hash. The default adds none.
    fn hash_state(&self, hasher: &mut StateHasher) {}

    /// Runs exactly once after a successful `init`: when the scene leaves the stack, or the game ends.
    fn destroy(&mut self, cx: &mut Context) -> Result {
        Ok(())
    }
}

/// The calls that can change a scene.
pub(crate) enum Call {
    Init,
    Event(Event),
    Update,
    Suspend,
    Resume(Outcome),
    Destroy,
}

/// A [`Scene`] with its type erased.
pub(crate) trait AnyScene: Any + Debug {
    fn duplicate(&self) -> Box<dyn AnyScene>;
    fn scene_name(&self) -> &str;
    fn add_systems(&self, schedule: &mut Schedule);
    fn call(&mut self, cx: &mut Context, call: Call) -> Result;
    fn draw_backdrop(&self, canvas: &mut Canvas);
    fn draw(&self, canvas: &mut Canvas);
    fn is_see_through(&self) -> bool;
    fn hash_fields(&self, hasher: &mut StateHasher);
}

impl<S: Scene> AnyScene for S {
    fn duplicate(&self) -> Box<dyn AnyScene> {
        Box::new(self.clone())
    }

    fn scene_name(&self) -> &str {
        self.name()
    }

    fn add_systems(&self, schedule: &mut Schedule) {
        self.schedule(schedule);
    }

    fn call(&mut self, cx: &mut Context, call: Call) -> Result {
        match call {
            Call::Init => self.init(cx),
            Call::Event(event) => self.handle_event(cx, event),
            Call::Update => self.update(cx),
            Call::Suspend => self.suspend(cx),
            Call::Resume(outcome) => self.resume(cx, outcome),
            Call::Destroy => self.destroy(cx),
        }
    }

    fn draw_backdrop(&self, canvas: &mut Canvas) {
        self.clear(canvas);
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.render(canvas);
    }

    fn is_see_through(&self) -> bool {
        self.shows_below()
    }

    fn hash_fields(&self, hasher: &mut StateHasher) {
        self.hash_state(hasher);
    }
}

impl Clone for Box<dyn AnyScene> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}
