//! Finds and downloads files of the Hugging Face hub that are pinned by checksum, in a cache that
//! is shared with Python's `huggingface_hub`.
//!
//! The transfer uses ureq rather than the `hf-hub` crate, which brings some 230 crates and cannot
//! hold a download to a checksum that the caller knows.
//!
//! ```no_run
//! use contactrules_hub::{Hub, PinnedFile};
//!
//! const WEIGHTS: PinnedFile = PinnedFile {
//!     repository: "facebook/esm2_t6_8M_UR50D",
//!     revision: "c731040fcd8d73dceaa04b0a8e6329b345b0f5df",
//!     name: "model.safetensors",
//!     bytes: 31_384_292,
//!     sha256: "24c5fa474c48f3b754b86efe752d5f189d2bcd88190fa2270fc92b2ef3034189",
//! };
//! let path = Hub::from_env().fetch(&WEIGHTS, &contactrules_io::Silent)?;
//! # Ok::<(), contactrules_io::Error>(())
//! ```

mod cache;
mod download;
mod environment;
mod folder;
mod hub;
mod pinned;
mod stamp;

pub use folder::NotFound;
pub use hub::Hub;
pub use pinned::PinnedFile;
