//! The envelope of every binary file that the program stores.
//!
//! A file is the line `contactrules KIND VERSION`, the SHA-256 of the rest, and a Zstandard frame
//! of MessagePack. Fields go by name, so a version can gain one without losing the older files.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

use digest_io::{HashWriter, IoWrapper};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::{Error, Result, write_atomically};

/// No stored file comes near this size, packed or unpacked.
const MAX_BYTES: u64 = 1 << 30;

/// A kind of stored file.
#[derive(Debug, Clone, Copy)]
pub struct StoredFormat {
    /// What the file holds, in words; part of its first line.
    pub kind: &'static str,
    /// The version that is written and read.
    pub version: u32,
}

impl StoredFormat {
    /// Writes `value` to `path` atomically.
    pub fn save(self, path: &Path, value: &impl Serialize) -> Result<()> {
        self.save_at_level(path, value, 9)
    }

    /// As [`StoredFormat::save`], for working files: far faster, and a little larger.
    pub fn save_quickly(self, path: &Path, value: &impl Serialize) -> Result<()> {
        self.save_at_level(path, value, 1)
    }

    fn save_at_level(self, path: &Path, value: &impl Serialize, level: i32) -> Result<()> {
        write_atomically(path, |out| self.write(out, value, level))
    }

    /// The bytes of a file, for [`StoredFormat::decode`].
    pub fn encode(self, value: &impl Serialize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, value, 1).map(|()| bytes).map_err(Error::new)
    }

    fn write(
        self,
        out: &mut dyn std::io::Write,
        value: &impl Serialize,
        level: i32,
    ) -> std::io::Result<()> {
        let packed = zstd::bulk::compress(&message_pack(value), level)?;
        writeln!(out, "contactrules {} {}", self.kind, self.version)?;
        out.write_all(&Sha256::digest(&packed))?;
        out.write_all(&packed)
    }

    /// Reads what [`StoredFormat::save`] wrote.
    pub fn load<T: DeserializeOwned>(self, path: &Path) -> Result<T> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .map_err(|error| Error::at_path(path, format!("cannot read: {error}")))?;
        self.decode(&bytes).map_err(|error| error.in_file(path.display()))
    }

    /// Whether a file says that it is of this kind, in whatever version.
    pub fn is_at(self, path: &Path) -> bool {
        starts_with(path, &format!("contactrules {} ", self.kind))
    }

    /// Whether a file says that it is of any kind.
    pub fn is_any_at(path: &Path) -> bool {
        starts_with(path, "contactrules ")
    }

    /// As [`StoredFormat::load`], from memory.
    pub fn decode<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T> {
        let damaged =
            |cause: &dyn Display| Error::new(format!("the {} is damaged: {cause}", self.kind));
        let (checksum, packed) = (self.after_first_line(bytes)?.split_first_chunk::<32>())
            .ok_or_else(|| damaged(&"it is cut short"))?;
        if Sha256::digest(packed)[..] != checksum[..] {
            return Err(damaged(&"its checksum is wrong, so it was cut short or altered"));
        }
        let mut unpacked = Vec::new();
        unpacked.try_reserve_exact(unpacked_size(packed)).map_err(Error::new)?;
        zstd::bulk::Decompressor::new()
            .and_then(|mut zstd| zstd.decompress_to_buffer(packed, &mut unpacked))
            .map_err(|error| damaged(&error))?;
        rmp_serde::from_slice(&unpacked).map_err(|error| damaged(&error))
    }

    fn after_first_line(self, bytes: &[u8]) -> Result<&[u8]> {
        let Self { kind, version } = self;
        let parsed = memchr::memchr(b'\n', bytes).and_then(|end| {
            let line = str::from_utf8(&bytes[..end]).ok()?.strip_prefix("contactrules ")?;
            let (found_kind, found_version) = line.rsplit_once(' ')?;
            Some((found_kind, found_version.trim().parse::<u32>().ok()?, &bytes[end + 1..]))
        });
        Err(Error::new(match parsed {
            None if bytes.is_empty() => format!("the file is empty; expected a {kind}"),
            None => format!("not a {kind} that contactrules wrote"),
            Some((found, ..)) if found != kind => format!("this is a {found}, not a {kind}"),
            Some((_, found, _)) if found != version => format!(
                "this {kind} has format version {found}, and this release reads version {version}"
            ),
            Some((.., rest)) => return Ok(rest),
        }))
    }
}

fn starts_with(path: &Path, prefix: &str) -> bool {
    let mut start = vec![0; prefix.len()];
    // Looking into a pipe would take the bytes from its reader.
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == prefix.as_bytes()
}

/// As the frame states it, within the limit.
fn unpacked_size(packed: &[u8]) -> usize {
    let stated = zstd::zstd_safe::get_frame_content_size(packed).ok().flatten();
    stated.unwrap_or(0).min(MAX_BYTES) as usize
}

fn message_pack(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("stored types serialise without fail")
}

/// The SHA-256 of a value, to tell whether two runs had the same data or settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest([u8; 32]);

impl Digest {
    /// The digest of `value` as it would be stored.
    pub fn of(value: &impl Serialize) -> Self {
        Self(Sha256::digest(message_pack(value)).into())
    }

    /// Of the pieces, end to end.
    pub fn of_bytes<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Self {
        Self(pieces.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize().into())
    }

    /// Of a file's bytes.
    pub fn of_file(path: &Path) -> Result<Self> {
        let mut hasher = IoWrapper(Sha256::new());
        File::open(path)
            .and_then(|file| io::copy(&mut BufReader::with_capacity(1 << 20, file), &mut hasher))
            .map_err(|error| Error::at_path(path, format!("cannot read: {error}")))?;
        Ok(Self(hasher.0.finalize().into()))
    }

    /// Writes a file atomically, and gives the digest of its bytes.
    pub fn of_writing(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        let mut digest = Self([0; 32]);
        write_atomically(path, |out| {
            let mut hashing = BufWriter::new(HashWriter::<Sha256, _>::new(out));
            write(&mut hashing)?;
            digest = Self(hashing.into_inner()?.finalize().into());
            Ok(())
        })?;
        Ok(digest)
    }

    /// The first 64 bits, as a seed or a short name.
    pub fn short(self) -> u64 {
        self.0[..8].iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MODEL: StoredFormat = StoredFormat { kind: "test model", version: 1 };

    fn saved() -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model");
        MODEL.save(&path, &vec![1u32, 2, 300]).unwrap();
        assert_eq!(MODEL.load::<Vec<u32>>(&path).unwrap(), [1, 2, 300]);
        std::fs::read(path).unwrap()
    }

    #[test]
    fn any_cut_or_changed_byte_is_noticed() {
        let bytes = saved();
        for at in 0..bytes.len() {
            assert!(MODEL.decode::<Vec<u32>>(&bytes[..at]).is_err(), "cut at {at}");
            let mut changed = bytes.clone();
            changed[at] ^= 4;
            assert!(MODEL.decode::<Vec<u32>>(&changed).is_err(), "changed at {at}");
        }
    }

    #[test]
    fn another_kind_or_version_is_named() {
        let cause = |format: StoredFormat| format.decode::<Vec<u32>>(&saved()).unwrap_err();
        let job = StoredFormat { kind: "job", ..MODEL };
        assert_eq!(cause(job).cause(), "this is a test model, not a job");
        assert!(cause(StoredFormat { version: 2, ..MODEL }).cause().contains("format version 1"));
    }
}
