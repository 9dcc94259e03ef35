//! How packets travel.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use phosphor2d::{Error, Result};

/// Carries packets between machines. The default is UDP; [`Netplay::transport`](crate::Netplay::transport) takes
/// another, such as Steam's.
///
/// Packets may be lost, doubled or reordered. None is over 8,192 bytes, and most are under 200. An address is any text:
/// the one that a host's transport gives for a guest must let the other guests reach it too. Sending and receiving must not block.
pub trait Transport: 'static {
    /// Starts to take packets as a host, and gives the address to show to the player.
    ///
    /// # Errors
    /// If the address is not valid, or is in use.
    fn listen(&mut self, address: &str) -> Result<String>;

    /// Gets ready to reach a host, and gives its address as [`receive`](Self::receive) will.
    ///
    /// # Errors
    /// If the address is not valid.
    fn connect(&mut self, address: &str) -> Result<String>;

    /// Sends a packet, or loses it.
    fn send(&mut self, to: &str, packet: &[u8]);

    /// Takes the next packet that has come, as far as it fits `buffer`, and gives its sender and its length.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(String, usize)>;

    /// Stops taking packets, until it is asked to listen or connect again.
    fn close(&mut self);

    /// The time since any fixed moment. Only a simulated network needs another clock.
    fn now(&self) -> Duration {
        #[expect(clippy::disallowed_methods, reason = "no tick can see this clock")]
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}

#[derive(Default)]
pub(crate) struct Udp(Option<UdpSocket>);

impl Udp {
    fn bind(&mut self, address: SocketAddr) -> Result<SocketAddr> {
        let socket = self.0.insert(UdpSocket::bind(address)?);
        socket.set_nonblocking(true)?;
        Ok(socket.local_addr()?)
    }
}

impl Transport for Udp {
    fn listen(&mut self, address: &str) -> Result<String> {
        Ok(self.bind(resolve(address)?)?.to_string())
    }

    fn connect(&mut self, address: &str) -> Result<String> {
        let host = resolve(address)?;
        if host.ip().is_unspecified() || host.port() == 0 {
            return Err(Error::usage("that stands for any address; give the host's own"));
        }
        let own: IpAddr = match host.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => ip.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        self.bind((own, 0).into())?;
        Ok(host.to_string())
    }

    fn send(&mut self, to: &str, packet: &[u8]) {
        if let (Some(socket), Ok(to)) = (&self.0, to.parse::<SocketAddr>()) {
            let _ = socket.send_to(packet, to);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(String, usize)> {
        match self.0.as_ref()?.recv_from(buffer) {
            Ok((length, from)) => Some((from.to_string(), length)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            // Windows reports here a packet that was too long, or one of ours that met a closed port.
            Err(_) => Some((String::new(), 0)),
        }
    }

    fn close(&mut self) {
        self.0 = None;
    }
}

/// A name with both kinds of address gives its IPv4 one, as a bare port does.
fn resolve(address: &str) -> Result<SocketAddr> {
    let address = address.trim();
    if let Ok(port) = address.parse::<u16>() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let advice = "give a port, as in 7777, or an address and a port, as in 192.168.1.20:7777";
    let found = address.to_socket_addrs().map_err(|error| Error::usage(format!("{error}; {advice}")))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| Error::usage(format!("the name has no address; {advice}")))
}
