//! The players of an online match, each of whom has a machine.

use glam::Vec2;

use super::button::{Button, MouseButton};
use super::event::Event;
use super::gamepad::Held;

#[derive(Clone, Debug)]
pub(super) struct Machine {
    /// Its keys, and its pointer's buttons.
    pub held: Held,
    pub pointer: Vec2,
    pub has_left: bool,
}

/// Empty unless the game is online.
#[derive(Clone, Debug, Default)]
pub(super) struct Machines {
    pub all: Vec<Machine>,
    /// The one that this tick's next event comes from.
    pub sender: Option<usize>,
    /// The one that keeps the common pointer, because it holds a button of its own.
    dragger: Option<usize>,
}

impl Machines {
    pub fn new(players: usize, pointer: Vec2) -> Self {
        Self { all: vec![Machine { held: Held::default(), pointer, has_left: false }; players], ..Self::default() }
    }

    pub fn begin_tick(&mut self) {
        self.sender = None;
        self.all.iter_mut().for_each(|machine| machine.held.before.clone_from(&machine.held.now));
    }

    /// Notes one machine's event, and gives what it does to the keyboard and the pointer that all have in common.
    pub fn merge(&mut self, sender: usize, event: Event) -> [Option<Event>; 2] {
        let machine = &mut self.all[sender];
        let change = event.button_change();
        if let Some((button, down)) = change {
            machine.held.set(button, down);
        }
        if let Event::PointerMoved(to) = event {
            machine.pointer = to;
        }
        match (event, change) {
            (Event::PointerMoved(_) | Event::MouseDown(_) | Event::MouseUp(_), _) => {
                if self.dragger.is_some_and(|dragger| dragger != sender) {
                    return [None; 2];
                }
                let drags = MouseButton::ALL.iter().any(|&button| machine.held.now.contains(&button.into()));
                self.dragger = drags.then_some(sender);
                [Some(Event::PointerMoved(machine.pointer)), Some(event)]
            }
            (_, Some((key, _))) if self.is_held_by_another(sender, key) => [None; 2],
            _ => [Some(event), None],
        }
    }

    fn is_held_by_another(&self, sender: usize, button: Button) -> bool {
        self.all.iter().enumerate().any(|(index, other)| index != sender && other.held.now.contains(&button))
    }
}
