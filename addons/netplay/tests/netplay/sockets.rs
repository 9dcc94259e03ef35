//! Real UDP, on the loopback address.

use std::cell::Cell;
use std::net::UdpSocket;
use std::rc::Rc;

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d_netplay::{Netplay, Transport};

use crate::game::{self, Arena};
use crate::setup;

/// A host on a free port, with its address.
fn host() -> (Harness, String) {
    let mut host = setup().flag("host", 0).start();
    let notice = host.step(1).texts().pop().unwrap();
    let address = notice.split(' ').nth(2).unwrap().to_owned();
    assert!(address.starts_with("127.0.0.1:"), "{notice}");
    (host, address)
}

#[test]
fn a_match_is_played_through_a_strangers_junk() {
    let (mut host, address) = host();
    let mut guest = setup().flag("join", &address).start();
    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut rng = Rng::new(0);
    guest.hold(Key::Enter);
    for round in 0..20_000 {
        let length = *rng.pick(&[0, 1, 4, 5, 40, 1500, 8192, 8193, 20_000]).unwrap();
        stranger.send_to(&(0..length).map(|_| rng.bits() as u8).collect::<Vec<u8>>(), &address).unwrap();
        if guest.ticks() > 100 {
            guest.hold(Key::Q);
        }
        if !(host.step(1).is_running() | guest.step(1).is_running()) {
            break;
        }
        std::thread::sleep(crate::ms(u64::from(round % 2 == 0)));
    }
    assert_eq!((host.ticks(), host.state_hash(), host.is_running()), (guest.ticks(), guest.state_hash(), false));
    assert_eq!(host.scene::<Arena>().presses, [0, 1, 0, 0]);
    assert_eq!(host.diagnostics(), [""; 0]);
    stranger.set_nonblocking(true).unwrap();
    assert!(stranger.recv(&mut [0]).is_err(), "junk is answered");
}

#[test]
fn a_busy_port_is_an_error_at_once() {
    let (_host, address) = host();
    let error = setup().flag("host", &address).start().try_step(1).unwrap_err().to_string();
    assert!(error.starts_with(&format!("cannot host at {address:?}: ")), "{error}");
}

#[test]
fn an_address_that_is_none_is_an_error_that_says_what_one_is() {
    let error = |flag: &str, address: &str| setup().flag(flag, address).start().try_step(1).unwrap_err().to_string();
    for address in ["", "127.0.0.1", "70000", "127.0.0.1:port"] {
        for flag in ["host", "join"] {
            assert!(error(flag, address).ends_with("as in 192.168.1.20:7777"), "{}", error(flag, address));
        }
    }
    assert_eq!(error("join", "0"), "cannot join \"0\": that stands for any address; give the host's own");
}

#[test]
fn a_games_own_transport_is_used_and_nothing_is_opened_unasked() {
    struct Spy(Rc<Cell<u32>>);
    impl Transport for Spy {
        fn listen(&mut self, address: &str) -> Result<String> {
            self.connect(address)
        }
        fn connect(&mut self, address: &str) -> Result<String> {
            self.0.set(self.0.get() + 1);
            Ok(address.to_owned())
        }
        fn send(&mut self, _: &str, _: &[u8]) {}
        fn receive(&mut self, _: &mut [u8]) -> Option<(String, usize)> {
            None
        }
        fn close(&mut self) {
            self.0.set(self.0.get() + 100);
        }
    }
    let opened: Rc<Cell<u32>> = Rc::default();
    let count = Rc::clone(&opened);
    let setup = phosphor2d::testing::Setup::new(move |args| {
        Ok(game::bare(Config::default(), args).with_plugin(Netplay::new(game::build).transport(Spy(Rc::clone(&count)))))
    });
    assert_eq!((setup.clone().flag("players", 2).start().step(10).ticks(), opened.get()), (10, 0));
    let mut host = setup.flag("host", "a friend's lobby").start();
    let recording = host.step(10).assert_text("Waiting at a friend's lobby for 1 more player").recording();
    // The run that was asked for nothing has ended, and has closed nothing.
    assert_eq!(opened.get(), 1);
    // Nor does a replay of a run that was asked to.
    assert_eq!(crate::setup().start_replay(&recording).unwrap().step(10).ticks(), 10);
}
