//! An HTTP server on loopback that misbehaves to order.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Barrier, Mutex};
use std::thread;

use crate::{FILE, content, wrong_content};

#[derive(Clone)]
pub enum Reply {
    Honest,
    /// Closes after this many bytes of the body.
    Cut(usize),
    /// Sends this many bytes of the body, then nothing until the client leaves.
    Stall(usize),
    IgnoreRange,
    /// Answers a range with one that starts at 0.
    WrongRange,
    WrongBytes,
    /// With a short page as the body.
    Status(u16),
    Redirect(String),
    /// Honest, once the barrier has been passed twice.
    Held(Arc<Barrier>),
}

pub struct Server {
    pub endpoint: String,
    starts: Arc<Mutex<Vec<usize>>>,
}

impl Server {
    /// Gives the replies in order, and the last one from then on.
    pub fn start(replies: &[Reply]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}", listener.local_addr().unwrap());
        let starts = Arc::new(Mutex::new(Vec::new()));
        let (replies, log) = (replies.to_vec(), Arc::clone(&starts));
        thread::spawn(move || {
            for (turn, stream) in listener.incoming().enumerate() {
                // A client that hangs up is no fault.
                let _ = answer(stream.unwrap(), &replies[turn.min(replies.len() - 1)], &log);
            }
        });
        Self { endpoint, starts }
    }

    /// The first byte that each request asked for.
    pub fn starts(&self) -> Vec<usize> {
        self.starts.lock().unwrap().clone()
    }
}

fn answer(mut stream: TcpStream, reply: &Reply, log: &Mutex<Vec<usize>>) -> io::Result<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let range = head
        .iter()
        .find_map(|line| line.to_lowercase().strip_circumfix("range: bytes=", '-')?.parse().ok());
    log.lock().unwrap().push(range.unwrap_or(0));
    let path = format!("/owner/tiny/resolve/{}/model.safetensors", FILE.revision);
    let is_known = head.first() == Some(&format!("GET {path} HTTP/1.1"));
    let ranged = |start: Option<usize>, bytes: Vec<u8>| match start {
        None => (200, String::new(), bytes),
        Some(start) => {
            let range =
                format!("Content-Range: bytes {start}-{}/{}\r\n", FILE.bytes - 1, FILE.bytes);
            (206, range, bytes[start..].to_vec())
        }
    };
    let (status, headers, body) = match reply {
        _ if !is_known => (400, String::new(), Vec::new()),
        Reply::Status(status) => (*status, String::new(), b"a page".to_vec()),
        Reply::Redirect(to) => (302, format!("Location: {to}{path}\r\n"), Vec::new()),
        Reply::IgnoreRange => ranged(None, content()),
        Reply::WrongRange => ranged(Some(0), content()),
        Reply::WrongBytes => ranged(range, wrong_content()),
        _ => ranged(range, content()),
    };
    if let Reply::Held(barrier) = reply {
        barrier.wait();
        barrier.wait();
    }
    let length = body.len();
    write!(stream, "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {length}\r\n")?;
    write!(stream, "{headers}\r\n")?;
    let sent = if let Reply::Cut(bytes) | Reply::Stall(bytes) = reply { *bytes } else { length };
    stream.write_all(&body[..sent.min(length)])?;
    if let Reply::Stall(_) = reply {
        io::copy(&mut stream, &mut io::sink())?;
    }
    Ok(())
}
