//! Downloads.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Barrier, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use contactrules_hub::{Hub, PinnedFile};
use contactrules_io::{Observer, Silent};
use tempfile::{TempDir, tempdir};

use crate::server::Reply::{self, *};
use crate::server::Server;
use crate::{FILE, blob, content, put, snapshot, spoil_unseen, wrong_content};

struct Setup {
    hub: Hub,
    server: Server,
    cache: TempDir,
}

impl Setup {
    fn new(replies: &[Reply]) -> Self {
        let (server, cache) = (Server::start(replies), tempdir().unwrap());
        let hub = Hub::new(&server.endpoint, cache.path()).with_retry_pause(Duration::ZERO);
        Self { hub, server, cache }
    }

    fn partial(&self) -> PathBuf {
        blob(self.cache.path()).with_extension("incomplete")
    }

    fn with_partial(self, bytes: &[u8]) -> Self {
        put(self.partial(), bytes);
        self
    }

    /// Expects success, and gives the first byte of each request so far.
    fn fetched(&self) -> Vec<usize> {
        let path = self.hub.fetch(&FILE, &Silent).unwrap();
        assert!(fs::read(&path).unwrap() == content());
        assert_eq!(self.hub.find(&FILE), Some(path));
        assert!(!self.partial().exists());
        self.server.starts()
    }

    /// Expects failure, and gives its cause.
    fn failed(&self) -> String {
        let error = self.hub.fetch(&FILE, &Silent).unwrap_err();
        assert_eq!(error.file(), Some(&*self.hub.url(&FILE)));
        assert_eq!(self.hub.find(&FILE), None);
        error.cause().to_owned()
    }
}

#[test]
fn a_file_is_downloaded_once_into_pythons_layout_and_stamped() {
    let setup = Setup::new(&[Honest]);
    let path = setup.hub.fetch(&FILE, &Silent).unwrap();
    assert_eq!(path, snapshot(setup.cache.path(), FILE.revision));
    #[cfg(unix)]
    assert_eq!(fs::read_link(&path).unwrap(), PathBuf::from("../../blobs").join(FILE.sha256));
    spoil_unseen(&path);
    assert_eq!(setup.hub.fetch(&FILE, &Silent), Ok(path));
    assert_eq!(setup.server.starts(), [0]);
}

#[test]
fn progress_goes_on_from_the_partial_file_in_megabytes() {
    struct Log(Mutex<String>);
    impl Observer for Log {
        fn begin(&self, _: &str, done: u64, total: u64) {
            *self.0.lock().unwrap() += &format!("{done}/{total}");
        }
        fn advance(&self) {
            self.0.lock().unwrap().push('+');
        }
    }
    let log = Log(Mutex::default());
    Setup::new(&[Honest]).with_partial(&content()[..1_200_000]).hub.fetch(&FILE, &log).unwrap();
    assert_eq!(*log.0.lock().unwrap(), "1/3++");
}

#[test]
fn cut_connections_resume_for_as_long_as_they_gain() {
    let starts: Vec<_> = (0..2_500_000).step_by(400_000).collect();
    assert_eq!(Setup::new(&[Cut(400_000)]).fetched(), starts);
}

#[test]
fn a_later_run_resumes_one_that_gave_up() {
    let setup = Setup::new(&[Cut(900), Cut(0), Cut(0), Cut(0), Honest]);
    assert!(setup.failed().ends_with("with 900 of 2500000 bytes received"));
    assert_eq!(setup.fetched(), [0, 900, 900, 900, 900]);
}

#[test]
fn a_server_that_cannot_resume_starts_again() {
    assert_eq!(Setup::new(&[Cut(900), IgnoreRange]).fetched(), [0, 900]);
    assert_eq!(Setup::new(&[Cut(900), WrongRange, Honest]).fetched(), [0, 900, 0]);
    assert_eq!(Setup::new(&[Cut(900), Status(416), Honest]).fetched(), [0, 900, 0]);
}

#[test]
fn a_partial_file_is_kept_only_if_it_is_right() {
    let starts = |partial: &[u8]| Setup::new(&[Honest]).with_partial(partial).fetched();
    assert_eq!(starts(b"corrupt"), [7, 0]);
    assert_eq!(starts(&[content(), vec![0]].concat()), [0]);
    assert_eq!(starts(&content()), []);
}

