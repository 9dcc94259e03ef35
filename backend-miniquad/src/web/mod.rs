//! What the backend does differently in a browser. The other half is the JavaScript in `web/`.

mod audio;
mod host;
mod page;
mod saves;

use std::cell::RefCell;
use std::time::Duration;

use miniquad::EventHandler;
use miniquad::conf::{Conf, WebGLVersion};
use phosphor2d::backend::{LogLevel, Session, WindowCommand};
use phosphor2d::{Event, Image, Key, MouseButton, Result, UVec2};

pub(crate) use self::host::host;
pub(crate) use self::page::quit;
use crate::handler::Handler;

thread_local! {
    /// Events that miniquad has no way to report, until the next frame.
    static WAITING: RefCell<Vec<Event>> = const { RefCell::new(Vec::new()) };
}

/// Returns once the page has taken over the loop.
pub(crate) fn start(mut session: Session) -> Result {
    let settings = session.window_settings();
    page::open_canvas(if settings.exact { settings.size } else { UVec2::ZERO })?;
    page::set_title(&settings.title);
    settings.icon.iter().try_for_each(set_icon)?;

    let mut conf = Conf { high_dpi: true, ..Conf::default() };
    conf.platform.webgl_version = WebGLVersion::WebGL2;
    miniquad::start(conf, move || -> Box<dyn EventHandler> {
        // miniquad has just put in a hook of its own, which leaves out the message.
        host::log_panics();
        miniquad::window::set_fullscreen(settings.fullscreen);
        session.open_audio(|start| audio::open(start));
        Handler::open(session, Platform, |error| page::log(LogLevel::Error, &error.to_string()))
    });
    Ok(())
}

fn set_icon(icon: &Image) -> Result {
    icon.encode_png().map(|png| page::set_icon(&png))
}

pub(crate) struct Platform;

impl Platform {
    /// miniquad takes whole numbers, so the page counts thousandths of a notch.
    pub const WHEEL_NOTCH: [f32; 2] = [1000.0, 1000.0];

    pub fn now(&self) -> Duration {
        Duration::from_secs_f64(page::frame_seconds())
    }

    /// Passes on what miniquad does not report. The browser does the pacing, and runs no frame of a hidden page.
    pub fn before_frame(&mut self, session: &mut Session, _focused: bool) {
        WAITING.take().into_iter().for_each(|event| session.event(event));
        page::set_debugging(session.is_debugging());
        page::remember_session(session);
    }

    /// The page gives keys by position.
    pub fn position(&mut self, key: Option<Key>, _down: bool) -> Option<Key> {
        key
    }

    /// Carries out a command for which miniquad has no call, or which the page keeps track of. Returns whether it could.
    pub fn decorate(&mut self, command: &WindowCommand) -> bool {
        match command {
            WindowCommand::Title(title) => page::set_title(title),
            WindowCommand::Icon(icon) => return set_icon(icon).is_ok(),
            WindowCommand::Fullscreen(on) => miniquad::window::set_fullscreen(*on),
            // A canvas has no input method.
            WindowCommand::TextInput(_) => {}
            _ => return false,
        }
        true
    }
}

// SAFETY: the prefix keeps each of these exported names unique.
#[allow(unsafe_code)]
mod exports {
    use super::{Event, Key, MouseButton, Session, WAITING};

    fn tell(event: Event) {
        WAITING.with_borrow_mut(|waiting| waiting.push(event));
    }

    /// The page refuses a game whose number is not its own. Raise both when a call between them changes.
    #[unsafe(no_mangle)]
    extern "C" fn phosphor2d_protocol() -> u32 {
        2
    }

    /// miniquad takes this key for the apostrophe.
    #[unsafe(no_mangle)]
    extern "C" fn phosphor2d_grave_key(down: u32) {
        tell(if down == 0 { Event::KeyUp(Key::Grave) } else { Event::KeyDown(Key::Grave) });
    }

    /// `us` is what a US keyboard has on the key.
    #[unsafe(no_mangle)]
    extern "C" fn phosphor2d_key_named(us: u32, name: u32) {
        if let (Some(key), Some(name)) = (char::from_u32(us).and_then(Key::from_character), char::from_u32(name)) {
            tell(Event::KeyNamed(key, name));
        }
    }

    /// miniquad knows only three buttons.
    #[unsafe(no_mangle)]
    extern "C" fn phosphor2d_side_button(forward: u32, down: u32) {
        let button = if forward == 0 { MouseButton::Back } else { MouseButton::Forward };
        tell(if down == 0 { Event::MouseUp(button) } else { Event::MouseDown(button) });
    }

    #[unsafe(no_mangle)]
    extern "C" fn phosphor2d_fullscreen(on: u32) {
        tell(Event::Fullscreen(on != 0));
    }

    #[unsafe(no_mangle)]
    extern "C" fn phosphor2d_request_close() {
        tell(Event::CloseRequested);
    }

    /// Offers the replay of a crash. A panic is a trap here, so the session cannot catch it.
    ///
    /// # Safety
    /// `session` is the address that the page was last given, and no other call into the game is running.
    #[unsafe(no_mangle)]
    unsafe extern "C" fn phosphor2d_report_panic(session: *mut Session) {
        // SAFETY: the session is in the boxed handler, which is never dropped. The calls that had
        // borrowed it ended with the trap, and cannot resume.
        unsafe { &mut *session }.report_panic();
    }
}
