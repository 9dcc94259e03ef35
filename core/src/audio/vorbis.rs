//! Decoding Vorbis, a packet at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use kira::Frame;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::PacketRef;
use symphonia::core::units::{Duration, Timestamp};
use symphonia::default::codecs::VorbisDecoder;

use super::checks::{check_decoded_length, check_layout, damaged, tame};
use super::ogg::Packets;
use crate::error::{Error, Result};

/// The identification, comment and setup headers come first.
const FIRST_AUDIO_PACKET: usize = 3;
const MAX_PACKET_FRAMES: usize = 4096;

/// A checked Ogg Vorbis file, still compressed.
pub(super) struct Vorbis {
    packets: Packets,
    parameters: AudioCodecParameters,
    channels: usize,
    pub sample_rate: u32,
    /// As declared. The packets may hold fewer.
    pub frames: u64,
}

impl Vorbis {
    pub fn parse(file: &[u8]) -> Result<Self> {
        let packets = Packets::parse(file)?;
        let Some(identity) = packets.get(0).filter(|packet| packet.starts_with(b"\x01vorbis")) else {
            return Err(Error::new("the Ogg file holds something other than Vorbis, such as Opus; convert it"));
        };
        let (Some(&[channels, a, b, c, d]), Some(setup)) = (identity.get(11..16), packets.get(2)) else {
            return Err(damaged("its Vorbis headers are incomplete"));
        };
        let sample_rate = u32::from_le_bytes([a, b, c, d]);
        check_layout(channels.into(), sample_rate)?;
        let mut parameters = AudioCodecParameters::new();
        parameters.for_codec(CODEC_ID_VORBIS).with_extra_data([identity, setup].concat().into());
        Ok(Self { frames: packets.end_position, packets, parameters, channels: channels.into(), sample_rate })
    }

    pub fn decode_whole(self: Arc<Self>) -> Result<Vec<Frame>> {
        check_decoded_length(self.frames)?;
        let mut reader = VorbisReader::new(self)?;
        let mut frames: Vec<Frame> = Vec::new();
        while let Some(frame) = reader.next()? {
            frames.push(frame);
        }
        check_decoded_length(frames.len() as u64)?;
        Ok(frames)
    }
}

/// Decodes on the thread that reads it. A packet costs far less than the time that it plays for,
/// and with no thread to wait for, the output is the same in every run.
pub(super) struct VorbisReader {
    vorbis: Arc<Vorbis>,
    decoder: VorbisDecoder,
    next_packet: usize,
    /// The last packet's samples, interleaved, and how many of them have been read.
    samples: Vec<f32>,
    position: usize,
    frames_left: u64,
}

impl VorbisReader {
    pub fn new(vorbis: Arc<Vorbis>) -> Result<Self> {
        Ok(Self {
            decoder: guarded(|| VorbisDecoder::try_new(&vorbis.parameters, &AudioDecoderOptions::default()))?,
            next_packet: FIRST_AUDIO_PACKET,
            samples: Vec::with_capacity(MAX_PACKET_FRAMES * vorbis.channels),
            position: 0,
            frames_left: vorbis.frames,
            vorbis,
        })
    }

    pub fn next(&mut self) -> Result<Option<Frame>> {
        if self.frames_left == 0 {
            return Ok(None);
        }
        while self.position >= self.samples.len() {
            let Some(data) = self.vorbis.packets.get(self.next_packet) else { return Ok(None) };
            self.samples.clear();
            self.position = 0;
            // The format allows empty packets.
            if !data.is_empty() {
                let packet = PacketRef::new(0, Timestamp::new(0), Duration::new(0), data);
                guarded(|| {
                    self.decoder.decode_ref(&packet).map(|audio| audio.copy_to_vec_interleaved(&mut self.samples))
                })?;
            }
            self.next_packet += 1;
        }
        let left = self.samples[self.position];
        self.position += self.vorbis.channels;
        self.frames_left -= 1;
        Ok(Some(Frame { left: tame(left), right: tame(self.samples[self.position - 1]) }))
    }

    pub fn rewind(&mut self) {
        self.decoder.reset();
        self.samples.clear();
        self.next_packet = FIRST_AUDIO_PACKET;
        self.frames_left = self.vorbis.frames;
    }
}

/// Symphonia panics on some malformed streams that have good checksums.
fn guarded<T>(decode: impl FnOnce() -> symphonia::core::errors::Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(decode)).map_err(|_| damaged("its Vorbis data is malformed"))?.map_err(damaged)
}
