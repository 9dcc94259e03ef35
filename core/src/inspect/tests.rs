//! The debugger, worked by pointer and keys over a 320×180 game in a 1280×720 window.

use std::time::Duration;

use super::look::CHANGED;
use crate::prelude::*;
use crate::testing::{Harness, Setup};
use crate::ui::screen::Aim;
use crate::{DebugLog, Plugin, WindowEvent};

const TICK: Duration = Duration::from_nanos(16_666_667);

#[derive(Clone, Debug)]
struct Purse {
    coins: u32,
    age: u64,
}

#[derive(Clone, Debug)]
struct Ghost;

/// A purse that stands at (160, 100) and gains a coin for each press of Space, and a ghost from tick 700 to 900.
#[derive(Clone, Debug)]
struct Level;

impl Scene for Level {
    fn init(&mut self, cx: &mut Context) -> Result {
        let texture = cx.assets.add_texture("box", Image::new(21, 21, Color::hex(0x303030)));
        cx.world.spawn((
            Transform::xy(160.3, 100.3),
            Sprite::new(texture),
            Collider::circle(15.0),
            Purse { coins: 0, age: 0 },
        ));
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule.add(haunt);
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for mut purse in cx.world.query::<&mut Purse>() {
            purse.coins += u32::from(cx.input.pressed(Key::Space));
            purse.age += 1;
            cx.debug.watch("coins", purse.coins as f32);
        }
        cx.debug.line(vec2(100.0, 140.0), vec2(200.0, 140.0), Color::MAGENTA);
        Ok(())
    }
}

fn haunt(cx: &mut Context) {
    let ghost = cx.world.read::<Entity>().with::<Ghost>().next();
    match (cx.time.tick(), ghost) {
        (700, _) => _ = cx.world.spawn((Ghost, Transform::xy(170.0, 100.0), Collider::circle(4.0))),
        (900, Some(ghost)) => _ = cx.world.despawn(ghost),
        _ => {}
    }
}

struct Halo;

impl Plugin for Halo {
    fn draw_debug(&self, _: &World, debug: &mut DebugLog) {
        debug.circle(vec2(160.0, 100.0), 30.0, Color::ORANGE);
    }
}

struct Desk(Harness);

impl Desk {
    /// Paused at tick 2000, with coins gained in ticks 100 and 1500.
    fn new() -> Self {
        let game = |_: &Args| Ok(Engine::new(Config::new("test", 320, 180), Level).with_plugin(Halo));
        let mut play = Setup::new(game).window(1280, 720).start();
        // As the launcher does.
        play.engine().keep_keyframes(None);
        play.step(99).press(Key::Space).step(1398).press(Key::Space).step(499);
        let mut desk = Self(play);
        desk.keys(&[Key::F3, Key::F4]);
        desk
    }

    fn send(&mut self, event: impl Into<WindowEvent>) -> &mut Self {
        self.0.send(event).advance(Duration::ZERO).engine().frame().unwrap();
        // That frame goes to no renderer.
        self.0.engine().reset_renderer();
        self
    }

    fn keys(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |desk, &key| desk.send(Event::KeyDown(key)).send(Event::KeyUp(key)))
    }

    fn click_at(&mut self, pixel: Vec2) -> &mut Self {
        self.send(WindowEvent::Pointer(pixel))
            .send(Event::MouseDown(MouseButton::Left))
            .send(Event::MouseUp(MouseButton::Left))
    }

    fn names(&mut self) -> Vec<String> {
        self.0.engine().debugger().panels().unwrap().screen_and_bar().0.names().map(str::to_owned).collect()
    }

    /// On the first control whose name has these words.
    #[track_caller]
    fn click(&mut self, words: &str) -> &mut Self {
        let names = self.names();
        let name =
            names.iter().find(|name| name.contains(words)).unwrap_or_else(|| panic!("no {words:?} in {names:?}"));
        let Some(Aim::Click(at)) = self.0.engine().debugger().panels().unwrap().screen_and_bar().0.aim_at(name) else {
            panic!("{name} is scrolled away")
        };
        self.click_at(at)
    }

    fn on_bar(&mut self, share: f32) -> Vec2 {
        let (screen, bar) = self.0.engine().debugger().panels().unwrap().screen_and_bar();
        let area = bar.area(screen).unwrap();
        vec2(area.min.x + share * area.size().x, area.center().y)
    }

    fn tick(&self) -> u64 {
        self.0.ticks()
    }

    fn note(&mut self) -> String {
        self.0.engine().debugger().time_controls.note.clone()
    }

    fn count(&mut self, color: Color) -> usize {
        self.0.screenshot().pixels().iter().filter(|&&pixel| pixel == color).count()
    }

    fn words(&mut self) -> String {
        format!("{:?}", self.0.engine().debugger().panels().unwrap().screen_and_bar().0)
    }
}

