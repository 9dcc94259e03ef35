//! Matches between real processes, on the loopback address.

use std::net::{SocketAddr, UdpSocket};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{DrawKind, Replay};
use phosphor2d_demo::ui::ending::Ending;
use phosphor2d_netplay::Netplay;

use crate::display::Display;
use crate::game::{Game, Running};
use crate::process::{PATIENCE, wait_at_most, wait_for};

/// Starts a host on a free port, and gives its address.
fn host(game: Game) -> (Running, SocketAddr) {
    let game = game.start();
    let address = wait_for("the host to listen", || {
        let log = game.log();
        log.split_once("hosting at ").and_then(|(_, rest)| rest.split_once('\n')?.0.parse().ok()).ok_or(log.clone())
    });
    (game, address)
}

/// Passes packets between a host and one guest, and loses a tenth. It stops when it is dropped.
struct Relay {
    address: SocketAddr,
    lost: Arc<AtomicUsize>,
}

impl Relay {
    fn to(host: SocketAddr) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
        let relay = Self { address: socket.local_addr().unwrap(), lost: Arc::default() };
        let lost = Arc::downgrade(&relay.lost);
        std::thread::spawn(move || {
            let (mut rng, mut buffer, mut guest) = (Rng::new(0), [0; 9000], None);
            while let Some(lost) = lost.upgrade() {
                let Ok((length, from)) = socket.recv_from(&mut buffer) else { continue };
                guest = guest.or(Some(from));
                if rng.chance(0.1) {
                    lost.fetch_add(1, Ordering::Relaxed);
                } else {
                    let _ = socket.send_to(&buffer[..length], guest.filter(|_| from == host).unwrap_or(host));
                }
            }
        });
        relay
    }
}

/// Where the ending has its last button, in reference units.
fn exit_button() -> Vec2 {
    let mut play = Setup::new(phosphor2d_demo::game).flag("scene", "shooter").start();
    let commands = play.run_until("the ending", 7200, Harness::is_in::<Ending>).draw_commands();
    let is_it = |kind: &DrawKind| matches!(kind, DrawKind::Text { content, .. } if content == "Title");
    commands.iter().find(|command| is_it(&command.kind)).unwrap().bounds.center()
}

fn has_scores(folder: &Path) -> bool {
    let is_it =
        |path: &Path| path.file_stem().is_some_and(|name| name == "high-scores") || (path.is_dir() && has_scores(path));
    folder.read_dir().unwrap().any(|entry| is_it(&entry.unwrap().path()))
}

