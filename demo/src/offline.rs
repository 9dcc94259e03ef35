//! What the web has in place of `online.rs`, since a page cannot use UDP.

use phosphor2d::Launcher;
use phosphor2d::prelude::*;

pub fn with_flags(launcher: Launcher) -> Launcher {
    launcher
}

pub fn with_plugin(engine: Engine, _: fn(&Args) -> Result<Engine>) -> Engine {
    engine
}

pub fn offer(_: &mut Context, _: &mut str) {}

pub fn cancel(_: &mut Context) {}