#[test]
fn wrong_bytes_leave_nothing_behind() {
    let setup = Setup::new(&[WrongBytes]);
    assert!(setup.failed().contains("wrong checksum"));
    assert_eq!(setup.server.starts(), [0, 0]);
    assert_eq!(fs::read_dir(setup.partial().parent().unwrap()).unwrap().count(), 0);
}

#[test]
fn a_login_page_does_not_cost_the_partial_file() {
    let setup = Setup::new(&[Cut(900), Status(200), Honest]);
    assert!(setup.failed().contains("wrong size: 6 bytes"));
    assert_eq!(setup.fetched(), [0, 900, 900]);
}

#[test]
fn only_passing_statuses_are_retried() {
    let setup = Setup::new(&[Status(404)]);
    assert_eq!(setup.failed(), "cannot download: the server answered 404 Not Found");
    assert_eq!(setup.server.starts(), [0]);
    assert_eq!(Setup::new(&[Status(503), Status(429), Honest]).fetched(), [0, 0, 0]);
}

#[test]
fn the_range_follows_a_redirect() {
    let store = Server::start(&[Cut(900), Honest]);
    Setup::new(&[Redirect(store.endpoint.clone())]).fetched();
    assert_eq!(store.starts(), [0, 900]);
}

#[test]
fn a_stalled_connection_times_out() {
    let mut setup = Setup::new(&[Stall(0)]);
    setup.hub = setup.hub.with_timeout(Duration::from_millis(50));
    assert_eq!(setup.failed(), "cannot download: the connection timed out");
}

#[test]
fn a_damaged_file_is_replaced() {
    for damaged in [wrong_content(), b"cut".to_vec()] {
        let setup = Setup::new(&[Honest]);
        put(blob(setup.cache.path()), &damaged);
        put(snapshot(setup.cache.path(), FILE.revision), &damaged);
        let other = put(snapshot(setup.cache.path(), "other"), &damaged);
        assert_eq!(setup.fetched(), [0]);
        assert!(fs::read(other).unwrap() == damaged, "another revision is not ours to change");
    }
}

#[test]
fn a_second_fetch_waits_for_the_first() {
    struct Forward(mpsc::Sender<String>);
    impl Observer for Forward {
        fn note(&self, message: &str) {
            self.0.send(message.to_owned()).unwrap();
        }
    }
    let barrier = Arc::new(Barrier::new(2));
    let setup = &Setup::new(&[Held(Arc::clone(&barrier)), Honest]);
    let (sender, notes) = mpsc::channel();
    thread::scope(|scope| {
        let first = scope.spawn(|| setup.hub.fetch(&FILE, &Silent).unwrap());
        barrier.wait();
        let second = scope.spawn(|| setup.hub.fetch(&FILE, &Forward(sender)).unwrap());
        let note = notes.recv();
        barrier.wait();
        assert_eq!(note.unwrap(), "waiting for another download of owner/tiny");
        assert_eq!(first.join().unwrap(), second.join().unwrap());
    });
    assert_eq!(setup.fetched(), [0]);
}

#[test]
fn offline_never_connects() {
    let mut setup = Setup::new(&[Honest]);
    setup.hub = setup.hub.or_offline(true);
    assert!(setup.failed().contains("offline"));
    put(blob(setup.cache.path()), &wrong_content());
    assert!(setup.hub.fetch(&FILE, &Silent).unwrap_err().cause().contains("wrong checksum"));
    put(blob(setup.cache.path()), &content());
    assert_eq!(setup.fetched(), []);
}

#[test]
#[ignore = "needs the network"]
fn the_real_hub_serves_the_smallest_esm2() {
    let file = PinnedFile {
        repository: "facebook/esm2_t6_8M_UR50D",
        revision: "c731040fcd8d73dceaa04b0a8e6329b345b0f5df",
        name: "model.safetensors",
        bytes: 31_384_292,
        sha256: "24c5fa474c48f3b754b86efe752d5f189d2bcd88190fa2270fc92b2ef3034189",
    };
    let cache = tempdir().unwrap();
    let path = Hub::new("https://huggingface.co", cache.path()).fetch(&file, &Silent).unwrap();
    file.verify(&path).unwrap();
}
