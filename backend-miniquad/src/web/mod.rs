//! What the backend does differently in a browser. The other half is the JavaScript in `web/`.

mod audio;
mod exports;
mod host;
mod page;
mod saves;

use std::time::Duration;

use miniquad::EventHandler;
use miniquad::conf::{Conf, WebGLVersion};
use phosphor2d::backend::{LogLevel, Session, WindowCommand};
use phosphor2d::{Image, Key, Result, UVec2, Vec2};

use self::exports::{HAS_NEW_CONTEXT, PADS, WAITING};
pub(crate) use self::host::host;
pub(crate) use self::page::quit;
use crate::handler::Handler;

/// Returns once the page has taken over the loop.
pub(crate) fn start(mut session: Session) -> Result {
    let settings = session.window_settings();
    let is_wide = settings.keeps_shape && settings.size.x > settings.size.y;
    page::open_canvas(if settings.exact { settings.size } else { UVec2::ZERO }, is_wide)?;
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
    pub fn wheel_notch(&self) -> Vec2 {
        Vec2::splat(1000.0)
    }

    pub fn now(&self) -> Duration {
        Duration::from_secs_f64(page::frame_seconds())
    }

    /// Passes on what miniquad does not report. The browser does the pacing, and runs no frame of a hidden page.
    pub fn before_frame(&mut self, session: &mut Session, _focused: bool) {
        WAITING.take().into_iter().for_each(|event| session.event(event));
        let claims = session.claims();
        page::set_claims(claims.tab, claims.f5, claims.wheel, claims.typing);
        page::remember_session(session);
    }

    /// Whether the browser has taken the WebGL context away since the last call, and given an empty one.
    pub fn has_new_context(&mut self) -> bool {
        HAS_NEW_CONTEXT.take()
    }

    pub fn text_comes_first(&self) -> bool {
        false
    }

    pub fn has_focus(&self) -> Option<bool> {
        None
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
            &WindowCommand::Rumble { pad, strength, seconds, .. } => {
                let index = PADS.with_borrow(|pads| (0..=u8::MAX.into()).find(|index| pads.number(index) == Some(pad)));
                if let Some(index) = index {
                    page::rumble(index, strength, seconds);
                }
            }
            // Only a text field gets an input method here.
            WindowCommand::TextInput(_) => {}
            _ => return false,
        }
        true
    }
}
