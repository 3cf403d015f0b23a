//! Keeps other sites out. A page elsewhere can make a visitor's browser send requests here, under
//! its own origin or, by rebinding its name to this address, under its own host name.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use crate::refusal::Refusal;

pub struct Hosts {
    address: IpAddr,
    names: Vec<String>,
}

impl Hosts {
    pub fn new(address: IpAddr, names: &[String]) -> Arc<Self> {
        Arc::new(Self { address, names: [names, &["localhost".to_owned()]].concat() })
    }

    /// The port is not checked, since a tunnel changes it.
    fn include(&self, authority: &str) -> bool {
        let Ok(parsed) = authority.parse::<Authority>() else { return false };
        let host = parsed.host();
        let is_own =
            |own: IpAddr| own.is_loopback() || own == self.address || self.address.is_unspecified();
        !authority.contains('@')
            && (host.trim_matches(['[', ']']).parse().is_ok_and(is_own)
                || self.names.iter().any(|name| name.eq_ignore_ascii_case(host)))
    }

    fn objection(&self, headers: &HeaderMap) -> Option<&'static str> {
        let text =
            |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
        let Some(host) = text(header::HOST).filter(|host| self.include(host)) else {
            return Some("this server does not go by that host name; --host-name adds one");
        };
        let is_own = |origin: &str| {
            origin.split_once("://").is_some_and(|own| own.1.eq_ignore_ascii_case(host))
        };
        (!text(header::ORIGIN).is_none_or(is_own))
            .then_some("requests from other sites are refused")
    }
}

pub async fn check(
    State(hosts): State<Arc<Hosts>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    if let Some(objection) = hosts.objection(request.headers()) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, objection));
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "SAMEORIGIN"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}
