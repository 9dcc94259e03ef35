use super::decoding::{LONG, sine, wav};
use crate::audio::command::{SoundId, Voice};
use crate::audio::state::Audio;
use crate::audio::{AudioStream, Mixer, Sound};
use crate::diagnostics::Diagnostics;

const RATE: u32 = 48_000;
const TICK_FRAMES: usize = 480;

/// A game's audio wired to a mixer. "low" and "high" are half a second of 400 and 1000 Hz, and "long" streams 500 Hz.
struct Rig {
    audio: Audio,
    mixer: Mixer,
    stream: AudioStream,
    sounds: Vec<(SoundId, Sound)>,
    diagnostics: Diagnostics,
}

impl Rig {
    fn new() -> Self {
        let tone = |hertz: f32| -> Vec<u8> {
            let data: Vec<u8> = (0..11_025).flat_map(|index| sine(hertz, 22_050, index).to_le_bytes()).collect();
            wav(3, 32, 1, 22_050, &data)
        };
        let files: [(&str, &[u8]); 3] = [("low", &tone(400.0)), ("high", &tone(1000.0)), ("long", LONG)];
        let sounds = files
            .map(|(name, file)| (name.into(), Sound::decode(file, &mut |warning| panic!("{warning}")).unwrap()))
            .to_vec();
        let (mixer, stream) = Mixer::new(RATE);
        Self { audio: Audio::default(), mixer, stream, sounds, diagnostics: Diagnostics::default() }
    }

    fn apply(&mut self) {
        self.mixer.apply(self.audio.commands(), &|id| find(&self.sounds, id), &self.diagnostics);
        self.audio.begin_tick();
    }

    fn listen(&mut self, seconds: f32) -> Vec<f32> {
        let mut samples = vec![9.0; (seconds * RATE as f32).round() as usize * 2];
        for tick in samples.chunks_mut(TICK_FRAMES * 2) {
            self.apply();
            self.stream.fill(tick);
        }
        samples
    }

    /// A tenth of a second, once changes have settled.
    fn sample(&mut self) -> Vec<f32> {
        self.listen(0.01);
        self.listen(0.1)
    }

    fn rewind_to(&mut self, audio: &Audio) {
        self.audio = audio.clone();
        self.mixer.resync(audio, &|id| find(&self.sounds, id), &self.diagnostics);
        self.audio.begin_tick();
    }
}

fn find(sounds: &[(SoundId, Sound)], wanted: SoundId) -> Option<Sound> {
    sounds.iter().find(|(id, _)| *id == wanted).map(|(_, sound)| sound.clone())
}

/// The amplitude of one frequency in one channel.
fn level(samples: &[f32], channel: usize, hertz: f32) -> f32 {
    let mut x: f64 = 0.0;
    let mut y: f64 = 0.0;
    for (index, frame) in samples.chunks(2).enumerate() {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(hertz) * index as f64 / f64::from(RATE));
        x += cos * f64::from(frame[channel]);
        y += sin * f64::from(frame[channel]);
    }
    (libm::hypot(x, y) * 4.0 / samples.len() as f64) as f32
}

#[track_caller]
fn assert_levels<const N: usize>(samples: &[f32], expected: [(f32, f32); N]) {
    for (hertz, amplitude) in expected {
        let heard = level(samples, 0, hertz);
        assert!((heard - amplitude).abs() < 0.02, "{hertz} Hz is at {heard}, not {amplitude}");
    }
}

fn is_silent(samples: &[f32]) -> bool {
    samples.iter().all(|&sample| sample == 0.0)
}

#[test]
fn a_tone_keeps_its_frequency_and_ends_on_time() {
    let mut rig = Rig::new();
    rig.audio.play("low");
    assert_levels(&rig.listen(0.5), [(400.0, 0.5), (410.0, 0.0)]);
    assert!(is_silent(&rig.sample()));
}

#[test]
fn pitch_scales_the_frequency_and_can_change() {
    let mut rig = Rig::new();
    let voice = rig.audio.play("low").pitch(2.0).voice();
    assert_levels(&rig.sample(), [(800.0, 0.5), (400.0, 0.0)]);
    rig.audio.set_pitch(voice, 0.5);
    assert_levels(&rig.sample(), [(200.0, 0.5)]);
}

