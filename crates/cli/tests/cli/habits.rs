//! What users of any command-line program expect.

use std::io::Read;
use std::process::Stdio;

use crate::support::{Sandbox, with_example};

#[test]
fn help_completions_and_man_pages_cover_the_commands() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("--help").success().contains("Exit codes:"));
    assert!(sandbox.run("report -h").success().contains("Examples:\n  contactrules report"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(sandbox.run(&format!("completions {shell}")).success().contains("max-upload"));
    }
    assert!(sandbox.run("man").success().contains(".TH contactrules 1"));
    sandbox.run("man -o man1").success();
    assert!(sandbox.read("man1/contactrules-predict.1").contains("threshold"));
    assert_eq!(sandbox.run("predict --no-such-option").code, Some(2));
}

#[test]
fn a_closed_pipe_is_no_error_and_a_log_gets_no_bar() {
    let sandbox = with_example();
    for arguments in
        ["predict dhfr.a3m --model mecomap --format matrix", "completions bash", "rules mecomap"]
    {
        let mut command = sandbox.command(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.success() && !log.contains(['\r', '\x1b']) && !log.contains("error"),
            "{log}"
        );
    }
}
