use serde::{Deserialize, Serialize};

/// A named column.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    /// The name that rules show.
    pub name: String,
    /// The values that it takes.
    pub kind: Kind,
    /// A number is held less this, so that single precision tells large, close ones apart.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub origin: f64,
}

fn is_zero(origin: &f64) -> bool {
    *origin == 0.0
}

impl Attribute {
    /// A column whose values are held as they are.
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self { name: name.into(), kind, origin: 0.0 }
    }

    /// The number that a held value stands for, with no more digits than were held.
    pub fn number(&self, held: f32) -> f64 {
        let reread = |digits: String| digits.parse::<f64>().expect("a float reads as a float");
        reread(format!("{:.14e}", reread(held.to_string()) + self.origin))
    }
}

/// The values that an attribute takes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// Any number.
    Numeric,
    /// One of these names, given as its place in the list.
    Nominal(Vec<String>),
}

/// Whatever rules are learnt from or applied to: a table in memory, or values computed on demand.
pub trait Examples: Sync {
    /// How many examples there are.
    fn count(&self) -> usize;

    /// Writes one attribute's value for each of `examples` to `values`, which is as long.
    /// NaN stands for an unknown value.
    fn gather(&self, attribute: usize, examples: &[u32], values: &mut [f32]);

    /// As [`Examples::gather`] for every example in order, which a table can simply copy.
    fn gather_all(&self, attribute: usize, values: &mut [f32]) {
        const BATCH: usize = 1024;
        for (batch, values) in values.chunks_mut(BATCH).enumerate() {
            let examples: [u32; BATCH] = std::array::from_fn(|at| (batch * BATCH + at) as u32);
            self.gather(attribute, &examples[..values.len()], values);
        }
    }

    /// One attribute of one example.
    fn value(&self, attribute: usize, example: u32) -> f32 {
        let mut value = [0.0];
        self.gather(attribute, &[example], &mut value);
        value[0]
    }
}
