use contactrules_protein::Native;
use serde::{Deserialize, Serialize};

/// Which structures are good enough to learn from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Filters {
    /// The fewest residues.
    pub min_length: usize,
    /// Resolution must be under this many ångströms, if the file states one.
    pub max_resolution: f32,
    /// The R factor must be under this, if the file states one.
    pub max_r_factor: f32,
    /// Whether chains with breaks pass.
    pub keep_breaks: bool,
    /// Whether chains with modified or unknown residues pass.
    pub keep_nonstandard: bool,
    /// Whether chains with no profile or alignment pass when others have one.
    pub keep_bare: bool,
}

impl Default for Filters {
    /// The paper's.
    fn default() -> Self {
        Self {
            min_length: 51,
            max_resolution: 2.0,
            max_r_factor: 0.2,
            keep_breaks: false,
            keep_nonstandard: false,
            keep_bare: false,
        }
    }
}

impl Filters {
    /// Why a structure does not pass, if it does not.
    pub fn objection(&self, native: &Native) -> Option<String> {
        let Self { min_length, max_resolution, max_r_factor, .. } = *self;
        if native.sequence().len() < min_length {
            Some(format!("fewer than {min_length} residues"))
        } else if native.resolution().is_some_and(|resolution| resolution >= max_resolution) {
            Some(format!("a resolution of {max_resolution} A or worse"))
        } else if native.r_factor().is_some_and(|r_factor| r_factor >= max_r_factor) {
            Some(format!("an R factor of {max_r_factor} or more"))
        } else if !self.keep_breaks && native.chain_breaks() > 0 {
            Some("a chain break".to_owned())
        } else if !self.keep_nonstandard && native.has_nonstandard_residues() {
            Some("a non-standard residue".to_owned())
        } else {
            None
        }
    }
}
