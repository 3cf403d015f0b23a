//! The tensors of a safetensors file, read piece by piece, since the whole is too large to hold
//! beside the model made from it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use contactrules_io::{Error, Result};
use safetensors::Dtype;
use safetensors::tensor::Metadata;

const MAX_HEADER_BYTES: u64 = 1 << 24;

pub struct Tensors<'a> {
    path: &'a Path,
    metadata: Metadata,
    data_start: u64,
}

/// The values of one tensor, in order.
pub struct Values<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> Tensors<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let read_header = || -> io::Result<(Metadata, u64)> {
            let (mut file, mut size, mut header) = (File::open(path)?, [0; 8], Vec::new());
            file.read_exact(&mut size)?;
            let size = u64::from_le_bytes(size).min(MAX_HEADER_BYTES);
            file.take(size).read_to_end(&mut header)?;
            Ok((serde_json::from_slice(&header)?, 8 + size))
        };
        let (metadata, data_start) = read_header().map_err(|cause| unusable(path, cause))?;
        Ok(Self { path, metadata, data_start })
    }

    /// The tensor `esm.NAME`, which must hold this many float32 values.
    pub fn values(&self, name: &str, count: usize) -> Result<Values<'a>> {
        let path = self.path;
        let info = (self.metadata.info(&format!("esm.{name}")))
            .filter(|info| {
                info.dtype == Dtype::F32 && info.shape.iter().product::<usize>() == count
            })
            .ok_or_else(|| unusable(path, format!("it has no {name} of {count} float32 values")))?;
        let start = SeekFrom::Start(self.data_start + info.data_offsets.0 as u64);
        let file = File::open(path).and_then(|mut file| file.seek(start).map(|_| file));
        Ok(Values { path, file: file.map_err(|cause| unusable(path, cause))? })
    }

    pub fn read(&self, name: &str, count: usize) -> Result<Vec<f32>> {
        let mut values = vec![0.0; count];
        self.values(name, count)?.fill(&mut values)?;
        Ok(values)
    }
}

impl Values<'_> {
    pub fn fill(&mut self, values: &mut [f32]) -> Result<()> {
        let read = self.file.read_exact(bytemuck::cast_slice_mut(values));
        read.map_err(|cause| unusable(self.path, cause))
    }
}

fn unusable(path: &Path, cause: impl Display) -> Error {
    Error::at_path(path, format!("cannot be read as ESM-2's weights: {cause}"))
}
