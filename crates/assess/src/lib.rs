//! Scores for predicted contacts against a true structure, as CASP computes them, and the
//! tests that compare methods by them.
//!
//! ```
//! use contactrules_assess::{Assessment, Depth, SeparationRange};
//! use contactrules_protein::ContactMap;
//!
//! // A hairpin: residue k faces residue 39 - k.
//! let point = |k: usize| Some([3.8 * k.min(39 - k) as f32, if k < 20 { 0.0 } else { 5.0 }, 0.0]);
//! let native = ContactMap::new((0..40).map(point));
//! let assessment = Assessment::new([(0, 39), (1, 38), (2, 37), (0, 30)], &native);
//! let score = assessment.score(SeparationRange::Long, Depth::TenthOfL);
//! assert_eq!((score.correct, score.list_size, score.precision), (3, 4, 0.75));
//! ```

mod assessment;
mod calls;
mod mean;
mod metric;
mod protocol;
mod ranking;
mod xd;

pub use assessment::{Assessment, JudgedPair, Score};
pub use calls::Calls;
pub use mean::{MeanScore, mean_score, mean_scores};
pub use metric::Metric;
pub use protocol::{Depth, PROTOCOL, SeparationRange};
pub use ranking::{Friedman, RankTest, SIGNIFICANCE, Standing};
