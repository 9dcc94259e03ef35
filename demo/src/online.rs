//! Online play. The web has `offline.rs` in its place.

use phosphor2d::Launcher;
use phosphor2d::prelude::*;
use phosphor2d_netplay::Netplay;

/// Every address of this machine, so that others can reach it.
const HOST_ADDRESS: &str = "0.0.0.0:7777";
const MAX_ADDRESS: usize = 60;

pub fn with_flags(launcher: Launcher) -> Launcher {
    launcher.flags_of::<Netplay>()
}

pub fn with_plugin(engine: Engine, game: fn(&Args) -> Result<Engine>) -> Engine {
    engine.with_plugin(Netplay::new(game).version(env!("CARGO_PKG_VERSION")))
}

/// The controls with which a player hosts the shooter, or joins the host at `address`.
pub fn offer(cx: &mut Context, address: &mut String) {
    if cx.ui.button("Host Online") {
        Netplay::host(cx, HOST_ADDRESS, 2, &[("scene", "shooter")]);
    }
    cx.ui.field("Address", address, MAX_ADDRESS);
    if cx.ui.button("Join Online") {
        Netplay::join(cx, address);
    }
}

pub fn cancel(cx: &mut Context) {
    Netplay::cancel(cx);
}