#[test]
fn pan_moves_a_sound_between_the_speakers() {
    let mut rig = Rig::new();
    let voice = rig.audio.play("low").pan(-1.0).voice();
    let left = rig.sample();
    rig.audio.set_pan(voice, 1.0);
    let right = rig.sample();
    assert!(level(&left, 0, 400.0) > 0.7 && level(&left, 1, 400.0) == 0.0);
    assert!(level(&right, 1, 400.0) > 0.7 && level(&right, 0, 400.0) == 0.0);
}

#[test]
fn music_and_effects_have_separate_volumes() {
    let mut rig = Rig::new();
    rig.audio.set_effects_volume(0.5);
    rig.audio.play("low").volume(0.8);
    rig.audio.play_music("high");
    assert_levels(&rig.sample(), [(400.0, 0.2), (1000.0, 0.5)]);
    rig.audio.set_music_volume(0.2);
    assert_levels(&rig.sample(), [(400.0, 0.2), (1000.0, 0.1)]);
    rig.audio.stop_effects();
    assert_levels(&rig.sample(), [(400.0, 0.0), (1000.0, 0.1)]);
}

#[test]
fn a_loop_has_no_seam_and_lasts_until_it_is_stopped() {
    let mut rig = Rig::new();
    let voice = rig.audio.play("low").looping().voice();
    for (index, frame) in rig.listen(2.0).chunks(2).enumerate().skip(4) {
        assert!((frame[0] - sine(400.0, RATE, index)).abs() < 0.001, "at {index}");
    }
    rig.audio.stop(voice);
    assert!(is_silent(&rig.sample()));
}

#[test]
fn fades_take_their_time() {
    let mut rig = Rig::new();
    let voice = rig.audio.play("low").looping().fade_in(1.0).voice();
    let levels = |samples: Vec<f32>| -> Vec<f32> { samples.chunks(9600).map(|part| level(part, 0, 400.0)).collect() };
    let rising = levels(rig.listen(1.0));
    assert!(rising.is_sorted() && rising[0] < 0.06 && rising[9] > 0.49, "{rising:?}");
    rig.audio.set_volume(voice, 0.0);
    rig.audio.fade_volume(voice, 1.0, 1.0);
    assert_levels(&rig.listen(1.0), [(400.0, 0.25)]);
    rig.audio.fade_out(voice, 1.0);
    let falling = levels(rig.listen(1.0));
    assert!(falling.iter().rev().is_sorted() && falling[0] > 0.49 && falling[9] > 0.0, "{falling:?}");
    assert!(is_silent(&rig.sample()));
}

#[test]
fn a_cross_fade_has_no_hole_in_the_middle() {
    let mut rig = Rig::new();
    rig.audio.play_music("low");
    rig.listen(0.1);
    rig.audio.fade_to_music("high", 1.0);
    rig.listen(0.45);
    assert_levels(&rig.listen(0.1), [(400.0, 0.375), (1000.0, 0.375)]);
    rig.listen(0.45);
    assert_levels(&rig.sample(), [(400.0, 0.0), (1000.0, 0.5)]);
    rig.audio.fade_out_music(0.2);
    assert!(!is_silent(&rig.listen(0.2)) && is_silent(&rig.sample()));
}

#[test]
fn streamed_music_loops_to_the_sample() {
    let mut rig = Rig::new();
    rig.audio.play_music("long");
    let first = rig.listen(6.0);
    let second = rig.listen(6.0);
    assert_levels(&first, [(500.0, 0.5)]);
    assert!(first.iter().zip(&second).skip(20).all(|(a, b)| (a - b).abs() < 1e-4));
}

#[test]
fn the_same_commands_give_the_same_bits() {
    let run = |pitch: f32| -> Vec<u32> {
        let mut rig = Rig::new();
        rig.audio.fade_to_music("long", 0.3);
        rig.audio.play("low").pitch(pitch).pan(0.3);
        rig.listen(1.0).into_iter().map(f32::to_bits).collect()
    };
    assert!(run(1.1) == run(1.1) && run(1.1) != run(1.2));
}

#[test]
fn a_flood_of_effects_spares_the_music_and_loops_and_passes() {
    let mut rig = Rig::new();
    rig.audio.play("high").looping().volume(0.4);
    for _ in 0..5000 {
        rig.audio.play("low").volume(0.005);
    }
    rig.audio.play_music("long");
    assert_levels(&rig.sample(), [(400.0, 63.0 * 0.0025), (1000.0, 0.2), (500.0, 0.5)]);
    rig.audio.play("low").pitch(2.0).volume(0.2);
    assert_levels(&rig.sample(), [(800.0, 0.1)]);
    assert!(rig.diagnostics.messages().is_empty());
}

