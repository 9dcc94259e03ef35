//! What a player sees, hears and feels.

use phosphor2d::backend::WindowCommand;
use phosphor2d::prelude::*;
use phosphor2d::testing::Setup;
use phosphor2d::{AudioCommand, Device};
use phosphor2d_netplay::Netplay;
use phosphor2d_netplay::testing::Network;

use crate::game::{Player, STRIDE, TONE_FRAMES, TRAP_TICK};
use crate::{setup, slow_match};

const FRAMES_PER_TICK: usize = 800;

/// The left channel of a machine's sound over some ticks, before each of which `act` runs.
fn listen(network: &mut Network, machine: usize, ticks: usize, mut act: impl FnMut(&mut Network)) -> Vec<f32> {
    let mut stream = network[machine].engine().connect_audio(48_000);
    let mut samples = vec![0.0; 2 * FRAMES_PER_TICK * ticks];
    for tick in samples.chunks_mut(2 * FRAMES_PER_TICK) {
        act(network);
        network.step(1);
        stream.fill(tick);
    }
    samples.into_iter().step_by(2).collect()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().copied().fold(0.0, f32::max)
}

fn loud_frames(samples: &[f32]) -> usize {
    samples.iter().filter(|&&sample| sample > 0.05).count()
}

#[test]
fn a_sound_plays_once_however_often_its_tick_is_simulated() {
    let heard = |machine: usize, is_rolled_back: bool| {
        let mut network = slow_match(&setup());
        network.step(200)[0].hold("beep");
        let samples = listen(&mut network, machine, 90, |network| {
            let busy = &mut network[1 - machine];
            let at = Vec2::splat(busy.ticks() as f32);
            is_rolled_back.then(|| busy.move_pointer(at));
        });
        assert_eq!(network[machine].engine().rollbacks() > Some(40), is_rolled_back);
        assert_eq!(network[machine].played("tone").len(), 1);
        (peak(&samples), loud_frames(&samples))
    };
    let plain = heard(0, false);
    assert!(plain.1.abs_diff(TONE_FRAMES) < 100, "{plain:?}");
    assert_eq!([heard(0, true), heard(1, true)], [plain; 2]);
}

#[test]
fn a_sound_that_was_a_wrong_guess_fades() {
    let mut network = slow_match(&setup().flag("trap", "sound"));
    network.run_until("the last moment", |network| network[1].ticks() == TRAP_TICK - 3)[1].hold(Key::G);
    let samples = listen(&mut network, 0, 60, |_| {});
    assert!((FRAMES_PER_TICK..TONE_FRAMES / 2).contains(&loud_frames(&samples)), "{}", loud_frames(&samples));
    assert!(samples.windows(2).all(|pair| pair[0] - pair[1] < 0.01), "it is cut off");
    assert_eq!(network[0].played("tone"), [0; 0]);
}

#[test]
fn a_correction_is_shown_at_once_and_only_the_last_tick_is_blended() {
    let mut network = slow_match(&setup());
    network.step(200)[1].hold(Key::Right);
    network.run_until("a rollback", |network| network[0].engine().rollbacks() == Some(1));
    let host = &mut network[0];
    let (entity, at) = host
        .world()
        .read::<(Entity, &Player, &Transform)>()
        .find_map(|(entity, player, transform)| (player.0 == 1).then_some((entity, transform.position)))
        .unwrap();
    assert!(at.x >= 20.0 + 4.0 * STRIDE, "{at}");
    let commands = host.advance(crate::ms(8)).draw_commands();
    let shown = commands.iter().find(|command| command.entity == Some(entity)).unwrap().bounds.center();
    assert!((at.x - STRIDE..at.x - 0.1).contains(&shown.x), "{shown} for {at}");
}

#[test]
fn each_machine_draws_for_its_own_player() {
    let mut network = slow_match(&setup());
    network.play_to(30);
    assert_eq!([network[0].texts(), network[1].texts()], [["You are 0"], ["You are 1"]]);
}

#[test]
fn only_a_players_own_gamepad_rumbles_and_only_once() {
    let mut network = slow_match(&setup());
    network.step(200)[1].send(Event::PadDown(3, PadButton::South));
    let mut rumbles = Vec::new();
    for tick in 0..60 {
        network.step(1)[0].move_pointer(Vec2::splat(tick as f32));
        for machine in 0..2 {
            rumbles.extend(network[machine].engine().take_window_commands().into_iter().filter_map(|command| {
                match command {
                    WindowCommand::Rumble { pad, .. } => Some((machine, pad)),
                    _ => None,
                }
            }));
        }
    }
    assert_eq!(rumbles, [(1, 3)]);
}

#[test]
fn the_window_is_told_only_what_is_settled() {
    for is_guarded in [false, true] {
        let mut network = slow_match(&setup().flag("trap", "save"));
        network.run_until("the last moment", |network| network[1].ticks() == TRAP_TICK - 3);
        is_guarded.then(|| network[1].hold(Key::G));
        let titles = (0..60).flat_map(|_| network.step(1)[0].engine().take_window_commands());
        assert_eq!(
            titles.filter(|command| *command == WindowCommand::Title("Rich".into())).count(),
            usize::from(!is_guarded)
        );
    }
}

/// Each player has a square far from the other's, a field, and a button that scores.
#[derive(Clone, Debug, Default)]
struct Apart([String; 2]);

impl Scene for Apart {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.split_screen(2);
        for (player, color) in [Color::RED, Color::BLUE].into_iter().enumerate() {
            cx.input.assign(player, [Device::Keyboard]);
            let at = Transform::xy(5000.0 * player as f32, 0.0);
            cx.seats[player].camera.follow(cx.world.spawn((at, Shape::circle(300.0, color))));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (player, name) in self.0.iter_mut().enumerate() {
            cx.seats[player].ui().field(["Host", "Guest"][player], name, 8);
        }
        if cx.input.pressed(Key::F1) {
            cx.audio.play("any").at(Vec2::ZERO);
        }
        Ok(())
    }
}

#[test]
fn each_machine_sees_hears_and_works_its_own_seat_alone() {
    fn game(_: &Args) -> Result<Engine> {
        Ok(Engine::new(Config::new("Apart", 400, 200), Apart::default()).with_plugin(Netplay::new(game)))
    }
    let mut network = slow_match(&Setup::new(game).window(400, 200));
    network.step(30)[1].type_text("Ada").hold(Key::F1);
    network.play_to(120);
    for (machine, (name, color, wanted)) in
        [("Host", Color::RED, 1.0), ("Guest", Color::BLUE, 0.0)].into_iter().enumerate()
    {
        let play = &mut network[machine];
        assert_eq!(play.scene::<Apart>().0, ["", "Ada"]);
        assert_eq!(play.controls(), [name]);
        assert_eq!([2, 397].map(|x| play.screenshot().pixel(x, 2)), [color; 2]);
        let Some(&(_, AudioCommand::Play { nearness, .. })) = play.audio_commands().last() else { panic!() };
        assert_eq!(nearness, wanted);
    }
    crate::assert_agree(&network, &[0, 1]);
}
