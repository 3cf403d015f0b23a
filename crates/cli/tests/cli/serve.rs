//! The API, over real connections to a server of the test's own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::support::{DHFR_A3M, DHFR_PDB, HAIRPIN, Sandbox, dhfr_sequence, with_example};

struct Server {
    process: Child,
    host: String,
}

impl Server {
    fn start(sandbox: &Sandbox, options: &str) -> Self {
        let mut process = sandbox
            .command(&format!("serve --port 0 {options}"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self {
            process,
            host: line.trim().trim_start_matches("http://").trim_end_matches('/').to_owned(),
        }
    }

    fn open(&self, line: &str, headers: &str, length: usize) -> TcpStream {
        let host = if headers.contains("Host:") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.host)
        };
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let kind = "Content-Type: multipart/form-data; boundary=EDGE";
        write!(stream, "{line} HTTP/1.1\r\n{host}{headers}{kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n").unwrap();
        stream
    }

    fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut reply) = (self.open(line, headers, body.len()), Vec::new());
        // A server that refuses early may close before it has read everything.
        drop(stream.write_all(body.as_bytes()));
        drop(stream.read_to_end(&mut reply));
        let reply = String::from_utf8_lossy(&reply);
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn get(&self, job: &Value, rest: &str) -> (u16, String) {
        self.send(&format!("GET /api/jobs/{}{rest}", job["id"].as_str().unwrap()), "", "")
    }

    fn submit(&self, fields: &[(&str, &str)]) -> (u16, Value) {
        let part = |(name, value): &(&str, &str)| {
            format!("--EDGE\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n")
        };
        let body = fields.iter().map(part).collect::<String>() + "--EDGE--\r\n";
        let (status, reply) = self.send("POST /api/jobs?wait=300", "", &body);
        (status, serde_json::from_str(&reply).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

#[test]
fn a_job_gives_what_the_commands_give() {
    let sandbox = with_example();
    let server = Server::start(&sandbox, "");
    assert!(server.host.starts_with("127.0.0.1:"));
    let (status, job) =
        server.submit(&[("input", DHFR_A3M), ("native", DHFR_PDB), ("name", "dhfr")]);
    assert_eq!((status, job["state"].as_str()), (201, Some("done")), "{job}");
    for (address, command) in [
        ("/contacts?format=rr&top=50", "--top 50"),
        ("/contacts?format=pymol", "--format pymol --native dhfr.pdb"),
    ] {
        assert_eq!(
            server.get(&job, address).1,
            sandbox.run(&format!("predict dhfr.a3m {command}")).success()
        );
    }
    for (address, command) in
        [("/residues", "residues dhfr.a3m"), ("/explain?i=6&j=112", "explain dhfr.a3m 6 112")]
    {
        let served: Value = serde_json::from_str(&server.get(&job, address).1).unwrap();
        assert_eq!(served, sandbox.run(&format!("{command} --json")).json());
    }
    sandbox.run("report dhfr.a3m --native dhfr.pdb -o r.html").success();
    assert!(server.get(&job, "/report.html").1 == sandbox.read("r.html"));
    for wrong in [
        "/explain?i=0&j=9",
        "/explain?i=1&j=999",
        "/explain",
        "/contacts?format=x",
        "/contacts?top=-1",
    ] {
        assert!(
            matches!(server.get(&job, wrong), (400, body) if body.starts_with("{\"error\"")),
            "{wrong}"
        );
    }
    assert_eq!(
        server.send(&format!("DELETE /api/jobs/{}", job["id"].as_str().unwrap()), "", "").0,
        204
    );
    assert_eq!(server.get(&job, "").0, 404);
}

#[test]
fn fifty_requests_at_once_each_get_their_own_answer() {
    let sandbox = Sandbox::new();
    let sequences: Vec<&str> =
        (0..50).map(|start| &dhfr_sequence()[start..start + 30 + start % 7]).collect();
    let batch: String = sequences
        .iter()
        .zip(0..)
        .map(|(letters, number)| format!(">t{number}\n{letters}\n"))
        .collect();
    sandbox.write("all.fasta", batch).run("predict all.fasta -o out --format csv").success();
    let (server, gate) = (&Server::start(&sandbox, ""), &std::sync::Barrier::new(50));
    std::thread::scope(|scope| {
        for (number, &sequence) in sequences.iter().enumerate() {
            let (name, expected) =
                (format!("t{number}"), sandbox.read(&format!("out/t{number}.csv")));
            scope.spawn(move || {
                gate.wait();
                let job = server.submit(&[("input", sequence), ("name", &name)]).1;
                assert_eq!(job["target"], name);
                assert_eq!(server.get(&job, "/contacts?format=csv"), (200, expected));
            });
        }
    });
}

#[test]
fn only_its_own_host_names_and_origin_are_answered() {
    let server = Server::start(&Sandbox::new(), "--host-name lab.test");
    for (headers, status) in [
        ("Host: localhost:9\r\n", 200),
        ("Host: [::1]:9\r\n", 200),
        ("Host: LAB.test\r\nOrigin: https://lab.test\r\n", 200),
        ("Host: other.test\r\n", 403),
        ("Host: localhost.other.test\r\n", 403),
        ("Origin: http://other.test\r\n", 403),
        ("Origin: null\r\n", 403),
        ("Host: localhost:9\r\nOrigin: http://localhost:10\r\n", 403),
    ] {
        assert_eq!(server.send("GET /api", headers, "").0, status, "{headers}");
    }
}

#[test]
fn no_request_reads_a_path_or_starts_a_download() {
    let hub = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let sandbox = Sandbox::with_hub(&format!("http://{}", hub.local_addr().unwrap()));
    sandbox
        .write("own.fasta", ">own\nMKVW\n")
        .write("own.model", include_bytes!("../../../contactrules/models/mecomap.model"));
    let server = Server::start(&sandbox, "");
    let error =
        |fields: &[(&str, &str)]| server.submit(fields).1["error"].as_str().unwrap().to_owned();
    assert!(error(&[("input", HAIRPIN), ("model", "language")]).contains("lacks the weights"));
    assert!(error(&[("input", HAIRPIN), ("model", "own.model")]).contains("there is no method"));
    assert!(
        error(&[("input", ">a\nMKVW\n>b\nM-VW\n"), ("query", "own.fasta")]).contains("own.fasta")
    );
    assert!(error(&[("input", HAIRPIN), ("database", "own.fasta")]).contains("there is no field"));
    let job = server.submit(&[("input", HAIRPIN), ("name", "../<b>\"x")]).1;
    assert_eq!((job["state"].as_str(), job["target"].as_str()), (Some("done"), Some("__b__x")));
    hub.set_nonblocking(true).unwrap();
    assert!(hub.accept().is_err());
}

#[test]
fn uploads_and_the_queue_are_bounded() {
    let server = Server::start(&Sandbox::new(), "--max-upload 1 --max-queue 1");
    assert_eq!(server.submit(&[("input", &"A".repeat(1 << 20))]).0, 413);
    assert_eq!(server.submit(&[("input", ">a\nMK1!\n")]).1["state"], "failed");
    // The server asks for the body only once the request has its place.
    let mut stalled = server.open("POST /api/jobs", "Expect: 100-continue\r\n", 10);
    stalled.read_exact(&mut [0; 12]).unwrap();
    assert_eq!(server.submit(&[("input", HAIRPIN)]).0, 503);
    stalled.write_all(b"0123456789").unwrap();
    stalled.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(server.submit(&[("input", HAIRPIN)]).1["state"], "done");
}
