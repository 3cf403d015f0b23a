//! The built-in models, and the choice of a model by name or path.

use std::path::Path;

use contactrules_io::{Error, Result};
use contactrules_predictor::Model;

/// Each is decoded only when it is chosen. The first is the default.
const BUILT_IN: [(&str, &[u8]); 1] =
    [("infobiotics", include_bytes!("../models/infobiotics.model"))];

/// A model, with the name that outputs give it.
#[derive(Debug, Clone)]
pub struct NamedModel {
    /// A built-in name, or a file's name without its folder.
    pub name: String,
    /// The model.
    pub model: Model,
}

/// A built-in model by name, a model file by path, or with neither the default.
pub fn open(choice: Option<&Path>) -> Result<NamedModel> {
    let path = choice.unwrap_or(Path::new(BUILT_IN[0].0));
    let built_in = BUILT_IN.iter().find(|(name, _)| path.as_os_str().eq_ignore_ascii_case(name));
    if let Some(&(name, bytes)) = built_in {
        return Ok(NamedModel { name: name.to_owned(), model: Model::decode(bytes)? });
    } else if !path.exists() {
        let names = BUILT_IN.map(|(name, _)| name).join(", ");
        return Err(Error::at_path(
            path,
            format!("no such file, and the built-in models are: {names}"),
        ));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(NamedModel { name, model: Model::load(path)? })
}
