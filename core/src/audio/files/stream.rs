//! Compressed sound, decoded a packet at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use kira::Frame;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::PacketRef;
use symphonia::core::units::{Duration, Timestamp};

use super::checks::{MAX_DECODED_FRAMES, check_decoded_length, check_layout, damaged, tame};
use crate::error::Result;

/// Room for most packets' samples, so that the device's thread need not allocate.
const PACKET_SAMPLES: usize = 1 << 14;
/// How many packets a decoder must have read to give the last of them exactly. An MP3's packet can keep its data in many
/// before it.
const LEAD_IN: usize = 2;
const MP3_LEAD_IN: usize = 32;

#[derive(Default)]
pub(super) struct Packets {
    pub bytes: Vec<u8>,
    pub ends: Vec<usize>,
}

impl Packets {
    pub fn push(&mut self, packet: &[u8]) {
        self.bytes.extend_from_slice(packet);
        self.ends.push(self.bytes.len());
    }

    pub fn get(&self, index: usize) -> Option<&[u8]> {
        let end = *self.ends.get(index)?;
        Some(&self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }
}

pub(crate) struct Stream {
    pub(super) packets: Packets,
    /// Those before it are headers.
    pub(super) first_packet: usize,
    parameters: AudioCodecParameters,
    channels: usize,
    pub(super) sample_rate: u32,
    /// How many frames each packet holds, in the formats where all hold the same.
    pub(super) packet_frames: u64,
    /// How many frames the encoder put before the sound.
    pub(super) delay: u64,
    /// As declared. The packets may hold fewer.
    pub frames: u64,
}

impl Stream {
    pub(super) fn new(
        packets: Packets,
        parameters: AudioCodecParameters,
        channels: u16,
        sample_rate: u32,
    ) -> Result<Self> {
        check_layout(channels, sample_rate)?;
        let channels = channels.into();
        Ok(Self { packets, first_packet: 0, parameters, channels, sample_rate, packet_frames: 0, delay: 0, frames: 0 })
    }

    /// Takes all the packets from one of symphonia's readers. Also gives its account of the track.
    #[cfg(any(feature = "flac", feature = "mp3"))]
    pub(super) fn gather<R: symphonia::core::formats::FormatReader>(
        open: impl FnOnce() -> symphonia::core::errors::Result<R>,
    ) -> Result<(Self, symphonia::core::formats::Track)> {
        use symphonia::core::errors::Error::IoError;
        let (mut packets, mut frames) = (Packets::default(), 0);
        let track = guarded(|| {
            let mut reader = open()?;
            // The only failure to read from memory is its end.
            while let Some(packet) =
                reader.next_packet().or_else(|error| if let IoError(_) = error { Ok(None) } else { Err(error) })?
            {
                packets.push(&packet.data);
                frames += packet.dur.get();
            }
            Ok(reader.tracks().first().cloned())
        })?;
        let audio = track.as_ref().and_then(|track| track.codec_params.as_ref()?.audio()).cloned();
        let (track, parameters) = track.zip(audio).ok_or_else(super::checks::no_samples)?;
        let channels = parameters.channels.as_ref().map_or(0, |channels| channels.count() as u16);
        let sample_rate = parameters.sample_rate.unwrap_or(0);
        Ok((Self { frames, ..Self::new(packets, parameters, channels, sample_rate)? }, track))
    }

    pub fn decode_whole(self: Arc<Self>) -> Result<Vec<Frame>> {
        let mut reader = StreamReader::new(self)?;
        let mut frames: Vec<Frame> = Vec::new();
        while let Some(frame) = reader.next()?.filter(|_| frames.len() as u64 <= MAX_DECODED_FRAMES) {
            frames.push(frame);
        }
        check_decoded_length(frames.len() as u64)?;
        Ok(frames)
    }
}

#[derive(Clone, Copy)]
struct Place {
    next_packet: usize,
    /// How many of the last packet's samples have been read.
    position: usize,
    frames_left: u64,
}

/// Decodes on the thread that reads it. A packet costs far less than the time that it plays for,
/// and with no thread to wait for, the output is the same in every run.
pub(crate) struct StreamReader {
    stream: Arc<Stream>,
    decoder: Box<dyn AudioDecoder>,
    /// The last packet's, interleaved.
    samples: Vec<f32>,
    place: Place,
    /// At first, the start of the sound.
    mark: Place,
}

impl StreamReader {
    pub fn new(stream: Arc<Stream>) -> Result<Self> {
        let options = AudioDecoderOptions::default();
        let decoder = guarded(|| symphonia::default::get_codecs().make_audio_decoder(&stream.parameters, &options))?;
        let (delay, frames_left) = (stream.delay, stream.frames.saturating_add(stream.delay));
        let place = Place { next_packet: stream.first_packet, position: 0, frames_left };
        let mut reader = Self { stream, decoder, samples: Vec::with_capacity(PACKET_SAMPLES), place, mark: place };
        (0..delay).try_for_each(|_| reader.next().map(drop))?;
        reader.mark();
        Ok(reader)
    }

    pub fn next(&mut self) -> Result<Option<Frame>> {
        if self.place.frames_left == 0 {
            return Ok(None);
        }
        while self.place.position + self.stream.channels > self.samples.len() {
            if self.place.next_packet >= self.stream.packets.ends.len() {
                return Ok(None);
            }
            self.decode(self.place.next_packet)?;
            self.place.next_packet += 1;
            self.place.position = 0;
        }
        let left = self.samples[self.place.position];
        self.place.position += self.stream.channels;
        self.place.frames_left -= 1;
        Ok(Some(Frame { left: tame(left), right: tame(self.samples[self.place.position - 1]) }))
    }

    pub fn mark(&mut self) {
        self.mark = self.place;
    }

    pub fn return_to_mark(&mut self) -> Result {
        self.decoder.reset();
        self.samples.clear();
        self.place = self.mark;
        let lead_in = if self.stream.parameters.codec == CODEC_ID_MP3 { MP3_LEAD_IN } else { LEAD_IN };
        let first = self.mark.next_packet.saturating_sub(lead_in).max(self.stream.first_packet);
        (first..self.mark.next_packet).try_for_each(|index| self.decode(index))
    }

    fn decode(&mut self, index: usize) -> Result {
        self.samples.clear();
        // Vorbis allows empty packets.
        let Some(data) = self.stream.packets.get(index).filter(|data| !data.is_empty()) else { return Ok(()) };
        let packet = PacketRef::new(0, Timestamp::new(0), Duration::new(self.stream.packet_frames), data);
        let decoded =
            guarded(|| self.decoder.decode_ref(&packet).map(|audio| audio.copy_to_vec_interleaved(&mut self.samples)));
        // Many an MP3 has a bad packet where it was cut or joined, and players pass over it.
        if decoded.is_err() && self.stream.parameters.codec == CODEC_ID_MP3 {
            self.samples.resize(self.stream.packet_frames as usize * self.stream.channels, 0.0);
            return Ok(());
        }
        decoded
    }
}

/// Symphonia panics on some malformed streams that have good checksums.
fn guarded<T>(decode: impl FnOnce() -> symphonia::core::errors::Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(decode)).map_err(|_| damaged("its data is malformed"))?.map_err(damaged)
}
