//! What the backend does differently on Linux, Windows and macOS than on the web.

use std::cell::{Cell, OnceCell};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::{Duration, Instant};

use miniquad::EventHandler;
use miniquad::conf::{Conf, Icon};
pub(crate) use miniquad::window::order_quit as quit;
use phosphor2d::backend::{Session, WindowCommand, WindowSettings};
use phosphor2d::{Error, Image, Key, Result};

use crate::audio::{self, Speaker};
use crate::gamepad::Gamepads;
use crate::handler::Handler;
#[cfg(target_os = "linux")]
use crate::x11::X11;

pub(crate) fn start(mut session: Session) -> Result {
    let settings = session.window_settings();
    #[cfg_attr(not(target_os = "linux"), allow(unused_mut))]
    let mut conf = conf(&settings);
    #[cfg(target_os = "linux")]
    let mut x11 = X11::prepare(&settings, &mut conf)?;

    // miniquad reports a missing GL by panicking, which is turned into an error until the window is open.
    let hook = Rc::new(Cell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let restore_hook = move || hook.take().map(panic::set_hook).is_some();
    let when_open = restore_hook.clone();
    let failure = Rc::new(Cell::new(None::<Error>));
    let report = Rc::clone(&failure);
    let make_handler = move || -> Box<dyn EventHandler> {
        when_open();
        session.watch_signals();
        #[cfg(target_os = "linux")]
        x11.iter_mut().for_each(|x11| x11.adopt_window(&settings));
        #[allow(clippy::disallowed_methods)]
        let platform = Platform {
            start: Instant::now(),
            gamepads: Gamepads::new(),
            speaker: OnceCell::new(),
            #[cfg(target_os = "linux")]
            x11,
        };
        Handler::open(session, platform, |error| report.set(Some(error)))
    };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| miniquad::start(conf, make_handler)));
    match (outcome, restore_hook()) {
        (Ok(()), _) => failure.take().map_or(Ok(()), Err),
        (Err(_), true) => {
            Err(Error::new("miniquad cannot open an OpenGL window here; use --backend sdl2 or --backend headless"))
        }
        (Err(payload), false) => panic::resume_unwind(payload),
    }
}

fn conf(settings: &WindowSettings) -> Conf {
    fn scaled<const BYTES: usize>(icon: &Image, side: u32) -> [u8; BYTES] {
        icon.resized(side, side).bytes().try_into().expect("the array is sized for this side")
    }
    let mut conf = Conf {
        window_title: settings.title.clone(),
        window_width: settings.size.x as i32,
        window_height: settings.size.y as i32,
        high_dpi: true,
        fullscreen: settings.fullscreen,
        icon: settings.icon.as_ref().map(|icon| Icon {
            small: scaled(icon, 16),
            medium: scaled(icon, 32),
            big: scaled(icon, 64),
        }),
        ..Conf::default()
    };
    conf.platform.swap_interval = Some(settings.vsync.into());
    conf.platform.linux_wm_class = "phosphor2d";
    conf
}

pub(crate) struct Platform {
    start: Instant,
    gamepads: Gamepads,
    /// Opened at the first frame, so that a game that cannot draw neither sounds nor warns of silence.
    speaker: OnceCell<Option<Speaker>>,
    #[cfg(target_os = "linux")]
    x11: Option<X11>,
}

impl Platform {
    /// What miniquad reports for one notch of the wheel, right and away from the player.
    pub const WHEEL_NOTCH: [f32; 2] = cfg_select! {
        target_os = "windows" => [120.0, 120.0],
        target_os = "macos" => [-10.0, 10.0],
        _ => [-1.0, 1.0],
    };

    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    /// Sleeps if the session asks for it, and passes on what miniquad does not report.
    pub fn before_frame(&mut self, session: &mut Session, focused: bool) {
        self.speaker.get_or_init(|| session.open_audio(|start| audio::open(start)));
        std::thread::sleep(session.rest(self.now()));
        self.gamepads.poll(|event| session.event(event));
        #[cfg(target_os = "linux")]
        self.x11.iter_mut().flat_map(X11::poll).for_each(|event| session.event(event));
        let minimized = cfg_select! {
            target_os = "linux" => !focused && self.x11.as_ref().is_some_and(X11::is_minimized),
            _ => !focused && miniquad::window::screen_size().0 < 2.0,
        };
        session.event(phosphor2d::WindowEvent::Minimized(minimized));
    }

    /// The position of the key that miniquad is reporting as `_key`. Outside Linux, its codes are positions.
    pub fn position(&mut self, _key: Option<Key>, _down: bool) -> Option<Key> {
        cfg_select! {
            target_os = "linux" => self.x11.as_mut()?.position(_down),
            _ => _key,
        }
    }

    /// Whether miniquad reports a character before the key that typed it.
    #[cfg(target_os = "linux")]
    pub fn text_comes_first(&self) -> bool {
        self.x11.is_some()
    }

    /// Carries out a command for which miniquad has no call, or a poor one. Returns whether it could.
    pub fn decorate(&mut self, command: &WindowCommand) -> bool {
        if let WindowCommand::Rumble { pad, strength, seconds, .. } = *command {
            self.gamepads.rumble(pad, strength, seconds);
            return true;
        }
        cfg_select! {
            target_os = "linux" => self.x11.as_ref().is_some_and(|x11| x11.decorate(command).is_some()),
            _ => false,
        }
    }
}
