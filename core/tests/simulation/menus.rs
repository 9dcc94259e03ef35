//! Menus, by keyboard, pointer and gamepad.

use phosphor2d::MenuEvent::{Back, Chosen, Focused, Slid, Toggled};
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::fixtures::IDLE;

const PLAY: Vec2 = vec2(100.0, 10.0);
const SOUND: Vec2 = vec2(100.0, 40.0);

#[derive(Clone, Debug)]
struct Options {
    menu: Menu<&'static str>,
    events: Vec<MenuEvent<&'static str>>,
}

impl Scene for Options {
    fn update(&mut self, cx: &mut Context) -> Result {
        self.events.extend(self.menu.update(cx.input));
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        self.menu.draw(canvas);
    }
}

fn empty() -> Menu<&'static str> {
    Menu::new(Rect::new(0.0, 0.0, 200.0, 20.0), 10.0)
}

fn options() -> Harness {
    let menu = empty().button("play", "Play").toggle("sound", "Sound", true).slider("music", "Music", 0.9);
    Harness::for_scene(320, 180, Options { menu, events: Vec::new() })
}

fn events(play: &Harness) -> &[MenuEvent<&'static str>] {
    &play.scene::<Options>().events
}

#[test]
fn keys_pad_buttons_and_the_stick_all_work_every_widget() {
    use PadAxis::{LeftX, LeftY};
    use PadButton as Pad;
    let (plus, minus) = (Button::PadPositive, Button::PadNegative);
    let devices = [
        [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Escape].map(Button::Key),
        [Pad::Up, Pad::Down, Pad::Left, Pad::Right, Pad::South, Pad::East].map(Button::Pad),
        [minus(LeftY), plus(LeftY), minus(LeftX), plus(LeftX), Pad::South.into(), Pad::East.into()],
    ];
    for [up, down, left, right, confirm, back] in devices {
        let mut play = options();
        for button in [confirm, down, confirm, left, right, down, right, right, left, down, up, back] {
            play.press(button);
        }
        let expected = [
            [Chosen("play"), Focused("sound"), Toggled("sound", false), Toggled("sound", true), Focused("music")],
            [Slid("music", 1.0), Slid("music", 0.9), Focused("play"), Focused("music"), Back],
        ];
        assert_eq!(events(&play), expected.as_flattened());
    }
}

#[test]
fn a_held_direction_repeats_after_a_delay() {
    let mut play = options();
    assert_eq!(events(play.hold(Key::Down).step(24)).len(), 1);
    assert_eq!(events(play.step(7)).len(), 3);
}

#[test]
fn the_pointer_focuses_by_moving_and_chooses_by_releasing_on_the_same_item() {
    let mut play = options();
    play.click(SOUND).press(Key::Up).step(5).click(vec2(300.0, 10.0));
    play.move_pointer(PLAY).hold(MouseButton::Left).step(1).move_pointer(SOUND).release(MouseButton::Left).step(1);
    assert_eq!(events(&play), [Focused("sound"), Toggled("sound", false), Focused("play")]);
    assert_eq!(events(play.click(PLAY))[3..], [Chosen("play")]);
}

#[test]
fn a_slider_follows_a_drag_beyond_its_ends() {
    let mut play = options();
    let track = play.scene::<Options>().menu.items()[2].track();
    play.move_pointer(track.center()).hold(MouseButton::Left).step(1).move_pointer(vec2(-50.0, 10.0)).step(1);
    play.move_pointer(vec2(900.0, 10.0)).step(1).release(MouseButton::Left).step(1).move_pointer(track.min).step(1);
    assert_eq!(events(&play), [Slid("music", 0.5), Slid("music", 0.0), Slid("music", 1.0)]);
}

#[test]
fn a_release_that_another_scene_saw_chooses_nothing() {
    let mut play = options();
    play.move_pointer(PLAY).hold(MouseButton::Left).step(1).with_context(|cx| cx.scenes.push(IDLE));
    play.release(MouseButton::Left).step(1).with_context(|cx| cx.scenes.pop());
    assert_eq!(events(play.step(2)), []);
}

#[test]
fn an_empty_menu_only_goes_back() {
    let mut play = Harness::for_scene(320, 180, Options { menu: empty(), events: Vec::new() });
    assert_eq!(events(play.press(Key::Down).press(Key::Enter).click(PLAY).press(MouseButton::Right)), [Back]);
}

#[test]
fn the_plain_look_shows_labels_values_and_the_focus() {
    let mut play = options();
    assert_eq!(play.texts(), ["Play", "Sound", "On", "Music"]);
    let before = play.screenshot();
    let after = play.press(Key::Down).screenshot();
    assert_ne!(before.pixel(1, 1), after.pixel(1, 1));
    assert_eq!(before.pixel(1, 1), after.pixel(1, 31));
}
