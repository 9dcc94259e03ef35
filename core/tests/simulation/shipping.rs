//! What changes when a game is in its players' hands, or in a web page.

use phosphor2d::backend::Claims;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{Device, Launcher, Replay};

use crate::fixtures::{IDLE, Script, assert_says, note, notes, walk};
use crate::machine::Run;

#[test]
fn without_the_standard_flags_only_the_games_own_and_help_are_left() {
    let launch = |line: &str| {
        Run::new(line).at(3, Event::CloseRequested).launch_with(Launcher::new().standard_flags(false), walk)
    };
    for line in ["--seed 1", "--replay a", "--backend headless", "--dump a"] {
        assert_eq!(launch(line).status, 2, "{line}");
    }
    assert_eq!(launch("--speed 2").status, 0);
    let help = launch("--help").output;
    assert!(help.contains("--speed") && !help.contains("--seed"), "{help}");
}

#[test]
fn a_page_passes_over_names_that_are_no_flags_but_not_over_wrong_values() {
    let report = Run::new("--v=1732313 --1732313 --map=x --speed=2 --ticks=3 --stats").in_page().launch(|args| {
        note(format!("{:?}", ["v", "map", "speed"].map(|name| args.get(name))));
        walk(args)
    });
    assert_eq!((report.status, report.stat("ticks")), (0, "3"));
    assert_eq!(notes(), [r#"[None, None, Some("2")]"#]);
    assert_says(report.log, &["--v=1732313 is not one of the game's flags", "--1732313 is not", "--map=x is not"]);
    assert_eq!(Run::new("--ticks=many").in_page().launch(walk).status, 2);
    assert_eq!(Run::new("--v=1").launch(walk).status, 2);
}

#[test]
fn a_game_in_a_page_cannot_close_and_its_replay_says_the_same_anywhere() {
    let game = |_: &Args| Script { init: |cx| note(cx.window.can_close()), ..IDLE }.engine();
    let [in_page, on_desktop] = [Run::new("--ticks=2 --record=a").in_page(), Run::new("--ticks=2 --record=a")]
        .map(|run| run.launch(game).files["a"].clone());
    assert_eq!(notes(), ["false", "true"]);
    Run::new("--replay=a").file("a", &in_page).launch(game);
    Run::new("--replay=a").in_page().file("a", &on_desktop).launch(game);
    phosphor2d::testing::Setup::new(game).start_replay(&Replay::decode(&in_page).unwrap()).unwrap();
    assert_eq!(notes(), ["false", "true", "false"]);
}

fn claims(play: &mut Harness) -> [bool; 4] {
    let Claims { tab, f5, wheel, typing, .. } = play.step(2).engine().claims();
    [tab, f5, wheel, typing]
}

#[test]
fn a_game_claims_what_it_binds_or_asks_about_and_not_what_is_merely_pressed() {
    let mut idle = IDLE.start();
    idle.hold(Key::Tab).send(Event::Wheel(Vec2::Y)).step(1);
    assert_eq!(idle.engine().claims(), Claims::default());

    let binds: fn(&mut Context) = |cx| _ = cx.input.bind_axis("zoom", Button::WheelDown, Button::WheelUp);
    assert_eq!(claims(&mut Script { init: binds, ..IDLE }.start()), [false, false, true, false]);
    let binds_for_a_player: fn(&mut Context) = |cx| _ = cx.input.assign(1, [Device::Keyboard]).bind("save", Key::F5);
    assert_eq!(claims(&mut Script { init: binds_for_a_player, ..IDLE }.start()), [false, true, false, false]);

    let asks_at_first: fn(&mut Context) = |cx| {
        if cx.time.tick() <= 2 {
            note(cx.input.pressed(Key::Tab) || cx.input.wheel().y > 0.0);
        }
    };
    let mut play = Script { update: asks_at_first, ..IDLE }.start();
    assert_eq!([claims(&mut play), claims(&mut play)], [[true, false, true, false], [false; 4]]);
}

#[test]
fn a_text_field_and_the_debugger_claim_tab_and_a_menu_does_not() {
    assert_eq!(claims(&mut Script { update: |cx| _ = cx.ui.button("Play"), ..IDLE }.start()), [false; 4]);
    let form = Script { update: |cx| _ = cx.ui.field("Name", &mut String::new(), 8), ..IDLE };
    assert_eq!(claims(&mut Harness::for_scene(640, 360, form)), [true, false, false, true]);
    let mut play = IDLE.start();
    play.engine().event(Event::KeyDown(Key::F3));
    assert_eq!(claims(&mut play), [true, true, true, false]);
}
