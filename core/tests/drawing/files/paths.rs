use phosphor2d::{EmbeddedAssets, Loading, TextureId};

use super::*;
use crate::folder::{Folder, png};
use crate::sketch::{assert_one_diagnostic, spawn};

#[test]
fn every_spelling_of_a_path_names_one_asset() {
    const ODD: TextureId = TextureId::new(".\\art//x/../a.png");
    assert_eq!(ODD, "art/a.png");
    assert_ne!(TextureId::new("key_/"), "key_\\");
    let mut play = Files("./art/a.png", Files::new("art/a.png", spots(2, 2)).1).play(8, 8);
    play.with_context(|cx| cx.assets.load_all(["art\\a.png", "art/../art/a.png"])).unwrap();
    assert_eq!(format!("{:?}", play.assets()), r#"["art/a.png"]"#);
    spawn(&mut play, (Transform::IDENTITY, Sprite::new("art//a.png")));
    assert_eq!(play.screenshot().pixel(0, 0), spot(1, 1));
}

#[test]
fn a_name_in_the_wrong_case_gets_a_message_whether_or_not_the_system_finds_the_file() {
    let message = "Hero.PNG differs from the file hero.png in the case of its letters";
    let mut folder = Folder::new("case");
    let mut play = folder.write("hero.png", png(2, Color::RED)).start(&[]);
    let error = play.with_context(|cx| cx.assets.load("Hero.PNG")).err().map(|error| error.to_string());
    assert_has(error.unwrap_or_else(|| play.diagnostics().concat()), message);
    assert_has(
        Assets::standalone(EmbeddedAssets::new(&[("./hero.png", b"")])).load("Hero.PNG").unwrap_err().to_string(),
        message,
    );

    struct Lenient;
    impl AssetSource for Lenient {
        fn read(&self, _: &str) -> Result<Cow<'static, [u8]>> {
            Ok(spots(2, 2).into())
        }
        fn in_other_case(&self, path: &str) -> Option<String> {
            Some(path.to_lowercase())
        }
    }
    let mut play = Sketch::default().start_with(|| Config::new("", 8, 8).assets(Lenient));
    play.with_context(|cx| cx.assets.load("Hero.PNG")).unwrap();
    assert_one_diagnostic(&play, &[message]);
}

#[test]
fn a_sprite_in_the_wrong_case_is_told_of_the_texture_that_is_loaded() {
    let mut play = Files::new("hero.png", spots(2, 2)).play(8, 8);
    spawn(&mut play, (Transform::IDENTITY, Sprite::new("Hero.png")));
    play.screenshot();
    assert_one_diagnostic(&play, &["\"hero.png\" is, which differs in the case"]);
}

#[test]
fn a_loading_screen_takes_a_fixed_number_of_files_a_tick_and_rewinds() {
    #[derive(Clone, Debug)]
    struct Wait(Loading);
    impl Scene for Wait {
        fn update(&mut self, cx: &mut Context) -> Result {
            self.0.step(cx.assets).map(drop)
        }
    }
    let files = Files::new("a.png", spots(1, 1)).with("b.png", spots(2, 2)).with("c.png", spots(3, 3));
    let first = Wait(Loading::new(["a.png", "b.png", "c.png"]).per_step(2));
    let mut play = Harness::new(move |_| Ok(Engine::new(Config::new("", 8, 8).assets(files.clone()), first.clone())));
    let state = |play: &Harness| (play.scene::<Wait>().0.progress(), play.assets().texture_size("c.png").is_some());
    assert_eq!(state(play.keep_history().step(1)), (2.0 / 3.0, false));
    assert_eq!(state(play.step(3)), (1.0, true));
    play.assert_deterministic();
    assert_eq!(state(play.seek(1)), (2.0 / 3.0, false));
}
