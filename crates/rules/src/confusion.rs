use serde::{Deserialize, Serialize};

/// How often each true class was given each predicted one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConfusionMatrix {
    /// By true class, then by predicted class, with a last column for no prediction.
    pub counts: Vec<Vec<u64>>,
}

impl ConfusionMatrix {
    /// Counts pairs of a true and a predicted class, passing over those with no true class.
    pub fn new(
        class_count: usize,
        outcomes: impl IntoIterator<Item = (Option<usize>, Option<usize>)>,
    ) -> Self {
        let mut counts = vec![vec![0; class_count + 1]; class_count];
        for (truth, predicted) in outcomes {
            if let Some(truth) = truth {
                counts[truth][predicted.unwrap_or(class_count)] += 1;
            }
        }
        Self { counts }
    }

    /// The sum of matrices over the same classes.
    pub fn sum(parts: &[Self]) -> Self {
        let mut sum = Self::new(parts.first().map_or(0, |part| part.counts.len()), []);
        for part in parts {
            let cells = sum.counts.iter_mut().flatten().zip(part.counts.iter().flatten());
            cells.for_each(|(sum, count)| *sum += count);
        }
        sum
    }

    /// How many examples were counted.
    pub fn total(&self) -> u64 {
        self.counts.iter().flatten().sum()
    }

    /// The share that were right, if any were counted.
    pub fn accuracy(&self) -> Option<f64> {
        let right: u64 = self.counts.iter().enumerate().map(|(class, row)| row[class]).sum();
        (self.total() > 0).then(|| right as f64 / self.total() as f64)
    }
}
