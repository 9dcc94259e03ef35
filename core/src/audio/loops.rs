//! The looping effects that are sounding. A game asks for one only once, so a rewind must bring it back.

use super::command::{AudioCommand, MAX_EFFECTS, Voice};

/// For each, oldest first, the command that would start it as it now sounds.
#[derive(Clone, Debug, Default)]
pub(super) struct Loops(pub Vec<AudioCommand>);

impl Loops {
    /// Takes in one tick's commands. Fades count as finished.
    pub fn follow(&mut self, commands: &[AudioCommand]) {
        for &command in commands {
            match command {
                AudioCommand::Play { voice, sound, volume, pitch, pan, looping: true, .. } => {
                    if self.0.len() == MAX_EFFECTS {
                        self.0.remove(0);
                    }
                    self.0.push(AudioCommand::Play { voice, sound, volume, pitch, pan, looping: true, fade: 0.0 });
                }
                AudioCommand::Stop { voice, .. } => self.0.retain(|start| !starts(start, voice)),
                AudioCommand::StopEffects => self.0.clear(),
                _ => self.0.iter_mut().for_each(|start| adjust(start, command)),
            }
        }
    }
}

fn starts(command: &AudioCommand, wanted: Voice) -> bool {
    matches!(*command, AudioCommand::Play { voice, .. } if voice == wanted)
}

fn adjust(start: &mut AudioCommand, change: AudioCommand) {
    let AudioCommand::Play { voice, volume, pitch, pan, .. } = start else { return };
    match change {
        AudioCommand::SetVolume { voice: changed, volume: value, .. } if changed == *voice => *volume = value,
        AudioCommand::SetPitch(changed, value) if changed == *voice => *pitch = value,
        AudioCommand::SetPan(changed, value) if changed == *voice => *pan = value,
        _ => {}
    }
}
