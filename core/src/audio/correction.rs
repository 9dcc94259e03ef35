//! What a rollback changes about the sound that has been heard.

use super::command::{AudioCommand, Voice};

/// A sound that turns out to belong this many ticks earlier or later is still the same one.
const TOLERANCE_TICKS: u64 = 3;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Correction {
    /// Each effect that was heard, with its voice now, or none if it should not have played.
    pub voices: Vec<(Voice, Option<Voice>)>,
    /// What is still to be carried out, in order.
    pub unheard: Vec<AudioCommand>,
    /// Whether volumes, loops or the music may be wrong even after that.
    pub needs_settling: bool,
}

impl Correction {
    /// From the commands that were `heard` to the `right` ones, each with its tick.
    pub fn new(heard: &[(u64, AudioCommand)], right: &[(u64, AudioCommand)]) -> Self {
        // For each right command, the one that was heard for it. Those in the very same tick are paired first.
        let mut twins: Vec<Option<usize>> = vec![None; right.len()];
        let mut is_paired = vec![false; heard.len()];
        for tolerance in [0, TOLERANCE_TICKS] {
            for (twin, &(tick, command)) in twins.iter_mut().zip(right).filter(|(twin, _)| twin.is_none()) {
                let fits = |(&(then, other), &is_paired): (&(u64, AudioCommand), &bool)| {
                    !is_paired && then.abs_diff(tick) <= tolerance && sounds_alike(other, command)
                };
                *twin = heard.iter().zip(&is_paired).position(fits);
                twin.iter().for_each(|&index| is_paired[index] = true);
            }
        }

        let mut correction = Self::default();
        for (index, &(_, command)) in heard.iter().enumerate() {
            let twin = twins.iter().position(|&twin| twin == Some(index)).map(|place| right[place].1);
            match started(command) {
                Some(voice) => correction.voices.push((voice, twin.and_then(started))),
                None => correction.needs_settling |= twin.is_none(),
            }
        }
        // A command that looks the same may then be meant for another effect.
        let is_renumbered = correction.voices.iter().any(|&(old, new)| new != Some(old));
        let mut has_adjusted = false;
        for (twin, &(_, command)) in twins.iter().zip(right) {
            let is_due = twin.is_none() || (is_renumbered && command.adjusted().is_some());
            correction.unheard.extend(is_due.then_some(command));
            if started(command).is_none() {
                // A late command must not have the last word over one that follows it.
                correction.needs_settling |= has_adjusted && !is_due;
                has_adjusted |= is_due;
            }
        }
        correction
    }
}

fn started(command: AudioCommand) -> Option<Voice> {
    if let AudioCommand::Play { voice, .. } = command { Some(voice) } else { None }
}

/// Voices are counted, so one sound more or less changes those of all that follow.
fn sounds_alike(a: AudioCommand, b: AudioCommand) -> bool {
    let identity = |command: AudioCommand| match command {
        AudioCommand::Play { sound, looping, bus, .. } => Some((sound, looping, bus)),
        _ => None,
    };
    a == b || (identity(a).is_some() && identity(a) == identity(b))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::state::Audio;

    /// Plays each sound in its tick.
    fn plays(sounds: &[(u64, &str)]) -> Vec<(u64, AudioCommand)> {
        let mut audio = Audio::default();
        sounds.iter().for_each(|&(_, sound)| _ = audio.play(sound));
        sounds.iter().map(|&(tick, _)| tick).zip(audio.commands().iter().copied()).collect()
    }

    #[test]
    fn sounds_are_paired_by_tick_sound_and_order_whatever_their_voices() {
        let right = plays(&[(1, "jump"), (2, "shot"), (2, "shot"), (2, "shot")]);
        let correction = Correction::new(&plays(&[(2, "shot"), (2, "shot"), (3, "hit")]), &right);
        assert_eq!(correction.voices, [(Voice(0), Some(Voice(1))), (Voice(1), Some(Voice(2))), (Voice(2), None)]);
        assert_eq!((correction.unheard, correction.needs_settling), (vec![right[0].1, right[3].1], false));
    }

    #[test]
    fn a_sound_that_has_moved_a_little_is_not_played_again_and_one_that_has_moved_far_is() {
        let heard = plays(&[(10, "hit")]);
        assert_eq!(Correction::new(&heard, &plays(&[(13, "hit")])).unheard, []);
        assert_eq!(Correction::new(&heard, &plays(&[(14, "hit")])).voices, [(Voice(0), None)]);
        let twice = plays(&[(9, "hit"), (10, "hit")]);
        assert_eq!(Correction::new(&heard, &twice).unheard, [twice[0].1]);
    }

    #[test]
    fn settings_that_were_wrong_or_come_out_of_order_need_settling() {
        let [quiet, loud] = [0.1, 0.9].map(|volume| (5, AudioCommand::SetMusicVolume(volume)));
        let settles = |heard, right| Correction::new(heard, right).needs_settling;
        let (one, both) = ([loud], [quiet, loud]);
        assert_eq!(
            [settles(&one, &[]), settles(&one, &both), settles(&both, &both), settles(&[], &one)],
            [true, true, false, false]
        );
    }
}
