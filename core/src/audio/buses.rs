//! The volumes of named buses, and what scenes do to them for as long as they last.

use super::command::{AudioCommand, Bus};

/// A scene's hand on a bus.
#[derive(Clone, Debug)]
pub(super) struct Dip {
    /// The scene's depth in the stack.
    scene: usize,
    bus: Bus,
    pub factor: f32,
    pub holds: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Buses {
    volumes: Vec<(Bus, f32)>,
    dips: Vec<Dip>,
}

impl Buses {
    pub fn volume(&self, bus: Bus) -> f32 {
        self.volumes.iter().find(|(other, _)| *other == bus).map_or(1.0, |&(_, volume)| volume)
    }

    pub fn set_volume(&mut self, bus: Bus, volume: f32) {
        self.volumes.retain(|(other, _)| *other != bus);
        self.volumes.push((bus, volume));
    }

    pub fn dip(&mut self, scene: usize, bus: Bus) -> &mut Dip {
        match self.dips.iter().position(|dip| (dip.scene, dip.bus) == (scene, bus)) {
            Some(index) => &mut self.dips[index],
            None => self.dips.push_mut(Dip { scene, bus, factor: 1.0, holds: false }),
        }
    }

    /// Takes a scene's dips away, and gives the commands that follow from that.
    pub fn end_scene(&mut self, scene: usize) -> Vec<AudioCommand> {
        let ended: Vec<Dip> = self.dips.extract_if(.., |dip| dip.scene == scene).collect();
        ended.iter().map(|dip| self.command(dip.bus)).collect()
    }

    /// The command that makes a bus sound as it now should.
    pub fn command(&self, bus: Bus) -> AudioCommand {
        let dips = || self.dips.iter().filter(move |dip| dip.bus == bus);
        let volume = dips().fold(self.volume(bus), |volume, dip| volume * dip.factor);
        AudioCommand::SetBus { bus, volume, held: dips().any(|dip| dip.holds) }
    }

    /// One for each bus that may differ from a new one.
    #[cfg(feature = "audio")]
    pub fn commands(&self) -> impl Iterator<Item = AudioCommand> {
        let changed = self.volumes.iter().map(|&(bus, _)| bus).chain(self.dips.iter().map(|dip| dip.bus));
        changed.map(|bus| self.command(bus))
    }
}
