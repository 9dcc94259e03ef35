//! Sounds that belong to a scene, and those of them that have a place in its world.

use glam::Vec2;

use super::command::{AudioCommand, MAX_EFFECTS, Voice};
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::view::View;

/// The distance at which a sound falls silent, in widths of the view, unless it has a range of its own.
const DEFAULT_RANGE: f32 = 1.5;
/// Within this share of its range, a sound has its full volume.
const FULL_SHARE: f32 = 1.0 / 3.0;
/// The pan at the view's edge and beyond. One ear alone sounds wrong in headphones.
const WIDEST_PAN: f32 = 0.8;
/// Nearness and pan are rounded to this many steps, so that a slow sound does not send a command in every tick.
const STEPS: f32 = 128.0;
/// How quickly a loop ends with its scene or its entity.
const FADE_SECONDS: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    Point(Vec2),
    Entity(Entity),
}

#[derive(Clone, Debug)]
pub(super) struct SceneSound {
    voice: Voice,
    /// The scene's depth in the stack.
    scene: usize,
    pub source: Option<Source>,
    pub range: Option<f32>,
    /// The nearness and the pan that the mixer was last given, unless it has only just been started.
    heard: Option<(f32, f32)>,
    held: bool,
}

impl SceneSound {
    /// The nearness and the pan, unless its entity is gone.
    fn hear(&self, world: &World, view: &View) -> Option<(f32, f32)> {
        let position = match self.source {
            None => return Some((1.0, 0.0)),
            Some(Source::Point(point)) => point,
            Some(Source::Entity(entity)) => world.global_transform(entity)?.translation,
        };
        let range = self.range.unwrap_or(DEFAULT_RANGE * view.size.x.abs());
        let left = ((1.0 - position.distance(view.center) / range) / (1.0 - FULL_SHARE)).clamp(0.0, 1.0);
        let across = (view.to_screen(position).x - view.viewport.center().x) / (view.viewport.size().x / 2.0);
        let rounded = |value: f32| if value.is_nan() { 0.0 } else { (value * STEPS).round() / STEPS + 0.0 };
        Some((rounded(left * left), rounded(across.clamp(-1.0, 1.0) * WIDEST_PAN)))
    }
}

/// The loops, and the other effects until they have been placed.
#[derive(Clone, Debug, Default)]
pub(super) struct SceneSounds(Vec<SceneSound>);

impl SceneSounds {
    /// The entry of the sound that was started last.
    pub fn newest(&mut self, voice: Voice, scene: usize) -> &mut SceneSound {
        if self.0.last().is_none_or(|last| last.voice != voice) {
            self.0.push(SceneSound { voice, scene, source: None, range: None, heard: None, held: false });
        }
        self.0.last_mut().expect("it has just been added")
    }

    pub fn forget(&mut self, voice: Voice) {
        self.0.retain(|sound| sound.voice != voice);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Brings a scene's sounds up to date with its world and its camera. A new one is placed in the command that
    /// starts it, since a device could play the start of it before a second command came.
    pub fn place(
        &mut self,
        scene: usize,
        world: &World,
        views: impl Iterator<Item = View> + Clone,
        commands: &mut Vec<AudioCommand>,
    ) {
        // Sounds are in the order of their commands, so only the first is looked for from the end.
        let mut last_start: Option<usize> = None;
        self.0.retain_mut(|sound| {
            if sound.scene != scene {
                return true;
            }
            let voice = sound.voice;
            // On a split screen, the player who is nearest hears it.
            let heard = views.clone().filter_map(|view| sound.hear(world, &view));
            let now = heard.reduce(|best, other| if other.0 > best.0 { other } else { best });
            let mut lasts = true;
            if sound.heard.is_none() {
                let start = match last_start {
                    None => commands.iter().rposition(|command| command.starts(voice)),
                    Some(last) => (last..commands.len()).find(|&index| commands[index].starts(voice)),
                };
                last_start = start.or(last_start);
                let start = start.map(|index| &mut commands[index]);
                let Some(AudioCommand::Play { nearness, pan, looping, .. }) = start else { return false };
                if let Some(placed) = now.filter(|_| sound.source.is_some()) {
                    (*nearness, *pan) = placed;
                }
                lasts = *looping;
            } else if let Some((nearness, pan)) = now.filter(|_| now != sound.heard) {
                commands.push(AudioCommand::Place { voice, nearness, pan });
            }
            if lasts && now.is_none() {
                commands.push(AudioCommand::Stop { voice, fade: FADE_SECONDS });
            }
            sound.heard = now;
            lasts && now.is_some()
        });
        // The mixer has given up on older loops than these.
        let excess = self.0.len().saturating_sub(MAX_EFFECTS);
        self.0.drain(..excess);
    }

    pub fn hold(&mut self, scene: usize, held: bool, commands: &mut Vec<AudioCommand>) {
        for sound in self.0.iter_mut().filter(|sound| sound.scene == scene && sound.held != held) {
            sound.held = held;
            commands.push(AudioCommand::Hold(sound.voice, held));
        }
    }

    pub fn end_scene(&mut self, scene: usize, commands: &mut Vec<AudioCommand>) {
        let ended = self.0.extract_if(.., |sound| sound.scene == scene);
        commands.extend(ended.map(|sound| AudioCommand::Stop { voice: sound.voice, fade: FADE_SECONDS }));
    }

    /// The commands that would hold those that are held.
    #[cfg(feature = "audio")]
    pub fn holds(&self) -> impl Iterator<Item = AudioCommand> {
        self.0.iter().filter(|sound| sound.held).map(|sound| AudioCommand::Hold(sound.voice, true))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
