//! What the rules so far say of each training example.

use crate::matcher::Mask;
use crate::{Random, TrainingIndex};

/// Newton's method overshoots when it starts far away.
const MAX_BIAS_STEP: f32 = 1.0;
const BIAS_STEPS: usize = 12;

/// Everything is by position in the index.
pub struct Fit {
    /// The odds against the position's own label.
    odds_wrong: Vec<f32>,
    /// 1 for a member of the class, and -1 otherwise.
    signs: Vec<i8>,
    /// |label - p|, in 65,536ths.
    errors: Vec<u16>,
}

impl Fit {
    pub fn new(index: &TrainingIndex, class: usize, so_far: Option<&[f32]>) -> Self {
        let signs: Vec<i8> =
            index.classes.iter().map(|&own| if own as usize == class { 1 } else { -1 }).collect();
        let odds_wrong = |(&example, &sign): (&u32, &i8)| {
            so_far.map_or(1.0, |log_odds| (-f32::from(sign) * log_odds[example as usize]).exp())
        };
        let odds_wrong = index.order.iter().zip(&signs).map(odds_wrong).collect();
        Self { odds_wrong, errors: vec![0; signs.len()], signs }
    }

    /// Adds the bias that suits all the positions, and returns it.
    pub fn centre(&mut self, shrinkage: f32) -> f32 {
        let all: Vec<u32> = (0..self.signs.len() as u32).collect();
        let step = |_| {
            let step = self.newton_step(&all, shrinkage).clamp(-MAX_BIAS_STEP, MAX_BIAS_STEP);
            self.add(&all, step);
            step
        };
        (0..BIAS_STEPS).map(step).sum()
    }

    pub fn draw(&self, drawn: &mut Mask, random: &mut Random) {
        for (word, errors) in drawn.words_mut().iter_mut().zip(self.errors.chunks(64)) {
            *word = random.bits(errors);
        }
    }

    fn error(&self, position: usize) -> f32 {
        1.0 - (1.0 + self.odds_wrong[position]).recip()
    }

    pub fn newton_step(&self, positions: &[u32], shrinkage: f32) -> f32 {
        let (mut gradient, mut curvature) = (0.0, f64::from(shrinkage));
        for position in positions.iter().map(|&position| position as usize) {
            let error = self.error(position);
            gradient += f64::from(error * f32::from(self.signs[position]));
            curvature += f64::from(error * (1.0 - error));
        }
        (gradient / curvature) as f32
    }

    /// Odds, unlike log-odds, take a weight without an `exp` for each example.
    pub fn add(&mut self, positions: &[u32], weight: f32) {
        let factors = [weight.exp(), (-weight).exp()];
        for position in positions.iter().map(|&position| position as usize) {
            self.odds_wrong[position] *= factors[usize::from(self.signs[position] > 0)];
            self.errors[position] = (self.error(position) * 65536.0) as u16;
        }
    }
}
