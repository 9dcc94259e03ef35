//! The input of the player, or of the bot.

use super::bot::Bot;
use crate::input::event::Event;
use crate::input::queue::EventQueue;
use crate::input::state::Input;
use crate::simulation::Simulation;

pub(super) type BotFn = Box<dyn FnMut(&mut Bot)>;

/// How things stand outside, while the game takes its input from elsewhere.
struct Controls {
    input: Input,
    fullscreen: Option<bool>,
}

#[derive(Default)]
pub(super) struct LiveInput {
    /// What no tick has taken yet.
    pub queue: EventQueue,
    pub bot: Option<BotFn>,
    controls: Option<Controls>,
}

impl LiveInput {
    pub fn push(&mut self, event: Event) {
        // A bot's run must be the same on every machine.
        let of_pointer = matches!(event, Event::PointerMoved(_) | Event::TouchDown(..));
        let of_machine =
            matches!(event, Event::FocusGained | Event::FocusLost | Event::Fullscreen(_) | Event::KeyNamed(..));
        if self.bot.is_none() || !(of_pointer || of_machine) {
            self.queue.push(event);
            self.follow_hands();
        }
    }

    /// Applies the next tick's events to the simulation's input, and lists them in `events`.
    pub fn feed(&mut self, simulation: &mut Simulation, events: &mut Vec<Event>) {
        self.ask_bot(simulation, &simulation.global().input, None);
        let input = simulation.input_mut();
        input.begin_tick();
        self.queue.feed(input, events);
    }

    /// Lets the bot press what it wants. In a match it is `player`, and what its `controls` hold is ahead of the game.
    pub fn ask_bot(&mut self, simulation: &Simulation, controls: &Input, player: Option<usize>) {
        if let Some(bot) = &mut self.bot
            && let Some(top) = simulation.state().stack.last()
        {
            let (global, assets) = (simulation.global(), &simulation.services().assets);
            bot(&mut Bot { top, global, assets, controls, player, queue: &mut self.queue });
        }
    }

    /// Gives a new run the pointer, and those buttons that are held which the old run, with its `known` input, never
    /// saw go down. A gamepad connects again as it is used.
    pub fn carry_over(&mut self, known: Input, simulation: &Simulation) {
        self.controls = Some(Controls { input: known.clone(), fullscreen: None });
        self.follow_hands();
        let Some(controls) = self.controls.take() else { return };
        let is_news = |event: &Event| {
            event.pad().is_none() && event.button_change().is_none_or(|(button, _)| !known.held(button))
        };
        let events = simulation.global().input.events_towards(&controls.input);
        events.into_iter().filter(is_news).for_each(|event| self.push(event));
    }

    /// From here on, only notes what is held.
    pub fn stand_by(&mut self, simulation: &Simulation) {
        let global = simulation.global();
        let fullscreen = simulation.has_started().then(|| global.window.is_fullscreen());
        self.controls.get_or_insert_with(|| Controls { input: global.input.clone(), fullscreen });
        self.follow_hands();
    }

    /// Feeds the game again, first with what brings it from the buttons that it knows to those that are held.
    pub fn catch_up(&mut self, simulation: &Simulation) {
        // A bot goes by what the game knows.
        if let Some(Controls { input, fullscreen }) = self.controls.take().filter(|_| self.bot.is_none()) {
            let mut events = simulation.global().input.events_towards(&input);
            events.extend(fullscreen.map(Event::Fullscreen));
            self.queue.put_first(&events);
        }
    }

    /// Feeds the game again, which goes on with the buttons that it knows.
    pub fn carry_on(&mut self) {
        self.controls = None;
    }

    fn follow_hands(&mut self) {
        let Some(controls) = &mut self.controls else { return };
        let mut events = Vec::new();
        while !self.queue.is_empty() {
            controls.input.begin_tick();
            self.queue.feed(&mut controls.input, &mut events);
        }
        for event in events {
            if let Event::Fullscreen(on) = event {
                controls.fullscreen = Some(on);
            }
        }
    }
}
