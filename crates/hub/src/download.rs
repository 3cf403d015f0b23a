//! Fills a partial file over HTTP until it has the right checksum, resuming as RFC 9110 allows.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use contactrules_io::{Error, Observer, Result};
use ureq::http::{Response, StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};

use crate::PinnedFile;
use crate::cache::cannot_write;

/// Only retries that gain nothing count, so a large file still arrives over a bad line.
const MAX_RETRIES: u32 = 3;
const MEGABYTE: u64 = 1_000_000;

/// How to connect.
#[derive(Debug, Clone)]
pub(crate) struct Network {
    pub timeout: Duration,
    pub retry_pause: Duration,
    pub proxy: Option<Proxy>,
}

impl Default for Network {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(30), retry_pause: Duration::from_secs(1), proxy: None }
    }
}

impl Network {
    fn agent(&self) -> Agent {
        // Deprecated for lack of post-quantum key exchange, which public, pinned files do not need.
        #[allow(deprecated)]
        let provider = rustls::crypto::ring::default_provider();
        // The system's roots, since institutions often put their own authority there.
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(provider));
        Agent::config_builder()
            .tls_config(tls.build())
            .proxy(self.proxy.clone())
            .user_agent(concat!("contactrules/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .timeout_resolve(Some(self.timeout))
            .timeout_connect(Some(self.timeout))
            .timeout_per_read(Some(self.timeout))
            .timeout_per_write(Some(self.timeout))
            .build()
            .into()
    }
}

/// On success `partial` holds the verified file. On failure it holds what is worth resuming.
pub(crate) fn download(
    network: &Network,
    url: &str,
    file: &PinnedFile,
    partial: &Path,
    observer: &dyn Observer,
) -> Result<()> {
    let unwritable = |error| cannot_write(partial, error);
    let out = File::options().create(true).truncate(false).write(true).open(partial);
    let mut out = out.map_err(unwritable)?;
    let bytes = out.seek(SeekFrom::End(0)).map_err(unwritable)?;
    let mut transfer =
        Transfer { agent: network.agent(), url, file, partial, observer, out, bytes };
    let outcome = transfer.run(network.retry_pause);
    let is_empty = transfer.bytes == 0;
    drop(transfer);
    if outcome.is_err() && is_empty {
        let _ = fs::remove_file(partial);
    }
    outcome.map_err(|(Failure::Passing(cause) | Failure::Lasting(cause))| {
        Error::new(format!("cannot download: {cause}")).in_file(url)
    })
}

enum Failure {
    /// Another attempt may succeed.
    Passing(String),
    Lasting(String),
}

struct Transfer<'a> {
    agent: Agent,
    url: &'a str,
    file: &'a PinnedFile,
    partial: &'a Path,
    observer: &'a dyn Observer,
    out: File,
    /// How much of the file `out` holds.
    bytes: u64,
}

type Attempt<T = ()> = std::result::Result<T, Failure>;

