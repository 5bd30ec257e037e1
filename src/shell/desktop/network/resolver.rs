//! Looking a relay's name up as every other program on the computer does.
//!
//! iroh's own resolver cannot use a link-local name server, such as a tethered iPhone's, and turns to public ones.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, ToSocketAddrs};

use iroh::dns::{BoxIter, DnsError, Resolver, TxtRecordData};
use n0_future::boxed::BoxFuture;

type Lookup<T> = BoxFuture<Result<BoxIter<T>, DnsError>>;

/// The operating system's resolver.
#[derive(Debug)]
pub struct SystemResolver;

/// Gives those of a name's addresses that `pick` takes. The system's call blocks, so it has a thread of its own.
fn look_up<T: 'static>(name: String, pick: fn(IpAddr) -> Option<T>) -> Lookup<T> {
    Box::pin(async move {
        let (sender, answer) = async_channel::bounded(1);
        std::thread::spawn(move || sender.try_send((name, 0).to_socket_addrs()).ok());
        let found = answer.recv().await.map_err(io::Error::other).flatten();
        let found = found.map_err(|error| DnsError::from(n0_error::AnyError::from(error)))?;
        Ok(Box::new(found.filter_map(move |address| pick(address.ip()))) as BoxIter<T>)
    })
}

impl Resolver for SystemResolver {
    fn lookup_ipv4(&self, name: String) -> Lookup<Ipv4Addr> {
        look_up(name, |ip| if let IpAddr::V4(ip) = ip { Some(ip) } else { None })
    }

    fn lookup_ipv6(&self, name: String) -> Lookup<Ipv6Addr> {
        look_up(name, |ip| if let IpAddr::V6(ip) = ip { Some(ip) } else { None })
    }

    /// Such records only serve to find a peer by its key, and an invite names the relay instead.
    fn lookup_txt(&self, _: String) -> Lookup<TxtRecordData> {
        Box::pin(async { Ok(Box::new(std::iter::empty()) as BoxIter<_>) })
    }

    fn clear_cache(&self) {}

    fn reset(&self) -> Box<dyn Resolver> {
        Box::new(Self)
    }
}