#[test]
fn the_bar_scrubs_over_the_whole_run_and_closing_gives_the_run_back_where_it_was() {
    let mut desk = Desk::new();
    let (hash, quarter, half) = (desk.0.state_hash(), desk.on_bar(0.25), desk.on_bar(0.5));
    assert_eq!(desk.send(WindowEvent::Pointer(quarter)).send(Event::MouseDown(MouseButton::Left)).tick(), 500);
    assert_eq!(desk.send(WindowEvent::Pointer(half - Vec2::Y * 300.0)).tick(), 1000);
    assert_eq!(desk.send(Event::MouseUp(MouseButton::Left)).send(WindowEvent::Pointer(quarter)).tick(), 1000);
    assert_eq!(desk.click("Back").click("Back").click("Back").click("Step").tick(), 998);
    assert_eq!(desk.keys(&[Key::Comma, Key::Apostrophe]).tick(), 1057);
    assert_eq!(desk.keys(&[Key::Home, Key::Comma, Key::Period]).tick(), 1);
    assert_eq!(desk.keys(&[Key::F3]).0.state_hash(), hash);
    assert_eq!(desk.0.press(Key::Space).single::<Purse>().coins, 3);
    assert_eq!(desk.0.diagnostics(), [""; 0]);
}

#[test]
fn it_plays_the_past_slowly_and_fast_and_stops_at_the_present() {
    let mut desk = Desk::new();
    desk.keys(&[Key::Home]).click("Slower").click("Slower").click("Play");
    assert_eq!(desk.0.advance(TICK * 9).ticks(), 2);
    desk.keys(&[Key::Equal; 9]);
    (0..10).for_each(|_| _ = desk.0.advance(TICK));
    assert_eq!(desk.tick(), 82);
    (0..300).for_each(|_| _ = desk.0.advance(TICK));
    assert_eq!(desk.tick(), 2000);
}

#[test]
fn fast_play_is_as_fast_on_a_slow_display() {
    let mut desk = Desk::new();
    desk.keys(&[Key::Home, Key::Equal, Key::Equal, Key::Equal, Key::F4]);
    assert_eq!(desk.0.advance(TICK * 2).ticks(), 16);
}

#[test]
fn a_paused_game_keeps_its_letters_for_the_next_step() {
    let mut desk = Desk::new();
    assert_eq!(desk.send(Event::KeyDown(Key::R)).keys(&[Key::Period]).tick(), 2001);
    assert_eq!(desk.0.recording().events().last(), Some(&(2001, Event::KeyDown(Key::R))));
}

#[test]
fn taking_over_forgets_what_came_after() {
    let mut desk = Desk::new();
    let half = desk.on_bar(0.5);
    desk.click_at(half).click("Take over");
    assert_eq!(desk.0.step(1000).single::<Purse>().coins, 1);
    assert_eq!(desk.0.press(Key::Space).single::<Purse>().coins, 2);
}

#[test]
fn a_marked_range_loops() {
    let mut desk = Desk::new();
    desk.keys(&[Key::Semicolon, Key::I, Key::Period, Key::Period, Key::Period, Key::O, Key::F4]);
    assert_eq!([(); 6].map(|()| desk.0.advance(TICK).ticks()), [1940, 1941, 1942, 1943, 1940, 1941]);
}

