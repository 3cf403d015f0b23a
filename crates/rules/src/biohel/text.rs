//! BioHEL's rule text: a rule a line, its conditions and then its class parted by `|`.
//!
//! ```text
//! Att propensity is [>0.412000]|Att PredSS_r1 is E,C|Att PSSM_r2_0_E is [-6.250000,-1.500000]|1
//! Default rule -> 0
//! ```
//!
//! Every bound is inclusive, whatever its sign, and a one-sided interval has no other bound. In the
//! original's log, the rules follow a line `Phenotype:` and each starts with its number, as in `0:`.
//! Values and classes are quoted as in ARFF, and attributes never.
//! We write a bound with more than six decimals where six would change it.

mod parse;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

pub use self::reader::read;
pub use self::writer::write;

const CONDITION: &str = "Att ";
const IS: &str = " is";
const DEFAULT: &str = "Default rule ->";
const HEADING: &str = "Phenotype:";
