//! The addresses at which a guest may find this computer.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

const MOST_OFFERED: usize = 4;
/// Parts of the names that virtual machines and containers give their adapters.
const VIRTUAL_NAMES: [&str; 9] = [
    "vbox",
    "virtualbox",
    "vmnet",
    "vmware",
    "virbr",
    "docker",
    "br-",
    "veth",
    "bridge1",
];

/// Gives the addresses that lead to a listening socket, the likeliest first. There is always one.
pub fn addresses_of(socket: SocketAddr) -> Vec<SocketAddr> {
    if !socket.ip().is_unspecified() {
        return vec![socket];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces
        .iter()
        .filter(|interface| interface.is_oper_up() && !interface.is_link_local());
    let reachable = usable.filter(|interface| socket.is_ipv6() || interface.ip().is_ipv4());
    let ranked = in_order(
        reachable
            .map(|interface| (interface.name.as_str(), interface.ip()))
            .collect(),
    );
    ranked
        .into_iter()
        .map(|ip| SocketAddr::new(ip, socket.port()))
        .collect()
}

fn in_order(mut interfaces: Vec<(&str, IpAddr)>) -> Vec<IpAddr> {
    interfaces.retain(|(_, ip)| !ip.is_loopback());
    interfaces.sort_by_key(|&(name, ip)| (looks_virtual(name, ip), rank(ip), ip));
    if interfaces.is_empty() {
        return vec![Ipv4Addr::LOCALHOST.into()];
    }
    interfaces.into_iter().map(|(_, ip)| ip).take(MOST_OFFERED).collect()
}

/// Whether an adapter seems to be a virtual one. Windows may call that just "Ethernet 2", but only on a network of
/// its own making is a PC the first host.
fn looks_virtual(name: &str, ip: IpAddr) -> bool {
    let name = name.to_lowercase();
    VIRTUAL_NAMES.iter().any(|part| name.contains(part)) || matches!(ip, IpAddr::V4(ip) if ip.octets()[3] == 1)
}

/// Ranks an address by how likely it is to be the home network, whose routers hand out 192.168 or 10.
fn rank(ip: IpAddr) -> u8 {
    match ip {
        IpAddr::V4(ip) if ip.octets()[..2] == [192, 168] => 0,
        IpAddr::V4(ip) if ip.octets()[0] == 10 => 1,
        IpAddr::V4(_) => 2,
        IpAddr::V6(_) => 3,
    }
}

#[test]
fn the_home_network_comes_first_and_virtual_adapters_last() {
    let interfaces = [
        ("Ethernet 2", "192.168.56.1"),
        ("lo", "127.0.0.1"),
        ("vEthernet (WSL)", "192.168.7.9"),
        ("Wi-Fi", "fd00::20"),
        ("Wi-Fi", "10.0.0.20"),
    ];
    let ordered = in_order(interfaces.map(|(name, ip)| (name, ip.parse().unwrap())).into());
    let texts: Vec<_> = ordered.iter().map(IpAddr::to_string).collect();
    assert_eq!(texts, ["10.0.0.20", "fd00::20", "192.168.7.9", "192.168.56.1"]);
    assert_eq!(in_order(Vec::new()), [Ipv4Addr::LOCALHOST]);
}
