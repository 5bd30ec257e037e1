//! The desktop's way onto the internet. iroh runs on one thread of its own, which starts at the first use.

use std::sync::Arc;
use std::time::Duration;

use async_compat::Compat;
use iroh::dns::DnsResolver;
use iroh::tls::CaTlsConfig;
use rustls_pki_types::CertificateDer;
use rustls_pki_types::pem::PemObject;

use super::node::{self, Adapt, NodeError};
use super::resolver::SystemResolver;
use crate::net::{Address, ConnectError, HostId, HostKey, Listener, Relay, SocketError, Wire};

/// The variable that names a file with the certificate of a relay that no public authority vouches for.
const CERTIFICATE_VARIABLE: &str = "LIFE_FOR_TWO_RELAY_CERTIFICATE";

fn own_certificate() -> Result<Option<CertificateDer<'static>>, ConnectError> {
    let read = std::env::var_os(CERTIFICATE_VARIABLE)
        .map(CertificateDer::from_pem_file)
        .transpose();
    read.map_err(|error| ConnectError::OutOfReach(format!("{CERTIFICATE_VARIABLE} names no certificate: {error}")))
}

fn adapt() -> Result<Adapt, ConnectError> {
    let certificate = own_certificate()?;
    Ok(Arc::new(move |builder| {
        let resolver = DnsResolver::custom(SystemResolver);
        let trusted = CaTlsConfig::embedded().with_extra_roots(certificate.clone());
        builder.dns_resolver(resolver).ca_tls_config(trusted)
    }))
}

pub async fn dial(host: HostId, relay: &Relay, patience: Duration) -> Result<Wire, ConnectError> {
    let dialled = Compat::new(node::dial(host.0, &relay.to_string(), patience, &adapt()?)).await;
    dialled.map_err(|failure| match failure {
        NodeError::NoRelay => ConnectError::NoRelay(relay.clone()),
        NodeError::NoAnswer => ConnectError::NobodyThere(Address::Internet(host, relay.clone())),
    })
}

pub async fn listen(key: HostKey, relay: Option<Relay>) -> Result<Listener, SocketError> {
    let url = relay.as_ref().map(Relay::to_string);
    let host = Compat::new(node::listen(key.0, url.as_deref(), adapt()?)).await;
    let host = host.map_err(|_| SocketError::no_relay(relay))?;
    Listener::on_the_internet(key, HostId(host.id), &host.relay, host.events, Box::new(host.guard))
}
