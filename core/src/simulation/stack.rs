//! The stack of scenes, and the changes to it between ticks.

use super::Simulation;
use super::scene_state::SceneState;
use crate::error::{Error, Result};
use crate::scene::stack::Change;
use crate::scene::{AnyScene, Call};

/// Scenes whose `init` changes scene again, more often than this in a row, are in a loop.
const MAX_CHANGE_ROUNDS: usize = 256;
const MAX_DEPTH: usize = 1024;

impl Simulation {
    /// Makes the changes that scenes have asked for, and those that the new scenes ask for in turn.
    pub(super) fn change_scenes(&mut self) -> Result {
        for _ in 0..MAX_CHANGE_ROUNDS {
            let changes = self.state.global.scenes.take_due();
            if changes.is_empty() {
                return Ok(());
            }
            changes.iter().try_for_each(|change| self.check(change))?;
            for change in changes {
                if self.state.global.scenes.quitting {
                    return Ok(());
                }
                self.apply(change)?;
            }
        }
        Err(Error::new(format!(
            "the scene changed {MAX_CHANGE_ROUNDS} times without a tick; does an `init` switch in a loop?"
        )))
    }

    pub(super) fn push(&mut self, scene: Box<dyn AnyScene>) -> Result {
        if self.state.stack.len() == MAX_DEPTH {
            return Err(Error::new(format!("more than {MAX_DEPTH} scenes are pushed; is one pushed on every tick?")));
        }
        let global = &mut self.state.global;
        for below in &mut self.state.stack {
            below.moving = false;
            global.audio.cover_scene(below.depth, true);
        }
        let mut pushed = SceneState::new(scene, self.state.stack.len(), global, &self.plugins);
        pushed.with_context(global, &mut self.services, |_, cx| self.plugins.init(cx))?;
        pushed.call(global, &mut self.services, Call::Init)?;
        pushed.refresh(global, &self.services);
        self.state.stack.push(pushed);
        Ok(())
    }

    fn pop(&mut self) -> Result {
        let Some(mut popped) = self.state.stack.pop() else { return Ok(()) };
        let global = &mut self.state.global;
        popped.call(global, &mut self.services, Call::Destroy)?;
        popped.place_sounds(global, &self.services);
        global.audio.end_scene(popped.depth);
        Ok(())
    }

    fn check(&self, change: &Change) -> Result {
        match change {
            Change::Restore(copy) if !self.state.stack.iter().any(|scene| scene.key() == copy.0.scene) => {
                Err(Error::new(format!("{copy:?} cannot be restored: its scene has ended")))
            }
            _ => Ok(()),
        }
    }

    fn apply(&mut self, change: Change) -> Result {
        match change {
            Change::Push(scene) => {
                self.tell_top(Call::Suspend)?;
                self.push(scene)
            }
            Change::Switch(scene) => {
                self.pop()?;
                self.push(scene)
            }
            Change::ReplaceAll(scene) => {
                (0..self.state.stack.len()).try_for_each(|_| self.pop())?;
                self.push(scene)
            }
            Change::Pop(_) if self.state.stack.len() == 1 => {
                self.state.global.scenes.quit();
                Ok(())
            }
            Change::Pop(outcome) => {
                self.pop()?;
                self.state.global.audio.cover_scene(self.state.stack.len() - 1, false);
                self.tell_top(Call::Resume(outcome))
            }
            Change::Restore(copy) => {
                // A player can ask for a restart and an undo at once.
                let Some(scene) = self.state.stack.iter_mut().find(|scene| scene.key() == copy.0.scene) else {
                    return Ok(());
                };
                scene.take_up(&copy.0, self.state.global.screen);
                self.rewinds += 1;
                scene.revive(self.rewinds)?;
                scene.refresh(&mut self.state.global, &self.services);
                Ok(())
            }
        }
    }

    fn tell_top(&mut self, call: Call) -> Result {
        let Some(top) = self.state.stack.last_mut() else { return Ok(()) };
        top.call(&mut self.state.global, &mut self.services, call)?;
        top.refresh(&mut self.state.global, &self.services);
        Ok(())
    }
}
