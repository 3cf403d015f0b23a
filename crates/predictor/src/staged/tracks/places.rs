//! Where a track is read, from one residue's point of view.

use crate::staged::wording::shifted;

/// Some residues near a given one. Their values are averaged; off the chain, its end stands in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Around {
    At(i8),
    /// This far away, on both sides.
    Flanks(i8),
    /// One turn of a helix away.
    HelixFace,
    /// The residue and all within this reach.
    Near(i8),
}

impl Around {
    pub const HERE: Self = Self::At(0);

    pub fn average(self, values: &[f32]) -> Vec<f32> {
        let offsets = match self {
            Self::At(by) => vec![by],
            Self::Flanks(by) => vec![-by, by],
            Self::HelixFace => vec![-4, -3, 3, 4],
            Self::Near(reach) => (-reach..=reach).collect(),
        };
        let mean = |at: usize| {
            let read = |&by: &i8| values[at.saturating_add_signed(by.into()).min(values.len() - 1)];
            offsets.iter().map(read).sum::<f32>() / offsets.len() as f32
        };
        (0..values.len()).map(mean).collect()
    }

    pub fn name(self, residue: &str) -> String {
        match self {
            Self::At(by) => shifted(residue, by),
            Self::Flanks(by) => format!("{residue}_flanks{by}"),
            Self::HelixFace => format!("{residue}_face"),
            Self::Near(reach) => format!("{residue}_near{reach}"),
        }
    }

    pub fn place(self, residue: &str) -> Place {
        let at = |by| shifted(residue, by);
        match self {
            Self::At(by) => Place::one(at(by)),
            Self::Flanks(by) => Place::on_average(format!("{} and {}", at(-by), at(by))),
            Self::HelixFace => {
                Place::on_average(format!("the residues a helical turn from {residue}"))
            }
            Self::Near(reach) => Place::on_average(format!("{} to {}", at(-reach), at(reach))),
        }
    }
}

/// Some residues in words.
pub struct Place {
    pub words: String,
    /// The verb that goes with them.
    pub are: &'static str,
}

impl Place {
    pub fn one(words: impl Into<String>) -> Self {
        Self { words: words.into(), are: "is" }
    }

    pub fn on_average(words: impl Into<String>) -> Self {
        Self { words: words.into(), are: "are on average" }
    }
}
