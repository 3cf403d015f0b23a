use std::io::Write;

use super::*;

fn lines(bytes: impl Into<Vec<u8>>) -> Result<Vec<String>> {
    let mut reader = TextReader::from_bytes("test", bytes)?;
    let mut lines = Vec::new();
    while let Some(line) = reader.next_line()? {
        lines.push(line.text.to_owned());
    }
    Ok(lines)
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_way_of_saving_gives_the_same_lines() {
    let utf16: Vec<u8> = "\u{feff}a\n\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [
        b"a\n\nb\n".to_vec(),
        b"a\n\nb".to_vec(),
        b"a\r\n\r\nb\r\n".to_vec(),
        b"a\r\rb\r".to_vec(),
        "\u{feff}a\n\nb".into(),
        utf16,
        gzip("a\n\nb"),
        [gzip("a\n"), gzip("\nb")].concat(),
        [xz("a\n"), xz("\nb")].concat(),
    ];
    for bytes in saved {
        assert_eq!(lines(bytes).unwrap(), ["a", "", "b"]);
    }
}

#[test]
fn a_crlf_across_two_chunks_is_one_ending() {
    let long = "x".repeat(CHUNK_BYTES - 1);
    assert_eq!(lines(format!("{long}\r\ny")).unwrap(), [long.as_str(), "y"]);
}

#[test]
fn stray_bytes_do_not_stop_the_reading() {
    assert_eq!(lines(b"caf\xe9 au lait".to_vec()).unwrap(), ["caf\u{fffd} au lait"]);
}

#[test]
fn a_truncated_archive_is_an_error() {
    let whole = gzip(&"ACDEFGHIKL\n".repeat(1000));
    let error = lines(&whole[..whole.len() / 2]).unwrap_err();
    assert!(error.cause().starts_with("damaged or cut short"), "{error}");
}

#[test]
fn peeking_consumes_nothing() {
    let mut reader = TextReader::from_bytes("test", ">a\nMKV\n").unwrap();
    assert_eq!(reader.peek().unwrap(), ">a\nMKV\n");
    assert_eq!(reader.next_line().unwrap().unwrap().text, ">a");
}

#[test]
fn an_endless_line_is_refused() {
    let mut reader = TextReader::new("test", io::repeat(b'A')).unwrap();
    assert!(reader.next_line().unwrap_err().cause().contains("limit of 64 MiB"));
}

fn xz(text: &str) -> Vec<u8> {
    liblzma::encode_all(text.as_bytes(), 0).unwrap()
}

fn refusal(mut reader: TextReader) -> String {
    loop {
        match reader.next_line() {
            Ok(line) => assert!(line.is_some()),
            Err(error) => return error.cause().to_owned(),
        }
    }
}

#[test]
fn endless_text_is_refused_at_its_limit() {
    let blank = TextReader::new("test", io::repeat(b'\n')).unwrap();
    assert_eq!(refusal(blank), "the file is over the limit of 10000000 blank lines");
    let list = Limit { subject: "a list", ..Limit::STREAM };
    for (limit, words) in
        [(Limit { lines: 9, ..list }, "9 lines"), (Limit { bytes: 1 << 20, ..list }, "1 MiB")]
    {
        let mut reader = TextReader::new("test", io::repeat(b'\n')).unwrap();
        reader.set_limit(limit);
        assert_eq!(refusal(reader), format!("the file is over the limit of {words} for a list"));
    }
}

#[test]
fn a_huge_window_is_refused() {
    // The block header follows the stream's 12 bytes; it holds the dictionary's size and a checksum.
    let mut huge_xz = xz("a");
    let mut crc = flate2::Crc::new();
    huge_xz[16] = 39;
    crc.update(&huge_xz[12..20]);
    huge_xz[20..24].copy_from_slice(&crc.sum().to_le_bytes());
    // A window of 2 GiB, and one raw block.
    let huge_zstd = b"\x28\xb5\x2f\xfd\x00\xa8\x09\x00\x00a".to_vec();
    for bytes in [huge_xz, huge_zstd] {
        let cause = refusal(TextReader::from_bytes("test", bytes).unwrap());
        assert!(cause.starts_with("the compression window is over the limit"), "{cause}");
    }
}
