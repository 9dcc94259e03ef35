//! From a platform's gamepad ids to the engine's pad numbers.

use super::event::Event;

/// The gamepads that are plugged in, by a platform's `Id`. A new pad takes the lowest free number.
#[derive(Clone, Debug)]
pub struct PadNumbers<Id>(Vec<Option<Id>>);

impl<Id: PartialEq> PadNumbers<Id> {
    /// The number of a pad that is plugged in.
    pub fn number(&self, id: &Id) -> Option<u8> {
        self.0.iter().position(|pad| pad.as_ref() == Some(id))?.try_into().ok()
    }

    /// Numbers a pad, and gives the event to pass on. There is none for a pad that is announced twice.
    pub fn connect(&mut self, id: Id) -> Option<Event> {
        let free = self.0.iter().position(Option::is_none).unwrap_or(self.0.len());
        let number = free.try_into().ok().filter(|_| self.number(&id).is_none())?;
        self.0.resize_with(self.0.len().max(free + 1), || None);
        self.0[free] = Some(id);
        Some(Event::PadConnected(number))
    }

    /// Frees a pad's number, and gives the event to pass on.
    pub fn disconnect(&mut self, id: &Id) -> Option<Event> {
        let number = self.number(id)?;
        self.0[usize::from(number)] = None;
        Some(Event::PadDisconnected(number))
    }
}

impl<Id> Default for PadNumbers<Id> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_pad_takes_the_lowest_free_number_once() {
        let mut pads = PadNumbers::default();
        let connected = ['a', 'b', 'b'].map(|id| pads.connect(id));
        assert_eq!(connected, [Some(Event::PadConnected(0)), Some(Event::PadConnected(1)), None]);
        assert_eq!([pads.disconnect(&'a'), pads.disconnect(&'a')], [Some(Event::PadDisconnected(0)), None]);
        assert_eq!((pads.connect('c'), pads.number(&'b')), (Some(Event::PadConnected(0)), Some(1)));
    }
}
