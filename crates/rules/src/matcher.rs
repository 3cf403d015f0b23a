//! The matcher: examples as rows of bits, so that a rule is a few ANDs and a population count.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod bit_rows;
mod count;
mod encode;
mod kernel;
mod matches;
mod portable;
mod scan;

pub(crate) use batch::Batch;
pub(crate) use bit_rows::{BLOCK_BITS, BitRows, Block, Mask};
pub(crate) use count::{Count, Coverage};
pub(crate) use encode::Encode;
pub use kernel::Kernel;
pub(crate) use matches::{AddWeights, Matches};
pub(crate) use scan::scan;
