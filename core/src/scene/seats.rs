//! A camera and a UI for each player.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use glam::{Vec2, uvec2};

use crate::assets::Assets;
use crate::diagnostics::Diagnostics;
use crate::input::button::Device;
use crate::input::event::Event;
use crate::input::state::Input;
use crate::math::rect::Rect;
use crate::ui::builder::{Draft, Ui};
use crate::ui::state::UiState;
use crate::ui::theme::Theme;
use crate::view::camera::Camera;

const MAX_SEATS: usize = 16;

/// One player's view of a scene. See [`Context::split_screen`](crate::Context::split_screen).
///
/// ```
/// # use phosphor2d::prelude::*;
/// fn init(cx: &mut Context, heroes: [Entity; 2]) {
///     cx.split_screen(2);
///     for (seat, hero) in cx.seats.iter_mut().zip(heroes) {
///         seat.camera.follow(hero);
///         seat.ui().set_controls("x", "y", "use", "bag");
///     }
/// }
///
/// fn shop(cx: &mut Context, player: usize, gold: &mut u32) {
///     if cx.seats[player].ui().button("Buy a potion") {
///         *gold -= 10;
///     }
/// }
/// ```
#[derive(Clone)]
pub struct Seat {
    /// What the player sees and hears the world through. Its viewport is their part of the screen.
    pub camera: Camera,
    pub(crate) ui: UiState,
    pub(crate) draft: Draft,
    pub(crate) theme: Rc<Theme>,
    diagnostics: Diagnostics,
}

impl Seat {
    /// A UI that is laid out in this player's part of the screen, and that only their [input](Input::player) works. Its
    /// theme is its own.
    pub fn ui(&mut self) -> Ui<'_> {
        Ui { state: &mut self.ui, draft: &mut self.draft, theme: &mut self.theme, diagnostics: &self.diagnostics }
    }

    pub(crate) fn area(&self) -> Rect {
        self.camera.view().viewport
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seat").field("camera", &self.camera).field("ui", &self.ui).finish_non_exhaustive()
    }
}

/// A scene's [`Seat`]s, as a slice by player: `cx.seats`.
#[derive(Clone, Debug, Default)]
pub struct Seats {
    all: Vec<Seat>,
    /// Whether each has a whole screen.
    is_online: bool,
    /// The size that they were last shared out for.
    screen: Option<Vec2>,
}

impl Seats {
    pub(crate) fn split(
        &mut self,
        players: usize,
        is_online: bool,
        camera: &Camera,
        theme: &Rc<Theme>,
        diagnostics: &Diagnostics,
    ) {
        if players > MAX_SEATS {
            diagnostics.report(format_args!("the screen is split for {MAX_SEATS} players, and not {players}"));
        }
        let seat = Seat {
            camera: camera.clone(),
            ui: UiState::default(),
            draft: Draft::default(),
            theme: Rc::clone(theme),
            diagnostics: diagnostics.clone(),
        };
        *self = Self { all: vec![seat; players.min(MAX_SEATS)], is_online, screen: None };
    }

    /// Shares out a screen of a new size: in a grid, with the more cells along its longer side.
    pub(crate) fn set_screen(&mut self, screen: Vec2) {
        self.all.iter_mut().for_each(|seat| seat.camera.set_screen(screen));
        if self.all.is_empty() || self.screen.replace(screen) == Some(screen) {
            return;
        }
        let sharing = if self.is_online { 1 } else { self.all.len() as u32 };
        let more = (sharing - 1).isqrt() + 1;
        let fewer = sharing.div_ceil(more);
        let grid = if screen.x >= screen.y { uvec2(more, fewer) } else { uvec2(fewer, more) };
        let size = screen / grid.as_vec2();
        for (seat, place) in self.all.iter_mut().zip((0..sharing).cycle()) {
            seat.camera.viewport =
                Some(Rect::from_corner(uvec2(place % grid.x, place / grid.x).as_vec2() * size, size));
        }
    }

    /// Those that a machine shows, each with its player: the one of an online match's `player`, or else all.
    pub(crate) fn shown(&self, player: Option<usize>) -> impl Iterator<Item = (usize, &Seat)> + Clone {
        self.all.iter().enumerate().filter(move |&(own, _)| player.is_none_or(|player| player == own))
    }

    /// Applies each player's share of a tick's input to their UI.
    pub(crate) fn begin(&mut self, input: &Input, events: &[Event], tick_rate: u32, assets: &Assets) {
        let count = self.all.len();
        for (player, seat) in self.all.iter_mut().enumerate() {
            let (devices, own) = input.players().nth(player).unwrap_or_else(|| {
                if count > 1 && !seat.ui.screen.is_empty() {
                    seat.diagnostics
                        .report(format_args!("everyone works the UI of seat {player}; see `Input::assign`"));
                }
                (&[Device::Keyboard], input)
            });
            // A field reads events. In a match, each machine's follow its mark.
            let mut is_own = !self.is_online && devices.contains(&Device::Keyboard);
            let mut typed = Vec::new();
            for &event in events.iter().filter(|_| seat.ui.is_typing()) {
                match event {
                    Event::FromPlayer(sender) => is_own = usize::from(sender) == player,
                    _ if is_own => typed.push(event),
                    _ => {}
                }
            }
            seat.ui.begin(own, &typed, tick_rate, &seat.theme, assets);
        }
    }
}

impl Deref for Seats {
    type Target = [Seat];

    fn deref(&self) -> &[Seat] {
        &self.all
    }
}

impl DerefMut for Seats {
    fn deref_mut(&mut self) -> &mut [Seat] {
        &mut self.all
    }
}