#[test]
fn a_value_of_a_clicked_entity_is_followed_to_where_it_changed() {
    let mut desk = Desk::new();
    desk.click_at(vec2(640.0, 400.0)).click("Purse").click("Purse.coins");
    assert!(desk.words().contains("Purse.coins = 2") && !desk.words().contains("was 1"));
    assert_eq!(desk.click("Last change").tick(), 1500);
    assert!(desk.words().contains("was 1"));
    assert_eq!(desk.keys(&[Key::LeftBracket]).tick(), 100);
    assert_eq!(desk.keys(&[Key::LeftBracket]).tick(), 100);
    assert!(desk.note().contains("did not change"));
    assert_eq!(desk.keys(&[Key::RightBracket]).tick(), 1500);
}

#[test]
fn an_entity_from_the_filtered_list_is_followed_to_its_spawn_and_its_despawn() {
    let mut desk = Desk::new();
    let at = desk.on_bar(0.4);
    desk.click_at(at).click("Entities").click("Filter");
    "gho".chars().for_each(|letter| _ = desk.send(Event::Text(letter)));
    assert!(!desk.names().concat().contains("Purse"));
    desk.click("Ghost");
    assert_eq!(desk.click("Spawn").tick(), 700);
    assert_eq!(desk.click("Despawn").tick(), 900);
    assert!(desk.words().contains("It is not there in this tick"));
    assert_eq!(desk.click("Spawn").tick(), 700);
}

#[test]
fn the_scene_and_its_resources_are_a_tree_too() {
    let mut desk = Desk::new();
    assert_eq!(desk.click("Entities").click("and resources").click("random numbers").click("Last change").tick(), 2000);
    assert!(desk.note().contains("did not change"), "{}", desk.note());
}

#[test]
fn keys_alone_reach_an_entity_and_a_change() {
    let mut desk = Desk::new();
    desk.keys(&[Key::F8]);
    for name in ["Entities", "Purse, Sprite, Transform", "Purse", "Purse.coins"] {
        let mut rng = Rng::new(1);
        let is_there = |desk: &mut Desk| {
            desk.0.engine().debugger().panels().unwrap().focused().is_some_and(|focused| focused.ends_with(name))
        };
        let arrows = [Key::Up, Key::Down, Key::Left, Key::Right];
        assert!((0..3000).any(|_| is_there(desk.keys(&[*rng.pick(&arrows).unwrap()]))), "{name} in {:?}", desk.names());
        desk.keys(&[Key::Enter]);
    }
    assert_eq!(desk.keys(&[Key::LeftBracket]).tick(), 1500);
}

#[test]
fn a_sprites_box_has_all_four_sides() {
    let mut desk = Desk::new();
    let picture = desk.keys(&[Key::F7]).0.screenshot();
    let is_green = |x: u32, y: u32| picture.pixel(x, y) == Color::GREEN;
    assert_eq!((590..700).filter(|&x| is_green(x, 400)).count(), 2);
    assert_eq!((350..450).filter(|&y| is_green(640, y)).count(), 2);
}

#[test]
fn colliders_contacts_and_the_shapes_of_the_game_and_its_plugins_show_when_asked_for() {
    let mut desk = Desk::new();
    let (at, colors) = (desk.on_bar(0.4), [Color::CYAN, Color::ORANGE, Color::RED, Color::MAGENTA]);
    desk.click_at(at).click("View");
    assert_eq!(colors.map(|color| desk.count(color) > 10), [false, false, false, true]);
    desk.click("Colliders").click("Contacts").click("The game's shapes");
    assert_eq!(colors.map(|color| desk.count(color) > 10), [true, true, true, false]);
}