#[test]
fn sdl2_and_miniquad_play_the_shooter_to_its_end_through_a_lossy_relay() {
    const FLAGS: &str = "--size 320x180 --unpaced --record run.replay --stats";
    let displays = [Display::managed(), Display::managed()];
    let (first, address) =
        host(Game::demo("sdl2", &format!("{FLAGS} --scene shooter --seed 3 --host 0")).on(&displays[0]));
    let relay = Relay::to(address);
    displays[0].window("");
    let second = Game::demo("miniquad", &format!("{FLAGS} --join {}", relay.address)).on(&displays[1]).start();
    let window = displays[1].window("");

    // The host flies into danger, firing. The guest's clicks drag its ship until they meet End Match.
    displays[0].xdotool("keydown space keydown Right");
    let exit = exit_button() / 2.0;
    displays[1].xdotool(&format!("mousemove --window {} {} {}", window.id, exit.x as u32, exit.y as u32));
    wait_at_most(PATIENCE * 45, "the match to end", || {
        // Whichever machine is ahead must guess wrong.
        displays[0].xdotool("key x");
        displays[1].xdotool("mousedown 1 sleep 0.1 mouseup 1 sleep 0.2");
        if second.lines().is_empty() && !second.log().contains("error") { Err(second.log()) } else { Ok(()) }
    });

    let ended = [first.succeed(), second.succeed()];
    for name in ["ticks", "state_hash"] {
        assert_eq!(ended[0].stat(name), ended[1].stat(name), "{name}");
    }
    assert!(ended.iter().any(|ended| ended.stat("rollbacks") != 0) && relay.lost.load(Ordering::Relaxed) > 0);
    assert_eq!([has_scores(&ended[0].folder), has_scores(&ended[1].folder)], [true, false]);
    // The guest's recording has the host's saves, so playing on from it must store nothing either.
    let recording = Replay::open(ended[1].folder.join("run.replay")).unwrap();
    let playback = || Setup::new(phosphor2d_demo::game).start_replay(&recording).unwrap();
    let ending = playback().run_until("the ending", recording.ticks(), Harness::is_in::<Ending>).ticks();
    let early = playback().step(ending - 20).recording();
    let resumed = Game::demo("sdl2", &format!("--size 320x180 --resume run.replay --ticks {}", ending + 20));
    assert!(!has_scores(&resumed.with_file("run.replay", early.encode()).on(&displays[0]).shoot().folder));
    for ended in ended {
        let replay = Replay::open(ended.folder.join("run.replay")).unwrap();
        let has = |wanted: Event| replay.events().iter().any(|&(_, event)| event == wanted);
        assert!(
            has(Event::MouseDown(MouseButton::Left)) && has(Event::KeyDown(Key::Right)) && !has(Event::PlayerLeft(1))
        );
        let play = Harness::replay(phosphor2d_demo::game, ended.folder.join("run.replay"));
        assert!(play.is_in::<Ending>());
        assert_eq!(ended.stat("state_hash"), format!("{:016x}", play.state_hash()));
    }
}

#[test]
fn two_headless_bots_print_the_same_hash() {
    const FLAGS: &str = "--scene shooter --autoplay --ticks 1200 --stats";
    let (first, address) = host(Game::demo("headless", &format!("{FLAGS} --host 0")));
    let second = Game::demo("headless", &format!("{FLAGS} --join {}", address.port())).start().succeed();
    let first = first.succeed();
    assert_eq!((first.stat("ticks"), first.stat("state_hash")), (1200.into(), second.stat("state_hash")));
    assert!(first.stat("rollbacks").is_u64() && first.diagnostics().is_empty());
}

/// Hashes the number of its process, from tick 50.
pub fn desync(_: &Args) -> Result<Engine> {
    #[derive(Clone, Debug)]
    struct Faulty {
        process: u32,
    }
    impl Scene for Faulty {
        fn update(&mut self, cx: &mut Context) -> Result {
            self.process = if cx.time.tick() < 50 { 0 } else { std::process::id() };
            Ok(())
        }
        fn hash_state(&self, hasher: &mut StateHasher) {
            hasher.add(&self.process);
        }
    }
    Ok(Engine::new(Config::default(), Faulty { process: 0 }).with_plugin(Netplay::new(desync)))
}

#[test]
fn a_desync_leaves_a_replay_and_a_dump_on_each_side() {
    let (first, address) = host(Game::probe("desync", "headless", "--host 0"));
    let second = Game::probe("desync", "headless", &format!("--join {address}")).start().end();
    let dumps = [first.end(), second].map(|ended| {
        assert!(
            ended.status.code() == Some(1) && ended.log.contains("the match desynced at tick 50,"),
            "{}",
            ended.log
        );
        let path = ended.log.split_once("--replay ").unwrap().1.lines().next().unwrap();
        assert_eq!(Replay::open(ended.folder.join(path)).unwrap().ticks(), 50);
        std::fs::read_to_string(ended.folder.join(format!("{path}.dump"))).unwrap()
    });
    let differing: Vec<_> = dumps[0].lines().zip(dumps[1].lines()).filter(|(a, b)| a != b).collect();
    assert!(differing.len() == 1 && differing[0].0.contains("process"), "{differing:?}");
}
