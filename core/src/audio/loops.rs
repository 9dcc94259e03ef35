//! The looping effects that are sounding. A game asks for one only once, so a rewind must bring it back.

use super::command::{AudioCommand, MAX_EFFECTS};

/// For each, oldest first, the command that would start it as it now sounds.
#[derive(Clone, Debug, Default)]
pub(super) struct Loops(pub Vec<AudioCommand>);

impl Loops {
    /// Takes in one tick's commands. Fades count as finished.
    pub fn follow(&mut self, commands: &[AudioCommand]) {
        for &command in commands {
            match command {
                AudioCommand::Play { looping: true, .. } => {
                    if self.0.len() == MAX_EFFECTS {
                        self.0.remove(0);
                    }
                    if let AudioCommand::Play { fade, .. } = self.0.push_mut(command) {
                        *fade = 0.0;
                    }
                }
                AudioCommand::Stop { voice, .. } => self.0.retain(|start| !start.starts(voice)),
                AudioCommand::StopEffects => self.0.clear(),
                _ => self.0.iter_mut().for_each(|start| adjust(start, command)),
            }
        }
    }
}

fn adjust(start: &mut AudioCommand, change: AudioCommand) {
    let AudioCommand::Play { voice, volume, pitch, pan, nearness, .. } = start else { return };
    match change {
        AudioCommand::SetVolume { voice: changed, volume: value, .. } if changed == *voice => *volume = value,
        AudioCommand::SetPitch(changed, value) if changed == *voice => *pitch = value,
        AudioCommand::SetPan(changed, value) if changed == *voice => *pan = value,
        AudioCommand::Place { voice: changed, nearness: near, pan: side } if changed == *voice => {
            *nearness = near;
            *pan = side;
        }
        _ => {}
    }
}
