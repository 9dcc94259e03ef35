//! The demo on a simulated network.

use std::time::Duration;

use phosphor2d::prelude::*;
use phosphor2d::testing::Setup;
use phosphor2d_demo::shooter::Shooter;
use phosphor2d_demo::ui::ending::Ending;
use phosphor2d_demo::ui::title::Title;
use phosphor2d_netplay::testing::Network;
use phosphor2d_physics::Spring;

use crate::coop::ships;
use crate::scene;

const TICKS: u64 = 600;
const INPUT_DELAY: u64 = 2;
/// Names the number of seeded matches of each kind, in place of ten.
const MATCHES_VARIABLE: &str = "PHOSPHOR2D_MATCHES";

fn rough_network(seed: u64) -> Network {
    let network = Network::new(seed).round_trip(Duration::from_millis(150)).jitter(Duration::from_millis(25));
    network.loss(0.1).duplication(0.05).reordering(0.05)
}

/// What a player does in a tick: where the pointer goes, and which buttons are down.
type Script = fn(seed: u64, player: usize, players: usize, tick: u64) -> (Option<Vec2>, Vec<(Button, bool)>);

/// Each button changes at a pace of its own.
fn fly(seed: u64, player: usize, _: usize, tick: u64) -> (Option<Vec2>, Vec<(Button, bool)>) {
    let buttons = [PadButton::Left, PadButton::Right, PadButton::Up, PadButton::Down, PadButton::South];
    let is_down = |pace: u64| Rng::new((seed << 32) + (pace << 24) + ((player as u64) << 16) + tick / pace).chance(0.5);
    (None, buttons.into_iter().zip([7, 11, 13, 17, 19]).map(|(button, pace)| (button.into(), is_down(pace))).collect())
}

/// The players take turns to drag from the stack, since one machine has one pointer.
fn drag(seed: u64, player: usize, players: usize, tick: u64) -> (Option<Vec2>, Vec<(Button, bool)>) {
    let (turn, moment) = (tick / 50, tick % 50);
    if turn as usize % players != player {
        return (None, Vec::new());
    }
    let mut rng = Rng::new((seed << 32) + turn);
    let path = rng
        .point_in(Rect::new(20.0, 280.0, 600.0, 55.0))
        .lerp(vec2(320.0, 60.0), moment.saturating_sub(5) as f32 / 45.0);
    (Some(path), vec![(MouseButton::Left.into(), (4..45).contains(&moment))])
}

/// Plays a script at one machine, with no network, and online. Returns how many ticks something was dragged in.
fn assert_online_equals_local(name: &str, script: Script, seed: u64, players: usize) -> usize {
    let mut local = scene(name).flag("players", players).seed(seed).start();
    let springs = local.count::<Spring>();
    let mut dragged = 0;
    local.step(INPUT_DELAY);
    for tick in INPUT_DELAY + 1..=TICKS {
        for player in 0..players {
            let (pointer, buttons) = script(seed, player, players, tick);
            pointer.map(|to| local.move_pointer(to));
            for change in buttons {
                match change {
                    (Button::Pad(button), true) => local.send(Event::PadDown(player as u8, button)),
                    (Button::Pad(button), false) => local.send(Event::PadUp(player as u8, button)),
                    (button, true) => local.hold(button),
                    (button, false) => local.release(button),
                };
            }
        }
        dragged += usize::from(local.step(1).count::<Spring>() > springs);
    }

    let scripted = Setup::new(move |args| {
        let mut tick = INPUT_DELAY;
        Ok(phosphor2d_demo::game(args)?.with_bot(move |bot| {
            tick += 1;
            let (pointer, buttons) = script(seed, bot.player().unwrap(), players, tick);
            pointer.into_iter().for_each(|to| bot.move_pointer(to));
            buttons.into_iter().for_each(|(button, down)| bot.hold(button, down));
        }))
    });
    let mut network = rough_network(seed);
    network.start(&scripted.flag("scene", name).flag("input-delay", INPUT_DELAY).seed(seed), players).play_to(TICKS);
    for machine in 0..players {
        let play = &mut network[machine];
        assert_eq!(
            (play.ticks(), play.state_hash()),
            (TICKS, local.state_hash()),
            "machine {machine} of {players}, seed {seed}"
        );
        assert!(play.engine().rollbacks() > Some(30) && play.diagnostics().is_empty(), "{:?}", play.diagnostics());
    }
    dragged
}

/// Runs them side by side.
fn seeded_matches(name: &'static str, script: Script) -> usize {
    let matches: u64 = std::env::var(MATCHES_VARIABLE).map_or(10, |count| count.parse().unwrap());
    let seeds: Vec<u64> = (0..matches).collect();
    let play = move |seed: u64| {
        [2, 4].map(|players| assert_online_equals_local(name, script, seed, players)).iter().sum::<usize>()
    };
    let side_by_side = |seeds: &[u64]| {
        let threads: Vec<_> = seeds.iter().map(|&seed| std::thread::spawn(move || play(seed))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).sum::<usize>()
    };
    seeds.chunks(10).map(side_by_side).sum()
}

#[test]
fn seeded_matches_of_the_shooter_end_in_the_hash_of_local_play() {
    seeded_matches("shooter", fly);
}

#[test]
fn seeded_matches_of_the_physics_toy_end_in_the_hash_of_local_play() {
    assert!(seeded_matches("physics", drag) > 0, "nothing was dragged");
}

#[test]
fn two_bots_fly_a_ship_each_to_victory() {
    let mut network = rough_network(0);
    network.start(&scene("shooter").switch("autoplay"), 2);
    assert!((0..20_000).any(|_| network.step(1)[0].is_in::<Ending>()));
    assert!(network.step(30)[1].scene::<Ending>().won);
}

#[test]
fn the_menu_leads_into_a_match_and_back_to_each_players_own_title() {
    let mut network = rough_network(1);
    network.add(&scene("title")).add(&scene("title"));
    network[0].click_on("Co-op Shooter").step(1).click_on("Host Online").assert_screenshot("coop-menu");
    network[1].click_on("Co-op Shooter").step(1).click_on("Join Online");
    network.run_until("the shooter", |network| (0..2).all(|machine| network[machine].is_in::<Shooter>()));

    let before = ships(&network[0]);
    network[1].hold(Key::Right).hold("fire");
    let after = ships(&network.play_to(60)[0]);
    assert!(after[0] == before[0] && after[1].x > before[1].x + 50.0);
    network[1].assert_screenshot("coop-guest").release(Key::Right).hold("pause");
    assert_eq!(network.step(60)[0].controls(), ["Resume", "Restart", "End Match"]);
    network[0].click_on("End Match");
    network.run_until("the titles", |network| (0..2).all(|machine| network[machine].is_in::<Title>()));
    assert!(network.step(2)[1].controls().contains(&"Co-op Shooter"));
}

#[test]
fn a_player_who_leaves_takes_their_ship_along() {
    let mut network = rough_network(2);
    network.start(&scene("shooter"), 2).step(60)[0].send(Event::CloseRequested);
    assert_eq!(ships(network.step(60)[1].assert_text("HAS LEFT")).len(), 1);
}

#[test]
fn the_online_example_is_the_local_one_with_three_lines_of_code_changed() {
    let [local, online] = [include_str!("../../examples/two_players.rs"), include_str!("../../examples/online.rs")];
    let added = online.lines().filter(|line| !line.starts_with("//!") && !local.lines().any(|other| other == *line));
    assert_eq!((added.count(), online.lines().count() - local.lines().count()), (3, 1));
}
