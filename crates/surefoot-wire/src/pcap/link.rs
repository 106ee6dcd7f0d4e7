//! From a link layer's frame down to UDP (7.3).

use std::net::SocketAddrV4;

use etherparse::{IpNumber, Ipv4HeaderSlice, UdpHeaderSlice};

pub(super) struct Datagram<'a> {
    pub from: SocketAddrV4,
    pub to: SocketAddrV4,
    /// `None` if the frame holds less than the UDP header says.
    pub payload: Option<&'a [u8]>,
}

pub(super) fn is_known(link: u16) -> bool {
    matches!(link, 0 | 1 | 101 | 113 | 228 | 276)
}

fn ipv4(link: u16, frame: &[u8]) -> Option<&[u8]> {
    match (link, frame) {
        (0, [2, 0, 0, 0, rest @ ..] | [0, 0, 0, 2, rest @ ..]) => Some(rest),
        (1, _) => {
            let mut rest = frame.get(12..)?;
            while let [0x81, 0x00, _, _, inner @ ..] | [0x88, 0xA8, _, _, inner @ ..] = rest {
                rest = inner;
            }
            rest.strip_prefix(&[8, 0])
        }
        (101 | 228, _) => Some(frame),
        (113, _) => frame.get(14..)?.strip_prefix(&[8, 0]),
        (276, [8, 0, ..]) => frame.get(20..),
        _ => None,
    }
}

impl<'a> Datagram<'a> {
    /// No checksum is checked: a capture made on the sending machine often has wrong ones.
    pub fn find(link: u16, frame: &'a [u8]) -> Option<Self> {
        let bytes = ipv4(link, frame)?;
        let ip = Ipv4HeaderSlice::from_slice(bytes).ok()?;
        if ip.protocol() != IpNumber::UDP || ip.is_fragmenting_payload() {
            return None;
        }
        let bytes = &bytes[ip.slice().len()..];
        let udp = UdpHeaderSlice::from_slice(bytes).ok()?;
        Some(Self {
            from: SocketAddrV4::new(ip.source_addr(), udp.source_port()),
            to: SocketAddrV4::new(ip.destination_addr(), udp.destination_port()),
            payload: bytes.get(8..udp.length().into()),
        })
    }
}
