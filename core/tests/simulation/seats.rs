//! A camera and a UI for each player.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{Anchor, AudioCommand, Device, Style};

use crate::fixtures::{IDLE, Script, assert_says};

const COLORS: [Color; 2] = [Color::RED, Color::BLUE];
const PLACES: [Vec2; 2] = [vec2(0.0, 0.0), vec2(5000.0, 0.0)];

/// Two heroes who are far apart, each with a shop of their own.
#[derive(Clone, Debug, Default)]
struct Market {
    bought: Vec<(usize, &'static str)>,
}

impl Scene for Market {
    fn init(&mut self, cx: &mut Context) -> Result {
        let keys = [[Key::I, Key::K, Key::U, Key::O], [Key::Up, Key::Down, Key::Enter, Key::Period]];
        cx.split_screen(2);
        for (player, [up, down, choose, back]) in keys.into_iter().enumerate() {
            let own = cx.input.assign(player, [Device::Keyboard]);
            own.bind_stick("x", PadAxis::LeftX).bind_axis("y", up, down).bind("use", choose).bind("bag", back);
            let hero = cx.world.spawn((Transform::at(PLACES[player]), Shape::circle(20.0, COLORS[player])));
            cx.seats[player].camera.follow(hero);
            cx.seats[player].ui().set_controls("x", "y", "use", "bag");
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (player, seat) in cx.seats.iter_mut().enumerate() {
            let mut ui = seat.ui();
            ui.open(Style::column().anchor(Anchor::BottomLeft));
            for ware in [["Potion", "Bomb"], ["Oil", "Rope"]][player] {
                if ui.button(ware) {
                    self.bought.push((player, ware));
                }
            }
            if ui.back() {
                self.bought.push((player, "nothing"));
            }
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        let color = COLORS[1 - canvas.player().unwrap()];
        canvas.set_clip(None);
        canvas.draw(&Shape::area(Rect::new(0.0, 0.0, 400.0, 4.0), color).layer(Layer::Hud), Vec2::ZERO);
    }
}

fn market() -> Harness {
    let mut play = Harness::for_scene(400, 200, Market::default());
    play.step(1);
    play
}

#[test]
fn each_player_sees_their_own_hero_and_hud_in_their_own_half() {
    let picture = market().screenshot();
    assert_eq!([picture.pixel(100, 100), picture.pixel(300, 100)], COLORS);
    assert_eq!([picture.pixel(200, 1), picture.pixel(199, 1)], COLORS);
}

#[test]
fn each_player_s_controls_work_their_own_ui_alone() {
    let mut play = market();
    play.press(Key::K).press(Key::Enter).press(Key::U).press(Key::Period).press(Key::Space).press(Key::Escape);
    assert_eq!(play.scene::<Market>().bought, [(1, "Oil"), (0, "Bomb"), (1, "nothing")]);
    assert_eq!(play.controls(), ["Potion", "Bomb", "Oil", "Rope"]);
    assert_eq!(play.click_on("Rope").press("use").scene::<Market>().bought[3..], [(1, "Rope"), (0, "Bomb")]);
    assert!(play.with_context(|cx| cx.input.pointer().x) > 200.0);
    assert_eq!(play.diagnostics(), [""; 0]);
    play.assert_deterministic();
}

#[test]
fn a_sound_is_heard_by_whoever_is_nearest() {
    let mut play = market();
    for (at, wanted) in [(PLACES[0], 1.0), (PLACES[1], 1.0), (vec2(2500.0, 0.0), 0.0)] {
        play.with_context(|cx| _ = cx.audio.play("any").at(at));
        let Some(&(_, AudioCommand::Play { nearness, .. })) = play.audio_commands().last() else { panic!() };
        assert_eq!(nearness, wanted);
    }
}

#[test]
fn the_screen_is_shared_out_along_its_longer_side() {
    let areas = |size: UVec2, players: usize| {
        let mut play = Harness::for_scene(size.x, size.y, IDLE);
        play.with_context(|cx| {
            cx.split_screen(players);
            cx.seats.iter().map(|seat| seat.camera.viewport.unwrap()).collect::<Vec<_>>()
        })
    };
    assert_eq!(areas(uvec2(60, 40), 0), []);
    assert_eq!(areas(uvec2(60, 40), 1), [Rect::new(0.0, 0.0, 60.0, 40.0)]);
    assert_eq!(areas(uvec2(40, 60), 2)[1], Rect::new(0.0, 30.0, 40.0, 30.0));
    assert_eq!(areas(uvec2(60, 40), 3)[2], Rect::new(0.0, 20.0, 30.0, 20.0));
    assert_eq!(areas(uvec2(60, 40), usize::MAX).len(), 16);
}

#[test]
fn an_undo_leaves_the_seats_as_the_window_is_now() {
    let mut play =
        Harness::new(|_| Ok(Engine::new(Config::new("test", 400, 200).scaling(Scaling::Expand), Market::default())));
    let copy = play.step(1).with_context(|cx| cx.copy_scene()).unwrap();
    play.resize(800, 200).step(1).with_context(|cx| cx.scenes.restore(&copy));
    assert_eq!(play.with_context(|cx| cx.seats[1].camera.viewport), Some(Rect::new(400.0, 0.0, 400.0, 200.0)));
}

#[test]
fn a_seat_whose_player_has_no_devices_says_so() {
    let update = |cx: &mut Context| _ = cx.seats[1].ui().button("Go");
    let mut play = Script { init: |cx| cx.split_screen(2), update, ..IDLE }.start();
    assert_says(&play.step(2).diagnostics()[0], &["seat 1", "`Input::assign`"]);
}

#[test]
fn shaking_the_scenes_camera_shakes_every_seat() {
    let mut play = market();
    play.with_context(|cx| cx.camera.shake(8.0, 0.5));
    let offsets = |play: &mut Harness| {
        play.with_context(|cx| [0, 1].map(|seat| cx.seats[seat].camera.view().center.distance(PLACES[seat])))
    };
    assert!(offsets(play.step(1)).iter().all(|&offset| offset > 0.1));
    assert_eq!(offsets(play.step(40)), [0.0; 2]);
}
