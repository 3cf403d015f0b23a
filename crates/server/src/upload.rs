//! The form that asks for a prediction.

use std::path::Path;

use axum::extract::Multipart;
use contactrules::predictor::Method;
use contactrules::targets::{ReadOptions, stem};
use contactrules_io::TextReader;

use crate::refusal::Refusal;

/// A sequence, an alignment, a profile and a PSIPRED file, with room to spare.
const MAX_INPUTS: usize = 8;
const MAX_WORD_BYTES: usize = 1000;

#[derive(Default)]
pub struct Upload {
    pub name: Option<String>,
    pub inputs: Vec<File>,
    pub options: ReadOptions,
    pub model: Option<Method>,
    pub native: Option<File>,
    pub chain: Option<String>,
}

pub struct File {
    /// Only for messages.
    name: String,
    bytes: Vec<u8>,
}

impl File {
    pub fn open(self) -> contactrules::Result<TextReader> {
        TextReader::from_bytes(self.name, self.bytes)
    }
}

impl Upload {
    pub async fn read(mut form: Multipart) -> Result<Self, Refusal> {
        let (mut upload, mut first_stem) = (Self::default(), None);
        while let Some(field) = form.next_field().await? {
            let key = field.name().unwrap_or_default().to_owned();
            let file_name =
                field.file_name().filter(|own| !own.is_empty()).map(|own| format!("{own:.200}"));
            let bytes = Vec::from(field.bytes().await?);
            // A browser sends the fields that were left empty too.
            if file_name.is_none() && bytes.trim_ascii().is_empty() {
                continue;
            }
            if key == "input" {
                first_stem = first_stem.or(file_name.as_deref().map(|own| stem(Path::new(own))));
            }
            let name = file_name.unwrap_or_else(|| "the pasted text".to_owned());
            match key.as_str() {
                "input" if upload.inputs.len() == MAX_INPUTS => {
                    return Err(Refusal::bad(format!(
                        "a job takes at most {MAX_INPUTS} inputs, all of one protein"
                    )));
                }
                "input" => upload.inputs.push(File { name, bytes }),
                "native" => upload.native = Some(File { name, bytes }),
                _ => upload.set(&key, &bytes)?,
            }
        }
        if upload.inputs.is_empty() {
            return Err(Refusal::bad("give a sequence, an alignment or a profile as the input"));
        }
        Ok(Self { name: upload.name.take().or(first_stem), ..upload })
    }

    fn set(&mut self, key: &str, bytes: &[u8]) -> Result<(), Refusal> {
        let word =
            str::from_utf8(bytes).ok().filter(|own| own.len() <= MAX_WORD_BYTES).map(str::trim);
        let word = word.ok_or_else(|| Refusal::bad(format!("{key:.40} is not a short text")))?;
        match key {
            "name" => self.name = Some(word.to_owned()),
            "model" => self.model = Some(word.parse()?),
            "query" => self.options.query = Some(word.to_owned()),
            "as" => self.options.interpretation = Some(word.parse().map_err(Refusal::bad)?),
            "chain" => self.chain = Some(word.to_owned()),
            _ => {
                return Err(Refusal::bad(format!(
                    "there is no field {key:.40}; the fields are: input, native, chain, model, name, query, as"
                )));
            }
        }
        Ok(())
    }
}