#[test]
fn the_free_camera_moves_the_picture_and_not_the_game() {
    let mut desk = Desk::new();
    let (hash, gray) = (desk.0.state_hash(), Color::hex(0x303030));
    desk.send(WindowEvent::Pointer(vec2(700.0, 300.0))).send(Event::MouseDown(MouseButton::Right));
    let picture =
        desk.send(WindowEvent::Pointer(vec2(900.0, 300.0))).send(Event::MouseUp(MouseButton::Right)).0.screenshot();
    assert!(picture.pixel(840, 400) == gray && picture.pixel(640, 400) != gray);
    let before = desk.count(gray);
    assert!(desk.send(Event::Wheel(Vec2::Y * -4.0)).count(gray) < before / 2);
    assert_eq!(desk.click("View").click("Free camera").0.screenshot().pixel(640, 400), gray);
    assert_eq!(desk.0.state_hash(), hash);
}

#[test]
fn a_watch_is_plotted_from_before_it_opened_and_a_chosen_entity_is_boxed() {
    let mut desk = Desk::new();
    assert!(desk.click("Plots").click("Whole run").words().contains("0.0 to 2.0"));
    assert!(desk.count(CHANGED) == 0 && desk.click_at(vec2(640.0, 400.0)).count(CHANGED) > 500);
}

#[test]
fn each_system_is_timed_by_its_name() {
    let mut desk = Desk::new();
    let calls = std::cell::Cell::new(0);
    desk.0.engine().set_clock(std::rc::Rc::new(move || Duration::from_micros(calls.replace(calls.get() + 7))));
    let words = desk.keys(&[Key::F3, Key::F3, Key::F6]).click("Systems").words();
    assert!(words.contains("\"tests::haunt\"") && words.contains("\"7.0\""), "{words}");
}

#[test]
fn a_long_search_is_shared_out_among_frames() {
    let mut desk = Desk::new();
    desk.click_at(vec2(640.0, 400.0)).click("Purse").click("Purse.coins");
    let calls = std::cell::Cell::new(0);
    desk.0.engine().set_clock(std::rc::Rc::new(move || Duration::from_millis(calls.replace(calls.get() + 1))));
    assert!(desk.click("Last change").words().contains("searching"));
    (0..100).for_each(|_| _ = desk.0.advance(TICK));
    assert_eq!(desk.tick(), 1500);
}

#[test]
fn keys_that_come_during_a_slow_seek_count_from_where_it_ends() {
    let mut desk = Desk::new();
    let calls = std::cell::Cell::new(0);
    desk.0.engine().set_clock(std::rc::Rc::new(move || Duration::from_millis(calls.replace(calls.get() + 20))));
    desk.keys(&[Key::F8, Key::O, Key::Semicolon, Key::Semicolon, Key::Comma, Key::I]);
    (0..1000).for_each(|_| _ = desk.0.advance(TICK));
    assert_eq!(desk.0.engine().debugger().time_controls.marks, [Some(1879), Some(2000)]);
}

#[test]
fn random_use_at_any_window_size_changes_nothing_in_the_run() {
    let keys = [
        Key::Comma,
        Key::Semicolon,
        Key::Home,
        Key::LeftBracket,
        Key::RightBracket,
        Key::F5,
        Key::F7,
        Key::Down,
        Key::I,
    ];
    for (seed, size) in [uvec2(1, 1), uvec2(200, 90), uvec2(640, 360), uvec2(2560, 1440)].into_iter().enumerate() {
        let (mut desk, mut rng) = (Desk::new(), Rng::new(seed as u64));
        let recording = desk.0.recording();
        desk.keys(&[Key::Comma, Key::F8, Key::Home]).send(WindowEvent::Resized(size));
        for _ in 0..150 {
            // Above the bar, whose buttons can hand the game over.
            let at = rng.point_in(Rect::from_corner(Vec2::ZERO, size.as_vec2() * vec2(1.0, 0.4)));
            if size.y >= 360 {
                desk.click_at(at);
            }
            desk.keys(&[*rng.pick(&keys).unwrap()]).send(Event::Wheel(Vec2::Y * rng.range(-9.0..9.0)));
        }
        assert_eq!(desk.keys(&[Key::F3]).0.recording(), recording);
    }
}
