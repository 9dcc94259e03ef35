//! One playing sound, on the device's thread.
//!
//! Kira's own sounds fade in decibels, which leaves a hole in the middle of a cross-fade, and
//! stream through a thread, which no two runs share. This one does neither.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kira::info::Info;
use kira::sound::SoundData;
use kira::{Frame, Panning, interpolate_frame};

use super::sound::{Reader, Sound};
use crate::error::{Error, Result};

/// A value on its way to a target, at a steady rate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    // Wide, so that the tiny steps of a long fade are not rounded away.
    value: f64,
    target: f64,
    seconds_left: f64,
}

impl Ramp {
    pub fn at(value: f32) -> Self {
        Self { value: value.into(), target: value.into(), seconds_left: 0.0 }
    }

    pub fn move_to(&mut self, target: f32, seconds: f32) {
        self.target = target.into();
        self.seconds_left = seconds.into();
        self.advance(0.0);
    }

    fn advance(&mut self, seconds: f64) {
        if seconds >= self.seconds_left {
            self.value = self.target;
            self.seconds_left = 0.0;
        } else {
            self.value += (self.target - self.value) * seconds / self.seconds_left;
            self.seconds_left -= seconds;
        }
    }
}

/// What the mixer and a playing sound tell each other.
#[derive(Debug)]
pub(super) struct Controls {
    pub volume: Ramp,
    /// Of all effects, or of the music.
    pub group_volume: f32,
    pub bus_volume: Ramp,
    pub nearness: f32,
    /// It waits while its scene or its bus holds it.
    pub held: bool,
    pub bus_held: bool,
    pub pitch: f32,
    pub pan: f32,
    /// From 0 to 1. It is apart from the volume, so that setting that cannot undo a fade.
    pub presence: Ramp,
    pub stopping: bool,
    pub ended: bool,
    pub error: Option<Error>,
}

impl Controls {
    pub fn new(volume: f32, group_volume: f32, pitch: f32, pan: f32, fade: f32) -> Self {
        let volume = Ramp::at(volume);
        let mut presence = Ramp::at(0.0);
        presence.move_to(1.0, fade);
        Self {
            volume,
            group_volume,
            bus_volume: Ramp::at(1.0),
            nearness: 1.0,
            held: false,
            bus_held: false,
            pitch,
            pan,
            presence,
            stopping: false,
            ended: false,
            error: None,
        }
    }

    /// A second stop can only hasten the end.
    pub fn stop(&mut self, fade: f32) {
        if !self.stopping || f64::from(fade) < self.presence.seconds_left {
            self.presence.move_to(0.0, fade);
        }
        self.stopping = true;
    }

    fn gains(&self) -> Frame {
        // Close to a quarter sine, so that two opposite fades keep nearly constant power.
        let presence = self.presence.value * (2.0 - self.presence.value);
        let own = (presence * self.volume.value * self.bus_volume.value) as f32;
        Frame::from_mono(own * self.group_volume * self.nearness).panned(Panning(self.pan))
    }

    fn waits(&self) -> bool {
        self.held || self.bus_held
    }
}

/// The mixer's hold on a playing sound.
#[derive(Clone, Debug)]
pub(super) struct Remote(Arc<Mutex<Controls>>);

impl Remote {
    pub fn lock(&self) -> MutexGuard<'_, Controls> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Player {
    pub remote: Remote,
    reader: Reader,
    looping: bool,
    sample_rate: f64,
    /// The frames around the position, which lies `fraction` of the way from the second to the third.
    window: [Frame; 4],
    fraction: f64,
    frames_past_end: usize,
    /// As the last block left them, if there was one.
    gains: Option<Frame>,
    pitch: f32,
    waiting: bool,
    error: Option<Error>,
    finished: bool,
}

impl Player {
    pub fn new(sound: &Sound, looping: bool, controls: Controls) -> Result<Self> {
        Ok(Self {
            pitch: controls.pitch,
            remote: Remote(Arc::new(Mutex::new(controls))),
            reader: sound.reader()?,
            looping,
            sample_rate: sound.sample_rate.into(),
            window: [Frame::ZERO; 4],
            // Three steps bring the first frame to its place in the window.
            fraction: 3.0,
            frames_past_end: 0,
            gains: None,
            waiting: false,
            error: None,
            finished: false,
        })
    }

    fn read(&mut self) -> Frame {
        if self.frames_past_end == 0 {
            match if self.looping { self.reader.next_in_loop() } else { self.reader.next() } {
                Ok(Some(frame)) => return frame,
                Ok(None) => {}
                Err(error) => self.error = Some(error),
            }
        }
        self.frames_past_end = self.window.len().min(self.frames_past_end + 1);
        Frame::ZERO
    }

    /// Takes up the controls, and gives the gains at the start and the end of a block, unless it waits.
    fn follow_controls(&mut self, seconds: f64) -> Option<(Frame, Frame)> {
        // The device must not wait for the game, so a busy lock means one more block as before.
        let Ok(mut controls) = self.remote.0.try_lock() else {
            return self.gains.zip(self.gains).filter(|_| !self.waiting);
        };
        self.waiting = controls.waits();
        if self.waiting {
            // Nothing is heard of its fade, so a stop takes effect at once.
            self.finished = controls.stopping;
            controls.ended = controls.stopping;
            // One more block brings it down to silence.
            return self.gains.replace(Frame::ZERO).filter(|&from| from != Frame::ZERO).zip(self.gains);
        }
        let from = self.gains.unwrap_or_else(|| controls.gains());
        controls.bus_volume.advance(seconds);
        controls.volume.advance(seconds);
        controls.presence.advance(seconds);
        self.pitch = controls.pitch;
        self.finished =
            self.frames_past_end == self.window.len() || controls.stopping && controls.presence.value == 0.0;
        if self.finished {
            controls.ended = true;
            controls.error = self.error.take();
        }
        Some((from, *self.gains.insert(controls.gains())))
    }
}

impl kira::sound::Sound for Player {
    fn process(&mut self, out: &mut [Frame], dt: f64, _info: &Info) {
        let gains = if self.finished { None } else { self.follow_controls(dt * out.len() as f64) };
        let Some((from, to)) = gains else { return out.fill(Frame::ZERO) };
        // A change is spread over the block, or it would click.
        let slope = (to - from) / out.len() as f32;
        let step = self.sample_rate * f64::from(self.pitch) * dt;
        for (index, frame) in out.iter_mut().enumerate() {
            while self.fraction >= 1.0 {
                self.fraction -= 1.0;
                self.window = [self.window[1], self.window[2], self.window[3], self.read()];
            }
            let [before, current, next, after] = self.window;
            let sample = interpolate_frame(before, current, next, after, self.fraction as f32);
            let gain = from + slope * index as f32;
            *frame = Frame { left: sample.left * gain.left, right: sample.right * gain.right };
            self.fraction += step;
        }
    }

    fn finished(&self) -> bool {
        self.finished
    }
}

impl SoundData for Player {
    type Error = ();
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), ()> {
        Ok((Box::new(self), ()))
    }
}