impl Transfer<'_> {
    fn run(&mut self, pause: Duration) -> Attempt {
        if self.bytes > self.file.bytes {
            self.restart()?;
        }
        // The fault may lie in an old partial file or one bad transfer, so there is a second try.
        for is_last in [false, true] {
            self.fill(pause)?;
            self.out.sync_all().map_err(|error| self.unwritable(error))?;
            let Err(error) = self.file.verify(self.partial) else { break };
            self.restart()?;
            if is_last {
                return Err(Failure::Lasting(error.cause().to_owned()));
            }
            self.observer.note(&format!("{}: {}; starting again", self.url, error.cause()));
        }
        Ok(())
    }

    fn fill(&mut self, pause: Duration) -> Attempt {
        let (mut furthest, mut retries) = (self.bytes, 0);
        while self.bytes < self.file.bytes {
            let cause = match self.request().and_then(|body| self.receive(body)) {
                Err(Failure::Passing(cause)) => cause,
                outcome => return outcome,
            };
            if self.bytes > furthest {
                (furthest, retries) = (self.bytes, 0);
            }
            if retries == MAX_RETRIES {
                return Err(Failure::Lasting(cause));
            }
            self.observer.note(&format!("{}: {cause}; trying again", self.url));
            thread::sleep(pause * (1 << retries));
            retries += 1;
        }
        Ok(())
    }

    /// A body that continues the partial file, which is emptied if the server starts from the top.
    fn request(&mut self) -> Attempt<Body> {
        let mut request = self.agent.get(self.url);
        if self.bytes > 0 {
            request = request.header(header::RANGE, format!("bytes={}-", self.bytes));
        }
        let response = request.call().map_err(|error| self.broken(error))?;
        let status = response.status();
        let answer = format!("the server answered {status}");
        match status {
            StatusCode::OK => {
                // Checked first, so that a network's login page does not cost the partial file.
                if let Some(bytes) = response.body().content_length()
                    && bytes != self.file.bytes
                {
                    return Err(Failure::Lasting(self.file.wrong_size(bytes)));
                }
                self.restart()?;
            }
            StatusCode::PARTIAL_CONTENT if range_start(&response) == Some(self.bytes) => {}
            StatusCode::PARTIAL_CONTENT | StatusCode::RANGE_NOT_SATISFIABLE => {
                self.restart()?;
                return Err(Failure::Passing("the server cannot resume".to_owned()));
            }
            StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS => {
                return Err(Failure::Passing(answer));
            }
            _ if status.is_server_error() => return Err(Failure::Passing(answer)),
            _ => return Err(Failure::Lasting(answer)),
        }
        Ok(response.into_body())
    }

    fn receive(&mut self, body: Body) -> Attempt {
        let total = self.file.bytes;
        let units =
            |bytes| if bytes == total { total.div_ceil(MEGABYTE) } else { bytes / MEGABYTE };
        let step = format!("downloading {} (MB)", self.file.repository);
        self.observer.begin(&step, units(self.bytes), units(total));
        let mut body = body.into_reader().take(total - self.bytes);
        let mut buffer = vec![0; 1 << 17];
        while self.bytes < total {
            let count = match body.read(&mut buffer) {
                Ok(0) => return Err(self.cut("the connection was closed")),
                Ok(count) => count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(self.broken(error.into())),
            };
            self.out.write_all(&buffer[..count]).map_err(|error| self.unwritable(error))?;
            let before = units(self.bytes);
            self.bytes += count as u64;
            (before..units(self.bytes)).for_each(|_| self.observer.advance());
        }
        Ok(())
    }

    fn restart(&mut self) -> Attempt {
        self.bytes = 0;
        self.out.set_len(0).and_then(|()| self.out.rewind()).map_err(|error| self.unwritable(error))
    }

    fn broken(&self, error: ureq::Error) -> Failure {
        match error {
            ureq::Error::Timeout(_) => self.cut("the connection timed out"),
            ureq::Error::Io(error) => self.cut(error),
            ureq::Error::BadUri(_) | ureq::Error::Http(_) | ureq::Error::TooManyRedirects => {
                Failure::Lasting(error.to_string())
            }
            _ => self.cut(error),
        }
    }

    fn cut(&self, cause: impl Display) -> Failure {
        Failure::Passing(match self.bytes {
            0 => cause.to_string(),
            bytes => format!("{cause}, with {bytes} of {} bytes received", self.file.bytes),
        })
    }

    fn unwritable(&self, error: io::Error) -> Failure {
        Failure::Lasting(cannot_write(self.partial, error).to_string())
    }
}

/// From `Content-Range: bytes START-END/SIZE`.
fn range_start(response: &Response<Body>) -> Option<u64> {
    let range = response.headers().get(header::CONTENT_RANGE)?.to_str().ok()?;
    range.strip_prefix("bytes ")?.split_once('-')?.0.parse().ok()
}