#[test]
fn a_loop_that_follows_a_flood_is_heard_even_if_the_device_has_stalled() {
    for ticks in [1, 10] {
        let mut rig = Rig::new();
        for _ in 0..ticks {
            rig.apply();
            (0..400).for_each(|_| _ = rig.audio.play("low").volume(0.0));
        }
        rig.audio.play("high").looping().volume(0.4);
        (0..3).for_each(|_| _ = rig.listen(0.05));
        assert_levels(&rig.sample(), [(1000.0, 0.2)]);
    }
}

#[test]
fn the_last_music_plays_when_a_stalled_device_resumes() {
    let mut rig = Rig::new();
    for name in ["low", "long"].repeat(20).into_iter().chain(["high"]) {
        rig.audio.play_music(name);
        rig.apply();
    }
    rig.listen(0.05);
    assert_levels(&rig.sample(), [(400.0, 0.0), (500.0, 0.0), (1000.0, 0.5)]);
}

#[test]
fn absurd_numbers_leave_the_output_in_range() {
    let mut rig = Rig::new();
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-42] {
        let voice = rig.audio.play("low").volume(wild).pitch(wild).pan(wild).fade_in(wild).looping().voice();
        let other = rig.audio.play("high").voice();
        rig.audio.fade_volume(other, wild, wild);
        rig.audio.set_pitch(other, wild);
        rig.audio.set_pan(other, wild);
        assert!(rig.sample().iter().all(|sample| sample.abs() <= 1.0));
        rig.audio.fade_out(voice, wild);
    }
    rig.audio.stop_effects();
    assert!(is_silent(&rig.sample()));
}

#[test]
fn a_rewind_stops_effects_and_restores_music_and_volumes() {
    let mut rig = Rig::new();
    rig.audio.play_music("long");
    rig.audio.set_music_volume(0.5);
    rig.listen(0.1);
    let earlier = rig.audio.clone();
    rig.audio.play_music("high");
    rig.audio.set_music_volume(1.0);
    rig.audio.play("low").looping();
    rig.listen(0.1);
    rig.rewind_to(&earlier);
    assert_levels(&rig.sample(), [(400.0, 0.0), (1000.0, 0.0), (500.0, 0.25)]);
}

#[test]
fn a_rewind_brings_back_the_loops_of_its_tick_as_they_sounded() {
    let mut rig = Rig::new();
    let [hum, ended] = ["low", "long"].map(|name| rig.audio.play(name).looping().voice());
    rig.listen(0.1);
    rig.audio.set_pitch(hum, 2.0);
    rig.audio.stop(ended);
    rig.listen(0.1);
    rig.audio.set_volume(hum, 0.5);
    rig.audio.play("high");
    let earlier = rig.audio.clone();
    let changes: [fn(&mut Audio, Voice); 4] = [
        Audio::stop,
        |audio, hum| audio.fade_out(hum, 9.0),
        |audio, hum| audio.set_pitch(hum, 1.0),
        |audio, hum| audio.set_pan(hum, 1.0),
    ];
    for change in changes {
        change(&mut rig.audio, hum);
        rig.listen(0.1);
        rig.rewind_to(&earlier);
        assert_levels(&rig.sample(), [(800.0, 0.25), (400.0, 0.0), (500.0, 0.0), (1000.0, 0.0)]);
    }
    rig.audio.stop_effects();
    rig.rewind_to(&rig.audio.clone());
    assert_levels(&rig.sample(), [(800.0, 0.0)]);
}

#[test]
fn a_game_that_never_stops_its_loops_keeps_only_the_newest() {
    let mut audio = Audio::default();
    (0..100).for_each(|_| _ = audio.play("low").looping());
    assert_eq!(audio.loops(), audio.commands()[100 - 64..]);
}

#[test]
fn a_rewind_within_one_piece_of_music_or_one_loop_does_not_restart_it() {
    let [mut rewound, mut plain] = [Rig::new(), Rig::new()].map(|mut rig| {
        rig.audio.play_music("long");
        rig.audio.play("low").looping().pitch(0.77);
        rig.listen(0.1);
        rig
    });
    rewound.rewind_to(&plain.audio);
    assert!(rewound.sample() == plain.sample());
}
