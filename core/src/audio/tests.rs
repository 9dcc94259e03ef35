#[cfg(feature = "audio")]
mod decoding;
#[cfg(feature = "audio")]
mod formats;
#[cfg(feature = "audio")]
mod mixing;

use super::command::{AudioCommand, SoundId};
use super::state::Audio;
use super::{Mixer, Sound};
use crate::diagnostics::Diagnostics;

#[test]
fn a_tick_holds_only_its_own_commands() {
    let mut audio = Audio::default();
    let voice = audio.play("shoot.wav").volume(0.5).pitch(2.0).pan(-1.0).looping().fade_in(3.0).voice();
    let sound = SoundId::new("shoot.wav");
    let play = AudioCommand::Play {
        voice,
        sound,
        volume: 0.5,
        pitch: 2.0,
        pan: -1.0,
        looping: true,
        fade: 3.0,
        bus: crate::Bus::EFFECTS,
        nearness: 1.0,
    };
    assert_eq!(audio.commands(), [play]);
    audio.begin_tick();
    audio.stop(voice);
    assert_eq!(audio.commands(), [AudioCommand::Stop { voice, fade: 0.0 }]);
}

#[test]
fn handles_differ_and_a_copy_of_the_state_gives_the_same_ones() {
    let mut audio = Audio::default();
    let first = audio.play("a").voice();
    let mut copy = audio.clone();
    let second = audio.play("a").voice();
    assert_ne!(first, second);
    assert_eq!(copy.play("a").voice(), second);
}

#[test]
fn asking_for_what_is_already_so_emits_nothing() {
    let mut audio = Audio::default();
    audio.stop_music();
    audio.play_music("title.ogg");
    audio.fade_to_music("title.ogg", 1.0);
    audio.set_music_volume(1.0);
    assert_eq!(audio.commands(), [AudioCommand::PlayMusic { sound: "title.ogg".into(), fade: 0.0 }]);
    assert_eq!(audio.music(), Some("title.ogg".into()));
}

#[test]
fn bus_volumes_are_clamped_and_read_back() {
    let mut audio = Audio::default();
    audio.set_music_volume(0.25);
    for (asked, kept) in [(f32::NAN, 0.0), (f32::INFINITY, 1.0), (-3.0, 0.0), (0.5, 0.5)] {
        audio.set_effects_volume(asked);
        assert_eq!((audio.music_volume(), audio.effects_volume()), (0.25, kept));
    }
}

#[test]
fn a_missing_sound_is_reported_once_and_the_stream_stays_silent() {
    let (mut mixer, mut stream) = Mixer::new(0);
    let mut audio = Audio::default();
    let diagnostics = Diagnostics::default();
    audio.play("lost.wav");
    audio.play("lost.wav");
    mixer.apply(audio.commands(), &|_| None::<Sound>, &diagnostics);
    assert_eq!(diagnostics.messages(), ["the sound \"lost.wav\" is not loaded, so it is not played"]);
    let device = std::thread::spawn(move || {
        let mut samples: [f32; 7] = [1.0; 7];
        stream.fill(&mut []);
        stream.fill(&mut samples);
        samples
    });
    assert_eq!(device.join().unwrap(), [0.0; 7]);
}

#[cfg(not(feature = "audio"))]
#[test]
fn without_the_feature_anything_decodes() {
    assert!(Sound::decode(b"", &mut |_| {}).is_ok());
}
